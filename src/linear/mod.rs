//! Exact linear programming over the rationals.

mod inequality;
mod levels;
mod relaxation;
mod scalar;
mod simplex;
mod symmetric;

pub(crate) use inequality::{Inequality, Interval, System, inner_point, range, simplest, solution};
pub(crate) use levels::Levels;
pub(crate) use relaxation::Relaxation;
pub(crate) use scalar::{Fuel, IntegerMatrix, Scalar, clear_denominators, common_denominator};
pub(crate) use simplex::{Column, Outcome, Program};
pub(crate) use symmetric::{
    Elimination, Inertia, Principal, Residual, SparseVector, Symmetric, apply, eliminate,
    into_values, negative_vector,
};
