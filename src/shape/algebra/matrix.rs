//! Linear combinations of graph matrices.

use super::packed::Packed;
use super::{AlgebraError, MAX_PRODUCT_TERMS};
use crate::number::Value;
use crate::shape::Shape;
use indexmap::IndexMap;
use indexmap::map::{Entry, Values};
use rustc_hash::FxBuildHasher;
use std::convert::Infallible;

pub(super) type Terms = IndexMap<Packed, Value, FxBuildHasher>;

/// A sum of graph matrices of distinct proper shapes, with coefficients that are not zero.
///
/// Those matrices are linearly independent at large sizes, so `==` is identity for all sizes.
/// Terms with unlike indices lie in different blocks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Matrix(Terms);

impl Matrix {
    /// The sum of these terms, some of which may be zero.
    pub(super) fn new(mut terms: Terms) -> Self {
        terms.retain(|_, coefficient| !coefficient.is_zero());
        Self(terms)
    }

    /// Each shape, in canonical form, with its coefficient. The order is the same on every run.
    pub(crate) fn terms(&self) -> impl ExactSizeIterator<Item = (Shape, &Value)> + Clone {
        self.0.keys().map(Packed::shape).zip(self.0.values())
    }

    /// The coefficient of each term in turn.
    pub(crate) fn coefficients(&self) -> Values<'_, Packed, Value> {
        self.0.values()
    }

    /// The shape of the term at this place.
    pub(crate) fn shape(&self, place: usize) -> Shape {
        self.0.keys()[place].shape()
    }

    pub(crate) fn add(&self, other: &Self) -> Result<Self, AlgebraError> {
        self.plus(&Value::ONE, other)
    }

    pub(crate) fn sub(&self, other: &Self) -> Result<Self, AlgebraError> {
        self.plus(&Value::from(-1), other)
    }

    pub(crate) fn scale(&self, factor: &Value) -> Result<Self, AlgebraError> {
        Self::default().plus(factor, self)
    }

    /// This matrix plus a multiple of another.
    pub(crate) fn plus(&self, factor: &Value, other: &Self) -> Result<Self, AlgebraError> {
        let mut sum = MatrixSum(self.0.clone());
        sum.add(factor, other.clone())?;
        Ok(sum.finish())
    }

    pub(crate) fn transpose(&self) -> Self {
        let Ok(transpose) = self.mapped(|shape| Ok::<_, Infallible>(shape.transpose()));
        transpose
    }

    /// The same coefficients on other shapes. `image` keeps shapes proper, and keeps them apart.
    pub(super) fn mapped<E>(
        &self,
        mut image: impl FnMut(Shape) -> Result<Shape, E>,
    ) -> Result<Self, E> {
        let term = |(shape, x): (_, &Value)| Ok((Packed::of(&image(shape)?), x.clone()));
        self.terms().map(term).collect::<Result<_, E>>().map(Self)
    }

    /// The same shapes, with `image` of each coefficient.
    pub(crate) fn with_coefficients<E>(
        mut self,
        mut image: impl FnMut(&Value) -> Result<Value, E>,
    ) -> Result<Self, E> {
        for coefficient in self.0.values_mut() {
            *coefficient = image(coefficient)?;
        }
        Ok(Self::new(self.0))
    }

    /// The terms whose shapes have no edge.
    pub(super) fn without_edges(mut self) -> Self {
        self.0.retain(|shape, _| shape.shape().edges().is_empty());
        self
    }

    /// Each shape that is a term of both, with its two coefficients.
    pub(super) fn common_terms<'a>(
        &'a self,
        other: &'a Self,
    ) -> impl Iterator<Item = (Shape, [&'a Value; 2])> {
        let common = |(shape, x)| other.0.get(shape).map(|y| (Packed::shape(shape), [x, y]));
        self.0.iter().filter_map(common)
    }
}

/// A sum in the making, which may hold coefficients that are zero.
#[derive(Default)]
pub(crate) struct MatrixSum(Terms);

impl MatrixSum {
    pub(crate) fn add(&mut self, factor: &Value, matrix: Matrix) -> Result<(), AlgebraError> {
        if self.0.is_empty() && factor.is_one() {
            self.0 = matrix.0;
            return Ok(());
        }
        for (shape, coefficient) in matrix.0 {
            let term = coefficient.checked_mul(factor)?;
            match self.0.entry(shape) {
                Entry::Occupied(mut total) => *total.get_mut() = total.get().checked_add(&term)?,
                Entry::Vacant(new) => _ = new.insert(term),
            }
        }
        match self.0.len() > MAX_PRODUCT_TERMS {
            true => Err(AlgebraError::TooManyTerms),
            false => Ok(()),
        }
    }

    pub(crate) fn finish(self) -> Matrix {
        Matrix::new(self.0)
    }
}
