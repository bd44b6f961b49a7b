//! An exact number, as a formula in a family's parameters and constants.

use super::Result;
use super::answer::{Described, Page};
use crate::number::Formula;
use crate::render::Text;
use serde::Serialize;
use serde_json::{Value as Json, json};
use std::fmt;

/// An exact value. It displays and serialises as an expression, such as `2*n^2 - 3*n`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Value(pub(super) Formula);

impl Value {
    /// The expression as nested lists, for another system of algebra to build without a parser.
    ///
    /// A leaf is `["number", "1/2"]` or `["name", "n"]`. Any other list is `+`, `-`, `*`, `/`, `^` or a
    /// function's name, and then its operands. `-` has one, and `["log", k, n]` is the exponent of k.
    pub fn tree(&self) -> Json {
        tree(&self.0)
    }
}

fn tree(formula: &Formula) -> Json {
    let (head, operands): (&str, Vec<&Formula>) = match formula {
        Formula::Number(number) => return json!(["number", number.to_string()]),
        Formula::Log { base, of } => return json!(["log", ["name", of], ["name", base]]),
        Formula::Sum(terms) => ("+", terms.iter().collect()),
        Formula::Negative(inner) => ("-", vec![inner]),
        Formula::Product(factors) => ("*", factors.iter().collect()),
        Formula::Quotient(a, b) => ("/", vec![a, b]),
        Formula::Power(a, b) => ("^", vec![a, b]),
        Formula::Call(name, arguments) => (name, arguments.iter().collect()),
        // No value holds a shape, a set or a comparison.
        name => return json!(["name", name.to_string()]),
    };
    let operands = operands.into_iter().map(tree);
    std::iter::once(head.into()).chain(operands).collect()
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Described for Value {
    fn json(&self) -> impl Serialize {
        self
    }

    fn write_to(&self, page: Page) -> Result<()> {
        page.show(&Text::from(&self.0).into())
    }
}
