//! Every wording in `tradeoff.toml` is proved in every model.

use super::super::{GRAPHS, HYPERGRAPHS, TWO_TYPES, family};
use itertools::Itertools;
use shapeproof::analysis::{lemma, run::Control};
use shapeproof::family::LemmaFile;
use shapeproof::search::arithmetic::Regime;
use shapeproof::shape::Shard;
use shapeproof::{kernel::Verdict, reader::lemma::Written};

/// `sizes` has the name of each type with its size.
fn assert_all_proved(model: &str, sizes: &[(&str, &str)]) {
    let product = |factor: &str| {
        let each = |(name, size): &(&str, &str)| factor.replace("TYPE", name).replace("SIZE", size);
        sizes.iter().map(each).join(" * ")
    };
    let text = format!(
        "[let]\nw = 'weight(vertices - U)'\nB = 'n^(w / 2)'\n\
         factors = 'count(vertices - U) + count(vertices - V)'\n\
         outside = '{}'\nby_vertex = '{}'\nsquared = '{}'\n{}",
        product("(SIZE)^count(TYPE - U)"),
        product("prod(v in TYPE - U: sqrt(SIZE))"),
        product("(SIZE)^(count(TYPE) + count(TYPE & isolated) - count(TYPE & leftmost))"),
        include_str!("tradeoff.toml").replace("forall", "max_vertices = 1\nmax_labels = 1\nforall"),
    );
    let file = LemmaFile::parse_for(&family(model), "tradeoff.toml", &text).unwrap();
    let regime = Regime::new(file.family.constraints()).unwrap();
    assert!(file.lemmas.len() >= 50);
    for lemma in &file.lemmas {
        let written = Written {
            family: &file.family,
            lemma,
        };
        let outcome =
            lemma::test(written, &regime, Shard::WHOLE, &Control::default(), &|_| {}).unwrap();
        assert_eq!(outcome.verdict(), Verdict::Proved, "{}", lemma.name);
    }
}

#[test]
fn on_graphs() {
    assert_all_proved(GRAPHS, &[("node", "n")]);
}

#[test]
fn on_hypergraphs_with_labels() {
    assert_all_proved(HYPERGRAPHS, &[("small", "n"), ("large", "n^2")]);
}

#[test]
fn with_a_size_that_has_a_constant_factor() {
    let model = format!("assume = ['m = n/2']\n{TWO_TYPES}");
    assert_all_proved(&model, &[("row", "n"), ("column", "m")]);
}

#[test]
fn with_three_types_in_no_known_order() {
    let model = r#"
        parameters = ["n", "m", "k"]
        vertex = { x = { size = "n" }, y = { size = "m" }, z = { size = "m*k" } }
        edge = { triple = { ends = ["x", "y", "z"], input = "gaussian" }, mark = { ends = ["y"] } }
    "#;
    assert_all_proved(model, &[("x", "n"), ("y", "m"), ("z", "m*k")]);
}
