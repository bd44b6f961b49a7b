//! Arithmetic proof obligations as SMT-LIB.
