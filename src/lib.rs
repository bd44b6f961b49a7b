//! Exact shape calculations for Sum-of-Squares lower bounds.

// In dependency order: each module imports only from those before it.
pub mod number;

pub mod linear;

pub mod shape;

pub mod language;

pub mod family;

pub mod kernel;

pub mod search;

pub mod analysis;

pub mod render;

pub mod cli;
