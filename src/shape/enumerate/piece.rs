//! The top of the search tree, which cuts the work into pieces of bounded size.

use super::Enumeration;
use super::batch::{Batch, Batches};
use super::frame::Frame;
use super::lanes::Lanes;
use super::lines::Lines;
use super::walk::{Driver, Node, Walk};
use crate::shape::Shape;
use std::convert::Infallible;
use std::ops::ControlFlow;

/// The shapes that one piece is expected to try, at most.
const PIECE_SIZE: f64 = 32_768.0;

/// The most that an estimate is divided by for the orders of interior vertices. Sparse shapes have
/// so many automorphisms that the full number would make their pieces huge.
const MAX_ORDERINGS: f64 = 32.0;

/// About what [`Piece::progress`] adds up to over a whole enumeration.
pub const PROGRESS_STEPS: u64 = 1 << 50;

/// A run of consecutive shapes of an enumeration, small enough to hold in memory. It may be empty.
pub struct Piece<'a, 'w, 'l> {
    walk: &'a mut Walk<'w>,
    node: Node<'a>,
    lines: &'a mut Lines<'l>,
    index: u64,
    total: f64,
}

impl Piece<'_, '_, '_> {
    /// Its place among the pieces of the whole enumeration, whatever the shard.
    pub fn index(&self) -> u64 {
        self.index
    }

    /// Its estimated share of the whole enumeration, out of [`PROGRESS_STEPS`].
    pub fn progress(&self) -> u64 {
        let (frame, node) = (self.walk.frame, &self.node);
        let symmetry = frame.orderings(node.stage) * (node.ties.len() + 1) as f64;
        let share = frame.slots.ways(node.position, node.budget) / symmetry / self.total;
        (share.min(1.0) * PROGRESS_STEPS as f64) as u64
    }

    pub fn count(self) -> u64 {
        let mut count = 0;
        let ControlFlow::Continue(()) = self.batches::<Infallible>(|batch, _| {
            count += batch.lanes.len();
            ControlFlow::Continue(())
        });
        count
    }

    /// Lends each shape to `visit` until it breaks.
    pub fn for_each<B>(self, mut visit: impl FnMut(&Shape) -> ControlFlow<B>) -> ControlFlow<B> {
        self.batches(|mut batch, _| batch.for_each(|_, shape| visit(shape)))
    }

    /// Counts the shapes that pass `filter`, and adds a line for each to `text`.
    pub fn select<E>(
        self,
        mut filter: Option<impl FnMut(&Shape) -> Result<bool, E>>,
        mut text: Option<&mut String>,
    ) -> Result<u64, E> {
        let mut count = 0;
        let flow = self.batches(|mut batch, lines| {
            if let Some(filter) = &mut filter {
                let mut passed = Lanes::NONE;
                batch.for_each(|lane, shape| match filter(shape) {
                    Ok(passes) => ControlFlow::Continue(if passes {
                        passed.insert(lane)
                    }),
                    Err(error) => ControlFlow::Break(error),
                })?;
                batch.lanes = passed;
            }
            count += batch.lanes.len();
            if let Some(text) = &mut text {
                lines.write(&batch, text);
            }
            ControlFlow::Continue(())
        });
        flow.break_value().map_or(Ok(count), Err)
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
    /// Hands each piece in turn to `visit`, which may skip it at no cost.
    pub(super) fn pieces<B>(
        &self,
        mut visit: impl FnMut(Piece) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let mut next = 0;
        for frame in &self.frames {
            for skeleton in frame.skeletons() {
                let mut lines = Lines::new(self.model, &skeleton);
                let mut walk = Walk::new(frame, skeleton.clone());
                let mut cutter = Cutter {
                    visit: &mut visit,
                    lines: &mut lines,
                    next: &mut next,
                    total: self.estimate,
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
    total: f64,
}

pub(super) fn is_small(frame: &Frame, stage: usize, position: usize, budget: usize) -> bool {
    frame.slots.ways(position, budget) <= PIECE_SIZE * frame.orderings(stage).min(MAX_ORDERINGS)
}

impl<B, F: FnMut(Piece) -> ControlFlow<B>> Driver for Cutter<'_, '_, F> {
    type Break = B;

    fn horizon(&self, frame: &Frame, node: &Node) -> usize {
        let end = frame.segment(node.stage).end;
        (node.position..end)
            .find(|&position| is_small(frame, node.stage, position, node.budget))
            .unwrap_or(end)
    }

    fn finish(&mut self, walk: &mut Walk, node: Node) -> ControlFlow<B> {
        let Some(ties) = node.group.advance(node.ties, &walk.values[..node.position]) else {
            return ControlFlow::Continue(());
        };
        if !is_small(walk.frame, node.stage, node.position, node.budget) {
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
            total: self.total,
        })
    }
}
