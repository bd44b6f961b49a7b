//! Sharing an enumeration among threads.

use super::piece::{Piece, Purpose};
use super::{Enumeration, Shard};
use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, PoisonError};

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
        let window = waiting.min(WAITING_PER_THREAD * threads);
        let queue = Mutex::new(Queue {
            consume,
            next: 0,
            waiting: BTreeMap::new(),
            end: None,
        });
        let (moved, tickets) = (Condvar::new(), AtomicU64::new(0));
        let lock = || queue.lock().unwrap_or_else(PoisonError::into_inner);
        // Hands in a result, and waits if that puts this thread too far ahead.
        let deliver = |ticket, result| {
            let mut queue = lock();
            // A thread sleeps only while its result waits.
            let may_sleep = !queue.waiting.is_empty();
            queue.add(ticket, result);
            if may_sleep {
                moved.notify_all();
            }
            let queue = moved.wait_while(queue, |q| q.end.is_none() && ticket >= q.next + window);
            match queue.is_ok_and(|queue| queue.end.is_none()) {
                true => ControlFlow::Continue(()),
                false => ControlFlow::Break(()),
            }
        };
        // Every thread walks the small top of the tree, and goes down only where it holds the ticket.
        let walk = || {
            let (mut seen, mut ticket) = (0, tickets.fetch_add(1, Relaxed));
            self.pieces(shard, purpose, |piece| {
                seen += 1;
                if seen == ticket + 1 {
                    deliver(ticket, work(piece))?;
                    ticket = tickets.fetch_add(1, Relaxed);
                }
                ControlFlow::Continue(())
            })
        };
        // The other threads must not wait for ever on one that has panicked.
        let worker = || {
            if let Err(panic) = catch_unwind(AssertUnwindSafe(walk)) {
                lock().end = Some(ControlFlow::Continue(()));
                moved.notify_all();
                resume_unwind(panic);
            }
        };
        std::thread::scope(|scope| {
            // If the system gives no more threads, those that run do all the work.
            (1..threads)
                .map_while(|_| std::thread::Builder::new().spawn_scoped(scope, worker).ok())
                .for_each(drop);
            worker();
        });
        lock().end.take().unwrap_or(ControlFlow::Continue(()))
    }
}

/// Puts results back in order.
struct Queue<T, B, F> {
    consume: F,
    next: u64,
    waiting: BTreeMap<u64, T>,
    /// What the run gives, if it has ended early.
    end: Option<ControlFlow<B>>,
}

impl<T, B, F: FnMut(T) -> ControlFlow<B>> Queue<T, B, F> {
    fn add(&mut self, ticket: u64, result: T) {
        self.waiting.insert(ticket, result);
        while self.end.is_none()
            && let Some(result) = self.waiting.remove(&self.next)
        {
            self.next += 1;
            self.end = Some((self.consume)(result)).filter(ControlFlow::is_break);
        }
    }
}
