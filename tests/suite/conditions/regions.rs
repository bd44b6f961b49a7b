//! Regions, and the tightness of their faces.

use super::*;
use crate::support::{File, shapeproof};
use itertools::Itertools;
use serde_json::json;
use shapeproof::analysis::conditions::{Tight, region};
use shapeproof::family::built_in_families;

fn faces(name: &str, key: &str) -> Vec<serde_json::Value> {
    let run = shapeproof(&["region", name, "--format", "json"]);
    assert_eq!(run.status, Some(0), "{run:?}");
    run.json()["region"]
        .as_array()
        .unwrap()
        .iter()
        .map(|face| face[key].clone())
        .collect()
}

#[test]
fn each_built_in_family_states_its_regions_and_every_face_is_tight() {
    for (lead, options, number) in [
        ("# Region: ", &[][..], 15),
        ("# Low-degree region: ", &["--low-degree"], 4),
    ] {
        let stated = built_in_families().into_iter().filter_map(|(name, text)| {
            Some((name, text.lines().find_map(|line| line.strip_prefix(lead))?))
        });
        let stated = stated.collect_vec();
        assert_eq!(stated.len(), number);
        for (name, region) in stated {
            let found =
                shapeproof(&[&["region", name, "--format", "json"], options].concat()).json();
            let faces = found["region"].as_array().unwrap();
            let listed = faces.iter().filter_map(|face| face["inequality"].as_str());
            assert_eq!(
                listed.sorted().collect_vec(),
                region.split(", ").sorted().collect_vec(),
                "{name}"
            );
            assert!(faces.iter().all(|face| face["tight"] == true), "{name}");
            if options.is_empty() {
                assert_eq!(
                    verdict(&built_in(name)) == Verdict::Proved,
                    name != "planted-clique",
                    "{name}"
                );
            }
        }
    }
}

#[test]
fn only_the_slack_is_the_machinerys_own() {
    let marks = faces("sparse-pca", "low_degree");
    assert_eq!(marks, [false, false, true, true, true, true]);
    // The signed triangle separates well before the Kesten-Stigum line.
    assert_eq!(faces("block-model", "low_degree")[2], false);
}

#[test]
fn the_denser_subgraph_has_three_faces() {
    let file = File::new(
        graphs("'k = n'", DENSER, "multilinear", "rademacher")
            .source()
            .text(),
    );
    let expected = [
        json!({"n": "-1", "k": "1"}),
        json!({"q": "1"}),
        json!({"n": "-1", "k": "2", "q": "1"}),
    ];
    assert_eq!(faces(file.path(), "monomial"), expected);
}

#[test]
fn a_family_that_assumes_its_region_is_proved_and_on_each_face_refuted() {
    let lambdas = [
        "(k/n)^count(vertices) * q^labels / n^(count(edges)/4) * all(v in vertices: even(deg(v) + power(v)))",
        "prod(v in vertices: (k/n) * n^(-(deg(v) + power(v))/4) + 1/n) * q^labels",
        "(k/n)^count(vertices) * prod(e in edges: (label(e) <= 2) * q^label(e) * k)",
    ];
    for lambda in lambdas {
        let with = |assume: &[String]| {
            graphs(
                &assume.iter().map(|a| format!("'{a}'")).join(", "),
                lambda,
                "powers",
                "gaussian",
            )
        };
        let file = File::new(with(&[]).source().text());
        let region = faces(file.path(), "inequality")
            .iter()
            .map(|face| face.as_str().unwrap().to_owned())
            .collect_vec();
        assert_eq!(verdict(&with(&region)), Verdict::Proved, "{lambda}");
        for face in 0..region.len() {
            let mut moved = region.clone();
            moved[face] = moved[face].replace("<<", "=");
            assert_eq!(
                verdict(&with(&moved)),
                Verdict::Refuted,
                "{lambda} with {moved:?}"
            );
        }
    }
}

#[test]
fn an_empty_region_lists_its_faces_and_says_what_to_add() {
    let file = File::new(
        edited("sparse-wigner", "density = \"k/n\", ", "")
            .source()
            .text(),
    );
    assert_eq!(faces(file.path(), "monomial")[0], json!({}));
    assert_eq!(
        shapeproof(&["region", file.path(), "--format", "json"]).json()["empty"],
        true
    );
    for command in ["region", "check"] {
        assert!(
            shapeproof(&[command, file.path()])
                .stdout
                .contains("for want of slack")
        );
    }
}

#[test]
fn a_family_without_product_form_has_no_region() {
    let run = shapeproof(&["region", "fixed-size", "--format", "json"]);
    assert_eq!(
        (run.status, &run.json()["verdict"]),
        (Some(3), &json!("undecided"))
    );
    assert_eq!(shapeproof(&["region", "ellipsoid"]).status, Some(2));
}

#[test]
fn a_face_that_no_shape_is_known_to_reach_is_not_called_tight() {
    // Each edge pays for its largest entry, which one edge inside U ∩ V attains, but no floating one.
    let family = graphs("", DENSER, "multilinear", "bernoulli(1/sqrt(n))");
    assert_eq!(
        faces(File::new(family.source().text()).path(), "tight"),
        [true, true, false]
    );
}

#[test]
fn what_the_product_form_needs_is_part_of_the_region() {
    let file = |lambda: &str| {
        File::new(&format!(
            "parameters = ['n', 'k', 'q']\nconstants = ['c']\nassume = ['0 <= c']\ncoefficient = '{lambda}'"
        ))
    };
    let odds = file("(k/n * (1 - k/n))^count(vertices) * (q/(1 - q))^labels");
    assert_eq!(
        faces(odds.path(), "inequality"),
        ["k^2*q << n", "k << n", "q << 1"]
    );
    let scaled = file("(c*k/n)^count(vertices) * q^labels");
    assert_eq!(
        shapeproof(&["region", scaled.path(), "--format", "json"]).json()["given"],
        json!(["c > 0"])
    );
}

#[test]
fn each_of_many_faces_has_a_witness_on_it_and_inside_the_others() {
    let vertex = |t| {
        format!(
            "[vertex.t{t}]\nsize = 'n{t}'\nprior = {{ density = '1/n0^(1/100)', scale = '1/sqrt(n{t})', law = 'rademacher' }}\n"
        )
    };
    let names = |letter| (0..7).map(|t| format!("'{letter}{t}'")).join(", ");
    let family = family(&format!(
        "parameters = [{}, 'lambda']\n{}[edge.e]\nends = [{}]\ninput = 'gaussian'\nsignal = 'lambda'",
        names('n'),
        (0..7).map(vertex).join(""),
        names('t'),
    ));
    let region = region(&family).unwrap();
    assert_eq!(region.faces.len(), 64);
    for side in &region.faces {
        let Some(Tight::Condition(witness)) = &side.witness else {
            panic!("{:?} has no witness", side.face);
        };
        assert_eq!(side.is_low_degree, Some(true));
        for other in &region.faces {
            let excess = witness.point().evaluate(&other.face.exponent);
            assert_eq!(excess.is_zero(), other.face == side.face);
            assert!(!excess.is_positive());
        }
    }
}
