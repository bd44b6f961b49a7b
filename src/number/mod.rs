//! Exact values and their order at large n.
//!
//! The first parameter n tends to infinity. An exponent is a [`Polynomial`] in the constants and
//! the parameters' logarithms, and the parameter k is the [`Value`] factor(k)·n^(log k), where the
//! factor is a positive unknown below every power of n. Comparisons ask an
//! [`Order`] for the signs of exponents, and fail with [`NumberError::Open`] where it cannot tell.

mod combinatorics;
mod elimination;
mod error;
mod factor;
mod formula;
mod fraction;
mod gaps;
mod growth;
mod monomial;
mod operators;
mod order;
mod point;
mod polynomial;
mod power;
mod products;
mod ranges;
mod rational;
mod roots;
mod skew;
mod sparse;
mod symbols;
mod value;

pub(crate) use error::{MAX_BITS, MAX_DEGREE, MAX_TERMS, NumberError};
pub(crate) use formula::{Formula, Operator};
pub(crate) use order::{Constraint, NoAssumptions, Order, Relation};
pub(crate) use point::{Point, SignsAt};
pub(crate) use polynomial::{Polynomial, Product, Symbol};
pub(crate) use products::Products;
pub(crate) use rational::Rational;
pub(crate) use sparse::{Sparse, Term};
pub(crate) use symbols::Symbols;
pub(crate) use value::Value;

pub(crate) use skew::Bit;
pub(crate) use value::Written;
