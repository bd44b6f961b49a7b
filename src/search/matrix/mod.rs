//! Finds negative vectors of exact matrices.
