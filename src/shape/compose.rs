//! New shapes from old ones.

use super::{Edge, Index, MAX_VERTICES, Shape, ShapeError, TypeId, Vertex, VertexSet};

impl Shape {
    /// Whether V of this shape is equivalent to U of the other (PR 7.46).
    pub(crate) fn composes_with(&self, other: &Self) -> bool {
        self.right().is_equivalent(other.left())
    }

    /// α∘β: V of α is laid on U of β, and no other vertices meet (PR 7.46).
    ///
    /// α's vertices keep their numbers and β's others follow in order. Edges that come to name
    /// the same entry stay as a repeated edge.
    pub(crate) fn compose(&self, other: &Self) -> Result<Self, ShapeError> {
        if !self.composes_with(other) {
            return Err(ShapeError::NotComposable);
        }
        let fresh = other.vertices() - other.u();
        if self.vertex_count() + fresh.len() > MAX_VERTICES {
            return Err(ShapeError::TooManyVertices);
        }
        let mut image = [0; MAX_VERTICES];
        let glued = other.left().vertices().zip(self.right().vertices());
        for (vertex, target) in glued.chain(fresh.iter().zip(self.vertex_count()..)) {
            image[vertex] = target;
        }
        let types = self
            .types()
            .chain(fresh.iter().map(|vertex| other.type_of(vertex)));
        let moved = other
            .edges()
            .iter()
            .map(|edge| edge.mapped(|end| image[end]));
        let edges = self.edges().iter().copied().chain(moved).collect();
        let right = other.right().mapped(|vertex| image[vertex]);
        Ok(Self::assemble(types, edges, self.left().clone(), right))
    }

    /// The same vertices and indices with other edges.
    pub(crate) fn with_edges(
        &self,
        edges: impl IntoIterator<Item = Edge>,
    ) -> Result<Self, ShapeError> {
        let types: Vec<TypeId> = self.types().collect();
        Self::new(&types, edges, self.left().iter(), self.right().iter())
    }

    /// The same vertices and edges with other indices, given as `(vertex, power)` pairs.
    pub(crate) fn with_indices(
        &self,
        left: impl IntoIterator<Item = (Vertex, u32)>,
        right: impl IntoIterator<Item = (Vertex, u32)>,
    ) -> Result<Self, ShapeError> {
        let types: Vec<TypeId> = self.types().collect();
        Self::new(&types, self.edges().iter().copied(), left, right)
    }

    /// What is left when these vertices go, with their edges and their places in U and V.
    /// The others keep their order.
    pub(crate) fn without(&self, removed: VertexSet) -> Self {
        let kept = self.vertices() - removed;
        self.restricted(
            kept,
            |_| true,
            &self.left().within(kept),
            &self.right().within(kept),
        )
    }

    /// The shape on the vertices `kept`, in order, with the edges among them that pass `keep`.
    pub(super) fn restricted(
        &self,
        kept: VertexSet,
        keep: impl Fn(&Edge) -> bool,
        left: &Index,
        right: &Index,
    ) -> Self {
        let image = |vertex| (kept & VertexSet::first(vertex)).len();
        let edges = self
            .edges()
            .iter()
            .filter(|edge| edge.vertices().is_subset(kept) && keep(edge));
        let edges = edges.map(|edge| edge.mapped(image)).collect();
        let types = kept.iter().map(|vertex| self.type_of(vertex));
        Self::assemble(types, edges, left.mapped(image), right.mapped(image))
    }
}
