//! A formula beside priors: the same coefficient in other words is accepted, and no other.

use crate::support::{File, shapeproof};

/// Whether the two are taken to agree. Any refusal must be for that reason.
fn agrees(formula: &str, top: &str, tables: &str) -> bool {
    let text = format!("parameters = ['n', 'k', 's']\ncoefficient = '{formula}'\n{top}\n{tables}");
    let run = shapeproof(&["shape", "--family", File::new(&text).path(), "| |"]);
    let is_refused = run.stderr.contains("disagrees with the priors");
    assert_eq!(run.status, Some(if is_refused { 2 } else { 0 }), "{run:?}");
    !is_refused
}

fn graph(prior: &str, kind: &str) -> String {
    format!(
        "vertex.v = {{ size = 'n', index = 'none', prior = {{ {prior} }} }}\n\
         edge.e = {{ ends = ['v', 'v'], signal = 's', {kind} }}"
    )
}

const EVEN: &str = "all(v in vertices: even(deg(v)))";

#[test]
fn a_signal_is_compared_where_small_shapes_vanish() {
    let tables = "vertex.x = { size = 'n', prior = { law = 'rademacher' } }\n\
                  vertex.y = { size = 'n', index = 'none', prior = { moments = 'j >= 4' } }\n\
                  edge.e = { ends = ['y', 'x'], signal = 's' }";
    let with = |rest: &str| {
        let formula = "all(v in y: deg(v) >= 4) * all(v in x: even(deg(v) + power(v)))";
        agrees(&format!("{formula} * {rest}"), "", tables)
    };
    assert!(with("s^labels"));
    assert!(with("(-s)^labels"));
    assert!(with("prod(v in y: s^deg(v))"));
    assert!(!with("(1/sqrt(n))^labels"));
    assert!(!with("(2*s)^labels"));
    assert!(!with("s^labels * 2^components"));
}

#[test]
fn a_sign_that_only_a_triangle_shows_is_a_disagreement() {
    let tables = graph("law = 'rademacher'", "ordered = false");
    assert!(agrees(&format!("{EVEN} * s^labels"), "", &tables));
    assert!(!agrees(&format!("{EVEN} * (-s)^labels"), "", &tables));
}

#[test]
fn two_centred_groups_are_signs() {
    let centred = |groups: u32| {
        graph(
            &format!("density = '1/{groups}', law = 'one'"),
            "centred = true",
        )
    };
    let formula = format!("{EVEN} * (s/2)^labels");
    assert!(agrees(&formula, "groups = 2", &centred(2)));
    assert!(!agrees(
        &format!("{EVEN} * s^labels"),
        "groups = 2",
        &centred(2)
    ));
    assert!(!agrees(&formula, "groups = 3", &centred(3)));
}

#[test]
fn groups_are_unit_vectors() {
    let law = |last: &str| {
        format!("law = [[[1, 0, 0], '1/3'], [[0, 1, 0], '1/3'], [[0, {last}], '1/3']]")
    };
    let formula = "3^components * (1/3)^count(vertices) * s^labels";
    assert!(agrees(formula, "", &graph(&law("0, 1"), "ordered = false")));
    assert!(!agrees(
        formula,
        "",
        &graph(&law("0, -2"), "ordered = false")
    ));
    assert!(!agrees(
        formula,
        "",
        &graph(&law("1, 0"), "ordered = false")
    ));
}

#[test]
fn vectors_are_compared_at_every_degree() {
    // The form reads the sum of the coordinates, which is ±1 or else 0.
    let law = "law = [[[1, 0], '1/8'], [[0, 1], '1/8'], [[-1, 0], '1/4'], [[1, -1], '1/2']]";
    let tables = graph(law, "form = [[1, 1], [1, 1]]");
    let with = |moment: &str| {
        agrees(
            &format!("prod(v in vertices: {moment}) * s^labels"),
            "",
            &tables,
        )
    };
    assert!(with("even(deg(v))/2"));
    assert!(!with("even(deg(v))/2 + (1/1000)^deg(v)"));
    assert!(!agrees(
        "s^labels",
        "rank = 2",
        &graph("law = 'one'", "input = 'gaussian'")
    ));
}

#[test]
fn rows_are_compared_too() {
    let tables = |prior: &str| graph(prior, "ordered = false").replace("'none'", "'powers'");
    let (law, moments) = (tables("law = 'one'"), tables("moments = 'j >= 8'"));
    assert!(agrees("s^labels", "", &law));
    assert!(!agrees("s^labels * all(v in U | V: deg(v) <= 4)", "", &law));
    let formula = "s^labels * all(v in vertices: deg(v) + power(v) >= 8)";
    assert!(agrees(formula, "", &moments));
    assert!(!agrees(&format!("{formula} * n^count(U)"), "", &moments));
}

#[test]
fn one_sign_of_a_scale_serves_all_kinds() {
    let tables = "vertex.v = { size = 'n', index = 'none', prior = { moments = 'even(j) * (j >= 6)' } }\n\
                  edge.e = { ends = { v = 3 }, signal = 's' }\nedge.f = { ends = { v = 3 }, signal = 's' }";
    let with = |signals: &str| {
        let formula = format!("all(v in vertices: even(deg(v)) and deg(v) >= 6) * {signals}");
        agrees(&formula, "", tables)
    };
    assert!(with("(-s)^count(edges)"));
    assert!(!with("(-s)^count(e) * s^count(f)"));
}

#[test]
fn a_copy_of_a_signal_that_may_cancel_is_no_disagreement() {
    let signal = "(k - s)/sqrt(s*(1 - s))";
    let tables = graph("density = '1/n', law = 'one'", "input = 'bernoulli(s)'")
        .replace("'s'", &format!("'{signal}'"));
    let formula = format!("(1/n)^count(vertices) * ({signal})^labels");
    assert!(agrees(&formula, "assume = 's < k < 1'", &tables));
}
