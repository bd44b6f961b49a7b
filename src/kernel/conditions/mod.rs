//! Checks the evidence about a family: for PR's conditions (Theorems 7.95 and 7.101, and section
//! 10), and for low-degree polynomials.

mod claims;
mod error;
mod goal;
mod premises;
mod proof;
mod separation;
mod sequence;
mod transfer;
mod witness;

pub(crate) use claims::claims;
pub(crate) use error::Rejection;
pub(crate) use goal::{Goal, LowDegree, Requirement, UpTo};
pub(crate) use premises::statement;
pub(crate) use proof::{Argument, Proof, Proved, Step, argue, check, check_within};
pub(crate) use separation::{Margins, Separates, Test, check_test};
pub(crate) use sequence::{Growth, Sequence, Unbounded, check_sequence};
pub(crate) use transfer::Transfer;
pub(crate) use witness::{Refutation, Witness};
