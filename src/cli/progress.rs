//! The progress bar of a long search.

use crate::api::Observer;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::sync::Once;
use std::time::{Duration, Instant};

/// A run shorter than this never shows a bar.
const QUIET_PERIOD: Duration = Duration::from_millis(500);

pub(crate) struct Bar {
    bar: ProgressBar,
    started: Instant,
    shown: Once,
}

impl Bar {
    pub(crate) fn clear(&self) {
        self.bar.finish_and_clear();
    }

    pub(crate) fn new() -> Self {
        Self {
            bar: ProgressBar::hidden(),
            started: Instant::now(),
            shown: Once::new(),
        }
    }
}

impl Observer for Bar {
    fn begin(&self, stage: &str, steps: Option<u64>) {
        let template = match steps {
            Some(_) => "{msg} [{bar:30}] {percent}%, about {eta} left",
            None => "{msg} {spinner} {elapsed}",
        };
        if let Ok(style) = ProgressStyle::with_template(template) {
            self.bar.set_style(style.progress_chars("=> "));
        }
        self.bar.set_length(steps.unwrap_or(u64::MAX));
        self.bar.set_message(stage.to_owned());
        self.bar.reset();
    }

    fn advance(&self, steps: u64) {
        if !self.shown.is_completed() && self.started.elapsed() >= QUIET_PERIOD {
            self.shown
                .call_once(|| self.bar.set_draw_target(ProgressDrawTarget::stderr()));
        }
        self.bar.inc(steps);
    }
}
