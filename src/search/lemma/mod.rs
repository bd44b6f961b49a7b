//! Finds proofs and counterexamples of lemmas.
