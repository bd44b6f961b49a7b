//! Why an expression has no value.

use crate::language::limits::MAX_STEPS;
use crate::language::{Diagnostic, Span};
use crate::number::{NumberError, Polynomial, Symbols};
use crate::shape::algebra::AlgebraError;
use crate::shape::{EnumerationError, ShapeError};
use std::fmt;

/// A [`Failure`], with the place of the operation that met it.
#[derive(Clone, Debug)]
pub(crate) struct EvalError(Box<(Failure, Span)>);

#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error(transparent)]
    Number(#[from] NumberError),
    #[error(transparent)]
    Shape(#[from] ShapeError),
    /// A fault of matrices that is not one of numbers or shapes.
    #[error(transparent)]
    Algebra(AlgebraError),
    #[error(transparent)]
    Enumeration(#[from] EnumerationError),
    #[error("a sum over shapes may have at most {MAX_STEPS} terms")]
    TooManyShapes,
    #[error("this must be a whole number that is not negative")]
    NotNatural,
    #[error("this family has no coefficient")]
    NoCoefficient,
    /// The caller's mistake: the bindings do not fit the variables, or the type asked for is wrong.
    #[error("this expression was evaluated with the wrong variables, or as the wrong type")]
    Misuse,
}

impl From<AlgebraError> for Failure {
    fn from(error: AlgebraError) -> Self {
        match error {
            AlgebraError::Number(error) => Self::Number(error),
            AlgebraError::Shape(error) => Self::Shape(error),
            _ => Self::Algebra(error),
        }
    }
}

impl EvalError {
    pub(crate) fn new(failure: Failure, span: &Span) -> Self {
        Self(Box::new((failure, span.clone())))
    }

    pub(crate) fn failure(&self) -> &Failure {
        &self.0.0
    }

    pub(crate) fn span(&self) -> &Span {
        &self.0.1
    }

    /// The polynomial on whose sign the value depends: split into cases and try again.
    pub(crate) fn open(&self) -> Option<&Polynomial> {
        match self.failure() {
            Failure::Number(NumberError::Open(polynomial)) => Some(polynomial),
            _ => None,
        }
    }

    /// The error, if more knowledge of the parameters or their factors may give a value.
    pub(crate) fn tie_or_open(&self) -> Option<NumberError> {
        match self.failure() {
            Failure::Number(error @ (NumberError::Open(_) | NumberError::Tie)) => {
                Some(error.clone())
            }
            _ => None,
        }
    }

    /// Whether `compose` met shapes that do not compose. A lemma skips such an instance.
    pub(crate) fn does_not_compose(&self) -> bool {
        matches!(self.failure(), Failure::Shape(ShapeError::NotComposable))
    }

    /// Whether the value exists, but exact arithmetic cannot find it. That is no fault of the input.
    pub(crate) fn is_undecided(&self) -> bool {
        matches!(
            self.failure(),
            Failure::Number(
                NumberError::Open(_)
                    | NumberError::Tie
                    | NumberError::Inexact(_)
                    | NumberError::NotPolynomial
            )
        )
    }

    /// As a diagnostic that names an open sign.
    pub(crate) fn explain(&self, symbols: &Symbols) -> Diagnostic {
        let Some(polynomial) = self.open() else {
            return self.clone().into();
        };
        let quantity = symbols.polynomial_formula(polynomial);
        let error = self.span().error(format!(
            "this depends on the sign of {quantity}, which is not known here"
        ));
        error.with_hint(
            "settle it by an assumption; a size or a prior can rest on those about constants only",
        )
    }
}

impl From<EvalError> for Diagnostic {
    fn from(error: EvalError) -> Self {
        let diagnostic = error.span().error(error.failure().to_string());
        match error.failure() {
            Failure::Number(NumberError::NotPolynomial) => diagnostic
                .with_hint("for a power such as `n^(1/c)`, declare a constant b, write `n^b`, and assume `b*c = 1`"),
            Failure::Number(NumberError::Tie) => diagnostic
                .with_hint("keep the terms apart, as `p <= 1/2` does for `1 - p`, and run each case by itself"),
            _ => diagnostic,
        }
    }
}

/// One line. For the place in full, make it a [`Diagnostic`].
impl fmt::Display for EvalError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let words: Vec<_> = self.span().text().split_whitespace().collect();
        match words[..] {
            [] => self.failure().fmt(f),
            _ => write!(f, "{}, in `{}`", self.failure(), words.join(" ")),
        }
    }
}

impl std::error::Error for EvalError {}
