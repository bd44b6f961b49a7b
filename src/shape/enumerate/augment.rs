//! Canonical augmentation: an addition is kept only if it is, up to symmetry, the one that a
//! canonical rule would take away again.

use super::lanes::Lanes;
use super::outline::{Addition, Candidate, Outline};
use super::tail::Tail;
use super::walk::{Driver, Walk};
use crate::shape::Vertex;
use crate::shape::canonical::{
    Automorphisms, Labelling, Permutation, are_twins, keeps_edges, transposition,
};
use itertools::iproduct;
use petgraph::unionfind::UnionFind;
use std::mem::replace;
use std::ops::{ControlFlow, Range};

impl Candidate<'_> {
    /// The permutation that exchanges the first two vertices of each colour.
    fn mirror(&self) -> Permutation {
        let mut mirror = transposition(self.colours.len(), 0, 0);
        let images = mirror.as_mut_slice();
        for (vertex, colour) in self.colours.iter().enumerate() {
            let earlier = self.colours[..vertex]
                .iter()
                .position(|other| other == colour);
            if let Some(other) = earlier.filter(|&other| usize::from(images[other]) == other) {
                images.swap(vertex, other);
            }
        }
        mirror
    }

    /// Whether it is in the orbit of the last in canonical order among itself and its rivals.
    fn wins(&self, labelling: &Labelling) -> bool {
        let newest = self.newest();
        let last = self
            .rivals
            .iter()
            .chain([newest])
            .max_by_key(|&vertex| labelling.position(vertex));
        last.is_some_and(|last| last == newest || labelling.orbit(newest).contains(last))
    }
}

impl Walk<'_> {
    /// Labels the shape, letting only the first vertices, which have these colours, be permuted.
    fn labelling(&self, colours: &[u64]) -> Labelling {
        Labelling::new(&self.shape, |vertex| {
            colours
                .get(vertex)
                .map_or(u64::MAX - vertex as u64, |&colour| colour)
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
    pub(crate) fn leading(&self, newest: Vertex, tail: &Tail, margin: i64) -> Lanes {
        let degree = |vertex| self.shape.degree(vertex).cast_signed();
        let leads = self
            .peers(newest)
            .map(|peer| tail.leading(peer, degree(peer) - degree(newest) + margin));
        leads.fold(Lanes::ALL, |all, lanes| all & lanes)
    }

    /// Whether the canonical rule takes away the newest vertex.
    pub(crate) fn accepts(&self, candidate: &Candidate) -> bool {
        let (newest, is_plain) = (candidate.newest(), self.frame.slots.are_plain());
        let is_twin = |rival| are_twins(&self.shape, is_plain, [rival, newest]);
        // A single rival is nearly always the image under this one symmetry.
        let is_mirrored = || {
            let mirror = candidate.mirror();
            keeps_edges(&self.shape, is_plain, |end| mirror[end].into())
        };
        candidate.rivals.iter().all(is_twin)
            || candidate.rivals.len() == 1 && is_mirrored()
            || candidate.wins(&self.labelling(candidate.colours))
    }

    /// Goes on to the next stage, if the interior vertex just completed is accepted.
    pub(crate) fn complete_vertex<D: Driver>(
        &mut self,
        newest: Vertex,
        budget: usize,
        driver: &mut D,
    ) -> ControlFlow<D::Break> {
        let mut outline = Outline::new(&self.shape, &self.frame.types[..=newest]);
        match outline.candidate(&Addition::new(&[], newest + 1)) {
            Some(candidate) => self.complete_candidate(&candidate, budget, driver),
            None => ControlFlow::Continue(()),
        }
    }

    pub(crate) fn complete_candidate<D: Driver>(
        &mut self,
        candidate: &Candidate,
        budget: usize,
        driver: &mut D,
    ) -> ControlFlow<D::Break> {
        let (frame, stage) = (self.frame, candidate.newest() + 1);
        if frame.conditions.is_hopeless(&self.shape, budget) {
            return ControlFlow::Continue(());
        }
        if !frame.has_choice(stage, budget) {
            if self.accepts(candidate) {
                return self.begin(stage, budget, None, driver);
            }
        } else if let Some(group) =
            Automorphisms::of_twins(&self.shape, frame.slots.are_plain(), candidate.colours)
        {
            return self.begin(stage, budget, Some(&group), driver);
        } else if let labelling = self.labelling(candidate.colours)
            && candidate.wins(&labelling)
        {
            return self.begin(stage, budget, Some(&labelling), driver);
        }
        ControlFlow::Continue(())
    }

    /// Fills one stage's slots one at a time, which needs only generators of a large group.
    pub(crate) fn augment_by_edges<D: Driver>(
        &mut self,
        stage: usize,
        budget: usize,
        group: &Automorphisms,
        driver: &mut D,
    ) -> ControlFlow<D::Break> {
        let (frame, block) = (self.frame, self.frame.slots.block(stage));
        if stage < frame.interior {
            self.complete_vertex(stage, budget, driver)?;
        } else {
            self.begin(stage + 1, budget, Some(group), driver)?;
        }
        let orbits = self.slot_orbits(block.clone(), group);
        let movable = frame.types[..stage.min(frame.interior)].iter();
        let colours: Vec<u64> = movable.map(|&t| t as u64).collect();
        let mut seen = vec![false; block.len()];
        for (slot, orbit) in block.clone().zip(orbits.into_labeling()) {
            if replace(&mut seen[orbit], true) || self.values[slot] != 0 {
                continue;
            }
            for (value, rest) in frame.slots.choices(slot, budget) {
                self.refill(stage, slot, value);
                if !frame.conditions.is_hopeless(&self.shape, rest)
                    && let labelling = self.labelling(&colours)
                    && self.is_last_slot(slot, block.clone(), &labelling)
                {
                    self.augment_by_edges(stage, rest, &labelling, driver)?;
                }
            }
            self.refill(stage, slot, 0);
        }
        ControlFlow::Continue(())
    }

    /// Changes one slot of the last stage that has edges, keeping the edges in order.
    fn refill(&mut self, stage: usize, slot: usize, value: usize) {
        self.values[slot] = value as u32;
        let (slots, edges) = (&self.frame.slots, self.shape.edges());
        let kept = edges.partition_point(|edge| *edge < slots.edge(slot));
        self.shape.truncate(kept);
        for later in slot..slots.block(stage).end {
            self.fill(later, self.values[later] as usize);
        }
    }

    /// The orbits of a block's slots, which are numbered from its start.
    fn slot_orbits(&self, block: Range<usize>, group: &Automorphisms) -> UnionFind<usize> {
        let mut orbits = UnionFind::new(block.len());
        for (slot, generator) in iproduct!(block.clone(), group.generators()) {
            let image = self.frame.slots.image(slot, generator);
            orbits.union(slot - block.start, image - block.start);
        }
        orbits
    }

    /// Whether a slot is in the orbit of the block's filled slot that is last in canonical order.
    fn is_last_slot(&self, slot: usize, block: Range<usize>, labelling: &Labelling) -> bool {
        let (slots, start) = (&self.frame.slots, block.start);
        let filled = block.clone().filter(|&other| self.values[other] != 0);
        let last = filled.max_by_key(|&other| slots.edge(other).mapped(|v| labelling.position(v)));
        last.is_some_and(|last| {
            last == slot || (self.slot_orbits(block, labelling)).equiv(last - start, slot - start)
        })
    }
}
