//! What a growing sequence refutes, and which rows it may be joined to.

use crate::conditions::family;
use shapeproof::kernel::conditions::{
    Growth, Rejection, Requirement, Sequence, Witness, check_sequence,
};
use shapeproof::number::{Point, Rational};

/// Complete blocks of the second of two kinds, for planted values with this law.
fn witness(law: &str, row: Option<&str>) -> Result<Witness, Rejection> {
    let family = family(&format!(
        "parameters = ['n', 'k']\n\
         vertex.node = {{ size = 'n', prior = {{ density = '1/n', law = '{law}' }} }}\n\
         edge.faint = {{ ends = ['node', 'node', 'node'], input = 'gaussian', signal = '1/n' }}\n\
         edge.loud = {{ ends = ['node', 'node'], input = 'gaussian', signal = 'k' }}"
    ));
    let point: Point = [(family.symbols().find("k").unwrap(), Rational::HALF)]
        .into_iter()
        .collect();
    let sequence = Sequence {
        point: point.clone(),
        kind: "loud".into(),
        growth: Growth::Complete { label: 1 },
        row: row.map(String::from),
    };
    let unbounded = check_sequence(&family, &sequence)?;
    assert_eq!(Some(unbounded.kind()), family.model().kind_named("loud"));
    let witness = Witness::Sequence(unbounded);
    assert_eq!(witness.point(), &point);
    Ok(witness)
}

#[test]
fn a_row_decides_which_conditions_fail() {
    let refuted = |row| witness("one", row).unwrap().refutes();
    assert_eq!(refuted(None), [Requirement::Middle]);
    assert_eq!(
        refuted(Some("u^2 | | u")),
        [Requirement::Gamma, Requirement::Truncation]
    );
}

#[test]
fn a_row_of_odd_order_needs_positive_values() {
    let rejection = |law| witness(law, Some("u | | u")).err();
    assert_eq!(rejection("one"), None);
    assert_eq!(rejection("rademacher"), Some(Rejection::BadSequence));
    assert_eq!(rejection("gaussian"), Some(Rejection::BadSequence));
}
