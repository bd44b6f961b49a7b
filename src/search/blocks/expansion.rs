//! A matrix on d-subsets as a sum of shapes whose free vertices may collide (HKP 6.3).

use super::Scheme;
use crate::number::{NumberError, Polynomial, Rational, Value};
use crate::shape::algebra::AlgebraError;
use crate::shape::{Shape, ShapeError, Vertex, VertexSet};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use std::collections::BTreeMap;
use std::iter::{repeat, zip};
use std::sync::Arc;

/// A matrix F_α with its coefficient, for a shape α whose indices have at most d vertices.
///
/// The entry of F_α at (I, J) sums over the ribbons of α with U ⊆ I and V ⊆ J, in any order. The
/// rest of I and of J is *free*: it may collide with any other vertex. So F_α factors through the
/// |U|-subsets and the |V|-subsets, and has its columns in V_0..V_|U| and its rows in V_0..V_|V|.
#[derive(Clone, Debug)]
pub(crate) struct Term {
    /// Canonical up to the order of U and V.
    pub shape: Arc<Shape>,
    pub coefficient: Value,
    /// The number of automorphisms, those that reorder U and V included.
    pub group: Rational,
}

impl Term {
    /// The term that has `weight` for each injective map of `shape`.
    pub(super) fn of_maps(shape: &Shape, weight: &Value) -> Self {
        let (shape, group) = shape.canonical_unordered();
        let group = Rational::from(group);
        Self {
            shape: Arc::new(shape),
            coefficient: weight * Value::from(group.clone()),
            group,
        }
    }

    /// The coefficient of each injective map.
    pub(super) fn per_map(&self) -> Value {
        &self.coefficient * Value::from(Rational::ONE / &self.group)
    }

    /// The highest eigenspaces that its columns and its rows can reach.
    pub(crate) fn reach(&self) -> (usize, usize) {
        (self.shape.u().len(), self.shape.v().len())
    }

    /// Simpler terms are shown first.
    pub(super) fn complexity(&self) -> (u64, usize, (usize, usize)) {
        (self.shape.labels(), self.shape.vertex_count(), self.reach())
    }

    /// Whether it is a part of the mean.
    pub(crate) fn is_mean(&self) -> bool {
        self.shape.edges().is_empty()
    }

    /// The size of a minimum separator.
    pub(super) fn separator(&self, scheme: Scheme) -> Result<usize, NumberError> {
        Ok(self.shape.leftmost(&scheme.weights())?.len())
    }

    /// The power of n in the norm of F_α.
    pub(crate) fn norm(&self, scheme: Scheme) -> Result<Polynomial, NumberError> {
        let (a, b) = self.reach();
        let vertices = self.shape.vertex_count() + 2 * scheme.d - a - b;
        let outside = Rational::from(vertices - self.separator(scheme)?);
        Ok(scheme
            .vertex_type()
            .weight
            .scaled(&(outside * Rational::HALF)))
    }

    /// The shape with its free vertices written out.
    pub(crate) fn padded(&self, scheme: Scheme) -> Result<Shape, ShapeError> {
        let (a, b) = self.reach();
        let start = self.shape.vertex_count();
        let (middle, end) = (start + scheme.d - a, start + 2 * scheme.d - a - b);
        let left = self
            .shape
            .left()
            .iter()
            .chain(zip(start..middle, repeat(1)));
        let right = self.shape.right().iter().chain(zip(middle..end, repeat(1)));
        let edges = self.shape.edges().iter().copied();
        Shape::new(&vec![0; end], edges, left, right)
    }

    /// A vertex of exactly one index that has no edge.
    fn bare_vertex(&self) -> Option<Vertex> {
        self.shape
            .boundary()
            .iter()
            .find(|&vertex| self.shape.degree(vertex) == 0)
    }

