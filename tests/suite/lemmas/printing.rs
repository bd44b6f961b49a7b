//! Printed proofs: what they say, and that their tables are true of every class.

use crate::support::{File, shapeproof};
use itertools::Itertools;

/// The proof of one lemma, with runs of spaces made one.
fn proof(head: &str, forall: &str, hypotheses: &str, claim: &str) -> String {
    let file = File::new(&format!(
        "{head}\n[[lemma]]\nname = 'A'\nforall = [{forall}]\nwhere = [{hypotheses}]\n\
         claim = '{claim}'\nmax_vertices = 2\nmax_labels = 2"
    ));
    let run = shapeproof(&["test", file.path(), "--proof"]);
    let (_, proof) = run.stdout.split_once("Proof.").expect(&run.stdout);
    let mut lines = proof.lines().map(|line| line.split_whitespace().join(" "));
    lines.join("\n")
}

fn assert_says(proof: &str, lines: &[&str]) {
    for line in lines {
        assert!(proof.contains(line), "{line}\n\n{proof}");
    }
}

#[test]
fn a_count_is_defined_and_a_fact_stated_before_its_multiplier_is_given() {
    let proof = proof(
        "family = 'tensor-pca'",
        "'t: middle'",
        "'all(v in interior: deg(v) >= 6)'",
        "2 * count(interior) <= labels",
    );
    let place = |words| {
        proof
            .find(words)
            .unwrap_or_else(|| panic!("{words}\n{proof}"))
    };
    assert!(
        place("x1 = count(") < place("Degrees add up to labels: sum(v in vertices(t): deg(v))")
    );
    assert!(place("Degrees add up to labels") < place("1/3*("));
    assert!(
        !proof.contains("forest") && !proof.contains("U(t) is a minimum"),
        "{proof}"
    );
}

#[test]
fn a_cut_has_a_table_and_a_reason_for_being_a_separator() {
    let proof = proof(
        "",
        "'a: shape', 'T: separator(a)'",
        "",
        "count(leftmost) <= count(T)",
    );
    assert_says(
        &proof,
        &[
            "T & R1 in 1\nR1 - T left 0\n",
            "since each edge of edges(a) with an end in R1 - T has all its ends in R1",
            "count(C1) >= count(S1)",
            "count(C1) <= count(T)",
        ],
    );
}

#[test]
fn a_table_does_not_assume_the_inequality_that_it_contradicts() {
    let claim = "exponent(norm(t) * (1/(n*k))^count(vertices - U)) <= 0";
    let proof = proof(
        "family = 'denser-subgraph'\nassume = ['k >> 1']",
        "'t: middle'",
        "",
        claim,
    );
    assert_says(&proof, &["U(t) 0", "vertices(t) - U(t) 1/2 + exponent(k)"]);
}

#[test]
fn our_names_give_way_to_the_users() {
    let proof = proof(
        "",
        "'C: shape', 'S: separator(C)'",
        "",
        "count(leftmost(C)) <= count(S)",
    );
    assert_says(&proof, &["count(X1) >= count(K1)"]);
    let proof = self::proof("", "'x1: left'", "", "count(vertices - U) <= count(edges)");
    assert_says(&proof, &["y3 = count(edges(x1))"]);
}

#[test]
fn each_proved_lemma_on_parts_and_separators_has_a_proof_that_ends() {
    for file in ["rules/composition.toml", "rules/separators.toml"] {
        let run = shapeproof(&[
            "test",
            file,
            "--proof",
            "--max-vertices",
            "2",
            "--max-labels",
            "1",
        ]);
        let lemmas = run.stdout.split("\nLemma (").skip(1).collect_vec();
        assert!(lemmas.len() > 5, "{}", run.stdout);
        for lemma in lemmas {
            let last = lemma.trim_end().lines().last().unwrap();
            let endings = ["contradicts (F", "no case is left", "is false."];
            assert!(endings.iter().any(|own| last.contains(own)), "{lemma}");
        }
    }
}
