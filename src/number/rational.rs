//! Rational numbers in machine words, falling back to big ones.

use super::operators::{forward_operator, ring_operators};
use super::{MAX_BITS, NumberError, fraction};
use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::cmp::Ordering;
use std::ops::{Add, Div, Mul, Neg, Sub};
use std::{fmt, str::FromStr};

/// An exact rational number. Its operators never overflow; `/` needs a non-zero divisor.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Rational(Repr);

/// In lowest terms with a positive denominator, and small whenever it fits, so that equal numbers
/// have one form. `i64::MIN` counts as big, which keeps negation safe.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Repr {
    Small(i64, i64),
    Big(Box<BigRational>),
}
use Repr::{Big, Small};

impl Rational {
    pub(crate) const ZERO: Self = Self(Small(0, 1));
    pub(crate) const ONE: Self = Self(Small(1, 1));
    pub(crate) const HALF: Self = Self(Small(1, 2));

    /// The quotient of two integers, the second of them non-zero.
    pub(crate) fn new(numerator: i64, denominator: i64) -> Self {
        Self::from(numerator) / Self::from(denominator)
    }

    /// `denominator` is positive.
    #[inline]
    fn reduced(numerator: i128, denominator: i128) -> Self {
        match (i64::try_from(numerator), i64::try_from(denominator)) {
            (Ok(a), Ok(1)) if a != i64::MIN => Self(Small(a, 1)),
            (Ok(a), Ok(b)) if a != i64::MIN => {
                let divisor = a.gcd(&b);
                Self(Small(a / divisor, b / divisor))
            }
            _ => {
                let divisor = numerator.gcd(&denominator);
                let (a, b) = (numerator / divisor, denominator / divisor);
                BigRational::new_raw(a.into(), b.into()).into()
            }
        }
    }

    fn big(&self) -> Cow<'_, BigRational> {
        match &self.0 {
            Small(a, b) => Cow::Owned(BigRational::new_raw((*a).into(), (*b).into())),
            Big(big) => Cow::Borrowed(big),
        }
    }

    pub(crate) fn numerator(&self) -> BigInt {
        self.big().numer().clone()
    }

    pub(crate) fn denominator(&self) -> BigInt {
        self.big().denom().clone()
    }

    /// The numerator and denominator, if both fit a machine word.
    #[inline]
    pub(crate) fn to_small(&self) -> Option<(i64, i64)> {
        match self.0 {
            Small(a, b) => Some((a, b)),
            Big(_) => None,
        }
    }

    /// This number, if it is an integer that fits.
    #[inline]
    pub(crate) fn to_i64(&self) -> Option<i64> {
        self.to_small().and_then(|(a, b)| (b == 1).then_some(a))
    }

    /// How this number compares with zero.
    #[inline]
    pub(crate) fn sign(&self) -> Ordering {
        match &self.0 {
            Small(a, _) => a.cmp(&0),
            Big(big) if big.is_positive() => Ordering::Greater,
            Big(_) => Ordering::Less,
        }
    }

    #[inline]
    pub(crate) fn is_zero(&self) -> bool {
        matches!(self.0, Small(0, _))
    }

    #[inline]
    pub(crate) fn is_one(&self) -> bool {
        matches!(self.0, Small(1, 1))
    }

    pub(crate) fn is_positive(&self) -> bool {
        self.sign().is_gt()
    }

    pub(crate) fn is_negative(&self) -> bool {
        self.sign().is_lt()
    }

    pub(crate) fn is_integer(&self) -> bool {
        match &self.0 {
            Small(_, b) => *b == 1,
            Big(big) => big.is_integer(),
        }
    }

    pub(crate) fn abs(&self) -> Self {
        if self.is_negative() {
            -self
        } else {
            self.clone()
        }
    }

    pub(crate) fn floor(&self) -> Self {
        match &self.0 {
            Small(a, b) => a.div_euclid(*b).into(),
            Big(big) => big.floor().into(),
        }
    }

    pub(crate) fn ceil(&self) -> Self {
        -(-self).floor()
    }

    /// The length in bits of the numerator or denominator, whichever is longer.
    pub(crate) fn bits(&self) -> u64 {
        match &self.0 {
            Small(a, b) => u64::from(i64::BITS - (a.abs() | b).leading_zeros()),
            Big(big) => big.numer().bits().max(big.denom().bits()),
        }
    }

    pub(crate) fn checked_div(&self, divisor: &Self) -> Result<Self, NumberError> {
        if divisor.is_zero() {
            return Err(NumberError::DivisionByZero);
        }
        Ok(self / divisor)
    }

    /// An integer power, with 0^0 = 1.
    pub(crate) fn pow(&self, exponent: i64) -> Result<Self, NumberError> {
        let times = exponent.unsigned_abs();
        let power = if times == 0 {
            Self::ONE
        } else if self.bits() == 1 {
            // 0, 1 and -1 never grow.
            if times.is_even() {
                self.abs()
            } else {
                self.clone()
            }
        } else if self.bits().saturating_mul(times) > MAX_BITS {
            return Err(NumberError::TooLarge("a power"));
        } else if let Small(a, b) = self.0
            && let (Some(a), Some(b)) = (a.checked_pow(times as u32), b.checked_pow(times as u32))
        {
            Self::reduced(a.into(), b.into())
        } else {
            self.big().pow(times as i32).into()
        };
        if exponent < 0 {
            Self::ONE.checked_div(&power)
        } else {
            Ok(power)
        }
    }

    #[inline]
    fn wide(&self, other: &Self) -> Option<[i128; 4]> {
        let ((a, b), (c, d)) = (self.to_small()?, other.to_small()?);
        Some([a.into(), b.into(), c.into(), d.into()])
    }
}

