//! The counts that are taken for tests.

use crate::conditions::family;
use shapeproof::kernel::conditions::{Rejection, Test, check_test};
use shapeproof::number::{Point, Rational};

/// The exponents of the null and the planted variance, over the squared mean.
fn margins(top: &str, prior: &str, shape: &str) -> Result<[Rational; 2], Rejection> {
    let family = family(&format!(
        "parameters = ['n', 'k']\n{top}\nvertex.v = {{ size = 'n', prior = {{ {prior} }} }}\n\
         edge.e = {{ ends = ['v', 'v'], input = 'gaussian', signal = 'n' }}"
    ));
    let test = Test {
        point: Point::default(),
        shape: shape.into(),
    };
    let margins = check_test(&family, &test)?.margins().clone();
    Ok([margins.null, margins.planted])
}

const MANY: &str = "density = 'n^(-1/4)', law = 'one'";

#[test]
fn a_test_counts_a_connected_proper_shape_with_empty_indices_and_a_mean() {
    assert_eq!(
        margins("", MANY, "| a-b |"),
        Ok([(-3).into(), Rational::new(-3, 4)])
    );
    for shape in [
        "a | a-b |",
        "| a-b | b",
        "| a-b c-d |",
        "| a-b a-b |",
        "| |",
        "a-",
    ] {
        assert_eq!(margins("", MANY, shape), Err(Rejection::BadTest), "{shape}");
    }
    let signs = "density = 'n^(-1/4)', law = 'rademacher'";
    assert_eq!(margins("", signs, "| a-b |"), Err(Rejection::BadTest));
}

#[test]
fn a_test_needs_an_allowed_point_and_a_small_planted_variance() {
    assert_eq!(
        margins("assume = ['k >> 1']", MANY, "| a-b |"),
        Err(Rejection::OutsideAssumptions)
    );
    // With constant probability, no vertex is planted.
    assert_eq!(
        margins("", "density = '1/n', scale = 'n', law = 'one'", "| a-b |"),
        Err(Rejection::NoSeparation)
    );
}

#[test]
fn overlaps_are_taken_one_by_one_only_in_small_shapes() {
    let with = |shape| margins("rank = 'n^(1/2)'", MANY, shape).err();
    assert_eq!(with("| a-b^6 |"), None);
    assert_eq!(with("| a-b^7 |"), Some(Rejection::NoSeparation));
}
