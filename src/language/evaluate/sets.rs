//! Sets of vertices and of edges.

use super::{Binding, Evaluated, Frame, Locate, misuse};
use crate::language::{Expr, Node, SetName, SetOperation, Type};
use crate::shape::{Edge, VertexSet};
use smallvec::SmallVec;

/// Vertices, or positions in a shape's list of edges, in increasing order.
pub(super) type Indices = SmallVec<[usize; 16]>;

impl Frame<'_> {
    pub(super) fn vertices(self, expr: &Expr) -> Evaluated<VertexSet> {
        match expr.node() {
            Node::Set(name, shape) => self.named_vertices(*name, shape, expr),
            Node::Combine(operation, a, b) => {
                Ok(operation.apply(self.vertices(a)?, self.vertices(b)?))
            }
            Node::Reach { from, stop } => Ok(self
                .owner(from)?
                .reach(self.vertices(from)?, self.vertices(stop)?)),
            _ => Err(misuse(expr)),
        }
    }

    fn named_vertices(self, name: SetName, shape: &Expr, expr: &Expr) -> Evaluated<VertexSet> {
        let (shape, weights) = (self.shape(shape)?, &self.evaluator.weights);
        Ok(match name {
            SetName::Vertices => shape.vertices(),
            SetName::Nothing => VertexSet::EMPTY,
            SetName::U => shape.u(),
            SetName::V => shape.v(),
            SetName::Interior => shape.interior(),
            SetName::Isolated => shape.isolated(),
            SetName::Leftmost => shape.leftmost(weights).at(expr)?,
            SetName::Rightmost => shape.rightmost(weights).at(expr)?,
            SetName::OfType(id) => shape.of_type(id),
            SetName::OfTypeVariable(index) | SetName::Separator(index) => {
                match self.binding(index, expr)? {
                    Binding::Type(id) => shape.of_type(id),
                    Binding::Separator(set) if set.is_subset(shape.vertices()) => set,
                    _ => return Err(misuse(expr)),
                }
            }
            SetName::Edges | SetName::OfKind(_) | SetName::OfKindVariable(_) => {
                return Err(misuse(expr));
            }
        })
    }

    pub(super) fn members(self, set: &Expr) -> Evaluated<Indices> {
        if set.ty() == Type::Vertices {
            return Ok(self.vertices(set)?.iter().collect());
        }
        let mut members = Indices::new();
        for (index, edge) in self.owner(set)?.edges().iter().enumerate() {
            members.extend(self.holds_edge(set, edge)?.then_some(index));
        }
        Ok(members)
    }

    pub(super) fn listed_edges(self, set: &Expr) -> Evaluated<Vec<Edge>> {
        let shape = self.owner(set)?;
        Ok(self
            .members(set)?
            .into_iter()
            .map(|index| shape.edges()[index])
            .collect())
    }

    /// Sets of edges are made of whole kinds.
    pub(super) fn holds_edge(self, set: &Expr, edge: &Edge) -> Evaluated<bool> {
        match set.node() {
            Node::Set(SetName::Edges, _) => Ok(true),
            Node::Set(SetName::OfKind(id), _) => Ok(edge.kind() == *id),
            Node::Set(SetName::OfKindVariable(index), _) => match self.binding(*index, set)? {
                Binding::Kind(id) => Ok(edge.kind() == id),
                _ => Err(misuse(set)),
            },
            Node::Combine(operation, a, b) => {
                let (a, b) = (self.holds_edge(a, edge)?, self.holds_edge(b, edge)?);
                Ok(match operation {
                    SetOperation::Union => a || b,
                    SetOperation::Intersection => a && b,
                    SetOperation::Difference => a && !b,
                })
            }
            _ => Err(misuse(set)),
        }
    }
}

impl SetOperation {
    #[inline]
    pub(super) fn apply(self, a: VertexSet, b: VertexSet) -> VertexSet {
        match self {
            Self::Union => a | b,
            Self::Intersection => a & b,
            Self::Difference => a - b,
        }
    }
}
