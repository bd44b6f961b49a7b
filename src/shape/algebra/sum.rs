//! A sum over the gluings of pairs of shapes, which threads reduce a chunk at a time.
//!
//! Chunks are cut and tallied in one order, so the threads have no effect on the result.

use super::reduction::{Glued, Pair, Reduced, reduce};
use super::tally::Tally;
use super::{Algebra, AlgebraError, MAX_EXPANSION, Matrix};
use crate::number::{Value, Written};
use crate::shape::Shape;
use crate::shape::pattern::Gluing;
use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::FxBuildHasher;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const GLUINGS_IN_CHUNK: usize = 512;
const GLUINGS_IN_ROUND: usize = 64 * GLUINGS_IN_CHUNK;

pub(super) struct Sum<'a> {
    algebra: &'a Algebra<'a>,
    factors: IndexSet<Written, FxBuildHasher>,
    waiting: Vec<Glued<'a>>,
    /// From the last round. It is tallied while the next is reduced.
    reduced: Vec<Reduced>,
    tally: Tally,
    ways: AtomicU64,
}

/// Adds the gluings of two shapes to `ways`, and fails if that passes the limit.
pub(super) fn count_gluings(ways: &mut u64, pair: [&Shape; 2]) -> Result<(), AlgebraError> {
    *ways = Gluing::count(&pair)?.saturating_add(*ways);
    within_limit(*ways)
}

pub(super) fn within_limit(ways: u64) -> Result<(), AlgebraError> {
    match ways > MAX_EXPANSION {
        true => Err(AlgebraError::TooManyWays),
        false => Ok(()),
    }
}

impl<'a> Sum<'a> {
    /// For a sum that will have this many gluings.
    pub(crate) fn new(algebra: &'a Algebra<'a>, gluings: u64) -> Self {
        Self {
            algebra,
            factors: IndexSet::default(),
            waiting: Vec::new(),
            reduced: Vec::new(),
            tally: Tally::with_room(gluings as usize / 2),
            ways: gluings.into(),
        }
    }

    /// Adds `factor` times the sum over the injective maps of each gluing of two shapes.
    pub(crate) fn add(
        &mut self,
        left: &Arc<Shape>,
        right: &'a Shape,
        factor: Value,
    ) -> Result<(), AlgebraError> {
        let pair = Arc::new(Pair {
            left: left.clone(),
            right,
            factor: self.factors.insert_full(Written(factor)).0,
        });
        Gluing::each_up_to_symmetry(&[left, right], |gluing, weight| {
            if self.waiting.len() == GLUINGS_IN_ROUND {
                self.round()?;
            }
            self.waiting.push(Glued {
                pair: pair.clone(),
                weight: weight as u32,
                images: smallvec::SmallVec::from_slice(gluing.images(1)),
            });
            Ok(())
        })
    }

    /// Reduces the waiting gluings, and tallies those before them.
    fn round(&mut self) -> Result<(), AlgebraError> {
        let (algebra, earlier) = (self.algebra, std::mem::take(&mut self.reduced));
        let chunks = self.waiting.chunks(GLUINGS_IN_CHUNK).collect_vec();
        let is_worth_threads = algebra.uses_threads && !earlier.is_empty() && !chunks.is_empty();
        let tally = || earlier.into_iter().try_for_each(|one| self.tally.add(one));
        let reduce = || algebra.each(&chunks, |chunk| reduce(algebra, chunk, &self.ways));
        let (tallied, reduced) = match is_worth_threads {
            true => rayon::join(tally, reduce),
            false => (tally(), reduce()),
        };
        tallied?;
        // Which chunk meets this limit depends on timing, so it comes before their other errors.
        within_limit(self.ways.load(Relaxed))?;
        self.reduced = reduced.into_iter().try_collect()?;
        self.waiting.clear();
        Ok(())
    }

    pub(crate) fn finish(mut self) -> Result<Matrix, AlgebraError> {
        while !(self.waiting.is_empty() && self.reduced.is_empty()) {
            self.round()?;
        }
        let factors = self.factors.into_iter().map(|f| f.0).collect_vec();
        self.tally.matrix(self.algebra, &factors)
    }
}
