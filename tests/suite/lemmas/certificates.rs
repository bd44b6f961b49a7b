//! Stored evidence on lemmas is checked again, in `verify` and in `merge`.

use crate::support::{File, shapeproof};
use serde_json::{Value as Json, json};
use shapeproof::{Control, Lemmas, Shard, TestOptions, Verdict};

const LEMMAS: &str = include_str!("../../stored/2/lemmas.toml");

const SMALL: &str = r#"
    [[lemma]]
    name = "counted"
    forall = ["a: proper"]
    claim = "count(interior) <= 2 * labels"
    max_vertices = 2
    [[lemma]]
    name = "false"
    forall = ["a: shape", "S: separator(a)"]
    claim = "count(S) == 0 or labels == 0"
    max_vertices = 2
    expect = "refuted"
"#;

fn certified(text: &str) -> (Lemmas, Json) {
    let lemmas = Lemmas::parse(text).unwrap();
    let certificate = lemmas.test().unwrap().certificate().unwrap();
    (lemmas, serde_json::from_str(&certificate).unwrap())
}

fn is_valid(lemmas: &Lemmas, certificate: &str) -> bool {
    lemmas
        .verify("it", certificate, None)
        .is_ok_and(|own| own.is_valid())
}

/// The JSON pointer of each value within `json`.
fn places(json: &Json, at: String, found: &mut Vec<String>) {
    match json {
        Json::Array(all) => all
            .iter()
            .zip(0..)
            .for_each(|(own, i)| places(own, format!("{at}/{i}"), found)),
        Json::Object(all) => all
            .iter()
            .for_each(|(key, own)| places(own, format!("{at}/{key}"), found)),
        _ => {}
    }
    found.push(at);
}

#[test]
fn what_test_writes_verify_accepts_and_for_no_other_file() {
    let (file, certificate) = (
        File::new(LEMMAS),
        tempfile::NamedTempFile::with_suffix(".json").unwrap(),
    );
    let certificate = certificate.path().to_str().unwrap();
    let run = shapeproof(&["test", file.path(), "--certificate", certificate]);
    assert_eq!(run.status, Some(0), "{run:?}");
    let verify = |file: &str, more: &[&str]| {
        shapeproof(&[&["verify", file, certificate, "--format", "json"], more].concat())
    };
    let run = verify(file.path(), &[]);
    let shown: Vec<_> = run.json()["lemmas"]
        .as_array()
        .unwrap()
        .iter()
        .map(|own| own["verdict"].clone())
        .collect();
    assert_eq!(
        (run.status, json!(shown)),
        (
            Some(0),
            json!([
                "proved",
                "proved",
                "proved",
                "proved",
                "refuted",
                "undecided"
            ])
        )
    );
    let other = File::new(&LEMMAS.replace("vertices - U)\"", "vertices - V)\""));
    assert_eq!(verify(other.path(), &[]).status, Some(1));
    assert_eq!(verify(file.path(), &["--assume", "n >> 1"]).status, Some(1));
    assert_eq!(verify("tensor-pca", &[]).status, Some(1));
    let empty = File::empty();
    assert_eq!(
        shapeproof(&["verify", file.path(), empty.path()]).status,
        Some(2)
    );
}

#[test]
fn the_stored_certificate_of_version_2_verifies() {
    let run = shapeproof(&[
        "verify",
        "tests/stored/2/lemmas.toml",
        "tests/stored/2/lemmas.json",
    ]);
    assert_eq!(run.status, Some(0), "{run:?}");
}

#[test]
fn an_emptied_or_truncated_certificate_is_not_valid() {
    let (lemmas, good) = certified(SMALL);
    let text = good.to_string();
    assert!(is_valid(&lemmas, &text));
    assert!((0..text.len()).all(|end| !is_valid(&lemmas, &text[..end])));
    let proof = "/files/0/lemmas/0/evidence/proof/certificate";
    for (place, empty) in [
        ("/files".to_owned(), json!([])),
        ("/files/0/lemmas".to_owned(), json!([])),
        ("/files/0/lemmas/0/evidence".to_owned(), json!(null)),
        (
            "/files/0/lemmas/1/evidence/counterexample/what/members".to_owned(),
            json!([]),
        ),
        ("/files/0/lemmas/1/verdict".to_owned(), json!("proved")),
        ("/version".to_owned(), json!(4)),
        (format!("{proof}/facts"), json!([])),
        (format!("{proof}/cases/case/1"), json!([])),
    ] {
        let mut bad = good.clone();
        *bad.pointer_mut(&place).unwrap() = empty;
        assert!(!is_valid(&lemmas, &bad.to_string()), "{place}");
    }
}

