//! The input entries among a frame's vertices, and the ways to fill them.

use super::query::{Class, EnumerationError, Query};
use crate::shape::{Edge, EdgeKind, Model, TypeId, Vertex};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use std::ops::Range;
use std::sync::Arc;

/// The most ways to fill one slot.
const MAX_FILLINGS: usize = 20_000;

/// What is left of the room that one enumeration's tables may take, in words.
pub(crate) struct Allowance(usize);

impl Allowance {
    pub(crate) fn new() -> Self {
        Self(5_000_000)
    }

    pub(crate) fn spend(
        &mut self,
        words: usize,
        what: &'static str,
    ) -> Result<(), EnumerationError> {
        self.0 = self
            .0
            .checked_sub(words)
            .ok_or(EnumerationError::TooLarge(what))?;
        Ok(())
    }
}

/// The labels of the edges in one slot, in increasing order.
pub(crate) struct Filling {
    pub labels: Vec<u32>,
    /// What it takes from the budget: the sum of its labels, or 0 if labels are not bounded.
    pub cost: usize,
}

/// For each kind, its fillings in order of cost, starting with the empty one.
pub(crate) struct Alphabets(Vec<Result<Vec<Filling>, EnumerationError>>);

impl Alphabets {
    /// A kind's fault is kept until some frame has a slot of that kind.
    pub(crate) fn new(model: &Model, query: &Query) -> Self {
        Self(
            model
                .kinds
                .iter()
                .map(|kind| fillings(kind, query))
                .collect(),
        )
    }
}

fn fillings(kind: &EdgeKind, query: &Query) -> Result<Vec<Filling>, EnumerationError> {
    let copies = if query.class == Class::Shape {
        query.max_copies
    } else {
        Some(1)
    };
    let largest = if kind.input.has_labels() {
        query.max_labels
    } else {
        Some(1)
    };
    let (Some(copies), Some(largest)) = (copies.or(query.max_labels), largest) else {
        return Err(EnumerationError::Unbounded);
    };
    let mut found: Vec<Vec<u32>> = vec![Vec::new()];
    let (mut next, mut size) = (0, 0);
    while let Some(labels) = found.get(next).cloned() {
        next += 1;
        if labels.len() == copies as usize {
            continue;
        }
        let room = query
            .max_labels
            .map_or(largest, |bound| bound - labels.iter().sum::<u32>());
        for label in labels.last().copied().unwrap_or(1)..=largest.min(room) {
            size += labels.len() + 1;
            if found.len() > MAX_FILLINGS || size > 20 * MAX_FILLINGS {
                return Err(EnumerationError::TooLarge("labellings"));
            }
            found.push([&labels[..], &[label]].concat());
        }
    }
    let cost = |labels: &[u32]| {
        query
            .max_labels
            .map_or(0, |_| labels.iter().sum::<u32>() as usize)
    };
    let fillings = found.into_iter().map(|labels| Filling {
        cost: cost(&labels),
        labels,
    });
    Ok(fillings.sorted_by_key(|filling| filling.cost).collect())
}

/// A frame's slots, in the order of their edges: by highest vertex first.
pub(crate) struct Slots {
    edges: Vec<Edge>,
    numbers: FxHashMap<Edge, u32>,
    alphabets: Arc<Alphabets>,
    are_pairs: bool,
    are_plain: bool,
    /// The bound on the sum of the costs.
    pub budget: usize,
    /// For each slot and budget, the ways to fill it and all later slots. Used for estimates only.
    ways: Vec<f64>,
}

impl Slots {
    /// The slots on vertices of these types that pass `keep`.
    pub(crate) fn new(
        (model, query): (&Model, &Query),
        alphabets: &Arc<Alphabets>,
        types: &[TypeId],
        keep: impl Fn(&Edge) -> bool,
        allowance: &mut Allowance,
    ) -> Result<Self, EnumerationError> {
        let mut edges = Vec::new();
        let mut capacity = 0usize;
        for (id, kind) in model.kinds.iter().enumerate() {
            let before = edges.len();
            each_entry(kind, types, &mut Vec::new(), &mut |ends| {
                edges.extend(Some(Edge::new(model, id, ends.iter().copied(), 1)).filter(&keep));
                allowance.spend(16, "possible edges")
            })?;
            if edges.len() > before {
                let fillings = alphabets.0[id].as_ref().map_err(Clone::clone)?;
                capacity +=
                    (edges.len() - before) * fillings.last().map_or(0, |filling| filling.cost);
            }
        }
        edges.sort_unstable();
        let mut slots = Self {
            are_pairs: edges.iter().all(|edge| edge.vertices().len() <= 2),
            are_plain: false,
            numbers: edges.iter().copied().zip(0..).collect(),
            edges,
            alphabets: Arc::clone(alphabets),
            budget: capacity.min(query.max_labels.unwrap_or(0) as usize),
            ways: Vec::new(),
        };
        slots.are_plain = Edge::are_plain(&slots.edges)
            && (0..slots.len()).all(|slot| slots.fillings(slot).len() <= 2);
        slots.count_ways(allowance)?;
        Ok(slots)
    }

