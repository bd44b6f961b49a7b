//! Polynomials in the skew s = (1 − 2p)/√(p(1 − p)) of a biased bit.
//!
//! Arithmetic with the root is slow, and leaves all terms over one denominator. So long calculations
//! use a symbol for s, and results are shown in powers of 1/(p(1 − p)), which is s² + 4.

use super::monomial::{Base, Monomial, Sum};
use super::{Formula, NumberError, Rational, Symbol, Symbols, Value};
use std::collections::BTreeMap;

/// A bit that is 1 with probability p.
pub(crate) struct Bit {
    /// 1 − 2p.
    excess: Value,
    variance: Value,
    deviation: Value,
}

impl Bit {
    /// `p` lies between 0 and 1.
    pub(crate) fn new(p: &Value) -> Result<Self, NumberError> {
        let variance = p.checked_mul(&(Value::ONE - p))?;
        Ok(Self {
            excess: Value::ONE - p - p,
            deviation: variance.power_of_positive(&Rational::HALF)?,
            variance,
        })
    }

    pub(crate) fn skew(&self) -> Result<Value, NumberError> {
        self.excess.checked_div(&self.deviation)
    }

    /// A value with the skew in place of `symbol`, in which its numerator is a polynomial.
    pub(crate) fn substituted(&self, value: &Value, symbol: Symbol) -> Result<Value, NumberError> {
        let (base, mut powers) = (Base::Symbol(symbol), BTreeMap::<i64, Vec<_>>::new());
        for (monomial, c) in value.ratio().numerator.terms() {
            let power = monomial.exponent_of(&base).constant_term().to_i64();
            let mut rest = monomial.clone();
            rest.factors.retain(|(own, _)| *own != base);
            powers
                .entry(power.unwrap_or(0))
                .or_default()
                .push((rest, c.clone()));
        }
        if powers.keys().all(|&power| power == 0) {
            return Ok(value.clone());
        }
        let mut total = Value::ZERO;
        for parity in [0, 1] {
            let alike = powers.iter().filter(|(power, _)| *power % 2 == parity);
            let Some((&highest, _)) = alike.clone().next_back() else {
                continue;
            };
            let mut numerator = Value::ZERO;
            for (&power, terms) in alike {
                let rest = self.variance.powi((highest - power) / 2)?;
                let factor = self.excess.powi(power)?.checked_mul(&rest)?;
                let coefficient = Value::from_sum(terms.iter().cloned().collect());
                numerator = numerator.checked_add(&coefficient.checked_mul(&factor)?)?;
            }
            total = total.checked_add(&numerator.checked_mul(&self.deviation.powi(-highest)?)?)?;
        }
        total.checked_div(&value.fraction().1)
    }

    /// The c_j for which a value is Σ c_j/deviation^j, with 1 − 2p as a further factor at odd j.
    /// Only c_0 and c_1 may depend on p. It is `None` if there are none, or p has no symbol of its own.
    pub(crate) fn expansion(&self, value: &Value) -> Option<BTreeMap<i64, Value>> {
        let bases = |value: &Value| -> Vec<Base> {
            let ratio = value.ratio();
            let factors = ratio.numerator.terms().iter().flat_map(|(m, _)| &m.factors);
            factors.map(|(base, _)| base.clone()).collect()
        };
        let root = bases(&self.deviation)
            .into_iter()
            .find(|base| matches!(base, Base::Root(_)))?;
        let is_own = |base: &Base| matches!(base, Base::Symbol(_) | Base::Factor(..));
        let own = bases(&self.variance).into_iter().find(is_own)?;
        let divided = |a: Value, b| a.checked_div(b).ok().filter(|q| q.fraction().1.is_one());
        let mut by_root = BTreeMap::<_, Vec<_>>::new();
        for term in divided(value.clone(), &Value::ONE)?
            .ratio()
            .numerator
            .terms()
        {
            let power = term.0.exponent_of(&root).as_rational()? * Rational::from(-2);
            let power = power.to_i64().filter(|power| *power >= 0)?;
            by_root.entry(power).or_default().push(term.clone());
        }
        let mut expansion = BTreeMap::<_, Value>::new();
        for (highest, terms) in by_root {
            let mut rest =
                Value::from_sum(terms.into_iter().collect()) * self.deviation.powi(highest).ok()?;
            if highest % 2 == 1 {
                rest = divided(rest, &self.excess)?;
            }
            for power in (2..=highest).rev().step_by(2) {
                let is_free = |(monomial, _): &&(Monomial, _)| monomial.exponent_of(&own).is_zero();
                let free: Sum = rest
                    .ratio()
                    .numerator
                    .terms()
                    .iter()
                    .filter(is_free)
                    .cloned()
                    .collect();
                let free = Value::from_sum(free);
                rest = divided(rest - &free, &self.variance)?;
                *expansion.entry(power).or_default() += free;
            }
            *expansion.entry(highest % 2).or_default() += rest;
        }
        expansion.retain(|_, c| !c.is_zero());
        Some(expansion)
    }
}

impl Symbols {
    /// A value's formula, by powers of the variances of these bits wherever it has that form.
    pub(crate) fn formula_by_variances(&self, value: &Value, bits: &[Bit]) -> Formula {
        let Some((bit, later)) = bits.split_first() else {
            return self.formula(value);
        };
        let Some(expansion) = bit.expansion(value).filter(|all| !all.is_empty()) else {
            return self.formula_by_variances(value, later);
        };
        let term = |(power, coefficient): (i64, Value)| {
            let (is_negative, coefficient) = match self.formula_by_variances(&coefficient, later) {
                Formula::Sum(terms) if power == 0 => return terms,
                whole if power == 0 => return vec![whole],
                Formula::Negative(size) => (true, *size),
                coefficient => (false, coefficient),
            };
            let excess = (power % 2 == 1).then(|| self.formula(&bit.excess));
            let coefficient = Some(coefficient).filter(|c| *c != Formula::number(1));
            let below = self
                .formula(&bit.variance)
                .power(Formula::number(Rational::new(power, 2)));
            let above = Formula::product(coefficient.into_iter().chain(excess));
            vec![above.over(below).negated_if(is_negative)]
        };
        Formula::sum(expansion.into_iter().flat_map(term))
    }
}
