//! Counts of vertices by type.

use super::{Shape, TypeId, VertexSet};
use std::ops::{AddAssign, Sub, SubAssign};

/// A whole number for each type: the vertices of a set, or a sum or difference of such counts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct TypeCounts {
    first: [i64; INLINE_TYPES],
    /// The counts of any further types, without trailing zeros, so that equal counts are equal
    /// values. `None` is far quicker to copy and to compare than an empty list.
    rest: Option<Box<[i64]>>,
}

const INLINE_TYPES: usize = 4;

impl TypeCounts {
    /// The counts of one vertex.
    #[inline(always)]
    pub(super) fn single(vertex_type: TypeId) -> Self {
        let mut counts = Self::default();
        counts.add(vertex_type, 1);
        counts
    }

    #[inline]
    pub(crate) fn get(&self, vertex_type: TypeId) -> i64 {
        let later = || self.rest.as_ref()?.get(vertex_type - INLINE_TYPES);
        self.first
            .get(vertex_type)
            .or_else(later)
            .copied()
            .unwrap_or(0)
    }

    /// Each type whose count is not zero, with that count.
    #[inline]
    pub(crate) fn iter(&self) -> impl Iterator<Item = (TypeId, i64)> + '_ {
        self.first
            .iter()
            .chain(self.rest.iter().flatten())
            .copied()
            .enumerate()
            .filter(|&(_, count)| count != 0)
    }

    #[inline(always)]
    pub(super) fn add(&mut self, vertex_type: TypeId, count: i64) {
        // Without an index that varies, the counts can stay in registers.
        for (t, old) in self.first.iter_mut().enumerate() {
            *old += if t == vertex_type { count } else { 0 };
        }
        if let Some(position) = vertex_type.checked_sub(INLINE_TYPES) {
            self.rest = added(self.rest.take(), position, count);
        }
    }

    #[inline(always)]
    fn add_multiple(&mut self, other: &Self, factor: i64) {
        self.first
            .iter_mut()
            .zip(other.first)
            .for_each(|(old, count)| *old += factor * count);
        if let Some(rest) = &other.rest {
            for (position, count) in rest.iter().enumerate() {
                self.rest = added(self.rest.take(), position, factor * count);
            }
        }
    }

    /// `self` − `other` as a byte for each of up to seven types, in the high bytes of a word.
    #[inline]
    pub(super) fn packed_difference(&self, other: &Self) -> Option<u64> {
        let length = |counts: &Self| counts.rest.as_ref().map_or(0, |rest| rest.len());
        let count = |t| i8::try_from(self.get(t) - other.get(t)).ok();
        let byte = |t| Some(u64::from(count(t)?.cast_unsigned()));
        let push = |word: u64, t| Some(word | byte(t)? << 48_usize.checked_sub(8 * t)? << 8);
        let later = INLINE_TYPES..INLINE_TYPES + length(self).max(length(other));
        later
            .into_iter()
            .try_fold((0..INLINE_TYPES).try_fold(0, push)?, push)
    }
}

#[cold]
fn added(rest: Option<Box<[i64]>>, position: usize, count: i64) -> Option<Box<[i64]>> {
    let mut rest = rest.unwrap_or_default().into_vec();
    rest.resize(rest.len().max(position + 1), 0);
    rest[position] += count;
    while rest.pop_if(|last| *last == 0).is_some() {}
    (!rest.is_empty()).then(|| rest.into())
}

impl FromIterator<TypeId> for TypeCounts {
    #[inline]
    fn from_iter<I: IntoIterator<Item = TypeId>>(types: I) -> Self {
        let mut counts = Self::default();
        for vertex_type in types {
            counts.add(vertex_type, 1);
        }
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

impl Sub for &TypeCounts {
    type Output = TypeCounts;

    fn sub(self, other: Self) -> TypeCounts {
        let mut difference = self.clone();
        difference -= other;
        difference
    }
}

impl Shape {
    /// How many vertices of each type a set holds.
    #[inline]
    pub(crate) fn counts(&self, set: VertexSet) -> TypeCounts {
        set.iter().map(|vertex| self.type_of(vertex)).collect()
    }
}
