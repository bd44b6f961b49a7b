//! The top of the search tree, which cuts the work into pieces of bounded size.

use super::batch::{Batch, Batches};
use super::frame::Frame;
use super::lanes::Lanes;
use super::lines::Lines;
use super::walk::{Driver, Node, Walk};
use super::{Enumeration, Shard};
use crate::shape::{Model, Shape};
use std::ops::ControlFlow;

/// The shapes that one piece is expected to try, at most. Pieces are made smaller
/// if a shard would otherwise get too few of them for its share to be even.
const PIECE_SIZE: f64 = 16_384.0;
const MIN_PIECE_SIZE: f64 = 256.0;
const PIECES_PER_SHARD: f64 = 1024.0;

/// Counting is so quick that smaller pieces would keep threads waiting for one another.
const COUNTED_PIECE_SIZE: f64 = 262_144.0;

/// The most that an estimate is divided by for the orders of interior vertices. Sparse shapes have
/// so many automorphisms that the full number would make their pieces huge.
const MAX_ORDERINGS: f64 = 32.0;

/// About what [`Piece::progress`] adds up to over a whole enumeration.
pub(crate) const PROGRESS_STEPS: u64 = 1 << 50;

/// What the pieces of an enumeration are for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Visiting,
    /// Every shape becomes a line of text.
    Writing,
    /// No class depends on where the shared vertices stand in U and V. So one skeleton of each
    /// frame is searched, and its shapes are counted once for every skeleton.
    Counting,
}

impl Purpose {
    /// How many skeletons of a frame one stands for. A bound keeps the counts within a word.
    fn copies(self, frame: &Frame) -> u64 {
        match (self, frame.overlaps() as u64) {
            (Self::Counting, overlaps @ ..=4096) => overlaps,
            _ => 1,
        }
    }
}

/// A run of consecutive shapes of an enumeration, small enough to hold in memory. It may be empty.
pub(crate) struct Piece<'a, 'w, 'l> {
    walk: &'a mut Walk<'w>,
    node: Node<'a>,
    place: &'a mut Place<'l>,
}

/// Where in an enumeration a piece lies.
struct Place<'a> {
    model: &'a Model,
    /// The estimate of the whole.
    total: f64,
    index: u64,
    /// How many shapes each of the skeleton's own stands for.
    copies: u64,
    /// The skeleton's writer, once it is needed.
    lines: Option<Lines<'a>>,
}

impl Piece<'_, '_, '_> {
    /// Its place among the pieces of the whole enumeration, which all K shards cut alike.
    pub(crate) fn index(&self) -> u64 {
        self.place.index
    }

    /// Its estimated share of the whole enumeration, out of [`PROGRESS_STEPS`].
    pub(crate) fn progress(&self) -> u64 {
        let (frame, node) = (self.walk.frame, &self.node);
        let symmetry = frame.orderings(node.stage) * (node.ties.len() + 1) as f64;
        let share = frame.slots.ways(node.position, node.budget) * self.place.copies as f64
            / symmetry
            / self.place.total;
        (share.min(1.0) * PROGRESS_STEPS as f64) as u64
    }

    /// Lends each shape to `visit` until it breaks.
    pub(crate) fn for_each<B>(
        self,
        mut visit: impl FnMut(&Shape) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.batches(|mut batch, _| batch.for_each(|_, shape| visit(shape)))
    }

    /// Counts the shapes that pass `filter`, and adds a line for each to `text`.
    pub(crate) fn select<E>(
        self,
        mut filter: Option<impl FnMut(&Shape) -> Result<bool, E>>,
        mut text: Option<&mut String>,
    ) -> Result<u64, E> {
        let (mut count, copies) = (0, self.place.copies);
        let flow = self.batches(|mut batch, place| {
            if let Some(filter) = &mut filter {
                let mut passed = Lanes::NONE;
                batch.for_each(|lane, shape| {
                    if filter(shape).map_or_else(ControlFlow::Break, ControlFlow::Continue)? {
                        passed.insert(lane);
                    }
                    ControlFlow::Continue(())
                })?;
                batch.lanes = passed;
            }
            count += batch.lanes.len();
            if let Some(text) = &mut text {
                let new = || Lines::new(place.model, batch.base);
                place.lines.get_or_insert_with(new).write(&batch, text);
            }
            ControlFlow::Continue(())
        });
        flow.break_value().map_or(Ok(count * copies), Err)
    }

    fn batches<B>(
        self,
        mut visit: impl FnMut(Batch, &mut Place) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let Self { walk, node, place } = self;
        let kept = walk.shape.edges().len();
        let flow = walk.branch(node, &mut Batches(|batch: Batch| visit(batch, place)));
        if flow.is_break() {
            // The search was left half way, and later pieces need it as it was.
            walk.shape.truncate(kept);
            walk.values[node.position..].fill(0);
        }
        flow
    }
}

