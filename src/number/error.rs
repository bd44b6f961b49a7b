//! Why a calculation has no exact answer, and the limits on its size.

use super::Polynomial;

/// The most bits in the numbers of one value.
pub(crate) const MAX_BITS: u64 = 1 << 18;
/// The most terms that one multiplication may produce before like terms are collected.
pub(crate) const MAX_TERMS: usize = 100_000;
/// The largest degree of an exponent, as a polynomial.
pub(crate) const MAX_DEGREE: usize = 64;

/// A calculation that has no exact answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum NumberError {
    /// The answer depends on this polynomial's sign: split into cases and try again.
    #[error("the assumptions leave a sign open")]
    Open(Polynomial),
    /// Terms of opposite signs grow alike, so the answer depends on constant factors.
    #[error("terms of opposite signs have the same growth, so constant factors would decide")]
    Tie,
    /// The answer exists but lies outside exact arithmetic.
    #[error("{0} is outside exact arithmetic")]
    Inexact(&'static str),
    #[error("an exponent that is not a polynomial in the constants is outside exact arithmetic")]
    NotPolynomial,
    #[error("{0} is too large")]
    TooLarge(&'static str),
    #[error("division by zero")]
    DivisionByZero,
    /// The answer does not exist.
    #[error("{0} is not defined")]
    Domain(&'static str),
}
