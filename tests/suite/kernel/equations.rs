//! Which hypotheses put a shape in the place of a variable.

use super::has_proof;
use crate::lemmas::GRAPHS;

#[test]
fn an_equation_between_numbers_stays_a_hypothesis() {
    let proved = |claim| has_proof(GRAPHS, "x, y: natural", "x == y - 1", claim);
    assert!(proved("y >= 1"));
    assert!(!proved("y >= 2"));
}

#[test]
fn a_pattern_keeps_its_parts() {
    let forall = "a, g, t, h: proper;P: overlap(g, t, h)";
    let proved = |claim| has_proof(GRAPHS, forall, "P == a", claim);
    assert!(proved("count(vertices(P)) >= count(vertices(t))"));
    assert!(!proved("count(vertices(P)) <= count(vertices(t))"));
}

#[test]
fn a_variable_is_not_defined_by_itself() {
    let proved = |claim| has_proof(GRAPHS, "a: shape", "a == left_part(a)", claim);
    assert!(proved("degree >= count(U)"));
    assert!(!proved("degree > count(U)"));
}

#[test]
fn only_a_short_equation_is_used() {
    let proved = |copies: usize| {
        let equation = format!("c == compose({})", vec!["a"; copies].join(", "));
        let claim = format!("labels(c) == {copies} * labels(a)");
        has_proof(GRAPHS, "a, c: shape", &equation, &claim)
    };
    assert!(proved(9));
    assert!(!proved(10));
}
