//! What an expression says of one vertex or edge of a class.
//!
//! A member's own excess degree, label and power stand in the expression as unknown constants,
//! under the symbols of its class's counts.

use super::{Census, Obstacle};
use crate::kernel::counting::{Class, Count, Sort};
use crate::language::{Comparison, Evaluator, Expr, Fold, Node, SetName, Type};
use crate::number::{
    Constraint, NoAssumptions, NumberError, Order, Polynomial, Relation, Symbol, Value,
};
use crate::shape::Shape;
use itertools::Itertools;
use std::cmp::Ordering;

impl Census<'_> {
    /// The body of a fold, said of one member of `class`.
    pub(super) fn specialise(&self, body: &Expr, class: Class) -> Expr {
        body.rewrite(&mut |part| {
            // An inner fold has members of its own.
            if matches!(part.node(), Node::Fold { .. }) || !part.uses_members() {
                return self
                    .degree_in_kinds(part, class)
                    .or_else(|| Some(part.clone()));
            }
            let operands = part.node().operands();
            let of_member = operands
                .first()
                .is_some_and(|first| *first.node() == Node::Member(0));
            of_member.then(|| self.attribute(part, class)).flatten()
        })
    }

    /// A sum over the edges at a vertex, such as `sum(e in K: (v in e) * label(e))`, as a multiple
    /// of its degree in each kind; or whether there is `any` such edge.
    fn degree_in_kinds(&self, fold: &Expr, class: Class) -> Option<Expr> {
        let (
            Node::Fold {
                fold: how @ (Fold::Sum | Fold::Any),
                set,
                body,
            },
            Sort::Vertex(t, _),
        ) = (fold.node(), class.sort)
        else {
            return None;
        };
        let expr = |node| fold.span().expr(node);
        let term = |is_end: bool, edges: Class| {
            let body = body.rewrite(&mut |part| match part.node() {
                Node::IsEnd(v, e)
                    if (v.node(), e.node()) == (&Node::Member(1), &Node::Member(0)) =>
                {
                    Some(part.span().truth(is_end))
                }
                Node::Fold { .. } => Some(part.clone()),
                _ => None,
            });
            self.polynomial(&self.specialise(&body, edges), &NoAssumptions)
                .ok()
        };
        let mut terms = Vec::new();
        for (sort, classes) in &self
            .within(set)
            .ok()?
            .into_iter()
            .chunk_by(|edges| edges.sort)
        {
            let Sort::Edge(id) = sort else { return None };
            let kind = &self.scope.model().kinds[id];
            let ends = kind.ends.iter().filter(|&&end| end == t).count();
            let ratios = classes.map(|edges| {
                let label = match how {
                    Fold::Sum => {
                        self.counts.of(Count::Excess(edges))
                            + Polynomial::from(i64::from(edges.amount))
                    }
                    _ => 1.into(),
                };
                term(false, edges).filter(Polynomial::is_zero)?;
                term(ends > 0, edges)?.ratio_to(&label)
            });
            let ratio = { ratios }.all_equal_value().ok()??;
            if !ratio.is_zero() {
                // An edge that names a vertex twice adds to its degree twice, but is one edge.
                let degree = self
                    .counts
                    .symbol(Count::DegreeIn(class, id))
                    .filter(|_| ends == 1 || !kind.diagonal)?;
                terms.push(expr(Node::Product(
                    [Node::Rational(ratio), Node::Constant(degree)]
                        .map(expr)
                        .into(),
                )));
            }
        }
        let (zero, sum) = (expr(Node::Rational(0.into())), expr(Node::Sum(terms)));
        Some(match how {
            Fold::Sum => sum,
            _ => fold.span().compare(Comparison::Less, zero, sum),
        })
    }

    fn attribute(&self, part: &Expr, class: Class) -> Option<Expr> {
        let expr = |node| part.span().expr(node);
        let truth = |holds| part.span().truth(holds);
        let at_least = |least: u32, is_power: bool| {
            let own = self.counts.iter().filter(|(_, count)| match *count {
                Count::Powers(own) => own == class && is_power,
                Count::Excess(own) | Count::DegreeIn(own, _) => own == class && !is_power,
                _ => false,
            });
            let beyond = own.map(|(symbol, _)| Node::Constant(symbol));
            let terms = [Node::Rational(least.into())].into_iter().chain(beyond);
            expr(Node::Sum(terms.map(expr).collect()))
        };
        Some(match (part.node(), class.sort) {
            (Node::Degree(_) | Node::Label(_), _) => at_least(class.amount, false),
            (Node::IndexPower(_), Sort::Vertex(_, role)) => at_least(role.indices(), true),
            (Node::Weight(_), Sort::Vertex(t, _)) => {
                let lone = Node::Shape(Box::new(Shape::new(&[t], [], [], []).ok()?));
                expr(Node::Weight(
                    part.span().set(SetName::Vertices, &expr(lone)),
                ))
            }
            (Node::Contains(_, set), _) => truth(self.holds(set, class)?),
            (Node::Ends(_, set), Sort::Edge(kind)) => {
                let inside = self
                    .ends_in(set, kind)?
                    .into_iter()
                    .filter(|inside| *inside);
                expr(Node::Rational(inside.count().into()))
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
                .counts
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
        expr.contains(
            &|part| matches!(part.node(), Node::Constant(s) if self.counts.count(*s).is_some()),
        )
    }

    /// The value of an expression that mentions no shape, for all values of the counts in it.
    pub(super) fn value(&self, expr: &Expr, order: &dyn Order) -> Result<Value, Obstacle> {
        // The evaluator takes a count for a constant, but 2^label is not below every power of n.
        let is_exponential =
            |part: &Expr| matches!(part.node(), Node::Power(_, by) if self.varies(by));
        if !expr.is_closed() || expr.contains(&is_exponential) {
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
            Obstacle::Number(NumberError::Open(sign)) if order.has_count(&sign) => {
                Obstacle::at(expr)
            }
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
