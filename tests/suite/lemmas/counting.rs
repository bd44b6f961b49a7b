//! Claims that are linear in counts, and properties of shapes, each beside a false neighbour.

use super::reading::assert_told_apart;
use super::{GRAPHS, HYPERGRAPHS, TWO_TYPES, family, outcome, state, written};
use crate::support::seeded;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::TestRunner;
use shapeproof::kernel::Verdict;
use shapeproof::search::lemma::prove;
use std::cell::Cell;

const LABELLED: &str = r#"
    parameters = ["n"]
    edge.entry = { ends = ["node", "node"], input = "gaussian" }
"#;

#[test]
fn vertices_by_degree() {
    let rows = [
        [
            "a: shape",
            "sum(v in vertices: deg(v) >= 2) <= labels",
            "sum(v in vertices: deg(v) >= 2) <= labels / 2",
        ],
        [
            "a: shape",
            "3 * sum(v in vertices: deg(v) > 2) + sum(v in vertices: deg(v) == 1) <= 2 * labels",
            "3 * sum(v in vertices: deg(v) > 1) <= 2 * labels",
        ],
        [
            "a: shape",
            "sum(v in vertices: (deg(v) == 0) + (deg(v) == 1) + (deg(v) >= 2)) == count(vertices)",
            "sum(v in vertices: (deg(v) <= 1) + (deg(v) >= 3)) == count(vertices)",
        ],
        [
            "a: shape",
            "sum(v in U: deg(v) >= 3) <= sum(v in vertices: 2 * deg(v) > 3)",
            "sum(v in U: deg(v) >= 1) <= sum(v in vertices: 2 * deg(v) > 3)",
        ],
        [
            "a: proper",
            "2 * count(interior) - sum(v in interior: odd(deg(v))) <= 2 * labels",
            "2 * count(interior) - sum(v in interior: even(deg(v))) <= 2 * labels",
        ],
        [
            "a: shape",
            "sum(v in vertices: min(deg(v), 2)) <= 2 * labels",
            "sum(v in vertices: min(deg(v), 1)) == 2 * labels",
        ],
        [
            "a: shape",
            "sum(v in vertices: max(deg(v) - 2, 0)) >= 2 * labels - 2 * count(vertices)",
            "sum(v in vertices: max(deg(v) - 2, 0)) >= 2 * labels - count(vertices)",
        ],
        [
            "a: shape",
            "sum(v in U: power(v) >= 2) >= count(U & V)",
            "sum(v in U: power(v) >= 3) >= count(U & V)",
        ],
        [
            "a: shape",
            "sum(v in vertices: deg(v) + power(v) == 0) == count(isolated)",
            "sum(v in vertices: deg(v) + power(v) <= 1) == count(isolated)",
        ],
    ];
    assert_told_apart(GRAPHS, &rows);
    assert_told_apart(LABELLED, &rows);
}

#[test]
fn bounds_on_every_degree() {
    assert_told_apart(
        LABELLED,
        &[
            [
                "a: proper",
                "all(v in interior: deg(v) >= 8) implies 4 * count(interior) <= labels",
                "all(v in interior: deg(v) >= 7) implies 4 * count(interior) <= labels",
            ],
            [
                "a: proper",
                "all(v in interior: deg(v) > 6 and even(deg(v))) implies 4 * count(interior) <= labels",
                "all(v in interior: deg(v) > 6 and odd(deg(v))) implies 4 * count(interior) <= labels",
            ],
            [
                "a: proper",
                "all(v in vertices: deg(v) <= 3) implies 2 * labels <= 3 * count(vertices)",
                "all(v in vertices: deg(v) <= 3) implies labels <= count(vertices)",
            ],
            [
                "a: proper",
                "all(v in vertices: deg(v) <= 3 and even(deg(v))) implies labels <= count(vertices)",
                "all(v in vertices: deg(v) <= 4 and even(deg(v))) implies labels <= count(vertices)",
            ],
            [
                "a: proper",
                "sum(v in interior: deg(v) == 1) == 0 implies count(interior) <= labels",
                "sum(v in interior: deg(v) == 2) == 0 implies count(interior) <= labels",
            ],
            [
                "a: proper",
                "all(v in interior: deg(v)^2 > 1) implies count(interior) <= labels",
                "all(v in interior: deg(v)^2 > 0) implies count(interior) <= labels",
            ],
            [
                "a: proper",
                "all(v in vertices: even(deg(v))) implies all(v in interior: deg(v) >= 2)",
                "all(v in vertices: even(deg(v))) implies all(v in U: deg(v) >= 2)",
            ],
        ],
    );
}

