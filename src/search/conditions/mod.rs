//! Finds proofs and witnesses for a family in product form.

mod anchor;
mod degree;
mod faces;
mod plans;
mod prove;
mod rows;
mod separation;
mod wiring;
mod witness;

pub(crate) use degree::truncation_exponent;
pub use faces::{Face, Grows, faces};
pub use prove::{Prover, Unproved};
pub use rows::Effort;
pub use separation::{Diverges, Terms};
pub use witness::Site;
