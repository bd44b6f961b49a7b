//! Parameters that are measured from a term which they may be close to.
//!
//! The exponent of p says nothing of 2p − 1. So p is written as (1 + d)/2, and its symbol stands
//! for the exponent of the *gap* d. Where 2p − 1 may be negative or 0, p is (1 + s·d)/2 for a hidden
//! constant s. Formulas show the gap as the sum that it is.

use super::monomial::{Base, Monomial, Sum};
use super::ranges::Range;
use super::value::Ratio;
use super::{
    Formula, NoAssumptions, NumberError, Order, Point, Polynomial, Rational, Symbol, Symbols, Value,
};
use std::sync::Arc;

/// From here on, a factor's symbol stands for a parameter as it was declared, in a formula.
const DECLARED: u32 = 1 << 30;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Gap {
    /// The parameter is base + slope·d, or base + slope·s·d.
    pub base: Value,
    slope: Value,
    pub sign: Option<Symbol>,
    pub formula: Formula,
    pub text: String,
}

impl Symbols {
    /// Writes a parameter as base + slope·d, with d positive or else of any sign. Neither `base` nor
    /// `slope` holds the parameter, and no other gap does.
    pub(crate) fn measure_from(
        &mut self,
        parameter: Symbol,
        [base, slope]: [Value; 2],
        is_positive: bool,
    ) -> Result<Option<Symbol>, NumberError> {
        // n^exponent(k) would be shown, and read in a lemma, as if it were k.
        let lacks_a_factor = |term: &Monomial| {
            let factor = |own| Base::Factor(own, self.ranges.get(&own).cloned());
            self.logs()
                .any(|own| term.growth.split(own).0 != term.exponent_of(&factor(own)))
        };
        if [&base, &slope]
            .iter()
            .any(|own| own.any_monomial(lacks_a_factor))
        {
            return Err(NumberError::Tie);
        }
        let formula = self.formula(&(self.value_of(parameter) - &base).checked_div(&slope)?);
        let text = formula.to_string();
        // The symbol now stands for the gap, of which the parameter's ranges say nothing.
        self.ranges.remove(&parameter);
        let sign = (!is_positive).then(|| self.add(text.clone()));
        self.gaps.insert(
            parameter,
            Gap {
                base,
                slope,
                sign,
                formula,
                text,
            },
        );
        Ok(sign)
    }

    /// Whether a gap is this parameter's, or is measured from it.
    pub(crate) fn is_in_a_gap(&self, parameter: Symbol) -> bool {
        let holds = |gap: &Gap| (&gap.base + &gap.slope).factors().contains(&parameter);
        self.gaps.contains_key(&parameter) || self.gaps.values().any(holds)
    }

    /// A parameter's gap and its value at a point, if the parameter itself moves with one of the `axes`.
    pub(crate) fn gap_along(
        &self,
        parameter: Symbol,
        point: &Point,
        axes: &[Symbol],
    ) -> Option<[Formula; 2]> {
        let (gap, point) = (self.gaps.get(&parameter)?, point.centre());
        let moves = |&axis: &Symbol| {
            let mut other = point.clone();
            other.set(axis, point.get(axis) + Rational::ONE);
            [&gap.base, &gap.slope]
                .iter()
                .any(|own| own.at(&other) != own.at(&point))
        };
        let value = self.formula(&self.signed(parameter, gap).at(&point).ok()?);
        axes.iter().any(moves).then(|| [gap.formula.clone(), value])
    }

    /// Each hidden constant, with the parameter whose gap it is the sign of.
    pub(crate) fn signs(&self) -> impl Iterator<Item = (Symbol, Symbol)> {
        let gaps = self.gaps.iter();
        gaps.filter_map(|(parameter, gap)| Some((gap.sign?, *parameter)))
    }

    /// Records that low ≤ x/n^exponent ≤ high, where `symbol` is the exponent of x.
    pub(crate) fn confine(
        &mut self,
        symbol: Symbol,
        exponent: Polynomial,
        low: &Value,
        high: Option<&Value>,
    ) {
        let sum = |value: &Value| value.ratio().numerator.clone();
        let (low, high) = (sum(low), high.map(sum));
        Arc::make_mut(self.ranges.entry(symbol).or_default()).push(Range {
            exponent,
            low,
            high,
        });
        // A factor with ranges would not cancel against the same factor without them.
        for mut gap in self.gaps.clone() {
            for value in [&mut gap.1.base, &mut gap.1.slope] {
                *value = Value::from_ratio(&self.with_ranges(&value.ratio()));
            }
            self.gaps.extend([gap]);
        }
    }

