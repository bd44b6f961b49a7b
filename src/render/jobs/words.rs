//! How every job writes the numbers, points and shapes of a family.

use crate::family::Family;
use crate::language::Scope;
use crate::number::{Constraint, Formula, Point, Polynomial, Value};
use crate::render::{Math, Picture, Text, json, text};
use crate::shape::Shape;
use serde_json::Value as Json;

pub(super) fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

impl Family {
    pub(super) fn value(&self, value: &Value) -> Formula {
        self.symbols().formula(value)
    }

    /// n^exponent, as a product of powers of the parameters.
    pub(super) fn power(&self, exponent: &Polynomial) -> Formula {
        self.symbols().power_formula(exponent)
    }

    pub(super) fn power_json(&self, exponent: &Polynomial) -> Json {
        json::monomial(self.symbols(), exponent)
    }

    pub(super) fn point_text(&self, point: &Point) -> Text {
        Text::point(self.symbols(), point)
    }

    pub(super) fn point_json(&self, point: &Point) -> Json {
        json::point(self.symbols(), point)
    }

    pub(super) fn when_text(&self, constraints: &[Constraint]) -> Text {
        Text::conjunction(self.symbols(), constraints)
    }

    /// What a reader must be told of weak comparisons of parameters, beside a value that has a factor.
    pub(super) fn in_powers(&self, constraints: &[Constraint]) -> Text {
        let symbols = self.symbols();
        let is_weak = |own: &Constraint| !own.is_strict() && symbols.has_log(&own.polynomial);
        let words = || text![" in powers of ", Math::name(&symbols.parameters()[0])];
        constraints.iter().any(is_weak).then(words).into()
    }

    pub(super) fn when_json(&self, constraints: &[Constraint]) -> Json {
        json::when(self.symbols(), constraints)
    }

    pub(super) fn picture(&self, shape: &Shape) -> Text {
        Picture::new(self.model(), shape).into()
    }

    pub(super) fn notation(&self, shape: &Shape) -> String {
        shape.notation(self.model())
    }

    /// The parameter that tends to infinity.
    pub(super) fn large(&self) -> Formula {
        Formula::name(&self.symbols().parameters()[0])
    }
}

impl Scope {
    /// A coefficient or a trace of a graph matrix.
    pub(crate) fn exact(&self, value: &Value) -> Formula {
        self.model().formula(self.symbols(), value)
    }
}
