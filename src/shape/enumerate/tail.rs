//! Some fillings of a segment's last slots, one in each lane, sliced into bits.

use super::frame::Frame;
use super::lanes::Lanes;
use super::outline::Addition;
use super::slots::Slots;
use crate::shape::{Edge, Vertex, VertexSet};
use itertools::Itertools;
use std::cmp::Reverse;
use std::ops::Range;
use std::sync::OnceLock;

/// Consecutive lanes in which a slot has one value.
#[derive(Clone)]
pub(crate) struct Run {
    pub slot: usize,
    pub value: usize,
    pub lanes: Range<usize>,
}

/// One filling of the tail's slots.
#[derive(Clone, Default)]
pub(crate) struct Lane {
    /// In increasing order.
    pub edges: Vec<Edge>,
    pub cost: usize,
}

pub(crate) struct Tail {
    /// Tells it from the frame's other tails.
    pub number: usize,
    /// The first slot that some lane fills.
    start: usize,
    count: usize,
    /// Counting needs only the bits.
    lanes: OnceLock<Vec<Lane>>,
    /// For each slot, the lanes with a value of at least 1, 2, ...
    levels: Vec<Vec<Lanes>>,
    touching: Vec<Lanes>,
    linked: Vec<VertexSet>,
    links: Vec<Lanes>,
    /// For each vertex before the stage's own, and in decreasing order of d, the lanes that add at
    /// least d more to the degree of the stage's vertex than to its degree.
    leads: Vec<Vec<(i64, Lanes)>>,
    /// For each lane, if the stage's vertex is interior.
    pub additions: Vec<Addition>,
}

impl Tail {
    pub(crate) fn new(frame: &Frame, stage: usize, runs: &[Run], number: usize) -> Self {
        let size = frame.types.len();
        let filled = runs.iter().map(|run| run.slot).minmax().into_option();
        let slots = filled.map_or(0..0, |(first, last)| first..last + 1);
        let mut tail = Self {
            number,
            start: slots.start,
            count: runs.iter().map(|run| run.lanes.end).max().unwrap_or(1),
            lanes: OnceLock::new(),
            levels: vec![Vec::new(); slots.len()],
            touching: vec![Lanes::NONE; size],
            linked: vec![VertexSet::EMPTY; size],
            links: vec![Lanes::NONE; size * size],
            leads: Vec::new(),
            additions: Vec::new(),
        };
        for run in runs {
            let levels = &mut tail.levels[run.slot - slots.start];
            levels.resize(levels.len().max(run.value), Lanes::NONE);
            let lanes = Lanes::first(run.lanes.end) - Lanes::first(run.lanes.start);
            levels[..run.value]
                .iter_mut()
                .for_each(|level| *level = *level | lanes);
        }
        for slot in slots {
            if let Some(&lanes) = tail.levels(slot).first() {
                tail.join(frame.slots.edge(slot).vertices(), lanes);
            }
        }
        if stage < frame.interior {
            let lanes = tail.lanes(&frame.slots);
            tail.additions = lanes
                .iter()
                .map(|lane| Addition::new(&lane.edges, stage + 1))
                .collect();
            tail.leads = (0..stage)
                .map(|vertex| leads(&tail.additions, stage, vertex))
                .collect();
        }
        tail
    }

    fn join(&mut self, ends: VertexSet, lanes: Lanes) {
        for vertex in ends {
            self.touching[vertex] = self.touching[vertex] | lanes;
            self.linked[vertex] |= ends - VertexSet::single(vertex);
            for other in ends {
                let link = &mut self.links[vertex * self.linked.len() + other];
                *link = *link | lanes;
            }
        }
    }

    /// What each lane holds.
    #[inline]
    pub(crate) fn lanes(&self, slots: &Slots) -> &[Lane] {
        self.lanes.get_or_init(|| {
            let mut lanes = vec![Lane::default(); self.count];
            for (levels, slot) in self.levels.iter().zip(self.start..) {
                for (&level, value) in levels.iter().zip(1..) {
                    let higher = levels.get(value).copied().unwrap_or(Lanes::NONE);
                    for lane in (level - higher).iter() {
                        lanes[lane].edges.extend(slots.filled(slot, value));
                        lanes[lane].cost += slots.fillings(slot)[value].cost;
                    }
                }
            }
            lanes.iter_mut().for_each(|lane| lane.edges.shrink_to_fit());
            lanes
        })
    }

    /// The lanes in which a slot's value is at least 1, 2, ...
    #[inline]
    pub(crate) fn levels(&self, slot: usize) -> &[Lanes] {
        self.levels
            .get(slot.wrapping_sub(self.start))
            .map_or(&[], Vec::as_slice)
    }

    /// The lanes that give a vertex an edge.
    #[inline]
    pub(crate) fn touching(&self, vertex: Vertex) -> Lanes {
        self.touching[vertex]
    }

    /// The vertices that some lane joins to this one.
    #[inline]
    pub(crate) fn linked(&self, vertex: Vertex) -> VertexSet {
        self.linked[vertex]
    }

    /// The lanes that join two vertices.
    #[inline]
    pub(crate) fn link(&self, vertex: Vertex, other: Vertex) -> Lanes {
        self.links[vertex * self.linked.len() + other]
    }

    /// The vertices that some lane joins to a member of a set.
    #[inline]
    pub(crate) fn neighbourhood(&self, set: VertexSet) -> VertexSet {
        set.iter()
            .fold(VertexSet::EMPTY, |all, vertex| all | self.linked[vertex])
    }

    /// The lanes that join a member of one set to a member of another.
    #[inline]
    pub(crate) fn joining(&self, from: VertexSet, to: VertexSet) -> Lanes {
        let mut lanes = Lanes::NONE;
        for vertex in from {
            for other in self.linked[vertex] & to {
                lanes = lanes | self.link(vertex, other);
            }
        }
        lanes
    }

    /// The lanes in which the stage's vertex gains at least `lead` more degree than `vertex`.
    #[inline]
    pub(crate) fn leading(&self, vertex: Vertex, lead: i64) -> Lanes {
        let steps = &self.leads[vertex];
        let enough = &steps[..steps.partition_point(|step| step.0 >= lead)];
        enough.last().map_or(Lanes::NONE, |step| step.1)
    }
}

fn leads(additions: &[Addition], newest: Vertex, vertex: Vertex) -> Vec<(i64, Lanes)> {
    let leads = additions
        .iter()
        .map(|added| Reverse(added.degree(newest) - added.degree(vertex)));
    let (mut steps, mut so_far) = (Vec::new(), Lanes::NONE);
    for (Reverse(lead), number) in leads.zip(0..).sorted_unstable() {
        so_far.insert(number);
        steps.pop_if(|step: &mut (i64, Lanes)| step.0 == lead);
        steps.push((lead, so_far));
    }
    steps
}
