//! Lists each shape of a class once, for any model.
//!
//! A *frame* fixes how many vertices of each type are interior, shared or on one side. Its *slots*
//! are the input entries among those vertices, and a shape is a *filling* of each slot.
//!
//! The interior is built vertex by vertex, by canonical augmentation. The vertices of U and V are
//! then attached in each way that is greatest in its orbit under the interior's automorphisms.
//! The last few slots are never branched on: hundreds of their fillings are tested at once, one
//! in each *lane* of a wide word.

mod augment;
mod batch;
mod burnside;
mod census;
mod class;
mod demands;
mod elements;
mod frame;
mod lanes;
mod lines;
mod outline;
mod parallel;
mod piece;
mod query;
mod shard;
mod slots;
mod symmetry;
mod table;
mod tail;
mod walk;

pub(crate) use census::Census;
pub(crate) use class::LightSets;
pub(crate) use piece::{PROGRESS_STEPS, Piece, Purpose};
pub use query::Class;
pub(crate) use query::{EnumerationError, MAX_ENUMERATED_VERTICES, Query};
pub use shard::Shard;

use super::{Model, Shape, Weights};
use frame::Frame;
use std::ops::ControlFlow;

/// The most shapes that an enumeration may be expected to try: centuries of work for one core.
const MAX_ESTIMATE: f64 = 1e19;

/// The shapes that a [`Query`] asks for, each once up to isomorphism, in a fixed order.
///
/// They are not in canonical form. Memory does not grow with their number.
pub(crate) struct Enumeration<'a> {
    model: &'a Model,
    frames: Vec<Frame>,
    estimate: f64,
}

fn estimate(frames: &[Frame]) -> f64 {
    frames
        .iter()
        .map(|frame| frame.estimate() * frame.overlaps())
        .sum()
}

impl<'a> Enumeration<'a> {
    /// Settles every comparison of weights that the class needs, and refuses absurd sizes.
    pub(crate) fn new(
        model: &'a Model,
        weights: &Weights,
        query: &Query,
    ) -> Result<Self, EnumerationError> {
        Self::with(model, &LightSets::new(model, weights, query)?, query)
    }

    /// The same, once the comparisons are settled.
    pub(crate) fn with(
        model: &'a Model,
        light: &LightSets,
        query: &Query,
    ) -> Result<Self, EnumerationError> {
        let frames = frame::frames(model, light, query)?;
        let estimate = estimate(&frames);
        if estimate > MAX_ESTIMATE {
            return Err(EnumerationError::TooLarge("shapes"));
        }
        Ok(Self {
            model,
            frames,
            estimate,
        })
    }

    /// Takes out the frames whose shapes can be counted without a search, and returns that count.
    pub(crate) fn take_countable(&mut self) -> u64 {
        let mut total = 0_u64;
        self.frames.retain(|frame| {
            let sum = frame.skeletons().next().and_then(|skeleton| {
                // Past this, the number of skeletons may have been rounded.
                let copies = u32::try_from(frame.overlaps() as u64).ok()?;
                total.checked_add(burnside::count(frame, &skeleton)?.checked_mul(copies.into())?)
            });
            total = sum.unwrap_or(total);
            sum.is_none()
        });
        self.estimate = estimate(&self.frames);
        total
    }

    /// Roughly how many shapes will be tried, in the class or not. It is low for sparse shapes.
    pub(crate) fn estimate(&self) -> u64 {
        self.estimate.ceil() as u64
    }

    /// Lends each shape to `visit`, on this thread, until it breaks.
    pub(crate) fn for_each<B>(
        &self,
        mut visit: impl FnMut(&Shape) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.pieces(Shard::WHOLE, Purpose::Visiting, |piece| {
            piece.for_each(&mut visit)
        })
    }
}
