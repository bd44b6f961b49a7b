//! What a long command does for its user: a progress bar, a time budget and Ctrl-C.

use crate::analysis::run::{Control, Observer};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::io::IsTerminal;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Once};
use std::time::{Duration, Instant};

/// A run shorter than this never shows a bar.
const QUIET_PERIOD: Duration = Duration::from_millis(500);

/// The status that shells give to a process ended by Ctrl-C.
const INTERRUPTED: i32 = 130;

/// The options of every command that may run for long.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct Budget {
    /// Stop after this long (such as 30s, 10m or 2h), and report what was finished
    #[arg(long, value_name = "TIME", value_parser = duration)]
    time_limit: Option<Duration>,
}

impl Budget {
    /// Runs a search under this budget, with a bar on a terminal. The bar is gone on return.
    ///
    /// The first Ctrl-C asks the search to stop, and the second ends the process.
    pub fn watch<T>(&self, search: impl FnOnce(&Control) -> T) -> T {
        let bar = Arc::new(Bar::new());
        let mut control = Control::default();
        if std::io::stderr().is_terminal() {
            control = control.with_observer(bar.clone());
        }
        if let Some(budget) = self.time_limit {
            control = control.with_budget(budget);
        }
        stop_on_ctrl_c(control.clone());
        let result = search(&control);
        bar.bar.finish_and_clear();
        result
    }
}

fn stop_on_ctrl_c(control: Control) {
    let asked = AtomicBool::new(false);
    // If no handler can be set, Ctrl-C ends the process at once, as it does for other commands.
    let _ = ctrlc::set_handler(move || {
        if asked.swap(true, Ordering::Relaxed) {
            std::process::exit(INTERRUPTED);
        }
        control.interrupt();
    });
}

fn duration(text: &str) -> Result<Duration, String> {
    let lower = text.trim().to_lowercase();
    let amount = lower.trim_end_matches(char::is_alphabetic);
    let seconds = match &lower[amount.len()..] {
        "ms" => Some(0.001),
        "" | "s" | "sec" | "second" | "seconds" => Some(1.0),
        "m" | "min" | "minute" | "minutes" => Some(60.0),
        "h" | "hour" | "hours" => Some(3600.0),
        "d" | "day" | "days" => Some(86400.0),
        _ => None,
    };
    let total = seconds
        .zip(amount.trim().parse::<f64>().ok())
        .map(|(unit, amount)| unit * amount);
    total
        .and_then(|total| Duration::try_from_secs_f64(total).ok())
        .ok_or_else(|| "write a number and one unit, such as 30s, 10m or 1.5h".to_owned())
}

struct Bar {
    bar: ProgressBar,
    started: Instant,
    shown: Once,
}

impl Bar {
    fn new() -> Self {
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
