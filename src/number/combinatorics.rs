//! Factorials and binomial coefficients.

use super::{MAX_BITS, NumberError, Rational, Value};

/// The most factors in a falling factorial of a parameter, whose expansion has as many terms.
const MAX_SYMBOLIC_FACTORS: i64 = 256;

impl Value {
    /// x(x − 1)⋯(x − j + 1), for j ≥ 0.
    pub(crate) fn falling(&self, j: i64) -> Result<Self, NumberError> {
        if j < 0 {
            return Err(NumberError::Domain(
                "a falling factorial of negative length",
            ));
        }
        if self.to_i64().is_some_and(|x| (0..j).contains(&x)) {
            return Ok(Self::ZERO);
        }
        self.descending(j, 1)
    }

    /// The binomial coefficient, which is 0 for j < 0.
    pub(crate) fn binomial(&self, j: i64) -> Result<Self, NumberError> {
        let j = match self.to_i64() {
            Some(x) if x >= 0 && j >= 0 => j.min(x - j),
            _ => j,
        };
        if j < 0 {
            return Ok(Self::ZERO);
        }
        self.falling(j)?.checked_div(&Self::factorial(j)?)
    }

    pub(crate) fn factorial(j: i64) -> Result<Self, NumberError> {
        if j < 0 {
            return Err(NumberError::Domain("the factorial of a negative number"));
        }
        Self::from(j).descending(j, 1)
    }

    /// j(j − 2)(j − 4)⋯, which is 1 for j = 0 and j = −1.
    pub(crate) fn double_factorial(j: i64) -> Result<Self, NumberError> {
        if j < -1 {
            return Err(NumberError::Domain(
                "the double factorial of a number below -1",
            ));
        }
        Self::from(j).descending(j - j / 2, 2)
    }

    /// The monic Hermite polynomial He_j at this value.
    pub(crate) fn hermite(&self, j: i64) -> Result<Self, NumberError> {
        if j < 0 {
            return Err(NumberError::Domain(
                "a Hermite polynomial of negative degree",
            ));
        }
        if j > MAX_SYMBOLIC_FACTORS {
            return Err(NumberError::TooLarge("a Hermite polynomial"));
        }
        let (mut previous, mut current) = (Self::ZERO, Self::ONE);
        for i in 0..j {
            let next = self
                .checked_mul(&current)?
                .checked_add(&(previous * Self::from(-i)))?;
            (previous, current) = (current, next);
        }
        Ok(current)
    }

    /// The product of `count` values that go down from this one by `step`.
    fn descending(&self, count: i64, step: i64) -> Result<Self, NumberError> {
        let limit = match self.as_rational() {
            Some(x) => (MAX_BITS / x.bits().max(Rational::from(count).bits())) as i64,
            None => MAX_SYMBOLIC_FACTORS,
        };
        if count > limit {
            return Err(NumberError::TooLarge("a factorial"));
        }
        (0..count).try_fold(Self::ONE, |product, i| {
            product.checked_mul(&(self - Self::from(i * step)))
        })
    }
}
