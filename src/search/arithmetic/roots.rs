//! Rational stand-ins for the real roots of a polynomial in one unknown.

use crate::linear::simplest;
use crate::number::Rational;
use itertools::Itertools;

/// Halvings of an interval around a root.
const PRECISION: usize = 40;

/// Numbers close to each root and each turning point, in increasing order, given the coefficients
/// from the constant up. A rational root with a small denominator is met exactly.
pub(super) fn landmarks(coefficients: &[Rational]) -> Vec<Rational> {
    let [lower @ .., leading] = coefficients else {
        return Vec::new();
    };
    match lower {
        [] => return Vec::new(),
        [constant] => return vec![-(constant / leading)],
        _ => {}
    }
    let powers = coefficients.iter().zip(0_i64..).skip(1);
    let derivative = powers
        .map(|(entry, power)| entry * &Rational::from(power))
        .collect_vec();
    let turns = landmarks(&derivative);
    // Cauchy's bound on the roots.
    let bound: Rational = coefficients
        .iter()
        .map(|entry| (entry / leading).abs())
        .sum();
    let ends = [-&bound]
        .into_iter()
        .chain(turns.iter().cloned())
        .chain([bound]);
    let roots = ends
        .tuple_windows()
        .filter_map(|(low, high)| root(coefficients, low, high));
    roots.merge(turns.iter().cloned()).dedup().collect()
}

fn root(coefficients: &[Rational], mut low: Rational, mut high: Rational) -> Option<Rational> {
    let sign = |x: &Rational| {
        coefficients
            .iter()
            .rfold(Rational::ZERO, |value, entry| &(&value * x) + entry)
            .sign()
    };
    let at_low = sign(&low);
    if at_low.is_eq() || sign(&high) != at_low.reverse() {
        return None;
    }
    for _ in 0..PRECISION {
        let middle = &(&low + &high) / &Rational::from(2);
        if sign(&middle) == at_low {
            low = middle
        } else {
            high = middle
        }
    }
    Some(simplest(&low, &high))
}
