//! Conditions 2 and 3, for several τ or γ that are examined on the same rows.

use super::catalogue::{Block, Reach};
use super::compare::Instance;
use super::entries::{Entries, Entry, Finding, of_each_row};
use super::gram::SPARE_ROWS;
use crate::kernel::matrix::Condition;
use crate::linear::{Fuel, Principal};
use crate::shape::Shape;
use itertools::{Itertools, chain};
use rustc_hash::FxHashSet;

/// Even a shape that leaves no room within the reach meets this many of the smallest rows.
const LEAST_ROWS: usize = 6;

/// About as many entries as one batch should evaluate.
const BATCH_ENTRIES: usize = 8000;

/// Instances of one condition, and the rows that they have room for.
pub(crate) struct Batch<'a> {
    rows: Vec<&'a Shape>,
    conditions: &'a [Condition],
}

type Square = Vec<Vec<Entry>>;

impl Block {
    pub(crate) fn batches(&self, reach: Reach) -> Vec<Batch<'_>> {
        let size = |condition: &Condition| {
            let added = condition
                .shape()
                .map(|shape| (shape.vertex_count() - shape.left().len(), shape.labels()));
            (condition.number(), added.unwrap_or_default())
        };
        let mut batches = Vec::new();
        for alike in self.conditions.chunk_by(|a, b| size(a) == size(b)) {
            let (_, (vertices, labels)) = size(&alike[0]);
            let fits = |row: &Shape| {
                row.vertex_count() + vertices <= reach.vertices
                    && row.labels() + labels <= reach.labels.into()
            };
            let (least, later) = self.rows.split_at(LEAST_ROWS.min(self.rows.len()));
            let rows = chain(least, later.iter().filter(|row| fits(row))).collect_vec();
            let chunks = alike.chunks(BATCH_ENTRIES.div_ceil(rows.len().pow(2)).max(4));
            batches.extend(chunks.map(|conditions| Batch {
                rows: rows.clone(),
                conditions,
            }));
        }
        batches
    }
}

impl Batch<'_> {
    /// 2 or 3.
    pub(crate) fn condition(&self) -> usize {
        self.conditions[0].number()
    }

    pub(crate) fn instances(&self) -> usize {
        self.conditions.len()
    }

    /// The number of entries that it evaluates, which leaves out half of a symmetric matrix.
    pub(crate) fn evaluations(&self) -> usize {
        let halves = if self.condition() == 2 { 2 } else { 1 };
        self.rows.len() * (self.rows.len() + 1) / 2 * (halves * self.conditions.len() + 1)
    }

    /// The number of entries of its matrices.
    pub(crate) fn cost(&self) -> usize {
        self.rows.len().pow(2) * (self.conditions.len() + 1)
    }

    fn entries(
        &self,
        entries: &Entries,
        condition: &Condition,
        fuel: &Fuel,
    ) -> Result<Square, Finding> {
        let columns = self.rows.iter().map(|row| row.transpose()).collect_vec();
        // λ is invariant under transposing, so only H_τ needs its entries left of the diagonal.
        let is_symmetric = !matches!(condition, Condition::Middle(_));
        let first = |row: usize| if is_symmetric { row } else { 0 };
        let of_row = |row: usize| {
            fuel.check()?;
            let start = condition.after(self.rows[row])?;
            let mut line = vec![0; first(row)];
            for column in &columns[first(row)..] {
                line.push(entries.of(&start, column)?);
            }
            Ok(line)
        };
        let square = of_each_row(columns.len(), columns.len(), of_row)?;
        let entry = |i: usize, j: usize| {
            if j < first(i) {
                square[j][i]
            } else {
                square[i][j]
            }
        };
        Ok(tabulate(square.len(), entry))
    }

    /// Examines each instance at each point, spending at most `fuel` in all.
    pub(crate) fn check(&self, entries: &Entries, fuel: &Fuel) -> Result<(), Finding> {
        let gram = self.entries(entries, &Condition::Semidefinite, fuel)?;
        let mut passed = FxHashSet::default();
        for condition in self.conditions {
            let other = self.entries(entries, condition, fuel)?;
            let column = |at: usize| other.iter().map(|line| line[at]).collect_vec();
            let profile = |&row: &usize| (&gram[row], &other[row], column(row));
            let distinct = (0..self.rows.len()).unique_by(profile).collect_vec();
            let squares = [&gram, &other]
                .map(|square| tabulate(distinct.len(), |i, j| square[distinct[i]][distinct[j]]));
            let norms = entries.norms(condition);
            if !passed.insert((squares.clone(), norms.clone())) {
                continue;
            }
            let rows = distinct.iter().map(|&row| self.rows[row]).collect_vec();
            // Once the powers of n are divided out, most points give the same instance.
            let mut last = None;
            for (point, norm) in norms.into_iter().enumerate() {
                let [gram, other] = (squares.each_ref())
                    .map(|own| tabulate(own.len(), |i, j| entries.value(own[i][j], point)));
                let instance = Instance {
                    condition: condition.number(),
                    gram,
                    other,
                    norm,
                };
                let instance = instance
                    .levelled()
                    .map_or_else(|| instance.cleared(fuel), Ok)?;
                if last.as_ref() == Some(&instance) {
                    continue;
                }
                if let Some((condition, rows)) = examine(&instance, condition, &rows, fuel)? {
                    return Err(Finding::Failure {
                        point: entries.points()[point].clone(),
                        condition: Box::new(condition),
                        rows,
                    });
                }
                last = Some(instance);
            }
        }
        Ok(())
    }
}

fn tabulate<T>(size: usize, entry: impl Fn(usize, usize) -> T) -> Vec<Vec<T>> {
    let line = |row| (0..size).map(|column| entry(row, column)).collect();
    (0..size).map(line).collect()
}

/// The condition that an instance fails, with rows that show it.
fn examine(
    instance: &Instance,
    condition: &Condition,
    rows: &[&Shape],
    fuel: &Fuel,
) -> Result<Option<(Condition, Vec<Shape>)>, Finding> {
    let all = (0..rows.len()).collect_vec();
    let chosen = |support: Vec<usize>| {
        let chosen = support.into_iter().chain(0..rows.len().min(SPARE_ROWS));
        chosen.sorted().dedup().map(|row| rows[row].clone())
    };
    if let Some(vectors) = instance.failure(&all, fuel)? {
        let support = vectors.into_iter().flatten().map(|(row, _)| row).collect();
        return Ok(Some((condition.clone(), chosen(support).collect())));
    }
    // H^γ is H_V on the rows σ∘γ, and the test above is complete only if it is semidefinite.
    let other = Principal {
        matrix: &instance.other,
        rows: &all,
    };
    if let Condition::Gamma(gamma) = condition
        && let Some(vector) = other.negative_vector(fuel)?
    {
        let rows = chosen(vector.into_iter().map(|(row, _)| row).collect());
        let rows = rows.map(|row| row.compose(gamma)).try_collect()?;
        return Ok(Some((Condition::Semidefinite, rows)));
    }
    Ok(None)
}
