//! Proofs for people and obligations for z3, and z3 as the prover's twin.

use super::prover::{Problem, bilinear_problem, follows, linear_problem};
use super::{fact, facts, polynomial, samples};
use crate::support::run_program;
use itertools::Itertools;
use shapeproof::kernel::arithmetic::{Proof, Term};
use shapeproof::number::Symbols;
use shapeproof::render::proof::proof_document;
use shapeproof::render::smtlib::obligation;
use shapeproof::search::arithmetic::prove;

fn symbols(constants: &[&str]) -> Symbols {
    Symbols::new(
        vec!["n".into()],
        constants.iter().map(|&name| name.into()).collect(),
    )
}

#[test]
fn a_proof_reads_as_a_sum_with_reasons() {
    let (goal, given) = (fact("a*b + 2*b > 0"), facts("a >= 0, b > 0"));
    let reasons = ["first".into(), "second".into()];
    let proof = prove(&goal, &given).unwrap();
    let text = proof_document(
        &goal,
        &given,
        &reasons,
        &proof,
        &symbols(&["a", "b"]),
        &Default::default(),
    )
    .to_text();
    assert!(
        text.contains("first; second") && text.contains("one is positive"),
        "{text}"
    );
}

#[test]
fn a_proof_by_cases_names_them() {
    let term = Term {
        multiplier: 1.into(),
        facts: vec![0, 0],
        square: None,
    };
    let side = || Box::new(Proof::Combination(vec![term.clone()]));
    let proof = Proof::Split {
        on: polynomial("a"),
        non_negative: side(),
        negative: side(),
    };
    let text = proof_document(
        &fact("a*a >= 0"),
        &[],
        &[],
        &proof,
        &symbols(&["a"]),
        &Default::default(),
    )
    .to_text();
    assert!(
        text.contains("Case 1: a >= 0") && text.contains("Case 2: a < 0"),
        "{text}"
    );
}

#[test]
fn an_obligation_denies_its_goal_and_keeps_names_as_text() {
    let text = obligation(
        "one\n(exit)",
        &fact("a > 0"),
        &facts("2*a >= 1/3"),
        &symbols(&["λ|x"]),
    );
    let expected = "; one (exit)\n(set-logic QF_LRA)\n(declare-const |__x.1| Real)\n\
        (assert (>= (+ (- (/ 1 3)) (* 2 |__x.1|)) 0))\n(assert (not (> |__x.1| 0)))\n(check-sat)\n(reset)\n";
    assert_eq!(text, expected);
}

#[test]
#[ignore = "needs z3"]
fn the_prover_agrees_with_z3() {
    let problems = [
        samples(linear_problem(), 500),
        samples(bilinear_problem(), 500),
    ]
    .concat();
    let symbols = symbols(&["and", "not", "x", "x", "Real"]);
    let export = |(goal, given): &Problem| obligation("generated", goal, given, &symbols);
    let answers = run_program(
        "z3",
        &["-in", "-t:2000"],
        &problems.iter().map(export).join(""),
    )
    .stdout;
    let mut compared = 0;
    for ((goal, given), answer) in problems.iter().zip_eq(answers.lines()) {
        if let Some(ours) = follows(goal, given).filter(|_| answer != "unknown") {
            assert_eq!(
                answer,
                if ours { "unsat" } else { "sat" },
                "{goal:?} from {given:?}"
            );
            compared += 1;
        }
    }
    assert!(compared >= 980, "only {compared} were decided by both");
}