    /// Sets a bare vertex free. It could be any free member of its row, and the collision terms
    /// take away the choices that fall on another vertex of the shape.
    fn release(&self, bare: Vertex, d: usize) -> Result<Vec<Self>, ShapeError> {
        let (rest, weight) = (self.shape.without(VertexSet::single(bare)), self.per_map());
        let is_left = self.shape.u().contains(bare);
        let side = if is_left { rest.u() } else { rest.v() };
        let choices = Value::from((d - side.len()) as i64);
        let mut terms = vec![Self::of_maps(&rest, &(&weight * choices))];
        let weight = -weight;
        for other in rest.vertices() - side {
            let left = rest.left().iter().chain(is_left.then_some((other, 1)));
            let right = rest.right().iter().chain((!is_left).then_some((other, 1)));
            terms.push(Self::of_maps(&rest.with_indices(left, right)?, &weight));
        }
        Ok(terms)
    }
}

/// Terms with distinct shapes.
#[derive(Clone, Debug, Default)]
struct Terms(IndexMap<Arc<Shape>, Term, FxBuildHasher>);

impl Terms {
    fn iter(&self) -> impl Iterator<Item = &Term> {
        self.0.values().filter(|term| !term.coefficient.is_zero())
    }

    fn add(&mut self, term: Term) -> Result<(), NumberError> {
        match self.0.get_mut(&term.shape) {
            Some(known) => known.coefficient = known.coefficient.checked_add(&term.coefficient)?,
            None => drop(self.0.insert(term.shape.clone(), term)),
        }
        Ok(())
    }
}

/// A sum of [`Term`]s in which every vertex is shared or has an edge. A matrix has only one.
#[derive(Clone, Debug)]
pub(crate) struct Expansion<'a> {
    pub scheme: Scheme<'a>,
    terms: Terms,
}

impl<'a> Expansion<'a> {
    pub(crate) fn new(
        scheme: Scheme<'a>,
        terms: impl IntoIterator<Item = Term>,
    ) -> Result<Self, AlgebraError> {
        Self {
            scheme,
            terms: Terms::default(),
        }
        .plus(terms)
    }

    /// Adds terms of any proper shapes. Collision terms are smaller, so each is treated in turn.
    pub(super) fn plus(
        mut self,
        terms: impl IntoIterator<Item = Term>,
    ) -> Result<Self, AlgebraError> {
        // Those with a bare vertex, by their numbers of vertices.
        let mut waiting = BTreeMap::<usize, Terms>::new();
        let mut sort = |waiting: &mut BTreeMap<_, Terms>, term: Term| match term.bare_vertex() {
            Some(_) => waiting
                .entry(term.shape.vertex_count())
                .or_default()
                .add(term),
            None => self.terms.add(term),
        };
        for term in terms {
            sort(&mut waiting, term)?;
        }
        while let Some((_, largest)) = waiting.pop_last() {
            for (term, bare) in largest.iter().filter_map(|t| Some((t, t.bare_vertex()?))) {
                for smaller in term.release(bare, self.scheme.d)? {
                    sort(&mut waiting, smaller)?;
                }
            }
        }
        Ok(self)
    }

    pub(crate) fn terms(&self) -> impl Iterator<Item = &Term> {
        self.terms.iter()
    }

    /// The term of this shape, in any order of U and V.
    pub(super) fn find(&self, shape: &Shape) -> Option<&Term> {
        let term = self.terms.0.get(&shape.canonical_unordered().0);
        term.filter(|term| !term.coefficient.is_zero())
    }

    /// The eigenvalues λ_0..λ_d of the mean, whose terms are the identities on up to d vertices.
    pub(crate) fn eigenvalues(&self) -> Result<Vec<Value>, NumberError> {
        let mut eigenvalues = vec![Value::ZERO; self.scheme.d + 1];
        for term in self.terms().filter(|term| term.is_mean()) {
            for (j, sum) in eigenvalues.iter_mut().enumerate() {
                let part = self.scheme.eigenvalue(term.shape.vertex_count(), j)?;
                *sum = sum.checked_add(&part.checked_mul(&term.coefficient)?)?;
            }
        }
        Ok(eigenvalues)
    }
}