#[test]
fn edges_by_label() {
    assert_told_apart(
        LABELLED,
        &[
            [
                "a: shape",
                "count(edges) + sum(e in edges: label(e) >= 2) <= labels",
                "count(edges) + sum(e in edges: label(e) >= 2) == labels",
            ],
            [
                "a: shape",
                "all(e in edges: label(e) <= 3) implies labels <= 3 * count(edges)",
                "all(e in edges: label(e) <= 3) implies labels <= 2 * count(edges)",
            ],
            [
                "a: shape",
                "all(e in edges: even(label(e))) implies labels >= 2 * count(edges)",
                "all(e in edges: odd(label(e))) implies labels >= 2 * count(edges)",
            ],
            [
                "a: proper",
                "all(e in edges: label(e) >= 2) implies count(interior) <= labels",
                "any(e in edges: label(e) >= 2) implies count(interior) < labels",
            ],
            [
                "a, b: shape",
                "all(e in edges(a): label(e) == 1) implies sum(e in edges(compose(a, b)): label(e) > 1) <= count(edges(b))",
                "all(e in edges(a): label(e) == 1) implies all(e in edges(compose(a, b)): label(e) == 1)",
            ],
        ],
    );
}

#[test]
fn edges_by_their_ends() {
    assert_told_apart(
        GRAPHS,
        &[
            [
                "a: shape",
                "2 * sum(e in edges: within(e, U)) <= sum(v in U: deg(v))",
                "2 * sum(e in edges: within(e, U)) == sum(v in U: deg(v))",
            ],
            [
                "a: shape",
                "sum(e in edges: not within(e, U)) <= sum(v in vertices - U: deg(v))",
                "sum(e in edges: not within(e, U)) >= sum(v in vertices - U: deg(v))",
            ],
            [
                "a: shape",
                "sum(e in edges: ends(e, U) + ends(e, vertices - U)) == 2 * count(edges)",
                "sum(e in edges: ends(e, U) + ends(e, V)) <= 2 * count(edges)",
            ],
            [
                "a: left",
                "not any(e in edges: within(e, V))",
                "not any(e in edges: within(e, U))",
            ],
            [
                "a: left",
                "sum(v in V: deg(v)) <= count(edges)",
                "sum(v in U: deg(v)) <= count(edges)",
            ],
            [
                "a: proper",
                "count(interior) <= 2 * sum(e in edges: ends(e, interior) > 0)",
                "count(interior) <= sum(e in edges: ends(e, interior) > 0)",
            ],
            [
                "a: shape",
                "all(e in edges: within(e, U) and within(e, V) implies within(e, U & V))",
                "all(e in edges: within(e, U | V) implies within(e, U) or within(e, V))",
            ],
            [
                "a: shape;S: separator(a)",
                "all(e in edges: ends(e, U - S) == 0 or ends(e, V - S) == 0)",
                "all(e in edges: ends(e, U - S) == 0 or ends(e, V) == 0)",
            ],
        ],
    );
    assert_told_apart(
        HYPERGRAPHS,
        &[
            [
                "a: shape",
                "sum(e in edges: ends(e, small)) == 2 * count(edges)",
                "sum(e in edges: ends(e, vertices)) == 2 * count(edges)",
            ],
            [
                "a: shape",
                "sum(e in edges: label(e) * ends(e, U)) == sum(v in U: deg(v))",
                "sum(e in edges: ends(e, U)) == sum(v in U: deg(v))",
            ],
            [
                "a: shape",
                "sum(e in triple: within(e, small)) == 0",
                "sum(e in pair: within(e, small)) == 0",
            ],
        ],
    );
}

