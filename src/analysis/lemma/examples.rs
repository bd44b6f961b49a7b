//! What a search has found. The findings of several threads add up to the same in any order.

use crate::language::Binding;
use crate::number::Constraint;
use crate::reader::lemma::{Instance, Premise, Refuted, Written};
use crate::shape::Shape;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// How many tight instances are kept.
const TIGHT_EXAMPLES: usize = 3;

/// The most samples that are taken of one size.
pub(crate) const SAMPLES_PER_SIZE: usize = 64;

/// Orders instances, smallest first: by vertices, labels, numbers, and then by all that tells
/// them apart.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Rank(Vec<u64>);

impl Rank {
    /// The start of a rank, which is quick to find and settles most comparisons.
    fn lead(bindings: &[Binding]) -> [u64; 3] {
        bindings.iter().fold(
            [0; 3],
            |[vertices, labels, numbers], binding| match binding {
                Binding::Shape(shape) => [
                    vertices + shape.vertex_count() as u64,
                    labels + shape.labels(),
                    numbers + shape.index_degree(),
                ],
                Binding::Natural(number) => [vertices, labels, numbers + number],
                _ => [vertices, labels, numbers],
            },
        )
    }

    fn new(bindings: &[Binding]) -> Self {
        let mut rank = Self::lead(bindings).to_vec();
        for binding in bindings {
            match *binding {
                Binding::Shape(shape) => rank.extend(spell(shape)),
                Binding::Pattern(pattern) => {
                    rank.extend(pattern.images().iter().flatten().map(|v| *v as u64))
                }
                Binding::Separator(set) => {
                    rank.extend([set.len()].into_iter().chain(set).map(|v| v as u64))
                }
                Binding::Natural(number) => rank.push(number),
                Binding::Type(id) | Binding::Kind(id) => rank.push(id as u64),
            }
        }
        Self(rank)
    }
}

fn spell(shape: &Shape) -> Vec<u64> {
    let mut word = vec![
        shape.vertex_count(),
        shape.left().len(),
        shape.right().len(),
        shape.edges().len(),
    ];
    word.extend(shape.types());
    word.extend(
        shape
            .left()
            .iter()
            .chain(shape.right().iter())
            .flat_map(|(vertex, power)| [vertex, power as usize]),
    );
    for edge in shape.edges() {
        word.extend(
            [edge.kind(), edge.label() as usize]
                .into_iter()
                .chain(edge.ends()),
        );
    }
    word.into_iter().map(|letter| letter as u64).collect()
}

/// The smallest `N` of the things found.
#[derive(Clone, Debug)]
pub(crate) struct Smallest<T, const N: usize>(Vec<(Rank, T)>);

impl<T, const N: usize> Default for Smallest<T, N> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T, const N: usize> Smallest<T, N> {
    /// Keeps what `make` gives if the instance is among the smallest; only then is `make` called.
    pub(super) fn offer(&mut self, bindings: &[Binding], make: impl FnOnce() -> Option<T>) {
        let last = self.0.get(N - 1).map(|(rank, _)| rank);
        if last.is_some_and(|last| last.0[..3] < Rank::lead(bindings)[..]) {
            return;
        }
        let rank = Rank::new(bindings);
        if last.is_none_or(|last| rank < *last) {
            self.extend(make().map(|found| (rank, found)));
        }
    }

    fn extend(&mut self, more: impl IntoIterator<Item = (Rank, T)>) {
        self.0.extend(more);
        self.0.sort_by(|a, b| a.0.cmp(&b.0));
        self.0.truncate(N);
    }

    pub(crate) fn is_full(&self) -> bool {
        self.0.len() == N
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &T> {
        self.0.iter().map(|(_, found)| found)
    }

    pub(crate) fn first(&self) -> Option<&T> {
        self.0.first().map(|(_, found)| found)
    }
}

/// Something found in one case of the parameters.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Found<T> {
    pub what: T,
    /// What the case adds to the assumptions.
    pub when: Vec<Constraint>,
}

/// How many instances there are, and in how many of them the claim holds with equality.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Counts {
    pub instances: u64,
    pub tight: u64,
}

impl std::ops::Add for Counts {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self {
            instances: self.instances.saturating_add(other.instances),
            tight: self.tight.saturating_add(other.tight),
        }
    }
}

/// Why an instance is neither an example nor a counterexample.
#[derive(Clone, Debug)]
pub(crate) struct Unsettled {
    pub instance: Instance,
    pub reason: String,
}

/// The instances that are worth keeping.
#[derive(Clone, Debug, Default)]
pub(crate) struct Examples {
    /// One of which the claim holds, to show that a proof is about something.
    pub holding: Smallest<Instance, 1>,
    /// The same for each premise in the claim, by its place, that an instance meets.
    pub meeting: BTreeMap<usize, Smallest<Instance, 1>>,
    pub tight: Smallest<Found<Instance>, TIGHT_EXAMPLES>,
    pub failing: Smallest<Found<Refuted>, 1>,
    /// One at which an expression has no value.
    pub undefined: Smallest<Unsettled, 1>,
    /// One that exact arithmetic cannot settle.
    pub inexact: Smallest<Unsettled, 1>,
}

/// Evenly spaced assignments of the variables, on which to test how the lemma was read.
#[derive(Default)]
pub(crate) struct Samples {
    pub kept: Vec<Instance>,
    seen: u64,
    /// One in two to this power is kept.
    spacing: u32,
}

impl Samples {
    /// `make` is told how many are kept, so that it can take turns among the points of an assignment.
    #[inline]
    pub(crate) fn offer(&mut self, make: impl FnOnce(usize) -> Option<Instance>) {
        if self.seen.trailing_zeros() >= self.spacing {
            self.kept.extend(make(self.kept.len()));
            if self.kept.len() == SAMPLES_PER_SIZE {
                self.kept = std::mem::take(&mut self.kept)
                    .into_iter()
                    .step_by(2)
                    .collect();
                self.spacing += 1;
            }
        }
        self.seen += 1;
    }
}

impl Examples {
    pub(super) fn has_met(&self, premise: usize) -> bool {
        self.meeting.get(&premise).is_some_and(Smallest::is_full)
    }

    /// The first premise in the claim that no instance meets.
    pub(super) fn unmet(&self, written: Written) -> Option<Premise> {
        let mut premises = written.premises().into_iter().enumerate();
        premises.find_map(|(place, premise)| (!self.has_met(place)).then_some(premise))
    }

    pub(super) fn absorb(&mut self, other: Self) {
        self.holding.extend(other.holding.0);
        for (place, found) in other.meeting {
            self.meeting.entry(place).or_default().extend(found.0);
        }
        self.tight.extend(other.tight.0);
        self.failing.extend(other.failing.0);
        self.undefined.extend(other.undefined.0);
        self.inexact.extend(other.inexact.0);
    }
}
