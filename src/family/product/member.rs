//! What an expression says of one vertex or edge of a class.
//!
//! A member's own excess degree, label and power stand in the expression as unknown constants,
//! under the symbols of its class's counts.

use super::{Census, Class, Count, Obstacle, Role, Sort};
use crate::language::{Evaluator, Expr, Node, SetName, SetOperation, Type};
use crate::number::{Constraint, Order, Polynomial, Relation, Symbol, Value};
use crate::shape::Shape;
use itertools::Itertools;
use std::cmp::Ordering;

impl Census<'_> {
    /// Whether a set of the shape, variable 0, holds the members of `class`. `None` if that varies.
    pub(super) fn holds(&self, set: &Expr, class: Class) -> Option<bool> {
        match set.node() {
            Node::Combine(operation, a, b) => {
                let (a, b) = (self.holds(a, class)?, self.holds(b, class)?);
                Some(match operation {
                    SetOperation::Union => a || b,
                    SetOperation::Intersection => a && b,
                    SetOperation::Difference => a && !b,
                })
            }
            Node::Set(name, shape) if *shape.node() == Node::Variable(0) => named(*name, class),
            _ => None,
        }
    }

    /// The classes in a set.
    pub(super) fn within(&self, set: &Expr) -> Result<Vec<Class>, Obstacle> {
        let fits = |class: &Class| matches!(class.sort, Sort::Edge(_)) == (set.ty() == Type::Edges);
        let tested = self
            .classes()
            .filter(fits)
            .map(|class| Some((class, self.holds(set, class)?)));
        let tested: Vec<_> = tested
            .collect::<Option<_>>()
            .ok_or_else(|| Obstacle::at(set))?;
        Ok(tested
            .into_iter()
            .filter(|(_, held)| *held)
            .map(|(class, _)| class)
            .collect())
    }

    /// The body of a fold, said of one member of `class`.
    pub(super) fn specialise(&self, body: &Expr, class: Class) -> Expr {
        body.rewrite(&mut |part| {
            // An inner fold has members of its own.
            if matches!(part.node(), Node::Fold { .. }) || !part.uses_members() {
                return Some(part.clone());
            }
            let operands = part.node().operands();
            let of_member = operands
                .first()
                .is_some_and(|first| *first.node() == Node::Member(0));
            of_member.then(|| self.attribute(part, class)).flatten()
        })
    }

    fn attribute(&self, part: &Expr, class: Class) -> Option<Expr> {
        let number = |node| Expr::new(node, Type::Number, part.span());
        let truth = |holds| {
            let node = if holds {
                Node::And(vec![])
            } else {
                Node::Or(vec![])
            };
            Expr::new(node, Type::Truth, part.span())
        };
        let at_least = |least: u32, count| {
            let excess = self.symbol(count).map(Node::Constant);
            let terms = [Node::Rational(least.into())].into_iter().chain(excess);
            number(Node::Sum(terms.map(number).collect()))
        };
        Some(match (part.node(), class.sort) {
            (Node::Degree(_) | Node::Label(_), _) => at_least(class.amount, Count::Excess(class)),
            (Node::IndexPower(_), Sort::Vertex(_, role)) => {
                at_least(role.indices(), Count::Powers(class))
            }
            (Node::Weight(_), Sort::Vertex(t, _)) => {
                let lone = Node::Shape(Box::new(Shape::new(&[t], [], [], []).ok()?));
                let lone = Node::Set(SetName::Vertices, Expr::new(lone, Type::Shape, part.span()));
                number(Node::Weight(Expr::new(lone, Type::Vertices, part.span())))
            }
            (Node::Contains(_, set), _) => truth(self.holds(set, class)?),
            (Node::Ends(_, set), Sort::Edge(kind)) => {
                let inside = self
                    .ends_in(set, kind)?
                    .into_iter()
                    .filter(|inside| *inside);
                number(Node::Rational(inside.count().into()))
            }
            (Node::Within(_, set), Sort::Edge(kind)) => {
                truth(!self.ends_in(set, kind)?.contains(&false))
            }
            _ => return None,
        })
    }

    /// For each end of a kind, whether it lies in `set`, if its type alone settles that.
    fn ends_in(&self, set: &Expr, kind: usize) -> Option<Vec<bool>> {
        let by_type = |end: &usize| {
            let classes = self
                .classes()
                .filter(|c| matches!(c.sort, Sort::Vertex(t, _) if t == *end));
            classes
                .map(|class| self.holds(set, class))
                .all_equal_value()
                .ok()?
        };
        self.scope.model().kinds[kind]
            .ends
            .iter()
            .map(by_type)
            .collect()
    }

    /// Whether a specialised expression depends on the member.
    pub(super) fn varies(&self, expr: &Expr) -> bool {
        expr.contains(&|part| matches!(part.node(), Node::Constant(s) if self.count(*s).is_some()))
    }

    /// The value of an expression that mentions no shape, for all values of the counts in it.
    pub(super) fn value(&self, expr: &Expr, order: &dyn Order) -> Result<Value, Obstacle> {
        if !expr.is_closed() {
            return Err(Obstacle::at(expr));
        }
        let order = WithCounts {
            order,
            first: self.scope.symbols().unused(),
        };
        let evaluator = Evaluator::new(self.scope, &order);
        let value = match expr.ty() {
            Type::Truth => evaluator
                .truth(expr, &[])
                .map(|holds| i64::from(holds).into()),
            _ => evaluator.number(expr, &[]),
        };
        value.map_err(|error| match Obstacle::of_evaluation(&error, expr) {
            // No case distinction on the parameters settles a sign that depends on the member.
            Obstacle::Open(sign) if order.has_count(&sign) => Obstacle::at(expr),
            obstacle => obstacle,
        })
    }

    pub(super) fn polynomial(
        &self,
        expr: &Expr,
        order: &dyn Order,
    ) -> Result<Polynomial, Obstacle> {
        self.value(expr, order)?
            .as_polynomial()
            .ok_or_else(|| Obstacle::at(expr))
    }
}

