//! Proofs of polynomial inequalities.
