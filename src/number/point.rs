//! One choice of all parameters and constants.

use super::factor::Factor;
use super::monomial::{Base, Monomial, Sum};
use super::power::base_power;
use super::ranges::Range;
use super::{NoAssumptions, NumberError, Order, Polynomial, Rational, Symbol, Value};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use std::cmp::Ordering;
use std::collections::BTreeMap;

/// A value for each symbol: a constant's own, or a parameter's exponent. Unlisted symbols are 0.
///
/// A parameter is exactly factor·n^exponent, where the factor is a function of n below every
/// power, so that a point can meet `k = n/2`, `p = 1 - q` and `k = n/log(n)` as written.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Point {
    values: BTreeMap<Symbol, Rational>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    factors: BTreeMap<Symbol, Factor>,
    /// A parameter that solves an equation such as `k = n/log(k)` has no closed form. Its factor stays
    /// an unknown, within this ratio of the one that is listed.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    within: BTreeMap<Symbol, Rational>,
}

impl Point {
    pub(crate) fn get(&self, symbol: Symbol) -> Rational {
        self.values.get(&symbol).cloned().unwrap_or_default()
    }

    pub(crate) fn set(&mut self, symbol: Symbol, value: Rational) {
        self.values.insert(symbol, value);
    }

    /// The factor of the parameter whose logarithm is `symbol`.
    pub(crate) fn factor(&self, symbol: Symbol) -> Value {
        let factor = self.factors.get(&symbol);
        factor.map_or(Value::ONE, |factor| Value::from_ratio(&factor.0))
    }

    pub(crate) fn set_factor(&mut self, symbol: Symbol, factor: impl Into<Value>) {
        match factor.into() {
            factor if factor.is_one() => self.factors.remove(&symbol),
            factor => self
                .factors
                .insert(symbol, Factor(factor.ratio().into_owned())),
        };
    }

    /// The symbols whose factor may not be 1, with the one that is listed.
    pub(crate) fn factors(&self) -> impl Iterator<Item = (Symbol, Value)> {
        let symbols = self.factors.keys().merge(self.within.keys()).dedup();
        symbols.map(|symbol| (*symbol, self.factor(*symbol)))
    }

    /// Whether a power 0 of n stays away from 0 here, as it need not beside a factor such as 1/log n.
    pub(crate) fn has_constant_factors(&self) -> bool {
        self.factors().all(|(_, factor)| factor.is_constant())
    }

    pub(crate) fn loosen(&mut self, symbol: Symbol, ratio: Rational) {
        self.within.insert(symbol, ratio);
    }

    /// The point with each factor as it is listed.
    pub(crate) fn centre(&self) -> Self {
        let within = BTreeMap::new();
        Self {
            within,
            ..self.clone()
        }
    }

    /// For each factor that is unknown, the point with it at either end of its range.
    pub(crate) fn edges(&self) -> Result<Vec<[Self; 2]>, NumberError> {
        let edges = |&symbol: &Symbol| {
            Ok(self.range(symbol)?.map(|end| {
                let mut edge = self.clone();
                edge.within.remove(&symbol);
                edge.set_factor(symbol, Value::from_sum(end));
                edge
            }))
        };
        self.within.keys().map(edges).collect()
    }

    fn range(&self, symbol: Symbol) -> Result<[Sum; 2], NumberError> {
        let (centre, ratio) = (
            self.factor(symbol).ratio().into_owned(),
            &self.within[&symbol],
        );
        if centre.denominator.is_some() || *ratio <= Rational::ONE {
            return Err(NumberError::Domain("this range of a parameter"));
        }
        Ok([&(Rational::ONE / ratio), ratio].map(|by| centre.numerator.scaled(by)))
    }

    pub(crate) fn evaluate(&self, polynomial: &Polynomial) -> Rational {
        polynomial.evaluate(|symbol| self.get(symbol))
    }

    /// With `exact_logarithms`, n to a parameter's logarithm is that parameter, factor and all.
    fn monomial(&self, monomial: &Monomial, exact_logarithms: bool) -> Result<Value, NumberError> {
        let mut value = Value::power_of_n(self.evaluate(&monomial.growth).into());
        for (symbol, factor) in self.factors().filter(|_| exact_logarithms) {
            let (power, _) = monomial.growth.split(symbol);
            if power.symbols().iter().any(|s| self.factors.contains_key(s))
                || !self.within.is_empty()
            {
                return Err(NumberError::Inexact(
                    "a parameter to the power of a logarithm",
                ));
            }
            value =
                value.checked_mul(&factor.pow(&self.evaluate(&power).into(), &NoAssumptions)?)?;
        }
        for (base, exponent) in &monomial.factors {
            let exponent = self.evaluate(exponent);
            let base = match base {
                Base::Prime(_) | Base::Log(_) => {
                    value *= base_power(base.clone(), exponent.into())?;
                    continue;
                }
                Base::Symbol(symbol) => self.get(*symbol).into(),
                Base::Root(sum) => {
                    self.value(&Value::from_sum(Sum::clone(sum)), exact_logarithms)?
                }
                Base::Capped(ratio) => {
                    let ratio = self.value(&Value::from_ratio(ratio), exact_logarithms)?;
                    match ratio.compare(&Value::ONE, &NoAssumptions)? {
                        Ordering::Less => ratio,
                        _ => continue,
                    }
                }
                Base::Factor(..) if exact_logarithms => continue,
                Base::Factor(symbol, _) if self.within.contains_key(symbol) => {
                    let [low, high] = self.range(*symbol)?;
                    let (exponent, high) = ((*symbol).into(), Some(high));
                    let range = vec![Range {
                        exponent,
                        low,
                        high,
                    }];
                    base_power(Base::Factor(*symbol, Some(range.into())), 1.into())?
                }
                Base::Factor(symbol, _) => self.factor(*symbol),
            };
            value = value.checked_mul(&base.pow(&exponent.into(), &NoAssumptions)?)?;
        }
        Ok(value)
    }

    pub(crate) fn value(
        &self,
        value: &Value,
        exact_logarithms: bool,
    ) -> Result<Value, NumberError> {
        value.map_monomials(|monomial| self.monomial(monomial, exact_logarithms))
    }
}

impl FromIterator<(Symbol, Rational)> for Point {
    fn from_iter<I: IntoIterator<Item = (Symbol, Rational)>>(values: I) -> Self {
        Self {
            values: values.into_iter().collect(),
            ..Self::default()
        }
    }
}

impl Order for Point {
    fn sign(&self, polynomial: &Polynomial) -> Option<Ordering> {
        Some(self.evaluate(polynomial).sign())
    }

    fn as_point(&self) -> Option<&Point> {
        Some(self)
    }
}

impl Value {
    /// This value at a point: a function of n alone, with rational exponents.
    pub(crate) fn at(&self, point: &Point) -> Result<Self, NumberError> {
        point.value(self, false)
    }
}

/// The signs at a point, with the parameters left symbolic.
pub(crate) struct SignsAt<'a>(pub &'a Point);

impl Order for SignsAt<'_> {
    fn sign(&self, polynomial: &Polynomial) -> Option<Ordering> {
        self.0.sign(polynomial)
    }
}
