//! Why a certificate shows nothing.

use crate::family::product::Obstacle;
use crate::kernel::arithmetic::ProofError;
use crate::kernel::matrix::RefutationError;
use crate::number::{Constraint, NumberError};

/// The first step of a certificate that does not hold.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Rejection {
    #[error("this is not a shapeproof certificate of a version that this program reads")]
    UnknownFormat,
    #[error("the file is not a certificate: {0}")]
    Malformed(String),
    #[error("the certificate is for another family")]
    OtherFamily,
    #[error("the certificate does not prove each of the four conditions once, in order")]
    Incomplete,
    #[error("the point does not meet the assumptions")]
    OutsideAssumptions,
    #[error("{0}")]
    Family(String),
    #[error("the input of kind `{0}` is biased by a power of n, which the conditions do not cover")]
    BiasedInput(String),
    #[error(transparent)]
    NoProductForm(#[from] Obstacle),
    #[error(transparent)]
    Arithmetic(#[from] ProofError),
    #[error("there is no counting fact `{0}` for these shapes")]
    UnknownFact(String),
    #[error("the multiplier of `{0}` is not known to be allowed")]
    BadMultiplier(String),
    /// The claim that is missing.
    #[error("the counting facts do not bound the exponent")]
    Unpaid(Constraint),
    #[error("rows that hold a `{0}` vertex may be 0")]
    SingularRows(String),
    #[error(transparent)]
    Refutation(#[from] RefutationError),
    #[error("the sequence does not fit the model, or its coefficients may vanish")]
    BadSequence,
    #[error("the sequence's exponent falls in proportion to its size")]
    DecayingSequence,
}

impl From<NumberError> for Rejection {
    fn from(error: NumberError) -> Self {
        Self::NoProductForm(error.into())
    }
}

impl From<crate::language::Diagnostic> for Rejection {
    fn from(error: crate::language::Diagnostic) -> Self {
        Self::Family(error.message().to_owned())
    }
}
