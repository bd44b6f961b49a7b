//! The bottom of the search tree, where shapes come in batches.

use super::frame::Frame;
use super::lanes::Lanes;
use super::tail::Tail;
use super::walk::{Driver, Node, Walk};
use crate::shape::Shape;
use crate::shape::graph::Growing;
use std::ops::ControlFlow;

/// Shapes that differ only in their last edges: `base` with the edges of each of `lanes`.
pub struct Batch<'a> {
    pub base: &'a mut Growing,
    pub tail: &'a Tail,
    pub lanes: Lanes,
}

impl Batch<'_> {
    #[inline]
    pub fn for_each<B>(
        &mut self,
        mut visit: impl FnMut(usize, &Shape) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let kept = self.base.edges().len();
        let flow = self.lanes.iter().try_for_each(|lane| {
            self.base.replace_from(kept, &self.tail.lanes[lane].edges);
            visit(lane, self.base)
        });
        self.base.truncate(kept);
        flow
    }
}

/// Hands each batch that is not empty to a function.
pub struct Batches<F>(pub F);

impl<B, F: FnMut(Batch) -> ControlFlow<B>> Driver for Batches<F> {
    type Break = B;

    #[inline]
    fn horizon(&self, frame: &Frame, node: &Node) -> usize {
        frame.tail(node.stage, node.budget).start
    }

    fn finish(&mut self, walk: &mut Walk, node: Node) -> ControlFlow<B> {
        let frame = walk.frame;
        let tail = frame.tail(node.stage, node.budget);
        let mut lanes = if tail.lanes.len() > 1 {
            node.group
                .leaders(node.ties, &walk.values[..node.position], tail)
        } else {
            // The budget is spent, so the slots that are left are known to be empty.
            Lanes::first(
                node.group
                    .advance(node.ties, &walk.values, node.trail)
                    .map_or(0, |_| 1),
            )
        };
        let is_interior = node.stage < frame.interior;
        if is_interior {
            lanes = lanes & walk.leading(node.stage, tail, 0);
            if node.stage + 1 < frame.types.len() {
                return self.complete_vertices(walk, node, tail, lanes);
            }
        }
        lanes = frame
            .conditions
            .select(&walk.shape, node.cuts, tail, lanes, &mut walk.flood);
        if is_interior {
            lanes = accepted(walk, node.stage, tail, lanes);
        }
        if lanes.is_empty() {
            return ControlFlow::Continue(());
        }
        self.0(Batch {
            base: &mut walk.shape,
            tail,
            lanes,
        })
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
        let kept = walk.shape.edges().len();
        for lane in lanes.iter().map(|lane| &tail.lanes[lane]) {
            walk.shape.replace_from(kept, &lane.edges);
            walk.complete_vertex(node.stage, node.budget - lane.cost, self)?;
        }
        walk.shape.truncate(kept);
        ControlFlow::Continue(())
    }
}

/// The lanes in which the last vertex of a shape without indices is accepted. No group is needed.
fn accepted(walk: &mut Walk, newest: usize, tail: &Tail, lanes: Lanes) -> Lanes {
    let mut accepted = lanes & walk.leading(newest, tail, 1);
    let kept = walk.shape.edges().len();
    for lane in (lanes - accepted).iter() {
        walk.shape.replace_from(kept, &tail.lanes[lane].edges);
        if walk.accepts(newest) {
            accepted.insert(lane);
        }
    }
    walk.shape.truncate(kept);
    accepted
}
