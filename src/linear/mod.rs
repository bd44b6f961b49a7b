//! Exact linear programming over the rationals.

mod inequality;
mod levels;
mod scalar;
mod simplex;
mod symmetric;

pub(crate) use inequality::{Inequality, Interval, System, inner_point, range, solution};
pub(crate) use inequality::{contradiction, simplest};
pub(crate) use levels::Levels;
pub(crate) use scalar::{Fuel, IntegerMatrix, Scalar, clear_denominators, common_denominator};
pub(crate) use simplex::{Column, Outcome, Program};
pub(crate) use symmetric::negative_vector;
pub(crate) use symmetric::{
    Elimination, Inertia, Principal, Residual, SparseVector, Symmetric, apply, eliminate,
    into_values,
};

use crate::number::Rational;
use num_integer::Integer;

/// The inner product of two vectors.
pub(crate) fn dot(left: &[Rational], right: &[Rational]) -> Rational {
    let pairs = left.iter().zip(right);
    pairs
        .filter(|(a, b)| !a.is_zero() && !b.is_zero())
        .map(|(a, b)| a * b)
        .sum()
}

/// The largest number of which each of `numbers` is a whole multiple, or 0 if all are 0.
pub(crate) fn content<'a>(numbers: impl IntoIterator<Item = &'a Rational>) -> Rational {
    numbers.into_iter().fold(Rational::ZERO, |gcd, number| {
        match (gcd.to_i64(), number.to_i64()) {
            (Some(a), Some(b)) => a.gcd(&b).into(),
            _ => {
                let above = Rational::from(gcd.numerator().gcd(&number.numerator()));
                above / Rational::from(gcd.denominator().lcm(&number.denominator()))
            }
        }
    })
}
