//! Long lists with few distinct items, made on all threads.

use indexmap::IndexSet;
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;
use std::convert::Infallible;
use std::hash::Hash;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Few items are costly ones, so they too are shared out.
const RUNS: usize = 256;
const LEAST_IN_RUN: usize = 16;

pub(crate) struct Numbered<T> {
    /// In order of first occurrence.
    pub distinct: Vec<T>,
    /// The place of each item in `distinct`.
    pub numbers: Vec<u32>,
}

impl<T> Numbered<T> {
    pub(crate) fn get(&self, place: usize) -> &T {
        &self.distinct[self.numbers[place] as usize]
    }

    pub(crate) fn map<U>(self, change: impl Fn(T) -> U) -> Numbered<U> {
        Numbered {
            distinct: self.distinct.into_iter().map(change).collect(),
            numbers: self.numbers,
        }
    }
}

impl<T: Hash + Eq> FromIterator<T> for Numbered<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut distinct = IndexSet::<T, FxBuildHasher>::default();
        let number = |item| distinct.insert_full(item).0 as u32;
        Self {
            numbers: items.into_iter().map(number).collect(),
            distinct: distinct.into_iter().collect(),
        }
    }
}

impl<T: Hash + Eq + Send> Numbered<T> {
    /// The first `count` items, made on all threads.
    pub(crate) fn of_each(count: usize, item: impl Fn(usize) -> T + Sync) -> Self {
        let Ok(all) = Self::try_each(count, |place| Ok::<_, Infallible>(item(place)));
        all
    }

    /// The same, or the error of the first that fails.
    pub(crate) fn try_each<E: Send>(
        count: usize,
        item: impl Fn(usize) -> Result<T, E> + Sync,
    ) -> Result<Self, E> {
        let first_failure = AtomicUsize::new(usize::MAX);
        let length = (count / RUNS).max(LEAST_IN_RUN);
        let run = |start: usize| {
            let places = start..count.min(start + length);
            let needed = places.take_while(|_| start < first_failure.load(Relaxed));
            let run: Result<Self, E> = needed.map(&item).collect();
            run.inspect_err(|_| _ = first_failure.fetch_min(start, Relaxed))
        };
        let starts = (0..count).into_par_iter().step_by(length);
        let mut distinct = IndexSet::<T, FxBuildHasher>::default();
        let mut numbers = Vec::with_capacity(count);
        for run in starts.map(run).collect::<Vec<_>>() {
            let run = run?;
            let number = |item| distinct.insert_full(item).0 as u32;
            let renumbered: Vec<u32> = run.distinct.into_iter().map(number).collect();
            numbers.extend(run.numbers.iter().map(|&old| renumbered[old as usize]));
        }
        Ok(Self {
            distinct: distinct.into_iter().collect(),
            numbers,
        })
    }
}
