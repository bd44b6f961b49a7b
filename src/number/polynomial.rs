//! Polynomials over the rationals: exponents, weights and the facts about them.

use super::{MAX_DEGREE, MAX_TERMS, NumberError, Rational, Sparse, Term};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use std::collections::BTreeSet;

/// A real unknown: a constant, a parameter's logarithm to base n, or a count in a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Symbol(pub u32);

/// A product of symbols, in order and with repeats.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "Vec<Symbol>", try_from = "Vec<Symbol>")]
pub(crate) struct Product(SmallVec<[Symbol; 4]>);

impl Product {
    pub(crate) fn symbols(&self) -> &[Symbol] {
        &self.0
    }

    pub(crate) fn degree(&self) -> usize {
        self.0.len()
    }

    /// This product with one factor `symbol` taken out, if it has one.
    pub(crate) fn without(&self, symbol: Symbol) -> Option<Self> {
        let at = self.0.iter().position(|s| *s == symbol)?;
        let mut rest = self.clone();
        rest.0.remove(at);
        Some(rest)
    }
}

impl FromIterator<Symbol> for Product {
    fn from_iter<I: IntoIterator<Item = Symbol>>(symbols: I) -> Self {
        let mut symbols: SmallVec<_> = symbols.into_iter().collect();
        symbols.sort_unstable();
        Self(symbols)
    }
}

impl TryFrom<Vec<Symbol>> for Product {
    type Error = NumberError;
    fn try_from(symbols: Vec<Symbol>) -> Result<Self, NumberError> {
        if symbols.len() > MAX_DEGREE {
            return Err(NumberError::TooLarge("the degree of an exponent"));
        }
        Ok(symbols.into_iter().collect())
    }
}

impl From<Product> for Vec<Symbol> {
    fn from(product: Product) -> Self {
        product.0.into_vec()
    }
}

impl Term for Product {
    fn times(&self, other: &Self) -> (Self, Rational) {
        (
            self.0.iter().chain(&other.0).copied().collect(),
            Rational::ONE,
        )
    }
}

/// A polynomial over the rationals in real unknowns.
pub(crate) type Polynomial = Sparse<Product>;

impl From<Symbol> for Polynomial {
    fn from(symbol: Symbol) -> Self {
        Self::term(Product::from_iter([symbol]), Rational::ONE)
    }
}

impl Polynomial {
    pub(crate) fn degree(&self) -> usize {
        let degrees = self.terms().iter().map(|(product, _)| product.degree());
        degrees.max().unwrap_or(0)
    }

    /// The symbols that occur.
    pub(crate) fn symbols(&self) -> BTreeSet<Symbol> {
        let products = self.terms().iter().map(|(product, _)| product.symbols());
        products.flatten().copied().collect()
    }

    /// The product, unless it is past the limits on size.
    pub(crate) fn checked_mul(&self, other: &Self) -> Result<Self, NumberError> {
        if self.degree() + other.degree() > MAX_DEGREE {
            return Err(NumberError::TooLarge("the degree of an exponent"));
        }
        self.check_product_size(other)?;
        Ok(self * other)
    }

    /// The value when each symbol is given one.
    pub(crate) fn evaluate(&self, value: impl Fn(Symbol) -> Rational) -> Rational {
        self.terms()
            .iter()
            .fold(Rational::ZERO, |sum, (product, coefficient)| {
                let factors = product.symbols().iter();
                sum + factors.fold(coefficient.clone(), |term, symbol| term * value(*symbol))
            })
    }

    /// Replaces the symbols for which `value` has a replacement.
    pub(crate) fn substitute(&self, value: impl Fn(Symbol) -> Option<Self>) -> Self {
        let terms = self.terms().iter().map(|(product, coefficient)| {
            let factors = product.symbols().iter();
            let factors = factors.map(|s| value(*s).unwrap_or_else(|| Self::from(*s)));
            factors.product::<Self>().scaled(coefficient)
        });
        terms.sum()
    }

    /// Writes this polynomial as `symbol * quotient + rest`, with `rest` free of `symbol`.
    pub(crate) fn split(&self, symbol: Symbol) -> (Self, Self) {
        let (quotient, rest): (Vec<_>, Vec<_>) =
            self.terms()
                .iter()
                .partition_map(|(product, c)| match product.without(symbol) {
                    Some(shorter) => itertools::Either::Left((shorter, c.clone())),
                    None => itertools::Either::Right((product.clone(), c.clone())),
                });
        (Self::from_iter(quotient), Self::from_iter(rest))
    }

    /// The positive multiple whose last coefficient is ±1: one form for all that share a sign.
    pub(crate) fn normalised(&self) -> Self {
        match self.terms().last() {
            Some((_, last)) => self.scaled(&(Rational::ONE / last.abs())),
            None => Self::ZERO,
        }
    }

    /// The number r for which this is r·`other`, unless `other` is 0.
    pub(crate) fn ratio_to(&self, other: &Self) -> Option<Rational> {
        let (product, coefficient) = other.terms().first()?;
        let ratio = self.coefficient(product) / coefficient;
        let could_be = self.is_zero() || self.terms().len() == other.terms().len();
        (could_be && other.scaled(&ratio) == *self).then_some(ratio)
    }

    /// Writes this polynomial as `positive - negative`, both with positive coefficients.
    pub(crate) fn sides(&self) -> (Self, Self) {
        let positive: Self = self
            .terms()
            .iter()
            .filter(|t| t.1.is_positive())
            .cloned()
            .collect();
        let negative = &positive - self;
        (positive, negative)
    }
}

impl<T: Term> Sparse<T> {
    /// Refuses a multiplication whose result could be past the limits on size.
    pub(super) fn check_product_size(&self, other: &Self) -> Result<(), NumberError> {
        let bits = |sum: &Self| sum.terms().iter().map(|(_, c)| c.bits()).max().unwrap_or(0);
        let terms = self.terms().len().saturating_mul(other.terms().len());
        let bits = bits(self) + bits(other);
        // Many terms and long numbers are each allowed, but not both at once.
        if terms > MAX_TERMS || bits > super::MAX_BITS || terms as u64 * bits > 24 * super::MAX_BITS
        {
            return Err(NumberError::TooLarge("the expansion of a product"));
        }
        Ok(())
    }
}
