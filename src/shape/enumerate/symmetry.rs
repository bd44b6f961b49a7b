//! One filling from each orbit of a small group: the lexicographically greatest.

use super::lanes::Lanes;
use super::slots::Slots;
use super::tail::Tail;
use crate::shape::canonical::{Labelling, Permutation};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;
use std::cmp::Ordering;
use std::ops::Range;

/// The largest group that is listed element by element.
const MAX_ORDER: usize = 1000;

/// The most images of slots that are held for one group.
const MAX_IMAGES: usize = 1 << 20;

/// The elements of a group, as permutations of a segment's slots.
pub struct Group {
    segment: Range<usize>,
    /// Element by element, without the identity.
    images: Vec<u32>,
}

/// An element whose image of the filling agrees with the filling on the slots before `slot`.
#[derive(Clone, Copy)]
pub struct Tie {
    element: u32,
    slot: u32,
}

pub type Ties = SmallVec<[Tie; 8]>;

impl Group {
    pub fn trivial(segment: Range<usize>) -> Self {
        Self {
            segment,
            images: Vec::new(),
        }
    }

    /// `None` if the group is too large to list.
    pub fn new(labelling: &Labelling, slots: &Slots, segment: Range<usize>) -> Option<Self> {
        let (width, start) = (segment.len(), segment.start);
        let order = labelling
            .small_group_order()
            .filter(|&order| order <= MAX_ORDER && (order - 1) * width <= MAX_IMAGES)?;
        let generators = labelling.generators();
        let mut images = Vec::with_capacity((order - 1).max(generators.len()) * width);
        for generator in generators {
            images.extend(
                segment
                    .clone()
                    .map(|slot| slots.image(slot, generator) as u32),
            );
        }
        if generators.len() + 1 < order {
            let mut elements = generators.to_vec();
            let identity = (0..generators[0].len() as u8).collect();
            let mut seen: FxHashSet<Permutation> =
                elements.iter().cloned().chain([identity]).collect();
            let mut known = 0;
            while seen.len() < order {
                for (number, generator) in generators.iter().enumerate() {
                    let product: Permutation = elements[known]
                        .iter()
                        .map(|&vertex| generator[usize::from(vertex)])
                        .collect();
                    if seen.insert(product.clone()) {
                        elements.push(product);
                        for offset in known * width..(known + 1) * width {
                            images.push(images[number * width + images[offset] as usize - start]);
                        }
                    }
                }
                known += 1;
            }
        }
        Some(Self { segment, images })
    }

    /// Before any slot is filled, every element is tied.
    pub fn ties(&self) -> Ties {
        let elements = self
            .images
            .len()
            .checked_div(self.segment.len())
            .unwrap_or(0);
        (0..elements as u32)
            .map(|element| Tie {
                element,
                slot: self.segment.start as u32,
            })
            .collect()
    }

    /// The pairs of slots that are still to be compared, in order.
    #[inline]
    fn pairs(&self, tie: Tie) -> impl Iterator<Item = (usize, usize)> {
        let (width, slot) = (self.segment.len(), tie.slot as usize);
        let images = &self.images[tie.element as usize * width..][slot - self.segment.start..width];
        (slot..self.segment.end)
            .zip(images)
            .map(|(slot, &image)| (slot, image as usize))
            .filter(|(slot, image)| slot != image)
    }

    /// The ties that remain once the first slots have the values `known`, or `None` if some image
    /// is greater whatever follows.
    pub fn advance(&self, ties: &[Tie], known: &[u32]) -> Option<Ties> {
        let mut remaining = Ties::new();
        for &tie in ties {
            let compared = self.pairs(tie).map(|(slot, image)| {
                (
                    slot,
                    known.get(slot).zip(known.get(image)).map(|(a, b)| a.cmp(b)),
                )
            });
            match { compared }.find(|&(_, order)| order != Some(Ordering::Equal)) {
                Some((slot, None)) => remaining.push(Tie {
                    slot: slot as u32,
                    ..tie
                }),
                Some((_, Some(Ordering::Less))) => return None,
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
