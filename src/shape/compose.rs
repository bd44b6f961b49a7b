//! New shapes from old ones.

use super::{Edge, Index, MAX_VERTICES, Shape, ShapeError, TypeId, Vertex, VertexSet};
use itertools::iproduct;
use smallvec::SmallVec;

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
        let mut images = [0; MAX_VERTICES];
        let glued = other.left().vertices().zip(self.right().vertices());
        for (vertex, target) in glued.chain(fresh.iter().zip(self.vertex_count()..)) {
            images[vertex] = target as u8;
        }
        Ok(self.glued(&[(other, &images)]))
    }

    /// This shape with others laid on it, each given with the place of each of its vertices. New
    /// vertices are numbered in order of first occurrence, and V is that of the last shape.
    pub(super) fn glued(&self, later: &[(&Self, &[u8])]) -> Self {
        let (types, edges, right) = self.glued_parts(later);
        Self::assemble(types.into_iter(), edges, self.left().clone(), right)
    }

    /// The types, the edges and V of that shape.
    #[inline]
    pub(super) fn glued_parts(
        &self,
        later: &[(&Self, &[u8])],
    ) -> (SmallVec<[TypeId; 16]>, Vec<Edge>, Index) {
        let more: usize = later.iter().map(|(part, _)| part.edges().len()).sum();
        let mut edges = Vec::with_capacity(self.edges().len() + more);
        edges.extend(self.edges());
        let (mut types, mut right) = (SmallVec::from_iter(self.types()), None);
        for (part, images) in later {
            let image = |vertex: Vertex| usize::from(images[vertex]);
            for (vertex, vertex_type) in part.types().enumerate() {
                if image(vertex) == types.len() {
                    types.push(vertex_type);
                }
            }
            edges.extend(part.edges().iter().map(|edge| edge.mapped(image)));
            right = Some(part.right().mapped(image));
        }
        (types, edges, right.unwrap_or_else(|| self.right().clone()))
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

    /// The shape with its V in each order.
    pub(crate) fn orders_of_v(&self) -> impl Iterator<Item = Self> {
        let orders = self.right().orders();
        orders.map(|right| self.clone().with_known_indices(self.left().clone(), right))
    }

    /// The shape with its U and its V in each order.
    pub(crate) fn reorderings(&self) -> impl Iterator<Item = Self> {
        let orders = iproduct!(self.left().orders(), self.right().orders());
        orders.map(|(left, right)| self.clone().with_known_indices(left, right))
    }

    /// What is left when these vertices go, with their edges and their places in U and V.
    /// The others keep their order.
    pub(crate) fn without(&self, removed: VertexSet) -> Self {
        let kept = self.vertices() - removed;
        let (left, right) = (self.left().within(kept), self.right().within(kept));
        self.restricted(kept, |_| true, &left, &right)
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
