//! The terms of a product, largest first.

use super::Size;
use crate::analysis::run::numbered::Numbered;
use crate::number::{Constraint, Order, Point};
use crate::search::arithmetic::Regime;
use crate::shape::Shape;
use crate::shape::algebra::Matrix;
use itertools::Itertools;
use std::cmp::Reverse;

/// Terms whose shapes stay packed until they are asked for, and whose sizes are shared.
#[derive(Clone, Debug)]
pub(crate) struct Terms {
    matrix: Matrix,
    sizes: Vec<Size>,
    /// For each term, its place in the matrix and that of its size.
    places: Vec<(u32, u32)>,
}

impl Terms {
    pub(crate) fn count(&self) -> usize {
        self.places.len()
    }

    pub(crate) fn shape(&self, term: usize) -> Shape {
        self.matrix.shape(self.places[term].0 as usize)
    }

    /// The sizes that the terms have. Many terms may share one.
    pub(crate) fn sizes(&self) -> &[Size] {
        &self.sizes
    }

    /// The place of a term's size in [`sizes`](Self::sizes).
    pub(crate) fn size_of(&self, term: usize) -> usize {
        self.places[term].1 as usize
    }

    /// Sorts by the norms at `point`. Ties keep the order of the matrix.
    pub(super) fn sorted(matrix: Matrix, sizes: Numbered<Size>, point: &Point) -> Self {
        let keys = sizes.distinct.iter().map(|size| {
            let mut cases = size.norms.iter();
            let case = cases.find(|(when, _)| when.iter().all(|fact| point.implies(fact)));
            let norm = case.and_then(|(_, norm)| Some(point.evaluate(norm.term.as_ref()?)));
            Reverse((norm, size.vertices, size.labels))
        });
        let ranks = ranks(&keys.collect_vec());
        let mut places = (0..).zip(sizes.numbers).collect_vec();
        places.sort_by_key(|&(_, size)| ranks[size as usize]);
        Self {
            matrix,
            sizes: sizes.distinct,
            places,
        }
    }

    /// Whether the assumptions leave no other order of the terms.
    pub(super) fn is_order_settled(&self, regime: &Regime) -> bool {
        let exponents = self.sizes.iter().map(|size| match &size.norms[..] {
            [(_, norm)] => norm.term.as_ref(),
            _ => None,
        });
        let Some(exponents) = exponents.collect::<Option<Vec<_>>>() else {
            return false;
        };
        let Numbered { distinct, numbers } = exponents.into_iter().collect();
        let in_order = self.places.iter().map(|&(_, size)| numbers[size as usize]);
        let mut steps = in_order.dedup().tuple_windows().unique();
        steps.all(|(a, b)| {
            let fall = distinct[a as usize] - distinct[b as usize];
            regime.implies(&Constraint::non_negative(fall))
        })
    }
}

/// For each key, the number of distinct keys below it.
fn ranks<K: Ord>(keys: &[K]) -> Vec<u32> {
    let sorted = keys.iter().sorted().dedup().collect_vec();
    let rank = |key| sorted.partition_point(|other| *other < key) as u32;
    keys.iter().map(rank).collect()
}