impl Enumeration<'_> {
    /// Whether the whole is so little work that threads would only slow it down.
    pub(super) fn is_small(&self) -> bool {
        let is_one_piece = |frame: &Frame| fits(PIECE_SIZE, frame, 0, 0, frame.slots.budget);
        self.estimate < PIECE_SIZE && self.frames.iter().all(is_one_piece)
    }

    /// Hands each piece of a shard in turn to `visit`, which may skip it at no cost. The order of
    /// the shapes does not depend on where the pieces are cut.
    pub(crate) fn pieces<B>(
        &self,
        shard: Shard,
        purpose: Purpose,
        visit: impl FnMut(Piece) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let searched = |frame: &Frame| frame.overlaps() / purpose.copies(frame) as f64;
        let work = |frame: &Frame| frame.estimate() * searched(frame);
        let share = self.frames.iter().map(work).sum::<f64>() / shard.of() as f64;
        let least = match shard.of() {
            1 => PIECE_SIZE,
            _ => MIN_PIECE_SIZE,
        };
        let most = match purpose {
            Purpose::Counting => COUNTED_PIECE_SIZE,
            _ => PIECE_SIZE,
        };
        let mut cutter = Cutter {
            visit,
            shard,
            size: (share / PIECES_PER_SHARD).clamp(least, most),
            place: Place {
                model: self.model,
                total: self.estimate,
                index: 0,
                copies: 1,
                lines: None,
            },
        };
        for frame in &self.frames {
            let tables = frame.tables.lend(frame);
            cutter.place.copies = purpose.copies(frame);
            for skeleton in frame.skeletons().take(searched(frame) as usize) {
                cutter.place.lines = None;
                let mut walk = Walk::new(frame, &tables, skeleton);
                walk.begin(0, frame.slots.budget, None, &mut cutter)?;
            }
        }
        ControlFlow::Continue(())
    }
}

struct Cutter<'a, F> {
    visit: F,
    shard: Shard,
    size: f64,
    /// That of the next piece.
    place: Place<'a>,
}

fn fits(size: f64, frame: &Frame, stage: usize, position: usize, budget: usize) -> bool {
    frame.slots.ways(position, budget) <= size * frame.orderings(stage).min(MAX_ORDERINGS)
}

impl<B, F: FnMut(Piece) -> ControlFlow<B>> Driver for Cutter<'_, F> {
    type Break = B;

    fn horizon(&self, walk: &Walk, node: &Node) -> usize {
        let frame = walk.frame;
        let end = frame.segment(node.stage).end;
        (node.position..end)
            .find(|&position| fits(self.size, frame, node.stage, position, node.budget))
            .unwrap_or(end)
    }

    fn finish(&mut self, walk: &mut Walk, node: Node) -> ControlFlow<B> {
        let Some(ties) = &node.ties_given(&walk.values[..node.position]) else {
            return ControlFlow::Continue(());
        };
        let (frame, node, place) = (walk.frame, Node { ties, ..node }, &mut self.place);
        if !fits(self.size, frame, node.stage, node.position, node.budget) {
            return walk.complete_vertex(node.stage, node.budget, self);
        }
        if self.shard.owns(place.index) {
            (self.visit)(Piece { walk, node, place })?;
        }
        self.place.index += 1;
        ControlFlow::Continue(())
    }
}
