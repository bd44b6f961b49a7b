//! The kernel accepts good evidence about lemmas, and names the fault in bad evidence.

use super::{GRAPHS, HYPERGRAPHS, TWO_TYPES, family, outcome, shape, state, written};
use shapeproof::family::LemmaFile;
use shapeproof::kernel::arithmetic::{Cases, Proof, ProofError};
use shapeproof::kernel::counting::{CountingError, Tally};
use shapeproof::kernel::lemma::{Colour, CountProof, CutProof, Rejection, Step};
use shapeproof::number::{Point, Rational, Symbol};
use shapeproof::reader::lemma::{Certificate, Instance, LemmaError, Member, Proved, Refuted};
use shapeproof::search::lemma::prove;
use shapeproof::shape::pattern::SeparatorClause;
use shapeproof::shape::{Shape, VertexSet};
use std::collections::BTreeSet;

const PATTERN: &str = "g: left;t: shape;h: left;P: pattern(g, t, h)";
const TRADEOFF: &str = "norm(P) <= B(g) * norm(t) * B(h)";

struct Evidence {
    file: LemmaFile,
    certificate: Certificate,
    example: Instance,
}

fn lemma(forall: &str, hypotheses: &str, claim: &str) -> LemmaFile {
    state(
        &family(GRAPHS),
        forall,
        hypotheses,
        claim,
        "max_vertices = 1",
    )
}

impl Evidence {
    fn new(file: LemmaFile) -> Self {
        let certificate = prove(written(&file)).unwrap();
        let example = outcome(&file).examples.holding.first().unwrap().clone();
        assert!(Proved::check(written(&file), &certificate, &example, &[], |_| None).is_ok());
        Self {
            file,
            certificate,
            example,
        }
    }

    fn error_for(&self, other: &LemmaFile) -> Option<LemmaError> {
        Proved::check(
            written(other),
            &self.certificate,
            &self.example,
            &[],
            |_| None,
        )
        .err()
    }

    fn error_after(&self, change: impl FnOnce(&mut Vec<Step>)) -> Option<LemmaError> {
        let mut certificate = self.certificate.clone();
        let Cases::Case((_, steps)) = &mut certificate.cases else {
            panic!("the proof has cases")
        };
        change(steps);
        Proved::check(
            written(&self.file),
            &certificate,
            &self.example,
            &[],
            |_| None,
        )
        .err()
    }

    fn cut_error_after(&self, change: impl FnOnce(&mut CutProof)) -> Option<LemmaError> {
        self.error_after(|steps| match &mut steps[0] {
            Step::Cuts(proof) => change(proof),
            _ => panic!("the proof is by counting"),
        })
    }
}

#[test]
fn every_part_of_a_cut_proof_is_needed() {
    let evidence = Evidence::new(lemma(PATTERN, "", TRADEOFF));
    assert_eq!(
        evidence.error_after(Vec::clear),
        Some(LemmaError::Rejected(Rejection::Malformed))
    );
    assert_eq!(
        evidence.error_after(|steps| steps.push(steps[0].clone())),
        Some(LemmaError::Rejected(Rejection::Malformed))
    );
    assert_eq!(
        evidence.cut_error_after(|proof| proof.literal = 9),
        Some(LemmaError::Rejected(Rejection::Malformed))
    );
    for cut in 0..3 {
        let error = |change: &dyn Fn(&mut CutProof)| evidence.cut_error_after(change).unwrap();
        assert!(matches!(
            error(&|proof| drop(proof.cuts.remove(cut))),
            LemmaError::Rejected(Rejection::Overspent)
                | LemmaError::Rejected(Rejection::ForgottenPredicate)
        ));
        assert_eq!(
            error(&|proof| proof.cuts[cut].1.colours.truncate(5)),
            LemmaError::Rejected(Rejection::Malformed)
        );
        assert_eq!(
            error(&|proof| proof.cuts[cut].1.minimum = 99),
            LemmaError::Rejected(Rejection::Malformed)
        );
        assert_eq!(
            error(&|proof| proof.cuts[cut].0 = (-1).into()),
            LemmaError::Rejected(Rejection::NegativeMultiplier)
        );
        assert_eq!(
            error(&|proof| proof.cuts[cut].1.colours.fill(Colour::Right)),
            LemmaError::Rejected(Rejection::SourceOnRight)
        );
        assert_eq!(
            error(&|proof| proof.cuts[cut].1.colours.fill(Colour::Left)),
            LemmaError::Rejected(Rejection::SinkOnLeft)
        );
        assert_eq!(
            error(&|proof| proof.cuts[cut].1.colours.fill(Colour::In)),
            LemmaError::Rejected(Rejection::Overspent)
        );
    }
}

