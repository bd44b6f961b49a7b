//! `check`, `verify` and `new` from the command line.

use super::{DENSER, SAFE, edited, graphs};
use crate::support::{File, run_program, shapeproof};
use serde_json::json;
use shapeproof::family::built_in_families;

#[test]
fn verdicts_have_their_exit_status_and_certificates_verify() {
    for (name, verdict, status) in [
        ("tensor-pca", "proved", 0),
        ("planted-clique", "refuted", 1),
        ("fixed-size", "refuted", 1),
    ] {
        let certificate = File::empty();
        let run = shapeproof(&[
            "check",
            name,
            "--format",
            "json",
            "--certificate",
            certificate.path(),
        ]);
        assert_eq!(
            (run.status, &run.json()["verdict"]),
            (Some(status), &json!(verdict))
        );
        let names: Vec<_> = run.json()["conditions"]
            .as_array()
            .unwrap()
            .iter()
            .map(|c| c["name"].clone())
            .collect();
        assert_eq!(names, ["1", "2", "3", "truncation"]);
        let run = shapeproof(&["verify", name, certificate.path(), "--format", "json"]);
        assert_eq!(
            (run.status, &run.json()["verdict"]),
            (Some(0), &json!(verdict))
        );
        assert_eq!(
            shapeproof(&["verify", "sparse-pca", certificate.path()]).status,
            Some(1)
        );
    }
    let capped = graphs(
        SAFE,
        &format!("{DENSER} * (labels <= 99)"),
        "multilinear",
        "rademacher",
    );
    let capped = File::new(capped.source().text());
    assert_eq!(
        shapeproof(&["check", capped.path(), "--max-vertices", "2"]).status,
        Some(3)
    );
    assert_eq!(
        shapeproof(&["verify", "tensor-pca", File::new("{").path()]).status,
        Some(2)
    );
}

#[test]
fn contradictory_assumptions_and_mere_models_are_errors() {
    let run = shapeproof(&["check", "tensor-pca", "--assume", "lambda = n^(3/4)"]);
    assert!(
        run.status == Some(2) && run.stderr.contains("contradictory"),
        "{run:?}"
    );
    assert_eq!(
        shapeproof(&["check", "tensor-pca", "--at", "lambda = n"]).status,
        Some(2)
    );
    assert_eq!(shapeproof(&["check", "ellipsoid"]).status, Some(2));
}

#[test]
fn the_starter_file_is_proved() {
    let starter = File::new(&shapeproof(&["new"]).stdout);
    assert_eq!(shapeproof(&["check", starter.path()]).status, Some(0));
    assert!(shapeproof(&["new", "mpw"]).stdout.contains("omega"));
    assert_eq!(shapeproof(&["new", "mpv"]).status, Some(2));
}

#[test]
#[ignore = "needs z3"]
fn z3_confirms_the_obligations_and_finds_a_model_for_a_false_one() {
    let answers = |family: &str| {
        let script = File::empty();
        shapeproof(&["check", family, "--smtlib", script.path()]);
        run_program("z3", &["-smt2", script.path()], "").stdout
    };
    for (name, _) in built_in_families().iter().filter(|(name, text)| {
        text.contains("# Region:") && shapeproof(&["check", name]).status == Some(0)
    }) {
        let answers = answers(name);
        assert!(
            answers.lines().count() > 3 && answers.lines().all(|line| line == "unsat"),
            "{name}: {answers}"
        );
    }
    let on_face = File::new(edited("tensor-pca", "eps > 0", "eps >= 0").source().text());
    assert_eq!(answers(on_face.path()).lines().last(), Some("sat"));
}
