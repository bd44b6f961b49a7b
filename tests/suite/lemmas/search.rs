//! The search through small instances.

use super::patterns::list;
use super::{
    GRAPHS, TWO_TYPES, composable, family, graphs, outcome, shape, shapes, state, written,
};
use itertools::iproduct;
use shapeproof::analysis::lemma::{self, Counts, Cut};
use shapeproof::analysis::run::{Control, Stopped};
use shapeproof::family::{Family, Overrides};
use shapeproof::kernel::Verdict;
use shapeproof::number::{NoAssumptions, Rational, Symbol};
use shapeproof::reader::lemma::Member;
use shapeproof::search::arithmetic::Regime;
use shapeproof::shape::pattern::SeparatorClause;
use shapeproof::shape::{Class, Shard, Weights};

fn counts(forall: &str, hypotheses: &str, claim: &str, most: usize) -> Counts {
    outcome(&state(
        &family(GRAPHS),
        forall,
        hypotheses,
        claim,
        &format!("max_vertices = {most}"),
    ))
    .counts()
}

#[test]
fn instances_and_tight_instances_are_counted_once_each() {
    let model = graphs();
    let weights = Weights::new(&model, &NoAssumptions);
    let proper = shapes(&model, Class::Proper, 3, None);
    let with_edges = proper.iter().filter(|a| a.labels() > 0);
    let tight = with_edges
        .clone()
        .filter(|a| a.leftmost(&weights).unwrap().len() == a.u().len())
        .count() as u64;
    let expected = Counts {
        instances: with_edges.count() as u64,
        tight,
    };
    assert_eq!(
        counts("a: proper", "labels > 0", "count(U) >= count(leftmost)", 3),
        expected
    );

    let pairs = iproduct!(&proper, &proper)
        .filter(|(a, b)| a.composes_with(&b.transpose()))
        .count();
    assert_eq!(
        counts(
            "a, b: proper",
            "",
            "1 < 2 or is_proper(compose(a, transpose(b)))",
            3
        )
        .instances,
        pairs as u64
    );
    let square = proper.iter().filter(|a| a.composes_with(a)).count();
    assert_eq!(
        counts("a: proper", "", "labels(compose(a, a)) >= 0", 3).instances,
        square as u64
    );
    let separators: usize = proper
        .iter()
        .map(|a| {
            a.vertices()
                .subsets()
                .filter(|set| a.is_separator(*set))
                .count()
        })
        .sum();
    assert_eq!(
        counts("a: proper;S: separator(a)", "", "count(S) >= 0", 3).instances,
        separators as u64
    );

    let (outer, inner) = (
        shapes(&model, Class::Left, 2, None),
        shapes(&model, Class::Shape, 2, None),
    );
    let patterns: usize = composable(&outer, &inner)
        .map(|parts| list(parts, SeparatorClause::Required(&weights)).len())
        .sum();
    assert_eq!(
        counts(
            "g, h: left;t: shape;P: pattern(g, t, h)",
            "",
            "ways(P) >= 1",
            2
        )
        .instances,
        patterns as u64
    );
}

#[test]
fn an_instance_counts_once_however_many_cases_it_needs() {
    let count = |claim| {
        outcome(&state(
            &family(TWO_TYPES),
            "a: proper",
            "",
            claim,
            "max_vertices = 3",
        ))
        .counts()
        .instances
    };
    assert_eq!(
        count("count(leftmost) <= count(vertices)"),
        count("labels >= 0")
    );
}

#[test]
fn the_counterexample_has_the_fewest_vertices_and_then_the_fewest_labels() {
    let outcome = outcome(&state(
        &family(GRAPHS),
        "a: proper",
        "",
        "all(v in vertices: deg(v) < 2)",
        "",
    ));
    let [Member::Shape(found)] = &outcome
        .examples
        .failing
        .first()
        .unwrap()
        .what
        .instance()
        .members[..]
    else {
        panic!()
    };
    assert!(found.is_isomorphic(&shape("| a-b b-c |")));
}

