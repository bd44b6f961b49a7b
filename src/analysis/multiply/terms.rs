//! The terms of a product, largest first.

use super::Norm;
use super::norms::Measure;
use super::numbered::Numbered;
use crate::number::{Constraint, Order, Point, Value};
use crate::search::arithmetic::Regime;
use crate::shape::Shape;
use crate::shape::algebra::Matrix;
use itertools::Itertools;
use smallvec::SmallVec;
use std::cmp::Reverse;

/// All of a term but its shape.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Size<'a> {
    pub coefficient: &'a Value,
    /// One for each of [`Product::cases`](super::Product::cases).
    pub norms: &'a [Norm],
}

/// Terms whose shapes stay packed until they are asked for, and whose sizes are shared.
#[derive(Clone, Debug)]
pub(crate) struct Terms {
    matrix: Matrix,
    sizes: Vec<(Value, Vec<Norm>)>,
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
    pub(crate) fn sizes(&self) -> Vec<Size<'_>> {
        let sizes = self.sizes.iter();
        (sizes.map(|(coefficient, norms)| Size { coefficient, norms })).collect()
    }

    /// The place of a term's size in [`sizes`](Self::sizes).
    pub(crate) fn size_of(&self, term: usize) -> usize {
        self.places[term].1 as usize
    }

    /// Sorts by the norms of the first case at `point`. Ties keep the order of the matrix.
    pub(super) fn sorted(matrix: Matrix, cases: &[Numbered<Measure>], point: &Point) -> Self {
        let in_each_case = |place: usize| cases.iter().map(move |case| case.numbers[place]);
        let Numbered::<SmallVec<[u32; 4]>> { distinct, numbers } =
            Numbered::of_each(matrix.coefficients().len(), |t| in_each_case(t).collect());
        let measure = |size: &[u32], case: usize| &cases[case].distinct[size[case] as usize];
        let keys = distinct.iter().map(|size| {
            let first = measure(size, 0);
            Reverse((
                point.evaluate(&first.norm.term),
                first.vertices,
                first.labels,
            ))
        });
        let ranks = ranks(&keys.collect_vec());
        let mut places = (0..).zip(numbers).collect_vec();
        places.sort_by_key(|&(_, size)| ranks[size as usize]);
        let sizes = distinct.iter().map(|size| {
            let norms = (0..cases.len()).map(|case| measure(size, case).norm.clone());
            (measure(size, 0).coefficient.clone(), norms.collect())
        });
        Self {
            matrix,
            sizes: sizes.collect(),
            places,
        }
    }

    /// Whether the assumptions leave no other order of the terms.
    pub(super) fn is_order_settled(&self, regime: &Regime) -> bool {
        if !self.sizes.iter().all(|(_, norms)| norms.iter().all_equal()) {
            return false;
        }
        let exponents = self.sizes.iter().map(|(_, norms)| &norms[0].term);
        let Numbered { distinct, numbers } = exponents.collect();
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