impl Add for &Rational {
    type Output = Rational;
    #[inline]
    fn add(self, other: Self) -> Rational {
        match self.wide(other) {
            Some([a, b, c, d]) => Rational::reduced(a * d + c * b, b * d),
            None => fraction::sum(&self.big(), &other.big()).into(),
        }
    }
}

impl Sub for &Rational {
    type Output = Rational;
    #[inline]
    fn sub(self, other: Self) -> Rational {
        self.add(&-other)
    }
}

impl Mul for &Rational {
    type Output = Rational;
    #[inline]
    fn mul(self, other: Self) -> Rational {
        match self.wide(other) {
            Some([a, b, c, d]) => Rational::reduced(a * c, b * d),
            None => fraction::product(&self.big(), &other.big()).into(),
        }
    }
}

impl Div for &Rational {
    type Output = Rational;
    #[inline]
    fn div(self, other: Self) -> Rational {
        match self.wide(other) {
            Some([a, b, c, d]) if c != 0 => Rational::reduced(a * d * c.signum(), b * c.abs()),
            _ => fraction::product(&self.big(), &other.big().recip()).into(),
        }
    }
}

impl Neg for &Rational {
    type Output = Rational;
    #[inline]
    fn neg(self) -> Rational {
        match &self.0 {
            Small(a, b) => Rational(Small(-a, *b)),
            Big(big) => (-&**big).into(),
        }
    }
}

ring_operators!([] Rational);
forward_operator!(assign [] Rational, Div div, DivAssign div_assign);

impl Ord for Rational {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match self.wide(other) {
            Some([a, b, c, d]) => (a * d).cmp(&(c * b)),
            None => (self.numerator() * other.denominator())
                .cmp(&(other.numerator() * self.denominator())),
        }
    }
}

impl PartialOrd for Rational {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Default for Rational {
    fn default() -> Self {
        Self::ZERO
    }
}

macro_rules! from_integers {
    ($($integer:ty)*) => {$(
        impl From<$integer> for Rational {
            #[inline]
            fn from(integer: $integer) -> Self {
                Self::reduced(integer as i128, 1)
            }
        }
    )*};
}
from_integers!(i32 i64 i128 u8 u16 u32 u64 usize);

impl From<BigInt> for Rational {
    fn from(integer: BigInt) -> Self {
        BigRational::from_integer(integer).into()
    }
}

impl From<num_bigint::BigUint> for Rational {
    fn from(natural: num_bigint::BigUint) -> Self {
        BigInt::from(natural).into()
    }
}

impl From<BigRational> for Rational {
    fn from(big: BigRational) -> Self {
        match (big.numer().to_i64(), big.denom().to_i64()) {
            (Some(a), Some(b)) if a != i64::MIN => Self(Small(a, b)),
            _ => Self(Big(Box::new(big))),
        }
    }
}

impl fmt::Display for Rational {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.big().fmt(f)
    }
}

impl fmt::Debug for Rational {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Reads `3` or `-3/4`.
impl FromStr for Rational {
    type Err = NumberError;
    fn from_str(text: &str) -> Result<Self, NumberError> {
        if text.len() as u64 > MAX_BITS / 4 {
            return Err(NumberError::TooLarge("a number"));
        }
        let big: Result<BigRational, _> = text.parse();
        big.map(Self::from)
            .map_err(|_| NumberError::Domain("a fraction in this form"))
    }
}

impl TryFrom<String> for Rational {
    type Error = NumberError;
    fn try_from(text: String) -> Result<Self, NumberError> {
        text.parse()
    }
}

impl From<Rational> for String {
    fn from(number: Rational) -> String {
        number.to_string()
    }
}
