//! Checks that polynomial inequalities follow from others, by identities and case splits.

mod cases;
mod proof;
mod signs;
mod whole;

pub(crate) use cases::{Case, Cases, sides};
pub(crate) use proof::{Proof, ProofError, Term, absurdity, check, check_empty, negation};
pub(crate) use signs::Signs;
pub(crate) use whole::{content, whole};
