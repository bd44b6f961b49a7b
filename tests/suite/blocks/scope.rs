//! Which families the method takes, and that it misses none of their shapes.

use super::{LOCAL, edited, with_coefficient};
use crate::algebra::explicit::family;
use crate::support::{File, shapeproof};
use itertools::Itertools;
use shapeproof::number::NoAssumptions;
use shapeproof::search::blocks::{Scheme, support};
use shapeproof::shape::{Edge, Model, Shape};
use std::collections::BTreeSet;

/// Every proper simple graph with d vertices in each index and at most 5 in all, with repeats.
fn small_shapes(model: &Model, d: usize) -> Vec<Shape> {
    let frames = (0..=d).flat_map(|shared| (2 * d - shared..=5).map(move |size| (shared, size)));
    let shapes = frames.flat_map(|(shared, size)| {
        let pairs = (0..size)
            .combinations(2)
            .map(|ends| Edge::new(model, 0, ends, 1));
        let index = move |start: usize| (start..start + d).map(|vertex| (vertex, 1));
        pairs.powerset().map(move |edges| {
            Shape::new(&vec![0; size], edges, index(0), index(d - shared)).unwrap()
        })
    });
    shapes.filter(Shape::is_proper).collect()
}

#[test]
fn the_listing_holds_every_small_shape_with_a_coefficient() {
    let formulas = [
        "count(vertices) <= 5",
        "count(edges) <= 2",
        "labels < 2 or count(interior) == 0",
        "(vertices == U | V) * even(count(edges))",
        "all(v in vertices: power(v) > 0) * (count(edges) > 1)",
        "not any(v in interior: deg(v) >= 1)",
        "prod(v in interior: 0) * any(e in edges: within(e, U))",
        "0^count(interior) * all(v in U: deg(v) <= 1)",
        "falling(4, count(vertices)) * all(v in interior: deg(v) == 2)",
        "binomial(5, count(vertices)) * all(e in edges: not within(e, vertices - V))",
        "max(0, 5 - count(vertices)) * (sum(v in U: deg(v)) != 2)",
        "(abs(count(interior) - 1) < 1) * (count(leftmost) == 1)",
        "(count(interior)^2 <= 1) * (components == 2 implies count(edges) == 1)",
        "(count(vertices)/2 <= 2) * all(v in U: any(e in edges: label(e) == deg(v)))",
        "(weight(vertices) <= 4) * (count(edges) >= 2)",
    ];
    for (formula, d) in formulas.into_iter().cartesian_product(1..=2) {
        let family = family(&with_coefficient(formula));
        let listed = support(
            Scheme {
                model: family.model(),
                d,
            },
            family.lambda().unwrap(),
        )
        .unwrap_or_else(|e| panic!("{formula}: {e}"));
        let classes: BTreeSet<_> = listed.iter().map(|(shape, _)| shape).collect();
        assert_eq!(classes.len(), listed.len(), "{formula}");
        let mut shapes = small_shapes(family.model(), d);
        shapes.retain(|shape| !family.coefficient(shape, &NoAssumptions).unwrap().is_zero());
        assert!(d == 1 || !shapes.is_empty(), "{formula}");
        assert!(
            shapes
                .iter()
                .all(|shape| classes.contains(&shape.canonical_unordered().0)),
            "{formula}"
        );
    }
}

fn assert_told(text: &str, degree: &str, status: i32, reason: &str) {
    let run = shapeproof(&["blocks", File::new(text).path(), "--degree", degree]);
    let said = format!("{} {}", run.stdout, run.stderr)
        .split_whitespace()
        .join(" ");
    assert!(
        run.status == Some(status) && said.contains(reason),
        "{run:?}"
    );
}

#[test]
fn a_family_out_of_scope_is_told_why() {
    assert_told(&edited("sparse-pca", &[]), "4", 3, "one vertex type");
    assert_told(
        &edited("planted-clique", &[]),
        "4",
        3,
        "boundedly many vertices",
    );
    assert_told(
        &edited("corrected-degree-4", &[]),
        "6",
        3,
        "zero on every shape",
    );
    let input = |law: &str| {
        format!(
            "{}vertex.node.size = 'n'\nedge.edge = {{ ends = ['node', 'node'], input = '{law}' }}",
            with_coefficient(LOCAL)
        )
    };
    assert_told(&input("gaussian"), "4", 3, "labels");
    assert_told(&input("bernoulli(1/omega)"), "4", 3, "bias");
}

#[test]
fn shapes_beyond_a_gap_are_not_overlooked() {
    assert_told(
        &with_coefficient(&format!("{LOCAL} + (count(vertices) >= 30)")),
        "4",
        3,
        "boundedly many vertices",
    );
    assert_told(
        &with_coefficient(&format!("{LOCAL} + (count(vertices) == 40)")),
        "4",
        2,
        "limit",
    );
}

#[test]
fn a_coefficient_must_not_see_the_sides_or_their_order() {
    assert_told(
        &with_coefficient(&format!("{LOCAL} * all(v in U: deg(v) <= 1)")),
        "4",
        2,
        "transposed",
    );
    let twisted = format!("{LOCAL} * (1 + (middle_part == shape('a b | | b a')))");
    assert_told(&with_coefficient(&twisted), "4", 2, "another order");
}

#[test]
fn bad_requests_are_errors() {
    for degree in ["0", "3", "500"] {
        assert_told(&edited("mpw", &[]), degree, 2, "even number");
    }
    assert_told(&edited("mpw", &[]), "four", 2, "--degree");
    assert_told(&edited("mpw", &[]), "10", 2, "limit");
    assert_told(&edited("ellipsoid", &[]), "4", 2, "coefficient");
}
