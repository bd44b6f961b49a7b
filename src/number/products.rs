//! The size of a value as a product of powers of the parameters, which is how a norm is stated.

use super::monomial::{Base, Monomial, Sum};
use super::{NumberError, Order, Polynomial, Symbols, Value};
use itertools::Itertools;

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
        let sign = value.sign(self.order);
        let is_tied = sign == Err(NumberError::Tie);
        if is_tied && self.growth(value)?.is_none() || !is_tied && sign?.is_eq() {
            return Ok(Vec::new());
        }
        let [above, below] = match is_tied || self.symbols.has_gap(value) {
            true => <[_; 2]>::from(value.fraction()).map(|part| self.shown(&part)),
            false => (value.leading_parts(self.order)?).map(|part| self.of_terms(&part, value)),
        };
        let divisor = self.largest(below?)?;
        above?.iter().map(|own| own.checked_div(&divisor)).collect()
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

    /// The products in `part`, which holds leading terms of `whole`.
    fn of_terms(self, part: &Value, whole: &Value) -> Result<Vec<Value>, NumberError> {
        let product = |(monomial, _): &(Monomial, _)| match &monomial.factors[..] {
            // Where roots cancel, only the growth of what is left is known.
            [] if whole.is_sum_with_roots() => {
                let product = self.symbols.product(&monomial.growth);
                self.of_term(&product.ratio().numerator.terms()[0].0)
            }
            _ => self.of_term(monomial),
        };
        let products: Vec<_> =
            (part.ratio().numerator.terms().iter().map(product)).try_collect()?;
        Ok(products.into_iter().dedup().collect())
    }

    /// The products in a sum as it is shown, unless its leading terms cancel.
    fn shown(self, sum: &Value) -> Result<Vec<Value>, NumberError> {
        // A gap can be multiplied out only where its powers are whole and not negative.
        let common = self.symbols.lowest_gap_powers(sum)?;
        let rest = sum.checked_div(&common)?;
        let shown = self.symbols.multiplied_out(&rest).unwrap_or(rest) * &common;
        let product = |(monomial, _): &(Monomial, _)| self.of_term(monomial);
        let products: Vec<_> =
            (shown.ratio().numerator.terms().iter().map(product)).try_collect()?;
        let total = products.iter().cloned().sum::<Value>();
        match total.growth(self.order)?.zip(self.growth(sum)?) {
            Some((a, b)) if self.order.decide(&(&a - &b))?.is_eq() => Ok(products),
            _ => Err(NumberError::Tie),
        }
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
