//! Refutations by exact matrices.
