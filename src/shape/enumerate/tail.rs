//! All fillings of a segment's last slots within a budget, one in each lane.

use super::frame::Frame;
use super::lanes::{LANES, Lanes};
use crate::shape::{Edge, Vertex, VertexSet};
use itertools::Itertools;
use std::cmp::Reverse;

/// One filling of the tail's slots.
#[derive(Clone, Default)]
pub struct Lane {
    /// The slots that are not empty, in increasing order, with their values.
    pub values: Vec<(usize, usize)>,
    /// Their edges, in increasing order.
    pub edges: Vec<Edge>,
    pub cost: usize,
}

/// A table of lanes, and the same table sliced into bits.
pub struct Tail {
    /// Tells it from the frame's other tails.
    pub number: usize,
    /// Its first slot.
    pub start: usize,
    /// In lexicographic order, so the lanes that leave the first slots empty come first.
    pub lanes: Vec<Lane>,
    /// The last slot that some lane fills, plus one.
    end: usize,
    /// For each slot, how many lanes leave all slots before it empty.
    counts: Vec<usize>,
    /// For each slot, the lanes with a value of at least 1, 2, ...
    levels: Vec<Vec<Lanes>>,
    touching: Vec<Lanes>,
    linked: Vec<VertexSet>,
    links: Vec<Lanes>,
    /// For each vertex before the stage's own, and in decreasing order of d, the lanes that add at
    /// least d more to the degree of the stage's vertex than to its degree.
    leads: Vec<Vec<(i64, Lanes)>>,
}

impl Tail {
    pub fn new(frame: &Frame, stage: usize, budget: usize, number: usize) -> Self {
        let (start, lanes) = fill_backwards(frame, stage, budget);
        let size = frame.types.len();
        let end = if lanes.len() > 1 {
            frame.segment(stage).end
        } else {
            start
        };
        let empty_before = |slot| {
            lanes.partition_point(|lane| lane.values.first().is_none_or(|first| first.0 >= slot))
        };
        let mut tail = Self {
            number,
            start,
            end,
            counts: (start..end).map(empty_before).collect(),
            levels: vec![Vec::new(); end - start],
            touching: vec![Lanes::NONE; size],
            linked: vec![VertexSet::EMPTY; size],
            links: vec![Lanes::NONE; size * size],
            leads: (0..stage)
                .take_while(|_| stage < frame.interior)
                .map(|vertex| leads(&lanes, stage, vertex))
                .collect(),
            lanes: Vec::new(),
        };
        lanes
            .iter()
            .enumerate()
            .for_each(|(number, lane)| tail.slice(number, lane));
        Self { lanes, ..tail }
    }

    fn slice(&mut self, number: usize, lane: &Lane) {
        for &(slot, value) in &lane.values {
            let levels = &mut self.levels[slot - self.start];
            levels.resize(levels.len().max(value), Lanes::NONE);
            levels[..value]
                .iter_mut()
                .for_each(|level| level.insert(number));
        }
        for ends in lane.edges.iter().map(Edge::vertices) {
            for vertex in ends {
                self.touching[vertex].insert(number);
                self.linked[vertex] |= ends - VertexSet::single(vertex);
                ends.iter().for_each(|other| {
                    self.links[vertex * self.linked.len() + other].insert(number)
                });
            }
        }
    }

    /// The lanes that leave the slots before `position` empty.
    #[inline]
    pub fn from(&self, position: usize) -> Lanes {
        Lanes::first(if position < self.end {
            self.counts[position - self.start]
        } else {
            1
        })
    }

    /// The lanes in which a slot's value is at least 1, 2, ...
    #[inline]
    pub fn levels(&self, slot: usize) -> &[Lanes] {
        self.levels
            .get(slot - self.start)
            .map_or(&[], Vec::as_slice)
    }

    /// The lanes that give a vertex an edge.
    #[inline]
    pub fn touching(&self, vertex: Vertex) -> Lanes {
        self.touching[vertex]
    }

    /// The vertices that some lane joins to this one.
    #[inline]
    pub fn linked(&self, vertex: Vertex) -> VertexSet {
        self.linked[vertex]
    }

    /// The lanes that join two vertices.
    #[inline]
    pub fn link(&self, vertex: Vertex, other: Vertex) -> Lanes {
        self.links[vertex * self.linked.len() + other]
    }

    /// The lanes in which the stage's vertex gains at least `lead` more degree than `vertex`.
    #[inline]
    pub fn leading(&self, vertex: Vertex, lead: i64) -> Lanes {
        let enough = self.leads[vertex].iter().take_while(|step| step.0 >= lead);
        enough.last().map_or(Lanes::NONE, |step| step.1)
    }
}

/// Takes slots from the end of the segment for as long as their fillings fit the lanes.
fn fill_backwards(frame: &Frame, stage: usize, budget: usize) -> (usize, Vec<Lane>) {
    let (slots, segment) = (&frame.slots, frame.segment(stage));
    let mut lanes = vec![Lane::default()];
    for slot in segment.clone().rev() {
        let fillings = slots.affordable(slot, budget).iter().enumerate().skip(1);
        let pairs = fillings
            .cartesian_product(&lanes)
            .filter(|((_, filling), lane)| filling.cost + lane.cost <= budget);
        let pairs = pairs.take(LANES).collect_vec();
        if lanes.len() + pairs.len() > LANES {
            return (slot + 1, lanes);
        }
        let longer = pairs.into_iter().map(|((value, filling), lane)| Lane {
            values: [&[(slot, value)], &lane.values[..]].concat(),
            edges: slots
                .filled(slot, value)
                .chain(lane.edges.iter().copied())
                .collect(),
            cost: filling.cost + lane.cost,
        });
        let longer = longer.collect_vec();
        lanes.extend(longer);
    }
    (segment.start, lanes)
}

fn leads(lanes: &[Lane], newest: Vertex, vertex: Vertex) -> Vec<(i64, Lanes)> {
    let sign = |end| i64::from(end == newest) - i64::from(end == vertex);
    let lead = |edge: &Edge| i64::from(edge.label()) * edge.ends().map(sign).sum::<i64>();
    let leads = lanes
        .iter()
        .map(|lane| Reverse(lane.edges.iter().map(lead).sum::<i64>()));
    let (mut steps, mut so_far) = (Vec::new(), Lanes::NONE);
    for (Reverse(lead), number) in leads.zip(0..).sorted_unstable() {
        so_far.insert(number);
        steps.pop_if(|step: &mut (i64, Lanes)| step.0 == lead);
        steps.push((lead, so_far));
    }
    steps
}
