//! The bottom of the search tree, where shapes come in batches.

use super::demands::Demands;
use super::lanes::Lanes;
use super::outline::Outline;
use super::slots::Slots;
use super::tail::Tail;
use super::walk::{Driver, Node, Walk};
use crate::shape::Shape;
use crate::shape::graph::Growing;
use std::ops::ControlFlow;

/// Shapes that differ only in their last edges: `base` with the edges of each of `lanes`.
pub(crate) struct Batch<'a> {
    pub base: &'a mut Growing,
    pub slots: &'a Slots,
    pub tail: &'a Tail,
    pub lanes: Lanes,
}

impl Batch<'_> {
    #[inline]
    pub(crate) fn for_each<B>(
        &mut self,
        mut visit: impl FnMut(usize, &Shape) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let (kept, lanes) = (self.base.edges().len(), self.tail.lanes(self.slots));
        let flow = self.lanes.iter().try_for_each(|lane| {
            self.base.replace_from(kept, &lanes[lane].edges);
            visit(lane, self.base)
        });
        self.base.truncate(kept);
        flow
    }
}

/// Hands each batch that is not empty to a function.
pub(crate) struct Batches<F>(pub F);

impl<B, F: FnMut(Batch) -> ControlFlow<B>> Driver for Batches<F> {
    type Break = B;

    #[inline]
    fn horizon(&self, walk: &Walk, node: &Node) -> usize {
        walk.table(node).start
    }

    fn finish(&mut self, walk: &mut Walk, node: Node) -> ControlFlow<B> {
        let frame = walk.frame;
        // If the budget is spent, the slots that are left are known to be empty.
        let known = if frame.has_choice(node.stage, node.budget) {
            node.position
        } else {
            walk.values.len()
        };
        let Some(ties) = node.ties_given(&walk.values[..known]) else {
            return ControlFlow::Continue(());
        };
        let is_interior = node.stage < frame.interior;
        let mut demands = None;
        for (tail, mut lanes) in walk.table(&node).from(node.position) {
            if is_interior {
                lanes = lanes & walk.leading(node.stage, tail, 0);
            }
            lanes = node
                .group
                .leaders(&ties, &walk.values[..known], tail, lanes);
            if lanes.is_empty() {
                continue;
            }
            if is_interior && node.stage + 1 < frame.types.len() {
                self.complete_vertices(walk, node, tail, lanes)?;
                continue;
            }
            lanes = demands
                .get_or_insert_with(|| Demands::new(&frame.conditions, &walk.shape, node.cuts))
                .select(&walk.shape, tail, lanes, &mut walk.flood);
            if is_interior {
                lanes = accepted(walk, node.stage, tail, lanes);
            }
            if !lanes.is_empty() {
                self.0(Batch {
                    base: &mut walk.shape,
                    slots: &frame.slots,
                    tail,
                    lanes,
                })?;
            }
        }
        ControlFlow::Continue(())
    }
}

impl<B, F: FnMut(Batch) -> ControlFlow<B>> Batches<F> {
    /// Goes on from each lane, which completes an interior vertex.
    fn complete_vertices(
        &mut self,
        walk: &mut Walk,
        node: Node,
        tail: &Tail,
        lanes: Lanes,
    ) -> ControlFlow<B> {
        let (kept, all) = (walk.shape.edges().len(), tail.lanes(&walk.frame.slots));
        let mut outline = Outline::new(&walk.shape, &walk.frame.types[..=node.stage]);
        for lane in lanes.iter() {
            if let Some(candidate) = outline.candidate(&tail.additions[lane]) {
                walk.shape.replace_from(kept, &all[lane].edges);
                walk.complete_candidate(&candidate, node.budget - all[lane].cost, self)?;
            }
        }
        walk.shape.truncate(kept);
        ControlFlow::Continue(())
    }
}

/// The lanes in which the last vertex of a shape without indices is accepted. No group is needed.
fn accepted(walk: &mut Walk, newest: usize, tail: &Tail, lanes: Lanes) -> Lanes {
    let mut accepted = lanes & walk.leading(newest, tail, 1);
    let (kept, all) = (walk.shape.edges().len(), tail.lanes(&walk.frame.slots));
    let mut outline = Outline::new(&walk.shape, &walk.frame.types);
    for lane in (lanes - accepted).iter() {
        let is_accepted = outline
            .candidate(&tail.additions[lane])
            .is_some_and(|candidate| {
                candidate.rivals.is_empty() || {
                    walk.shape.replace_from(kept, &all[lane].edges);
                    walk.accepts(&candidate)
                }
            });
        if is_accepted {
            accepted.insert(lane);
        }
    }
    walk.shape.truncate(kept);
    accepted
}
