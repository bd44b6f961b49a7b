//! Labelled hyperedges (PR 7.5, 7.20).

use super::{KindId, Model, Vertex, VertexSet};
use std::hash::{Hash, Hasher};

/// The most ends that an edge may have.
pub(crate) const MAX_ARITY: usize = 24;

/// The largest label, and the largest power, that the notation accepts.
pub(crate) const MAX_LABEL: u32 = 1_000_000;

/// An input entry with a label. The ends of an unordered edge are kept in increasing order.
///
/// Edges sort by their highest end first, so those among the first k vertices come before the
/// others, and by their label last, so copies of one entry are adjacent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Edge {
    /// A byte each, from the top: the highest end, the kind, and the first ends. One word settles
    /// nearly every comparison.
    head: u64,
    more_ends: [u8; MAX_ARITY - HEAD_ENDS],
    label: u32,
    arity: u8,
    ordered: bool,
}

const HEAD_ENDS: usize = 6;

impl Edge {
    /// An edge of the given kind. The caller sees to it that the ends' types fit the kind.
    pub(crate) fn new(
        model: &Model,
        kind: KindId,
        ends: impl IntoIterator<Item = Vertex>,
        label: u32,
    ) -> Self {
        Self::of_kind(kind, model.kinds[kind].ordered, ends, label)
    }

    /// The same, for a kind that is known to be `ordered` or not.
    pub(super) fn of_kind(
        kind: KindId,
        ordered: bool,
        ends: impl IntoIterator<Item = Vertex>,
        label: u32,
    ) -> Self {
        let blank = Self {
            head: (kind as u64) << 48,
            more_ends: Default::default(),
            label,
            arity: 0,
            ordered,
        };
        blank.with_ends(ends)
    }

    fn with_ends(self, vertices: impl IntoIterator<Item = Vertex>) -> Self {
        let (mut ends, mut arity) = ([0; MAX_ARITY], 0);
        for (end, vertex) in ends.iter_mut().zip(vertices) {
            // A number too large for any shape must stay so.
            *end = u8::try_from(vertex).unwrap_or(u8::MAX);
            arity += 1;
        }
        if !self.ordered {
            ends[..arity].sort_unstable();
        }
        let highest = ends[..arity].iter().copied().max().unwrap_or(0);
        let [a, b, c, d, e, f, more_ends @ ..] = ends;
        let head = u64::from_be_bytes([highest, self.kind() as u8, a, b, c, d, e, f]);
        Self {
            head,
            more_ends,
            arity: arity as u8,
            ..self
        }
    }

    /// For an edge with two ends, the same edge between these.
    #[inline]
    pub(super) fn with_pair(self, a: Vertex, b: Vertex) -> Self {
        let (a, b) = (a.min(u8::MAX.into()) as u64, b.min(u8::MAX.into()) as u64);
        let (first, second) = if self.ordered {
            (a, b)
        } else {
            (a.min(b), a.max(b))
        };
        Self {
            head: a.max(b) << 56 | (self.kind() as u64) << 48 | first << 40 | second << 32,
            ..self
        }
    }

    #[inline]
    pub(crate) fn kind(&self) -> KindId {
        ((self.head >> 48) as u8).into()
    }

    #[inline]
    pub(crate) fn label(&self) -> u32 {
        self.label
    }

    #[inline]
    pub(crate) fn arity(&self) -> usize {
        self.arity.into()
    }

    #[inline]
    pub(crate) fn is_ordered(&self) -> bool {
        self.ordered
    }

    #[inline]
    fn end(&self, position: usize) -> Vertex {
        match position.checked_sub(HEAD_ENDS) {
            None => ((self.head >> (40 - 8 * position)) as u8).into(),
            Some(later) => self.more_ends[later].into(),
        }
    }

    /// The ends, if there are two.
    #[inline]
    pub(super) fn pair(&self) -> Option<(Vertex, Vertex)> {
        (self.arity == 2).then(|| (self.end(0), self.end(1)))
    }

    /// The ends, with repeats.
    #[inline]
    pub(crate) fn ends(
        &self,
    ) -> impl ExactSizeIterator<Item = Vertex> + DoubleEndedIterator + Clone + '_ {
        (0..self.arity()).map(|position| self.end(position))
    }

    /// The set of ends.
    #[inline]
    pub(crate) fn vertices(&self) -> VertexSet {
        match self.pair() {
            Some((a, b)) => VertexSet::single(a) | VertexSet::single(b),
            None => self.ends().collect(),
        }
    }

    #[inline]
    pub(super) fn highest(&self) -> Vertex {
        (self.head >> 56) as Vertex
    }

    /// Whether both name the same input entry, whatever their labels.
    #[inline]
    pub(crate) fn same_entry(&self, other: &Self) -> bool {
        self.head == other.head && self.more_ends == other.more_ends
    }

    /// Whether all are unordered pairs of one kind with label 1.
    #[inline]
    pub(super) fn are_plain(edges: &[Self]) -> bool {
        let is_plain = |edge: &Self| edge.plain_ends().is_some() && edge.kind() == edges[0].kind();
        edges.iter().all(is_plain)
    }

    /// The ends of an unordered edge with label 1 between two distinct vertices.
    #[inline]
    pub(super) fn plain_ends(&self) -> Option<(Vertex, Vertex)> {
        let is_bare = self.label == 1 && !self.ordered;
        self.pair().filter(|(a, b)| a != b && is_bare)
    }

    #[inline]
    pub(crate) fn with_label(self, label: u32) -> Self {
        Self { label, ..self }
    }

    /// The same edge between the images of its ends.
    #[inline]
    pub(crate) fn mapped(self, image: impl Fn(Vertex) -> Vertex) -> Self {
        match self.pair() {
            Some((a, b)) => self.with_pair(image(a), image(b)),
            None => self.with_ends(self.ends().map(image)),
        }
    }
}

impl Hash for Edge {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.head.swap_bytes(), self.label).hash(state);
        if self.arity() > HEAD_ENDS {
            self.more_ends.hash(state);
        }
    }
}
