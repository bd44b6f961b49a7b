//! The costs in the transfer bound, and the limit on multipliers.

use crate::conditions::{family, regime};
use shapeproof::family::Family;
use shapeproof::family::product::{Class, Count, Sort};
use shapeproof::kernel::conditions::{
    Multiple, Multipliers, Piece, Rejection, Requirement, Transfer, argue, unbiased_form,
};
use shapeproof::number::{NumberError, Order, Polynomial, Rational};
use std::cmp::Ordering;

/// The costs of an edge of label 1.
fn edge_costs(family: &Family, kind: &str, piece: Piece) -> Vec<Polynomial> {
    let order = regime(family);
    let form = unbiased_form(family, &order).unwrap();
    let class = Class {
        sort: Sort::Edge(family.model().kind_named(kind).unwrap()),
        amount: 1,
        open: false,
    };
    let transfer = Transfer::new(family.model(), &form, &order).unwrap();
    transfer.costs(piece, Count::Members(class))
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
fn a_multiplier_is_the_largest_of_at_most_128_candidates() {
    let family = family("parameters = ['n']\ncoefficient = 'n^(-9 * (count(vertices) + labels))'");
    let rejection = |candidates: i64| {
        let exponent = vec![Multiple {
            fact: "A vertex with an edge is an end".into(),
            vertex_type: Some(family.model().types[0].name.clone()),
            times_largest_of: (0..candidates)
                .map(|i| Rational::new(i, 128).into())
                .collect(),
        }];
        let multipliers = Multipliers {
            exponent,
            size: Vec::new(),
        };
        let order = regime(&family);
        argue(&family, Requirement::Middle, &order, |_, _| Ok(multipliers)).err()
    };
    assert_eq!(rejection(128), None);
    let too_many = NumberError::TooLarge("the number of choices among multipliers");
    assert_eq!(rejection(129), Some(Rejection::from(too_many)));
}
