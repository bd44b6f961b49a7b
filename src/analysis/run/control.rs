//! Watching and stopping a search from outside.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use web_time::{Duration, Instant};

/// Is told how a search is getting on, from any of its threads.
pub trait Observer: Send + Sync {
    /// A stage begins, such as `7 vertices`. It has `steps` steps, if that is known.
    fn begin(&self, stage: &str, steps: Option<u64>);

    /// The current stage has done `steps` more steps.
    fn advance(&self, steps: u64);
}

/// Why a search ended before it was done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Stopped {
    #[error("interrupted")]
    Interrupted,
    #[error("the time budget ran out")]
    OutOfTime,
}

/// What a caller hands to a long search. The default shows nothing and never stops it.
///
/// A search that is stopped reports the last size that it finished, and claims no more.
#[derive(Clone, Default)]
pub struct Control {
    observer: Option<Arc<dyn Observer>>,
    deadline: Option<Instant>,
    interrupted: Arc<AtomicBool>,
    has_stopped: Arc<AtomicBool>,
}

impl Control {
    pub fn with_observer(mut self, observer: Arc<dyn Observer>) -> Self {
        self.observer = Some(observer);
        self
    }

    /// Stops the search once `budget` has passed from now.
    pub fn with_budget(mut self, budget: Duration) -> Self {
        self.deadline = Instant::now().checked_add(budget);
        self
    }

    /// Asks the search to stop. It reaches every clone of this control.
    pub fn interrupt(&self) {
        self.interrupted.store(true, Ordering::Relaxed);
    }

    /// Whether the search may go on. It may read the clock, so ask once per batch of shapes.
    pub fn check(&self) -> Result<(), Stopped> {
        let reason = if self.interrupted.load(Ordering::Relaxed) {
            Stopped::Interrupted
        } else if self.deadline.is_some_and(|end| Instant::now() >= end) {
            Stopped::OutOfTime
        } else {
            return Ok(());
        };
        self.has_stopped.store(true, Ordering::Relaxed);
        Err(reason)
    }

    /// Whether a search was told that it may not go on, and so left work undone.
    pub fn has_stopped(&self) -> bool {
        self.has_stopped.load(Ordering::Relaxed)
    }

    /// See [`Observer::begin`].
    pub(crate) fn begin(&self, stage: &str, steps: Option<u64>) {
        if let Some(observer) = &self.observer {
            observer.begin(stage, steps);
        }
    }

    /// Reports `steps` more steps of the current stage, and then does as [`Control::check`].
    pub(crate) fn advance(&self, steps: u64) -> Result<(), Stopped> {
        if let Some(observer) = &self.observer {
            observer.advance(steps);
        }
        self.check()
    }
}
