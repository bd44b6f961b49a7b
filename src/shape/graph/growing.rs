//! A shape that is changed in place.

use super::{Shape, attach};
use crate::shape::{Edge, VertexSet};

/// A shape whose last edges come and go, for the enumerator.
pub(crate) struct Growing {
    shape: Shape,
    /// The neighbours that each end of each added edge had before.
    undo: Vec<VertexSet>,
}

impl Growing {
    /// Starts from a shape without edges.
    pub(crate) fn new(shape: Shape) -> Self {
        Self {
            shape,
            undo: Vec::new(),
        }
    }

    /// Adds an edge, which must sort after all the others.
    #[inline]
    pub(crate) fn push(&mut self, edge: Edge) {
        let nodes = &mut self.shape.nodes;
        edge.ends()
            .for_each(|end| self.undo.push(nodes[end].neighbours));
        attach(nodes, &edge);
        self.shape.edges.push(edge);
    }

    /// Keeps the first `count` edges.
    #[inline]
    pub(crate) fn truncate(&mut self, count: usize) {
        for edge in self.shape.edges[count..].iter().rev() {
            let from = self.undo.len() - edge.arity();
            for (end, &neighbours) in edge.ends().zip(&self.undo[from..]) {
                let node = &mut self.shape.nodes[end];
                node.degree -= u64::from(edge.label());
                node.neighbours = neighbours;
            }
            self.undo.truncate(from);
        }
        self.shape.edges.truncate(count);
    }

    /// Keeps the first `count` edges, and makes these the rest.
    #[inline]
    pub(crate) fn replace_from(&mut self, count: usize, edges: &[Edge]) {
        let same = self.shape.edges[count..]
            .iter()
            .zip(edges)
            .take_while(|(old, new)| old == new)
            .count();
        self.truncate(count + same);
        edges[same..].iter().for_each(|&edge| self.push(edge));
    }
}

impl std::ops::Deref for Growing {
    type Target = Shape;

    #[inline]
    fn deref(&self) -> &Shape {
        &self.shape
    }
}
