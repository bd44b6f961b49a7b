//! Reads truth values: each is answered for the instances that take the current path.

use super::super::links;
use super::domain::is_total;
use super::path::Question;
use super::{Failure, Read, Reader};
use crate::language::{Expr, Fold, Node, Type};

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
        match expr.node() {
            Node::And(all) => self.none_is(false, all),
            Node::Or(all) => Ok(!self.none_is(true, all)?),
            Node::Not(a) => Ok(!self.truth(a)?),
            Node::Compare(comparison, a, b) if a.ty() == Type::Number => {
                self.compare(*comparison, a, b)
            }
            _ if self.evaluates(expr) => Ok(self.evaluator().truth(expr, &[])?),
            Node::Compare(_, a, b) if a.ty() == Type::Vertices => {
                let apart = self.mean(|reader| {
                    let (first, second) = (reader.vertices(a)?, reader.vertices_beside(b, a)?);
                    Ok(reader.count(&(&first - &second) | &(&second - &first)))
                })?;
                Ok(!self.path.is_positive(&apart))
            }
            // Compositions are laid out as rows, however they are bracketed or transposed.
            Node::Compare(_, a, b) if a.ty() == Type::Shape && links(a) == links(b) => Ok(true),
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
}
