//! Exact numbers against big rationals, and their order against evaluation at a huge n.

mod roots;

use crate::support::seeded;
use num_bigint::BigInt;
use num_rational::BigRational;
use proptest::prelude::*;
use shapeproof::number::*;
use shapeproof::search::arithmetic::Regime;
use std::cmp::Ordering::{Equal, Greater, Less};

fn word() -> impl Strategy<Value = i64> {
    prop_oneof![-9..9i64, any::<i64>(), Just(i64::MIN), Just(i64::MAX)]
}

/// An integer of up to six words, which is not 0.
fn long() -> impl Strategy<Value = BigInt> {
    let digits = |words: Vec<i64>| words.iter().fold(BigInt::ZERO, |n, word| (n << 64) + word);
    (prop::collection::vec(word(), 1..7).prop_map(digits)).prop_filter("0", |n| *n != BigInt::ZERO)
}

fn pair(above: i64, below: i64) -> (Rational, BigRational) {
    (
        Rational::new(above, below),
        BigRational::new(above.into(), below.into()),
    )
}

fn power(above: i64, below: i64) -> Value {
    Value::power_of_n(Rational::new(above, below).into())
}

fn root(number: i64, degree: i64) -> Value {
    Rational::from(number)
        .root_power(&Rational::new(1, degree))
        .unwrap()
}

/// Σ c·n^(e/2), and its value at n = 10^40.
fn series(terms: &[(i64, i64)]) -> (Value, Rational) {
    let huge = Rational::from(10).pow(20).unwrap();
    let exact = terms
        .iter()
        .map(|&(c, e)| Value::from(c) * power(e, 2))
        .sum();
    (
        exact,
        terms
            .iter()
            .map(|&(c, e)| Rational::from(c) * huge.pow(e).unwrap())
            .sum(),
    )
}

fn terms() -> impl Strategy<Value = Vec<(i64, i64)>> {
    prop::collection::vec((-3..=3i64, -2..=2i64), 1..4)
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn machine_words_never_wrap(a in word(), b in word(), c in word(), d in word()) {
        prop_assume!(b != 0 && c != 0 && d != 0);
        let ((x, big_x), (y, big_y)) = (pair(a, b), pair(c, d));
        prop_assert_eq!(&x + &y, Rational::from(&big_x + &big_y));
        prop_assert_eq!(&x - &y, Rational::from(&big_x - &big_y));
        prop_assert_eq!(&x * &y * &y, Rational::from(&big_x * &big_y * &big_y));
        prop_assert_eq!(&x / &y, Rational::from(&big_x / &big_y));
        prop_assert_eq!(y.pow(-3).unwrap(), Rational::from(big_y.pow(-3)));
        prop_assert_eq!(x.floor(), Rational::from(big_x.floor()));
        prop_assert_eq!(x.cmp(&y), big_x.cmp(&big_y));
        prop_assert_eq!(x.to_string().parse::<Rational>().unwrap(), x);
    }

    #[test]
    fn long_fractions_stay_in_lowest_terms(parts in prop::array::uniform6(long())) {
        // The factors e and f make common divisors of every length.
        let [a, b, c, d, e, f] = parts;
        let (big_x, big_y) = (BigRational::new(a * &e, b * &f), BigRational::new(c * &f, d * e * &f * f));
        let (x, y) = (Rational::from(big_x.clone()), Rational::from(big_y.clone()));
        for (found, expected) in [
            (&x + &y, &big_x + &big_y),
            (&x * &y, &big_x * &big_y),
            (&x / &y, &big_x / &big_y),
            (&x + &y - &y, big_x.clone()),
            (&x - &x.clone(), BigRational::default()),
            (&x * Rational::ZERO, BigRational::default()),
        ] {
            prop_assert_eq!((found.numerator(), found.denominator()), expected.into_raw());
        }
    }

    #[test]
    fn the_order_is_that_at_a_huge_n(a in terms(), b in terms(), c in terms(), d in terms()) {
        let [a, b, c, d] = [a, b, c, d].map(|terms| series(&terms));
        prop_assume!(!b.0.is_zero() && !d.0.is_zero());
        let (x, y) = (a.0.checked_div(&b.0).unwrap(), c.0.checked_div(&d.0).unwrap());
        let expected = (a.1 / b.1).cmp(&(c.1 / d.1));
        prop_assert_eq!(x.compare(&y, &NoAssumptions), Ok(expected));
        prop_assert_eq!(x == y, expected == Equal);
        prop_assert_eq!((&x + &y) * &b.0 - &y * &b.0, a.0);
    }

    #[test]
    fn sums_of_square_roots_compare_as_their_squares(a in 1..60i64, b in 1..60i64, c in 1..240i64) {
        // √a + √b against √c is 2√(ab) against c − a − b.
        let rest = c - a - b;
        let expected = if rest < 0 { Greater } else { (4 * a * b).cmp(&(rest * rest)) };
        prop_assert_eq!((root(a, 2) + root(b, 2)).compare(&root(c, 2), &NoAssumptions), Ok(expected));
    }
}

