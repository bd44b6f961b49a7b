//! The entries that symmetric elimination works with: integers, and functions of n.

use super::symmetric::{Principal, Symmetric, first_meeting};
use crate::number::{NoAssumptions, NumberError, Rational, Value};
use itertools::Itertools;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};
use std::cmp::{Ordering, Reverse};
use std::ops::Neg;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// How much more arithmetic a calculation may do, in products of single terms.
pub(crate) struct Fuel {
    left: AtomicU64,
    cut_off: Box<dyn Fn() -> bool + Send + Sync>,
}

const EXHAUSTED: NumberError = NumberError::TooLarge("the elimination of a matrix");

impl Fuel {
    pub(crate) fn new(amount: u64) -> Self {
        Self::until(amount, || false)
    }

    /// Fuel that also runs out soon after `cut_off` becomes true.
    pub(crate) fn until(amount: u64, cut_off: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self {
            left: amount.into(),
            cut_off: Box::new(cut_off),
        }
    }

    /// Fails if the fuel has been cut off.
    pub(crate) fn check(&self) -> Result<(), NumberError> {
        if (self.cut_off)() {
            Err(EXHAUSTED)
        } else {
            Ok(())
        }
    }

    pub(crate) fn spend(&self, amount: u64) -> Result<(), NumberError> {
        let less = |left: u64| left.checked_sub(amount);
        let before = (self.left.fetch_update(Relaxed, Relaxed, less)).or(Err(EXHAUSTED))?;
        if (before - amount) >> 12 == before >> 12 {
            Ok(())
        } else {
            self.check()
        }
    }
}

/// A member of an ordered ring.
pub(crate) trait Scalar: Clone + From<i64> + Neg<Output = Self> + 'static {
    fn is_zero(&self) -> bool;

    fn sign(&self) -> Result<Ordering, NumberError>;

    /// The power of n, or `None` for zero.
    fn growth(&self) -> Result<Option<Rational>, NumberError>;

    /// The sum of the products.
    fn dot<'a>(
        pairs: impl Iterator<Item = (&'a Self, &'a Self)>,
        fuel: &Fuel,
    ) -> Result<Self, NumberError>;

    /// The quotient, which lies in the ring.
    fn divide(self, divisor: &Self, fuel: &Fuel) -> Result<Self, NumberError>;

    fn into_value(self) -> Value;
}

/// So many products of machine words take as long as one of single terms.
const WORDS_IN_TERM: u64 = 512;

/// The cost of a product or a quotient, in products of words.
fn word_products(a: &BigInt, b: &BigInt) -> u64 {
    48 + (1 + a.bits() / 64) * (1 + b.bits() / 64)
}

impl Scalar for BigInt {
    fn is_zero(&self) -> bool {
        Zero::is_zero(self)
    }

    fn sign(&self) -> Result<Ordering, NumberError> {
        Ok(self.cmp(&BigInt::ZERO))
    }

    fn growth(&self) -> Result<Option<Rational>, NumberError> {
        Ok((!Zero::is_zero(self)).then_some(Rational::ZERO))
    }

    fn dot<'a>(
        pairs: impl Iterator<Item = (&'a Self, &'a Self)>,
        fuel: &Fuel,
    ) -> Result<Self, NumberError> {
        let (mut sum, mut cost) = (BigInt::ZERO, 0);
        for (a, b) in pairs {
            sum += a * b;
            cost += word_products(a, b);
        }
        fuel.spend(cost.div_ceil(WORDS_IN_TERM))?;
        Ok(sum)
    }

    fn divide(self, divisor: &Self, fuel: &Fuel) -> Result<Self, NumberError> {
        fuel.spend(word_products(&self, divisor) / WORDS_IN_TERM)?;
        Ok(self / divisor)
    }

    fn into_value(self) -> Value {
        Rational::from(self).into()
    }
}

impl Scalar for Value {
    fn is_zero(&self) -> bool {
        Value::is_zero(self)
    }

    fn sign(&self) -> Result<Ordering, NumberError> {
        Value::sign(self, &NoAssumptions)
    }

    fn growth(&self) -> Result<Option<Rational>, NumberError> {
        Ok(Value::growth(self, &NoAssumptions)?.map(|growth| growth.constant_term()))
    }

    fn dot<'a>(
        pairs: impl Iterator<Item = (&'a Self, &'a Self)>,
        fuel: &Fuel,
    ) -> Result<Self, NumberError> {
        let mut sum = Value::ZERO;
        for (a, b) in pairs.filter(|(a, b)| !a.is_zero() && !b.is_zero()) {
            fuel.spend(a.size() * b.size() + sum.size() / 4)?;
            let product = a.checked_mul(b)?;
            sum = if sum.is_zero() {
                product
            } else {
                sum.checked_add(&product)?
            };
        }
        Ok(sum)
    }

    fn divide(self, divisor: &Self, fuel: &Fuel) -> Result<Self, NumberError> {
        fuel.spend(self.size() * divisor.size())?;
        let quotient = self.checked_div(divisor)?;
        // Long division gives up on a divisor that starts with a sum of surds.
        let whole = quotient
            .clone()
            .rationalised()
            .ok()
            .filter(|value| value.fraction().1.is_one());
        Ok(whole.unwrap_or(quotient))
    }

    fn into_value(self) -> Value {
        self
    }
}

