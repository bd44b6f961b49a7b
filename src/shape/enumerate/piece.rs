//! The top of the search tree, which cuts the work into pieces of bounded size.

use super::batch::{Batch, Batches};
use super::frame::Frame;
use super::lanes::Lanes;
use super::lines::Lines;
use super::walk::{Driver, Node, Walk};
use super::{Enumeration, Shard};
use crate::shape::Shape;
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
    lines: &'a mut Lines<'l>,
    index: u64,
    /// How many shapes each of its own stands for.
    copies: u64,
    total: f64,
}

impl Piece<'_, '_, '_> {
    /// Its place among the pieces of the whole enumeration, which all K shards cut alike.
    pub(crate) fn index(&self) -> u64 {
        self.index
    }

    /// Its estimated share of the whole enumeration, out of [`PROGRESS_STEPS`].
    pub(crate) fn progress(&self) -> u64 {
        let (frame, node) = (self.walk.frame, &self.node);
        let symmetry = frame.orderings(node.stage) * (node.ties.len() + 1) as f64;
        let share = frame.slots.ways(node.position, node.budget) * self.copies as f64
            / symmetry
            / self.total;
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
        let (mut count, copies) = (0, self.copies);
        let flow = self.batches(|mut batch, lines| {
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
                lines.write(&batch, text);
            }
            ControlFlow::Continue(())
        });
        flow.break_value().map_or(Ok(count * copies), Err)
    }

    fn batches<B>(
        self,
        mut visit: impl FnMut(Batch, &mut Lines) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let Self {
            walk, node, lines, ..
        } = self;
        let kept = walk.shape.edges().len();
        let flow = walk.branch(node, &mut Batches(|batch: Batch| visit(batch, lines)));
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
        mut visit: impl FnMut(Piece) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let searched = |frame: &Frame| frame.overlaps() / purpose.copies(frame) as f64;
        let work: f64 = self
            .frames
            .iter()
            .map(|frame| frame.estimate() * searched(frame))
            .sum();
        let least = if shard.of() == 1 {
            PIECE_SIZE
        } else {
            MIN_PIECE_SIZE
        };
        let most = if purpose == Purpose::Counting {
            COUNTED_PIECE_SIZE
        } else {
            PIECE_SIZE
        };
        let size = (work / shard.of() as f64 / PIECES_PER_SHARD).clamp(least, most);
        let mut visit = |piece: Piece| {
            if shard.owns(piece.index) {
                visit(piece)
            } else {
                ControlFlow::Continue(())
            }
        };
        let mut next = 0;
        for frame in &self.frames {
            let tables = frame.tables.lend(frame);
            for skeleton in frame.skeletons().take(searched(frame) as usize) {
                let mut lines = Lines::new(self.model, &skeleton);
                let mut walk = Walk::new(frame, &tables, skeleton.clone());
                let mut cutter = Cutter {
                    visit: &mut visit,
                    lines: &mut lines,
                    next: &mut next,
                    copies: purpose.copies(frame),
                    total: self.estimate,
                    size,
                };
                walk.begin(0, frame.slots.budget, None, &mut cutter)?;
            }
        }
        ControlFlow::Continue(())
    }
}

struct Cutter<'a, 'w, F> {
    visit: &'a mut F,
    lines: &'a mut Lines<'w>,
    next: &'a mut u64,
    size: f64,
    copies: u64,
    total: f64,
}

fn fits(size: f64, frame: &Frame, stage: usize, position: usize, budget: usize) -> bool {
    frame.slots.ways(position, budget) <= size * frame.orderings(stage).min(MAX_ORDERINGS)
}

impl<B, F: FnMut(Piece) -> ControlFlow<B>> Driver for Cutter<'_, '_, F> {
    type Break = B;

    fn horizon(&self, walk: &Walk, node: &Node) -> usize {
        let frame = walk.frame;
        let end = frame.segment(node.stage).end;
        (node.position..end)
            .find(|&position| fits(self.size, frame, node.stage, position, node.budget))
            .unwrap_or(end)
    }

    fn finish(&mut self, walk: &mut Walk, node: Node) -> ControlFlow<B> {
        let Some(ties) = node
            .group
            .advance(node.ties, &walk.values[..node.position], node.trail)
        else {
            return ControlFlow::Continue(());
        };
        if !fits(
            self.size,
            walk.frame,
            node.stage,
            node.position,
            node.budget,
        ) {
            return walk.complete_vertex(node.stage, node.budget, self);
        }
        let index = *self.next;
        *self.next += 1;
        (self.visit)(Piece {
            walk,
            node: Node {
                ties: &ties,
                ..node
            },
            lines: self.lines,
            index,
            copies: self.copies,
            total: self.total,
        })
    }
}
