//! One filling from each orbit of a small group: the lexicographically greatest.

use super::elements::rivals;
use super::frame::Frame;
use super::lanes::Lanes;
use super::slots::Slots;
use super::tail::Tail;
use crate::shape::Shape;
use crate::shape::canonical::{Automorphisms, Permutation};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::ops::Range;
use std::sync::Arc;

/// The fewest slots for which it pays to skip over runs of empty ones.
const LONG_SEGMENT: usize = 512;

/// About how much memory the groups of one walk may keep.
const MAX_KEPT_WORDS: usize = 1 << 17;

/// What a filling must be compared with to be the greatest in its orbit.
#[derive(Default)]
pub(crate) struct Group {
    segment: Range<usize>,
    /// Element by element, each slot that it moves and that slot's image.
    pairs: Vec<(u32, u32)>,
    /// Before any slot is filled, every element is tied.
    ties: Vec<Tie>,
    /// In a long segment, for each pair, the highest slot in its element's pairs so far.
    highest: Vec<u32>,
    /// In a long segment, by element and slot, the two pairs that may hold the slot.
    places: Vec<[u32; 2]>,
}

/// An element whose image of the filling agrees with the filling so far, and the pairs of slots
/// that are still to be compared.
#[derive(Clone, Copy)]
pub(crate) struct Tie {
    element: u32,
    from: u32,
    to: u32,
}

pub(crate) type Ties = SmallVec<[Tie; 8]>;

/// The slots of a segment that are not empty, from the last one back.
#[derive(Clone, Copy)]
pub(crate) struct Trail<'a>(pub usize, pub Option<&'a Trail<'a>>);

/// The groups that a walk has met, by stage and generators. Few come up, and often.
#[derive(Default)]
pub(crate) struct Groups {
    known: FxHashMap<usize, FxHashMap<Vec<Permutation>, Option<Arc<Group>>>>,
    words: usize,
}

impl Groups {
    /// The same as [`Group::new`].
    pub(crate) fn get(
        &mut self,
        shape: &Shape,
        automorphisms: &Automorphisms,
        frame: &Frame,
        stage: usize,
    ) -> Option<Arc<Group>> {
        if self.words > MAX_KEPT_WORDS {
            *self = Self::default();
        }
        let known = self.known.entry(stage).or_default();
        if let Some(group) = known.get(automorphisms.generators()) {
            return group.clone();
        }
        let group =
            Group::new(shape, automorphisms, &frame.slots, frame.segment(stage)).map(Arc::new);
        let size = |group: &Arc<Group>| 2 * group.pairs.len() + group.places.len();
        self.words += 64 + group.as_ref().map_or(0, size);
        known.insert(automorphisms.generators().to_vec(), group.clone());
        group
    }
}

impl Group {
    /// The automorphisms of `shape` on a segment's slots, or `None` if they are too many to list.
    fn new(
        shape: &Shape,
        automorphisms: &Automorphisms,
        slots: &Slots,
        segment: Range<usize>,
    ) -> Option<Self> {
        let mut group = Self {
            segment: segment.clone(),
            ..Self::default()
        };
        for (images, element) in rivals(shape, automorphisms, slots, segment.clone())?
            .chunks(segment.len())
            .zip(0..)
        {
            let from = group.pairs.len() as u32;
            for (slot, &image) in (segment.start as u32..).zip(images) {
                // Two slots that change places are compared at the first of them.
                if image > slot || images[image as usize - segment.start] != slot {
                    group.pairs.push((slot, image));
                }
            }
            group.ties.push(Tie {
                element,
                from,
                to: group.pairs.len() as u32,
            });
            if segment.len() >= LONG_SEGMENT {
                group.index_from(from);
            }
        }
        Some(group)
    }

    /// Indexes the last element, whose pairs start at `from`.
    fn index_from(&mut self, from: u32) {
        let first = self.places.len();
        self.places
            .resize(first + self.segment.len(), [u32::MAX; 2]);
        let mut highest = 0;
        for (&(slot, image), number) in self.pairs[from as usize..].iter().zip(from..) {
            highest = highest.max(slot).max(image);
            self.highest.push(highest);
            self.places[first + slot as usize - self.segment.start][0] = number;
            self.places[first + image as usize - self.segment.start][1] = number;
        }
    }

    pub(crate) fn ties(&self) -> &[Tie] {
        &self.ties
    }

