//! Sparse sums with rational coefficients: the one polynomial type.

use super::Rational;
use super::operators::ring_operators;
use itertools::{EitherOrBoth, Itertools};
use serde::{Deserialize, Deserializer, Serialize};
use std::cmp::Ordering;
use std::ops::{Add, Mul, Neg, Sub};

/// What a sparse sum attaches its coefficients to. The default term is 1.
pub(crate) trait Term: Clone + Default + Ord {
    /// The product, and the rational factor that splits off it, as in √2·√2 = 2·1.
    fn times(&self, other: &Self) -> (Self, Rational);
}

/// A sum of distinct terms in increasing order, each with a non-zero coefficient.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub(crate) struct Sparse<T>(Vec<(T, Rational)>);

impl<T: Term> Sparse<T> {
    pub(crate) const ZERO: Self = Self(Vec::new());

    /// One term with its coefficient.
    pub(crate) fn term(term: T, coefficient: Rational) -> Self {
        if coefficient.is_zero() {
            return Self::ZERO;
        }
        Self(vec![(term, coefficient)])
    }

    pub(crate) fn terms(&self) -> &[(T, Rational)] {
        &self.0
    }

    pub(crate) fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn coefficient(&self, term: &T) -> Rational {
        self.0
            .binary_search_by(|(other, _)| other.cmp(term))
            .map_or(Rational::ZERO, |at| self.0[at].1.clone())
    }

    /// The coefficient of 1.
    pub(crate) fn constant_term(&self) -> Rational {
        self.coefficient(&T::default())
    }

    /// This sum, if it is a plain number.
    pub(crate) fn as_rational(&self) -> Option<Rational> {
        match self.terms() {
            [] => Some(Rational::ZERO),
            [(term, coefficient)] if *term == T::default() => Some(coefficient.clone()),
            _ => None,
        }
    }

    pub(crate) fn scaled(&self, factor: &Rational) -> Self {
        if factor.is_zero() {
            return Self::ZERO;
        }
        Self(
            self.0
                .iter()
                .map(|(t, c)| (t.clone(), c * factor))
                .collect(),
        )
    }

    /// The terms of either sum, in order.
    fn merged<'a>(
        &'a self,
        other: &'a Self,
    ) -> impl Iterator<Item = EitherOrBoth<&'a (T, Rational)>> {
        self.0.iter().merge_join_by(&other.0, |a, b| a.0.cmp(&b.0))
    }
}

/// Collects like terms.
impl<T: Term> FromIterator<(T, Rational)> for Sparse<T> {
    fn from_iter<I: IntoIterator<Item = (T, Rational)>>(terms: I) -> Self {
        let mut terms: Vec<_> = terms.into_iter().collect();
        terms.sort_by(|a, b| a.0.cmp(&b.0));
        terms.dedup_by(|next, kept| {
            let alike = next.0 == kept.0;
            if alike {
                kept.1 += &next.1;
            }
            alike
        });
        terms.retain(|(_, coefficient)| !coefficient.is_zero());
        Self(terms)
    }
}

/// Untrusted terms may come in any order.
impl<'de, T: Term + Deserialize<'de>> Deserialize<'de> for Sparse<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Vec::deserialize(input).map(Self::from_iter)
    }
}

impl<T: Term> From<Rational> for Sparse<T> {
    fn from(number: Rational) -> Self {
        Self::term(T::default(), number)
    }
}

impl<T: Term> From<i64> for Sparse<T> {
    fn from(number: i64) -> Self {
        Rational::from(number).into()
    }
}

impl<T: Term> Add for &Sparse<T> {
    type Output = Sparse<T>;
    fn add(self, other: Self) -> Sparse<T> {
        let terms = self.merged(other).filter_map(|pair| match pair {
            EitherOrBoth::Left(term) | EitherOrBoth::Right(term) => Some(term.clone()),
            EitherOrBoth::Both((term, a), (_, b)) => {
                let sum = a + b;
                (!sum.is_zero()).then(|| (term.clone(), sum))
            }
        });
        Sparse(terms.collect())
    }
}

impl<T: Term> Neg for &Sparse<T> {
    type Output = Sparse<T>;
    fn neg(self) -> Sparse<T> {
        Sparse(self.0.iter().map(|(t, c)| (t.clone(), -c)).collect())
    }
}

impl<T: Term> Sub for &Sparse<T> {
    type Output = Sparse<T>;
    fn sub(self, other: Self) -> Sparse<T> {
        self.add(&-other)
    }
}

impl<T: Term> Mul for &Sparse<T> {
    type Output = Sparse<T>;
    fn mul(self, other: Self) -> Sparse<T> {
        let pairs = self.0.iter().cartesian_product(&other.0);
        pairs
            .map(|((s, a), (t, b))| {
                let (term, factor) = s.times(t);
                (term, a * b * factor)
            })
            .collect()
    }
}

ring_operators!([T: Term] Sparse<T>);

/// A formal order for sorting, not the order of values. It is kept by adding the same sum to both.
impl<T: Term> Ord for Sparse<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.merged(other)
            .map(|pair| match pair {
                EitherOrBoth::Left((_, a)) => a.sign(),
                EitherOrBoth::Right((_, b)) => b.sign().reverse(),
                EitherOrBoth::Both((_, a), (_, b)) => a.cmp(b),
            })
            .find(|order| order.is_ne())
            .unwrap_or(Ordering::Equal)
    }
}

impl<T: Term> PartialOrd for Sparse<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
