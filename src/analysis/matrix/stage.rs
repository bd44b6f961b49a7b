//! All matrices up to one number of vertices, as tasks for threads and shards.

use super::Options;
use crate::analysis::run::{Control, Stopped};
use crate::linear::Fuel;
use crate::search::matrix::{Batch, Block, Catalogue, Entries, Finding, Gram, Reach};
use crate::shape::Model;
use itertools::Itertools;
use rayon::prelude::*;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::iter::repeat;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// The most shapes that one stage may list, which bounds its memory.
const MAX_SHAPES: usize = 3_000_000;

/// The products of terms that take a second or two. Unless the caller has set a bound, each task
/// gets a fixed share, so that running out does not depend on threads. Most tasks need little of
/// theirs, so the shares add up to several times this.
const FUEL: u64 = 3_000_000;

/// About as many entries of H_U as one task checks.
const TASK_ENTRIES: usize = 4000;

pub(super) struct Stage<'a> {
    pub model: &'a Model,
    pub groups: &'a [Entries<'a>],
    pub reach: Reach,
    pub options: &'a Options,
    pub control: &'a Control,
}

/// What a stage found.
#[derive(Default)]
pub(super) struct Report {
    /// For each condition, the first task that found something, and what.
    pub findings: [Option<(usize, Finding)>; 3],
    /// For each condition, how many matrices the stage has: one for each U, τ or γ.
    pub instances: [usize; 3],
    pub stopped: Option<Stopped>,
}

enum Task<'a> {
    Gram(&'a Gram<'a>, Range<usize>),
    Batch(&'a Entries<'a>, Batch<'a>),
}

impl Task<'_> {
    /// The index of its condition, from 0.
    fn slot(&self) -> usize {
        match self {
            Self::Gram(..) => 0,
            Self::Batch(_, batch) => batch.condition() - 1,
        }
    }

    fn cost(&self) -> usize {
        match self {
            Self::Gram(_, rows) => rows.clone().sum(),
            Self::Batch(_, batch) => batch.evaluations(),
        }
    }
}

impl Report {
    fn note(&mut self, task: usize, slot: usize, finding: Finding) {
        let slot = match &finding {
            Finding::Failure { condition, .. } => condition.number() - 1,
            _ => slot,
        };
        self.findings[slot].get_or_insert((task, finding));
    }
}

