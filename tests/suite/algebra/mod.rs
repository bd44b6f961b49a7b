//! Products of graph matrices.

mod command;
pub mod explicit;
mod large;
mod products;
mod traces;
