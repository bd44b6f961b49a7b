//! The costs in the transfer bound.

use crate::conditions::tallies::transfer;
use crate::conditions::{family, regime};
use shapeproof::family::Family;
use shapeproof::kernel::conditions::{Goal, LowDegree, UpTo, claims};
use shapeproof::kernel::counting::{Claim, Class, Count, Part, Piece, Sort};
use shapeproof::kernel::{Coefficient, Subject};
use shapeproof::number::{Order, Point, Polynomial, Rational};
use shapeproof::shape::Shape;
use std::cmp::Ordering;

/// The costs of an edge of label 1.
fn edge_costs(family: &Family, kind: &str, piece: Piece) -> Vec<Polynomial> {
    let class = Class {
        sort: Sort::Edge(family.model().kind_named(kind).unwrap()),
        amount: 1,
        open: false,
    };
    transfer(family).costs(piece, Part::Whole, Count::Members(class))
}

#[test]
fn a_denominator_lowers_a_cost_by_its_largest_term() {
    for (assumption, cost) in [("k = n^3", 3), ("k = 1/n", 1)] {
        let family = family(&format!(
            "parameters = ['n', 'k']\nassume = ['{assumption}']\n\
             coefficient = '(1/(n + k))^labels'"
        ));
        let costs = edge_costs(&family, "edge", Piece::Middle);
        let [only] = &costs[..] else {
            panic!("{costs:?}")
        };
        let gap = only + &Polynomial::from(cost);
        assert_eq!(regime(&family).sign(&gap), Some(Ordering::Equal));
    }
}

#[test]
fn an_edge_that_no_row_reaches_is_in_middle_shapes_only() {
    let family = family(
        "parameters = ['n']\ncoefficient = 'n^labels * (count(unused) == 0)'\n\
         vertex.seen = { size = 'n' }\n\
         vertex.hidden = { size = 'n', index = 'none' }\n\
         vertex.unused = { size = 'n' }\n\
         edge.near = { ends = ['seen', 'seen'] }\n\
         edge.far = { ends = ['hidden', 'hidden'] }\n\
         edge.dead = { ends = ['seen', 'unused'] }",
    );
    let occurs = |kind| {
        [Piece::Middle, Piece::Gamma].map(|piece| !edge_costs(&family, kind, piece).is_empty())
    };
    assert_eq!(occurs("near"), [true, true]);
    assert_eq!(occurs("far"), [true, false]);
    assert_eq!(occurs("dead"), [false, false]);
}

#[test]
fn a_row_reaches_other_types_along_live_kinds() {
    let family = family(
        "parameters = ['n']\ncoefficient = 'n^labels'\n\
         vertex.seen = { size = 'n' }\n\
         vertex.next = { size = 'n', index = 'none' }\n\
         vertex.last = { size = 'n', index = 'none' }\n\
         edge.far = { ends = ['next', 'last'] }\n\
         edge.near = { ends = ['seen', 'next'] }",
    );
    assert_eq!(edge_costs(&family, "far", Piece::Gamma), [1.into()]);
}

/// The claim on the terms of the advantage, whose shapes are connected and have empty indices.
fn on_terms(family: &Family) -> Claim {
    let point = Point::default();
    let goal = Goal::LowDegree(LowDegree {
        up_to: UpTo::Fixed,
        without_rare_values: false,
        without_rare_shapes: false,
    });
    let form = family.product_form(Coefficient::Planted, &point).unwrap();
    claims(family, goal, &form, true, &point).unwrap().remove(0)
}

/// The sum of the costs of a shape's counts, unless one has no cost or they break a fact.
fn bound(claim: &Claim, shape: &Shape) -> Option<Rational> {
    let counts = claim.counts.take(shape, &Point::default());
    let present = claim
        .counts
        .iter()
        .filter(|own| !counts.get(own.0).is_zero());
    let costs = present.map(|(symbol, count)| {
        let own = claim.costs.iter().filter(|cost| cost.count == count);
        Some(own.map(|cost| counts.evaluate(&cost.exponent)).max()? * counts.get(symbol))
    });
    let is_possible = claim
        .facts
        .iter()
        .all(|fact| counts.implies(&fact.constraint));
    costs.sum::<Option<Rational>>().filter(|_| is_possible)
}

#[test]
fn the_costs_add_up_to_the_exponent_of_each_term() {
    let pair = "ends = ['v', 'v'], input = 'gaussian', signal = '1/n'";
    let plain = [
        "e(a-b^3)",
        "e(a-b)",
        "e(a-b) e(b-c)",
        "e(a-b^2) e(b-c^2)",
        "e(a-b) e(b-c) e(a-c)",
    ];
    let mixed = [
        "e(a-b)",
        "f(a-b)",
        "f(a-b^2)",
        "g(a-s) s:w",
        "f(a-b) f(a-c) g(a-s) s:w",
    ];
    let two_kinds = format!(
        "groups = 2\nedge.e = {{ {pair} }}\nedge.f = {{ {pair}, centred = true }}\n\
         vertex.w = {{ size = 'n', prior = {{ density = '1/3', law = 'one' }} }}\n\
         edge.g = {{ ends = ['v', 'w'], signal = '1/n' }}"
    );
    let one_kind = |form| format!("edge.e = {{ {pair}, form = {form} }}");
    for (law, rest, shapes) in [
        (
            "[[[1, 2], '1/2'], [[3, 1], '1/2']]",
            one_kind("[[1, 0], [0, 1]]"),
            &plain[..],
        ),
        (
            "[[[1, 2], '1/2'], [[-1, -2], '1/2']]",
            one_kind("[[1, 0], [0, 1]]"),
            &plain[1..],
        ),
        // The means of the two coordinates cancel in their sum, but not one by one.
        (
            "[[[2, 0], '1/2'], [[0, 2], '1/2']]",
            one_kind("[[1, 0], [0, -1]]"),
            &plain[2..4],
        ),
        ("'one'", two_kinds, &mixed[..]),
    ] {
        let family = family(&format!(
            "parameters = ['n']\n\
             vertex.v = {{ size = 'n', prior = {{ density = 'n^(-1/3)', scale = 'n^(1/5)', law = {law} }} }}\n{rest}"
        ));
        let (claim, point) = (on_terms(&family), Point::default());
        for edges in shapes {
            let shape = Shape::parse(&format!("| {edges} |"), family.model()).unwrap();
            let growth = family
                .coefficient(&shape, &point)
                .unwrap()
                .growth(&point)
                .unwrap();
            let norm = Rational::from(shape.vertex_count()) * Rational::HALF;
            let exact = growth.map(|own| point.evaluate(&own) + norm);
            assert_eq!(bound(&claim, &shape), exact, "{edges} with {law}");
        }
    }
}