    /// The same ratio, with each factor's present ranges.
    fn with_ranges(&self, ratio: &Ratio) -> Ratio {
        Ratio {
            numerator: self.sum_with_ranges(&ratio.numerator),
            denominator: ratio
                .denominator
                .as_ref()
                .map(|sum| self.sum_with_ranges(sum)),
        }
    }

    fn sum_with_ranges(&self, sum: &Sum) -> Sum {
        let terms = sum.terms().iter().cloned().map(|(mut monomial, c)| {
            for (base, _) in &mut monomial.factors {
                match base {
                    Base::Factor(symbol, ranges) => *ranges = self.ranges.get(symbol).cloned(),
                    Base::Root(inner) => *inner = self.sum_with_ranges(inner).into(),
                    Base::Capped(inner) => *inner = self.with_ranges(inner).into(),
                    _ => {}
                }
            }
            monomial.factors.sort();
            (monomial, c)
        });
        terms.collect()
    }

    pub(super) fn parameter(&self, symbol: Symbol) -> Value {
        if let Some(value) = self.defined.get(&symbol) {
            return value.clone();
        }
        match self.gaps.get(&symbol) {
            Some(gap) => &gap.base + &gap.slope * self.signed(symbol, gap),
            None => self.product(&symbol.into()),
        }
    }

    fn signed(&self, symbol: Symbol, gap: &Gap) -> Value {
        self.product(&symbol.into()) * gap.sign.map_or(Value::ONE, Value::from)
    }

    /// What a power of a factor's symbol is shown as, in a term that may hold the sign of its gap.
    pub(super) fn factor_powers(
        &self,
        symbol: Symbol,
        power: Polynomial,
        term: &Monomial,
    ) -> Vec<(Formula, Polynomial)> {
        if let Some((sum, _)) = self.sums.get(&symbol) {
            return vec![(sum.clone(), power)];
        }
        let Some(Gap { formula, sign, .. }) = self.gaps.get(&symbol) else {
            return vec![(Formula::name(self.name(Symbol(symbol.0 % DECLARED))), power)];
        };
        // The hidden constant may be taken to be ±1, so that d is the absolute value of the sum.
        let is_even = |own: Polynomial| {
            (own.as_rational()).is_some_and(|own| (own * Rational::HALF).is_integer())
        };
        let (sum, one) = (formula.clone(), Polynomial::from(1));
        let size = Formula::call("abs", [sum.clone()]);
        match sign.map(|own| term.exponent_of(&Base::Symbol(own))) {
            Some(of_sign) if !is_even(&power - &of_sign) || !is_whole(&power) => {
                match is_even(of_sign + &one) {
                    true => vec![(sum, one.clone()), (size, power - one)],
                    false => vec![(size, power)],
                }
            }
            _ => vec![(sum, power)],
        }
    }

    /// The product that grows as n^exponent, with the sign that each whole power of a gap has.
    pub(super) fn signed_product(&self, exponent: &Polynomial) -> Value {
        let signs = self.signs().filter_map(|(sign, gap)| {
            Value::from(sign)
                .powi(Value::from(exponent.split(gap).0).to_i64()?)
                .ok()
        });
        signs.product::<Value>() * self.product(exponent)
    }

    /// A positive multiple of a sum that can be written in the gaps themselves, even where they are 0.
    pub(crate) fn in_whole_gaps(&self, sum: &Value) -> Option<Value> {
        let sum = sum.checked_div(&self.lowest_gap_powers(sum).ok()?).ok()?;
        let is_split = |term: &Monomial, (sign, gap): (Symbol, Symbol)| {
            term.exponent_of(&Base::Symbol(sign)) != term.growth.split(gap).0
        };
        (!sum.any_monomial(|term| self.signs().any(|own| is_split(term, own)))).then_some(sum)
    }

