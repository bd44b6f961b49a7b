//! The counting calculus: an exponent that is linear in the counts of a shape is negative, because
//! of facts about those counts.

mod claim;
mod counts;
mod obligations;

pub(crate) use claim::{Claim, Cost, Fact, FactName, Leaf, Tally};
pub use counts::Class;
pub(crate) use counts::{Count, Counts, Part, Piece, Role, Sort};
pub(crate) use obligations::{Obligations, Step};

use super::arithmetic::ProofError;
use crate::number::{Constraint, NumberError};

/// Why a [`Tally`] does not prove its [`Claim`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum CountingError {
    #[error("there is no counting fact `{0}` for these shapes")]
    UnknownFact(String),
    #[error("a step of the count names no obligation or multiplier that it can be used on")]
    BadStep,
    #[error("the cases of a count must compare the counts of one component")]
    BadSplit,
    #[error("the count leaves an obligation open")]
    Unfinished,
    /// With the comparison that is missing.
    #[error("the counting facts do not bound the exponent")]
    Unpaid(Constraint),
    #[error(transparent)]
    Arithmetic(#[from] ProofError),
    #[error(transparent)]
    Number(#[from] NumberError),
}
