//! Sharing an enumeration among threads.

use super::piece::{Piece, Purpose};
use super::{Enumeration, Shard};
use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

/// How many finished pieces may wait for an earlier one, for each thread and in all.
const WAITING_PER_THREAD: u64 = 4;
const MAX_WAITING: u64 = 12;

/// The most threads that only write text, and the most pieces that they leave waiting. A piece may
/// be megabytes, and so many threads write faster than a file or a pipe takes it.
const MAX_WRITERS: u64 = 8;

impl Enumeration<'_> {
    /// Does `work` on each piece of a shard, on as many threads as rayon's pool has, and hands the
    /// results to `consume` in the order of the pieces, until it breaks.
    pub(crate) fn run<T: Send, B: Send>(
        &self,
        shard: Shard,
        work: impl Fn(Piece) -> T + Sync,
        consume: impl FnMut(T) -> ControlFlow<B> + Send,
    ) -> ControlFlow<B> {
        self.run_for(Purpose::Visiting, shard, work, consume)
    }

    pub(crate) fn run_for<T: Send, B: Send>(
        &self,
        purpose: Purpose,
        shard: Shard,
        work: impl Fn(Piece) -> T + Sync,
        consume: impl FnMut(T) -> ControlFlow<B> + Send,
    ) -> ControlFlow<B> {
        let all = rayon::current_num_threads() as u64;
        let (threads, waiting) = match purpose {
            _ if self.is_small() => (1, 1),
            Purpose::Writing => (all.min(MAX_WRITERS), MAX_WRITERS),
            Purpose::Visiting | Purpose::Counting => (all, MAX_WAITING.max(all)),
        };
        let queue = Queue::new(consume, waiting.min(WAITING_PER_THREAD * threads));
        let tickets = AtomicU64::new(0);
        // Every thread walks the small top of the tree, and goes down only where it holds the ticket.
        let worker = || {
            let _guard = StopOnPanic(&queue);
            let (mut seen, mut ticket) = (0, tickets.fetch_add(1, Relaxed));
            let _ = self.pieces(shard, purpose, |piece| {
                seen += 1;
                if seen == ticket + 1 {
                    queue.deliver(ticket, work(piece))?;
                    ticket = tickets.fetch_add(1, Relaxed);
                }
                ControlFlow::Continue(())
            });
        };
        std::thread::scope(|scope| {
            // If the system gives no more threads, those that run do all the work.
            (1..threads)
                .map_while(|_| std::thread::Builder::new().spawn_scoped(scope, worker).ok())
                .for_each(drop);
            worker();
        });
        let outcome = queue.lock().outcome.take();
        outcome.map_or(ControlFlow::Continue(()), ControlFlow::Break)
    }
}

/// Puts results back in order.
struct Queue<T, B, F> {
    state: Mutex<State<T, B, F>>,
    moved: Condvar,
    window: u64,
}

struct State<T, B, F> {
    consume: F,
    next: u64,
    waiting: BTreeMap<u64, T>,
    sleepers: usize,
    is_stopped: bool,
    outcome: Option<B>,
}

impl<T, B, F> Queue<T, B, F> {
    fn new(consume: F, window: u64) -> Self {
        let state = State {
            consume,
            next: 0,
            waiting: BTreeMap::new(),
            sleepers: 0,
            is_stopped: false,
            outcome: None,
        };
        Self {
            state: Mutex::new(state),
            moved: Condvar::new(),
            window,
        }
    }

    fn lock(&self) -> MutexGuard<'_, State<T, B, F>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T, B, F: FnMut(T) -> ControlFlow<B>> Queue<T, B, F> {
    /// Hands in a result, and waits if that puts this thread too far ahead. Breaks if the run is over.
    fn deliver(&self, ticket: u64, result: T) -> ControlFlow<()> {
        let mut guard = self.lock();
        let state = &mut *guard;
        state.waiting.insert(ticket, result);
        while !state.is_stopped
            && let Some(result) = state.waiting.remove(&state.next)
        {
            state.next += 1;
            state.outcome = (state.consume)(result).break_value();
            state.is_stopped = state.outcome.is_some();
        }
        if state.sleepers > 0 {
            self.moved.notify_all();
        }
        guard.sleepers += 1;
        let is_ahead =
            |state: &mut State<T, B, F>| !state.is_stopped && ticket >= state.next + self.window;
        let mut guard = self
            .moved
            .wait_while(guard, is_ahead)
            .unwrap_or_else(PoisonError::into_inner);
        guard.sleepers -= 1;
        if guard.is_stopped {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}

/// Keeps the other threads from waiting for ever on one that has panicked.
struct StopOnPanic<'a, T, B, F>(&'a Queue<T, B, F>);

impl<T, B, F> Drop for StopOnPanic<'_, T, B, F> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.lock().is_stopped = true;
            self.0.moved.notify_all();
        }
    }
}
