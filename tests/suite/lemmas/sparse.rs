//! `norm` is the bound for the model's input, wherever it is written.

use super::{family, outcome, state};
use crate::support::{File, shapeproof};
use shapeproof::kernel::Verdict::{Proved, Refuted};

fn bits(assumption: &str) -> String {
    format!(
        "parameters = ['n', 'p']\nassume = ['{assumption}']\nvertex.node.size = 'n'\n\
         edge.edge = {{ ends = ['node', 'node'], input = 'bernoulli(p)' }}"
    )
}

#[test]
fn lemmas_use_the_biased_bound() {
    let sparse = family(&bits("1/n << p << 1"));
    let dense = family(&bits("n >> 1").replace("bernoulli(p)", "bernoulli(1/3)"));
    for (forall, claim, if_sparse, if_dense) in [
        ("", "norm('u v | u-v | u v') <= 1", Refuted, Proved),
        (
            "",
            "exponent(norm('u v | u-v | u v')) == -exponent(p)/2",
            Proved,
            Refuted,
        ),
        (
            "a: proper",
            "norm(a) <= n^(count(vertices - (U & V))/2)",
            Refuted,
            Proved,
        ),
        (
            "a: middle",
            "norm(a) == n^(count(vertices - U)/2)",
            Refuted,
            Proved,
        ),
    ] {
        for (family, verdict) in [(&sparse, if_sparse), (&dense, if_dense)] {
            let file = state(family, forall, "", claim, "max_vertices = 3");
            assert_eq!(outcome(&file).verdict(), verdict, "{claim}");
        }
    }
}

#[test]
fn a_column_is_the_same_bound_under_a_name_of_its_own() {
    let file = File::new(&(bits("1/n << p << 1") + "\n[let]\nproduct = '2'"));
    let columns = ["norm", "norm^2", "norm^2", "product"].map(|name| ["--column", name]);
    let table = [
        "table",
        "u v | u-v | u v",
        "--format",
        "csv",
        "--family",
        file.path(),
    ];
    let run = shapeproof(&[&table[..], columns.as_flattened()].concat());
    let lines: Vec<_> = run.stdout.lines().collect();
    assert_eq!(
        lines[0], "shape,separator,norm,norm^2,product (column)",
        "{run:?}"
    );
    assert!(lines[1].ends_with(",1/sqrt(p),1/p,2"), "{run:?}");
}

/// The entry of a single edge is as large as 1/sqrt(1 − p).
const NEAR_ONE: &str = "count(edges) <= 1000 or norm(a) <= n^(count(vertices)/2)";

#[test]
fn a_lemma_file_may_put_p_near_one_or_keep_it_away() {
    let model = File::new(&bits("n >> 1"));
    let edge = "norm('u v | u-v | u v') << n";
    for (assumption, forall, claim, verdict) in [
        ("p = 1 - 1/n^5", "'a: proper'", NEAR_ONE, "bounded"),
        ("1/3 <= p <= 2/3", "'a: proper'", NEAR_ONE, "proved"),
        ("p = 1 - 1/n^5", "", edge, "refuted"),
        ("p = 1 - 1/n", "", edge, "proved"),
        ("1/3 <= p <= 2/3", "", edge, "proved"),
    ] {
        let file = File::new(&format!(
            "assume = '{assumption}'\n[[lemma]]\nname = 'x'\nforall = [{forall}]\n\
             claim = {claim:?}\nmax_vertices = 2"
        ));
        let options = ["--family", model.path(), "--format", "json"];
        let run = shapeproof(&[&["test", file.path()], &options[..]].concat());
        let found = &run.json()["lemmas"][0]["verdict"];
        assert_eq!(found, verdict, "{assumption}: {claim}");
    }
}

#[test]
fn no_proof_takes_p_to_be_balanced_from_its_power_alone() {
    for (assumption, is_proved) in [("p >> 1/n^5", false), ("1/3 <= p <= 2/3", true)] {
        let mut family = family(&bits(assumption));
        // An assumption that comes after the model is read gives 1 − p no power of its own.
        let later = "assume = 'p >= 1/3'\n[[lemma]]\nname = 'x'\nclaim = 'true'";
        family = shapeproof::family::LemmaFile::parse_for(&family, "later.toml", later)
            .unwrap()
            .family;
        let file = state(&family, "a: proper", "", NEAR_ONE, "max_vertices = 2");
        assert_eq!(
            outcome(&file).verdict() == Proved,
            is_proved,
            "{assumption}"
        );
    }
}
