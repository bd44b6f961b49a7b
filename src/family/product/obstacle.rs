//! Why an expression has no product form or no count.

use crate::language::{EvalError, Expr, Failure};
use crate::number::{NumberError, Polynomial};

/// What stops a rewriting. It says nothing against the family.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Obstacle {
    /// It depends on this sign: split into cases and try again.
    #[error("the assumptions leave a sign open")]
    Open(Polynomial),
    /// The part of the formula, as it was written.
    #[error("`{0}` is not a product of geometric factors over the vertices and edges")]
    Unreadable(String),
    #[error("the factor of a `{0}` vertex is not a function of deg + power alone")]
    NotAMoment(String),
    #[error(
        "the factor of a `{0}` vertex is not known to be a moment of a positive finite or Gaussian law"
    )]
    NotALaw(String),
    #[error(
        "the factor of a `{0}` edge is not known to be at most (Kl)^(Kl) times a geometric one"
    )]
    WildLabel(String),
    #[error("the coefficient of the empty shape is not positive")]
    NotPositive,
    #[error(transparent)]
    Number(NumberError),
}

impl Obstacle {
    pub(super) fn at(expr: &Expr) -> Self {
        Self::Unreadable(
            expr.span()
                .text()
                .split_whitespace()
                .collect::<Vec<_>>()
                .join(" "),
        )
    }

    pub(super) fn of_evaluation(error: &EvalError, expr: &Expr) -> Self {
        match error.failure() {
            Failure::Number(number @ (NumberError::Open(_) | NumberError::Tie)) => {
                number.clone().into()
            }
            _ => Self::at(expr),
        }
    }
}

impl From<NumberError> for Obstacle {
    fn from(error: NumberError) -> Self {
        match error {
            NumberError::Open(sign) => Self::Open(sign),
            error => Self::Number(error),
        }
    }
}
