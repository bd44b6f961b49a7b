//! A condition that is tested on many shapes.
//!
//! Counting is done in machine integers. Any other arithmetic, such as comparing two norms, sees a
//! shape only through a few counts: the [`Evaluator`] works it out once for each list of counts,
//! and the answer is remembered. Whatever overflows, fails or has no plan is left to the
//! [`Evaluator`] too, so the two always agree.

mod compile;
mod plan;
mod run;

use super::{Binding, Evaluated, Evaluator};
use crate::language::Expr;
use crate::number::NumberError;
use plan::Plan;
use run::{Memory, Run};
use std::sync::Arc;

/// A truth value, prepared for testing many times. Give each thread its own, and keep it.
#[derive(Clone)]
pub(crate) struct Predicate<'a> {
    evaluator: &'a Evaluator<'a>,
    expr: Expr,
    plan: Arc<Plan>,
    memory: Memory,
}

impl<'a> Predicate<'a> {
    pub(crate) fn new(evaluator: &'a Evaluator<'a>, expr: &Expr) -> Self {
        let (plan, tables) = compile::compile(evaluator, expr);
        Self {
            evaluator,
            expr: expr.clone(),
            plan: Arc::new(plan),
            memory: Memory::new(tables),
        }
    }

    /// How many answers it remembers.
    pub(crate) fn answers(&self) -> usize {
        self.memory.answers()
    }

    /// The same as [`Evaluator::truth`].
    #[inline]
    pub(crate) fn holds(&mut self, bindings: &[Binding]) -> Evaluated<bool> {
        self.holds_unless_open(bindings)
            .unwrap_or_else(|_| self.evaluator.truth(&self.expr, bindings))
    }

    /// The same, but it gives up at once on a minimum separator that depends on the case, even
    /// one that the evaluator might have done without.
    #[inline]
    pub(crate) fn holds_unless_open(
        &mut self,
        bindings: &[Binding],
    ) -> Result<Evaluated<bool>, NumberError> {
        match Run::new(self.evaluator, bindings, &mut self.memory).integer(&self.plan) {
            Some(value) => Ok(Ok(value != 0)),
            None => match self.memory.unsettled.take() {
                Some(open) => Err(open),
                None => Ok(self.evaluator.truth(&self.expr, bindings)),
            },
        }
    }
}
