//! Products of graph matrices.

mod command;
pub mod explicit;
mod identities;
mod large;
mod products;
mod traces;
