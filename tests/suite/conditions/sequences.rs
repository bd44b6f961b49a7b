//! The kernel's check of growing sequences.

use super::*;
use shapeproof::kernel::conditions::{Growth, Sequence, check_sequence};
use shapeproof::number::{Point, Rational};

const COMPLETE: Growth = Growth::Complete { label: 1 };

/// Values ±n^(1/4), a second type that no edge touches, and Gaussian edges with this factor.
fn rate(
    ends: &str,
    factor: &str,
    growth: Growth,
    row: Option<&str>,
) -> Result<Rational, Rejection> {
    let family = family(&format!(
        "parameters = ['n']\ncoefficient = '''prod(v in vertices: even(deg(v) + power(v)) * n^((deg(v) + power(v))/4 - 9)) * prod(e in edges: {factor})'''\n\
         [vertex.a]\nsize = 'n'\n[vertex.b]\nsize = 'n'\n[edge.e]\nends = [{ends}]\ninput = 'gaussian'"
    ));
    let sequence = Sequence {
        point: Point::default(),
        kind: "e".into(),
        growth,
        row: row.map(String::from),
    };
    check_sequence(&family, &sequence).map(|unbounded| unbounded.rate().clone())
}

#[test]
fn the_rate_is_that_of_the_edge_and_the_scales() {
    let pair = |factor, growth| rate("'a', 'a'", factor, growth, None);
    assert_eq!(pair("n^(-label(e)/2)", COMPLETE), Ok(Rational::ZERO));
    assert_eq!(pair("n^(-1/2)", Growth::Label), Ok(Rational::HALF));
    assert_eq!(
        pair("(label(e) == 2) * n", Growth::Complete { label: 2 }),
        Ok(Rational::ONE)
    );
    assert_eq!(
        pair("even(label(e)) * n^(-label(e)/2)", Growth::Label),
        Ok(Rational::ZERO)
    );
    assert_eq!(pair("n^(-2/3)", COMPLETE), Err(Rejection::DecayingSequence));
    assert_eq!(
        pair("n^(1 - label(e))", Growth::Label),
        Err(Rejection::DecayingSequence)
    );
}

#[test]
fn blocks_whose_coefficient_may_vanish_are_rejected() {
    let bad = Err(Rejection::BadSequence);
    assert_eq!(rate("'a', 'a'", "even(label(e))", COMPLETE, None), bad);
    assert_eq!(rate("'a', 'a'", "odd(label(e))", Growth::Label, None), bad);
    assert_eq!(
        rate("'a', 'a'", "(label(e) == 2)", Growth::Label, None),
        bad
    );
    assert_eq!(
        rate(
            "'a', 'a'",
            "(label(e) != 2) * odd(label(e))",
            Growth::Label,
            None
        ),
        bad
    );
    assert_eq!(
        rate("'a', 'a'", "1", Growth::Complete { label: 0 }, None),
        bad
    );
    assert_eq!(
        rate("'a'", "1", COMPLETE, None),
        bad,
        "one end gives too few edges"
    );
}

#[test]
fn a_row_must_meet_the_block_in_one_vertex_of_even_order() {
    let with = |row| rate("'a', 'a'", "1", COMPLETE, Some(row));
    assert_eq!(with("u^2 | | u"), Ok(Rational::HALF));
    assert_eq!(with("u p | u-p | u"), Ok(Rational::HALF));
    for row in ["u | | u", "u^2 w^2 | | u w", "u:b^2 | | u", "u^2 p | | u"] {
        assert_eq!(with(row), Err(Rejection::BadSequence), "{row}");
    }
    assert_eq!(with("u | u-v | v"), Err(Rejection::BadSequence));
}

#[test]
fn the_point_must_meet_the_assumptions() {
    let sequence = Sequence {
        point: Point::default(),
        kind: "edge".into(),
        growth: COMPLETE,
        row: None,
    };
    assert!(check_sequence(&built_in("planted-clique"), &sequence).is_ok());
    let rejection = check_sequence(
        &edited("planted-clique", "k << sqrt(n)", "k >> 1"),
        &sequence,
    )
    .err();
    assert_eq!(rejection, Some(Rejection::OutsideAssumptions));
}
