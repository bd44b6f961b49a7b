//! A sum over the gluings of pairs of shapes, which threads reduce a chunk at a time.
//!
//! Chunks are cut and tallied in one order, so the threads have no effect on the result.

use super::reduction::{Chunk, Glued, Pair, Reduced};
use super::tally::Tally;
use super::{Algebra, AlgebraError, MAX_EXPANSION, Matrix};
use crate::number::{Value, Written};
use crate::shape::Shape;
use crate::shape::pattern::Gluing;
use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::FxBuildHasher;
use std::mem::take;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const GLUINGS_IN_CHUNK: usize = 512;
const CHUNKS_IN_ROUND: usize = 64;

pub(super) struct Sum<'a> {
    algebra: &'a Algebra<'a>,
    factors: IndexSet<Written, FxBuildHasher>,
    filling: Chunk<'a>,
    full: Vec<Chunk<'a>>,
    /// From the last round. It is tallied while the next is reduced.
    reduced: Vec<Reduced>,
    tally: Tally,
    ways: AtomicU64,
}

impl<'a> Sum<'a> {
    /// For a sum that will have this many gluings.
    pub(crate) fn new(algebra: &'a Algebra<'a>, gluings: u64) -> Self {
        Self {
            algebra,
            factors: IndexSet::default(),
            filling: Chunk::default(),
            full: Vec::new(),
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
        let pair = Pair {
            left: left.clone(),
            right,
            factor: self.factors.insert_full(Written(factor)).0,
        };
        self.filling.pairs.push(pair.clone());
        Gluing::each_up_to_symmetry(&[left, right], |gluing, weight| {
            if self.filling.gluings.len() == GLUINGS_IN_CHUNK {
                self.close_chunk()?;
                self.filling.gluings.reserve(GLUINGS_IN_CHUNK);
                self.filling.pairs.push(pair.clone());
            }
            self.filling.gluings.push(Glued {
                pair: self.filling.pairs.len() as u32 - 1,
                weight: weight as u32,
                images: smallvec::SmallVec::from_slice(gluing.images(1)),
            });
            Ok(())
        })
    }

    fn close_chunk(&mut self) -> Result<(), AlgebraError> {
        self.full.push(take(&mut self.filling));
        if self.full.len() == CHUNKS_IN_ROUND {
            self.round()?;
        }
        Ok(())
    }

    /// Reduces the full chunks, and tallies those before them.
    fn round(&mut self) -> Result<(), AlgebraError> {
        let (algebra, chunks, earlier) =
            (self.algebra, take(&mut self.full), take(&mut self.reduced));
        let is_worth_threads = algebra.uses_threads && !earlier.is_empty() && !chunks.is_empty();
        let tally = || earlier.into_iter().try_for_each(|one| self.tally.add(one));
        let reduce = || algebra.each(&chunks, |chunk| chunk.reduce(algebra, &self.ways));
        let (tallied, reduced) = match is_worth_threads {
            true => rayon::join(tally, reduce),
            false => (tally(), reduce()),
        };
        tallied?;
        // Which chunk meets this limit depends on timing, so it comes before their other errors.
        if self.ways.load(Relaxed) > MAX_EXPANSION {
            return Err(AlgebraError::TooManyWays);
        }
        self.reduced = reduced.into_iter().try_collect()?;
        Ok(())
    }

    pub(crate) fn finish(mut self) -> Result<Matrix, AlgebraError> {
        self.full.push(take(&mut self.filling));
        while !(self.full.is_empty() && self.reduced.is_empty()) {
            self.round()?;
        }
        let factors = self.factors.into_iter().map(|f| f.0).collect_vec();
        self.tally.matrix(self.algebra, &factors)
    }
}
