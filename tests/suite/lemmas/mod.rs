//! Lemma files, their proofs and counterexamples, and intersection patterns.

mod certificates;
mod command;
mod counting;
mod factors;
mod forests;
mod kernel;
mod misreadings;
mod paper;
mod patterns;
mod printing;
mod proofs;
pub mod reading;
mod ribbons;
mod search;
mod sparse;
mod vacuous;
mod values;
mod wordings;

use shapeproof::analysis::lemma::{self, Outcome};
use shapeproof::analysis::run::Control;
use shapeproof::family::{Family, LemmaFile, Overrides};
use shapeproof::number::NoAssumptions;
use shapeproof::reader::lemma::Written;
use shapeproof::search::arithmetic::Regime;
use shapeproof::shape::{Class, Enumeration, Model, Query, Shape, Shard, Side, Weights};

pub const GRAPHS: &str = r#"parameters = ["n"]"#;

/// Two types whose weights are in no known order.
pub const TWO_TYPES: &str = r#"
    parameters = ["n", "m"]
    vertex = { row = { size = "n" }, column = { size = "m" } }
    edge = { entry = { ends = ["row", "column"] }, link = { ends = ["row", "row"] } }
"#;

/// Two types of fixed weights, with an edge of three ends beside a labelled one of two.
pub const HYPERGRAPHS: &str = r#"
    parameters = ["n"]
    vertex = { small = { size = "n" }, large = { size = "n^2" } }
    [edge.triple]
    ends = ["small", "small", "large"]
    [edge.pair]
    ends = ["small", "small"]
    input = "gaussian"
    diagonal = true
"#;

pub fn family(text: &str) -> Family {
    Family::parse("family.toml", text, &Overrides::default()).unwrap_or_else(|e| panic!("{e}"))
}

/// A file of one lemma. `forall` and `hypotheses` are lists with semicolons; `more` is TOML.
pub fn state(
    family: &Family,
    forall: &str,
    hypotheses: &str,
    claim: &str,
    more: &str,
) -> LemmaFile {
    let list = |items: &str| {
        format!(
            "{:?}",
            items
                .split(';')
                .filter(|item| !item.is_empty())
                .collect::<Vec<_>>()
        )
    };
    let (forall, hypotheses) = (list(forall), list(hypotheses));
    let text = format!(
        "let = {{ B = 'n^(weight(vertices - U) / 2)' }}\n[[lemma]]\nname = 'lemma'\n\
         forall = {forall}\nwhere = {hypotheses}\nclaim = {claim:?}\n{more}"
    );
    LemmaFile::parse_for(family, "lemma.toml", &text).unwrap_or_else(|e| panic!("{e}"))
}

pub fn written(file: &LemmaFile) -> Written<'_> {
    Written {
        family: &file.family,
        lemma: &file.lemmas[0],
    }
}

fn outcome(file: &LemmaFile) -> Outcome {
    let regime = Regime::new(file.family.constraints()).unwrap();
    lemma::test(
        written(file),
        &regime,
        Shard::WHOLE,
        &Control::default(),
        &|_| {},
    )
    .unwrap()
}

fn graphs() -> Model {
    family(GRAPHS).model().clone()
}

pub fn shape(text: &str) -> Shape {
    Shape::parse(text, &graphs()).unwrap()
}

/// The shapes of a class with at most so many vertices, in a model of one type.
fn shapes(model: &Model, class: Class, most: usize, max_labels: Option<u32>) -> Vec<Shape> {
    let weights = Weights::new(model, &NoAssumptions);
    let sizes = itertools::iproduct!(0..=most, 0..=most, 0..=most);
    let lists = sizes.map(|(vertices, left, right)| {
        let (left, right) = (Side::of_size(left), Side::of_size(right));
        let query = Query {
            left,
            right,
            vertices,
            class,
            max_labels,
            max_copies: Some(2),
        };
        Enumeration::new(model, &weights, &query).unwrap().shapes()
    });
    lists.flatten().collect()
}

/// The triples (γ, τ, γ') for which γ∘τ∘γ'ᵀ exists.
fn composable<'a>(outer: &'a [Shape], inner: &'a [Shape]) -> impl Iterator<Item = [&'a Shape; 3]> {
    let triples = itertools::iproduct!(outer, inner, outer);
    let triples =
        triples.filter(|(g, t, h)| g.composes_with(t) && h.right().is_equivalent(t.right()));
    triples.map(|(g, t, h)| [g, t, h])
}
