//! What is proved for every size, and what must never be.

use super::{GRAPHS, HYPERGRAPHS, TWO_TYPES, family, outcome, state, written};
use crate::support::seeded;
use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use shapeproof::family::{Family, Overrides};
use shapeproof::kernel::Verdict;
use shapeproof::search::lemma::prove;
use std::cell::Cell;

const PATTERN: &str = "g: left;t: shape;h: left;P: pattern(g, t, h)";
const SMALL: &str = "max_vertices = 2\nmax_labels = 1";

pub fn assert_proved(family: &Family, lemmas: &[(&str, &str, &str)]) {
    for (forall, hypotheses, claim) in lemmas {
        let verdict = outcome(&state(family, forall, hypotheses, claim, SMALL)).verdict();
        assert_eq!(
            verdict,
            Verdict::Proved,
            "{forall}: {hypotheses} => {claim}"
        );
    }
}

/// Asks the prover alone, so that no counterexample of the search shields it.
pub fn assert_no_proof(family: &Family, lemmas: &[(&str, &str, &str)]) {
    for (forall, hypotheses, claim) in lemmas {
        let file = state(family, forall, hypotheses, claim, "");
        assert!(
            prove(written(&file)).is_none(),
            "{forall}: {hypotheses} => {claim}"
        );
    }
}

#[test]
fn the_tradeoff_is_proved_however_it_is_worded() {
    let wordings = [
        (PATTERN, "", "norm(P) <= B(g) * norm(t) * B(h)"),
        (PATTERN, "", "not (norm(P)^2 / norm(t)^2 > (B(h) * B(g))^2)"),
        (
            PATTERN,
            "",
            "2*exponent(norm(t)) + weight(vertices(g)) - weight(U(g)) >= 2*exponent(norm(P) / B(h))",
        ),
        (PATTERN, "", "norm(P) << n * B(g) * norm(t) * B(h)"),
        (PATTERN, "", "norm(P) < 2 * B(g) * norm(t) * B(h)"),
        (
            PATTERN,
            "",
            "is_trivial(g) implies norm(P) <= norm(t) * B(h)",
        ),
        (PATTERN, "", "norm(P) <= max(B(g), B(h))^2 * norm(t)"),
        (
            PATTERN,
            "",
            "weight(vertices(P)) + weight(isolated(P)) - weight(leftmost(P)) <= weight(vertices(t)) + weight(isolated(t)) \
            - weight(rightmost(t)) + weight(vertices(g) - U(g)) + weight(vertices(h) - U(h))",
        ),
        (
            "g: left;t: shape;P: pattern(g, t, shape('u | | u'))",
            "",
            "norm(P) <= B(g) * norm(t)",
        ),
        (PATTERN, "labels(h) == 0", "norm(P) <= B(g) * norm(t)"),
        (
            PATTERN,
            "count(vertices(h)) == count(U(h))",
            "norm(P) <= B(g) * norm(t)",
        ),
        (
            "x: gamma;y: middle;Q: pattern(x, y, x)",
            "",
            "norm(Q) <= B(x)^2 * norm(y)",
        ),
        (
            "x, z: gamma;y: middle;Q: pattern(x, y, z)",
            "",
            "norm(Q)^2 <= B(x)^2 * B(z)^2 * n^weight(vertices(y) - U(y))",
        ),
        (
            "g: proper;t: proper;h: shape;P: pattern(g, t, h)",
            "is_left(h)",
            "norm(transpose(P)) <= B(g) * norm(t) * B(h)",
        ),
    ];
    for model in [GRAPHS, TWO_TYPES, HYPERGRAPHS] {
        assert_proved(&family(model), &wordings);
    }
    let in_counts = "norm(P) <= norm(t) * sqrt(n)^(count(vertices(g) - U(g)) + count(vertices(h)) - count(U(h)))";
    assert_proved(&family(GRAPHS), &[(PATTERN, "", in_counts)]);
    let by_type = "exponent(norm(P)^2) <= exponent(norm(t)^2 * n^(count(row(g) - U(g)) + count(row(h) - U(h))) \
        * m^(count(column(g) - U(g)) + count(column(h) - U(h))))";
    assert_proved(&family(TWO_TYPES), &[(PATTERN, "", by_type)]);
}