#[test]
fn roots_multiply_out() {
    assert_eq!(root(8, 2) * root(2, 2), Value::from(4));
    assert_eq!(root(2, 3).powi(-3), Ok(Rational::HALF.into()));
    assert_eq!(root(2, 2).compare(&root(3, 3), &NoAssumptions), Ok(Less));
    assert!(matches!(
        Value::from(-4).sqrt(&NoAssumptions),
        Err(NumberError::Domain(_))
    ));
    let sum = power(1, 1) + Value::ONE;
    assert_eq!(sum.sqrt(&NoAssumptions).unwrap().powi(2), Ok(sum));
}

#[test]
fn an_assumed_tie_settles_no_sign() {
    let symbols = Symbols::new(vec!["n".into(), "k".into()], vec!["c".into()]);
    let [n, k, c] = ["n", "k", "c"].map(|name| symbols.value(name).unwrap());
    let gap = Polynomial::from(1) - Polynomial::from(Symbol(1));
    let under = |constraint| Regime::new(vec![constraint]).unwrap();
    assert_eq!(
        n.compare(&k, &under(Constraint::positive(gap.clone()))),
        Ok(Greater)
    );
    assert!(matches!(
        n.compare(&k, &under(Constraint::non_negative(gap.clone()))),
        Err(NumberError::Open(_))
    ));
    let tied = under(Constraint::zero(gap));
    assert_eq!(n.compare(&k, &tied), Err(NumberError::Tie));
    assert_eq!(
        (&n + &k).growth(&tied).map(|growth| growth.is_some()),
        Ok(true)
    );
    assert_eq!(
        n.compare(&Value::power_of_n(Symbol(1).into()), &tied),
        Ok(Equal)
    );
    // √(c²) is not c, and a constant that vanishes uncovers the next term.
    assert!(
        (&c * &c)
            .sqrt(&under(Constraint::positive(-Polynomial::from(Symbol(2)))))
            .is_err()
    );
    assert_eq!(
        (c * n - Value::ONE).sign(&under(Constraint::zero(Symbol(2).into()))),
        Ok(Less)
    );
}

#[test]
fn a_point_gives_each_parameter_its_factor() {
    let symbols = Symbols::new(vec!["n".into(), "k".into()], vec![]);
    let mut point = Point::from_iter([(Symbol(1), Rational::ONE)]);
    point.set_factor(Symbol(1), Rational::new(1, 4));
    let value = symbols.value("k").unwrap().sqrt(&NoAssumptions).unwrap() - power(1, 2);
    assert_eq!(
        symbols.formula(&value.at(&point).unwrap()).to_string(),
        "-sqrt(n)/2"
    );
}

#[test]
fn large_results_are_exact_and_absurd_ones_refused() {
    assert_eq!(
        Value::factorial(25)
            .unwrap()
            .as_rational()
            .unwrap()
            .to_string(),
        "15511210043330985984000000"
    );
    assert_eq!(
        Value::from(1_000_000).binomial(999_999),
        Ok(1_000_000.into())
    );
    let huge = Value::from(10).powi(100).unwrap() + Value::ONE;
    assert_eq!(Value::from(-1).pow(&huge, &NoAssumptions), Ok((-1).into()));
    assert_eq!(Value::from(-1).binomial(3), Ok((-1).into()));
    assert_eq!(
        [-1, 0, 5, 6].map(|j| Value::double_factorial(j).unwrap().to_i64()),
        [1, 1, 15, 48].map(Some)
    );
    for absurd in [
        Value::factorial(i64::MAX),
        Value::from(9).powi(387_420_489),
        (power(1, 1) + Value::ONE).powi(1_000_000_000),
    ] {
        assert!(matches!(absurd, Err(NumberError::TooLarge(_))));
    }
}

#[test]
fn a_decimal_exponent_compares_exactly() {
    // 15^0.5555 = 4.50111...
    let power = Rational::from(15)
        .root_power(&Rational::new(5555, 10_000))
        .unwrap();
    let compare = |bound| power.compare(&Rational::new(bound, 1000).into(), &NoAssumptions);
    assert_eq!([4501, 4502].map(compare), [Ok(Greater), Ok(Less)]);
}
