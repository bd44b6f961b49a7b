//! Files of each released format version, which every later release must read.

use crate::support::shapeproof;

fn stored(name: &str) -> String {
    format!("{}/tests/stored/1/{name}", env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn the_files_of_version_1_keep_their_verdicts() {
    assert_eq!(
        shapeproof(&["check", &stored("family.toml")]).status,
        Some(0)
    );
    assert_eq!(
        shapeproof(&["test", &stored("lemmas.toml")]).status,
        Some(0)
    );
}

#[test]
fn the_certificates_of_version_1_verify() {
    let certificates = [
        ("family.toml", "proof.json", "proved"),
        ("clique.toml", "rows.json", "refuted"),
        ("labels.toml", "sequence.json", "refuted"),
    ];
    for (family, certificate, verdict) in certificates {
        let run = shapeproof(&[
            "verify",
            &stored(family),
            &stored(certificate),
            "--format",
            "json",
        ]);
        assert_eq!(
            (run.status, run.json()["verdict"].as_str()),
            (Some(0), Some(verdict)),
            "{run:?}"
        );
    }
}

#[test]
fn the_certificates_of_version_2_verify() {
    for (family, certificate, verdict) in [
        ("groups.toml", "groups.json", "proved"),
        ("groups.toml", "polynomials.json", "refuted"),
        ("vectors.toml", "vectors.json", "refuted"),
        ("sparse.toml", "conditioned.json", "proved"),
    ] {
        let [family, certificate] =
            [family, certificate].map(|name| stored(&format!("../2/{name}")));
        let run = shapeproof(&["verify", &family, &certificate, "--format", "json"]);
        assert_eq!(
            (run.status, run.json()["verdict"].as_str()),
            (Some(0), Some(verdict)),
            "{run:?}"
        );
    }
}

#[test]
fn the_certificates_of_later_facts_and_versions_verify() {
    for (family, certificate) in [
        // Its proof was found before a Gaussian law had to fit a sparse entry on both sides.
        ("2/gaussian.toml", "2/gaussian.json"),
        // Its counterexample rests on how the parts of a shape were numbered.
        ("2/parts.toml", "2/parts.json"),
        ("2/lemmas.toml", "3/lemmas.json"),
        ("3/implicit.toml", "3/implicit.json"),
        ("4/root.toml", "4/root.json"),
    ] {
        let [family, certificate] = [family, certificate].map(|name| stored(&format!("../{name}")));
        let run = shapeproof(&["verify", &family, &certificate]);
        assert_eq!(run.status, Some(0), "{run:?}");
    }
}