#[test]
fn statements_about_separators_are_proved_in_every_model() {
    let lemmas = [
        (
            "a, b: shape",
            "",
            "norm(compose(a, b)) <= norm(a) * norm(b)",
        ),
        (
            "a, b, c: proper",
            "",
            "norm(compose(a, b, transpose(c))) <= norm(a) * norm(b) * norm(c)",
        ),
        (
            "a: shape",
            "",
            "norm(compose(a, transpose(a))) <= norm(a)^2",
        ),
        (
            "a, b: shape",
            "",
            "weight(leftmost(compose(a, b))) <= min(weight(leftmost(a)), weight(rightmost(b)))",
        ),
        (
            "a: shape",
            "",
            "weight(U & V) <= weight(leftmost) <= weight(U)",
        ),
        ("a: shape", "", "leftmost(left_part(a)) == V(left_part(a))"),
        (
            "a: shape;S, T: separator(a)",
            "",
            "weight(reach(U, S | T) & (S | T)) + weight(reach(V, S | T) & (S | T)) <= weight(S) + weight(T)",
        ),
        ("a: left", "", "all(v in V - U: deg(v) > 0)"),
        ("a: middle;S: separator(a)", "", "weight(S) >= weight(V)"),
    ];
    for model in [GRAPHS, TWO_TYPES, HYPERGRAPHS] {
        assert_proved(&family(model), &lemmas);
    }
}

#[test]
fn claims_that_are_linear_in_counts_are_proved() {
    assert_proved(
        &family(GRAPHS),
        &[
            (
                "a: shape",
                "",
                "sum(v in vertices: deg(v)) == 2 * count(edges)",
            ),
            ("a: proper", "", "count(interior) <= 2 * labels"),
            (
                "a: proper",
                "all(v in interior: deg(v) >= 3)",
                "3 * count(interior) <= 2 * labels",
            ),
            (
                "a: middle",
                "not any(v in interior: odd(deg(v)))",
                "labels >= count(vertices) - count(U)",
            ),
            (
                "a: middle",
                "",
                "count(vertices) > count(U) implies count(edges) >= 1",
            ),
            (
                "a: proper",
                "is_middle",
                "count(vertices - (U & V)) <= 2 * count(edges)",
            ),
            (
                "x, y: natural",
                "x < y",
                "2 * x + 2 <= 2 * y and abs(x - y) == y - x",
            ),
        ],
    );
    assert_proved(
        &family(HYPERGRAPHS),
        &[
            ("a: proper;t: type", "", "count(interior & t) <= 2 * labels"),
            ("a: shape;k: kind", "", "count(k) <= sum(e in k: label(e))"),
            ("a: proper", "", "count(interior & large) <= count(triple)"),
        ],
    );
}

#[test]
fn false_neighbours_have_no_proof() {
    let lemmas = [
        (PATTERN, "", "norm(P) < B(g) * norm(t) * B(h)"),
        (PATTERN, "", "2 * norm(P) <= B(g) * norm(t) * B(h)"),
        (PATTERN, "", "norm(P) <= B(g) * norm(t)"),
        (PATTERN, "", "norm(P) <= B(g) * B(h)"),
        (PATTERN, "is_trivial(g)", "norm(P) <= B(g) * norm(t)"),
        (
            "g: left;t: middle;h: left;P: overlap(g, t, h)",
            "",
            "norm(P) <= B(g) * norm(t) * B(h)",
        ),
        // A repeated edge of γ is not there to carry the separator clause.
        (
            "g: shape;t: middle;h: left;P: pattern(g, t, h)",
            "",
            "norm(P) <= B(g) * norm(t) * B(h)",
        ),
        // The norm bound deletes repeated edges, and `leftmost` and `isolated` do not.
        (
            PATTERN,
            "",
            "norm(P)^2 == n^(weight(vertices(P)) + weight(isolated(P)) - weight(leftmost(P)))",
        ),
        (
            PATTERN,
            "",
            "norm(P)^2 <= (B(g) * B(h))^2 * n^(weight(vertices(t)) + weight(isolated(t)) - weight(leftmost(t)))",
        ),
        (
            PATTERN,
            "",
            "count(vertices(P)) == count(vertices(compose(g, t, transpose(h))))",
        ),
        ("a, b: proper", "", "is_proper(compose(a, b))"),
        ("a, b: proper", "", "count(isolated(compose(a, b))) == 0"),
        (
            "a, b: proper",
            "",
            "norm(compose(a, b)) >= norm(a) * norm(b)",
        ),
        (
            "a, b: proper",
            "",
            "norm(compose(a, b)) == norm(compose(b, a))",
        ),
        ("a: shape", "", "leftmost == rightmost"),
        ("a: middle", "", "rightmost == U"),
        ("a: left", "", "leftmost(transpose(a)) == U"),
        ("a: shape;S, T: separator(a)", "", "S == T"),
        ("a: shape;S: separator(a)", "", "weight(S) <= weight(U)"),
    ];
    for model in [GRAPHS, TWO_TYPES, HYPERGRAPHS] {
        assert_no_proof(&family(model), &lemmas);
    }
    // With two weights, a minimum separator need not have the fewest vertices.
    assert_no_proof(
        &family(HYPERGRAPHS),
        &[("a: shape", "", "count(leftmost) <= count(U)")],
    );
}

