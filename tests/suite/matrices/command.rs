use crate::support::{File, shapeproof};
use serde_json::{Value as Json, json};
use shapeproof::analysis::conditions::merge_surveys as merge;

#[test]
fn entries_are_coefficients_over_automorphisms() {
    let run = shapeproof(&[
        "matrices",
        "planted-clique",
        "--tau",
        "a b | a-b | a b",
        "--row",
        "a b | | a b",
        "--format",
        "json",
    ]);
    let matrices = &run.json()["matrices"][0];
    assert_eq!(
        (&matrices["H_U"], &matrices["H_tau"]),
        (&json!([["k^2/(2*n^2)"]]), &json!([["k^2/(4*n^2)"]]))
    );
}

#[test]
fn shapes_of_the_wrong_class_are_refused() {
    for (option, value, message) in [
        ("--tau", "u | | u", "middle shape"),
        ("--gamma", "u | u-v | v", "left shape"),
        ("--row", "u | u-v | v", "row 1 is not a left shape"),
        ("--separator", "u^2", "power 1"),
        ("--max-vertices", "500", "500"),
    ] {
        let run = shapeproof(&["matrices", "communities", option, value]);
        assert!(
            run.status == Some(2) && run.stderr.contains(message),
            "{run:?}"
        );
    }
    assert_eq!(shapeproof(&["matrices", "ellipsoid"]).status, Some(2));
}

#[test]
fn the_status_tells_the_verdict() {
    assert_eq!(
        shapeproof(&["matrices", "fixed-size", "--decide"]).status,
        Some(1)
    );
    assert_eq!(
        shapeproof(&["matrices", "communities", "--decide", "--max-vertices", "2"]).status,
        Some(3)
    );
}

#[test]
fn shards_and_threads_do_not_change_the_result() {
    let late =
        File::new("parameters = ['n']\ncoefficient = 'n^(-count(vertices)) + (count(edges) == 5)'");
    for family in [
        &["communities"][..],
        &["communities", "--set", "c=1/2"],
        &["planted-clique"],
        &[late.path()],
    ] {
        let run = |more: &[&str]| {
            let fixed = [
                "--decide",
                "--max-vertices",
                "3",
                "--max-labels",
                "3",
                "--format",
                "json",
            ];
            shapeproof(&[&["matrices"], family, &fixed, more].concat()).json()
        };
        let whole = run(&["--threads", "1"]);
        assert_eq!(run(&["--threads", "3"]), whole);
        let part = |shard| {
            let mut part: Json = run(&["--shard", shard]);
            assert_eq!(
                part.as_object_mut().unwrap().shift_remove("shard").unwrap()["finished"],
                true
            );
            part
        };
        assert_eq!(
            merge(["1/3", "2/3", "3/3"].map(part).into())
                .unwrap()
                .to_string(),
            whole.to_string()
        );
    }
}

#[test]
fn a_time_limit_ends_a_long_elimination() {
    // The conditions hold, so no refutation can race with the limit.
    let heavy = File::new(
        "parameters = ['n']\ncoefficient = 'n^(-9*count(vertices) - labels) * prod(v in vertices: 1/(n + deg(v) + power(v)))'",
    );
    let run = shapeproof(&[
        "matrices",
        heavy.path(),
        "--decide",
        "--max-vertices",
        "5",
        "--time-limit",
        "200ms",
    ]);
    assert!(
        run.status == Some(3) && run.stdout.contains("time budget"),
        "{run:?}"
    );
}