/// A positive multiple of a rational matrix, in machine words where they suffice.
pub(crate) enum IntegerMatrix {
    Small(Vec<Vec<i64>>),
    Big(Vec<Vec<BigInt>>),
}

/// With this many bits in a digit, `MAX_TERMS` products of a digit and a word fit 128 bits.
const DIGIT: u64 = 54;
const MAX_TERMS: usize = 256;

impl IntegerMatrix {
    pub(crate) fn scaled_from(Principal { matrix, rows }: &Principal) -> Option<Self> {
        let row = |&i: &usize| rows.iter().map(move |&j| matrix[i][j].as_rational());
        let mut scale = Rational::ONE;
        for entry in rows.iter().flat_map(row) {
            if !entry?.is_integer() && !(entry? * &scale).is_integer() {
                scale = scale.numerator().lcm(&entry?.denominator()).into();
            }
        }
        let scaled = |i| row(i).flatten().map(|entry| entry * &scale);
        let small: Option<_> = rows
            .iter()
            .map(|i| scaled(i).map(|entry| entry.to_i64()).collect())
            .collect();
        let big = || {
            rows.iter()
                .map(|i| scaled(i).map(|entry| entry.numerator()).collect())
                .collect()
        };
        Some(small.map_or_else(|| Self::Big(big()), Self::Small))
    }
}

impl Symmetric for IntegerMatrix {
    type Entry = BigInt;

    fn size(&self) -> usize {
        match self {
            Self::Small(rows) => rows.len(),
            Self::Big(rows) => rows.len(),
        }
    }

    fn entry(&self, row: usize, column: usize) -> BigInt {
        match self {
            Self::Small(rows) => rows[row][column].into(),
            Self::Big(rows) => rows[row][column].clone(),
        }
    }

    /// Nearly all the work at low rank is here. It adds up one digit of the vector at a time for
    /// all columns, which needs no big numbers: a sum is 0 when no digit and no carry is left.
    fn first_meeting(
        &self,
        vector: &[(usize, BigInt)],
        start: usize,
        fuel: &Fuel,
    ) -> Result<Option<usize>, NumberError> {
        let (Self::Small(rows), true) = (self, vector.len() <= MAX_TERMS) else {
            return first_meeting(self, vector, start, fuel);
        };
        let mask = (1_i64 << DIGIT) - 1;
        let bits = vector.iter().map(|(_, z)| z.bits()).max().unwrap_or(0);
        fuel.spend((1 + bits / DIGIT) * (vector.len() * rows.len()) as u64 / WORDS_IN_TERM)?;
        let mut sums = vec![0_i128; rows.len() - start];
        let mut digits_left = vec![0_i64; sums.len()];
        for shift in (0..bits).step_by(DIGIT as usize) {
            for (row, z) in vector {
                let digit = ((z.abs() >> shift) & BigInt::from(mask))
                    .to_i64()
                    .unwrap_or_default();
                let digit = i128::from(if z.is_negative() { -digit } else { digit });
                for (sum, &entry) in sums.iter_mut().zip(&rows[*row][start..]) {
                    *sum += digit * i128::from(entry);
                }
            }
            for (sum, left) in sums.iter_mut().zip(&mut digits_left) {
                *left |= *sum as i64 & mask;
                *sum >>= DIGIT;
            }
        }
        let mut columns = sums
            .into_iter()
            .zip(digits_left)
            .positions(|rest| rest != (0, 0));
        Ok(columns.next().map(|column| start + column))
    }
}

/// A positive value whose products with `values` have no denominators, as far as they cancel.
///
/// Sums of ratios multiply their denominators, so elimination is much cheaper without any.
pub(crate) fn common_denominator<'a>(
    values: impl Iterator<Item = &'a Value>,
    fuel: &Fuel,
) -> Result<Value, NumberError> {
    let denominators = values
        .filter(|value| !value.is_zero() && !value.is_single_term())
        .map(|value| value.fraction().1);
    // Falling factorials divide the longest of them.
    let mut longest_first = denominators
        .unique()
        .sorted_by_key(|denominator| Reverse(denominator.size()));
    let multiple = longest_first.try_fold(Value::ONE, |multiple, denominator| {
        let missing = multiple.clone().divide(&denominator, fuel)?.fraction().1;
        multiple.checked_mul(&missing)
    });
    multiple?.abs(&NoAssumptions)
}

/// Multiplies some rows by their [`common_denominator`].
pub(crate) fn clear_denominators(
    mut rows: Vec<&mut Vec<Value>>,
    fuel: &Fuel,
) -> Result<(), NumberError> {
    let scale = common_denominator(rows.iter().flat_map(|row| row.iter()), fuel)?;
    if !scale.is_one() {
        for entry in rows.iter_mut().flat_map(|row| row.iter_mut()) {
            fuel.spend(entry.size() * scale.size())?;
            *entry = entry.checked_mul(&scale)?;
        }
    }
    Ok(())
}
