//! One choice of all parameters and constants.

use super::factor::Factor;
use super::monomial::{Base, Monomial, Sum};
use super::power::base_power;
use super::{NoAssumptions, NumberError, Order, Polynomial, Rational, Symbol, Value};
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

    /// The symbols that have a factor, with it.
    pub(crate) fn factors(&self) -> impl Iterator<Item = (Symbol, Value)> {
        self.factors
            .keys()
            .map(|symbol| (*symbol, self.factor(*symbol)))
    }

    pub(crate) fn evaluate(&self, polynomial: &Polynomial) -> Rational {
        polynomial.evaluate(|symbol| self.get(symbol))
    }

    /// With `exact_logarithms`, n to a parameter's logarithm is that parameter, factor and all.
    fn monomial(&self, monomial: &Monomial, exact_logarithms: bool) -> Result<Value, NumberError> {
        let mut value = Value::power_of_n(self.evaluate(&monomial.growth).into());
        for (symbol, factor) in self.factors().filter(|_| exact_logarithms) {
            let (power, _) = monomial.growth.split(symbol);
            if power.symbols().iter().any(|s| self.factors.contains_key(s)) {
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
            factors: BTreeMap::new(),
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
