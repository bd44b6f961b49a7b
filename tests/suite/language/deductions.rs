//! The twin of the reading of assumptions: whatever is drawn from them holds at a point that meets them.
//!
//! The point comes first. Numbers are evaluated there as text with no parameter in it, so that no gap,
//! range or deduction has a say in which assumptions are true.

use super::family;
use crate::support::seeded;
use proptest::prelude::*;
use proptest::sample::select;
use shapeproof::family::{Family, Overrides};
use shapeproof::language::{Evaluator, Text};
use shapeproof::number::{NoAssumptions, Order, Point, Symbol, Value};
use shapeproof::search::arithmetic::Regime;
use std::cmp::Ordering;

const NAMES: [&str; 3] = ["p", "q", "s"];

#[rustfmt::skip]
const VALUES: [&str; 18] = [
    "1/2", "1/4", "1", "2", "1/2 + n^(-1/2)", "1/2 - n^(-1/2)", "1/2 + 1/n", "1/4 + 1/n", "1 - 1/n",
    "1 + 1/n", "n^(-1/2)", "1/n", "2/n", "n", "n/2", "n/4", "n - sqrt(n)", "sqrt(n)",
];

/// `A`, `B` and `C` stand for the three parameters, in any order.
#[rustfmt::skip]
const NUMBERS: [&str; 24] = [
    "A", "A", "A", "A + B", "A - B", "A*B", "A/B", "2*A - 1", "1 - 2*A", "1 - A", "n - A", "A + B + C",
    "A + B - C", "A*(1 - A)", "(A - B)^2", "abs(A - B)", "min(A, B)", "max(A, B)", "A/(1 + A)",
    "C*(A - B)", "A - 1/2", "(A - B)/C", "A^2 - B", "min(A, 1 - B)",
];

fn number() -> impl Strategy<Value = String> {
    (select(&NUMBERS[..]), Just(NAMES).prop_shuffle()).prop_map(|(text, [a, b, c])| {
        text.replace('A', &a.to_uppercase())
            .replace('B', &b.to_uppercase())
            .replace('C', &c.to_uppercase())
    })
}

/// A number of the parameters P, Q and S, with other text in their places.
fn filled(number: &str, with: [&str; 3]) -> String {
    let places = ['P', 'Q', 'S'].into_iter().zip(with);
    places.fold(number.to_owned(), |text, (name, own)| {
        text.replace(name, &format!("({own})"))
    })
}

fn evaluate(family: &Family, text: &str, order: &dyn Order) -> Option<Value> {
    let expr = family
        .scope()
        .expression(&Text::new("test", text), &[])
        .unwrap();
    Evaluator::new(family.scope(), order)
        .number(&expr, &[])
        .ok()
}

fn growth(value: &Value) -> Option<shapeproof::number::Rational> {
    Some(value.growth(&NoAssumptions).unwrap()?.constant_term())
}

/// The point of a family, in its own gaps and hidden signs, at which the parameters have these values.
fn point(family: &Family, values: &[Value]) -> Point {
    let (symbols, mut point) = (family.symbols(), Point::default());
    let mut all: Vec<_> = (1..).map(Symbol).zip(values).collect();
    // A gap is measured from parameters that have none.
    all.sort_by_key(|(own, _)| symbols.value_of(*own) != symbols.product(&(*own).into()));
    for (own, value) in all {
        let sign = symbols
            .signs()
            .find(|(_, of)| *of == own)
            .map(|(sign, _)| sign);
        sign.into_iter().for_each(|sign| point.set(sign, 1.into()));
        let unit = symbols.product(&own.into());
        let (_, gap) = (symbols.value_of(own) - value)
            .line(own, &unit)
            .unwrap_or_default();
        let gap = gap.at(&point).unwrap();
        let side = gap.sign(&NoAssumptions).unwrap();
        match sign {
            Some(sign) => point.set(sign, (side as i64).into()),
            None => assert_eq!(side, Ordering::Greater, "a gap was taken to be positive"),
        }
        // A gap that is 0 may have any exponent, so it is taken far below all others.
        let exponent = growth(&gap).unwrap_or((-1000).into());
        point.set(own, exponent.clone());
        if side.is_ne() {
            point.set_factor(
                own,
                gap.abs(&NoAssumptions).unwrap() * Value::power_of_n((-exponent).into()),
            );
        }
    }
    point
}

