//! Powers and roots of values.

use super::monomial::{Base, Monomial, Sum};
use super::{NumberError, Order, Polynomial, Rational, Value};
use num_bigint::BigInt;
use num_traits::{One, ToPrimitive, Zero};
use std::cmp::Ordering;

/// Trial division goes this far, so whatever it leaves below the square is a prime.
const LARGEST_TRIAL_DIVISOR: u64 = 1 << 17;

impl Value {
    /// An integer power, with 0^0 = 1.
    pub(crate) fn powi(&self, exponent: i64) -> Result<Self, NumberError> {
        if let Some(number) = self.as_rational() {
            return number.pow(exponent).map(Self::from);
        }
        let mut square = if exponent < 0 {
            self.recip()?
        } else {
            self.clone()
        };
        let (mut power, mut rest) = (Self::ONE, exponent.unsigned_abs());
        while rest > 0 {
            if rest % 2 == 1 {
                power = power.checked_mul(&square)?;
            }
            rest /= 2;
            if rest > 0 {
                square = square.checked_mul(&square)?;
            }
        }
        Ok(power)
    }

    /// Any power. Unless the exponent is an integer, the base must not be negative.
    pub(crate) fn pow(&self, exponent: &Self, order: &dyn Order) -> Result<Self, NumberError> {
        if order.ignores_factors() && !exponent.factors().is_empty() {
            return self.pow(&exponent.without_factors()?, order);
        }
        if let Some(integer) = exponent.to_i64() {
            return self.powi(integer);
        }
        if let Some(huge) = exponent.as_rational().filter(|number| number.is_integer())
            && self.to_i64() == Some(-1)
        {
            return self.powi(i64::from(!(huge * Rational::HALF).is_integer()));
        }
        if self.is_one() {
            return Ok(Self::ONE);
        }
        let exponent = exponent.as_polynomial().ok_or(NumberError::NotPolynomial)?;
        if order.ignores_factors()
            && !self.is_single_term()
            && let bare = self.under(order)?
            && *bare != *self
        {
            return bare.pow(&exponent.into(), order);
        }
        let sign = self.sign(order)?;
        if sign.is_lt() {
            return Err(NumberError::Domain(
                "a fractional power of a negative number",
            ));
        }
        if sign.is_eq() {
            return match order.decide(&exponent)? {
                Ordering::Greater => Ok(Self::ZERO),
                Ordering::Equal => Ok(Self::ONE),
                Ordering::Less => Err(NumberError::DivisionByZero),
            };
        }
        let ratio = self.ratio();
        let ([(monomial, coefficient)], None) = (ratio.numerator.terms(), &ratio.denominator)
        else {
            return self.power_of_sums(&exponent, order);
        };
        let mut power = Self::power_of_n(monomial.growth.checked_mul(&exponent)?);
        for (base, inner) in &monomial.factors {
            // √(c²) is not c for negative c.
            if let Base::Symbol(symbol) = base
                && order.decide(&(*symbol).into())?.is_le()
            {
                return Err(NumberError::Inexact(
                    "a root of a constant that is not positive",
                ));
            }
            power = power.checked_mul(&base_power(base.clone(), inner.checked_mul(&exponent)?)?)?;
        }
        power.checked_mul(&rational_power(coefficient, &exponent)?)
    }

    /// The terms of a value that is not divided by a sum.
    pub(crate) fn terms(&self) -> Option<Vec<Self>> {
        let ratio = self.ratio();
        let term = |(monomial, c): &(Monomial, Rational)| {
            Self::from_sum(Sum::term(monomial.clone(), c.clone()))
        };
        let terms = ratio.numerator.terms().iter().map(term).collect();
        ratio.denominator.is_none().then_some(terms)
    }