#[test]
fn a_changed_colour_breaks_each_rule_of_a_cut() {
    let evidence = Evidence::new(lemma(
        "a, b: proper",
        "",
        "norm(compose(a, b)) <= norm(a) * norm(b)",
    ));
    let mut classes = 0;
    assert_eq!(
        evidence.cut_error_after(|proof| classes = proof.cuts[0].1.colours.len()),
        None
    );
    let changes = itertools::iproduct!(
        (0..classes).step_by(3),
        [Colour::Left, Colour::In, Colour::Right]
    );
    let errors = changes.filter_map(|(class, colour)| {
        evidence.cut_error_after(|proof| proof.cuts[0].1.colours[class] = colour)
    });
    let expected = [
        LemmaError::Rejected(Rejection::SourceOnRight),
        LemmaError::Rejected(Rejection::SinkOnLeft),
        LemmaError::Rejected(Rejection::EdgeAcross),
        LemmaError::Rejected(Rejection::Overspent),
    ];
    assert_eq!(
        errors.map(|e| e.to_string()).collect::<BTreeSet<_>>(),
        expected.map(|e| e.to_string()).into()
    );
}

#[test]
fn a_proof_must_keep_the_predicates_that_it_speaks_of() {
    let evidence = Evidence::new(lemma(
        "a: shape;S: separator(a)",
        "",
        "count(U & V - S) == 0",
    ));
    assert_eq!(
        evidence.cut_error_after(|proof| proof.predicates.clear()),
        Some(LemmaError::Rejected(Rejection::ForgottenPredicate))
    );
}

#[test]
fn a_hypothesis_may_only_be_added() {
    let evidence = Evidence::new(lemma(
        "a: shape",
        "count(U) <= count(V)",
        "count(U - V) <= count(V - U)",
    ));
    assert_eq!(
        evidence.cut_error_after(|proof| proof.helper = None),
        Some(LemmaError::Rejected(Rejection::Overspent))
    );
    assert_eq!(
        evidence.cut_error_after(|proof| proof.helper = Some(((-1).into(), 0))),
        Some(LemmaError::Rejected(Rejection::NegativeMultiplier))
    );
    assert_eq!(
        evidence.cut_error_after(|proof| proof.helper = Some((1.into(), 7))),
        Some(LemmaError::Rejected(Rejection::Malformed))
    );
}

#[test]
fn a_squeeze_may_not_spend_more_than_its_minima() {
    let evidence = Evidence::new(lemma(
        "a: shape",
        "",
        "leftmost(left_part(a)) == V(left_part(a))",
    ));
    assert_eq!(
        evidence.cut_error_after(|proof| proof.squeezes.clear()),
        Some(LemmaError::Rejected(Rejection::Overspent))
    );
    assert_eq!(
        evidence.cut_error_after(|proof| proof.squeezes[0][0].colours.fill(Colour::In)),
        Some(LemmaError::Rejected(Rejection::Overspent))
    );
    assert_eq!(
        evidence.cut_error_after(|proof| proof.squeezes[0][0].colours.fill(Colour::Right)),
        Some(LemmaError::Rejected(Rejection::SourceOnRight))
    );
}

#[test]
fn a_proof_does_not_serve_another_statement() {
    let evidence = Evidence::new(lemma(PATTERN, "", TRADEOFF));
    let overlap = PATTERN.replace("pattern", "overlap");
    assert!(matches!(
        evidence.error_for(&lemma(&overlap, "", TRADEOFF)),
        Some(LemmaError::Rejected(Rejection::Malformed))
    ));
    assert_eq!(
        evidence.error_for(&lemma(PATTERN, "", "norm(P) <= B(g) * norm(t)")),
        Some(LemmaError::Rejected(Rejection::Overspent))
    );

    let evidence = Evidence::new(lemma("a: shape", "", "count(U) < count(vertices) + 1"));
    let other = |claim| evidence.error_for(&lemma("a: shape", "", claim));
    assert_eq!(
        other("count(U) < count(vertices) + 1 - labels"),
        Some(LemmaError::Rejected(Rejection::WrongConstant))
    );
    assert_eq!(
        other("count(U) * count(V) < count(vertices) + 1"),
        Some(LemmaError::Rejected(Rejection::NotLinear))
    );
    assert_eq!(
        other("count(U) < count(vertices)"),
        Some(LemmaError::ClaimFails)
    );
}