#[test]
fn every_order_of_the_weights_is_searched() {
    // False only where one column outweighs two rows and not three.
    let claim = "count(leftmost & row) != 2 or count(V & column) != 1 or count(U & row) != 2 or count(U & V) > 0 or m >= n^3 or m <= n^2";
    let refuted = outcome(&state(
        &family(TWO_TYPES),
        "a: proper",
        "",
        claim,
        "max_vertices = 3",
    ));
    let exponent = refuted
        .examples
        .failing
        .first()
        .unwrap()
        .what
        .instance()
        .point
        .get(Symbol(1));
    assert!(Rational::from(2) < exponent && exponent < Rational::from(3));

    let only_at_a_tie = state(
        &family(TWO_TYPES),
        "a: proper",
        "count(row) == 2;count(column) == 1",
        "weight(row) != weight(column)",
        "",
    );
    let refuted = outcome(&only_at_a_tie);
    assert_eq!(
        refuted
            .examples
            .failing
            .first()
            .unwrap()
            .what
            .instance()
            .point
            .get(Symbol(1)),
        2.into()
    );
}

#[test]
fn a_counterexample_meets_the_assumptions_with_their_constant_factors() {
    let half = Family::parse(
        "family.toml",
        "parameters = ['n', 'k']\nassume = ['k = n/2']",
        &Overrides::default(),
    )
    .unwrap();
    let refuted = outcome(&state(&half, "", "", "k << n", ""));
    assert_eq!(
        refuted
            .examples
            .failing
            .first()
            .unwrap()
            .what
            .instance()
            .point
            .factor(Symbol(1)),
        Rational::HALF.into()
    );
    // Exact powers would refute this, but the one point that is allowed does not.
    assert_eq!(
        outcome(&state(&half, "", "", "k < n", "")).verdict(),
        Verdict::Bounded
    );
}

#[test]
fn powers_are_searched_when_the_lemma_can_see_them() {
    let verdict = |claim| {
        outcome(&state(
            &family(GRAPHS),
            "a: proper",
            "",
            claim,
            "max_vertices = 2",
        ))
        .verdict()
    };
    assert_eq!(verdict("degree == count(U) + count(V)"), Verdict::Refuted);
    assert_eq!(verdict("degree >= count(U) + count(V)"), Verdict::Proved);
}

#[test]
fn hypotheses_that_nothing_meets_prove_nothing() {
    for (forall, hypotheses) in [
        ("a: middle", "count(U) > count(V)"),
        ("a: proper", "count(vertices) > 30"),
        ("", "1 > 2"),
    ] {
        let outcome = outcome(&state(
            &family(GRAPHS),
            forall,
            hypotheses,
            "1 <= 2",
            "max_vertices = 3",
        ));
        assert_eq!(
            (outcome.verdict(), outcome.counts().instances),
            (Verdict::Vacuous, 0)
        );
    }
}

#[test]
fn a_claim_without_a_value_is_undecided() {
    let outcome = outcome(&state(
        &family(GRAPHS),
        "a: proper",
        "",
        "labels / count(U) >= 0",
        "max_vertices = 2",
    ));
    assert_eq!(outcome.verdict(), Verdict::Undecided);
    assert!(
        outcome
            .unsettled()
            .unwrap()
            .reason
            .contains("division by zero")
    );
}

#[test]
fn a_variable_with_too_many_members_is_undecided() {
    let wide = format!(
        "shape('{} | |')",
        (0..40).map(|i| format!("u{i} ")).collect::<String>()
    );
    for forall in [
        format!("S: separator({wide})"),
        format!("P: overlap({wide}, shape('| |'), {wide})"),
    ] {
        let outcome = outcome(&state(&family(GRAPHS), &forall, "", "1 < 2", ""));
        assert!(
            outcome.verdict() == Verdict::Undecided
                && outcome.unsettled().unwrap().reason.contains("more than")
        );
    }
}

#[test]
fn the_search_goes_further_when_there_is_no_proof() {
    let reach = |claim| {
        outcome(&state(&family(GRAPHS), "a: middle", "", claim, ""))
            .counts()
            .instances
    };
    assert!(
        reach("automorphisms <= factorial(count(vertices))")
            > 4 * reach("count(U) <= count(vertices)")
    );
}

#[test]
fn a_stopped_search_claims_no_size() {
    let (file, control) = (
        state(&family(GRAPHS), "a: proper", "", "components < 9", ""),
        Control::default(),
    );
    control.interrupt();
    let outcome = lemma::test(
        written(&file),
        &Regime::new(Vec::new()).unwrap(),
        Shard::WHOLE,
        &control,
        &|_| {},
    )
    .unwrap();
    assert_eq!(
        (outcome.verdict(), outcome.cut),
        (Verdict::Undecided, Some(Cut::Stopped(Stopped::Interrupted)))
    );
    assert!(outcome.levels.is_empty());
}
