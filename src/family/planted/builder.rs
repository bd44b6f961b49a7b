//! Expressions that no one wrote.

use crate::language::{Expr, Fold, Measure, Node, SetName, Span, Type};

/// Makes the parts of λ that come from one place in the file.
pub(super) struct Builder<'a>(pub &'a Span);

impl Builder<'_> {
    pub(crate) fn number(&self, node: Node) -> Expr {
        Expr::new(node, Type::Number, self.0)
    }

    pub(crate) fn integer(&self, value: i64) -> Expr {
        self.number(Node::Rational(value.into()))
    }

    pub(crate) fn indicator(&self, truth: Node) -> Expr {
        self.number(Node::Indicator(Expr::new(truth, Type::Truth, self.0)))
    }

    pub(crate) fn sum(&self, terms: Vec<Expr>) -> Expr {
        <[Expr; 1]>::try_from(terms)
            .map_or_else(|terms| self.number(Node::Sum(terms)), |[only]| only)
    }

    pub(crate) fn product(&self, factors: Vec<Expr>) -> Expr {
        <[Expr; 1]>::try_from(factors)
            .map_or_else(|factors| self.number(Node::Product(factors)), |[only]| only)
    }

    pub(crate) fn member(&self, ty: Type, name: &str) -> Expr {
        Expr::new(Node::Member(0), ty, self.0).named(name)
    }

    /// deg(v) + power(v), the order of the moment at a vertex.
    pub(crate) fn order(&self) -> Expr {
        let vertex = self.member(Type::Vertex, "v");
        self.sum(vec![
            self.number(Node::Degree(vertex.clone())),
            self.number(Node::IndexPower(vertex)),
        ])
    }

    pub(crate) fn to_the_order(&self, base: &Expr) -> Expr {
        self.number(Node::Power(base.clone(), self.order()))
    }

    pub(crate) fn measure(&self, measure: Measure) -> Expr {
        self.number(Node::Measure(
            measure,
            Expr::new(Node::Variable(0), Type::Shape, self.0),
        ))
    }

    pub(crate) fn product_over(&self, set: SetName, member: &str, body: Expr) -> Expr {
        let shape = Expr::new(Node::Variable(0), Type::Shape, self.0);
        let set = Expr::new(Node::Set(set, shape), set.ty(), self.0);
        self.number(Node::Fold {
            fold: Fold::Product,
            set,
            body,
        })
        .named(member)
    }
}