fn named(name: SetName, class: Class) -> Option<bool> {
    Some(match (name, class.sort) {
        (SetName::Vertices, Sort::Vertex(..)) | (SetName::Edges, Sort::Edge(_)) => true,
        (SetName::Nothing, _) => false,
        (SetName::U, Sort::Vertex(_, role)) => role.in_u(),
        (SetName::V, Sort::Vertex(_, role)) => role.in_v(),
        (SetName::Interior, Sort::Vertex(_, role)) => role == Role::Interior,
        // No interior class is open at degree 0.
        (SetName::Isolated, Sort::Vertex(_, role)) => role == Role::Interior && class.amount == 0,
        (SetName::OfType(id), Sort::Vertex(own, _)) | (SetName::OfKind(id), Sort::Edge(own)) => {
            id == own
        }
        _ => return None,
    })
}

/// An order that also knows that the symbols from `first` on are not negative.
struct WithCounts<'a> {
    order: &'a dyn Order,
    first: Symbol,
}

impl WithCounts<'_> {
    fn has_count(&self, polynomial: &Polynomial) -> bool {
        polynomial.symbols().last() >= Some(&self.first)
    }
}

impl Order for WithCounts<'_> {
    fn sign(&self, polynomial: &Polynomial) -> Option<Ordering> {
        if !self.has_count(polynomial) {
            return self.order.sign(polynomial);
        }
        let mut signs = [Ordering::Greater, Ordering::Less].into_iter();
        signs.find(|sign| self.implies(&Constraint::with_sign(polynomial, *sign)))
    }

    fn implies(&self, constraint: &Constraint) -> bool {
        let polynomial = &constraint.polynomial;
        if !self.has_count(polynomial) {
            return self.order.implies(constraint);
        }
        constraint.relation != Relation::Zero
            && polynomial.symbols().first() >= Some(&self.first)
            && polynomial.terms().iter().all(|(_, c)| c.is_positive())
            && constraint
                .relation
                .allows(polynomial.constant_term().sign())
    }
}
