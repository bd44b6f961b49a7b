//! The terms of a value: a power of n times powers of primes and of symbols.

use super::ranges::Range;
use super::value::Ratio;
use super::{Polynomial, Rational, Sparse, Symbol, Term};
use itertools::{EitherOrBoth, Itertools};
use std::sync::Arc;

/// What a factor of a monomial is a power of.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Base {
    Prime(u64),
    /// Positive wherever its exponent is not an integer.
    Symbol(Symbol),
    /// log n, taken so many times over. It occurs at points and in the bounds of assumptions.
    Log(u8),
    /// A positive sum under a root. From here on, each base is positive, and both it and its
    /// reciprocal are below every power of n.
    Root(Arc<Sum>),
    /// The lesser of 1 and this.
    Capped(Arc<Ratio>),
    /// A parameter over n to its exponent, and what bounds that parameter.
    Factor(Symbol, Option<Arc<Vec<Range>>>),
}

impl Base {
    /// Whether no order can compare it with a number.
    pub(crate) fn is_unknown(&self) -> bool {
        matches!(self, Self::Root(_) | Self::Capped(_) | Self::Factor(..))
    }

    /// The sums that it is made of.
    pub(crate) fn sums(&self) -> Vec<&Sum> {
        match self {
            Self::Root(sum) => vec![sum],
            Self::Capped(ratio) => ratio.sums().collect(),
            _ => Vec::new(),
        }
    }
}

/// n^growth times factors that do not grow.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Monomial {
    pub growth: Polynomial,
    /// In order of base. No exponent is 0, and a prime's has its constant term in [0, 1), which
    /// makes distinct products of roots linearly independent over the rationals (Besicovitch).
    pub factors: Vec<(Base, Polynomial)>,
}

pub(super) type Sum = Sparse<Monomial>;

impl Monomial {
    pub(crate) fn power_of_n(growth: Polynomial) -> Self {
        Self {
            growth,
            factors: Vec::new(),
        }
    }

    /// A power of a base that is no prime.
    pub(crate) fn of(base: Base, exponent: Polynomial) -> Self {
        Self::carried(Polynomial::ZERO, [(base, exponent)].into_iter()).0
    }

    pub(crate) fn exponent_of(&self, base: &Base) -> Polynomial {
        let factor = self.factors.iter().find(|factor| factor.0 == *base);
        factor.map_or(Polynomial::ZERO, |factor| factor.1.clone())
    }

    /// The powers of the bases from the first that passes `test`, and the monomial without them.
    pub(crate) fn split_at(&self, test: fn(&Base) -> bool) -> (&[(Base, Polynomial)], Self) {
        let first = self.factors.iter().position(|(base, _)| test(base));
        let (before, after) = self.factors.split_at(first.unwrap_or(self.factors.len()));
        let (growth, factors) = (self.growth.clone(), before.to_vec());
        (after, Self { growth, factors })
    }

    /// Whether it, or a monomial under one of its roots, passes `test`.
    pub(crate) fn any(&self, test: &mut dyn FnMut(&Self) -> bool) -> bool {
        let sums = self.factors.iter().flat_map(|(base, _)| base.sums());
        test(self) || sums.flat_map(Sum::terms).any(|(inner, _)| inner.any(test))
    }

    /// Whether it holds a logarithm or an unknown.
    pub(crate) fn varies(&self) -> bool {
        !matches!(
            self.factors.last(),
            None | Some((Base::Prime(_) | Base::Symbol(_), _))
        )
    }

    /// The reciprocal, and the rational factor that splits off it.
    pub(crate) fn inverse(&self) -> (Self, Rational) {
        let factors = self
            .factors
            .iter()
            .map(|(base, exponent)| (base.clone(), -exponent));
        Self::carried(-&self.growth, factors)
    }

    /// Builds a monomial from factors whose primes' exponents are at most one step out of range.
    fn carried(
        growth: Polynomial,
        factors: impl Iterator<Item = (Base, Polynomial)>,
    ) -> (Self, Rational) {
        let mut carry = Rational::ONE;
        let factors = factors
            .update(|(base, exponent)| {
                let Base::Prime(prime) = *base else { return };
                let constant = exponent.constant_term();
                if constant.is_negative() {
                    carry /= Rational::from(prime);
                    *exponent += Polynomial::from(1);
                } else if constant >= Rational::ONE {
                    carry *= Rational::from(prime);
                    *exponent -= Polynomial::from(1);
                }
            })
            .filter(|(_, exponent)| !exponent.is_zero())
            .collect();
        (Self { growth, factors }, carry)
    }
}

impl Term for Monomial {
    fn times(&self, other: &Self) -> (Self, Rational) {
        let pairs = self
            .factors
            .iter()
            .merge_join_by(&other.factors, |a, b| a.0.cmp(&b.0));
        let factors = pairs.map(|pair| match pair {
            EitherOrBoth::Left(factor) | EitherOrBoth::Right(factor) => factor.clone(),
            EitherOrBoth::Both((base, a), (_, b)) => (base.clone(), a + b),
        });
        Self::carried(&self.growth + &other.growth, factors)
    }
}

impl Sum {
    /// For each base, its lowest power among the terms, unless that is 0.
    pub(super) fn lowest_powers(&self) -> Vec<(Base, Polynomial)> {
        let monomials = || self.terms().iter().map(|(monomial, _)| monomial);
        let bases = monomials()
            .flat_map(|own| &own.factors)
            .map(|(base, _)| base);
        let lowest = |base: &Base| {
            Some((
                base.clone(),
                monomials().map(|own| own.exponent_of(base)).min()?,
            ))
        };
        let all = bases.sorted().dedup().filter_map(lowest);
        all.filter(|(_, power)| !power.is_zero()).collect()
    }
}

/// The reciprocal of one term of a sum.
pub(super) fn reciprocal((monomial, coefficient): &(Monomial, Rational)) -> Sum {
    let (inverse, carry) = monomial.inverse();
    Sum::term(inverse, carry / coefficient)
}
