//! Finds proofs and witnesses for PR's conditions on a family in product form.

mod anchor;
mod degree;
mod faces;
mod pieces;
mod prices;
mod prove;
mod rows;
mod witness;

pub(crate) use degree::truncation_exponent;
pub use faces::{Face, Ray, faces};
pub use pieces::block;
pub use prices::Use;
pub use prove::{Unproved, prove};
pub use witness::Site;