/// A comparison of two numbers, or of one with a number near its value, which holds at the point.
type Choice = (String, Result<String, usize>, bool);

fn check(values: [&str; 3], choices: &[Choice], signals: &[String]) -> Result<(), TestCaseError> {
    let plain = family("parameters = ['n']");
    let truly = |text: &str| evaluate(&plain, &filled(text, values), &NoAssumptions).unwrap();
    let assumption = |(a, b, is_sharp): &Choice| {
        let own = plain.symbols().formula(&truly(a));
        let near = |way: &usize| {
            [
                format!("{own}"),
                format!("2*({own})"),
                format!("({own})/2"),
                "1".into(),
                "1/2".into(),
            ][*way]
                .clone()
        };
        let b = b.clone().unwrap_or_else(|way| near(&way));
        let operator = match (
            growth(&truly(a)).cmp(&growth(&truly(&b))),
            truly(a).compare(&truly(&b), &NoAssumptions).unwrap(),
        ) {
            (Ordering::Less, _) if *is_sharp => "<<",
            (Ordering::Greater, _) if *is_sharp => ">>",
            (_, Ordering::Equal) if *is_sharp => "=",
            (_, Ordering::Less) if *is_sharp => "<",
            (_, Ordering::Less) => "<=",
            _ => ">=",
        };
        filled(&format!("{a} {operator} {b}"), NAMES)
    };
    let assume: Vec<_> = choices.iter().map(assumption).collect();
    let factors: Vec<_> = signals
        .iter()
        .map(|own| format!("({})^count(edges)", filled(own, NAMES)))
        .collect();
    let text = format!(
        "parameters = ['n', 'p', 'q', 's']\nassume = {assume:?}\ncoefficient = '{}'",
        factors.join(" * ")
    );
    let context = format!("at {values:?} of\n{text}");
    let family = match Family::parse("family", &text, &Overrides::default()) {
        Ok(family) => family,
        Err(error) => {
            prop_assert!(!error.message().contains("contradictory"), "{context}");
            return Ok(());
        }
    };
    let point = point(&family, &["P", "Q", "S"].map(truly));
    prop_assert!(family.admits(&point), "{context}");
    // What the assumptions settle of a number, its ranges included, must be so at the point.
    let regime = Regime::new(family.constraints()).unwrap();
    let sums = NUMBERS.map(|own| own.replace('A', "P").replace('B', "Q").replace('C', "S"));
    for number in signals.iter().chain(&sums) {
        let Some(value) = evaluate(&family, &filled(number, NAMES), &regime) else {
            continue;
        };
        if let Ok(sign) = value.sign(&regime) {
            prop_assert_eq!(
                Ok(sign),
                truly(number).sign(&NoAssumptions),
                "{} {}",
                number,
                context
            );
        }
        if let Ok(found) = value.growth(&regime) {
            prop_assert_eq!(
                found.map(|own| point.evaluate(&own)),
                growth(&truly(number)),
                "{} {}",
                number,
                context
            );
        }
    }
    Ok(())
}

fn choice() -> impl Strategy<Value = Choice> {
    let other = prop_oneof![number().prop_map(Ok), (0..5usize).prop_map(Err)];
    (number(), other, any::<bool>())
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn what_is_drawn_from_assumptions_holds_at_a_point_that_meets_them(
        values in [select(&VALUES[..]), select(&VALUES[..]), select(&VALUES[..])],
        choices in prop::collection::vec(choice(), 1..5),
        signals in prop::collection::vec(number(), 1..4),
    ) {
        check(values, &choices, &signals)?;
    }
}
