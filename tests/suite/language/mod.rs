//! The expression language, and what family files and lemma files mean.

mod agreement;
mod assumptions;
mod deductions;
mod expressions;
mod files;
mod planted;
mod predicate;
mod readings;
mod statements;
mod wordings;

use proptest::prelude::*;
use shapeproof::family::{Family, Overrides};
use shapeproof::language::{Binding, Datum, EvalError, Evaluator, Text};
use shapeproof::search::arithmetic::Regime;
use shapeproof::shape::{Edge, Model, Shape};

/// Two types, whose weights the assumptions order only in part, and two kinds.
pub const MIXED: &str = r#"
parameters = ["n", "m", "lambda", "Delta"]
constants = ["eps"]
assume = ["eps > 0", "n << m", "lambda << n"]
coefficient = "all(v in vertices: even(deg(v) + power(v))) * prod(e in edges: (lambda/n)^label(e))"

[let]
B = "n^(weight(vertices - U) / 2)"
r = 3

[vertex.node]
size = "n"

[vertex.sample]
size = "m"

[edge.pair]
ends = ["node", "node"]
diagonal = true

[edge.entry]
ends = ["node", "sample"]
input = "gaussian"
"#;

pub fn family(text: &str) -> Family {
    Family::parse("family.toml", text, &Overrides::default())
        .unwrap_or_else(|error| panic!("{error}"))
}

/// The value of an expression on a shape, as text.
pub fn try_value(family: &Family, expression: &str, shape: &str) -> Result<String, EvalError> {
    let scope = family.scope();
    let expr = scope
        .column(&Text::new("test", expression))
        .unwrap_or_else(|error| panic!("{error}"));
    let named = scope
        .shape(&Text::new("shape", shape))
        .unwrap_or_else(|error| panic!("{error}"));
    let regime = Regime::new(family.constraints()).unwrap();
    Ok(
        match Evaluator::new(scope, &regime).datum(&expr, &[Binding::Shape(&named.shape)])? {
            Datum::Number(value) => family.symbols().formula(&value).to_string(),
            Datum::Truth(truth) => truth.to_string(),
            Datum::Vertices(set) => named.names_of(set).join(" "),
            other => panic!("{expression} is {other:?}"),
        },
    )
}

pub fn value(family: &Family, expression: &str, shape: &str) -> String {
    try_value(family, expression, shape).unwrap_or_else(|error| panic!("{expression}: {error}"))
}

/// Shapes of `model`, improper ones too, with up to `size` vertices.
pub fn shapes(model: &Model, size: usize) -> impl Strategy<Value = Shape> + use<> {
    let model = model.clone();
    let vertex = (0..model.types.len(), 0..5_u32, 0..5_u32);
    let edge = (
        0..model.kinds.len(),
        prop::collection::vec(0..size, 3),
        1..3_u32,
    );
    let parts = (
        prop::collection::vec(vertex, 1..=size),
        prop::collection::vec(edge, 0..2 * size),
    );
    parts.prop_map(move |(vertices, edges)| {
        let types: Vec<_> = vertices.iter().map(|vertex| vertex.0).collect();
        let edges = edges.into_iter().filter_map(|(id, picks, label)| {
            let kind = &model.kinds[id];
            let pick = |(&end, &pick): (&usize, &usize)| {
                (0..types.len())
                    .cycle()
                    .skip(pick)
                    .take(types.len())
                    .find(|&v| types[v] == end)
            };
            let ends: Vec<_> = kind
                .ends
                .iter()
                .zip(&picks)
                .map(pick)
                .collect::<Option<_>>()?;
            let edge = Edge::new(
                &model,
                id,
                ends,
                if kind.input.has_labels() { label } else { 1 },
            );
            (kind.diagonal || edge.vertices().len() == edge.arity()).then_some(edge)
        });
        let index = |powers: Vec<u32>| {
            powers
                .into_iter()
                .enumerate()
                .filter(|(_, power)| (1..3).contains(power))
        };
        let (left, right) = vertices.iter().map(|vertex| (vertex.1, vertex.2)).unzip();
        Shape::new(&types, edges, index(left), index(right)).unwrap()
    })
}
