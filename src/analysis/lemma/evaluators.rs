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
    evaluators: Vec<OnceLock<Box<[Evaluator<'a>; 2]>>>,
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

    /// The place and the evaluator of a case, with or without constant factors, if there is room for it.
    #[inline]
    pub(crate) fn kept(&self, case: &Arc<Case>, factors: bool) -> Option<(usize, &Evaluator<'a>)> {
        let place = *case.place.get_or_init(|| self.count.fetch_add(1, Relaxed));
        let both = self.evaluators.get(place)?.get_or_init(|| {
            let case = self.kept.0[place].get_or_init(|| case.clone());
            Box::new([false, true].map(|factors| Evaluator::new(self.scope, case.order(factors))))
        });
        Some((
            2 * place + usize::from(factors),
            &both[usize::from(factors)],
        ))
    }

    pub(crate) fn with<T>(&self, case: &Arc<Case>, evaluate: impl FnOnce(&Evaluator) -> T) -> T {
        match self.kept(case, false) {
            Some((_, evaluator)) => evaluate(evaluator),
            None => evaluate(&Evaluator::new(self.scope, &**case)),
        }
    }
}
