//! Reads truth values: each is answered for the instances that take the current path.

use super::domain::is_total;
use super::links;
use super::path::Question;
use super::{Failure, Read, Reader};
use crate::kernel::lemma::{Ground, Quantity};
use crate::language::{Expr, Fold, MatrixFunction, Measure, Node, Type};
use crate::number::{Constraint, Polynomial, Rational};

impl Reader<'_, '_> {
    pub(super) fn truth(&mut self, expr: &Expr) -> Read<bool> {
        if let Some(answer) = self.answer_to(expr).filter(|_| is_total(expr)) {
            return Ok(answer);
        }
        let answer = match self.read_truth(expr) {
            Err(Failure::Unreadable) => return self.guess(expr),
            read => read?,
        };
        self.now.way.truths.push((expr.clone(), answer));
        Ok(answer)
    }

    fn answer_to(&self, question: &Expr) -> Option<bool> {
        let mut truths = self.now.way.truths.iter();
        truths.find_map(|(asked, answer)| (asked == question).then_some(*answer))
    }

    /// Either answer, but the same one each time that the question is asked.
    pub(super) fn guess(&mut self, question: &Expr) -> Read<bool> {
        if !matches!(question.node(), Node::Is(..)) {
            self.now.way.unread = Some(question.clone());
        }
        // With sparse input, a shape with a repeated edge has no norm.
        let is_norm = |part: &Expr| {
            matches!(
                part.node(),
                Node::Measure(Measure::Norm, _) | Node::OfMatrices(MatrixFunction::Norm, _)
            )
        };
        let may_be_sparse = self.scope.model().may_be_sparse();
        if self.now.in_claim
            && (!is_total(question) || may_be_sparse && question.contains(&is_norm))
        {
            return Err(Failure::NoValue);
        }
        if let Some(answer) = self.answer_to(question) {
            return Ok(answer);
        }
        let answer = self.path.choose(Question::Truth(question.clone()), 2) == 1;
        self.now.way.truths.push((question.clone(), answer));
        Ok(answer)
    }

    fn read_truth(&mut self, expr: &Expr) -> Read<bool> {
        match expr.node() {
            Node::And(all) => self.none_is(false, all),
            Node::Or(all) => Ok(!self.none_is(true, all)?),
            Node::Not(a) => Ok(!self.truth(a)?),
            Node::Compare(comparison, a, b) if a.ty() == Type::Number => {
                self.compare(*comparison, a, b)
            }
            _ if self.evaluates(expr) => Ok(self.evaluator().truth(expr, &[])?),
            Node::Compare(_, a, b) if a.ty() == Type::Vertices => {
                let apart = self.apart(a, b)?;
                Ok(!self.path.is_positive(&apart))
            }
            // Compositions are laid out as rows, however they are bracketed or transposed.
            Node::Compare(_, a, b) if a.ty() == Type::Shape && links(a) == links(b) => Ok(true),
            Node::Fold { fold, set, body } if matches!(fold, Fold::All | Fold::Any) => {
                let wanted = *fold == Fold::All;
                Ok(self.always(set, body, wanted)? == wanted)
            }
            Node::Even(number) => self.is_even(number),
            Node::Is(property, shape) => self.property(expr, *property, shape),
            _ => Err(Failure::Unreadable),
        }
    }

    /// The number of vertices that are in one of two sets and not in the other.
    pub(super) fn apart(&mut self, a: &Expr, b: &Expr) -> Read<Polynomial> {
        self.mean(|reader| {
            let (first, second) = (reader.vertices(a)?, reader.vertices_beside(b, a)?);
            Ok(reader.count_apart(&first, &second))
        })
    }

    /// A whole number is twice its half, rounded down, or one more than that.
    fn is_even(&mut self, number: &Expr) -> Read<bool> {
        // A mean over the places of a shape would have fractions.
        let copies = std::mem::replace(&mut self.copies, 1);
        let value = self.number(number);
        self.copies = copies;
        let polynomial = value?.as_polynomial().ok_or(Failure::Unreadable)?;
        let mut odd = Polynomial::ZERO;
        for (product, coefficient) in polynomial.terms() {
            let is_whole = product.symbols().iter().all(|own| self.is_whole(*own));
            if !coefficient.is_integer() || !is_whole {
                return Err(Failure::Unreadable);
            } else if !(coefficient * Rational::HALF).is_integer() {
                odd += Polynomial::term(product.clone(), Rational::ONE);
            }
        }
        if odd.degree() == 0 {
            return Ok(odd.is_zero());
        }
        let remainder = &odd - self.quantity(Quantity::Half(odd.clone())).scaled(&2.into());
        let bounds = [Polynomial::from(1) - &remainder, remainder.clone()];
        for bound in bounds.map(Constraint::non_negative) {
            self.know(bound, Ground::Definition("rounding down"));
        }
        Ok(!self.path.is_positive(&remainder))
    }

    pub(super) fn none_is(&mut self, value: bool, all: &[Expr]) -> Read<bool> {
        for expr in all {
            if self.truth(expr)? == value {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
