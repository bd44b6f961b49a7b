//! The shape itself, and what can be read off it without weights (PR 7.34-7.35).

mod growing;

pub(super) use growing::Growing;

use super::{Edge, Index, MAX_VERTICES, Side, TypeId, Vertex, VertexSet};
use itertools::Itertools;

/// Why some parts do not make a shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum ShapeError {
    #[error("a shape may have at most {MAX_VERTICES} vertices")]
    TooManyVertices,
    #[error("an edge or index names a vertex that the shape does not have")]
    UnknownVertex,
    #[error("an index names a vertex twice")]
    RepeatedInIndex,
    #[error("labels and powers start at 1")]
    Zero,
    #[error(
        "the shapes do not compose: the first one's V and the second one's U differ in size, types or powers"
    )]
    NotComposable,
}

/// Typed vertices, labelled hyperedges and two indices U and V, which may overlap (PR 7.34).
///
/// It may be improper. `==` compares numbered shapes; compare [canonical forms](Self::canonical)
/// to test isomorphism.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Shape {
    nodes: Vec<Node>,
    /// Always sorted.
    edges: Vec<Edge>,
    left: Index,
    right: Index,
}

/// A vertex's type, and what the edges imply about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Node {
    vertex_type: u8,
    degree: u64,
    neighbours: VertexSet,
}

impl Node {
    fn new(vertex_type: TypeId) -> Self {
        Self {
            vertex_type: vertex_type as u8,
            degree: 0,
            neighbours: VertexSet::EMPTY,
        }
    }
}

impl Shape {
    /// The shape whose vertex v has type `types[v]`. U and V are given as `(vertex, power)` pairs.
    pub(crate) fn new(
        types: &[TypeId],
        edges: impl IntoIterator<Item = Edge>,
        left: impl IntoIterator<Item = (Vertex, u32)>,
        right: impl IntoIterator<Item = (Vertex, u32)>,
    ) -> Result<Self, ShapeError> {
        if types.len() > MAX_VERTICES {
            return Err(ShapeError::TooManyVertices);
        }
        let edges: Vec<Edge> = edges.into_iter().collect();
        if edges.iter().any(|edge| edge.highest() >= types.len()) {
            return Err(ShapeError::UnknownVertex);
        }
        if edges.iter().any(|edge| edge.label() == 0) {
            return Err(ShapeError::Zero);
        }
        let (left, right) = (Index::new(types, left)?, Index::new(types, right)?);
        Ok(Self::assemble(types.iter().copied(), edges, left, right))
    }

    /// Puts together parts that are known to fit.
    pub(super) fn assemble(
        types: impl Iterator<Item = TypeId>,
        mut edges: Vec<Edge>,
        left: Index,
        right: Index,
    ) -> Self {
        edges.sort_unstable();
        let mut nodes: Vec<Node> = types.map(Node::new).collect();
        for edge in &edges {
            attach(&mut nodes, edge);
        }
        Self {
            nodes,
            edges,
            left,
            right,
        }
    }

    /// The same vertices and edges with indices that are known to fit.
    pub(super) fn with_known_indices(self, left: Index, right: Index) -> Self {
        Self {
            left,
            right,
            ..self
        }
    }

    /// Id_U: no edges, and U = V position by position.
    pub(crate) fn identity(side: &Side) -> Result<Self, ShapeError> {
        let types: Vec<TypeId> = side.pieces().iter().map(|&(t, _)| t).collect();
        let index = || side.pieces().iter().map(|&(_, power)| power).enumerate();
        Self::new(&types, [], index(), index())
    }

    #[inline]
    pub(crate) fn vertex_count(&self) -> usize {
        self.nodes.len()
    }

    #[inline]
    pub(crate) fn vertices(&self) -> VertexSet {
        VertexSet::first(self.nodes.len())
    }

    #[inline]
    pub(crate) fn type_of(&self, vertex: Vertex) -> TypeId {
        self.nodes[vertex].vertex_type.into()
    }

