//! The order on sets of vertices: by weight, then by type counts (PR 7.51, 7.52).

use super::{Model, TypeCounts, TypeId};
use crate::number::{Constraint, NumberError, Order, Polynomial, Rational, Relation};
use std::cmp::Ordering;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// The weights of a model's types under one order of the parameters. Make it once per case.
///
/// Sets of equal weight compare by their type counts, lexicographically in declared order, so two
/// sets tie only if they have the same counts. A comparison that the order cannot settle fails
/// with [`NumberError::Open`].
pub(crate) struct Weights<'a> {
    weights: Vec<Polynomial>,
    order: &'a dyn Order,
    /// Recent answers, each a packed difference of counts with its sign, if any, in the lowest bits.
    memo: Vec<AtomicU64>,
}

const MEMO_BITS: u32 = 8;

impl<'a> Weights<'a> {
    pub(crate) fn new(model: &Model, order: &'a dyn Order) -> Self {
        let memo_size = if model.types.len() > 1 {
            1 << MEMO_BITS
        } else {
            0
        };
        Self {
            weights: model.types.iter().map(|t| t.weight.clone()).collect(),
            order,
            memo: (0..memo_size).map(|_| AtomicU64::new(0)).collect(),
        }
    }

    pub(super) fn order(&self) -> &'a dyn Order {
        self.order
    }

    #[inline]
    pub(super) fn has_one_type(&self) -> bool {
        self.weights.len() == 1
    }

    /// Σ count_t · w_t.
    pub(crate) fn weight(&self, counts: &TypeCounts) -> Polynomial {
        let term = |(vertex_type, count): (TypeId, i64)| {
            self.weights[vertex_type].scaled(&Rational::from(count))
        };
        counts.iter().map(term).sum()
    }

    /// Compares by weight, then by the tie-break.
    #[inline]
    pub(crate) fn compare(&self, a: &TypeCounts, b: &TypeCounts) -> Result<Ordering, NumberError> {
        self.settle(a, b).ok_or_else(|| self.open(a, b))
    }

    /// The same, with `None` for an open comparison.
    #[inline]
    pub(super) fn settle(&self, a: &TypeCounts, b: &TypeCounts) -> Option<Ordering> {
        let key = match a.packed_difference(b) {
            Some(0) => return Some(Ordering::Equal),
            Some(key) if !self.has_one_type() => key,
            _ => return self.ask(a, b),
        };
        let slot =
            &self.memo[(key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - MEMO_BITS)) as usize];
        let mut known = slot.load(Relaxed);
        if known & !3 != key {
            known = key
                | self
                    .ask(a, b)
                    .map_or(0, |order| 1 + u64::from(order.is_gt()));
            slot.store(known, Relaxed);
        }
        [None, Some(Ordering::Less), Some(Ordering::Greater), None][known as usize & 3]
    }

    #[cold]
    fn open(&self, a: &TypeCounts, b: &TypeCounts) -> NumberError {
        NumberError::Open(self.weight(&(a - b)))
    }

    /// What it takes for `a` to come before `b`, or `None` if they are the same counts.
    pub(crate) fn lighter(&self, a: &TypeCounts, b: &TypeCounts) -> Option<Constraint> {
        let excess = b - a;
        let (_, leading) = excess.iter().next()?;
        let relation = if leading > 0 {
            Relation::NonNegative
        } else {
            Relation::Positive
        };
        Some(Constraint {
            polynomial: self.weight(&excess),
            relation,
        })
    }

    /// The least of some counts.
    #[inline]
    pub(super) fn least<'c>(
        &self,
        counts: impl Iterator<Item = &'c TypeCounts> + Clone,
    ) -> Result<Option<&'c TypeCounts>, NumberError> {
        let is_at_most = |a, b| self.settle(a, b).map(Ordering::is_le).ok_or((a, b));
        least(counts, is_at_most).map_err(|(a, b)| self.open(a, b))
    }

    fn ask(&self, a: &TypeCounts, b: &TypeCounts) -> Option<Ordering> {
        let difference = a - b;
        let tie_break = difference
            .iter()
            .next()
            .map_or(Ordering::Equal, |(_, leading)| leading.cmp(&0));
        if difference
            .iter()
            .all(|(_, count)| count.cmp(&0) == tie_break)
        {
            return Some(tie_break);
        }
        let weight = self.weight(&difference);
        if let Some(sign) = self.order.sign(&weight) {
            return Some(sign.then(tie_break));
        }
        // A weak inequality is enough when a tie would be broken the same way.
        let excess = if tie_break.is_gt() { weight } else { -&weight };
        self.order
            .implies(&Constraint::non_negative(excess))
            .then_some(tie_break)
    }
}

/// An item that is at most every other. Two items that are both too large need not be comparable,
/// so no case is split on their account.
#[inline]
pub(super) fn least<'a, T, E>(
    items: impl Iterator<Item = &'a T> + Clone,
    is_at_most: impl Fn(&'a T, &'a T) -> Result<bool, E>,
) -> Result<Option<&'a T>, E> {
    in_turn(items.clone(), &is_at_most).or_else(|_| {
        let contenders = unbeaten(items, |a, b| matches!(is_at_most(a, b), Ok(true)));
        in_turn(contenders.into_iter(), &is_at_most)
    })
}

/// The items that no other beats. Of those that beat each other, the first stays.
pub(crate) fn unbeaten<T>(
    items: impl Iterator<Item = T>,
    beats: impl Fn(&T, &T) -> bool,
) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if !kept.iter().any(|other| beats(other, &item)) {
            kept.retain(|other| !beats(&item, other));
            kept.push(item);
        }
    }
    kept
}

/// The first least item, if each can be compared with the least before it.
#[inline]
fn in_turn<'a, T, E>(
    mut items: impl Iterator<Item = &'a T>,
    is_at_most: impl Fn(&'a T, &'a T) -> Result<bool, E>,
) -> Result<Option<&'a T>, E> {
    let lesser = |a, b| Ok(if is_at_most(a, b)? { a } else { b });
    items
        .next()
        .map(|first| items.try_fold(first, lesser))
        .transpose()
}
