//! A condition that is tested on many shapes.

use super::{Binding, Evaluated, Evaluator};
use crate::language::Expr;

/// A truth value, prepared for testing many times. Give each thread its own, and keep it.
#[derive(Clone)]
pub struct Predicate<'a> {
    evaluator: &'a Evaluator<'a>,
    expr: Expr,
}

impl<'a> Predicate<'a> {
    pub fn new(evaluator: &'a Evaluator<'a>, expr: &Expr) -> Self {
        Self {
            evaluator,
            expr: expr.clone(),
        }
    }

    /// The same as [`Evaluator::truth`].
    pub fn holds(&mut self, bindings: &[Binding]) -> Evaluated<bool> {
        self.evaluator.truth(&self.expr, bindings)
    }
}
