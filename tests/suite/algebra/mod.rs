//! Products of graph matrices.

mod command;
pub mod explicit;
mod identities;
mod large;
mod moments;
mod products;
mod traces;
