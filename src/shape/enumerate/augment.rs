//! Canonical augmentation: an addition is kept only if it is, up to symmetry, the one that a
//! canonical rule would take away again.

use super::lanes::Lanes;
use super::tail::Tail;
use super::walk::{Driver, Walk};
use crate::shape::canonical::{Labelling, are_twins, mix};
use crate::shape::{Shape, Vertex, VertexSet};
use std::cmp::Ordering;
use std::ops::{ControlFlow, Range};

impl Walk<'_> {
    /// Labels the shape, letting only the first `movable` vertices be permuted.
    fn labelling(&self, movable: usize) -> Labelling {
        Labelling::new(&self.shape, |vertex| {
            if vertex < movable {
                self.frame.types[vertex]
            } else {
                usize::MAX - vertex
            }
        })
    }

    /// The earlier vertices of the newest one's type.
    fn peers(&self, newest: Vertex) -> impl Iterator<Item = Vertex> {
        let types = &self.frame.types;
        (0..newest)
            .rev()
            .take_while(move |&vertex| types[vertex] == types[newest])
    }

    /// The lanes that leave the newest vertex with a degree at least `margin` above its peers'.
    pub fn leading(&self, newest: Vertex, tail: &Tail, margin: i64) -> Lanes {
        let degree = |vertex| self.shape.degree(vertex).cast_signed();
        let leads = self
            .peers(newest)
            .map(|peer| tail.leading(peer, degree(peer) - degree(newest) + margin));
        leads.fold(Lanes::ALL, |all, lanes| all & lanes)
    }

    /// The peers that simple invariants do not rank below the newest vertex, or `None` if they
    /// rank one above it.
    fn rivals(&self, newest: Vertex) -> Option<VertexSet> {
        let shape: &Shape = &self.shape;
        let rivals = unranked(newest, self.peers(newest).collect(), |vertex| {
            shape.degree(vertex)
        })?;
        let rivals = unranked(newest, rivals, |vertex| surroundings(shape, vertex))?;
        unranked(newest, rivals, |vertex| wider_surroundings(shape, vertex))
    }

    /// Whether the canonical rule takes away the newest vertex.
    pub fn accepts(&self, newest: Vertex) -> bool {
        self.rivals(newest).is_some_and(|rivals| {
            rivals
                .iter()
                .all(|rival| are_twins(&self.shape, rival, newest))
                || wins(newest, rivals, &self.labelling(newest + 1))
        })
    }

    /// Goes on to the next stage, if the interior vertex just completed is accepted.
    pub fn complete_vertex<D: Driver>(
        &mut self,
        newest: Vertex,
        budget: usize,
        driver: &mut D,
    ) -> ControlFlow<D::Break> {
        let frame = self.frame;
        if frame.conditions.is_hopeless(&self.shape, budget) {
            return ControlFlow::Continue(());
        }
        if !frame.has_choice(newest + 1, budget) {
            if self.accepts(newest) {
                return self.begin(newest + 1, budget, None, driver);
            }
        } else if let Some(rivals) = self.rivals(newest)
            && let labelling = self.labelling(newest + 1)
            && wins(newest, rivals, &labelling)
        {
            return self.begin(newest + 1, budget, Some(&labelling), driver);
        }
        ControlFlow::Continue(())
    }

    /// Fills one stage's slots one at a time, which needs only generators of a large group.
    pub fn augment_by_edges<D: Driver>(
        &mut self,
        stage: usize,
        budget: usize,
        labelling: &Labelling,
        driver: &mut D,
    ) -> ControlFlow<D::Break> {
        let (frame, block) = (self.frame, self.frame.slots.block(stage));
        if stage < frame.interior {
            self.complete_vertex(stage, budget, driver)?;
        } else {
            self.begin(stage + 1, budget, Some(labelling), driver)?;
        }
        let orbits = self.slot_orbits(block.clone(), labelling);
        for (slot, first) in block.clone().zip(orbits) {
            if slot != first || self.values[slot] != 0 {
                continue;
            }
            for (value, filling) in frame
                .slots
                .affordable(slot, budget)
                .iter()
                .enumerate()
                .skip(1)
            {
                self.refill(stage, slot, value);
                if !frame
                    .conditions
                    .is_hopeless(&self.shape, budget - filling.cost)
                    && let labelling = self.labelling(stage.min(frame.interior))
                    && self.is_last_slot(slot, block.clone(), &labelling)
                {
                    self.augment_by_edges(stage, budget - filling.cost, &labelling, driver)?;
                }
            }
            self.refill(stage, slot, 0);
        }
        ControlFlow::Continue(())
    }

    /// Changes one slot of the last stage that has edges, keeping the edges in order.
    fn refill(&mut self, stage: usize, slot: usize, value: usize) {
        self.values[slot] = value as u32;
        let slots = &self.frame.slots;
        let kept = self
            .shape
            .edges()
            .partition_point(|edge| *edge < slots.edge(slot));
        self.shape.truncate(kept);
        for later in slot..slots.block(stage).end {
            slots
                .filled(later, self.values[later] as usize)
                .for_each(|edge| self.shape.push(edge));
        }
    }

    /// For each slot of a block, the first slot of its orbit.
    fn slot_orbits(&self, block: Range<usize>, labelling: &Labelling) -> Vec<usize> {
        let mut firsts = vec![usize::MAX; block.len()];
        for first in block.clone() {
            let mut pending = vec![first];
            while let Some(slot) = pending.pop() {
                if firsts[slot - block.start] == usize::MAX {
                    firsts[slot - block.start] = first;
                    pending.extend(
                        labelling
                            .generators()
                            .iter()
                            .map(|generator| self.frame.slots.image(slot, generator)),
                    );
                }
            }
        }
        firsts
    }

    /// Whether a slot is in the orbit of the block's filled slot that is last in canonical order.
    fn is_last_slot(&self, slot: usize, block: Range<usize>, labelling: &Labelling) -> bool {
        let filled = block.clone().filter(|&other| self.values[other] != 0);
        let last = filled.max_by_key(|&other| {
            self.frame
                .slots
                .edge(other)
                .mapped(|end| labelling.position(end))
        });
        last.is_some_and(|last| {
            last == slot || {
                let orbits = self.slot_orbits(block.clone(), labelling);
                orbits[last - block.start] == orbits[slot - block.start]
            }
        })
    }
}

