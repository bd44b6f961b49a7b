//! Reads truth values: each is answered for the instances that take the current path.

use super::{Failure, Read, Reader};
use crate::language::{Comparison, Expr, Fold, Function, Node, Property, Type};
use crate::number::{Constraint, ExactPowers, NumberError, Order, Polynomial, Symbol, Value};
use std::cmp::Ordering;

impl Reader<'_, '_> {
    pub(super) fn truth(&mut self, expr: &Expr) -> Read<bool> {
        match self.read_truth(expr) {
            Err(Failure::Unreadable) => Ok(self.guess(expr)),
            read => read,
        }
    }

    /// Either answer, but the same one each time that the question is asked.
    pub(super) fn guess(&mut self, question: &Expr) -> bool {
        let answer = self.answers.entry(question.clone());
        *answer.or_insert_with(|| self.path.choose(2) == 1)
    }

    fn read_truth(&mut self, expr: &Expr) -> Read<bool> {
        match expr.node() {
            Node::And(all) => self.none_is(false, all),
            Node::Or(all) => Ok(!self.none_is(true, all)?),
            Node::Not(a) => Ok(!self.truth(a)?),
            Node::Compare(comparison, a, b) if a.ty() == Type::Number => {
                self.compare(*comparison, a, b)
            }
            _ if expr.is_closed() => Ok(self.evaluator().truth(expr, &[])?),
            Node::Compare(_, a, b) if a.ty() == Type::Truth => Ok(self.truth(a)? == self.truth(b)?),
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
        let answer = terms.iter().any(|term| self.has(term, property)) || self.guess(question);
        for term in terms {
            if answer && !self.has(&term, property) {
                self.assume(shape, term, property);
            }
        }
        Ok(answer)
    }

    fn compare(&mut self, comparison: Comparison, a: &Expr, b: &Expr) -> Read<bool> {
        let exact = self.ties_are_exact([a, b]);
        let (a, b) = (self.number(a)?, self.number(b)?);
        Ok(match comparison {
            Comparison::Less => self.is_less(&a, &b, exact)?,
            Comparison::LessEqual => !self.is_less(&b, &a, exact)?,
            Comparison::Equal => !self.is_less(&a, &b, exact)? && !self.is_less(&b, &a, exact)?,
            Comparison::MuchLess => {
                let (low, high) = (a.growth(self.path)?, b.growth(self.path)?);
                let (low, high) = low.zip(high).ok_or(Failure::Unreadable)?;
                self.is_positive(high - low)?
            }
        })
    }

    /// Whether two terms of equal growth in these expressions are equal up to their coefficients.
    ///
    /// A norm, and n to a weight, are exact powers of n by definition. Another parameter is known
    /// to the assumptions only up to a constant factor.
    pub(super) fn ties_are_exact<'e>(&self, exprs: impl IntoIterator<Item = &'e Expr>) -> bool {
        fn has_loose_parameter(expr: &Expr) -> bool {
            match expr.node() {
                Node::Parameter(symbol) => *symbol != Symbol(0),
                Node::Function(Function::Exponent, _) => false,
                node => node.operands().into_iter().any(has_loose_parameter),
            }
        }
        self.exact_powers || !exprs.into_iter().any(has_loose_parameter)
    }

    pub(super) fn is_less(&self, a: &Value, b: &Value, exact: bool) -> Read<bool> {
        let gap = b.checked_add(&-a)?;
        if let Some(gap) = gap.as_polynomial() {
            return self.is_positive(gap);
        }
        if exact
            && let (Some((c, low)), Some((d, high))) = (a.as_power_of_n(), b.as_power_of_n())
            && c.is_positive()
            && d.is_positive()
        {
            return if c < d {
                Ok(!self.is_positive(low - high)?)
            } else {
                self.is_positive(high - low)
            };
        }
        let sign = if exact {
            gap.sign(&ExactPowers(self.path))
        } else {
            gap.sign(self.path)
        };
        match sign {
            Err(NumberError::Tie) => Ok(self.path.choose(2) == 1),
            sign => Ok(sign? == Ordering::Greater),
        }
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
