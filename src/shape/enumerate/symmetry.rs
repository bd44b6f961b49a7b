//! One filling from each orbit of a small group: the lexicographically greatest.

use super::elements::rivals;
use super::lanes::Lanes;
use super::slots::Slots;
use super::tail::Tail;
use crate::shape::Shape;
use crate::shape::canonical::Labelling;
use smallvec::SmallVec;
use std::cmp::Ordering;
use std::ops::Range;

/// What a filling must be compared with to be the greatest in its orbit.
#[derive(Default)]
pub struct Group {
    /// Element by element, each slot that it moves and that slot's image.
    pairs: Vec<(u32, u32)>,
    /// Before any slot is filled, every element is tied.
    ties: Vec<Tie>,
}

/// An element whose image of the filling agrees with the filling so far: the pairs of slots that
/// are still to be compared.
#[derive(Clone, Copy)]
pub struct Tie {
    from: u32,
    to: u32,
}

pub type Ties = SmallVec<[Tie; 8]>;

impl Group {
    /// The automorphisms of `shape` on a segment's slots, or `None` if they are too many to list.
    pub fn new(
        shape: &Shape,
        labelling: &Labelling,
        slots: &Slots,
        segment: Range<usize>,
    ) -> Option<Self> {
        let mut group = Self::default();
        for images in rivals(shape, labelling, slots, segment.clone())?.chunks(segment.len()) {
            let from = group.pairs.len() as u32;
            for (slot, &image) in (segment.start as u32..).zip(images) {
                // Two slots that change places are compared at the first of them.
                if image > slot || images[image as usize - segment.start] != slot {
                    group.pairs.push((slot, image));
                }
            }
            group.ties.push(Tie {
                from,
                to: group.pairs.len() as u32,
            });
        }
        Some(group)
    }

    pub fn ties(&self) -> &[Tie] {
        &self.ties
    }

    #[inline]
    fn pairs(&self, tie: Tie) -> impl Iterator<Item = (usize, usize)> {
        self.pairs[tie.from as usize..tie.to as usize]
            .iter()
            .map(|&(slot, image)| (slot as usize, image as usize))
    }

    /// The ties that remain once the first slots have the values `known`, or `None` if some image
    /// is greater whatever follows.
    pub fn advance(&self, ties: &[Tie], known: &[u32]) -> Option<Ties> {
        let mut remaining = Ties::new();
        for &tie in ties {
            let order = |(slot, image)| {
                known
                    .get(slot)
                    .zip(known.get(image))
                    .map(|(a, b): (&u32, _)| a.cmp(b))
            };
            match self
                .pairs(tie)
                .map(order)
                .zip(tie.from..)
                .find(|&(order, _)| order != Some(Ordering::Equal))
            {
                Some((None, from)) => remaining.push(Tie { from, ..tie }),
                Some((Some(Ordering::Less), _)) => return None,
                _ => {}
            }
        }
        Some(remaining)
    }

    /// The lanes that complete `known` to the greatest filling of its orbit.
    pub fn leaders(&self, ties: &[Tie], known: &[u32], tail: &Tail) -> Lanes {
        let mut lanes = tail.from(known.len());
        for &tie in ties {
            let mut equal = lanes;
            for (slot, image) in self.pairs(tie) {
                let (greater, less) = match (known.get(slot), known.get(image)) {
                    (Some(a), Some(b)) if a == b => continue,
                    (Some(a), Some(b)) if a > b => break,
                    (Some(_), Some(_)) => (Lanes::NONE, Lanes::ALL),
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
