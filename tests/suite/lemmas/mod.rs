//! Tests of lemmas.
