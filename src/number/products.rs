//! The size of a value as a product of powers of the parameters, which is how a norm is stated.

use super::monomial::{Base, Monomial, Sum};
use super::{NumberError, Order, Polynomial, Symbols, Value};
use itertools::Itertools;
use std::cmp::Ordering;

/// Takes the numbers out of values. As in a norm, no factor is left of a parameter that norms are stated in.
#[derive(Clone, Copy)]
pub(crate) struct Products<'a> {
    pub symbols: &'a Symbols,
    /// It tells which terms lead, and leaves the parameters symbolic.
    pub order: &'a dyn Order,
    /// It chooses among products that grow alike, and may know their factors.
    pub exact: &'a dyn Order,
}

impl Products<'_> {
    /// The products of which the largest is a value's size up to a constant. There are none if it is 0.
    pub(crate) fn leading(self, value: &Value) -> Result<Vec<Value>, NumberError> {
        let (above, below) = value.fraction();
        let (above, divisor) = (self.of_sum(&above)?, self.largest(self.of_sum(&below)?)?);
        above.iter().map(|own| own.checked_div(&divisor)).collect()
    }

    fn of_sum(self, sum: &Value) -> Result<Vec<Value>, NumberError> {
        let is_rough = match sum.sign(self.order) {
            Ok(Ordering::Equal) => return Ok(Vec::new()),
            Ok(_) => sum.is_rough(self.order)?,
            Err(NumberError::Tie) => true,
            Err(error) => return Err(error),
        };
        if !is_rough && !self.symbols.has_gap(sum) {
            let [leading, _] = sum.leading_parts(self.order)?;
            return self.of_terms(&leading);
        }
        let Some(growth) = self.growth(sum)? else {
            return Ok(Vec::new());
        };
        // Its terms in the gap would name other products than the parameters that were written.
        let whole = || Ok(vec![sum.abs(self.exact)?]);
        let Some(shown) = self.shown(sum)? else {
            return whole();
        };
        let products = self.of_terms(&shown)?;
        let largest = products.iter().cloned().sum::<Value>().growth(self.order)?;
        match self
            .order
            .decide(&(largest.ok_or(NumberError::Tie)? - &growth))?
        {
            Ordering::Equal => Ok(products),
            _ if self.symbols.has_gap(sum) => whole(),
            // Where roots cancel, only the growth of what is left is known.
            _ if sum.is_sum_with_roots() && sum.growth(self.order).is_ok() => {
                self.of_terms(&self.symbols.product(&growth))
            }
            _ => Err(NumberError::Tie),
        }
    }

    /// Where terms of opposite signs grow alike, a point's factors tell whether they cancel.
    fn growth(self, value: &Value) -> Result<Option<Polynomial>, NumberError> {
        match (value.growth(self.order), self.exact.as_point()) {
            (Err(NumberError::Tie), Some(point)) => value.at(point)?.growth(point),
            (growth, _) => growth,
        }
    }

    fn largest(self, products: Vec<Value>) -> Result<Value, NumberError> {
        let mut products = products.into_iter();
        let first = products.next().ok_or(NumberError::DivisionByZero)?;
        products.try_fold(first, |best, other| {
            let is_larger = other.compare(&best, self.exact)?.is_gt();
            Ok(if is_larger { other } else { best })
        })
    }

    /// The product in each term of a sum, unless a constant makes that term 0.
    fn of_terms(self, sum: &Value) -> Result<Vec<Value>, NumberError> {
        let mut products = Vec::new();
        for (constant, rest) in sum.numerator_by_monomial() {
            if constant.sign(self.order)?.is_ne() {
                for (monomial, _) in (constant * rest).ratio().numerator.terms() {
                    products.push(self.of_term(monomial)?);
                }
            }
        }
        Ok(products.into_iter().dedup().collect())
    }

    /// A sum with its gaps multiplied out, apart from those that divide it, unless that makes it longer.
    fn shown(self, sum: &Value) -> Result<Option<Value>, NumberError> {
        // A gap can be multiplied out only where its powers are whole and not negative.
        let common = self.symbols.lowest_gap_powers(sum)?;
        let rest = sum.checked_div(&common)?;
        let is_plain = rest.is_single_term() || !self.symbols.has_gap(&rest);
        let rest = self
            .symbols
            .multiplied_out(&rest)
            .or(is_plain.then_some(rest));
        Ok(rest.map(|rest| rest * &common))
    }

    fn of_term(self, monomial: &Monomial) -> Result<Value, NumberError> {
        let Self { symbols, order, .. } = self;
        let size = |value: Value| self.largest(self.leading(&value)?);
        let mut product = Value::power_of_n(monomial.growth.clone());
        for (base, power) in &monomial.factors {
            let own = Value::from_monomial(Monomial::of(base.clone(), power.clone()));
            let raised = |base: Value| base.pow(&power.clone().into(), order);
            product *= match base {
                Base::Factor(symbol, _) if let Some(whole) = symbols.multiplied_from(*symbol) => {
                    raised(whole)?
                }
                Base::Factor(symbol, _) if !symbols.in_norms.contains(symbol) => own,
                Base::Symbol(symbol) if symbols.signs().any(|(sign, _)| sign == *symbol) => {
                    own.abs(order)?
                }
                Base::Root(sum) => raised(size(Value::from_sum(Sum::clone(sum)))?)?,
                Base::Capped(ratio) => match size(Value::from_ratio(ratio))? {
                    size if size.compare(&Value::ONE, self.exact)?.is_lt() => raised(size)?,
                    _ => continue,
                },
                _ => continue,
            };
        }
        Ok(product)
    }
}
