//! The pieces of JSON that several jobs share. Exact numbers are strings.

use crate::number::{Constraint, Point, Polynomial, Symbols};
use rayon::prelude::*;
use serde::{Serialize, Serializer};
use serde_json::{Value as Json, json};

/// A list of this length whose items are made as they are written, some at a time on all threads.
pub(super) struct List<F>(pub usize, pub F);

impl<T: Serialize + Send, F: Fn(usize) -> T + Sync> Serialize for List<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        const PART: usize = 1024;
        let part = |start: usize| -> Vec<T> {
            (start..self.0.min(start + PART))
                .into_par_iter()
                .map(&self.1)
                .collect()
        };
        serializer.collect_seq((0..self.0).step_by(PART).flat_map(part))
    }
}

/// n^exponent as the power of each parameter: `{"k": "1", "n": "-1/2"}` is k/√n, and `{}` is 1.
pub(crate) fn monomial(symbols: &Symbols, exponent: &Polynomial) -> Json {
    let powers = symbols.powers(exponent).into_iter();
    powers
        .map(|(name, power)| (name, symbols.polynomial_formula(&power).to_string()))
        .collect()
}

/// Each parameter but the first, and each constant, with its value as an expression.
pub(crate) fn point(symbols: &Symbols, point: &Point) -> Json {
    let values = symbols.point_values(point).into_iter();
    values
        .map(|(name, value)| (name, value.to_string()))
        .collect()
}

/// A list of comparisons, each as `--assume` would take it.
pub(crate) fn when(symbols: &Symbols, constraints: &[Constraint]) -> Json {
    constraints
        .iter()
        .map(|c| symbols.constraint_formula(c).to_string())
        .collect()
}

/// One case as it is; or else `{"cases": [...]}`, in which each object also has its `when`.
pub(crate) fn cases<'a>(
    symbols: &Symbols,
    cases: impl IntoIterator<Item = (&'a [Constraint], Json)>,
) -> Json {
    let mut cases: Vec<_> = cases.into_iter().collect();
    if let [(_, only)] = &mut cases[..] {
        return only.take();
    }
    let case = |(constraints, mut object): (&[Constraint], Json)| {
        if let Some(fields) = object.as_object_mut() {
            fields.shift_insert(0, "when".to_owned(), when(symbols, constraints));
        }
        object
    };
    json!({ "cases": cases.into_iter().map(case).collect::<Json>() })
}