#[test]
fn claims_that_are_true_only_of_small_shapes_are_bounded() {
    let lemmas = [
        ("a: proper", "", "count(vertices) <= 40"),
        ("a: middle", "", "count(edges) <= 3 * count(vertices)"),
        ("a: proper", "", "norm <= n^20"),
        ("a: proper", "", "count(vertices) != 41 or is_trivial"),
        ("a: proper", "", "all(v in vertices: deg(v) < 30)"),
        (
            "a: proper",
            "all(v in interior: deg(v) != 7)",
            "sum(v in interior: deg(v)) <= 6 * count(interior)",
        ),
        (
            "a: proper",
            "",
            "(count(vertices) - 50) / (count(vertices) - 50) == 1",
        ),
        ("a: proper", "", "automorphisms < 10^6 and components < 99"),
        ("x: natural", "", "x^2 < 1000 * x + 1"),
        (
            PATTERN,
            "",
            "norm(P) * n^(count(vertices(P)) > 30) <= B(g) * norm(t) * B(h)",
        ),
    ];
    for (forall, hypotheses, claim) in lemmas {
        let verdict = outcome(&state(&family(GRAPHS), forall, hypotheses, claim, SMALL)).verdict();
        assert_eq!(verdict, Verdict::Bounded, "{claim}");
    }
}

#[test]
fn a_weak_assumption_does_not_settle_the_sign_of_a_difference() {
    let weak = family("parameters = ['n', 'k']\nassume = ['1 << k <= n']");
    assert_no_proof(
        &weak,
        &[
            ("", "", "k <= n"),
            ("a: proper", "", "k^count(vertices) <= n^count(vertices)"),
        ],
    );
    assert_proved(
        &weak,
        &[(
            "a: proper",
            "",
            "exponent(k^count(vertices)) <= count(vertices)",
        )],
    );
    let strict = family("parameters = ['n', 'k']\nassume = ['1 << k << n']");
    assert_proved(
        &strict,
        &[
            ("", "", "2 * k <= n"),
            ("a: proper", "", "k^count(vertices) <= n^count(vertices)"),
        ],
    );
}

#[test]
fn a_bound_that_holds_in_one_case_of_the_parameters_is_not_proved() {
    let claim = ("a: proper", "", "weight(vertices) <= count(vertices)");
    assert_no_proof(&family(TWO_TYPES), &[claim]);
    let narrowed = Overrides {
        assume: vec!["m <= n".into()],
        ..Default::default()
    };
    assert_proved(
        &Family::parse("family.toml", TWO_TYPES, &narrowed).unwrap(),
        &[claim],
    );
}

#[test]
fn a_counting_fact_does_not_prove_itself() {
    let claim = "sum(v in t: deg(v) > 0) <= sum(e in edges: ends(e, t))";
    let same_types = ("a: middle;t: type", "", "count(U & t) == count(V & t)");
    for (forall, _, claim) in [("a: shape;t: type", "", claim), same_types] {
        let outcome = outcome(&state(&family(HYPERGRAPHS), forall, "", claim, SMALL));
        let grounds = outcome
            .proved
            .iter()
            .flat_map(|proved| proved.grounds())
            .collect_vec();
        assert!(matches!(
            outcome.verdict(),
            Verdict::Bounded | Verdict::Proved
        ));
        assert!(
            !grounds
                .iter()
                .any(|ground| matches!(ground, shapeproof::kernel::lemma::Ground::Fact(_))),
            "{grounds:?}"
        );
    }
}

/// Variables, terms with the coefficients that make a true inequality, and further terms.
type Neighbourhood = (
    &'static str,
    &'static [(&'static str, i32)],
    &'static [&'static str],
);