#[test]
fn a_weak_proof_does_not_give_a_strict_claim() {
    let mut evidence = Evidence::new(lemma("a: shape", "", "count(U) <= count(vertices)"));
    evidence.example.members = vec![Member::Shape(shape("| w |"))];
    assert_eq!(
        evidence.error_for(&lemma("a: shape", "", "count(U) < count(vertices)")),
        Some(LemmaError::Rejected(Rejection::WrongConstant))
    );
}

#[test]
fn a_counting_proof_is_checked_against_rebuilt_facts() {
    let claim = "labels >= count(interior)";
    let evidence = Evidence::new(lemma(
        "a: proper",
        "all(v in interior: even(deg(v)))",
        claim,
    ));
    let emptied = evidence.error_after(|steps| {
        steps[0] = Step::Counts(CountProof {
            literal: 1,
            facts: Vec::new(),
            parity: false,
            cases: Cases::Case(Proof::Combination(Vec::new())),
        })
    });
    assert_eq!(
        emptied,
        Some(LemmaError::Rejected(Rejection::Arithmetic(
            ProofError::NotStrict
        )))
    );
    let misaimed = evidence.error_after(|steps| {
        steps[0] = Step::Counts(CountProof {
            literal: 9,
            facts: Vec::new(),
            parity: false,
            cases: Cases::Case(Proof::Combination(Vec::new())),
        })
    });
    assert_eq!(misaimed, Some(LemmaError::Rejected(Rejection::Malformed)));
    assert!(matches!(
        evidence.error_for(&lemma(
            "a: proper",
            "all(v in interior: odd(deg(v)))",
            claim
        )),
        Some(LemmaError::Rejected(Rejection::Arithmetic(_)))
    ));
}

/// Each interior vertex costs n, and each edge gains k.
fn weighed(assumption: &str, hypothesis: &str, claim: &str) -> LemmaFile {
    let family = family(&format!(
        "parameters = ['n', 'k']\nassume = ['{assumption}']"
    ));
    state(&family, "a: proper", hypothesis, claim, "max_vertices = 1")
}

const DECAYS: &str = "exponent(n^count(interior) / k^labels) <= 0";

#[test]
fn a_tally_proves_what_check_would_and_no_near_miss() {
    let even = "all(v in interior: even(deg(v)))";
    let evidence = Evidence::new(weighed("k >= n", even, DECAYS));
    let with = |change: fn(&mut Tally)| {
        evidence.error_after(|steps| match &mut steps[0] {
            Step::Tally(CountProof {
                cases: Cases::Case(tally),
                ..
            }) => change(tally),
            other => panic!("{other:?}"),
        })
    };
    let rejected = |error| Some(LemmaError::Rejected(Rejection::Counting(error)));
    assert_eq!(with(|_| {}), None);
    assert_eq!(
        with(|tally| drop(tally.steps.pop())),
        rejected(CountingError::Unfinished)
    );
    assert_eq!(
        with(|tally| tally.facts[0].fact = "999".into()),
        rejected(CountingError::UnknownFact("999".into()))
    );
    let strict = weighed(
        "k >= n",
        even,
        "exponent(n^count(interior) / k^labels) < count(U)",
    );
    let misses = [
        strict,
        weighed(
            "k >= n",
            even,
            "exponent(n^count(vertices) / k^labels) <= 0",
        ),
        weighed("k >= n", "all(v in interior: odd(deg(v)))", DECAYS),
        weighed("k >= n^(99/100)", even, DECAYS),
    ];
    for miss in &misses {
        assert!(evidence.error_for(miss).is_some() && prove(written(miss)).is_none());
    }
    let product = weighed(
        "k >= n",
        even,
        "exponent(n^(count(interior) * labels) / k^labels) <= 0",
    );
    assert!(evidence.error_for(&product).is_some());
}

#[test]
fn a_case_of_the_parameters_may_not_speak_of_a_count() {
    let mut evidence = Evidence::new(lemma("a: shape", "", "count(U) <= count(vertices)"));
    let case = evidence.certificate.cases.clone();
    evidence.certificate.cases = Cases::Split {
        on: Symbol(1).into(),
        branches: Box::new([case.clone(), case.clone(), case]),
    };
    let error = evidence.error_for(&evidence.file);
    assert_eq!(error, Some(LemmaError::Rejected(Rejection::Malformed)));
}

