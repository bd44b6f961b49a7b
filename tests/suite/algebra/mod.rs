//! Products of graph matrices.

mod command;
pub mod explicit;
mod products;
