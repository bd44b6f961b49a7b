//! A claim that says nothing does not pass.

use super::{GRAPHS, family, outcome, state};
use crate::support::{File, shapeproof};
use shapeproof::kernel::Verdict::{Proved, Refuted, Vacuous};

#[test]
fn a_premise_is_like_a_hypothesis() {
    let graphs = family(GRAPHS);
    for (claim, verdict) in [
        ("count(U) < count(V) implies false", Vacuous),
        (
            "count(U) > 0 implies count(U) < count(V) implies false",
            Vacuous,
        ),
        (
            "count(U) > 0 implies (count(U) < count(V) implies false)",
            Vacuous,
        ),
        ("not is_proper(a) implies false", Vacuous),
        (
            "(count(U) < 0 implies false) and (count(V) < 0 implies false)",
            Vacuous,
        ),
        (
            "(count(U) < 0 implies false) and (count(V) > 0 implies count(U) > 0)",
            Proved,
        ),
        ("count(V) > 0 implies count(U) > 0", Proved),
        ("not count(U) < count(V) or false", Proved),
        ("count(U) > count(V) implies false", Refuted),
    ] {
        let file = state(&graphs, "a: left", "", claim, "max_vertices = 3");
        assert_eq!(outcome(&file).verdict(), verdict, "{claim}");
    }
}

#[test]
fn a_product_whose_indices_never_match_is_an_error() {
    let (row, square) = ("M('u | u-w |')", "M('u | u-v | v')");
    for (product, status) in [
        (format!("{row} * {square}"), 2),
        (format!("{row}^2"), 2),
        (format!("2 * ({row} + {row}) * 3 * {square}"), 2),
        (format!("transpose({square} * {row}) * transpose({row})"), 2),
        (format!("transpose({row}) * {square}"), 1),
        (format!("({row} + {square}) * {square}"), 1),
        (format!("({square} - {square}) * {square}"), 0),
    ] {
        let file = File::new(&format!(
            "[[lemma]]\nname = 'a'\nclaim = \"{product} == 0\""
        ));
        let run = shapeproof(&["test", file.path()]);
        assert_eq!(run.status, Some(status), "{product}: {run:?}");
    }
    let run = shapeproof(&["multiply", "u | u-w |", "u | u-v | v"]);
    assert!(
        run.status == Some(2) && run.stderr.contains("match no columns"),
        "{run:?}"
    );
}
