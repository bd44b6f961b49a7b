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
