//! Labelled hyperedges (PR 7.5, 7.20).

use super::{KindId, Model, Vertex, VertexSet};
use std::cmp::Ordering;
use std::fmt;

/// The most ends that an edge may have.
pub const MAX_ARITY: usize = 24;

/// The largest label, and the largest power, that the notation accepts.
pub const MAX_LABEL: u32 = 1_000_000;

/// An input entry with a label. The ends of an unordered edge are kept in increasing order.
///
/// Edges sort by their highest end first, so those among the first k vertices come before the
/// others, and by their label last, so copies of one entry are adjacent.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Edge {
    highest: u8,
    kind: u8,
    ends: [u8; MAX_ARITY],
    arity: u8,
    ordered: bool,
    label: u32,
}

impl Edge {
    /// An edge of the given kind. The caller sees to it that the ends' types fit the kind.
    pub fn new(
        model: &Model,
        kind: KindId,
        ends: impl IntoIterator<Item = Vertex>,
        label: u32,
    ) -> Self {
        let ordered = model.kinds[kind].ordered;
        let mut edge = Self {
            highest: 0,
            kind: kind as u8,
            ends: [0; MAX_ARITY],
            arity: 0,
            ordered,
            label,
        };
        for (end, vertex) in edge.ends.iter_mut().zip(ends) {
            *end = vertex as u8;
            edge.arity += 1;
        }
        edge.normalise();
        edge
    }

    #[inline]
    fn normalise(&mut self) {
        match &mut self.ends[..usize::from(self.arity)] {
            [a, b] => {
                self.highest = (*a).max(*b);
                if !self.ordered {
                    (*a, *b) = ((*a).min(*b), self.highest);
                }
            }
            ends => {
                self.highest = ends.iter().copied().max().unwrap_or(0);
                if !self.ordered {
                    ends.sort_unstable();
                }
            }
        }
    }

    #[inline]
    pub fn kind(&self) -> KindId {
        self.kind.into()
    }

    #[inline]
    pub fn label(&self) -> u32 {
        self.label
    }

    #[inline]
    pub fn arity(&self) -> usize {
        self.arity.into()
    }

    #[inline]
    pub fn is_ordered(&self) -> bool {
        self.ordered
    }

    /// The ends, with repeats.
    #[inline]
    pub fn ends(&self) -> impl ExactSizeIterator<Item = Vertex> + DoubleEndedIterator + Clone + '_ {
        self.ends[..self.arity()].iter().map(|&end| end.into())
    }

    /// The set of ends.
    #[inline]
    pub fn vertices(&self) -> VertexSet {
        self.ends().collect()
    }

    #[inline]
    pub(super) fn highest(&self) -> Vertex {
        self.highest.into()
    }

    /// Whether both name the same input entry, whatever their labels.
    #[inline]
    pub fn same_entry(&self, other: &Self) -> bool {
        self.kind == other.kind && self.ends == other.ends
    }

    #[inline]
    pub fn with_label(self, label: u32) -> Self {
        Self { label, ..self }
    }

    /// The same edge between the images of its ends.
    #[inline]
    pub fn mapped(mut self, image: impl Fn(Vertex) -> Vertex) -> Self {
        for end in &mut self.ends[..usize::from(self.arity)] {
            *end = image((*end).into()) as u8;
        }
        self.normalise();
        self
    }

    /// The start of the sort key in one word, which settles nearly every comparison.
    #[inline]
    fn head(&self) -> u64 {
        let [a, b, c, d, e, f, ..] = self.ends;
        u64::from_be_bytes([self.highest, self.kind, a, b, c, d, e, f])
    }
}

impl Ord for Edge {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let rest = |edge: &Self| (edge.ends, edge.label, edge.arity, edge.ordered);
        self.head()
            .cmp(&other.head())
            .then_with(|| rest(self).cmp(&rest(other)))
    }
}

impl PartialOrd for Edge {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Debug for Edge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}{:?}^{}",
            self.kind,
            &self.ends[..self.arity()],
            self.label
        )
    }
}
