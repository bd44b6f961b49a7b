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
        let rest = self.0.checked_sub(words);
        self.0 = rest.ok_or(EnumerationError::TooLarge(what))?;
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
/// A kind's fault is kept until some frame has a slot of that kind.
pub(crate) type Alphabets = Arc<[Result<Vec<Filling>, EnumerationError>]>;

pub(crate) fn fillings(kind: &EdgeKind, query: &Query) -> Result<Vec<Filling>, EnumerationError> {
    let copies = match query.class {
        Class::Shape => query.max_copies.or(query.max_labels),
        _ => Some(1),
    };
    let largest = match kind.input.has_labels() {
        true => query.max_labels,
        false => Some(1),
    };
    let (Some(copies), Some(largest)) = (copies, largest) else {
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
    let fillings = found.into_iter().map(|labels| Filling {
        cost: query.max_labels.map_or(0, |_| labels.iter().sum::<u32>()) as usize,
        labels,
    });
    Ok(fillings.sorted_by_key(|filling| filling.cost).collect())
}

/// A frame's slots, in the order of their edges: by highest vertex first.
pub(crate) struct Slots {
    edges: Vec<Edge>,
    numbers: FxHashMap<Edge, u32>,
    alphabets: Alphabets,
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
        alphabets: &Alphabets,
        types: &[TypeId],
        keep: impl Fn(&Edge) -> bool,
        allowance: &mut Allowance,
    ) -> Result<Self, EnumerationError> {
        let mut edges = Vec::new();
        let mut capacity = 0usize;
        for (id, kind) in model.kinds.iter().enumerate() {
            let before = edges.len();
            kind.each_entry(types, &mut Vec::new(), &mut |ends| {
                edges.extend(Some(Edge::new(model, id, ends.iter().copied(), 1)).filter(&keep));
                allowance.spend(16, "possible edges")
            })?;
            if edges.len() > before {
                let fillings = alphabets[id].as_ref().map_err(Clone::clone)?;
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
        self.alphabets[self.edges[slot].kind()]
            .as_deref()
            .unwrap_or_default()
    }

    /// The fillings that a budget can pay for, starting with the empty one.
    #[inline]
    pub(crate) fn affordable(&self, slot: usize, budget: usize) -> &[Filling] {
        let fillings = self.fillings(slot);
        &fillings[..fillings.partition_point(|filling| filling.cost <= budget)]
    }

    /// Those that are not empty, by number, each with what it leaves of the budget.
    #[inline]
    pub(crate) fn choices(
        &self,
        slot: usize,
        budget: usize,
    ) -> impl Iterator<Item = (usize, usize)> {
        let fillings = self.affordable(slot, budget).iter();
        let rests = fillings.map(move |filling| budget - filling.cost);
        rests.enumerate().skip(1)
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