    /// A sum with its gaps multiplied out, if that makes it no longer.
    pub(super) fn multiplied_out(&self, value: &Value) -> Option<Value> {
        let length = |value: &Value| value.ratio().numerator.terms().len();
        if self.gaps.is_empty() || length(value) < 2 {
            return None;
        }
        let out = |monomial: &Monomial| {
            let mut value = Value::from_monomial(monomial.clone());
            for (base, power) in &monomial.factors {
                if let Base::Factor(symbol, _) = base
                    && let Some(gap) = self.gaps.get(symbol)
                {
                    let sum = (Value::factor(Symbol(symbol.0 + DECLARED)) - &gap.base)
                        .checked_div(&gap.slope)?;
                    let power = power
                        .as_rational()
                        .filter(|p| p.is_integer() && p.is_positive())
                        .ok_or(NumberError::Tie)?;
                    value *= sum
                        .checked_div(&self.signed(*symbol, gap))?
                        .pow(&power.into(), &NoAssumptions)?;
                }
            }
            Ok(value)
        };
        value
            .map_monomials(out)
            .ok()
            .filter(|out| length(out) <= length(value))
    }
}

impl Symbols {
    /// Whether a size or an input holds this parameter.
    pub(crate) fn is_in_norms(&self, parameter: Symbol) -> bool {
        self.in_norms.contains(&parameter)
    }

    /// Makes a parameter stand for a value, as an assumed equation allows.
    pub(crate) fn define(&mut self, parameter: Symbol, value: Value) {
        self.defined.insert(parameter, value);
    }

    /// Whether a value holds a gap.
    pub(crate) fn has_gap(&self, value: &Value) -> bool {
        let mut factors = value.factors().into_iter();
        factors.any(|own| self.gaps.contains_key(&own))
    }

    /// Whether a value holds a hidden constant, which its formula shows only as part of a gap.
    pub(crate) fn has_sign(&self, value: &Value) -> bool {
        let holds = |term: &Monomial, sign| !term.exponent_of(&Base::Symbol(sign)).is_zero();
        value.any_monomial(|term| self.signs().any(|(sign, _)| holds(term, sign)))
    }

    /// The product of the gaps, each to its lowest power among the terms of a sum.
    pub(super) fn lowest_gap_powers(&self, sum: &Value) -> Result<Value, NumberError> {
        let sum = sum.ratio();
        let lowest = |&gap: &Symbol| {
            let factor = Base::Factor(gap, self.ranges.get(&gap).cloned());
            let terms = sum.numerator.terms().iter();
            let powers = terms.filter_map(|(term, _)| term.exponent_of(&factor).as_rational());
            let lowest = powers.min().unwrap_or_default();
            self.product(&gap.into())
                .pow(&lowest.into(), &NoAssumptions)
        };
        self.gaps.keys().map(lowest).product()
    }

    /// The parameter that a factor's symbol stands for in a sum that is multiplied out, if it is one of those.
    pub(super) fn multiplied_from(&self, symbol: Symbol) -> Option<Value> {
        Some(self.parameter(Symbol(symbol.0.checked_sub(DECLARED)?)))
    }
}

fn is_whole(power: &Polynomial) -> bool {
    power.as_rational().is_some_and(|own| own.is_integer())
}

impl Value {
    /// For a numerator that is slope·(unit − root) times a power of `unit`, the slope and the root.
    pub(crate) fn line(&self, symbol: Symbol, unit: &Self) -> Option<(Self, Self)> {
        let [(low, constant), (high, slope)] =
            <[_; 2]>::try_from(self.in_powers_of(symbol, unit)?).ok()?;
        let root = (-constant).checked_div(&slope).ok()?;
        (high - low).is_one().then_some((slope, root))
    }

    /// For a numerator with two powers of `unit`, as 1 − p² has, the positive `unit` at which it is 0.
    pub(crate) fn root(&self, symbol: Symbol, unit: &Self, order: &dyn Order) -> Option<Self> {
        let [(low, constant), (high, slope)] =
            <[_; 2]>::try_from(self.in_powers_of(symbol, unit)?).ok()?;
        let power = (-constant).checked_div(&slope).ok()?;
        let root = power.pow(&(Rational::ONE / (high - low)).into(), order);
        root.ok()
            .filter(|_| power.sign(order).is_ok_and(|sign| sign.is_gt()))
    }
}
