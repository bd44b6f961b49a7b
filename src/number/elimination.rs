//! What elimination needs to know of a value's insides: its size, and division among surds.

use super::monomial::{Base, Monomial, Sum};
use super::{NumberError, Rational, Value};

impl Value {
    /// The number of terms, with a long coefficient counted as several. A product costs about the
    /// product of its factors' sizes.
    pub(crate) fn size(&self) -> u64 {
        let ratio = self.ratio();
        let terms = ratio
            .denominator
            .iter()
            .chain([&ratio.numerator])
            .flat_map(Sum::terms);
        // Keeping a long fraction in lowest terms costs more than multiplying it.
        let length = |number: &Rational| number.bits() / if number.is_integer() { 48 } else { 16 };
        terms.map(|(_, coefficient)| 1 + length(coefficient)).sum()
    }

    /// The rational `c` and `e` for which this value is c·n^e, with `c` not zero.
    pub(crate) fn as_power_of_n(&self) -> Option<(Rational, Rational)> {
        let ratio = self.ratio();
        match (ratio.numerator.terms(), &ratio.denominator) {
            ([(monomial, c)], None) if monomial.factors.is_empty() => {
                Some((c.clone(), monomial.growth.as_rational()?))
            }
            _ => None,
        }
    }

    /// The same value with no square roots in its denominator, which lets common factors cancel.
    pub(crate) fn rationalised(self) -> Result<Self, NumberError> {
        let ratio = self.ratio();
        let terms = || ratio.denominator.iter().flat_map(Sum::terms);
        let mut factors = terms()
            .flat_map(|(monomial, _)| &monomial.factors)
            .filter(|(base, _)| !matches!(base, Base::Factor(..)));
        let half = Rational::HALF.into();
        let Some(root @ (Base::Prime(_), _)) = factors.clone().next() else {
            return Ok(self.clone());
        };
        if !factors.all(|(base, exponent)| matches!(base, Base::Prime(_)) && *exponent == half) {
            return Ok(self.clone());
        }
        let conjugated = |(monomial, coefficient): &(Monomial, Rational)| {
            let flips = monomial.factors.contains(root);
            (
                monomial.clone(),
                if flips {
                    -coefficient
                } else {
                    coefficient.clone()
                },
            )
        };
        let conjugate = Self::from_sum(terms().map(conjugated).collect());
        let (above, below) = self.fraction();
        above
            .checked_mul(&conjugate)?
            .checked_div(&below.checked_mul(&conjugate)?)?
            .rationalised()
    }
}
