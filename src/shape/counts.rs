//! Counts of vertices by type.

use super::{Shape, TypeId, VertexSet};
use std::ops::{AddAssign, SubAssign};

/// A whole number for each type: the vertices of a set, or a sum or difference of such counts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct TypeCounts {
    first: [i64; INLINE_TYPES],
    /// The counts of any further types, without trailing zeros, so that equal counts are equal values.
    rest: Vec<i64>,
}

const INLINE_TYPES: usize = 4;

impl TypeCounts {
    #[inline]
    pub fn get(&self, vertex_type: TypeId) -> i64 {
        let later = || self.rest.get(vertex_type - INLINE_TYPES);
        self.first
            .get(vertex_type)
            .or_else(later)
            .copied()
            .unwrap_or(0)
    }

    /// Each type whose count is not zero, with that count.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (TypeId, i64)> + '_ {
        self.first
            .iter()
            .chain(&self.rest)
            .copied()
            .enumerate()
            .filter(|&(_, count)| count != 0)
    }

    #[inline]
    pub(super) fn add(&mut self, vertex_type: TypeId, count: i64) {
        match self.first.get_mut(vertex_type) {
            Some(old) => *old += count,
            None => self.add_later(vertex_type - INLINE_TYPES, count),
        }
    }

    #[cold]
    fn add_later(&mut self, position: usize, count: i64) {
        self.rest.resize(self.rest.len().max(position + 1), 0);
        self.rest[position] += count;
        while self.rest.pop_if(|last| *last == 0).is_some() {}
    }

    #[inline]
    fn add_multiple(&mut self, other: &Self, factor: i64) {
        self.first
            .iter_mut()
            .zip(other.first)
            .for_each(|(old, count)| *old += factor * count);
        other
            .rest
            .iter()
            .enumerate()
            .for_each(|(position, count)| self.add_later(position, factor * count));
    }
}

impl FromIterator<TypeId> for TypeCounts {
    #[inline]
    fn from_iter<I: IntoIterator<Item = TypeId>>(types: I) -> Self {
        let mut counts = Self::default();
        types
            .into_iter()
            .for_each(|vertex_type| counts.add(vertex_type, 1));
        counts
    }
}

impl AddAssign<&Self> for TypeCounts {
    #[inline]
    fn add_assign(&mut self, other: &Self) {
        self.add_multiple(other, 1);
    }
}

impl SubAssign<&Self> for TypeCounts {
    #[inline]
    fn sub_assign(&mut self, other: &Self) {
        self.add_multiple(other, -1);
    }
}

impl Shape {
    /// How many vertices of each type a set holds.
    #[inline]
    pub fn counts(&self, set: VertexSet) -> TypeCounts {
        set.iter().map(|vertex| self.type_of(vertex)).collect()
    }
}
