//! Where low-degree polynomials fail, and where a test succeeds.

use super::models::pairs;
use super::*;
use crate::support::{File, seeded, shapeproof};
use proptest::prelude::*;
use serde_json::{Value as Json, json};
use shapeproof::analysis::conditions::low_degree;

/// The verdict, which a certificate must give too.
fn decided(family: &Family) -> Verdict {
    let result = low_degree(family, &regime(family)).unwrap();
    let verified = result
        .certificate(family)
        .map(|own| verify(family, &serde_json::to_string(&own).unwrap()).unwrap());
    assert_eq!(
        verified.map_or(Verdict::Undecided, |own| own.verdict()),
        result.verdict()
    );
    result.verdict()
}

fn answer(family: &Family) -> Json {
    decided(family);
    shapeproof(&[
        "check",
        File::new(family.source().text()).path(),
        "--low-degree",
        "--format",
        "json",
    ])
    .json()
}

fn clique(assume: &str) -> Family {
    edited("planted-clique", "k << sqrt(n)", assume)
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn verdicts_agree_with_the_closed_form(pairs in pairs()) {
        let (family, [dense, smallest]) = (pairs.family(), pairs.floating());
        let verdict = decided(&family);
        if dense < 0 && smallest < 0 {
            prop_assert_eq!(verdict, Verdict::Proved, "{}", family.source().text());
        } else if (dense > 0 || smallest > 0) && pairs.is_seen() {
            prop_assert_eq!(verdict, Verdict::Refuted, "{}", family.source().text());
        } else if pairs.is_seen() {
            prop_assert_ne!(verdict, Verdict::Refuted, "{}", family.source().text());
        }
    }
}

#[test]
fn the_built_in_families_have_their_degrees() {
    for (name, up_to, conditioned) in [
        ("tensor-pca", "polynomial", false),
        ("sparse-dense-subgraph", "polynomial", false),
        ("geometric-graph", "polynomial", false),
        ("hidden-direction", "polynomial", false),
        ("xor", "polynomial", false),
        ("planted-clique", "fixed", false),
        ("many-cliques", "fixed", false),
        ("log-density", "fixed", true),
    ] {
        let answer = answer(&built_in(name));
        assert_eq!(
            json!([answer["verdict"], answer["up_to"], answer["conditioned"]]),
            json!(["proved", up_to, conditioned]),
            "{name}"
        );
    }
}

#[test]
fn planted_clique_is_open_on_its_face_and_tested_past_it() {
    let on_face = answer(&clique("k = sqrt(n)"));
    assert_eq!(
        json!([on_face["verdict"], on_face["diverges"]]),
        json!(["undecided", false])
    );
    let past = answer(&clique("sqrt(n) << k << n"));
    assert_eq!(
        json!([past["verdict"], past["witness"]["shape"]]),
        json!(["refuted", "| w1-w2 |"])
    );
}

fn spiked(density: &str, signal: &str) -> Family {
    family(&format!(
        "parameters = ['n']\n[vertex.v]\nsize = 'n'\nprior = {{ density = '{density}', law = 'one' }}\n\
         [edge.e]\nends = ['v', 'v']\ninput = 'gaussian'\nsignal = '{signal}'"
    ))
}

#[test]
fn what_is_not_there_is_not_found() {
    assert_eq!(decided(&spiked("1/2", "0")), Verdict::Proved);
    let usually_empty = answer(&spiked("n^(-3/2)", "n^5"));
    assert_eq!(
        json!([usually_empty["verdict"], usually_empty["conditioned"]]),
        json!(["proved", true])
    );
    // A constant number of vertices is planted, and with constant probability none.
    let sometimes_empty = answer(&spiked("1/n", "n^5"));
    assert_eq!(
        json!([sometimes_empty["verdict"], sometimes_empty["diverges"]]),
        json!(["undecided", true])
    );
    assert_eq!(decided(&spiked("n^(-9/10)", "n^5")), Verdict::Refuted);
}

