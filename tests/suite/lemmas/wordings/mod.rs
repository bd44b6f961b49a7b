//! Less direct ways to state a lemma, each with a near miss.

mod tradeoff;

use super::proofs::assert_proved;
use super::{GRAPHS, TWO_TYPES, family, outcome, state, written};
use shapeproof::kernel::Verdict;
use shapeproof::search::lemma::{prove, prove_while};

type Wording<'a> = (&'a str, &'a str, &'a str);

fn assert_told_apart(true_lemma: Wording, false_lemmas: &[Wording]) {
    let graphs = family(GRAPHS);
    assert_proved(&graphs, &[true_lemma]);
    for (forall, hypotheses, claim) in false_lemmas {
        let file = state(&graphs, forall, hypotheses, claim, "");
        assert!(prove(written(&file)).is_none(), "{hypotheses} => {claim}");
        assert_eq!(
            outcome(&file).verdict(),
            Verdict::Refuted,
            "{hypotheses} => {claim}"
        );
    }
}

#[test]
fn the_mean_of_the_sides_of_a_middle_shape() {
    let forall = |class| format!("g: left;t: {class};h: left;P: pattern(g, t, h)");
    let claim =
        "norm(P) <= B(g) * n^((weight(vertices(t)) - (weight(U(t)) + weight(V(t)))/2)/2) * B(h)";
    assert_told_apart(
        (&forall("middle"), "", claim),
        &[(&forall("proper"), "", claim)],
    );
    assert_proved(&family(TWO_TYPES), &[(&forall("middle"), "", claim)]);
}

#[test]
fn a_variable_that_equals_a_shape() {
    let (forall, claim) = (
        "g: left;t: shape;h: left;P: pattern(g, t, h)",
        "norm(P) <= B(g)^2 * norm(t)",
    );
    assert_told_apart(
        (forall, "g == h", claim),
        &[(forall, "g != h", claim), (forall, "g == g", claim)],
    );
    let (forall, equation) = ("a, b, c: proper", "compose(a, b) == c");
    assert_told_apart(
        (forall, equation, "norm(c) <= norm(a) * norm(b)"),
        &[(forall, equation, "norm(c) >= norm(a) * norm(b)")],
    );
    let (equation, claim) = ("a == transpose(b)", "weight(U(b)) <= weight(V(b))");
    assert_told_apart(
        ("a: left;b: shape", equation, claim),
        &[("a: proper;b: shape", equation, claim)],
    );
}

#[test]
fn an_equation_as_a_premise_or_of_a_separator() {
    let lemma = |claim| ("a, b, c: proper", "", claim);
    assert_told_apart(
        lemma("c == compose(a, b) and is_left(a) implies norm(c) <= norm(a) * norm(b)"),
        &[
            lemma("c == compose(a, b) or norm(c) <= norm(a) * norm(b)"),
            lemma("c == compose(a, b) or is_left(a) implies norm(c) <= norm(a) * norm(b)"),
        ],
    );
    let lemma = |hypothesis| {
        (
            "a: shape;S: separator(a)",
            hypothesis,
            "count(S) <= count(V)",
        )
    };
    assert_told_apart(lemma("S == leftmost"), &[lemma("S == U"), lemma("S != V")]);
}

#[test]
fn constants_to_the_power_of_a_count() {
    let lemma = |claim| ("a: shape", "", claim);
    assert_told_apart(
        lemma("2^count(leftmost) * n^count(U & V) <= 6^count(U) * n^count(V)"),
        &[
            lemma("3^count(leftmost) * n^count(U & V) <= 2^count(U) * n^count(V)"),
            lemma("(1/2)^count(leftmost) <= (1/2)^count(U)"),
            lemma("2^count(U) <= 4"),
        ],
    );
    assert_told_apart(
        lemma("count(U) <= 2 implies 2^count(U) <= 4"),
        &[lemma("count(U) <= 2 implies 2^count(U) < 4")],
    );
}

#[test]
fn a_shape_that_is_not_trivial() {
    let claim = "count(edges) >= 1";
    assert_told_apart(
        ("a: middle", "not is_trivial", claim),
        &[
            ("a: left", "not is_trivial", claim),
            ("a: middle", "not is_trivial", "count(vertices) > count(U)"),
        ],
    );
}

#[test]
fn an_implication_at_each_vertex() {
    let lemma = |hypothesis| ("a: proper", hypothesis, "count(interior) <= count(edges)");
    assert_told_apart(
        lemma("all(v in vertices: v in interior implies even(deg(v)))"),
        &[
            lemma("all(v in vertices: v in interior or even(deg(v)))"),
            lemma("all(v in vertices: deg(v) == 1 or even(deg(v)))"),
        ],
    );
    assert_told_apart(
        lemma("not any(v in vertices: v in interior and odd(deg(v)))"),
        &[lemma(
            "not any(v in vertices: not v in interior and odd(deg(v)))",
        )],
    );
}

#[test]
fn a_pattern_on_shapes_that_are_built_from_others() {
    let forall = "g: left;s, t: shape;h: left;P: pattern(g, compose(s, t), h)";
    assert_told_apart(
        (forall, "", "norm(P) <= B(g) * norm(compose(s, t)) * B(h)"),
        &[(forall, "", "norm(P) <= B(g) * norm(s) * B(h)")],
    );
    let forall = "a: proper;P: pattern(left_part(a), middle_part(a), transpose(right_part(a)))";
    let claim = "norm(P) <= B(left_part(a)) * norm(middle_part(a)) * B(transpose(right_part(a)))";
    assert_told_apart(
        (forall, "", claim),
        &[(
            forall,
            "",
            "norm(P) <= B(left_part(a)) * norm(middle_part(a))",
        )],
    );
}

#[test]
fn the_parts_of_a_proper_shape_are_proper() {
    let claim =
        "is_proper(left_part(a)) and is_proper(middle_part(a)) and is_proper(right_part(a))";
    for model in [GRAPHS, super::HYPERGRAPHS] {
        let file = state(
            &family(model),
            "a: proper",
            "",
            claim,
            "max_vertices = 4\nmax_labels = 2",
        );
        assert_eq!(outcome(&file).verdict(), Verdict::Proved);
    }
    let forall = |class| {
        format!("a: {class};P: overlap(left_part(a), middle_part(a), transpose(right_part(a)))")
    };
    assert_told_apart(
        (
            &forall("proper"),
            "",
            "count(isolated(middle_part(a))) == 0",
        ),
        &[(&forall("shape"), "", "count(isolated(middle_part(a))) == 0")],
    );
}

#[test]
fn the_search_for_a_proof_can_be_stopped() {
    let file = state(
        &family(GRAPHS),
        "a: shape",
        "",
        "count(leftmost) <= count(U)",
        "",
    );
    assert!(prove_while(written(&file), &|| true).is_ok());
    assert!(prove_while(written(&file), &|| false).is_err());
}
