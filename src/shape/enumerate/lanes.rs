//! A wide word with one bit for each shape of a batch.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Sub};

const WORDS: usize = 8;

/// The most shapes in a batch.
pub(crate) const LANES: usize = 64 * WORDS;

/// A set of lanes.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Lanes([u64; WORDS]);

impl Lanes {
    pub(crate) const NONE: Self = Self([0; WORDS]);
    pub(crate) const ALL: Self = Self([u64::MAX; WORDS]);

    pub(crate) fn first(count: usize) -> Self {
        Self(from_fn(|word| match count.saturating_sub(64 * word) {
            bits @ ..64 => (1 << bits) - 1,
            _ => u64::MAX,
        }))
    }

    #[inline]
    pub(crate) fn contains(&self, lane: usize) -> bool {
        self.0[lane / 64] >> (lane % 64) & 1 == 1
    }

    #[inline]
    pub(crate) fn insert(&mut self, lane: usize) {
        self.0[lane / 64] |= 1 << (lane % 64);
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.0.into_iter().fold(0, u64::bitor) == 0
    }

    #[inline]
    pub(crate) fn len(self) -> u64 {
        self.0
            .into_iter()
            .map(|word| u64::from(word.count_ones()))
            .sum()
    }

    #[inline]
    pub(crate) fn iter(mut self) -> impl Iterator<Item = usize> {
        let mut index = 0;
        std::iter::from_fn(move || {
            while *self.0.get(index)? == 0 {
                index += 1;
            }
            let word = &mut self.0[index];
            let bit = word.trailing_zeros() as usize;
            *word &= *word - 1;
            Some(64 * index + bit)
        })
    }
}

impl BitAnd for Lanes {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitOr for Lanes {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl Sub for Lanes {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & !other.0[word]))
    }
}
