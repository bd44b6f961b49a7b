//! The pieces of JSON that several jobs share. Exact numbers are strings.

use crate::kernel::arithmetic::Case;
use crate::number::{Constraint, Formula, Point, Polynomial, Symbols};
use num_bigint::BigUint;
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

impl Serialize for Formula {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl Serialize for super::Text {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A count is a number, for as long as JSON readers can hold it exactly.
pub(super) fn count(count: &BigUint) -> Json {
    u64::try_from(count).map_or_else(|_| count.to_string().into(), Json::from)
}

/// n^exponent as the power of each parameter: `{"k": "1", "n": "-1/2"}` is k/√n, and `{}` is 1.
pub(super) fn monomial(symbols: &Symbols, exponent: &Polynomial) -> Json {
    let factor = |(name, power)| (name, symbols.polynomial_formula(&power).to_string());
    symbols.powers(exponent).into_iter().map(factor).collect()
}

/// Each parameter but the first, and each constant, with its value as an expression.
pub(super) fn point(symbols: &Symbols, point: &Point) -> Json {
    let values = symbols.point_values(point).into_iter();
    values.map(|(name, value)| (name, json!(value))).collect()
}

/// A list of comparisons, each as `--assume` would take it.
pub(super) fn when(symbols: &Symbols, constraints: &[Constraint]) -> Json {
    let comparison = |own| json!(symbols.constraint_formula(own));
    constraints.iter().map(comparison).collect()
}

/// The keys of one object, and then those of another. A key of both keeps its first place and its last value.
pub(crate) fn joined(mut first: Json, more: Json) -> Json {
    if let (Json::Object(fields), Json::Object(more)) = (&mut first, more) {
        fields.extend(more);
    }
    first
}

/// The object of the one case; or else `{"cases": [...]}`, in which each object also has its `when`.
pub(super) fn cases<T>(symbols: &Symbols, cases: &[Case<T>], object: impl Fn(&T) -> Json) -> Json {
    if let [(_, only)] = cases {
        return object(only);
    }
    let case = |(all, own): &Case<T>| joined(json!({ "when": when(symbols, all) }), object(own));
    json!({ "cases": cases.iter().map(case).collect::<Json>() })
}