    /// The type of each vertex in turn.
    pub(crate) fn types(&self) -> impl ExactSizeIterator<Item = TypeId> + Clone + '_ {
        self.nodes.iter().map(|node| node.vertex_type.into())
    }

    #[inline]
    pub(crate) fn of_type(&self, vertex_type: TypeId) -> VertexSet {
        self.types().positions(|own| own == vertex_type).collect()
    }

    /// The edges in increasing order. A repeated edge is listed once per copy.
    #[inline]
    pub(crate) fn edges(&self) -> &[Edge] {
        &self.edges
    }

    /// The edges grouped by the input entry that they name.
    pub(crate) fn entries(&self) -> impl Iterator<Item = &[Edge]> {
        self.edges.chunk_by(Edge::same_entry)
    }

    /// The index U.
    #[inline]
    pub(crate) fn left(&self) -> &Index {
        &self.left
    }

    /// The index V.
    #[inline]
    pub(crate) fn right(&self) -> &Index {
        &self.right
    }

    /// The vertices of U.
    #[inline]
    pub(crate) fn u(&self) -> VertexSet {
        self.left.set()
    }

    /// The vertices of V.
    #[inline]
    pub(crate) fn v(&self) -> VertexSet {
        self.right.set()
    }

    /// The vertices in neither of U and V.
    #[inline]
    pub(crate) fn interior(&self) -> VertexSet {
        self.vertices() - self.u() - self.v()
    }

    /// The vertices in both of U and V.
    #[inline]
    pub(crate) fn shared(&self) -> VertexSet {
        self.u() & self.v()
    }

    /// The vertices in exactly one of U and V.
    #[inline]
    pub(crate) fn boundary(&self) -> VertexSet {
        (self.u() | self.v()) - self.shared()
    }

    /// The interior vertices that have no edge.
    #[inline]
    pub(crate) fn isolated(&self) -> VertexSet {
        self.interior()
            .iter()
            .filter(|&vertex| self.degree(vertex) == 0)
            .collect()
    }

    /// The other vertices that share an edge with this one.
    #[inline]
    pub(crate) fn neighbours(&self, vertex: Vertex) -> VertexSet {
        self.nodes[vertex].neighbours
    }

    /// The sum of the labels at a vertex. An edge that names it twice counts twice.
    #[inline]
    pub(crate) fn degree(&self, vertex: Vertex) -> u64 {
        self.nodes[vertex].degree
    }

    /// A vertex's power in U plus its power in V.
    #[inline]
    pub(crate) fn power(&self, vertex: Vertex) -> u64 {
        u64::from(self.left.power(vertex)) + u64::from(self.right.power(vertex))
    }

    /// The sum of all labels.
    #[inline]
    pub(crate) fn labels(&self) -> u64 {
        self.edges.iter().map(|edge| u64::from(edge.label())).sum()
    }

    /// The sum of all powers in U and in V.
    pub(crate) fn index_degree(&self) -> u64 {
        self.left.degree() + self.right.degree()
    }

    #[inline]
    pub(crate) fn has_repeated_edge(&self) -> bool {
        self.edges
            .windows(2)
            .any(|pair| pair[0].same_entry(&pair[1]))
    }

    /// Whether the edges are distinct unordered pairs of one kind with label 1, so that the sets of
    /// neighbours tell all about them.
    #[inline]
    pub(super) fn is_plain_graph(&self) -> bool {
        Edge::are_plain(&self.edges) && !self.has_repeated_edge()
    }

    /// The shape with its vertices in the order of `row`; `image` gives each one's new number.
    pub(super) fn renumbered(
        &self,
        row: impl Iterator<Item = Vertex>,
        image: impl Fn(Vertex) -> Vertex + Copy,
    ) -> Self {
        let (left, right) = (self.left.mapped(image), self.right.mapped(image));
        let old = row.map(|vertex| self.nodes[vertex]);
        if !self.is_plain_graph() {
            let edges = self.edges.iter().map(|edge| edge.mapped(image)).collect();
            return Self::assemble(old.map(|node| node.vertex_type.into()), edges, left, right);
        }
        // The new sets of neighbours give the edges in order, which saves sorting them.
        let mut nodes: Vec<Node> = old
            .map(|node| Node {
                neighbours: VertexSet::EMPTY,
                ..node
            })
            .collect();
        for (a, b) in self.edges.iter().filter_map(Edge::pair) {
            let (a, b) = (image(a), image(b));
            nodes[a].neighbours.insert(b);
            nodes[b].neighbours.insert(a);
        }
        let mut edges = Vec::with_capacity(self.edges.len());
        for (vertex, node) in nodes.iter().enumerate() {
            for lower in node.neighbours & VertexSet::first(vertex) {
                edges.push(self.edges[0].with_pair(lower, vertex));
            }
        }
        Self {
            nodes,
            edges,
            left,
            right,
        }
    }

    /// No repeated edge and no isolated interior vertex (PR 7.34).
    pub(crate) fn is_proper(&self) -> bool {
        self.isolated().is_empty() && !self.has_repeated_edge()
    }

    /// No edges, and U and V both hold every vertex (PR 7.35).
    pub(crate) fn is_trivial(&self) -> bool {
        self.edges.is_empty() && self.shared() == self.vertices()
    }

    /// The shape with U and V exchanged (PR 7.57). Vertices keep their numbers.
    pub(crate) fn transpose(&self) -> Self {
        let mut shape = self.clone();
        std::mem::swap(&mut shape.left, &mut shape.right);
        shape
    }
}

#[inline(always)]
fn attach(nodes: &mut [Node], edge: &Edge) {
    let mut attach = |end: Vertex, others: VertexSet| {
        let node = &mut nodes[end];
        node.degree += u64::from(edge.label());
        node.neighbours |= others;
    };
    if let Some((a, b)) = edge.pair().filter(|(a, b)| a != b) {
        attach(a, VertexSet::single(b));
        attach(b, VertexSet::single(a));
    } else {
        let vertices = edge.vertices();
        edge.ends()
            .for_each(|end| attach(end, vertices - VertexSet::single(end)));
    }
}
