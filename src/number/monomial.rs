//! The terms of a value: a power of n times powers of primes and of symbols.

use super::{Polynomial, Rational, Sparse, Symbol, Term};
use itertools::{EitherOrBoth, Itertools};

/// What a factor of a monomial is a power of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Base {
    Prime(u64),
    /// Positive wherever its exponent is not an integer.
    Symbol(Symbol),
    /// A parameter over n to its exponent: a positive unknown below every power of n, as is its
    /// reciprocal.
    Factor(Symbol),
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
    pub fn power_of_n(growth: Polynomial) -> Self {
        Self {
            growth,
            factors: Vec::new(),
        }
    }

    /// The powers of the parameters' factors, which come last, and the monomial without them.
    pub fn split_factors(&self) -> (&[(Base, Polynomial)], Self) {
        let is_known = |(base, _): &(Base, _)| !matches!(base, Base::Factor(_));
        let (known, unknown) = self
            .factors
            .split_at(self.factors.partition_point(is_known));
        let (growth, factors) = (self.growth.clone(), known.to_vec());
        (unknown, Self { growth, factors })
    }

    pub fn has_factor(&self) -> bool {
        matches!(self.factors.last(), Some((Base::Factor(_), _)))
    }

    /// The reciprocal, and the rational factor that splits off it.
    pub fn inverse(&self) -> (Self, Rational) {
        let factors = self
            .factors
            .iter()
            .map(|(base, exponent)| (*base, -exponent));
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
            EitherOrBoth::Both((base, a), (_, b)) => (*base, a + b),
        });
        Self::carried(&self.growth + &other.growth, factors)
    }
}

/// The reciprocal of one term of a sum.
pub(super) fn reciprocal((monomial, coefficient): &(Monomial, Rational)) -> Sum {
    let (inverse, carry) = monomial.inverse();
    Sum::term(inverse, carry / coefficient)
}
