//! The algebra of graph matrices: exact sums, products and expected traces, as identities for all sizes.

mod entry;
mod hadamard;
mod matrix;
mod memo;
mod norm;
mod packed;
mod product;
mod reduction;
mod skew;
mod sum;
mod tally;
mod trace;

pub(crate) use matrix::{Matrix, MatrixSum};
pub(crate) use product::Algebra;

use super::ShapeError;
use crate::number::NumberError;

/// The most ways to identify vertices and expand repeated edges that one product may go through.
pub(crate) const MAX_EXPANSION: u64 = 2_000_000;

/// The most terms that a product may have.
pub(crate) const MAX_PRODUCT_TERMS: usize = 1_500_000;

/// The largest total label on the copies of one repeated edge.
pub(crate) const MAX_REPEATED_LABEL: u64 = 200;

/// The polynomial that an edge with label l stands for. The two differ for Gaussian input only.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Basis {
    /// The Hermite polynomial with leading coefficient 1
    #[default]
    Monic,
    /// The same with variance 1
    Orthonormal,
}

/// What M_α sums over. The injective maps give each ribbon |Aut α| times.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum SumOver {
    /// Each ribbon once
    #[default]
    Ribbons,
    /// Each injective map of the vertices
    Maps,
}

/// Why a matrix cannot be expanded.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum AlgebraError {
    #[error(transparent)]
    Number(#[from] NumberError),
    #[error(transparent)]
    Shape(#[from] ShapeError),
    #[error("the product expands in more than {MAX_EXPANSION} ways, which is the limit")]
    TooManyWays,
    #[error("the product has more than {MAX_PRODUCT_TERMS} terms, which is the limit")]
    TooManyTerms,
    #[error(
        "the labels on a repeated edge add up to more than {MAX_REPEATED_LABEL}, which is the limit"
    )]
    LabelTooLarge,
}
