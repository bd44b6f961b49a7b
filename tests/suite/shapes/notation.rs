//! Reading and writing shapes.

use super::{MODELS, any_shape, models, shape};
use crate::support::seeded;
use itertools::Itertools;
use proptest::prelude::*;
use shapeproof::shape::{Model, NamedShape, Shape, Side};

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn what_is_printed_reads_back((model, shape) in any_shape(7)) {
        let named = NamedShape::parse(&shape.notation(model), model).unwrap();
        prop_assert!(named.shape.is_isomorphic(&shape));
        prop_assert_eq!(Side::parse(&shape.left().side().notation(model), model), Ok(shape.left().side()));
    }

    #[test]
    fn a_fault_is_always_placed_in_the_text(text in "[uvab0-2 |:^(){},²∅−-]{0,14}") {
        if let Err(error) = Shape::parse(&text, &MODELS[9]) {
            prop_assert!(text.get(error.span).is_some());
        }
    }
}

#[test]
fn names_are_kept_in_order_of_first_mention() {
    let model = models::bipartite();
    let named = NamedShape::parse("α^2 | α-x'^3 lone x':b y-x' | y", &model).unwrap();
    assert_eq!(named.names, ["α", "x'", "lone", "y"]);
    assert_eq!(named.notation(&model), "α^2 | x':b lone α-x'^3 x'-y | y");
    assert_eq!((named.shape.degree(1), named.shape.power(0)), (4, 2));
}

#[test]
fn an_end_that_is_named_twice_counts_twice() {
    let model = models::uniform(3, "input = 'gaussian'\ndiagonal = true");
    assert_eq!(shape(&model, "u | u-u-w^3 |").degree(0), 6);
}

#[test]
fn ordinary_ways_of_typing_give_the_same_shape() {
    let model = models::bipartite();
    let plain = shape(&model, "u v^2 | x:b u-x^2 v-x |");
    let typed = [
        "u,v^2|u-x:b^2,v-x|",
        "\u{feff} (u, v²) | x : b, u − x ^ 2,\r\n x–v | ∅ ",
        "v**2 u | entry(u-x)^{2} entry(x:b, v) | ()",
        "u:a^1 v^2:a | u--x^(2) entry(v-x:b^1) |",
    ];
    for text in typed {
        assert!(shape(&model, text).is_isomorphic(&plain), "{text}");
    }
}

#[test]
fn the_ends_of_an_ordered_edge_go_to_positions_of_their_types() {
    let model = models::mixed();
    assert_eq!(
        shape(&model, "x:b y:c | x-y |"),
        shape(&model, "x:b y:c | y-x |")
    );
}

fn fault(model: &Model, text: &str) -> (String, String) {
    let error = Shape::parse(text, model).unwrap_err();
    (text[error.span].to_owned(), error.message)
}

#[test]
fn faults_are_named_at_their_place() {
    let (graphs, mixed) = (models::graphs(), models::mixed());
    let cases = [
        (&graphs, "u | u-v", "", "two bars"),
        (&graphs, "u | u-v | v | w", "|", "only two bars"),
        (&graphs, "u | u- | v", "|", "expected a vertex"),
        (&graphs, "u | u->v | v", ">", "no meaning"),
        (&graphs, "u-v | | ", "u-v", "not edges"),
        (&graphs, "u v u | |", "u", "twice"),
        (&graphs, "u^0 | |", "^0", "whole number"),
        (&graphs, "u^99999999999 | |", "^99999999999", "whole number"),
        (&graphs, "u | u-v^2 | v", "^2", "only label is 1"),
        (&graphs, "u | u^2-v | v", "u^2", "after the last end"),
        (&graphs, "u | w^2 |", "^2", "only in U or V"),
        (&graphs, "u | u-u |", "u-u", "repeat an end"),
        (
            &graphs,
            "u | u-w-v | v",
            "u-w-v",
            "no kind of edge joins node-node-node",
        ),
        (&graphs, "u:nod | |", "nod", "no type `nod`"),
        (&mixed, "u:b | u:c |", "c", "already has the type `b`"),
        (&mixed, "u | u-v | v", "u-v", "several kinds"),
        (&mixed, "u | nois(u-v) | v", "nois", "no kind `nois`"),
        (
            &mixed,
            "u | down(u-v) | v",
            "down(u-v)",
            "does not join a-a",
        ),
        (&mixed, "u | noise(u-v | v", "|", "expected `)`"),
    ];
    for (model, text, place, words) in cases {
        let (found, message) = fault(model, text);
        assert!(
            found == place && message.contains(words),
            "{text}: `{found}` {message}"
        );
    }
}

#[test]
fn the_limit_on_vertices_is_exact() {
    let model = models::graphs();
    let text = |size| {
        format!(
            "| {} |",
            (0..size).map(|vertex| format!("w{vertex}")).join(" ")
        )
    };
    assert_eq!(shape(&model, &text(128)).isolated().len(), 128);
    assert_eq!(fault(&model, &text(129)).0, "w128");
    assert!(Side::parse("129", &model).is_err());
}

#[test]
fn a_vertex_whose_name_could_mean_the_empty_set_reads_back() {
    let model = models::bipartite();
    for text in ["| _ a | _", "0^1 | | 0^1", "| none:a |", "0:b | | 0"] {
        let named = NamedShape::parse(text, &model).unwrap();
        let again = NamedShape::parse(&named.notation(&model), &model).unwrap();
        assert!(again.shape.is_isomorphic(&named.shape), "{text}");
    }
    let joined = NamedShape::parse("0 | 0-1 | 1:b", &model).unwrap();
    assert_eq!(joined.notation(&model), "0 | 0-1 | 1:b");
}
