//! Condition 1 on many rows, without holding H_U in memory.
//!
//! A first pass finds pivots at each point from the diagonal and the pivots' own columns. H_U is
//! then positive semidefinite exactly if each other entry is the one that the pivots predict.
//! Those checks are independent, and rows that agree on the pivots have the same predictions.

use super::entries::{Entries, Entry, Finding, of_each_row};
use crate::kernel::matrix::Condition;
use crate::linear::{Elimination, Fuel, SparseVector, apply, common_denominator};
use crate::number::Value;
use crate::shape::Shape;
use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::FxHashSet;
use std::ops::Range;
use std::sync::RwLock;

/// How many small rows join those of a failure, in case fewer of them show it too.
pub(super) const SPARE_ROWS: usize = 24;

/// H_U after the first pass.
pub(crate) struct Gram<'a> {
    entries: &'a Entries<'a>,
    rows: &'a [Shape],
    transposes: Vec<Shape>,
    diagonal: Vec<Entry>,
    /// At each point, what all entries are multiplied by to clear their denominators.
    scales: Vec<Value>,
    /// The column of each row that is a pivot at some point.
    columns: IndexMap<usize, Vec<Entry>>,
    /// For each row, the first one that agrees with it on the diagonal and on those columns.
    leaders: Vec<usize>,
    /// For each leader and each point, the vector that H_U must send to 0.
    nulls: IndexMap<usize, Vec<SparseVector<Value>>>,
    /// Two leaders and the entry that was found right for them.
    confirmed: RwLock<FxHashSet<[usize; 3]>>,
}

impl<'a> Gram<'a> {
    /// The first pass. It fails if it and the checks together would need more than `fuel`.
    pub(crate) fn new(
        entries: &'a Entries<'a>,
        rows: &'a [Shape],
        fuel: &Fuel,
    ) -> Result<Self, Finding> {
        let transposes = rows.iter().map(Shape::transpose).collect_vec();
        let diagonal = of_each_row(rows.len(), 1, |row| {
            entries.of(&rows[row], &transposes[row])
        })?;
        let distinct = diagonal.iter().copied().unique().collect_vec();
        let points = 0..entries.points().len();
        let scale = |point| {
            let values = distinct.iter().map(|&entry| entries.value(entry, point));
            common_denominator(values.collect_vec().iter(), fuel)
        };
        let scales = points.clone().map(scale).try_collect()?;
        let mut gram = Self {
            entries,
            rows,
            transposes,
            diagonal,
            scales,
            columns: IndexMap::new(),
            leaders: Vec::new(),
            nulls: IndexMap::new(),
            confirmed: RwLock::default(),
        };
        let eliminations: Vec<_> = points
            .map(|point| gram.find_pivots(point, fuel))
            .try_collect()?;
        let pivots = gram.columns.keys().copied().collect_vec();
        let mut first = IndexMap::new();
        gram.leaders = (0..rows.len())
            .map(|row| *first.entry(gram.key(row, &pivots)).or_insert(row))
            .collect();
        for leader in first.into_values() {
            let null = |(point, elimination): (usize, &Elimination<Value>)| {
                let residual =
                    elimination.residual(leader, |column| gram.value(leader, column, point))?;
                match residual.sign.is_eq() {
                    true => Ok(residual.vector),
                    false => Err(gram.failure(point, &[leader])),
                }
            };
            let nulls = eliminations.iter().enumerate().map(null).try_collect()?;
            gram.nulls.insert(leader, nulls);
        }
        // Each pair of leaders has at least one entry to check.
        let coefficients = gram.nulls.values().flatten().flatten().map(|(_, z)| z);
        let size: u64 = coefficients.filter(|z| !z.is_zero()).map(Value::size).sum();
        let largest = distinct.iter().map(|&own| gram.scaled(own, 0).size()).max();
        fuel.spend(size.saturating_mul(largest.unwrap_or(1) * gram.nulls.len() as u64) / 2)?;
        Ok(gram)
    }

    fn scaled(&self, entry: Entry, point: usize) -> Value {
        let (value, scale) = (self.entries.value(entry, point), &self.scales[point]);
        if scale.is_one() { value } else { value * scale }
    }

    /// All that the residual of a row depends on.
    fn key(&self, row: usize, pivots: &[usize]) -> Vec<Entry> {
        pivots
            .iter()
            .map(|pivot| self.columns[pivot][row])
            .chain([self.diagonal[row]])
            .collect()
    }

    /// An entry on the diagonal or in a pivot's column.
    fn value(&self, row: usize, column: usize, point: usize) -> Value {
        let entry = if row == column {
            self.diagonal[row]
        } else {
            self.columns[&column][row]
        };
        self.scaled(entry, point)
    }

    fn find_pivots<'f>(
        &mut self,
        point: usize,
        fuel: &'f Fuel,
    ) -> Result<Elimination<'f, Value>, Finding> {
        let mut elimination = Elimination::new(fuel);
        let mut seen = FxHashSet::default();
        for row in 0..self.rows.len() {
            if !seen.insert(self.key(row, elimination.pivots())) {
                continue;
            }
            let sign = elimination
                .take(row, |column| self.value(row, column, point))?
                .sign;
            if sign.is_lt() {
                return Err(self.failure(point, &[row]));
            }
            if sign.is_gt() && !self.columns.contains_key(&row) {
                let entry = |other| self.entries.of(&self.rows[other], &self.transposes[row]);
                self.columns
                    .insert(row, of_each_row(self.rows.len(), 1, entry)?);
            }
        }
        Ok(elimination)
    }

    /// Checks the entries left of the diagonal in some rows.
    pub(crate) fn check(&self, rows: Range<usize>) -> Result<(), Finding> {
        // Most keys recur, and this spares the threads from meeting at the lock for each.
        let mut seen = FxHashSet::default();
        for (row, column) in rows.flat_map(|row| (0..row).map(move |column| (row, column))) {
            let entry = self.entries.of(&self.rows[row], &self.transposes[column])?;
            let key = [self.leaders[row], self.leaders[column], entry];
            let is_confirmed = || self.confirmed.read().is_ok_and(|all| all.contains(&key));
            if seen.insert(key) && !is_confirmed() {
                self.confirm(row, column, entry)?;
                _ = self.confirmed.write().map(|mut all| all.insert(key));
            }
        }
        Ok(())
    }

    fn confirm(&self, row: usize, column: usize, entry: Entry) -> Result<(), Finding> {
        for (point, null) in self.nulls[&self.leaders[row]].iter().enumerate() {
            // The last coefficient is the row's own, even if its leader is also a pivot.
            let Some(((_, own), pivots)) = null.split_last() else {
                continue;
            };
            let value = |pivot| self.value(column, pivot, point);
            let predicted = apply(pivots, value, &Fuel::new(u64::MAX))?;
            if -predicted != own.checked_mul(&self.scaled(entry, point))? {
                return Err(self.failure(point, &[row, column]));
            }
        }
        Ok(())
    }

    fn failure(&self, point: usize, culprits: &[usize]) -> Finding {
        let pivots = self.columns.keys().copied().collect_vec();
        let spare = (0..self.rows.len())
            .unique_by(|&row| self.key(row, &pivots))
            .take(SPARE_ROWS);
        let rows = spare
            .chain(pivots.iter().chain(culprits).copied())
            .sorted()
            .dedup();
        Finding::Failure {
            point: self.entries.points()[point].clone(),
            condition: Box::new(Condition::Semidefinite),
            rows: rows.map(|row| self.rows[row].clone()).collect(),
        }
    }
}
