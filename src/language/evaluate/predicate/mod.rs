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
use plan::Plan;
use run::{Memory, Run};
use std::sync::Arc;

/// A truth value, prepared for testing many times. Give each thread its own, and keep it.
#[derive(Clone)]
pub struct Predicate<'a> {
    evaluator: &'a Evaluator<'a>,
    expr: Expr,
    plan: Arc<Plan>,
    memory: Memory,
}

impl<'a> Predicate<'a> {
    pub fn new(evaluator: &'a Evaluator<'a>, expr: &Expr) -> Self {
        let (plan, tables) = compile::compile(evaluator, expr);
        Self {
            evaluator,
            expr: expr.clone(),
            plan: Arc::new(plan),
            memory: Memory::new(tables),
        }
    }

    /// The same as [`Evaluator::truth`].
    #[inline]
    pub fn holds(&mut self, bindings: &[Binding]) -> Evaluated<bool> {
        match Run::new(self.evaluator, bindings, &mut self.memory).integer(&self.plan) {
            Some(value) => Ok(value != 0),
            None => self.evaluator.truth(&self.expr, bindings),
        }
    }
}
