//! Collects like terms by counting, and forms the coefficients at the end.

use super::matrix::Terms;
use super::reduction::{Multiplier, Reduced};
use super::{Algebra, AlgebraError, MAX_PRODUCT_TERMS, Matrix};
use crate::number::{NumberError, Value};
use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;
use std::iter::zip;

/// Multipliers by number, each with how often it occurs. One may be listed several times.
type Counts = SmallVec<[(u32, u32); 2]>;

/// How many terms one thread gives their coefficients at a time.
const TERMS_AT_A_TIME: usize = 4096;

/// The shapes of a product in order of first occurrence, with what multiplies each.
pub(super) struct Tally {
    /// Their coefficients are filled in at the end.
    shapes: Terms,
    counts: Vec<Counts>,
    multipliers: IndexSet<Multiplier, FxBuildHasher>,
}

impl Tally {
    /// Growing a large table costs as much as filling it.
    pub(crate) fn with_room(terms: usize) -> Self {
        Self {
            shapes: Terms::with_capacity_and_hasher(terms, FxBuildHasher),
            counts: Vec::with_capacity(terms),
            multipliers: IndexSet::default(),
        }
    }

    pub(crate) fn add(&mut self, reduced: Reduced) -> Result<(), AlgebraError> {
        let numbers = (reduced.multipliers.into_iter())
            .map(|multiplier| self.multipliers.insert_full(multiplier).0 as u32)
            .collect_vec();
        for share in reduced.shares {
            let multiplier = numbers[share.multiplier as usize];
            let (place, _) = self.shapes.insert_full(share.shape, Value::ZERO);
            if place == self.counts.len() {
                self.counts.push(Counts::new());
            }
            let counts = &mut self.counts[place];
            let mut recent = counts.iter_mut().rev().take(8);
            match recent.find(|(known, _)| *known == multiplier) {
                Some((_, count)) => *count += share.count,
                None => counts.push((multiplier, share.count)),
            }
        }
        if self.shapes.len() > MAX_PRODUCT_TERMS {
            return Err(AlgebraError::TooManyTerms);
        }
        Ok(())
    }

    /// The sum, if the pairs of terms have these `factors`.
    pub(crate) fn matrix(
        mut self,
        algebra: &Algebra,
        factors: &[Value],
    ) -> Result<Matrix, AlgebraError> {
        let multipliers = self.multipliers.iter().collect_vec();
        let values = algebra.each(&multipliers, |part| part.value(factors, algebra.model));
        let values: Vec<Value> = values.into_iter().try_collect()?;
        let runs = self.counts.chunks(TERMS_AT_A_TIME).collect_vec();
        let mut places = self.shapes.values_mut();
        for run in algebra.each(&runs, |run| coefficients(run, &values)) {
            zip(run?, &mut places).for_each(|(value, place)| *place = value);
        }
        self.shapes.shrink_to(2 * self.shapes.len());
        Ok(Matrix::new(self.shapes))
    }
}

fn coefficients(terms: &[Counts], values: &[Value]) -> Result<Vec<Value>, NumberError> {
    let mut known = FxHashMap::default();
    let sum = |counts: &Counts| {
        counts.iter().try_fold(Value::ZERO, |sum, &(value, count)| {
            let times = Value::from(i64::from(count));
            sum.checked_add(&values[value as usize].checked_mul(&times)?)
        })
    };
    let coefficient = |counts| known.entry(counts).or_insert_with(|| sum(counts)).clone();
    terms.iter().map(coefficient).collect()
}