    /// For a single term, its power of n, and the rest as bases with their exponents. The first
    /// base is what remains of the coefficient. The parameters' factors and roots of sums are left out.
    pub(crate) fn as_powers(&self) -> Option<(Polynomial, Vec<(Polynomial, Polynomial)>)> {
        let ratio = self.ratio();
        let ([(monomial, coefficient)], None) = (ratio.numerator.terms(), &ratio.denominator)
        else {
            return None;
        };
        let (mut rest, mut powers) = (coefficient.clone(), Vec::new());
        for (base, exponent) in &monomial.factors {
            powers.push(match *base {
                Base::Log(_) => return None,
                Base::Root(_) | Base::Capped(_) | Base::Factor(..) => continue,
                Base::Symbol(symbol) => (symbol.into(), exponent.clone()),
                Base::Prime(prime) => {
                    let times = multiplicity(prime, rest.numerator())
                        - multiplicity(prime, rest.denominator());
                    rest *= Rational::from(prime).pow(-times).ok()?;
                    (
                        Rational::from(prime).into(),
                        exponent + Polynomial::from(times),
                    )
                }
            });
        }
        powers.insert(0, (rest.into(), 1.into()));
        Some((monomial.growth.clone(), powers))
    }

    /// The exponents of the parameters' factors and of roots of sums in the numerator.
    pub(crate) fn powers_of_factors(&self) -> Vec<Polynomial> {
        let ratio = self.ratio();
        let terms = ratio.numerator.terms().iter();
        let powers = terms.flat_map(|(monomial, _)| monomial.split_at(Base::is_unknown).0);
        powers.map(|(_, exponent)| exponent.clone()).collect()
    }

    pub(crate) fn sqrt(&self, order: &dyn Order) -> Result<Self, NumberError> {
        self.pow(&Rational::HALF.into(), order)
    }
}

/// A power of one base, with a prime's whole powers moved into the coefficient.
pub(super) fn base_power(base: Base, mut exponent: Polynomial) -> Result<Value, NumberError> {
    let mut coefficient = Rational::ONE;
    if let Base::Prime(prime) = base {
        let whole = exponent.constant_term().floor();
        let times = whole.to_i64().ok_or(NumberError::TooLarge("a power"))?;
        coefficient = Rational::from(prime).pow(times)?;
        exponent -= Polynomial::from(whole);
    }
    let factors = if exponent.is_zero() {
        vec![]
    } else {
        vec![(base, exponent)]
    };
    let monomial = Monomial {
        growth: Polynomial::ZERO,
        factors,
    };
    Ok(Value::from_sum(Sum::term(monomial, coefficient)))
}

/// A power of a positive number.
fn rational_power(number: &Rational, exponent: &Polynomial) -> Result<Value, NumberError> {
    let mut power = Value::ONE;
    for (part, sign) in [(number.numerator(), 1), (number.denominator(), -1)] {
        for (prime, times) in prime_factors(part)? {
            let exponent = exponent.scaled(&(times * sign).into());
            power = power.checked_mul(&base_power(Base::Prime(prime), exponent)?)?;
        }
    }
    Ok(power)
}

/// How often a prime divides a number that is not 0.
fn multiplicity(prime: u64, number: BigInt) -> i64 {
    let quotients =
        std::iter::successors(Some(number), |n| (n % prime).is_zero().then(|| n / prime));
    quotients.count() as i64 - 1
}

/// The primes of a positive integer, with their multiplicities.
fn prime_factors(mut rest: BigInt) -> Result<Vec<(u64, i64)>, NumberError> {
    if rest.bits() > 1 << 13 {
        return Err(NumberError::TooLarge("the number under a root"));
    }
    let mut factors = Vec::new();
    for divisor in 2..=LARGEST_TRIAL_DIVISOR {
        if let Some(prime) = rest.to_u64().filter(|rest| *rest < divisor * divisor) {
            factors.extend((!prime.is_one()).then_some((prime, 1)));
            return Ok(factors);
        }
        let mut times = 0;
        while (&rest % divisor).is_zero() {
            rest /= divisor;
            times += 1;
        }
        factors.extend((times > 0).then_some((divisor, times)));
    }
    Err(NumberError::Inexact(
        "a root of a number with a very large prime factor",
    ))
}
