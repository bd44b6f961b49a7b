//! Paths and components. Consecutive vertices of a path share an edge (PR 7.48).

use super::{Shape, VertexSet};

impl Shape {
    /// The vertices that share an edge with some member of a set.
    #[inline]
    pub(crate) fn neighbourhood(&self, set: VertexSet) -> VertexSet {
        set.iter().fold(VertexSet::EMPTY, |found, vertex| {
            found | self.neighbours(vertex)
        })
    }

    /// What paths from `from` reach, stopping at `stop`.
    ///
    /// It holds `from`, and the vertices of `stop` at which a path arrives.
    pub(crate) fn reach(&self, from: VertexSet, stop: VertexSet) -> VertexSet {
        from.closure(|frontier| self.neighbourhood(frontier - stop))
    }

    /// What paths from `from` reach without touching `avoided`.
    pub(crate) fn reach_avoiding(&self, from: VertexSet, avoided: VertexSet) -> VertexSet {
        self.reach(from, avoided) - avoided
    }

    /// Whether `set` meets every path from `from` to `to`, those of length 0 too (PR 7.49).
    pub(crate) fn separates(&self, set: VertexSet, from: VertexSet, to: VertexSet) -> bool {
        !self.reach_avoiding(from, set).intersects(to)
    }

    /// Whether `set` separates U from V.
    pub(crate) fn is_separator(&self, set: VertexSet) -> bool {
        self.separates(set, self.u(), self.v())
    }

    /// Every separator of U and V. It tries each set of vertices outside U ∩ V.
    pub(crate) fn separators(&self) -> impl Iterator<Item = VertexSet> + '_ {
        let sets = (self.vertices() - self.shared())
            .subsets()
            .map(|set| set | self.shared());
        sets.filter(|&set| self.is_separator(set))
    }

    /// The connected components. A vertex without edges is one.
    pub(crate) fn components(&self) -> impl Iterator<Item = VertexSet> + '_ {
        self.components_without(VertexSet::EMPTY)
    }

    /// The connected components of α − S.
    pub(crate) fn components_without(
        &self,
        removed: VertexSet,
    ) -> impl Iterator<Item = VertexSet> + '_ {
        let mut rest = self.vertices() - removed;
        std::iter::from_fn(move || {
            let component = self.reach_avoiding(VertexSet::single(rest.lowest()?), removed);
            rest -= component;
            Some(component)
        })
    }
}
