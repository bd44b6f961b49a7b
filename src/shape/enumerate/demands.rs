//! Membership of a class, for a whole batch at once.

use super::class::{Conditions, bare};
use super::lanes::Lanes;
use super::query::MAX_ENUMERATED_VERTICES;
use super::tail::Tail;
use crate::shape::{Shape, Vertex, VertexSet};
use smallvec::SmallVec;

/// What a shape reaches from U while it avoids some set, and what more edges may add to that.
struct Front {
    near: VertexSet,
    /// No edge joins these to `near`.
    open: VertexSet,
}

/// What the edges that are added to a shape must do.
pub(crate) struct Demands {
    /// They must touch each of these.
    bare: VertexSet,
    /// For each light separator, they must lead from a front to some vertex that V reaches.
    gaps: SmallVec<[(Front, VertexSet); 8]>,
    /// In a left shape, they must lead from U to every vertex outside V, avoiding V.
    unreached: Option<Front>,
}

impl Demands {
    /// What puts `shape` in the class. `cuts` must hold each of the frame's cuts that separates it.
    #[inline]
    pub(crate) fn new(conditions: &Conditions, shape: &Shape, cuts: &[VertexSet]) -> Self {
        let gap = |&cut: &VertexSet| {
            let near = shape.reach_avoiding(shape.u(), cut);
            let far =
                (!near.intersects(shape.v())).then(|| shape.reach_avoiding(shape.v(), cut))?;
            let open = shape.vertices() - near - far - cut;
            Some((Front { near, open }, far))
        };
        let unreached = || {
            let near = shape.reach_avoiding(shape.u(), shape.v());
            let open = shape.vertices() - near - shape.v();
            Front { near, open }
        };
        Self {
            bare: bare(shape, conditions.need_edges).collect(),
            gaps: cuts.iter().filter_map(gap).collect(),
            unreached: conditions.is_left.then(unreached),
        }
    }

    /// The lanes whose edges meet the demands.
    #[inline]
    pub(crate) fn select(
        &self,
        shape: &Shape,
        tail: &Tail,
        mut lanes: Lanes,
        flood: &mut Flood,
    ) -> Lanes {
        for vertex in self.bare {
            lanes = lanes & tail.touching(vertex);
        }
        for (front, far) in &self.gaps {
            if lanes.is_empty() {
                return lanes;
            }
            let mut joined = tail.joining(front.near, *far);
            if !(lanes - joined).is_empty() && tail.neighbourhood(*far).intersects(front.open) {
                flood.spread(shape, tail, front);
                joined = far.iter().fold(joined, |joined, vertex| {
                    joined | flood.arriving(tail, vertex, front.open)
                });
            }
            lanes = lanes & joined;
        }
        if let Some(front) = &self.unreached {
            flood.spread(shape, tail, front);
            for vertex in front.open {
                lanes = lanes & flood.0[vertex];
            }
        }
        lanes
    }
}

/// For each open vertex, the lanes in which a search has reached it.
pub(crate) struct Flood([Lanes; MAX_ENUMERATED_VERTICES]);

impl Flood {
    pub(crate) fn new() -> Self {
        Self([Lanes::NONE; MAX_ENUMERATED_VERTICES])
    }

    #[inline]
    fn spread(&mut self, shape: &Shape, tail: &Tail, front: &Front) {
        let open = front.open;
        open.iter().for_each(|vertex| self.0[vertex] = Lanes::NONE);
        let mut pending = open;
        while let Some(vertex) = pending.lowest() {
            // The vertices that the shape itself connects are reached together.
            let part = shape.reach_avoiding(VertexSet::single(vertex), shape.vertices() - open);
            pending -= part;
            let arriving = |lanes, member| lanes | self.arriving(tail, member, open - part);
            let reached = part.iter().fold(tail.joining(part, front.near), arriving);
            if !(reached - self.0[vertex]).is_empty() {
                part.iter().for_each(|member| self.0[member] = reached);
                pending |= tail.neighbourhood(part) & (open - part);
            }
        }
    }

    /// The lanes in which an edge of the tail leads to `vertex` from a reached member of `open`.
    #[inline]
    fn arriving(&self, tail: &Tail, vertex: Vertex, open: VertexSet) -> Lanes {
        let step = |other| self.0[other] & tail.link(vertex, other);
        (tail.linked(vertex) & open)
            .iter()
            .fold(Lanes::NONE, |all, other| all | step(other))
    }
}
