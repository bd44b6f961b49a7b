//! Keeps an evaluator for each case of a search.

use super::cases::Case;
use crate::language::{Evaluator, Scope};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

/// The most cases of one search whose evaluators and predicates are kept.
const MAX_KEPT: usize = 256;

/// Room for the cases that [`Evaluators`] borrow.
pub(crate) struct Kept(Vec<OnceLock<Arc<Case>>>);

impl Default for Kept {
    fn default() -> Self {
        Self(vec![OnceLock::new(); MAX_KEPT])
    }
}

/// The evaluators of the first cases that a search meets, which remember their comparisons.
pub(crate) struct Evaluators<'a> {
    scope: &'a Scope,
    kept: &'a Kept,
    evaluators: Vec<OnceLock<Box<Evaluator<'a>>>>,
    count: AtomicUsize,
}

impl<'a> Evaluators<'a> {
    pub(crate) fn new(scope: &'a Scope, kept: &'a Kept) -> Self {
        Self {
            scope,
            kept,
            evaluators: kept.0.iter().map(|_| OnceLock::new()).collect(),
            count: AtomicUsize::new(0),
        }
    }

    /// A case's place and its evaluator, if there is room for it.
    #[inline]
    pub(crate) fn kept(&self, case: &Arc<Case>) -> Option<(usize, &Evaluator<'a>)> {
        let place = *case.place.get_or_init(|| self.count.fetch_add(1, Relaxed));
        let evaluator = self.evaluators.get(place)?.get_or_init(|| {
            let case = self.kept.0[place].get_or_init(|| case.clone());
            Box::new(Evaluator::new(self.scope, &**case))
        });
        Some((place, evaluator))
    }

    pub(crate) fn with<T>(&self, case: &Arc<Case>, evaluate: impl FnOnce(&Evaluator) -> T) -> T {
        match self.kept(case) {
            Some((_, evaluator)) => evaluate(evaluator),
            None => evaluate(&Evaluator::new(self.scope, &**case)),
        }
    }
}
