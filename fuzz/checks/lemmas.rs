//! No evidence, however it is changed, proves a false lemma or refutes a true one.

use crate::analysis::lemma::Evidence;
use crate::{Lemmas, Verdict};
use serde::Deserialize;
use serde_json::{Value as Json, json};
use std::sync::LazyLock;

/// The lemmas, with a certificate that has an entry for each.
static KNOWN: LazyLock<(Lemmas, Json)> = LazyLock::new(|| {
    let lemmas = Lemmas::parse(include_str!("../lemmas.toml")).unwrap();
    let certificate = lemmas.test().unwrap().certificate().unwrap();
    (lemmas, serde_json::from_str(&certificate).unwrap())
});

/// The input starts with the evidence on one lemma, and that is offered for the wrong verdict on each.
pub fn lemmas(bytes: &[u8]) {
    let Ok(evidence) = Evidence::deserialize(&mut serde_json::Deserializer::from_slice(bytes))
    else {
        return;
    };
    let (lemmas, mut certificate) = (&KNOWN.0, KNOWN.1.clone());
    for entry in certificate["files"][0]["lemmas"].as_array_mut().unwrap() {
        let is_true = entry["name"].as_str().unwrap().starts_with("true");
        entry["verdict"] = json!(if is_true { "refuted" } else { "proved" });
        entry["evidence"] = json!(evidence);
    }
    let checked = lemmas.verify("input", &certificate.to_string(), None);
    for (name, verdict) in checked.unwrap().verdicts() {
        assert_eq!(verdict, Verdict::Undecided, "{name}");
    }
}
