//! Makes expressions, each with the place in the user's text that it comes from.

use super::{Comparison, Expr, MatrixFunction, Node, SetName, Span, Type};
use crate::number::Rational;

impl Span {
    /// The expression of a node whose operands fit it. A variable is taken for a shape, a member for a
    /// vertex and an empty sum for a number; [`Expr::new`] makes the others.
    pub(crate) fn expr(&self, node: Node) -> Expr {
        let ty = node.ty();
        Expr::new(node, ty, self)
    }

    pub(crate) fn number(&self, value: impl Into<Rational>) -> Expr {
        self.expr(Node::Rational(value.into()))
    }

    pub(crate) fn truth(&self, holds: bool) -> Expr {
        self.expr(if holds { Node::And } else { Node::Or }(Vec::new()))
    }

    pub(crate) fn compare(&self, comparison: Comparison, small: Expr, large: Expr) -> Expr {
        self.expr(Node::Compare(comparison, small, large))
    }

    pub(crate) fn indicator(&self, truth: Node) -> Expr {
        self.expr(Node::Indicator(self.expr(truth)))
    }

    /// A sum, a product or a conjunction, which is its own operand if it has just one.
    pub(crate) fn join(&self, node: fn(Vec<Expr>) -> Node, operands: Vec<Expr>) -> Expr {
        <[Expr; 1]>::try_from(operands).map_or_else(|all| self.expr(node(all)), |[only]| only)
    }

    /// The shape of a coefficient, a filter or a column.
    pub(crate) fn shape(&self) -> Expr {
        self.expr(Node::Variable(0))
    }

    pub(crate) fn set(&self, name: SetName, shape: &Expr) -> Expr {
        self.expr(Node::Set(name, shape.clone()))
    }
}

impl Node {
    fn ty(&self) -> Type {
        use Node::*;
        match self {
            Variable(_) | Listed(_) | Shape(_) | Compose(_) | Part(..) => Type::Shape,
            Member(_) => Type::Vertex,
            And(_) | Or(_) | Not(_) | Even(_) | Compare(..) | Is(..) => Type::Truth,
            Within(..) | Contains(..) | IsEnd(..) => Type::Truth,
            Set(SetName::Edges | SetName::OfKind(_) | SetName::OfKindVariable(_), _) => Type::Edges,
            Set(..) | Reach { .. } => Type::Vertices,
            Negate(like) | Transpose(like) | Combine(_, like, _) => like.ty(),
            Fold { body, .. } | OverShapes { body, .. } => body.ty(),
            Sum(all) | Product(all) if all.iter().any(|own| own.ty() == Type::Matrix) => {
                Type::Matrix
            }
            Matrix(_) | OfMatrices(MatrixFunction::Expectation | MatrixFunction::Hadamard, _) => {
                Type::Matrix
            }
            _ => Type::Number,
        }
    }
}
