//! The costs in the transfer bound.

use crate::conditions::tallies::transfer;
use crate::conditions::{family, regime};
use shapeproof::family::Family;
use shapeproof::kernel::counting::{Class, Count, Part, Piece, Sort};
use shapeproof::number::{Order, Polynomial};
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
