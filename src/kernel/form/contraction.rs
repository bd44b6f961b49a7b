//! Sums of products over the states of a shape's vertices, taken one vertex at a time.

use crate::number::NumberError;
use crate::shape::{Vertex, VertexSet};
use itertools::Itertools;

/// The most entries of the tables that one contraction goes through.
const MAX_ENTRIES: usize = 1 << 19;

/// Values with a sum and a product that distributes over it.
pub(crate) trait Semiring: Clone {
    fn one() -> Self;
    fn plus(&self, other: &Self) -> Result<Self, NumberError>;
    fn times(&self, other: &Self) -> Result<Self, NumberError>;
}

/// A factor that depends on the states of some vertices.
pub(crate) struct Table<T> {
    vertices: VertexSet,
    entries: Vec<T>,
}

impl<T> Table<T> {
    /// Vertex v has `states[v]` states, at least one. `entry` gets a state for each vertex.
    pub(crate) fn new(
        vertices: VertexSet,
        states: &[usize],
        mut entry: impl FnMut(&mut [usize]) -> Result<T, NumberError>,
    ) -> Result<Self, NumberError> {
        let size = size(vertices, states);
        if size > MAX_ENTRIES {
            return Err(TOO_DENSE);
        }
        let mut chosen = vec![0; states.len()];
        let entries = (0..size).map(|mut code| {
            for v in vertices.iter() {
                (chosen[v], code) = (code % states[v], code / states[v]);
            }
            entry(&mut chosen)
        });
        let entries = entries.try_collect()?;
        Ok(Self { vertices, entries })
    }

    fn at(&self, chosen: &[usize], states: &[usize]) -> &T {
        let digit = |(code, unit), v: Vertex| (code + unit * chosen[v], unit * states[v]);
        &self.entries[self.vertices.iter().fold((0, 1), digit).0]
    }
}

const TOO_DENSE: NumberError = NumberError::TooLarge("the sum over the values of so dense a shape");

fn size(vertices: VertexSet, states: &[usize]) -> usize {
    let sizes = vertices.iter().map(|v| states[v]);
    sizes.fold(1, usize::saturating_mul)
}

/// The sum, over the states of all vertices, of the product of the tables.
pub(crate) fn contract<T: Semiring>(
    states: &[usize],
    mut tables: Vec<Table<T>>,
) -> Result<T, NumberError> {
    let (mut left, mut work) = (VertexSet::first(states.len()), 0usize);
    loop {
        let around = |v: Vertex| {
            let own = tables.iter().filter(|table| table.vertices.contains(v));
            own.fold(VertexSet::single(v), |all, table| all | table.vertices)
        };
        let Some(v) = left.iter().min_by_key(|&v| size(around(v), states)) else {
            let mut entries = tables.iter().flat_map(|table| &table.entries);
            return entries.try_fold(T::one(), |product, entry| product.times(entry));
        };
        work = work.saturating_add(size(around(v), states));
        if work > MAX_ENTRIES {
            return Err(TOO_DENSE);
        }
        let others = around(v) - VertexSet::single(v);
        let own = tables
            .extract_if(.., |t| t.vertices.contains(v))
            .collect_vec();
        tables.push(Table::new(others, states, |chosen| {
            let mut product = |state| {
                chosen[v] = state;
                let mut factors = own.iter().map(|table| table.at(chosen, states));
                factors.try_fold(T::one(), |product, factor| product.times(factor))
            };
            let first = product(0)?;
            (1..states[v]).try_fold(first, |sum, state| sum.plus(&product(state)?))
        })?);
        left.remove(v);
    }
}
