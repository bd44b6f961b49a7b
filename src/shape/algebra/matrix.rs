//! Linear combinations of graph matrices.

use super::AlgebraError;
use crate::number::Value;
use crate::shape::Shape;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

/// A sum of graph matrices of distinct proper shapes, with coefficients that are not zero.
///
/// Those matrices are linearly independent at large sizes, so `==` is identity for all sizes.
/// Terms with unlike indices lie in different blocks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Matrix(IndexMap<Shape, Value, FxBuildHasher>);

impl Matrix {
    pub fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    /// Each shape, in canonical form, with its coefficient. The order is the same on every run.
    pub fn terms(&self) -> impl ExactSizeIterator<Item = (&Shape, &Value)> + Clone {
        self.0.iter()
    }

    pub fn into_terms(self) -> impl ExactSizeIterator<Item = (Shape, Value)> {
        self.0.into_iter()
    }

    pub fn add(&self, other: &Self) -> Result<Self, AlgebraError> {
        let mut sum = self.clone();
        for (shape, coefficient) in other.terms() {
            sum.add_term(shape.clone(), coefficient)?;
        }
        Ok(sum)
    }

    pub fn sub(&self, other: &Self) -> Result<Self, AlgebraError> {
        self.add(&other.scale(&Value::from(-1))?)
    }

    pub fn scale(&self, factor: &Value) -> Result<Self, AlgebraError> {
        let mut scaled = Self::default();
        for (shape, coefficient) in self.terms() {
            scaled.add_term(shape.clone(), &coefficient.checked_mul(factor)?)?;
        }
        Ok(scaled)
    }

    pub(super) fn transpose(&self) -> Self {
        let term = |(shape, c): (&Shape, &Value)| (shape.transpose().canonical(), c.clone());
        Self(self.terms().map(term).collect())
    }

    /// `shape` is proper and canonical.
    pub(super) fn add_term(
        &mut self,
        shape: Shape,
        coefficient: &Value,
    ) -> Result<(), AlgebraError> {
        let entry = self.0.entry(shape);
        let place = entry.index();
        let total = entry.or_default();
        *total = total.checked_add(coefficient)?;
        if total.is_zero() {
            self.0.swap_remove_index(place);
        }
        Ok(())
    }
}
