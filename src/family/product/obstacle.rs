//! Why an expression has no product form or no count.

use crate::language::{EvalError, Expr};
use crate::number::NumberError;
use itertools::Itertools;

/// What stops a rewriting. It says nothing against the family.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Obstacle {
    #[error("the family gives shapes no coefficient")]
    NoCoefficient,
    /// The part of the formula, as it was written.
    #[error("`{0}` is not a product of geometric factors over the vertices and edges")]
    Unreadable(String),
    #[error("the factor of a `{0}` vertex is not a function of deg + power alone")]
    NotAMoment(String),
    #[error(
        "the factor of a `{0}` vertex is not known to be a moment of a positive finite or Gaussian law"
    )]
    NotALaw(String),
    #[error("the factor of each `{0}` is not known to be at most (Kj)^(Kj) times a geometric one")]
    Wild(String),
    #[error("the factor of a floating vertex is neither 0 nor that of any interior vertex")]
    Floating,
    #[error("the coefficient of the empty shape is not positive")]
    NotPositive,
    #[error(transparent)]
    Number(#[from] NumberError),
}

impl Obstacle {
    /// Whether it depends on a sign, so that one should split into cases and try again.
    pub(crate) fn is_open(&self) -> bool {
        matches!(self, Self::Number(NumberError::Open(_)))
    }

    pub(super) fn at(expr: &Expr) -> Self {
        Self::Unreadable(expr.span().text().split_whitespace().join(" "))
    }

    pub(crate) fn of_evaluation(error: &EvalError, expr: &Expr) -> Self {
        error
            .tie_or_open()
            .map_or_else(|| Self::at(expr), Self::Number)
    }
}
