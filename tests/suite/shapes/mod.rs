//! Shapes: notation, canonical forms, separators and norms.

pub mod brute;
pub mod models;
