//! Proofs and counterexamples of lemmas.
