//! Why the blocks were not analysed.

use super::OutOfScope;
use crate::analysis::run::Stopped;
use crate::language::{Diagnostic, EvalError};
use crate::number::{NumberError, Polynomial};
use crate::search::arithmetic::MayBeOpen;
use crate::shape::ShapeError;
use crate::shape::algebra::AlgebraError;

#[derive(Debug, thiserror::Error)]
pub(crate) enum BlocksError {
    #[error(transparent)]
    OutOfScope(#[from] OutOfScope),
    #[error(transparent)]
    NoCoefficient(#[from] Diagnostic),
    #[error(transparent)]
    Coefficient(#[from] EvalError),
    #[error(transparent)]
    Stopped(#[from] Stopped),
    #[error(transparent)]
    Algebra(#[from] AlgebraError),
}

impl From<NumberError> for BlocksError {
    fn from(error: NumberError) -> Self {
        Self::Algebra(error.into())
    }
}

impl From<ShapeError> for BlocksError {
    fn from(error: ShapeError) -> Self {
        Self::Algebra(error.into())
    }
}

impl MayBeOpen for BlocksError {
    fn open(&self) -> Option<&Polynomial> {
        match self {
            Self::Coefficient(error) => error.open(),
            Self::Algebra(AlgebraError::Number(error)) => error.open(),
            _ => None,
        }
    }
}
