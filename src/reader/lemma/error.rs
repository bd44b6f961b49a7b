//! Why a lemma is not read, or some evidence about it not accepted.

use crate::kernel::lemma::Rejection;
use crate::language::{self, EvalError};
use crate::number::{NumberError, Polynomial};
use crate::shape::ShapeError;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum LemmaError {
    #[error("the statement is too large to be read for all sizes at once")]
    TooLarge,
    #[error("a sign that the statement depends on is not settled")]
    Open(Polynomial),
    #[error("the shapes do not compose")]
    NotComposable,
    #[error("{0}")]
    NoValue(String),
    #[error("{0}")]
    Inexact(String),
    #[error("the point does not meet the assumptions as they are written")]
    OutsideAssumptions,
    #[error("variable {0} is not a member of its class")]
    OutsideClass(usize),
    #[error("hypothesis {0} is false")]
    FalseHypothesis(usize),
    #[error("the claim is false of the example")]
    ClaimFails,
    #[error("there is no counting fact `{0}` that this lemma may use")]
    UnknownFact(String),
    /// A fault of this program, and never of the input.
    #[error("the lemma was misread: {0}")]
    Mismatch(String),
    #[error(transparent)]
    Rejected(#[from] Rejection),
}

impl From<language::Failure> for LemmaError {
    fn from(failure: language::Failure) -> Self {
        match failure {
            language::Failure::Number(NumberError::Open(polynomial)) => Self::Open(polynomial),
            language::Failure::Shape(ShapeError::NotComposable) => Self::NotComposable,
            other => Self::NoValue(other.to_string()),
        }
    }
}

impl From<EvalError> for LemmaError {
    fn from(error: EvalError) -> Self {
        match error.failure().clone().into() {
            Self::NoValue(_) if error.is_undecided() => Self::Inexact(error.to_string()),
            Self::NoValue(_) => Self::NoValue(error.to_string()),
            other => other,
        }
    }
}

impl From<NumberError> for LemmaError {
    fn from(error: NumberError) -> Self {
        language::Failure::from(error).into()
    }
}

impl From<ShapeError> for LemmaError {
    fn from(error: ShapeError) -> Self {
        language::Failure::from(error).into()
    }
}

/// Why an expression is not read.
#[derive(Debug)]
pub(crate) enum Failure {
    Open(Polynomial),
    Unreadable,
    /// A part of the claim may have no value on this path.
    NoValue,
}

impl From<NumberError> for Failure {
    fn from(error: NumberError) -> Self {
        match error {
            NumberError::Open(polynomial) => Self::Open(polynomial),
            _ => Self::Unreadable,
        }
    }
}

impl From<EvalError> for Failure {
    fn from(error: EvalError) -> Self {
        error.open().cloned().map_or(Self::Unreadable, Self::Open)
    }
}

impl From<Failure> for LemmaError {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Open(polynomial) => Self::Open(polynomial),
            Failure::Unreadable | Failure::NoValue => Self::TooLarge,
        }
    }
}

pub(crate) type Read<T> = Result<T, Failure>;