/// The rivals that an invariant ties with `newest`, or `None` if it ranks one higher.
#[inline]
fn unranked(
    newest: Vertex,
    mut rivals: VertexSet,
    invariant: impl Fn(Vertex) -> u64,
) -> Option<VertexSet> {
    if rivals.is_empty() {
        return Some(rivals);
    }
    let own = invariant(newest);
    for rival in rivals {
        match invariant(rival).cmp(&own) {
            Ordering::Greater => return None,
            Ordering::Less => rivals.remove(rival),
            Ordering::Equal => {}
        }
    }
    Some(rivals)
}

/// A hash of the degrees of a vertex's neighbours.
#[inline]
fn surroundings(shape: &Shape, vertex: Vertex) -> u64 {
    shape
        .neighbours(vertex)
        .iter()
        .map(|other| mix(shape.degree(other)))
        .fold(0, u64::wrapping_add)
}

/// A hash of the neighbours' surroundings, and of the triangles at a vertex.
fn wider_surroundings(shape: &Shape, vertex: Vertex) -> u64 {
    let near = shape.neighbours(vertex);
    let view =
        |other| mix(surroundings(shape, other) ^ (shape.neighbours(other) & near).len() as u64);
    near.iter().map(view).fold(0, u64::wrapping_add)
}

/// Whether `newest` is in the orbit of the last in canonical order among itself and its rivals.
fn wins(newest: Vertex, rivals: VertexSet, labelling: &Labelling) -> bool {
    let last = rivals
        .iter()
        .chain([newest])
        .max_by_key(|&vertex| labelling.position(vertex));
    last.is_some_and(|last| last == newest || labelling.orbit(newest).contains(last))
}