#[test]
fn the_log_density_threshold_is_sharp() {
    let at = |alpha: &str| {
        let point = format!("gamma = 2/5\", \"beta = 1/2\", \"alpha = {alpha}");
        decided(&edited("log-density", "alpha > beta*gamma", &point))
    };
    assert_eq!(
        [at("21/100"), at("1/5"), at("9/50")],
        [Verdict::Proved, Verdict::Undecided, Verdict::Refuted]
    );
    let open = edited("log-density", ", \"alpha > beta*gamma\"", "");
    let region = shapeproof(&[
        "region",
        File::new(open.source().text()).path(),
        "--low-degree",
        "--format",
        "json",
    ])
    .json();
    assert_eq!(
        json!([region["conditioned"], region["region"][0]["inequality"]]),
        json!([true, "alpha > beta*gamma"])
    );
}

#[test]
fn the_first_moment_may_be_the_sixteenth() {
    let with = |assume: &str| {
        let text = built_in_family("hidden-direction")
            .unwrap()
            .replace("k = 4", "k = 16");
        decided(&family(&text.replace("m << n^(k/2)", assume)))
    };
    assert_eq!(
        [with("m << n^8"), with("m = n^8")],
        [Verdict::Proved, Verdict::Undecided]
    );
}

#[test]
fn a_refutation_says_what_polynomials_do_at_its_point() {
    let at_witness = |family: &Family| {
        checked(family)
            .low_degree_at_witness
            .map(|own| own.verdict())
    };
    assert_eq!(at_witness(&clique("k << sqrt(n)")), Some(Verdict::Proved));
    assert_eq!(
        at_witness(&clique("sqrt(n) << k << n")),
        Some(Verdict::Refuted)
    );
    assert_eq!(at_witness(&clique("k = sqrt(n)")), Some(Verdict::Undecided));
}

#[test]
fn a_logarithm_below_a_threshold_is_not_past_it() {
    let region = |assumption| {
        let job = [
            "region",
            "planted-submatrix",
            "--low-degree",
            "--format",
            "json",
        ];
        shapeproof(&[&job[..], &["--assume", assumption]].concat()).json()
    };
    for below in ["mu = n/(k^2*log(n))", "mu >= n/(k^2*log(n))"] {
        assert_eq!(region(below)["empty"], json!(null), "{below}");
    }
    for past in ["mu = n/k^2", "mu >> n/(k^2*log(n))"] {
        assert_eq!(region(past)["empty"], true, "{past}");
    }
}

#[test]
fn an_order_says_that_it_leaves_logarithms_out() {
    let words = |k: &str| {
        let family = File::new(&format!(
            "parameters = ['n', 'k']\nassume = ['k = {k}']\ncoefficient = '(k/n)^count(vertices)'"
        ));
        shapeproof(&["check", family.path(), "--low-degree"]).stdout
    };
    assert!(words("n^(2/3)*log(n)").contains("planted one, up to logarithms."));
    assert!(words("n^(2/3)").contains("planted one."));
}

/// The squared advantage is about 1 + (e − 1)/log² n, though no label is dearer than the one before.
#[test]
fn terms_that_do_not_decay_are_no_witness_by_themselves() {
    let family = File::new(
        "parameters = ['n', 'k']\nvertex.v = { size = 'n', prior = { density = 'k/n', law = 'one' } }\n\
         edge.feature = { ends = ['v'], input = 'gaussian', signal = 1 }",
    );
    let job = ["region", family.path(), "--low-degree", "--format", "json"];
    let region = shapeproof(&[&job[..], &["--assume", "k = sqrt(n)/log(n)"]].concat()).json();
    let faces = region["region"].as_array().unwrap();
    assert!(
        !faces.is_empty() && faces.iter().all(|face| face["tight"] == false),
        "{region}"
    );
}