    #[inline]
    fn pairs(&self, tie: Tie) -> impl Iterator<Item = (usize, usize)> {
        self.pairs[tie.from as usize..tie.to as usize]
            .iter()
            .map(|&(slot, image)| (slot as usize, image as usize))
    }

    /// The first of a tie's pairs that is not known to be equal, or its end.
    #[inline]
    fn first_unequal(&self, tie: Tie, known: &[u32], trail: Option<&Trail>) -> u32 {
        let is_unequal = |&number: &u32| {
            let (slot, image) = self.pairs[number as usize];
            known
                .get(slot as usize)
                .is_none_or(|value| known.get(image as usize) != Some(value))
        };
        if self.places.is_empty() {
            return (tie.from..tie.to).find(is_unequal).unwrap_or(tie.to);
        }
        let highest = &self.highest[tie.from as usize..tie.to as usize];
        let unknown =
            tie.from + highest.partition_point(|&slot| (slot as usize) < known.len()) as u32;
        // A known pair can differ only if one of its slots is not empty.
        let places = &self.places[tie.element as usize * self.segment.len()..];
        let filled = std::iter::successors(trail, |trail| trail.1);
        let candidates = filled.flat_map(|trail| places[trail.0 - self.segment.start]);
        candidates
            .filter(|&number| number < unknown)
            .filter(is_unequal)
            .min()
            .unwrap_or(unknown)
    }

    /// The ties that remain once the first slots have the values `known`, or `None` if some image
    /// is greater whatever follows.
    pub(crate) fn advance(
        &self,
        ties: &[Tie],
        known: &[u32],
        trail: Option<&Trail>,
    ) -> Option<Ties> {
        let mut remaining = Ties::new();
        for &tie in ties {
            let tie = Tie {
                from: self.first_unequal(tie, known, trail),
                ..tie
            };
            match self
                .pairs(tie)
                .next()
                .map(|(slot, image)| known.get(slot).zip(known.get(image)))
            {
                Some(None) => remaining.push(tie),
                Some(Some((own, image))) if own < image => return None,
                _ => {}
            }
        }
        Some(remaining)
    }

    /// Those of `lanes` that complete `known` to the greatest filling of its orbit.
    #[inline]
    pub(crate) fn leaders(
        &self,
        ties: &[Tie],
        known: &[u32],
        tail: &Tail,
        mut lanes: Lanes,
    ) -> Lanes {
        for &tie in ties {
            let mut equal = lanes;
            for (slot, image) in self.pairs(tie) {
                let (greater, less) = match (known.get(slot), known.get(image)) {
                    (Some(a), Some(b)) if a == b => continue,
                    (Some(a), Some(b)) if a > b => break,
                    (Some(_), Some(_)) => (Lanes::NONE, Lanes::ALL),
                    // In a long segment most slots are empty in every lane.
                    (Some(0) | None, Some(0) | None)
                        if tail.levels(slot).is_empty() && tail.levels(image).is_empty() =>
                    {
                        continue;
                    }
                    (Some(&a), None) => against(a, tail.levels(image)),
                    (None, Some(&b)) => {
                        let (less, greater) = against(b, tail.levels(slot));
                        (greater, less)
                    }
                    (None, None) => {
                        let (a, b) = (tail.levels(slot), tail.levels(image));
                        (exceeding(a, b), exceeding(b, a))
                    }
                };
                lanes = lanes - (equal & less);
                equal = equal - less - greater;
                if equal.is_empty() {
                    break;
                }
            }
        }
        lanes
    }
}

#[inline]
fn level(levels: &[Lanes], index: usize) -> Lanes {
    levels.get(index).copied().unwrap_or(Lanes::NONE)
}

/// The lanes in which `value` is greater, and less, than a slot's.
#[inline]
fn against(value: u32, levels: &[Lanes]) -> (Lanes, Lanes) {
    let greater = value.checked_sub(1).map_or(Lanes::NONE, |below| {
        Lanes::ALL - level(levels, below as usize)
    });
    (greater, level(levels, value as usize))
}

/// The lanes in which one slot's value is greater than another's.
#[inline]
fn exceeding(a: &[Lanes], b: &[Lanes]) -> Lanes {
    a.iter()
        .enumerate()
        .fold(Lanes::NONE, |all, (index, &lanes)| {
            all | (lanes - level(b, index))
        })
}
