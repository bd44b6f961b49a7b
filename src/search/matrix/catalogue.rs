//! The small shapes that index the exact matrices, each once up to what λ cannot see.

use crate::kernel::matrix::Condition;
use crate::linear::Fuel;
use crate::number::NumberError;
use crate::shape::{Class, Enumeration, EnumerationError, Model, Query, Shape, Side, Weights};
use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use serde::Serialize;
use std::ops::ControlFlow;

/// How large the shapes of a search may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Reach {
    /// The vertices of σ, σ∘τ or σ∘γ.
    pub vertices: usize,
    /// The vertices of U.
    pub separator: usize,
    /// The sum of the labels of σ, σ∘τ or σ∘γ.
    pub labels: u32,
    /// By how much the powers in U_σ may exceed 1, added up.
    pub powers: u32,
}

/// All that belongs to one index U.
pub(crate) struct Block {
    /// Smallest first.
    pub rows: Vec<Shape>,
    /// Conditions 2 and 3, for each τ and γ that starts at U, smallest first.
    pub conditions: Vec<Condition>,
}

/// Lists shapes, and fails once it has seen too many.
pub(crate) struct Catalogue<'a> {
    model: &'a Model,
    weights: &'a Weights<'a>,
    reach: Reach,
    /// One unit for each shape.
    allowance: Fuel,
}

const TOO_MANY: NumberError = NumberError::TooLarge("the number of shapes");

const SIDES_AT_A_TIME: usize = 256;

/// What each side gives, in order, from all threads. The sides are taken a few at a time, since
/// with many types they are far more than any allowance lets through.
fn of_each<T: Send>(
    sides: impl Iterator<Item = Side>,
    list: impl Fn(Side) -> Result<Vec<T>, NumberError> + Sync,
) -> Result<Vec<T>, NumberError> {
    let mut all = Vec::new();
    for some in &sides.chunks(SIDES_AT_A_TIME) {
        let lists = some
            .collect_vec()
            .into_par_iter()
            .with_max_len(1)
            .map(&list);
        all.extend(lists.collect::<Result<Vec<_>, _>>()?.into_iter().flatten());
    }
    Ok(all)
}

impl Side {
    /// Every side of at most `most` vertices, all of power 1, smallest first.
    pub(crate) fn multilinear(model: &Model, most: usize) -> impl Iterator<Item = Side> + use<> {
        let types = 0..model.types.len();
        let choices =
            (0..=most).flat_map(move |size| types.clone().combinations_with_replacement(size));
        choices.map(|types| Side::new(types.into_iter().map(|vertex_type| (vertex_type, 1))))
    }
}

/// Each shape once.
fn smallest_first(shapes: impl IntoIterator<Item = Shape>) -> Vec<Shape> {
    let size = |shape: &Shape| (shape.vertex_count(), shape.labels(), shape.index_degree());
    let mut sized = shapes.into_iter().map(|s| (size(&s), s)).collect_vec();
    sized.par_sort_unstable();
    sized.into_iter().map(|(_, shape)| shape).dedup().collect()
}

impl<'a> Catalogue<'a> {
    pub(crate) fn new(
        model: &'a Model,
        weights: &'a Weights,
        reach: Reach,
        allowance: Fuel,
    ) -> Self {
        Self {
            model,
            weights,
            reach,
            allowance,
        }
    }

    /// A block for each index U that has a row.
    pub(crate) fn blocks(&self) -> Result<Vec<Block>, NumberError> {
        let most = self.reach.separator.min(self.reach.vertices);
        of_each(Side::multilinear(self.model, most), |separator| {
            let rows = self.rows(&separator)?;
            if rows.is_empty() {
                return Ok(Vec::new());
            }
            let conditions = self.conditions(&separator)?;
            Ok(vec![Block { rows, conditions }])
        })
    }

    fn spend(&self) -> Result<(), NumberError> {
        self.allowance.spend(1).or(Err(TOO_MANY))
    }