const NEIGHBOURHOODS: [Neighbourhood; 5] = [
    (
        "g: CLASS;t: CLASS;h: left;P: GLUE(g, t, h)",
        &[
            ("exponent(norm(P))", -2),
            ("exponent(norm(t))", 2),
            ("weight(vertices(g) - U(g))", 1),
            ("weight(vertices(h) - U(h))", 1),
        ],
        &[
            "weight(isolated(t))",
            "weight(isolated(P))",
            "weight(U(g) - V(g))",
            "weight(V(h))",
            "weight(interior(g))",
            "weight(U(t) & V(t))",
        ],
    ),
    (
        "a: CLASS;b: CLASS",
        &[
            ("exponent(norm(compose(a, b)))", -2),
            ("exponent(norm(a))", 2),
            ("exponent(norm(b))", 2),
        ],
        &[
            "weight(leftmost(a))",
            "weight(V(a))",
            "weight(rightmost(compose(a, b)))",
            "weight(isolated(compose(a, b)))",
            "weight(U(b) - V(b))",
        ],
    ),
    (
        "a: CLASS;S: separator(a)",
        &[("weight(S)", 1), ("weight(leftmost)", -1)],
        &[
            "weight(S & U)",
            "count(reach(U, S) & V)",
            "weight(rightmost - S)",
            "weight(reach(V, leftmost) & U)",
            "count(leftmost & rightmost)",
        ],
    ),
    (
        "a: CLASS",
        &[
            ("weight(vertices)", 1),
            ("weight(vertices(left_part(a)))", -1),
        ],
        &[
            "exponent(norm(middle_part(a)))",
            "exponent(norm)",
            "weight(leftmost(right_part(a)))",
            "weight(U(middle_part(a)))",
            "count(isolated(left_part(a)))",
        ],
    ),
    (
        "a: CLASS",
        &[("labels", 3), ("sum(v in vertices: deg(v) > 0)", -1)],
        &[
            "count(interior)",
            "count(U - V)",
            "count(V - U)",
            "count(edges)",
            "sum(v in U: deg(v))",
            "degree",
            "count(leftmost)",
            "1",
        ],
    ),
];

/// Changes true inequalities at random. Whatever the search then refutes must have no proof.
fn check_neighbours(cases: u32, bounds: &str) {
    let families = [GRAPHS, GRAPHS, TWO_TYPES, HYPERGRAPHS].map(family);
    let change = (0..12_usize, prop_oneof![Just(-1), Just(1)]);
    let lemma = (
        0..NEIGHBOURHOODS.len(),
        0..families.len(),
        [0..4_usize, 0..4],
        0..4,
        prop::collection::vec(change, 0..4),
    );
    let (proved, refuted) = (Cell::new(0), Cell::new(0));
    let result =
        TestRunner::new(seeded(cases)).run(&lemma, |(kind, model, classes, glue, changes)| {
            let (forall, base, more) = NEIGHBOURHOODS[kind];
            let mut terms = base
                .iter()
                .copied()
                .chain(more.iter().map(|term| (*term, 0)))
                .collect_vec();
            let count = terms.len();
            changes
                .into_iter()
                .for_each(|(term, change)| terms[term % count].1 += change);
            let sum = terms
                .iter()
                .filter(|(_, c)| *c != 0)
                .map(|(term, c)| format!(" + ({c}) * {term}"))
                .join("");
            let forall = classes.iter().fold(
                forall.replace("GLUE", if glue == 0 { "overlap" } else { "pattern" }),
                |text, class| {
                    text.replacen("CLASS", ["shape", "proper", "left", "middle"][*class], 1)
                },
            );
            let file = state(
                &families[model],
                &forall,
                "",
                &format!("0 <= 0{sum}"),
                bounds,
            );
            let verdict = outcome(&file).verdict();
            proved.set(proved.get() + u32::from(verdict == Verdict::Proved));
            refuted.set(refuted.get() + u32::from(verdict == Verdict::Refuted));
            prop_assert!(
                verdict != Verdict::Refuted || prove(written(&file)).is_none(),
                "{forall}: {sum}"
            );
            Ok(())
        });
    result.unwrap();
    assert!(
        proved.get() > cases / 8 && refuted.get() > cases / 8,
        "{proved:?} {refuted:?}"
    );
}

#[test]
fn no_refuted_inequality_has_a_proof() {
    check_neighbours(40, "max_vertices = 2\nmax_labels = 2");
}

#[test]
#[ignore = "slow"]
fn no_refuted_inequality_among_many_has_a_proof() {
    check_neighbours(400, "");
}

#[test]
fn isomorphic_shapes_have_isomorphic_parts() {
    let lemma = |claim| ("a, b: proper", "a == transpose(b)", claim);
    let claims = [
        "left_part(a) == left_part(transpose(b))",
        "count(V(left_part(a))) == count(rightmost(b))",
    ];
    assert_proved(&family(GRAPHS), &claims.map(lemma));
}

/// Without limits on its work, the arithmetic spends minutes on the products in this claim.
#[test]
fn a_search_among_products_is_given_up() {
    let sizes = family(
        r#"
        parameters = ["n", "m"]
        vertex = { row = { size = "n" }, column = { size = "m" } }
        edge.entry = { ends = ["row", "column"], input = "gaussian" }
        "#,
    );
    let hypotheses = "n^weight(V) > n^count(vertices) * norm;\
                      n^weight(U) >= m / prod(v in vertices: 1 + (deg(v) <= 2))";
    let claim = "norm == max(n^count(V), 2)";
    assert_no_proof(&sizes, &[("a: left", hypotheses, claim)]);
}
