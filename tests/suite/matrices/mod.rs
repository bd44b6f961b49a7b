//! Conditions 1-3 on exact matrices.

mod command;
mod kernel;
mod survey;
mod transfer;

use shapeproof::family::{Family, Overrides};
use shapeproof::number::{Point, Rational};
use shapeproof::search::arithmetic::Regime;
use shapeproof::shape::Shape;

fn parse(text: &str) -> Family {
    Family::parse("test.toml", text, &Overrides::default()).unwrap()
}

fn built_in(name: &str) -> Family {
    Family::load(name, &Overrides::default()).unwrap()
}

/// A family of simple graphs with the parameters n, k and q.
fn graphs(assume: &[&str], coefficient: &str) -> Family {
    parse(&format!(
        "parameters = ['n', 'k', 'q']\nassume = {assume:?}\ncoefficient = {coefficient:?}"
    ))
}

fn regime(family: &Family) -> Regime {
    Regime::new(family.constraints()).unwrap()
}

fn shape(family: &Family, text: &str) -> Shape {
    Shape::parse(text, family.model()).unwrap()
}

/// A point by name, with a parameter's exponent or a constant's value.
fn point(family: &Family, values: &[(&str, &str)]) -> Point {
    let pair = |(name, value): &(&str, &str)| {
        (
            family.symbols().find(name).unwrap(),
            value.parse::<Rational>().unwrap(),
        )
    };
    values.iter().map(pair).collect()
}
