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
pub(crate) use faces::{Face, Grows, faces};
pub(crate) use prove::{Prover, Unproved};
pub(crate) use rows::Effort;
pub(crate) use separation::{Diverges, Terms};
pub(crate) use witness::Site;
