//! Sums and products of long fractions.
//!
//! `BigRational` finds common divisors a bit at a time, even where one number is short or divides
//! the other. That would be most of the cost of eliminating a matrix of high rank.

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive};

pub(super) fn sum(x: &BigRational, y: &BigRational) -> BigRational {
    if x.is_integer() && y.is_integer() {
        return (x.numer() + y.numer()).into();
    }
    let common = gcd(x.denom(), y.denom());
    let (of_x, of_y) = (x.denom() / &common, y.denom() / &common);
    let numerator = x.numer() * of_y + y.numer() * &of_x;
    // Both fractions are in lowest terms, so only a part of `common` can cancel.
    let cancels = gcd(&numerator, &common);
    BigRational::new_raw(numerator / &cancels, of_x * (y.denom() / cancels))
}

pub(super) fn product(x: &BigRational, y: &BigRational) -> BigRational {
    if x.is_integer() && y.is_integer() {
        return (x.numer() * y.numer()).into();
    }
    let (first, second) = (gcd(x.numer(), y.denom()), gcd(y.numer(), x.denom()));
    BigRational::new_raw(
        (x.numer() / &first) * (y.numer() / &second),
        (x.denom() / second) * (y.denom() / first),
    )
}

/// Lehmer's form of Euclid's algorithm. `b` is positive.
fn gcd(a: &BigInt, b: &BigInt) -> BigInt {
    if b.is_one() {
        return b.clone();
    }
    let (mut a, mut b) = (b.clone(), a.abs() % b);
    loop {
        match b.to_u64() {
            Some(0) => return a,
            Some(word) => return (a % word).to_u64().unwrap_or_default().gcd(&word).into(),
            None => {}
        }
        (a, b) = match steps(&a, &b) {
            [_, 0, ..] => (b.clone(), a % b),
            [p, q, r, s] => (&a * p + &b * q, a * r + b * s),
        };
    }
}

/// The matrix of those steps of Euclid's algorithm that the leading bits settle, for a > b ≥ 2^64.
fn steps(a: &BigInt, b: &BigInt) -> [i64; 4] {
    let leading = |number: &BigInt| (number >> (a.bits() - 61)).to_i64().unwrap_or_default();
    let (mut x, mut y, [mut p, mut q, mut r, mut s]) = (leading(a), leading(b), [1, 0, 0, 1]);
    while y + r > 0 && y + s > 0 {
        let quotient = (x + p) / (y + r);
        if quotient != (x + q) / (y + s) {
            break;
        }
        [p, q, r, s] = [r, s, p - quotient * r, q - quotient * s];
        (x, y) = (y, x - quotient * y);
    }
    [p, q, r, s]
}