    /// The shapes of a class with these sides, one for all orders of U and of V.
    fn unordered(
        &self,
        class: Class,
        left: &Side,
        right: &Side,
    ) -> Result<FxHashSet<Shape>, NumberError> {
        let mut found = FxHashSet::default();
        if (self.weights.compare(&left.counts(), &right.counts())?).is_lt() {
            return Ok(found);
        }
        for vertices in left.len().max(right.len())..=self.reach.vertices {
            self.spend()?;
            let query = Query {
                left: left.clone(),
                right: right.clone(),
                vertices,
                class,
                max_labels: Some(self.reach.labels),
                max_copies: None,
            };
            let enumeration = match Enumeration::new(self.model, self.weights, &query) {
                Err(EnumerationError::Number(error)) => return Err(error),
                other => other.or(Err(TOO_MANY))?,
            };
            let visit = |shape: &Shape| {
                found.insert(shape.canonical_unordered().0);
                self.spend()
                    .map_or_else(ControlFlow::Break, ControlFlow::Continue)
            };
            if let ControlFlow::Break(error) = enumeration.for_each(visit) {
                return Err(error);
            }
        }
        Ok(found)
    }

    /// The left shapes σ with V_σ ≡ `separator` and U_σ a row index, smallest first. Of those that
    /// differ only in the order of U_σ, whose rows are equal, it lists one.
    pub(crate) fn rows(&self, separator: &Side) -> Result<Vec<Shape>, NumberError> {
        let model = self.model;
        let sides = Side::multilinear(model, self.reach.vertices);
        let rows_of = |shape: &Shape| {
            let rows = variants(shape, self.reach.powers);
            let rows = rows.filter(|row| row.left().side().is_row_index(model));
            rows.map(|row| self.spend().map(|()| row)).try_collect()
        };
        let rows = of_each(sides.filter(|side| side.is_row_index(model)), |side| {
            let shapes = Vec::from_iter(self.unordered(Class::Left, &side, separator)?);
            let rows: Result<Vec<FxHashSet<_>>, _> = shapes.par_iter().map(rows_of).collect();
            Ok(rows?.into_iter().flatten().collect())
        });
        rows.map(smallest_first)
    }

    fn conditions(&self, separator: &Side) -> Result<Vec<Condition>, NumberError> {
        let middles = || {
            let all = self.unordered(Class::Middle, separator, separator)?;
            // Transposing τ only exchanges the two vectors.
            let is_needed =
                |tau: &Shape| !tau.is_trivial() && *tau <= tau.transpose().canonical_unordered().0;
            Ok::<_, NumberError>(smallest_first(all.into_iter().filter(is_needed)))
        };
        let gammas = || {
            let sides = Side::multilinear(self.model, self.reach.vertices);
            let ending_at = |side| {
                self.unordered(Class::Left, separator, &side)
                    .map(Vec::from_iter)
            };
            of_each(sides.filter(|side| side != separator), ending_at).map(smallest_first)
        };
        let (middles, gammas) = rayon::join(middles, gammas);
        let middles = middles?.into_iter().map(Condition::Middle);
        Ok(middles
            .chain(gammas?.into_iter().map(Condition::Gamma))
            .collect())
    }
}

/// A left shape with each order of V, and each way to raise the powers in U by at most `extra`,
/// in a form that does not depend on the order of U.
fn variants(shape: &Shape, extra: u32) -> impl Iterator<Item = Shape> {
    let u = || shape.left().vertices();
    let raises = (0..=extra as usize).flat_map(move |sum| u().combinations_with_replacement(sum));
    let raised = raises.filter_map(move |raised| {
        let power = |vertex| 1 + raised.iter().filter(|&&r| r == vertex).count() as u32;
        let left = u().map(|vertex| (vertex, power(vertex)));
        shape.with_indices(left, shape.right().iter()).ok()
    });
    raised.flat_map(|own| {
        own.orders_of_v()
            .map(|own| own.canonical_but_for_u())
            .collect_vec()
    })
}
