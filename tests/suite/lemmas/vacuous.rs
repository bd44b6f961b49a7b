//! A claim that says nothing does not pass.

use super::{GRAPHS, family, outcome, state};
use crate::support::{File, PROGRAM, run_program, shapeproof};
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
            Vacuous,
        ),
        (
            "(count(V) > 0 implies count(U) > 0) and (count(V) == 0 implies count(V - U) == 0)",
            Proved,
        ),
        ("labels >= 0 and (count(U) < 0 implies false)", Vacuous),
        ("labels >= 0 or (count(U) < 0 implies false)", Vacuous),
        ("all(v in interior: deg(v) == 0 implies false)", Vacuous),
        ("all(v in vertices: deg(v) == 0 implies v in U)", Proved),
        (
            "all(v in V: v in U implies all(w in interior: w in U implies false))",
            Vacuous,
        ),
        (
            "all(v in U: deg(v) > 0 implies deg(v) == 0 implies false)",
            Vacuous,
        ),
        (
            "count(U) == 0 or any(v in U: v in interior implies false)",
            Vacuous,
        ),
        (
            "count(U) == 0 or any(v in U: v in V implies v in U)",
            Proved,
        ),
        ("prod(e in edges: within(e, V) implies false) == 1", Vacuous),
        (
            "sum(v in V: v in interior implies false) == count(V)",
            Vacuous,
        ),
        (
            "sum(v in V: deg(v) == 0 implies v in U) == count(V)",
            Proved,
        ),
        (
            "all(b in shapes(1, 1, 2): count(U(b)) == 0 implies false)",
            Vacuous,
        ),
        (
            "all(v in interior: deg(v) == 0 implies false) and labels == 0",
            Refuted,
        ),
        ("all(b in shapes(2, 2, 1): false)", Vacuous),
        ("not any(b in shapes(0, 0, 1): true)", Vacuous),
        ("all(b in shapes(2, 2, 2): count(U(b)) == 2)", Proved),
        ("sum(b in shapes(0, 0, 1): 1) == 0", Proved),
        // Here the implication is a hypothesis, which every instance meets.
        (
            "(count(U) < 0 implies false) implies count(U) >= count(V)",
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
fn an_implication_that_defines_a_number_is_no_premise() {
    let file = File::new(
        "let = { x = 'prod(v in interior: deg(v) == 0 implies false)' }\n\
         [[lemma]]\nname = 'a'\nforall = ['a: proper']\nclaim = 'x == 1'\nmax_vertices = 2",
    );
    assert_eq!(shapeproof(&["test", file.path()]).status, Some(0));
}

#[test]
fn shards_and_certificates_carry_what_meets_each_premise() {
    let lemma = |premise: &str| {
        File::new(&format!(
            "[[lemma]]\nname = 'a'\nforall = ['a: proper']\nmax_vertices = 3\nclaim = \"\
             (a == '| u-v v-w u-w |' implies labels >= 0) and (a == 'u | u-v | v' implies labels >= 0) \
             and all(v in interior: {premise} implies deg(v) > 0)\""
        ))
    };
    for (premise, verdict) in [("deg(v) > 1", "proved"), ("deg(v) < 1", "vacuous")] {
        let file = lemma(premise);
        let shard = |own| shapeproof(&["test", file.path(), "--shard", own]).stdout;
        let shards = ["1/3", "2/3", "3/3"].map(shard).concat();
        let merged = run_program(PROGRAM, &["merge", "--format", "json"], &shards).json();
        assert_eq!(merged["lemmas"][0]["verdict"], verdict);
        assert_eq!(
            merged,
            shapeproof(&["test", file.path(), "--format", "json"]).json()
        );
    }
    let run = shapeproof(&["test", lemma("deg(v) < 1").path()]);
    assert!(run.stdout.contains("the premise deg(v) < 1"), "{run:?}");

    let (file, folder) = (lemma("deg(v) > 1"), tempfile::tempdir().unwrap());
    let saved = folder.path().join("c.json");
    let saved = saved.to_str().unwrap();
    shapeproof(&["test", file.path(), "--certificate", saved]);
    assert!(std::fs::read_to_string(saved).unwrap().contains("meeting"));
    assert_eq!(shapeproof(&["verify", file.path(), saved]).status, Some(0));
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

#[test]
fn a_premise_is_met_though_the_claim_is_settled_without_it() {
    let claim = "count(U) >= 0 or (k >> n implies true)";
    let file = state(
        &family("parameters = ['n', 'k']"),
        "a: proper",
        "",
        claim,
        "max_vertices = 1",
    );
    assert_eq!(outcome(&file).verdict(), Proved);
}

#[test]
fn a_case_without_a_point_shows_no_division_by_zero() {
    let family = family(
        "parameters = ['n', 'p', 'q']\nvertex.v = { size = 'n', prior = { law = 'one' } }\n\
         edge.e = { ends = ['v', 'v'], input = 'bernoulli(p)', signal = '(q - p)/sqrt(p*(1 - p))' }",
    );
    let file = state(&family, "", "", "q >= p implies 1/(1 - p) > 0", "");
    assert!(outcome(&file).examples.undefined.first().is_none());
}

#[test]
fn a_composition_must_exist_though_its_value_is_not_needed() {
    let family = family("parameters = ['n']\ncoefficient = '1'");
    let claim = "coefficient(compose(a, b)) * count(V(a)) == count(U(b))";
    let file = state(&family, "a, b: proper", "", claim, "max_vertices = 2");
    assert_eq!(outcome(&file).verdict(), Proved);
}

#[test]
fn a_premise_that_the_claim_does_not_need_must_still_be_met() {
    let family = family("parameters = ['n', 'k']\nassume = ['k <= n']");
    let claim = "count(U) >= 0 or (k >> n implies true)";
    let file = state(&family, "a: proper", "", claim, "max_vertices = 1");
    assert_eq!(outcome(&file).verdict(), Vacuous);
}

#[test]
fn a_constant_of_a_composition_hides_no_failure() {
    let family = family("parameters = ['n']\ncoefficient = '1'");
    let claim = "coefficient(compose(a, b)) * count(U(a)) == count(U(b))";
    let file = state(&family, "a, b: proper", "", claim, "max_vertices = 2");
    assert_eq!(outcome(&file).verdict(), Refuted);
}

#[test]
fn a_divisor_that_vanishes_where_no_point_is_tried_leaves_no_proof() {
    let family = family("parameters = ['n', 'k']");
    for claim in ["1/(k - 7*n)^2 > 0", "k >= n implies 1/(k - 7*n)^2 > 0"] {
        let file = state(&family, "", "", claim, "");
        assert_ne!(outcome(&file).verdict(), Proved, "{claim}");
    }
}