impl Stage<'_> {
    /// The fuel of a task, whose share is the sum of some fractions.
    fn fuel(&self, fractions: &[(usize, usize)]) -> Fuel {
        let share = |&(part, whole): &(usize, usize)| FUEL * part as u64 / whole.max(1) as u64;
        let amount = match self.options.is_patient() {
            true => u64::MAX,
            false => fractions.iter().map(share).sum(),
        };
        self.interruptible(amount)
    }

    fn interruptible(&self, amount: u64) -> Fuel {
        let control = self.control.clone();
        Fuel::until(amount, move || control.check().is_err())
    }

    /// Runs a task unless the search is stopped. An error may then be due to the stop itself.
    fn attempt<T>(
        &self,
        task: impl FnOnce() -> Result<T, Finding>,
    ) -> Result<Result<T, Finding>, Stopped> {
        self.control.check()?;
        match task() {
            result @ Err(Finding::Number(_)) => self.control.check().map(|()| result),
            result => Ok(result),
        }
    }

    /// `open` says which conditions have had no finding so far.
    pub(crate) fn run(&self, open: [bool; 3]) -> Report {
        let mut report = Report::default();
        report.stopped = self.examine(open, &mut report).err();
        report
    }

    fn examine(&self, open: [bool; 3], report: &mut Report) -> Result<(), Stopped> {
        let name = format!("matrices on {} vertices", self.reach.vertices);
        self.control.begin(&name, None);
        let blocks = self.attempt(|| self.blocks())?.unwrap_or_else(|finding| {
            report.note(0, 0, finding);
            Vec::new()
        });
        let share = [(1, blocks.len().isqrt() + 1)];
        let passes = blocks.par_iter().with_max_len(1).map(|(group, block)| {
            self.attempt(|| Gram::new(group, &block.rows, &self.fuel(&share)))
        });
        let grams = passes.collect::<Result<Vec<_>, _>>()?;
        report.instances[0] = blocks.len();
        let mut tasks = Vec::new();
        for ((group, block), gram) in blocks.iter().zip(&grams) {
            match gram {
                Ok(gram) => {
                    tasks.extend(strips(block.rows.len()).map(|rows| Task::Gram(gram, rows)))
                }
                Err(finding) => report.note(0, 0, finding.clone()),
            }
            for batch in block.batches(self.reach) {
                report.instances[batch.condition() - 1] += batch.instances();
                tasks.push(Task::Batch(group, batch));
            }
        }
        self.work(&name, &tasks, open, report)
    }

    /// The blocks of each group in turn.
    fn blocks(&self) -> Result<Vec<(&Entries<'_>, Block)>, Finding> {
        let of_group = |group: &Entries| {
            let allowance = self.interruptible((MAX_SHAPES / self.groups.len()) as u64);
            Catalogue::new(self.model, group.weights(), self.reach, allowance).blocks()
        };
        let lists: Result<Vec<_>, _> = self.groups.par_iter().map(of_group).collect();
        let paired = self.groups.iter().zip(lists?);
        Ok(paired
            .flat_map(|(group, list)| repeat(group).zip(list))
            .collect())
    }

    /// This shard's tasks, in order and numbered from 1. From the costliest down, each goes to the
    /// shard with the least work so far.
    fn share<'t>(&self, tasks: &'t [Task<'t>]) -> Vec<(usize, &'t Task<'t>)> {
        let shard = self.options.shard.unwrap_or_default();
        let shards = (1..=shard.of()).take(tasks.len());
        let mut loads: BinaryHeap<_> = shards.map(|index| Reverse((0, index))).collect();
        let numbered = (1..).zip(tasks);
        let mut share = numbered
            .sorted_by_key(|(_, task)| Reverse(task.cost()))
            .collect_vec();
        share.retain(|(_, task)| {
            loads.peek_mut().is_some_and(|mut lightest| {
                let Reverse((load, index)) = &mut *lightest;
                *load += task.cost();
                *index == shard.index()
            })
        });
        share.sort_unstable_by_key(|(number, _)| *number);
        share
    }

    fn work(
        &self,
        name: &str,
        tasks: &[Task],
        open: [bool; 3],
        report: &mut Report,
    ) -> Result<(), Stopped> {
        // A task after a finding for its condition cannot change the result. One for condition 3
        // still can, since it may find that condition 1 fails.
        let last = |open: bool| AtomicUsize::new(if open { usize::MAX } else { 0 });
        let last = [last(report.findings[0].is_none()), last(open[1])];
        let costs = tasks.iter().filter_map(|task| match task {
            Task::Gram(..) => None,
            Task::Batch(_, batch) => Some(batch.cost()),
        });
        let (batches, entries) = (costs.clone().count(), costs.sum::<usize>());
        let run = |(number, task): (usize, &Task)| {
            let bar = last.get(task.slot());
            let result = self.attempt(|| match task {
                _ if bar.is_some_and(|last| last.load(Relaxed) < number) => Ok(()),
                Task::Gram(gram, rows) => gram.check(rows.clone()),
                Task::Batch(group, batch) => batch.check(
                    group,
                    &self.fuel(&[(3, batches), (3 * batch.cost(), entries)]),
                ),
            });
            self.control.advance(task.cost() as u64).ok();
            if let (Ok(Err(_)), Some(last)) = (&result, bar) {
                last.fetch_min(number, Relaxed);
            }
            result.map(|result| result.map_err(|finding| (number, task.slot(), finding)))
        };
        let share = self.share(tasks);
        let steps = share.iter().map(|(_, task)| task.cost() as u64).sum();
        self.control.begin(name, Some(steps));
        let results: Vec<_> = share.into_par_iter().with_max_len(1).map(run).collect();
        let (results, mut stops): (Vec<_>, Vec<_>) = results.into_iter().partition_result();
        for (number, slot, finding) in results.into_iter().filter_map(Result::err) {
            report.note(number, slot, finding);
        }
        stops.pop().map_or(Ok(()), Err)
    }
}

/// Runs of rows that each have about [`TASK_ENTRIES`] entries left of the diagonal.
fn strips(rows: usize) -> impl Iterator<Item = Range<usize>> {
    let end = move |start: usize| (start * start + 2 * TASK_ENTRIES).isqrt().max(start + 1);
    let starts = std::iter::successors(Some(0), move |&start| Some(end(start)));
    (starts.take_while(move |&start| start < rows)).map(move |start| start..end(start).min(rows))
}