/// Some changes leave a valid proof, but none may panic, or prove a false neighbour.
#[test]
fn no_corruption_proves_a_false_claim() {
    let (_, mut good) = certified(SMALL);
    // This is false only beyond the instances on which a statement is tested.
    let text = SMALL.replace(
        "count(interior) <= 2 * labels",
        "2 * count(interior) <= 3 * labels + 40",
    );
    let (lemmas, other) = certified(&text);
    good["files"][0]["identity"] = other["files"][0]["identity"].clone();
    let mut all = Vec::new();
    places(
        &good["files"][0]["lemmas"],
        "/files/0/lemmas".to_owned(),
        &mut all,
    );
    for place in all {
        for change in [json!(0), json!(1), json!(200), json!("-1"), json!([])] {
            let mut bad = good.clone();
            *bad.pointer_mut(&place).unwrap() = change;
            let only = if place.starts_with("/files/0/lemmas/1") {
                "false"
            } else {
                "counted"
            };
            if let Ok(checked) = lemmas.verify("it", &bad.to_string(), Some(only)) {
                assert_ne!(checked.verdicts()[0].1, Verdict::Proved, "{place}");
            }
        }
    }
}

#[test]
fn merge_believes_no_shard() {
    let options = TestOptions {
        shard: Some(Shard::WHOLE),
        ..TestOptions::default()
    };
    let good = json!(
        Lemmas::parse(SMALL)
            .unwrap()
            .test_with(&options, &Control::default())
            .unwrap()
    );
    let verdicts = |change: &dyn Fn(&mut Json)| {
        let mut shard = good.clone();
        change(&mut shard);
        let merged = json!(shapeproof::merge(&[("shard", shard.to_string())]).ok()?);
        Some(json!(
            [0, 1].map(|lemma| &merged["lemmas"][lemma]["verdict"])
        ))
    };
    let evidence = |lemma: usize| good["for_merge"]["lemmas"][lemma]["evidence"].clone();
    assert_eq!(
        verdicts(&|shard| shard["lemmas"][1]["verdict"] = json!("proved")),
        Some(json!(["proved", "refuted"]))
    );
    assert_eq!(
        verdicts(&|shard| shard["for_merge"]["lemmas"][0]["evidence"] = json!(null)),
        Some(json!(["bounded", "refuted"]))
    );
    assert_eq!(
        verdicts(&|shard| shard["for_merge"]["lemmas"][0]["evidence"] = evidence(1)),
        None
    );
    assert_eq!(
        verdicts(&|shard| shard["for_merge"]["lemmas"][1]["evidence"] = evidence(0)),
        None
    );
    let steps = "/for_merge/lemmas/0/evidence/proof/certificate/cases/case/1";
    assert_eq!(
        verdicts(&|shard| *shard.pointer_mut(steps).unwrap() = json!([])),
        None
    );
}

#[test]
fn the_statement_is_printed_and_a_bounded_lemma_says_why() {
    let run = shapeproof(&["test", "tests/stored/2/lemmas.toml", "--proof"]);
    for words in [
        "Lemma (Intersection tradeoff)",
        "So C1 is a separator",
        "A forest grows from U: count(R1 - U(a)) <= count(edges(a))",
        "No proof was found: it turns on `automorphisms <= factorial(count(vertices))`",
    ] {
        assert!(
            run.stdout
                .replace('`', "")
                .contains(&words.replace('`', "")),
            "{words}: {}",
            run.stdout
        );
    }
}

#[test]
fn only_a_proof_of_version_2_has_its_steps_found_again() {
    let (lemmas, mut stale) = certified(SMALL);
    let proof = "/files/0/lemmas/0/evidence/proof/certificate";
    let (_, other) = certified(&SMALL.replace("count(interior) <= 2 * labels", "labels >= 0"));
    *stale.pointer_mut(proof).unwrap() = other.pointer(proof).unwrap().clone();
    assert!(!is_valid(&lemmas, &stale.to_string()));
    stale["version"] = json!(2);
    assert!(is_valid(&lemmas, &stale.to_string()));

    // A false lemma gains nothing by it.
    let (false_one, mut forged) = certified(&SMALL.replace("2 * labels", "labels - 1"));
    forged["version"] = json!(2);
    forged["files"][0]["lemmas"][0] = stale["files"][0]["lemmas"][0].clone();
    assert!(!is_valid(&false_one, &forged.to_string()));
}
