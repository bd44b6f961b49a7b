//! Reads truth values: each is answered for the instances that take the current path.

use super::super::Factors;
use super::domain::{has_open_divisor, is_total};
use super::path::Question;
use super::{Failure, Read, Reader};
use crate::language::{Comparison, Expr, Fold, Node, Property, Type};
use crate::number::{Constraint, ExactPowers, NumberError, Order, Polynomial, Value};
use std::cmp::Ordering;

impl Reader<'_, '_> {
    pub(super) fn truth(&mut self, expr: &Expr) -> Read<bool> {
        match self.read_truth(expr) {
            Err(Failure::Unreadable) => self.guess(expr),
            read => read,
        }
    }

    /// Either answer, but the same one each time that the question is asked.
    pub(super) fn guess(&mut self, question: &Expr) -> Read<bool> {
        if self.in_claim && !is_total(question) {
            return Err(Failure::NoValue);
        }
        let choose = || self.path.choose(Question::Truth(question.clone()), 2) == 1;
        Ok(*self.answers.entry(question.clone()).or_insert_with(choose))
    }

    fn read_truth(&mut self, expr: &Expr) -> Read<bool> {
        let statement = self.reading.statement;
        let loses_factors = |whole: &Expr| whole.contains(&|part| statement.loses_factors(part));
        match expr.node() {
            Node::And(all) => self.none_is(false, all),
            Node::Or(all) => Ok(!self.none_is(true, all)?),
            Node::Not(a) => Ok(!self.truth(a)?),
            Node::Compare(comparison, a, b)
                if a.ty() == Type::Number && !loses_factors(a) && !loses_factors(b) =>
            {
                self.compare(*comparison, a, b, statement.factors_in(expr))
            }
            _ if loses_factors(expr) => Err(Failure::Unreadable),
            _ if expr.is_closed() && !has_open_divisor(expr) => {
                Ok(self.evaluator().truth(expr, &[])?)
            }
            Node::Compare(_, a, b) if a.ty() == Type::Vertices => {
                let apart = self.mean(|reader| {
                    let (first, second) = (reader.vertices(a)?, reader.vertices_beside(b, a)?);
                    Ok(reader.count(&(&first - &second) | &(&second - &first)))
                })?;
                Ok(!self.path.is_positive(&apart))
            }
            Node::Fold {
                fold: Fold::All,
                set,
                body,
            } => self.always(set, body, true),
            Node::Fold {
                fold: Fold::Any,
                set,
                body,
            } => Ok(!self.always(set, body, false)?),
            Node::Is(property, shape) => self.property(expr, *property, shape),
            _ => Err(Failure::Unreadable),
        }
    }

    fn none_is(&mut self, value: bool, all: &[Expr]) -> Read<bool> {
        for expr in all {
            if self.truth(expr)? == value {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn property(&mut self, question: &Expr, property: Property, shape: &Expr) -> Read<bool> {
        let terms = self.at_each_copy(|reader| reader.term(shape))?;
        let answer = terms.iter().any(|term| self.has(term, property))
            || match property {
                Property::Trivial => self.is_trivial(question, shape)?,
                _ => self.guess(question)?,
            };
        for term in terms {
            if answer && !self.has(&term, property) {
                self.assume(shape, term, property);
            }
        }
        Ok(answer)
    }

    /// A shape is trivial if it has no edge, and no vertex outside U ∩ V.
    fn is_trivial(&mut self, question: &Expr, shape: &Expr) -> Read<bool> {
        let kinds: Vec<_> = (0..self.scope.model().kinds.len()).collect();
        let size = self.mean(|reader| {
            let term = reader.term(shape)?;
            let edges = reader.edges(&term, &kinds, false)?;
            Ok(edges + reader.count(&term.vertices - &(&term.u & &term.v)))
        });
        match size {
            Ok(size) => Ok(!self.path.is_positive(&size)),
            Err(_) => self.guess(question),
        }
    }

    fn compare(
        &mut self,
        comparison: Comparison,
        a: &Expr,
        b: &Expr,
        factors: Factors,
    ) -> Read<bool> {
        let (a, b) = (self.number(a)?, self.number(b)?);
        Ok(match comparison {
            Comparison::Less => self.is_less(&a, &b, factors)?,
            Comparison::LessEqual => !self.is_less(&b, &a, factors)?,
            Comparison::Equal => {
                !self.is_less(&a, &b, factors)? && !self.is_less(&b, &a, factors)?
            }
            Comparison::MuchLess => {
                let (low, high) = (a.growth(self.path)?, b.growth(self.path)?);
                let (low, high) = low.zip(high).ok_or(Failure::Unreadable)?;
                self.is_positive(high - low)?
            }
        })
    }

    /// Whether a < b, whatever constant factors the parameters have.
    pub(super) fn is_less(&self, a: &Value, b: &Value, factors: Factors) -> Read<bool> {
        if factors == Factors::Mixed {
            return self.is_less_by_growth(a, b);
        }
        let gap = b.checked_add(&-a)?;
        if let Some(gap) = gap.as_polynomial() {
            return self.is_positive(gap);
        }
        if let (Some((c, low)), Some((d, high))) = (a.as_power_of_n(), b.as_power_of_n())
            && c.is_positive()
            && d.is_positive()
        {
            let rise = high - low;
            return if factors == Factors::WithParameters && self.ties_with_a_factor(&rise)? {
                Ok(self.either())
            } else if c < d {
                Ok(!self.is_positive(-rise)?)
            } else {
                self.is_positive(rise)
            };
        }
        let sign = if factors == Factors::Absent {
            gap.sign(&ExactPowers(self.path))
        } else {
            gap.sign(self.path)
        };
        match sign {
            Err(NumberError::Tie) => Ok(self.either()),
            sign => Ok(sign? == Ordering::Greater),
        }
    }

    /// The same for numbers that are known only up to positive constant factors.
    fn is_less_by_growth(&self, a: &Value, b: &Value) -> Read<bool> {
        let (sign, other) = (a.sign(self.path)?, b.sign(self.path)?);
        if sign != other || sign.is_eq() {
            return Ok(sign < other);
        }
        let (low, high) = (a.growth(self.path)?, b.growth(self.path)?);
        let (low, high) = low.zip(high).ok_or(Failure::Unreadable)?;
        Ok(match self.path.decide(&(high - low))? {
            Ordering::Equal => self.either(),
            rise => rise == sign,
        })
    }

    /// Whether a product of parameters with this growth is a constant that their factors decide.
    fn ties_with_a_factor(&self, growth: &Polynomial) -> Read<bool> {
        if self.path.decide(growth)?.is_ne() {
            return Ok(false);
        }
        let symbols = self.scope.symbols();
        for parameter in symbols.all().filter(|symbol| symbols.is_log(*symbol)) {
            if self.path.decide(&growth.split(parameter).0)?.is_ne() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn either(&self) -> bool {
        self.path.choose(Question::Tie, 2) == 1
    }

    fn is_positive(&self, polynomial: Polynomial) -> Read<bool> {
        if self.path.has_unknown(&polynomial) {
            Ok(self.path.is_positive(&polynomial))
        } else if self.path.implies(&Constraint::non_negative(-&polynomial)) {
            Ok(false)
        } else {
            Ok(self.path.decide(&polynomial)?.is_gt())
        }
    }
}
