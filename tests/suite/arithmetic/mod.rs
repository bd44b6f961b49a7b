//! Linear programs, cones, and proofs about polynomial inequalities.

mod export;
mod kernel;
mod linear;
mod prover;
mod regime;
mod symmetric;

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;
use shapeproof::number::{Constraint, Polynomial, Rational, Symbol};

/// Reads sums such as `1/2 - a*b + 3*c`, in which each letter is a symbol.
fn polynomial(text: &str) -> Polynomial {
    let factor = |word: &str| match word.as_bytes() {
        [letter @ b'a'..=b'z'] => Polynomial::from(Symbol(u32::from(letter - b'a') + 1)),
        _ => Polynomial::from(word.parse::<Rational>().unwrap()),
    };
    let text = text.replace(' ', "").replace('-', "+-1*");
    let terms = text.split('+').filter(|term| !term.is_empty());
    terms
        .map(|term| term.split('*').map(factor).product::<Polynomial>())
        .sum()
}

/// Reads one comparison of two such sums.
fn fact(text: &str) -> Constraint {
    let sign = [">=", "<=", ">", "<", "="]
        .into_iter()
        .find(|sign| text.contains(sign))
        .unwrap();
    let (left, right) = text.split_once(sign).unwrap();
    let difference = polynomial(left) - polynomial(right);
    match sign {
        ">=" => Constraint::non_negative(difference),
        "<=" => Constraint::non_negative(-difference),
        ">" => Constraint::positive(difference),
        "<" => Constraint::positive(-difference),
        _ => Constraint::zero(difference),
    }
}

pub fn facts(text: &str) -> Vec<Constraint> {
    text.split(',')
        .filter(|part| !part.is_empty())
        .map(fact)
        .collect()
}

fn holds(fact: &Constraint, point: &shapeproof::number::Point) -> bool {
    fact.relation
        .allows(point.evaluate(&fact.polynomial).sign())
}

/// The same `count` values of a strategy on every run.
fn samples<S: Strategy>(strategy: S, count: usize) -> Vec<S::Value> {
    let mut runner = TestRunner::deterministic();
    (0..count)
        .map(|_| strategy.new_tree(&mut runner).unwrap().current())
        .collect()
}
