//! Products of graph matrices, and the reduction of improper shapes to proper ones.

use super::entry::{Expansion, hermite_product, two_point_power};
use super::packed::Packed;
use super::sum::{Sum, count_gluings};
use super::{AlgebraError, Basis, Matrix, SumOver};
use crate::number::{Rational, Value};
use crate::shape::{KindId, Model, Shape};
use itertools::Itertools;
use rayon::prelude::*;
use std::sync::Arc;

/// A model with a meaning for M_α: a basis, and what the matrix sums over.
#[derive(Clone, Debug)]
pub(crate) struct Algebra<'a> {
    pub(super) model: &'a Model,
    pub(super) basis: Basis,
    pub(super) sum_over: SumOver,
    pub(super) uses_threads: bool,
}

impl<'a> Algebra<'a> {
    pub(crate) fn new(model: &'a Model, basis: Basis, sum_over: SumOver) -> Self {
        Self {
            model,
            basis,
            sum_over,
            uses_threads: false,
        }
    }

    /// Whether large products are spread over all threads. The results are the same either way.
    pub(crate) fn with_threads(self, uses_threads: bool) -> Self {
        Self {
            uses_threads,
            ..self
        }
    }

    /// M_α in terms of proper shapes, for any shape α.
    pub(crate) fn matrix(&self, shape: &Shape) -> Result<Matrix, AlgebraError> {
        if shape.is_proper() {
            let term = (Packed::of(shape), Value::ONE);
            return Ok(Matrix::new([term].into_iter().collect()));
        }
        // A shape is its only gluing with the identity.
        let identity = Shape::identity(&shape.right().side())?;
        let mut sum = Sum::new(self, 1);
        sum.add(&Arc::new(shape.clone()), &identity, self.per_map(shape))?;
        self.settled(sum.finish()?)
    }

    /// M_α·M_β is a sum over the ways to identify vertices of α outside V with vertices of β
    /// outside U. Terms whose indices do not match multiply to zero.
    pub(crate) fn multiply(&self, left: &Matrix, right: &Matrix) -> Result<Matrix, AlgebraError> {
        self.settled(self.multiply_formally(left, right)?)
    }

    pub(super) fn multiply_formally(
        &self,
        left: &Matrix,
        right: &Matrix,
    ) -> Result<Matrix, AlgebraError> {
        let by_side = right
            .terms()
            .map(|(shape, y)| (shape.left().side(), (y * self.per_map(&shape), shape)))
            .into_group_map();
        let partners = |a: &Shape| by_side.get(&a.right().side()).into_iter().flatten();
        let mut ways = 0;
        for (a, _) in left.terms() {
            partners(&a).try_for_each(|(_, b)| count_gluings(&mut ways, [&a, b]))?;
        }
        let mut sum = Sum::new(self, ways);
        for (a, x) in left.terms() {
            let (x, a) = (x * self.per_map(&a), Arc::new(a));
            for (y, b) in partners(&a) {
                sum.add(&a, b, x.checked_mul(y)?)?;
            }
        }
        sum.finish()
    }

    /// The product of `factors` from left to right, or zero if there is none.
    pub(crate) fn product(
        &self,
        factors: impl IntoIterator<Item = Matrix>,
    ) -> Result<Matrix, AlgebraError> {
        match factors.into_iter().exactly_one() {
            Ok(only) => Ok(only),
            Err(factors) => self.settled(self.product_formally(factors)?),
        }
    }

    pub(super) fn product_formally(
        &self,
        mut factors: impl Iterator<Item = Matrix>,
    ) -> Result<Matrix, AlgebraError> {
        let first = factors.next().unwrap_or_default();
        factors.try_fold(first, |x, y| self.multiply_formally(&x, &y))
    }

    /// The weight of each injective map in M_α.
    pub(super) fn per_map(&self, shape: &Shape) -> Value {
        match self.sum_over {
            SumOver::Ribbons => (Rational::ONE / Rational::from(shape.automorphisms())).into(),
            SumOver::Maps => Value::ONE,
        }
    }

    /// The product of copies of one edge with these labels, in the basis.
    pub(super) fn expansion(
        &self,
        kind: KindId,
        labels: &[u32],
    ) -> Result<Expansion, AlgebraError> {
        if self.model.kinds[kind].input.has_labels() {
            hermite_product(labels, self.basis)
        } else {
            two_point_power(labels.len(), &self.formal_skew(kind))
        }
    }

    /// The result of `work` on each item, in order.
    pub(super) fn each<T: Sync, R: Send>(
        &self,
        items: &[T],
        work: impl Fn(&T) -> R + Sync + Send,
    ) -> Vec<R> {
        if self.uses_threads && items.len() > 1 {
            items.par_iter().map(work).collect()
        } else {
            items.iter().map(work).collect()
        }
    }
}