#[test]
fn totals_over_the_three_parts() {
    let rows = [
        [
            "a: shape",
            "labels(left_part(a)) + labels(middle_part(a)) + labels(right_part(a)) == labels",
            "labels(left_part(a)) + labels(right_part(a)) == labels",
        ],
        [
            "a: proper",
            "count(edges(left_part(a))) + count(edges(right_part(a))) <= count(edges)",
            "count(edges(left_part(a))) + count(edges(middle_part(a))) == count(edges)",
        ],
        [
            "a: shape",
            "count(vertices(left_part(a))) + count(vertices(middle_part(a))) + count(vertices(right_part(a))) == count(vertices) + 2 * count(leftmost)",
            "count(vertices(left_part(a))) + count(vertices(middle_part(a))) + count(vertices(right_part(a))) == count(vertices) + 2 * count(leftmost & rightmost)",
        ],
        [
            "a: proper",
            "count(leftmost - U) <= labels(left_part(a))",
            "count(leftmost) <= labels(left_part(a)) + count(U & V)",
        ],
        [
            "a: proper",
            "sum(v in vertices(middle_part(a)): deg(v)) == 2 * labels(middle_part(a))",
            "sum(v in leftmost | rightmost: deg(v)) <= 2 * labels(middle_part(a))",
        ],
        [
            "a: proper",
            "count(interior(middle_part(a))) <= 2 * labels(middle_part(a))",
            "count(interior(middle_part(a))) <= labels(middle_part(a))",
        ],
        [
            "a: shape;t: type",
            "count(leftmost & t) == count(rightmost & t)",
            "count(leftmost & t) <= count(V & t & rightmost)",
        ],
    ];
    for model in [GRAPHS, LABELLED, TWO_TYPES] {
        assert_told_apart(model, &rows);
    }
}

#[test]
fn the_parts_of_left_and_middle_shapes() {
    let rows = [
        [
            "a: middle",
            "labels(middle_part(a)) == labels",
            "degree(middle_part(a)) == degree",
        ],
        [
            "a: left",
            "labels(left_part(a)) == labels and is_trivial(right_part(a))",
            "is_trivial(left_part(a))",
        ],
        [
            "a: left",
            "is_middle implies is_trivial",
            "is_proper implies is_trivial",
        ],
        [
            "a: proper",
            "degree(middle_part(a)) == 2 * count(leftmost)",
            "degree(left_part(a)) == count(U) + count(leftmost)",
        ],
        [
            "a: proper",
            "degree(left_part(a)) + degree(right_part(a)) == degree + 2 * count(leftmost)",
            "degree(left_part(a)) <= degree(right_part(a)) + count(U)",
        ],
    ];
    for model in [LABELLED, TWO_TYPES] {
        assert_told_apart(model, &rows);
    }
}

#[test]
fn totals_over_compositions_and_patterns() {
    let pattern = "g: left;t: middle;h: left;P: pattern(g, t, h)";
    assert_told_apart(
        GRAPHS,
        &[
            [
                pattern,
                "sum(v in vertices(P): deg(v)) == 2 * (labels(g) + labels(t) + labels(h))",
                "sum(v in U(P) | V(P): deg(v)) >= labels(g) + labels(h) + labels(t)",
            ],
            [
                pattern,
                "sum(v in vertices(P): deg(v) >= 2) <= count(edges(P))",
                "sum(v in vertices(P): deg(v) >= 1) <= count(edges(P))",
            ],
            [
                "a, b: proper",
                "sum(v in vertices(compose(a, b)): deg(v) >= 2) >= sum(v in vertices(a): deg(v) >= 2)",
                "sum(v in vertices(compose(a, b)): deg(v) == 1) >= sum(v in vertices(a): deg(v) == 1)",
            ],
            [
                "a, b: middle",
                "count(interior(compose(a, b))) <= 2 * labels(compose(a, b))",
                "count(interior(compose(a, b))) <= labels(compose(a, b))",
            ],
        ],
    );
}

