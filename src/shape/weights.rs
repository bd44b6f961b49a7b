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
pub struct Weights<'a> {
    weights: Vec<Polynomial>,
    order: &'a dyn Order,
    /// Recent answers, each a packed difference of counts with its sign in the lowest bit.
    memo: Vec<AtomicU64>,
}

const MEMO_BITS: u32 = 8;

impl<'a> Weights<'a> {
    pub fn new(model: &Model, order: &'a dyn Order) -> Self {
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
    pub fn weight(&self, counts: &TypeCounts) -> Polynomial {
        let term = |(vertex_type, count): (TypeId, i64)| {
            self.weights[vertex_type].scaled(&Rational::from(count))
        };
        counts.iter().map(term).sum()
    }

    /// Compares by weight, then by the tie-break.
    #[inline]
    pub fn compare(&self, a: &TypeCounts, b: &TypeCounts) -> Result<Ordering, NumberError> {
        let key = match a.packed_difference(b) {
            Some(0) => return Ok(Ordering::Equal),
            Some(key) if !self.has_one_type() => key,
            _ => return self.ask(a, b),
        };
        let slot =
            &self.memo[(key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - MEMO_BITS)) as usize];
        let mut known = slot.load(Relaxed);
        if known & !1 != key {
            known = key | u64::from(self.ask(a, b)?.is_gt());
            slot.store(known, Relaxed);
        }
        Ok(if known & 1 == 1 {
            Ordering::Greater
        } else {
            Ordering::Less
        })
    }

    /// What it takes for `a` to come before `b`, or `None` if they are the same counts.
    pub fn lighter(&self, a: &TypeCounts, b: &TypeCounts) -> Option<Constraint> {
        let mut excess = b.clone();
        excess -= a;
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
        least(counts, |a, b| Ok(self.compare(a, b)?.is_le()))
    }

    fn ask(&self, a: &TypeCounts, b: &TypeCounts) -> Result<Ordering, NumberError> {
        let mut difference = a.clone();
        difference -= b;
        let tie_break = difference
            .iter()
            .next()
            .map_or(Ordering::Equal, |(_, leading)| leading.cmp(&0));
        if difference
            .iter()
            .all(|(_, count)| count.cmp(&0) == tie_break)
        {
            return Ok(tie_break);
        }
        let weight = self.weight(&difference);
        if let Some(sign) = self.order.sign(&weight) {
            return Ok(sign.then(tie_break));
        }
        // A weak inequality is enough when a tie would be broken the same way.
        let polynomial = if tie_break.is_gt() {
            weight.clone()
        } else {
            -&weight
        };
        if self.order.implies(&Constraint {
            polynomial,
            relation: Relation::NonNegative,
        }) {
            return Ok(tie_break);
        }
        Err(NumberError::Open(weight))
    }
}

/// An item that is at most every other. Two items that are both too large need not be comparable,
/// so no case is split on their account.
#[inline]
pub(super) fn least<'a, T>(
    items: impl Iterator<Item = &'a T> + Clone,
    is_at_most: impl Fn(&T, &T) -> Result<bool, NumberError>,
) -> Result<Option<&'a T>, NumberError> {
    in_turn(items.clone(), &is_at_most).or_else(|_| {
        let mut contenders: Vec<&T> = Vec::new();
        for item in items {
            if !contenders
                .iter()
                .any(|known| matches!(is_at_most(known, item), Ok(true)))
            {
                contenders.retain(|known| !matches!(is_at_most(item, known), Ok(true)));
                contenders.push(item);
            }
        }
        in_turn(contenders.into_iter(), &is_at_most)
    })
}

/// The first least item, if each can be compared with the least before it.
#[inline]
fn in_turn<'a, T>(
    mut items: impl Iterator<Item = &'a T>,
    is_at_most: impl Fn(&T, &T) -> Result<bool, NumberError>,
) -> Result<Option<&'a T>, NumberError> {
    let lesser = |a, b| Ok(if is_at_most(a, b)? { a } else { b });
    items
        .next()
        .map(|first| items.try_fold(first, lesser))
        .transpose()
}