    fn count_ways(&mut self, allowance: &mut Allowance) -> Result<(), EnumerationError> {
        let width = self.budget + 1;
        let steps: usize = (0..self.len()).map(|slot| self.fillings(slot).len()).sum();
        allowance.spend(width.saturating_mul(self.len() + 64 + steps / 64), "shapes")?;
        let mut ways = vec![1.0; width * (self.len() + 1)];
        for slot in (0..self.len()).rev() {
            for budget in 0..width {
                let later = |filling: &Filling| ways[(slot + 1) * width + budget - filling.cost];
                ways[slot * width + budget] = self.affordable(slot, budget).iter().map(later).sum();
            }
        }
        self.ways = ways;
        Ok(())
    }

    pub(crate) fn len(&self) -> usize {
        self.edges.len()
    }

    /// Whether no slot has more than two distinct ends.
    pub(crate) fn are_pairs(&self) -> bool {
        self.are_pairs
    }

    /// Whether every filling is a plain graph.
    #[inline]
    pub(crate) fn are_plain(&self) -> bool {
        self.are_plain
    }

    /// The slot's edge with label 1.
    #[inline]
    pub(crate) fn edge(&self, slot: usize) -> Edge {
        self.edges[slot]
    }

    /// The edges that a filling puts in a slot.
    #[inline]
    pub(crate) fn filled(
        &self,
        slot: usize,
        value: usize,
    ) -> impl DoubleEndedIterator<Item = Edge> + '_ {
        let edge = self.edges[slot];
        self.fillings(slot)[value]
            .labels
            .iter()
            .map(move |&label| edge.with_label(label))
    }

    #[inline]
    pub(crate) fn fillings(&self, slot: usize) -> &[Filling] {
        self.alphabets.0[self.edges[slot].kind()]
            .as_deref()
            .unwrap_or_default()
    }

    /// The fillings that a budget can pay for, starting with the empty one.
    #[inline]
    pub(crate) fn affordable(&self, slot: usize, budget: usize) -> &[Filling] {
        let fillings = self.fillings(slot);
        &fillings[..fillings.partition_point(|filling| filling.cost <= budget)]
    }

    /// The ways to fill the slots from `position` on.
    #[inline]
    pub(crate) fn ways(&self, position: usize, budget: usize) -> f64 {
        self.ways[position * (self.budget + 1) + budget]
    }

    /// The slots whose highest vertex is this one.
    pub(crate) fn block(&self, vertex: Vertex) -> Range<usize> {
        let start = |vertex| self.edges.partition_point(|edge| edge.highest() < vertex);
        start(vertex)..start(vertex + 1)
    }

    /// Where a permutation of the interior that keeps types takes a slot.
    #[inline]
    pub(crate) fn image(&self, slot: usize, permutation: &[u8]) -> usize {
        let edge = self.edges[slot];
        let image = edge.mapped(|end| permutation[end].into());
        if image == edge {
            slot
        } else {
            self.numbers[&image] as usize
        }
    }
}

/// Calls `found` with the ends of each entry of a kind that starts with `ends`.
fn each_entry(
    kind: &EdgeKind,
    types: &[TypeId],
    ends: &mut Vec<Vertex>,
    found: &mut impl FnMut(&[Vertex]) -> Result<(), EnumerationError>,
) -> Result<(), EnumerationError> {
    let Some(&wanted) = kind.ends.get(ends.len()) else {
        return found(ends);
    };
    // In an unordered entry, the ends of each type increase.
    let previous = ends.iter().rev().find(|&&end| types[end] == wanted);
    let lowest = previous.filter(|_| !kind.ordered).copied().unwrap_or(0);
    let free = |ends: &[Vertex], t, from| {
        (from..types.len())
            .filter(|vertex| types[*vertex] == t && (kind.diagonal || !ends.contains(vertex)))
            .collect_vec()
    };
    let needed = |t| {
        if kind.diagonal {
            1
        } else {
            kind.ends[ends.len()..]
                .iter()
                .filter(|&&end| end == t)
                .count()
        }
    };
    let choices = free(ends, wanted, lowest);
    // Without these checks a kind with many ends could run into dead ends for ever.
    if choices.len() < needed(wanted)
        || (ends.is_empty() && kind.ends.iter().any(|&t| free(&[], t, 0).len() < needed(t)))
    {
        return Ok(());
    }
    for vertex in choices {
        ends.push(vertex);
        each_entry(kind, types, ends, found)?;
        ends.pop();
    }
    Ok(())
}
