//! The time limit and Ctrl-C, which hold whatever a command is doing.
//!
//! Either first asks the search to stop, so that it can report what it has. If the command is
//! still running a moment later, the process ends: with the results so far, if the command keeps
//! any, and otherwise with no output file touched.

use super::progress::Bar;
use crate::api::{Control, Status, Stopped};
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, Weak};
use std::thread;
use std::time::Duration;

/// How long a search that was asked to stop has for its report.
const GRACE: Duration = Duration::from_millis(500);

/// How much longer it has, or those who report in its place.
const OVERTIME: Duration = Duration::from_millis(300);

/// How long the last words may wait for a stream that nobody reads.
const LAST_WORDS: Duration = Duration::from_millis(100);

/// The run that Ctrl-C stops. A process can set its handler only once.
static CURRENT: Mutex<Weak<Watch>> = Mutex::new(Weak::new());

pub(crate) struct Watch {
    pub control: Control,
    bar: Arc<Bar>,
    /// Whether the reader of standard output expects JSON, and has been sent nothing yet.
    pub owes_json: AtomicBool,
    /// Whether the whole result is out. The lock is held while a file is put in place.
    is_over: Mutex<bool>,
    /// Why the command was stopped, once it is late with its report.
    pub overdue: OnceLock<Stopped>,
}

impl Watch {
    pub(crate) fn start(limit: Option<Duration>) -> io::Result<Arc<Self>> {
        let (bar, mut control) = (Arc::new(Bar::new()), Control::default());
        if io::stderr().is_terminal() {
            control = control.with_observer(bar.clone());
        }
        if let Some(limit) = limit {
            control = control.with_budget(limit);
        }
        let watch = Arc::new(Self {
            control,
            bar,
            owes_json: false.into(),
            is_over: false.into(),
            overdue: OnceLock::new(),
        });
        if let Some(limit) = limit {
            let watch = watch.clone();
            thread::Builder::new().spawn(move || {
                thread::sleep(limit);
                watch.enforce(Stopped::OutOfTime);
            })?;
        }
        *lock(&CURRENT) = Arc::downgrade(&watch);
        // This fails only if an earlier run has set the same handler, or if no thread can be had.
        let _ = ctrlc::set_handler(|| {
            let current = lock(&CURRENT).upgrade();
            if let Some(watch) = current {
                watch.control.interrupt();
                watch.enforce(Stopped::Interrupted);
            }
        });
        Ok(watch)
    }

    pub(crate) fn clear_bar(&self) {
        self.bar.clear();
    }

    /// Keeps the process alive while the guard lasts. Setting it to true ends the watch.
    pub(crate) fn hold(&self) -> MutexGuard<'_, bool> {
        lock(&self.is_over)
    }

    fn enforce(&self, reason: Stopped) {
        thread::sleep(GRACE);
        self.overdue.get_or_init(|| reason);
        thread::sleep(OVERTIME);
        let is_over = self.hold();
        if *is_over {
            return;
        }
        let exit = || std::process::exit(Status::Open as i32);
        let _ = thread::Builder::new().spawn(move || {
            thread::sleep(LAST_WORDS);
            exit()
        });
        self.give_up(&reason.to_string());
        exit()
    }

    /// Says that there is no whole result. Nothing is lost if that fails.
    pub(crate) fn give_up(&self, reason: &str) {
        self.clear_bar();
        if self.owes_json.swap(false, Relaxed) {
            let json = serde_json::json!({ "verdict": "undecided", "incomplete": reason });
            writeln!(io::stdout(), "{json:#}").ok();
        }
        writeln!(io::stderr(), "incomplete: {reason}").ok();
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Reads a time such as `30s`.
pub(crate) fn duration(text: &str) -> Result<Duration, String> {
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
