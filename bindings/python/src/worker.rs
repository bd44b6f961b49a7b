//! Runs a job on other threads, so that the caller can release the interpreter and hear an interrupt.

use crate::error::Result;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use shapeproof::{Control, Error, Stopped};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::{Receiver, sync_channel};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// How long the caller stays awake. Most calls end sooner, and being woken costs more than they do.
const AWAKE: Duration = Duration::from_micros(200);

/// How often a sleeping caller looks for an interrupt.
const PATIENCE: Duration = Duration::from_millis(40);

/// How long a job that is out of time has for its report.
const GRACE: Duration = Duration::from_millis(700);

/// As much as a main thread has, on which the command runs.
const STACK_BYTES: usize = 8 << 20;

const MAX_THREADS: usize = 1024;

/// Pools that no call is using. It is locked only with the interpreter, so never during a fork.
static IDLE: Mutex<Vec<Pool>> = Mutex::new(Vec::new());

/// `--time-limit` in seconds, and `--threads`.
#[derive(Clone, Copy, Default, FromPyObject)]
pub struct Limits(Option<f64>, Option<i64>);

/// One call has a pool to itself, so it never waits behind a long job or an abandoned one.
struct Pool {
    threads: ThreadPool,
    asked: Option<usize>,
    process: u32,
}

fn idle() -> MutexGuard<'static, Vec<Pool>> {
    IDLE.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Pool {
    fn take(asked: Option<usize>) -> Result<Self> {
        let (process, mut idle) = (std::process::id(), idle());
        // A forked child has none of its parent's threads, and must not even tell them to end.
        idle.extract_if(.., |pool| pool.process != process)
            .for_each(std::mem::forget);
        if let Some(place) = idle.iter().rposition(|pool| pool.asked == asked) {
            return Ok(idle.swap_remove(place));
        }
        idle.clear();
        let builder = ThreadPoolBuilder::new().num_threads(asked.unwrap_or(0));
        let threads = builder
            .stack_size(STACK_BYTES)
            .build()
            .map_err(Error::new)?;
        Ok(Self {
            threads,
            asked,
            process,
        })
    }
}

impl Limits {
    fn budget(self) -> Result<Option<Duration>> {
        let budget = self.0.map(Duration::try_from_secs_f64).transpose();
        Ok(budget.map_err(|_| Error::new("`time_limit` is a number of seconds, at least 0"))?)
    }

    fn threads(self) -> Result<Option<usize>> {
        match self.1.map(usize::try_from) {
            None => Ok(None),
            Some(Ok(threads @ 1..=MAX_THREADS)) => Ok(Some(threads)),
            _ => Err(Error::new(format!("`threads` is a number from 1 to {MAX_THREADS}")).into()),
        }
    }

    /// A control whose time starts now.
    pub fn control(self) -> Result<Control> {
        Ok(self
            .budget()?
            .into_iter()
            .fold(Control::default(), Control::with_budget))
    }

    pub fn run<T: Send + 'static>(
        self,
        py: Python<'_>,
        job: impl FnOnce(&Control) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.run_under(py, &self.control()?, job)
    }

    /// An interrupt returns at once. The job is left to end by itself, when it next looks at `control`.
    pub fn run_under<T: Send + 'static>(
        self,
        py: Python<'_>,
        control: &Control,
        job: impl FnOnce(&Control) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (budget, pool, started) =
            (self.budget()?, Pool::take(self.threads()?)?, Instant::now());
        let ((sender, mut receiver), own) = (sync_channel(1), control.clone());
        pool.threads.spawn(move || {
            sender
                .send(catch_unwind(AssertUnwindSafe(|| job(&own))))
                .ok();
        });
        loop {
            let receiver = &mut receiver;
            if let Some(ended) = py.detach(move || wait(receiver, started)) {
                idle().push(pool);
                return ended.unwrap_or_else(|panic| resume_unwind(panic));
            }
            py.check_signals().inspect_err(|_| control.interrupt())?;
            if budget.is_some_and(|budget| started.elapsed().saturating_sub(GRACE) > budget) {
                return Err(Error::from(Stopped::OutOfTime).into());
            }
        }
    }
}

/// Runs a step that has no limits and looks at no control.
pub fn run<T: Send + 'static>(
    py: Python<'_>,
    step: impl FnOnce() -> shapeproof::Result<T> + Send + 'static,
) -> Result<T> {
    Limits::default().run(py, |_| Ok(step()?))
}

fn wait<T>(receiver: &Receiver<T>, started: Instant) -> Option<T> {
    while started.elapsed() < AWAKE {
        if let Ok(ended) = receiver.try_recv() {
            return Some(ended);
        }
        std::thread::yield_now();
    }
    receiver.recv_timeout(PATIENCE).ok()
}
