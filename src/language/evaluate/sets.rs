//! Sets of vertices and of edges.

use super::{Binding, Evaluated, Frame, Locate, misuse};
use crate::language::{Expr, Node, SetName, SetOperation, Type};
use crate::number::{NumberError, Polynomial, Rational};
use crate::shape::{Edge, KindId, Shape, VertexSet, Weights};
use smallvec::SmallVec;

/// Vertices, or positions in a shape's list of edges, in increasing order.
pub(super) type Indices = SmallVec<[usize; 16]>;

impl Frame<'_> {
    pub(super) fn vertices(self, expr: &Expr) -> Evaluated<VertexSet> {
        match expr.node() {
            Node::Set(name, shape) => {
                let set = named(
                    *name,
                    &*self.shape(shape)?,
                    self.bindings,
                    &self.evaluator.weights,
                );
                set.at(expr)?.ok_or_else(|| misuse(expr))
            }
            Node::Combine(operation, a, b) => {
                Ok(operation.apply(self.vertices(a)?, self.vertices(b)?))
            }
            Node::Reach { from, stop } => Ok(self
                .owner(from)?
                .reach(self.vertices(from)?, self.vertices(stop)?)),
            _ => Err(misuse(expr)),
        }
    }

    pub(super) fn members(self, set: &Expr) -> Evaluated<Indices> {
        if set.ty() == Type::Vertices {
            return Ok(self.vertices(set)?.iter().collect());
        }
        let mut members = Indices::new();
        for (index, edge) in self.owner(set)?.edges().iter().enumerate() {
            members.extend(self.holds_kind(set, edge.kind())?.then_some(index));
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

    /// The number of input entries of the kinds in `set` on its shape's vertices.
    pub(super) fn entries(self, set: &Expr) -> Evaluated<Polynomial> {
        let (shape, mut total) = (self.owner(set)?, Polynomial::ZERO);
        for (id, kind) in self.evaluator.scope.model().kinds.iter().enumerate() {
            if self.holds_kind(set, id)? {
                let vertices = |t| Rational::from(shape.of_type(t).len()).into();
                total += kind.entries(vertices).at(set)?;
            }
        }
        Ok(total)
    }

    /// Sets of edges are made of whole kinds.
    fn holds_kind(self, set: &Expr, kind: KindId) -> Evaluated<bool> {
        match set.node() {
            Node::Set(SetName::Edges, _) => Ok(true),
            Node::Set(SetName::OfKind(id), _) => Ok(kind == *id),
            Node::Set(SetName::OfKindVariable(index), _) => match self.binding(*index, set)? {
                Binding::Kind(id) => Ok(kind == id),
                _ => Err(misuse(set)),
            },
            Node::Combine(operation, a, b) => {
                let (a, b) = (self.holds_kind(a, kind)?, self.holds_kind(b, kind)?);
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

/// One of a shape's sets of vertices, or `None` if `name` and `bindings` give no such set.
#[inline]
pub(super) fn named(
    name: SetName,
    shape: &Shape,
    bindings: &[Binding],
    weights: &Weights,
) -> Result<Option<VertexSet>, NumberError> {
    Ok(Some(match name {
        SetName::Vertices => shape.vertices(),
        SetName::Nothing => VertexSet::EMPTY,
        SetName::U => shape.u(),
        SetName::V => shape.v(),
        SetName::Interior => shape.interior(),
        SetName::Isolated => shape.isolated(),
        SetName::Leftmost => shape.leftmost(weights)?,
        SetName::Rightmost => shape.rightmost(weights)?,
        SetName::OfType(id) => shape.of_type(id),
        SetName::OfTypeVariable(index) | SetName::Separator(index) => match bindings.get(index) {
            Some(&Binding::Type(id)) => shape.of_type(id),
            Some(&Binding::Separator(set)) if set.is_subset(shape.vertices()) => set,
            _ => return Ok(None),
        },
        SetName::Edges | SetName::OfKind(_) | SetName::OfKindVariable(_) => return Ok(None),
    }))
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
