//! Products of graph matrices, and the reduction of improper shapes to proper ones.

use super::entry::{Expansion, hermite_product, skew, two_point_power};
use super::{AlgebraError, Basis, MAX_EXPANSION, MAX_PRODUCT_TERMS, Matrix, SumOver};
use crate::number::{NumberError, Rational, Value};
use crate::shape::pattern::Gluing;
use crate::shape::{Edge, KindId, Model, Shape};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// A model with a meaning for M_α: a basis, and what the matrix sums over.
#[derive(Clone, Debug)]
pub struct Algebra<'a> {
    model: &'a Model,
    basis: Basis,
    sum_over: SumOver,
    /// By kind. One that is outside exact arithmetic matters only if an edge of its kind repeats.
    skews: Vec<Result<Value, NumberError>>,
}

impl<'a> Algebra<'a> {
    pub fn new(model: &'a Model, basis: Basis, sum_over: SumOver) -> Self {
        let skews = model.kinds.iter().map(|kind| skew(&kind.input)).collect();
        Self {
            model,
            basis,
            sum_over,
            skews,
        }
    }

    /// Lets `stand_in(kind)` stand for each skew (1 − 2p)/√(p(1 − p)) that has no exact value.
    ///
    /// Products stay true, but a difference that vanishes only for the real skew is not seen to.
    pub(crate) fn with_stand_ins(mut self, mut stand_in: impl FnMut(KindId) -> Value) -> Self {
        for (kind, skew) in self
            .skews
            .iter_mut()
            .enumerate()
            .filter(|(_, skew)| skew.is_err())
        {
            *skew = Ok(stand_in(kind));
        }
        self
    }

    /// M_α in terms of proper shapes, for any shape α.
    pub fn matrix(&self, shape: &Shape) -> Result<Matrix, AlgebraError> {
        let mut sum = Reduction::new(self);
        sum.add(shape, &self.per_map(shape))?;
        Ok(sum.matrix)
    }

    pub fn transpose(&self, matrix: &Matrix) -> Matrix {
        matrix.transpose()
    }

    /// M_α·M_β is a sum over the ways to identify vertices of α outside V with vertices of β
    /// outside U. Terms whose indices do not match multiply to zero.
    pub fn multiply(&self, left: &Matrix, right: &Matrix) -> Result<Matrix, AlgebraError> {
        let by_side = right
            .terms()
            .into_group_map_by(|(shape, _)| shape.left().side());
        let partners = |a: &Shape| by_side.get(&a.right().side()).into_iter().flatten();
        let mut ways = 0;
        for (a, _) in left.terms() {
            for (b, _) in partners(a) {
                ways = Gluing::count(&[a, b])?.saturating_add(ways);
                if ways > MAX_EXPANSION {
                    return Err(AlgebraError::TooManyWays);
                }
            }
        }
        let mut sum = Reduction::new(self);
        for (a, x) in left.terms() {
            for (b, y) in partners(a) {
                let factor = x.checked_mul(y)? * self.per_map(a) * self.per_map(b);
                Gluing::each(&[a, b], |gluing| sum.add(&gluing.shape(), &factor))?;
            }
        }
        Ok(sum.matrix)
    }

    /// The weight of each injective map in M_α.
    fn per_map(&self, shape: &Shape) -> Value {
        match self.sum_over {
            SumOver::Ribbons => (Rational::ONE / Rational::from(shape.automorphisms())).into(),
            SumOver::Maps => Value::ONE,
        }
    }
}

/// A sum of matrices of improper shapes, reduced as they come.
struct Reduction<'a> {
    algebra: &'a Algebra<'a>,
    matrix: Matrix,
    ways: u64,
    expansions: FxHashMap<(KindId, Vec<u32>), Rc<Expansion>>,
}

impl<'a> Reduction<'a> {
    fn new(algebra: &'a Algebra<'a>) -> Self {
        Self {
            algebra,
            matrix: Matrix::default(),
            ways: 0,
            expansions: FxHashMap::default(),
        }
    }

    /// Adds `factor` times the sum over the injective maps of `shape`.
    fn add(&mut self, shape: &Shape, factor: &Value) -> Result<(), AlgebraError> {
        let (mut single, mut repeated) = (Vec::new(), Vec::new());
        for copies in shape.entries() {
            match copies {
                [edge] => single.push(*edge),
                _ => repeated.push((copies[0], self.expansion(copies)?)),
            }
        }
        let ways = repeated.iter().fold(1, |ways: u64, (_, sum)| {
            ways.saturating_mul(sum.len() as u64)
        });
        self.ways = self.ways.saturating_add(ways);
        if self.ways > MAX_EXPANSION {
            return Err(AlgebraError::TooManyWays);
        }
        if repeated.is_empty() {
            return self.add_without_repeats(shape, factor.clone());
        }
        for choice in repeated
            .iter()
            .map(|(_, sum)| sum.iter())
            .multi_cartesian_product()
        {
            let chosen = repeated
                .iter()
                .zip(&choice)
                .filter(|(_, (label, _))| *label > 0);
            let chosen = chosen.map(|((edge, _), (label, _))| edge.with_label(*label));
            let factor = choice
                .iter()
                .try_fold(factor.clone(), |f, (_, c)| f.checked_mul(c))?;
            self.add_without_repeats(
                &shape.with_edges(single.iter().copied().chain(chosen))?,
                factor,
            )?;
        }
        Ok(())
    }

    /// Sums out the isolated interior vertices: each may be any index that is not yet taken.
    fn add_without_repeats(
        &mut self,
        shape: &Shape,
        mut factor: Value,
    ) -> Result<(), AlgebraError> {
        let isolated = shape.isolated();
        if isolated.is_empty() {
            return self.add_proper(shape, factor);
        }
        let rest = shape.without(isolated);
        for (t, vertex_type) in self.algebra.model.types.iter().enumerate() {
            let untaken = &vertex_type.size - Value::from(rest.of_type(t).len() as i64);
            factor = factor
                .checked_mul(&untaken.falling((shape.of_type(t) & isolated).len() as i64)?)?;
        }
        self.add_proper(&rest, factor)
    }

    fn add_proper(&mut self, shape: &Shape, mut factor: Value) -> Result<(), AlgebraError> {
        let (canonical, automorphisms) = shape.canonical_form();
        if self.algebra.sum_over == SumOver::Ribbons {
            factor *= Value::from(Rational::from(automorphisms));
        }
        self.matrix.add_term(canonical, &factor)?;
        if self.matrix.terms().len() > MAX_PRODUCT_TERMS {
            return Err(AlgebraError::TooManyTerms);
        }
        Ok(())
    }

    /// The product of the copies of one edge, in the basis.
    fn expansion(&mut self, copies: &[Edge]) -> Result<Rc<Expansion>, AlgebraError> {
        let (kind, labels) = (
            copies[0].kind(),
            copies.iter().map(Edge::label).collect_vec(),
        );
        let key = (kind, labels);
        if let Some(known) = self.expansions.get(&key) {
            return Ok(known.clone());
        }
        let expansion = Rc::new(if self.algebra.model.kinds[kind].input.has_labels() {
            hermite_product(&key.1, self.algebra.basis)?
        } else {
            two_point_power(copies.len(), &self.algebra.skews[kind].clone()?)?
        });
        self.expansions.insert(key, expansion.clone());
        Ok(expansion)
    }
}
