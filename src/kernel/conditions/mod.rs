//! Checks the evidence about a family: for PR's conditions (Theorems 7.95 and 7.101, and section
//! 10), and for low-degree polynomials.

mod claims;
mod error;
mod goal;
mod proof;
mod separation;
mod sequence;
mod transfer;
mod witness;

pub(crate) use claims::{claims, statement};
pub use error::Rejection;
pub use goal::{Goal, LowDegree, Requirement, UpTo};
pub use proof::{Argument, Proof, Proved, Step, check};
pub(crate) use proof::{argue, check_within};
pub use separation::{Margins, Separates, Test, check_test};
pub use sequence::{Growth, Sequence, Unbounded, check_sequence};
pub use transfer::Transfer;
pub use witness::{Refutation, Witness};
