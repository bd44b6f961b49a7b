//! Parameters that constant factors keep away from a term, as `p <= 1/2` keeps p from 1.

use super::monomial::{Base, Sum};
use super::{
    Constraint, MAX_DEGREE, NoAssumptions, NumberError, Order, Polynomial, Rational, Symbol, Value,
};
use itertools::Itertools;
use num_bigint::BigInt;
use num_integer::Integer;
use std::cmp::Ordering;

/// low ≤ parameter/n^exponent ≤ high, for constants `low` ≥ 0 and `high`, of which one says something.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Range {
    pub exponent: Polynomial,
    pub low: Sum,
    pub high: Option<Sum>,
}

/// The sign and growth of a sum that stays away from 0 throughout a range of one of its parameters.
pub(super) fn within_a_range(
    sum: &Sum,
    order: &dyn Order,
) -> Option<(Ordering, Option<Polynomial>)> {
    let bases = sum
        .terms()
        .iter()
        .flat_map(|(monomial, _)| &monomial.factors);
    bases.map(|(base, _)| base).unique().find_map(|base| {
        let Base::Factor(symbol, Some(ranges)) = base else {
            return None;
        };
        let value = Value::from_sum(sum.clone());
        let value = value.without_roots().unwrap_or(value);
        ranges
            .iter()
            .find_map(|range| range.settles(&value, (*symbol, base), order))
    })
}

impl Range {
    /// With y = (low + high·t)/(1 + t), or low + t, it is enough that all powers of t have one sign.
    fn settles(
        &self,
        value: &Value,
        (symbol, factor): (Symbol, &Base),
        order: &dyn Order,
    ) -> Option<(Ordering, Option<Polynomial>)> {
        let rise = Polynomial::from(symbol) - &self.exponent;
        let y = Value::power_of_n(rise.clone())
            * super::power::base_power(factor.clone(), 1.into()).ok()?;
        let powers = value.in_powers_of(symbol, &y)?;
        // Under a root the parameter would come back, and the recursion would not end.
        if powers.iter().any(|(_, c)| c.factors().contains(&symbol)) {
            return None;
        }
        let (least, most) = (&powers.first()?.0, &powers.last()?.0);
        // A sum of roots of y is a polynomial in one of them.
        let steps = powers
            .iter()
            .map(|(power, _)| (power - least).denominator());
        let parts = Rational::from(steps.fold(BigInt::from(1), |all, own| all.lcm(&own)));
        let degree = ((most - least) * &parts)
            .to_i64()
            .filter(|d| *d <= MAX_DEGREE as i64)?;
        let root = |end: &Sum| {
            let power = (Rational::ONE / &parts).into();
            Value::from_sum(end.clone()).pow(&power, order).ok()
        };
        let (above, below) = match &self.high {
            Some(high) => ([root(&self.low)?, root(high)?], [Value::ONE, Value::ONE]),
            None => ([root(&self.low)?, Value::ONE], [Value::ONE, Value::ZERO]),
        };
        let mut total = vec![Value::ZERO; degree as usize + 1];
        for (power, coefficient) in &powers {
            let power = ((power - least) * &parts).to_i64()?;
            let mut term = vec![coefficient.clone()];
            for [constant, slope] in (0..degree).map(|i| if i < power { &above } else { &below }) {
                let padded = [&[Value::ZERO], &term[..], &[Value::ZERO]].concat();
                term = padded
                    .windows(2)
                    .map(|w| {
                        w[0].checked_mul(slope)
                            .ok()?
                            .checked_add(&w[1].checked_mul(constant).ok()?)
                            .ok()
                    })
                    .collect::<Option<_>>()?;
            }
            total = total
                .iter()
                .zip(term)
                .map(|(sum, more)| sum + more)
                .collect();
        }
        let (sign, growth) = (total[0].sign(order).ok()?, total[0].growth(order).ok()??);
        for (place, coefficient) in total.iter().enumerate() {
            let is_last = place + 1 == total.len();
            let Some(own) = coefficient.growth(order).ok()? else {
                if is_last {
                    return None;
                }
                continue;
            };
            let compare = if is_last {
                Constraint::zero
            } else {
                Constraint::non_negative
            };
            if coefficient.sign(order).ok()? != sign || !order.implies(&compare(&growth - own)) {
                return None;
            }
        }
        let leading = if self.high.is_some() { least } else { most };
        Some((sign, Some(growth + rise.scaled(leading))))
    }
}

impl Value {
    /// This value where each factor is 1, or else within the first range of its parameter.
    pub(super) fn with_typical_factors(&self) -> Result<Self, NumberError> {
        self.map_monomials(|monomial| {
            let (factors, rest) = monomial.split_at(|base| matches!(base, Base::Factor(..)));
            factors
                .iter()
                .try_fold(Self::from_monomial(rest), |value, (base, power)| {
                    let Base::Factor(_, Some(ranges)) = base else {
                        return Ok(value);
                    };
                    let Range { low, high, .. } = &ranges[0];
                    let middle = high
                        .as_ref()
                        .map_or(low.clone(), |high| (low + high).scaled(&Rational::HALF));
                    let middle = middle.as_rational().map_or(Self::ONE, Self::from);
                    value.checked_mul(&middle.pow(&power.clone().into(), &NoAssumptions)?)
                })
        })
    }
}
