//! Reads a number of a shape as a polynomial in its counts.

use super::{Census, Obstacle};
use crate::kernel::counting::{Class, Count, Part, Sort};
use crate::language::{Expr, Fold, Measure, Node};
use crate::number::{Order, Polynomial, Rational};
use itertools::Itertools;

impl Census<'_> {
    /// A number of the shape that is variable 0, in terms of the counts and the family's symbols.
    pub(crate) fn read(&self, expr: &Expr, order: &dyn Order) -> Result<Polynomial, Obstacle> {
        if expr.is_closed() {
            return self.polynomial(expr, order);
        }
        let read = |part| self.read(part, order);
        match expr.node() {
            Node::Sum(terms) => terms.iter().map(read).sum(),
            Node::Negate(inner) => Ok(-read(inner)?),
            Node::Product(factors) => factors.iter().try_fold(Polynomial::from(1), |product, f| {
                Ok(product.checked_mul(&read(f)?)?)
            }),
            Node::Count(set) => Ok(self
                .within(set)?
                .into_iter()
                .map(|c| self.counts.of(Count::Members(c)))
                .sum()),
            Node::Weight(set) => Ok(self.within(set)?.into_iter().map(|c| self.weight(c)).sum()),
            Node::Fold {
                fold: Fold::Sum,
                set,
                body,
            } => {
                let sums = self.within(set)?.into_iter().map(|class| {
                    let term = self.polynomial(&self.specialise(body, class), order)?;
                    self.sum_over(class, &term)
                        .ok_or_else(|| Obstacle::at(body))
                });
                sums.sum()
            }
            Node::Measure(Measure::Labels, shape) if *shape.node() == Node::Variable(0) => {
                Ok(self.labels())
            }
            Node::Measure(Measure::Degree, shape) if *shape.node() == Node::Variable(0) => {
                Ok(self.counts.classes().map(|class| self.powers(class)).sum())
            }
            Node::Measure(Measure::Components, shape) if *shape.node() == Node::Variable(0) => {
                let symbol = self.counts.symbol(Count::Components);
                symbol.map(Into::into).ok_or_else(|| Obstacle::at(expr))
            }
            Node::Entries(set) => self.entries(set),
            _ => Err(Obstacle::at(expr)),
        }
    }

    /// The classes of `set` whose members all fail `test`, if the members of the others all pass.
    pub(crate) fn failing(
        &self,
        set: &Expr,
        test: &Expr,
        order: &dyn Order,
    ) -> Result<Vec<Class>, Obstacle> {
        let mut failing = Vec::new();
        for class in self.within(set)? {
            let passes = self.value(&self.specialise(test, class), order)?;
            failing.extend(passes.is_zero().then_some(class));
        }
        Ok(failing)
    }

    /// The sum of the labels.
    fn labels(&self) -> Polynomial {
        let edges = self
            .counts
            .classes()
            .filter(|class| matches!(class.sort, Sort::Edge(_)));
        edges
            .map(|class| self.at_least(class.amount, Count::Excess(class)))
            .sum()
    }

    /// The entries of some kinds. Their product of counts is of use only in a small component.
    fn entries(&self, set: &Expr) -> Result<Polynomial, Obstacle> {
        let kinds = self
            .within(set)?
            .into_iter()
            .map(|class| class.sort)
            .dedup();
        let each = kinds.map(|sort| match sort {
            Sort::Edge(id) => {
                let kind = &self.scope.model().kinds[id];
                if kind.ends.len() > 1 && self.counts.part != Part::Floating {
                    return Err(Obstacle::at(set));
                }
                let vertices = |t| {
                    self.counts
                        .members(|own| matches!(own, Sort::Vertex(s, _) if s == t))
                };
                Ok(kind.entries(vertices)?)
            }
            Sort::Vertex(..) => Err(Obstacle::at(set)),
        });
        each.sum()
    }

    fn weight(&self, class: Class) -> Polynomial {
        match class.sort {
            Sort::Vertex(t, _) => {
                &self.scope.model().types[t].weight * self.counts.of(Count::Members(class))
            }
            Sort::Edge(_) => Polynomial::ZERO,
        }
    }

    fn powers(&self, class: Class) -> Polynomial {
        match class.sort {
            Sort::Vertex(_, role) => self.at_least(role.indices(), Count::Powers(class)),
            Sort::Edge(_) => Polynomial::ZERO,
        }
    }

    /// `least` for each member of a class, and the count of what is beyond that.
    fn at_least(&self, least: u32, beyond: Count) -> Polynomial {
        let members = beyond
            .class()
            .map(|class| self.counts.of(Count::Members(class)));
        let members = members.unwrap_or_default();
        members.scaled(&Rational::from(least)) + self.counts.of(beyond)
    }

    /// The sum over a class of a term that is affine in a member's excess.
    fn sum_over(&self, class: Class, term: &Polynomial) -> Option<Polynomial> {
        let (_, constant) = self.affine(term)?;
        Some(term - &constant + constant * self.counts.of(Count::Members(class)))
    }

    /// The coefficient of each count that occurs, and the rest, if no counts are multiplied.
    pub(crate) fn affine(
        &self,
        polynomial: &Polynomial,
    ) -> Option<(Vec<(Count, Polynomial)>, Polynomial)> {
        let (mut slopes, mut rest) = (Vec::new(), polynomial.clone());
        for symbol in polynomial.symbols() {
            let Some(count) = self.counts.count(symbol) else {
                continue;
            };
            let slope;
            (slope, rest) = rest.split(symbol);
            if slope
                .symbols()
                .into_iter()
                .any(|other| self.counts.count(other).is_some())
            {
                return None;
            }
            slopes.push((count, slope));
        }
        Some((slopes, rest))
    }
}
