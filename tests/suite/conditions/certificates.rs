//! Certificates that must be rejected.

use super::*;
use serde_json::{Value as Json, json};
use shapeproof::analysis::conditions::{CertificateError, Verified};
use shapeproof::kernel::counting::CountingError;

fn certificate(family: &Family) -> Json {
    serde_json::to_value(checked(family).certificate(family).unwrap()).unwrap()
}

fn verified(family: &Family, certificate: &Json) -> Result<Verified, CertificateError> {
    verify(family, &certificate.to_string())
}

fn rejection(family: &Family, certificate: &Json) -> Option<Rejection> {
    match verified(family, certificate) {
        Err(CertificateError::Rejected(rejection)) => Some(rejection),
        _ => None,
    }
}

/// The JSON pointer of every part of a value.
pub fn places(value: &Json, here: &str, found: &mut Vec<String>) {
    found.push(here.to_owned());
    match value {
        Json::Array(items) => items
            .iter()
            .enumerate()
            .for_each(|(i, item)| places(item, &format!("{here}/{i}"), found)),
        Json::Object(items) => items
            .iter()
            .for_each(|(key, item)| places(item, &format!("{here}/{key}"), found)),
        _ => {}
    }
}

/// The value emptied, cut short, or changed.
fn corruptions(value: &Json) -> Vec<Json> {
    match value {
        Json::Array(items) if !items.is_empty() => vec![json!([]), json!(items[1..])],
        Json::Object(items) if !items.is_empty() => vec![json!({})],
        Json::String(text) => vec![
            json!(""),
            json!(format!("-7{}", text.trim_start_matches('-'))),
        ],
        Json::Number(_) => vec![json!(99)],
        _ => Vec::new(),
    }
}

#[test]
fn every_step_of_a_proof_is_needed() {
    let family = built_in("planted-submatrix");
    let (good, mut all) = (certificate(&family), Vec::new());
    places(&good, "", &mut all);
    assert!(all.len() > 200);
    // Many points meet the assumptions, and each kind of place is met in the first two proofs.
    for place in all.iter().filter(|place| {
        !["/point/", "/proofs/2/", "/proofs/3/"]
            .iter()
            .any(|part| place.contains(part))
    }) {
        for corrupt in corruptions(good.pointer(place).unwrap()) {
            let mut bad = good.clone();
            *bad.pointer_mut(place).unwrap() = corrupt.clone();
            assert!(verified(&family, &bad).is_err(), "{place} = {corrupt}");
        }
    }
}

#[test]
fn a_certificate_is_for_one_family_in_any_layout() {
    let good = certificate(&built_in("sparse-wigner"));
    let stronger = edited("sparse-wigner", "k << n", "k << sqrt(n)");
    assert!(matches!(
        verified(&stronger, &good),
        Err(CertificateError::OtherFamily)
    ));
    let saved = family(
        &(built_in_family("sparse-wigner")
            .unwrap()
            .replace('\n', "\r\n")
            + "# a remark"),
    );
    assert_eq!(verified(&saved, &good).unwrap().verdict(), Verdict::Proved);
}

#[test]
fn the_goal_comes_from_the_family_even_if_the_certificate_names_it() {
    for (old, new) in [
        ("lambda << k", "lambda <= k"),
        ("k << n", "k <= n"),
        ("signal = \"lambda\"", "signal = \"lambda*n\""),
        ("rademacher", "one"),
    ] {
        let (other, mut forged) = (
            edited("sparse-wigner", old, new),
            certificate(&built_in("sparse-wigner")),
        );
        forged["family"] = other.identity();
        let rejection = rejection(&other, &forged);
        assert!(
            matches!(
                rejection,
                Some(
                    Rejection::Arithmetic(_)
                        | Rejection::Counting(CountingError::Unpaid(_) | CountingError::BadStep)
                )
            ),
            "{new}: {rejection:?}"
        );
    }
    let (proved, mut forged) = (
        built_in("sparse-wigner"),
        certificate(&edited("sparse-wigner", "lambda << k", "lambda <= k")),
    );
    forged["family"] = proved.identity();
    assert!(matches!(
        rejection(&proved, &forged),
        Some(Rejection::OutsideAssumptions | Rejection::Refutation(_))
    ));
}

#[test]
fn each_fault_has_its_own_rejection() {
    let family = built_in("sparse-wigner");
    let good = certificate(&family);
    let with = |place: &str, value: Json| {
        let mut bad = good.clone();
        *bad.pointer_mut(place).unwrap() = value;
        bad
    };
    for bad in [with("/version", json!(99)), with("/format", json!("other"))] {
        assert!(matches!(
            verified(&family, &bad),
            Err(CertificateError::UnknownFormat)
        ));
    }
    for (place, value, expected) in [
        ("/evidence/proofs", json!([]), Rejection::Incomplete),
        (
            "/evidence/proofs/2",
            good["evidence"]["proofs"][1].clone(),
            Rejection::Incomplete,
        ),
        (
            "/evidence/proofs/0/point/values/1",
            json!("1"),
            Rejection::OutsideAssumptions,
        ),
    ] {
        assert_eq!(rejection(&family, &with(place, value)), Some(expected));
    }
    for bad in [with("/evidence", json!(null)).to_string(), String::new()] {
        assert!(matches!(
            verify(&family, &bad),
            Err(CertificateError::Malformed(_))
        ));
    }
}
