//! The last few traces. A lemma asks for one trace many times: in each case of its parameters, at
//! points, and again in the kernel. None of these has a say in its value.

use super::{Algebra, AlgebraError, Basis, Matrix, SumOver};
use crate::number::Value;
use crate::shape::Input;
use std::cell::RefCell;
use std::collections::VecDeque;

const KEPT: usize = 8;

/// Larger factors are not worth their memory.
const MAX_KEPT_TERMS: usize = 10_000;

/// All that a trace depends on.
#[derive(PartialEq)]
struct Question {
    factors: Vec<Matrix>,
    meaning: (Basis, SumOver),
    sizes: Vec<Value>,
    inputs: Vec<Input>,
}

thread_local! {
    static RECENT: RefCell<VecDeque<(Question, Value)>> = const { RefCell::new(VecDeque::new()) };
}

impl Algebra<'_> {
    /// The trace of the product of `factors`, which is left to `find` unless it was found lately.
    pub(super) fn remembered(
        &self,
        factors: &[Matrix],
        find: impl FnOnce() -> Result<Value, AlgebraError>,
    ) -> Result<Value, AlgebraError> {
        let terms: usize = factors.iter().map(|x| x.coefficients().len()).sum();
        if terms > MAX_KEPT_TERMS {
            return find();
        }
        let question = Question {
            factors: factors.to_vec(),
            meaning: (self.basis, self.sum_over),
            sizes: self.model.types.iter().map(|t| t.size.clone()).collect(),
            inputs: self.model.kinds.iter().map(|k| k.input.clone()).collect(),
        };
        let known = RECENT.with_borrow(|recent| {
            let found = recent.iter().find(|(asked, _)| *asked == question);
            found.map(|(_, trace)| trace.clone())
        });
        if let Some(trace) = known {
            return Ok(trace);
        }
        let trace = find()?;
        RECENT.with_borrow_mut(|recent| {
            recent.push_front((question, trace.clone()));
            recent.truncate(KEPT);
        });
        Ok(trace)
    }
}
