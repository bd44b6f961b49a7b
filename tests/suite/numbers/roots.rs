//! Roots of sums against evaluation at a huge n.

use super::power;
use crate::support::seeded;
use num_bigint::BigInt;
use proptest::prelude::*;
use shapeproof::number::{NoAssumptions, Point, Rational, Symbol, Value};

/// n = 2^BITS.
const BITS: i64 = 80;
/// The binary places of each number at that n.
const PLACES: i64 = 40 * BITS;

/// Coefficients of 1, n and n², as a value and at that n.
fn quadratic(coefficients: [i64; 3]) -> (Value, BigInt) {
    let terms = (0..).zip(coefficients);
    let value = terms.clone().map(|(j, c)| power(j, 1) * Value::from(c));
    let number = terms.map(|(j, c)| BigInt::from(c) << (j * BITS));
    (value.sum(), number.sum())
}

fn root(coefficients: [i64; 3]) -> (Value, BigInt) {
    let (value, number) = quadratic(coefficients);
    (
        value.sqrt(&NoAssumptions).unwrap(),
        (number << (2 * PLACES)).sqrt(),
    )
}

proptest! {
    #![proptest_config(seeded(300))]

    /// The leading terms are made to cancel, often twice over.
    #[test]
    fn a_difference_of_roots_has_the_sign_and_growth_of_its_number(a in -2..3i64, b in -2..3i64, c in -2..3i64, d in -2..3i64, e in -1..2i64, f in 0..2i64) {
        let (x, y, z) = (root([a, b, 4]), root([c, d, 1]), quadratic([e, f, 0]));
        let value = x.0 - y.0 - z.0;
        let number: BigInt = x.1 - y.1 - (z.1 << PLACES);
        let number = number / 8; // Rounding.
        prop_assert_eq!(value.sign(&NoAssumptions), Ok(BigInt::cmp(&number, &BigInt::ZERO)));
        let growth = (number != BigInt::ZERO).then(|| (number.bits() as i64 - PLACES + BITS / 2).div_euclid(BITS).into());
        prop_assert_eq!(value.growth(&NoAssumptions), Ok(growth));
    }
}

#[test]
fn a_point_keeps_a_factor_that_is_no_number_in_json() {
    let mut point = Point::default();
    let factor =
        (root([3, 1, 2]).0 + Value::from(Rational::HALF)).checked_div(&quadratic([1, 1, 0]).0);
    point.set_factor(Symbol(1), factor.unwrap());
    let json = serde_json::to_string(&point).unwrap();
    let read: Point = serde_json::from_str(&json).unwrap();
    assert_eq!(read.factor(Symbol(1)), point.factor(Symbol(1)));
}
