//! Long lists with few distinct items.

use indexmap::IndexSet;
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;
use std::hash::Hash;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

const ITEMS_IN_RUN: usize = 1024;

pub(super) struct Numbered<T> {
    /// In order of first occurrence.
    pub distinct: Vec<T>,
    /// The place of each item in `distinct`.
    pub numbers: Vec<u32>,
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
    /// The first `count` items, made on all threads, or the error of the first that fails.
    pub fn make<E: Send>(
        count: usize,
        item: impl Fn(usize) -> Result<T, E> + Sync,
    ) -> Result<Self, E> {
        let first_failure = AtomicUsize::new(usize::MAX);
        let run = |start: usize| {
            let places = start..count.min(start + ITEMS_IN_RUN);
            let needed = places.take_while(|_| start < first_failure.load(Relaxed));
            let run: Result<Self, E> = needed.map(&item).collect();
            run.inspect_err(|_| _ = first_failure.fetch_min(start, Relaxed))
        };
        let starts = (0..count).into_par_iter().step_by(ITEMS_IN_RUN);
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