#[test]
fn a_shape_counts_alike_wherever_it_stands() {
    let pattern = "g: left;t: proper;h: left;P: pattern(g, t, h)";
    assert_told_apart(
        GRAPHS,
        &[
            [
                pattern,
                "labels(P) == labels(compose(g, t, transpose(h)))",
                "count(vertices(P)) == count(vertices(compose(g, t, transpose(h))))",
            ],
            [
                pattern,
                "count(vertices(P)) < count(vertices(compose(g, t, transpose(h))))",
                "count(vertices(P)) + 1 < count(vertices(compose(g, t, transpose(h))))",
            ],
            [
                "g: left;s, t: proper;P: pattern(g, compose(s, t), g)",
                "labels(P) == 2 * labels(g) + labels(s) + labels(t)",
                "labels(P) == labels(g) + labels(s) + labels(t)",
            ],
            [
                "a: proper",
                "labels(compose(left_part(a), middle_part(a), right_part(a))) == labels",
                "labels(compose(left_part(a), middle_part(a))) == labels",
            ],
            [
                "a: proper",
                "count(vertices(compose(left_part(a), middle_part(a), right_part(a)))) == count(vertices)",
                "count(vertices(compose(left_part(a), right_part(a)))) == count(vertices)",
            ],
            [
                "a: proper",
                "labels(compose(a, transpose(a))) == 2 * labels",
                "count(U(compose(a, transpose(a)))) == count(V)",
            ],
        ],
    );
}

#[test]
fn a_gamma_is_not_trivial() {
    assert_told_apart(
        GRAPHS,
        &[
            [
                "g: gamma",
                "count(vertices - V) >= 1",
                "count(vertices - U) >= 1",
            ],
            ["g: gamma", "count(U) > count(V)", "count(U) > count(V) + 1"],
            ["g: gamma", "not is_trivial", "count(edges) > 0"],
            [
                "g: gamma",
                "degree == count(U) + count(V)",
                "degree == count(U | V)",
            ],
            [
                "g: left",
                "count(U) == count(V) implies is_trivial",
                "count(U) <= count(V) + 1 implies is_trivial",
            ],
            [
                "g: left",
                "is_trivial or weight(V) < weight(U)",
                "weight(V) < weight(U)",
            ],
        ],
    );
    assert_told_apart(
        TWO_TYPES,
        &[[
            "g: gamma",
            "weight(vertices - V) > 0",
            "weight(U) > weight(V)",
        ]],
    );
}

#[test]
fn properties_as_claims() {
    let rows = [
        [
            "a: proper",
            "is_left(left_part(a))",
            "is_gamma(left_part(a))",
        ],
        [
            "a: proper",
            "is_middle(middle_part(a))",
            "is_left(middle_part(a))",
        ],
        [
            "a: proper",
            "is_left(transpose(right_part(a)))",
            "is_left(right_part(a))",
        ],
        [
            "a: shape",
            "is_proper implies is_proper(left_part(a))",
            "is_proper(left_part(a))",
        ],
        [
            "a: middle",
            "is_middle(transpose(a)) and is_trivial(left_part(a))",
            "is_trivial(middle_part(a))",
        ],
        [
            "a, b: left",
            "is_left(compose(a, b))",
            "is_middle(compose(a, b))",
        ],
        [
            "a, b: gamma",
            "is_gamma(compose(a, b))",
            "is_left(transpose(compose(a, b)))",
        ],
        [
            "a: left;t: middle",
            "is_proper(compose(a, t)) or count(isolated(compose(a, t))) > 0",
            "is_left(compose(a, t))",
        ],
        [
            "a: shape",
            "is_trivial implies is_left and is_middle",
            "count(edges) == 0 implies is_left",
        ],
        [
            "a, b: shape",
            "transpose(compose(a, b)) == compose(transpose(b), transpose(a))",
            "transpose(compose(a, b)) == compose(a, b)",
        ],
    ];
    for model in [GRAPHS, TWO_TYPES] {
        assert_told_apart(model, &rows);
    }
}

#[test]
fn a_coefficient_from_priors() {
    let model = r#"
        parameters = ["n", "k", "s"]
        assume = ["k << n", "s << 1"]
        vertex.node = { size = "n", prior = { density = "k/n", scale = "1/sqrt(k)", law = "rademacher" } }
        edge.entry = { ends = ["node", "node"], input = "gaussian", signal = "s" }
    "#;
    assert_told_apart(
        model,
        &[
            [
                "a: proper",
                "coefficient == all(v in vertices: even(deg(v) + power(v))) * (k/n)^count(vertices) * s^labels / k^(labels + degree / 2)",
                "coefficient == (k/n)^count(vertices) * s^labels / k^(labels + degree / 2)",
            ],
            [
                "a: proper",
                "coefficient * k^(labels + degree / 2) <= 1",
                "coefficient * k^(labels + degree / 2) << 1",
            ],
        ],
    );
}