fn refutation_error(file: &LemmaFile, members: Vec<Member>) -> Option<LemmaError> {
    Refuted::check(
        written(file),
        Instance {
            point: Point::default(),
            members,
        },
    )
    .err()
}

#[test]
fn a_counterexample_must_be_an_instance_of_the_statement_as_written() {
    let one = |text: &str| vec![Member::Shape(shape(text))];
    let file = lemma("a: middle", "count(U) > 0", "labels == 0");
    assert_eq!(refutation_error(&file, one("u | u-v | v")), None);
    assert_eq!(
        refutation_error(&file, one("u | | u")),
        Some(LemmaError::Rejected(Rejection::ClaimHolds))
    );
    assert_eq!(
        refutation_error(&file, one("| a-b |")),
        Some(LemmaError::FalseHypothesis(0))
    );
    assert_eq!(
        refutation_error(&file, Vec::new()),
        Some(LemmaError::OutsideClass(0))
    );
    assert_eq!(
        refutation_error(&file, vec![Member::Natural(1)]),
        Some(LemmaError::OutsideClass(0))
    );
    for (class, text) in [
        ("middle", "u | u-w |"),
        ("left", "u | u-v | v"),
        ("proper", "| a-b a-b |"),
        ("gamma", "u | | u"),
    ] {
        let file = lemma(&format!("a: {class}"), "", "labels < 0");
        assert_eq!(
            refutation_error(&file, one(text)),
            Some(LemmaError::OutsideClass(0)),
            "{class}"
        );
    }
    let file = lemma("a: shape", "", "labels < 0 and is_proper(compose(a, a))");
    assert_eq!(
        refutation_error(&file, one("u | |")),
        Some(LemmaError::NotComposable)
    );
}

#[test]
fn a_counterexample_must_lie_in_the_model() {
    let other = family(HYPERGRAPHS);
    for text in ["| a-a |", "| x:large |"] {
        let foreign = Member::Shape(Shape::parse(text, other.model()).unwrap());
        assert_eq!(
            refutation_error(&lemma("a: shape", "", "labels < 0"), vec![foreign]),
            Some(LemmaError::OutsideClass(0))
        );
    }
    let edge = shape("| a-b |");
    let labelled = edge.with_edges([edge.edges()[0].with_label(2)]).unwrap();
    assert_eq!(
        refutation_error(
            &lemma("a: shape", "", "labels < 2"),
            vec![Member::Shape(labelled)]
        ),
        Some(LemmaError::OutsideClass(0))
    );
    for (class, member) in [("type", Member::Type(1)), ("kind", Member::Kind(1))] {
        let file = lemma(&format!("x: {class}"), "", "1 < 0");
        assert_eq!(
            refutation_error(&file, vec![member]),
            Some(LemmaError::OutsideClass(0))
        );
    }
}

#[test]
fn separators_and_patterns_must_be_what_they_are_said_to_be() {
    let file = lemma("a: shape;S: separator(a)", "", "count(S) > 5");
    let with = |set: VertexSet| {
        refutation_error(
            &file,
            vec![Member::Shape(shape("u | u-v | v")), Member::Separator(set)],
        )
    };
    assert_eq!(with(VertexSet::single(0)), None);
    assert_eq!(with(VertexSet::EMPTY), Some(LemmaError::OutsideClass(1)));
    assert_eq!(with(VertexSet::first(3)), Some(LemmaError::OutsideClass(1)));

    let parts = ["u | |", "| |", "a b | |"].map(shape);
    let overlap = super::patterns::list(parts.each_ref(), SeparatorClause::Dropped).remove(0);
    let members: Vec<_> = parts
        .map(Member::Shape)
        .into_iter()
        .chain([Member::Pattern(overlap)])
        .collect();
    assert_eq!(
        refutation_error(
            &lemma(&PATTERN.replace("pattern", "overlap"), "", TRADEOFF),
            members.clone()
        ),
        None
    );
    assert_eq!(
        refutation_error(&lemma(PATTERN, "", TRADEOFF), members),
        Some(LemmaError::OutsideClass(3))
    );
}

#[test]
fn a_counterexample_must_meet_the_assumptions() {
    let file = state(&family(TWO_TYPES), "", "", "m >> 1", "");
    let point = Point::from_iter([(Symbol(1), Rational::from(-1))]);
    let error = Refuted::check(
        written(&file),
        Instance {
            point,
            members: Vec::new(),
        },
    )
    .err();
    assert_eq!(error, Some(LemmaError::OutsideAssumptions));
}
