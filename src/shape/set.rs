//! Sets of vertices as bit masks.

use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

/// A vertex of a shape. Vertices are numbered from 0.
pub(crate) type Vertex = usize;

/// The most vertices that a shape may have.
pub(crate) const MAX_VERTICES: usize = u128::BITS as usize;

/// A set of vertices of one shape. It iterates in increasing order.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct VertexSet(u128);

impl VertexSet {
    pub(crate) const EMPTY: Self = Self(0);

    #[inline]
    pub(crate) fn single(vertex: Vertex) -> Self {
        Self(1 << vertex)
    }

    #[inline]
    pub(super) fn from_bits(bits: u32) -> Self {
        Self(bits.into())
    }

    /// The vertices 0, 1, ..., `count` − 1.
    #[inline]
    pub(crate) fn first(count: usize) -> Self {
        if count >= MAX_VERTICES {
            Self(u128::MAX)
        } else {
            Self((1 << count) - 1)
        }
    }

    #[inline]
    pub(crate) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub(crate) fn contains(self, vertex: Vertex) -> bool {
        self.0 >> vertex & 1 == 1
    }

    #[inline]
    pub(crate) fn insert(&mut self, vertex: Vertex) {
        *self |= Self::single(vertex);
    }

    #[inline]
    pub(crate) fn remove(&mut self, vertex: Vertex) {
        *self -= Self::single(vertex);
    }

    #[inline]
    pub(crate) fn is_subset(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    #[inline]
    pub(crate) fn intersects(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// The lowest-numbered member.
    #[inline]
    pub(crate) fn lowest(self) -> Option<Vertex> {
        (self.0 != 0).then(|| self.0.trailing_zeros() as Vertex)
    }

    #[inline]
    pub(crate) fn iter(self) -> Members {
        Members {
            word: self.0 as u64,
            offset: 0,
            later: (self.0 >> 64) as u64,
        }
    }

    /// The least set that holds this one and the `step` of each of its members. `step` is given
    /// several members at a time.
    #[inline]
    pub(super) fn closure(self, step: impl Fn(Self) -> Self) -> Self {
        let (mut reached, mut frontier) = (self, self);
        while !frontier.is_empty() {
            frontier = step(frontier) - reached;
            reached |= frontier;
        }
        reached
    }

    /// The image under a permutation, or another map of the vertices.
    #[inline]
    pub(super) fn image(self, images: &[u8]) -> Self {
        self.iter().map(|vertex| images[vertex].into()).collect()
    }

    /// Every subset, starting with the empty one.
    pub(crate) fn subsets(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(Self::EMPTY), move |&subset| {
            (subset != self).then(|| Self(subset.0.wrapping_sub(self.0) & self.0))
        })
    }
}

/// The members of a [`VertexSet`], in increasing order.
#[derive(Clone, Debug)]
pub(crate) struct Members {
    // A word at a time, since nearly every set fits the first.
    word: u64,
    offset: usize,
    later: u64,
}

impl Iterator for Members {
    type Item = Vertex;

    #[inline]
    fn next(&mut self) -> Option<Vertex> {
        if self.word == 0 {
            if self.later == 0 {
                return None;
            }
            *self = Self {
                word: self.later,
                offset: 64,
                later: 0,
            };
        }
        let vertex = self.offset | self.word.trailing_zeros() as usize;
        self.word &= self.word.wrapping_sub(1);
        Some(vertex)
    }
}

impl IntoIterator for VertexSet {
    type Item = Vertex;
    type IntoIter = Members;

    #[inline]
    fn into_iter(self) -> Members {
        self.iter()
    }
}

impl FromIterator<Vertex> for VertexSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Vertex>>(vertices: I) -> Self {
        vertices
            .into_iter()
            .fold(Self::EMPTY, |set, vertex| set | Self::single(vertex))
    }
}

macro_rules! set_operation {
    ($Op:ident $op:ident, $Assign:ident $assign:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl $Op for VertexSet {
            type Output = Self;

            #[inline]
            fn $op(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                Self($bits)
            }
        }

        impl $Assign for VertexSet {
            #[inline]
            fn $assign(&mut self, other: Self) {
                *self = $Op::$op(*self, other);
            }
        }
    };
}

set_operation!(BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
set_operation!(BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
set_operation!(Sub sub, SubAssign sub_assign, |a, b| a & !b);

impl fmt::Debug for VertexSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