#[test]
fn a_coefficient_from_a_prior_without_a_scale() {
    let model = r#"
        parameters = ["n", "s", "rho"]
        assume = ["s << n", "rho << 1"]
        vertex.item = { size = "n", prior = { density = "s/n", law = "rademacher" } }
        edge.link = { ends = ["item", "item"], signal = "rho" }
    "#;
    assert_told_apart(
        model,
        &[
            ["a: proper", "coefficient <= 1", "coefficient < 1"],
            [
                "a: proper",
                "any(v in interior: deg(v) == 1) implies coefficient == 0",
                "any(v in interior: deg(v) >= 1) implies coefficient == 0",
            ],
            [
                "a: proper",
                "prod(v in vertices: (deg(v) == 0) + (deg(v) > 0) * s/n) <= 1",
                "prod(v in vertices: (deg(v) <= 1) + (deg(v) > 0) * s/n) <= 1",
            ],
        ],
    );
}

/// Quantities and conditions of the shape `@`, from which claims are put together at random.
const QUANTITIES: &[&str] = &[
    "count(interior(@))",
    "count(U(@) - V(@))",
    "count(vertices(@) - V(@))",
    "count(edges(@))",
    "labels(@)",
    "degree(@)",
    "sum(v in V(@): deg(v))",
    "sum(v in vertices(@): deg(v) >= 2)",
    "sum(v in interior(@): deg(v) == 1)",
    "sum(v in vertices(@): odd(deg(v) + power(v)))",
    "sum(v in U(@): min(deg(v), 2))",
    "sum(e in edges(@): label(e) > 1)",
    "sum(e in edges(@): within(e, U(@)))",
    "sum(e in edges(@): label(e) * ends(e, interior(@)))",
];
const CONDITIONS: &[&str] = &[
    "is_left(@)",
    "is_middle(@)",
    "is_gamma(@)",
    "not is_proper(@)",
    "not is_trivial(@)",
    "all(v in vertices(@): deg(v) <= 1)",
    "all(v in interior(@): even(deg(v)))",
    "all(e in edges(@): even(label(e)))",
    "any(e in edges(@): not within(e, V(@)))",
];

fn check_random_claims(cases: u32, bounds: &str) {
    let families = [GRAPHS, LABELLED, TWO_TYPES, HYPERGRAPHS].map(family);
    let about = |texts| {
        let shape = select(&["a", "a", "a", "left_part(a)", "middle_part(a)"]);
        (select(texts), shape).prop_map(|(text, shape): (&str, _)| text.replace('@', shape))
    };
    let inequality = (about(QUANTITIES), 1..3, about(QUANTITIES));
    let conclusion = prop_oneof![
        3 => inequality.prop_map(|(low, times, high)| format!("{low} <= {times} * {high}")),
        1 => about(CONDITIONS),
    ];
    let class = select(&["a: shape", "a: proper", "a: left", "a: middle"]);
    let lemma = (0..families.len(), class, about(CONDITIONS), conclusion);
    let proved = Cell::new(0);
    let result = TestRunner::new(seeded(cases)).run(&lemma, |(model, forall, premise, claim)| {
        let file = state(&families[model], forall, &premise, &claim, bounds);
        if prove(written(&file)).is_some() {
            proved.set(proved.get() + 1);
            prop_assert_ne!(outcome(&file).verdict(), Verdict::Refuted);
        }
        Ok(())
    });
    result.unwrap();
    assert!(
        (cases / 8..cases * 7 / 8).contains(&proved.get()),
        "{proved:?}"
    );
}

#[test]
fn no_claim_with_a_proof_is_refuted() {
    check_random_claims(80, "max_vertices = 3\nmax_labels = 2");
}

#[test]
#[ignore = "slow"]
fn no_claim_with_a_proof_is_refuted_among_many() {
    check_random_claims(160, "max_vertices = 3\nmax_labels = 3");
}
