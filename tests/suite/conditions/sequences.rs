//! The kernel's check of growing sequences.

use super::*;
use shapeproof::kernel::conditions::{Growth, Sequence, check_sequence};
use shapeproof::kernel::matrix::RefutationError;
use shapeproof::kernel::{Coefficient, Subject};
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

fn grid(lines: &[Option<u32>]) -> Growth {
    Growth::Grid {
        label: 1,
        lines: lines.to_vec(),
    }
}

#[test]
fn a_short_line_of_a_grid_adds_its_moment_and_counts_in_the_size() {
    let with = |lines| rate("'a', 'a'", "n^(5*label(e))", grid(lines), None);
    // An edge adds 5 + 1/4, and half of a vertex with the exponent 1/2 − 9 + 1/2.
    assert_eq!(with(&[Some(2), None]), Ok(Rational::new(5, 6)));
    for lines in [&[Some(0), None][..], &[None, None, None], &[Some(1)]] {
        assert_eq!(with(lines), Err(Rejection::BadSequence), "{lines:?}");
    }
}

#[test]
fn labels_grow_only_if_no_later_factor_may_vanish() {
    let with = |factor| rate("'a', 'a'", factor, Growth::Label, None);
    assert_eq!(with("factorial(label(e))"), Ok(Rational::HALF));
    assert_eq!(with("n^label(e) + 1"), Ok(Rational::new(3, 2)));
    assert_eq!(with("hermite(label(e), 1)"), Err(Rejection::BadSequence));
}

/// The rate for a planted distribution with one type and one kind, whose signal is 1.
fn planted(top: &str, prior: &str, kind: &str, growth: Growth) -> Result<Rational, Rejection> {
    let family = family(&format!(
        "parameters = ['n']\n{top}\nvertex.v = {{ size = 'n', prior = {prior} }}\n\
         edge.e = {{ signal = 1, {kind} }}"
    ));
    let sequence = Sequence {
        point: Point::default(),
        kind: "e".into(),
        growth,
        row: None,
    };
    check_sequence(&family, &sequence).map(|unbounded| unbounded.rate().clone())
}

const ONES: &str = "{ density = '1/n', law = 'one' }";

#[test]
fn blocks_must_exist_in_the_input_and_have_a_plain_product() {
    let with = |top, input, growth| {
        planted(
            top,
            ONES,
            &format!("ends = ['v', 'v'], input = '{input}'"),
            growth,
        )
    };
    let bad = Err(Rejection::BadSequence);
    assert_eq!(with("", "bernoulli(1/3)", COMPLETE), Ok(Rational::ZERO));
    assert_eq!(
        with("", "bernoulli(n^(-1/9))", COMPLETE),
        Err(RefutationError::TooSparse.into())
    );
    assert_eq!(with("", "rademacher", Growth::Complete { label: 2 }), bad);
    assert_eq!(with("", "rademacher", Growth::Label), bad);
    assert_eq!(with("rank = 2", "gaussian", COMPLETE), bad);
    assert_eq!(with("connected = true", "rademacher", COMPLETE), bad);
    let centred = "ends = ['v', 'v'], input = 'gaussian', centred = true";
    assert_eq!(planted("groups = 2", ONES, centred, COMPLETE), bad);
    let vectors = "{ density = '1/n', law = [[[1, 1], 1]] }";
    let cancelling = "ends = ['v', 'v'], input = 'gaussian', form = [[1, 0], [0, -1]]";
    assert_eq!(planted("", vectors, cancelling, COMPLETE), bad);
    let with_two = "groups = 2\nedge.f = { signal = 1, ends = ['v', 'v'] }";
    assert_eq!(planted(with_two, ONES, centred, COMPLETE), bad);
    let single = |growth| planted("", ONES, "ends = ['v'], input = 'gaussian'", growth);
    assert_eq!(single(Growth::Label), Ok(Rational::ZERO));
    assert_eq!(single(grid(&[Some(1)])), Err(Rejection::DecayingSequence));
    assert_eq!(single(grid(&[Some(2)])), bad);
}

#[test]
fn the_largest_scale_is_one_that_some_vertex_takes() {
    let family = family(&format!(
        "parameters = ['n']\nconstants = ['c']\nassume = ['0 <= c <= 1']\n\
         vertex.v = {{ size = 'n', prior = [{ONES}, {{ density = '(1 - c)/n', scale = 'n', law = 'one' }}] }}\n\
         edge.e = {{ signal = 1, ends = ['v', 'v'], input = 'gaussian' }}"
    ));
    let at = |c: i64| {
        let point = Point::from_iter([(family.symbols().find("c").unwrap(), c.into())]);
        let form = family.product_form(Coefficient::Moments, &point).unwrap();
        COMPLETE.rate(family.model(), &form, 0, &point).unwrap()
    };
    assert_eq!([at(0), at(1)], [Some(2.into()), Some(0.into())]);
}
