//! The `moments` command.

use super::identities::{CONSTANT, SPARSE, check, graphs};
use crate::support::{File, shapeproof};
use itertools::Itertools;
use serde_json::{Value as Json, json};

const A: &str = "u | u-v | v";
const Z: &str = "a b | a-c b-c b-d | c d";

fn moments(args: &[&str]) -> Vec<Json> {
    let run = shapeproof(&[&["moments", "--format", "json"], args].concat());
    run.json()["moments"].as_array().unwrap().clone()
}

fn column<'a>(moments: &'a [Json], key: &str) -> Vec<&'a str> {
    moments
        .iter()
        .map(|moment| moment[key].as_str().unwrap())
        .collect()
}

#[test]
fn the_limits_are_catalan_and_fuss_catalan_numbers() {
    let wigner = moments(&[A, "--up-to", "6"]);
    assert_eq!(column(&wigner, "limit"), ["1", "2", "5", "14", "42", "132"]);
    let z = moments(&[Z, "--up-to", "5"]);
    assert_eq!(
        column(&z, "leading"),
        ["n^4", "3*n^6", "12*n^8", "55*n^10", "273*n^12"]
    );
    assert!(
        z.iter()
            .all(|moment| moment["exponent"] == moment["predicted"])
    );
    assert_eq!(
        (&z[1]["q"], &z[1]["predicted"]),
        (&json!(2), &json!({"n": "6"}))
    );
}

/// This ties the command, and the form in which it prints p, to `trace`.
#[test]
fn the_printed_traces_read_back_as_the_same_values() {
    let near_one = graphs(
        "parameters = ['n', 'q']\nassume = ['q << 1']",
        "bernoulli(1 - q)",
    );
    let fixed =
        ["bernoulli(1/3)", "bernoulli(1/sqrt(n))"].map(|input| graphs("parameters = ['n']", input));
    let symbolic = [CONSTANT, SPARSE].map(|head| graphs(head, "bernoulli(p)"));
    // Its traces hold odd powers of the skew.
    let matrix = "M('a b | a-b | a b') + M('a b | a-w | a b')/(n - 1) + M('a b | | a b')";
    for family in [near_one].into_iter().chain(fixed).chain(symbolic) {
        let file = File::new(&family);
        let found = moments(&[matrix, "--up-to", "2", "--family", file.path()]);
        let plain = moments(&[
            &matrix.replace("/(n - 1)", ""),
            "--up-to",
            "2",
            "--family",
            file.path(),
        ]);
        for (found, matrix) in [
            (found, matrix.to_owned()),
            (plain, matrix.replace("/(n - 1)", "")),
        ] {
            let claim = |(trace, q)| format!("proved trace((X*transpose(X))^{q}) == {trace}");
            let claims = column(&found, "trace")
                .into_iter()
                .zip(1..)
                .map(claim)
                .join("\n");
            check(&family, &format!("X = \"{matrix}\""), &claims);
        }
    }
}

#[test]
fn open_sizes_and_densities_come_by_cases() {
    let wishart = moments(&["u | u-s | s:sample", "--family", "sparse-pca"]);
    let cases = wishart[2]["cases"].as_array().unwrap();
    assert_eq!(
        column(cases, "limit").into_iter().sorted().collect_vec(),
        ["1", "1", "1 + 3*m/d + m^2/d^2"]
    );
    let sparse = File::new(&graphs(
        "parameters = ['n', 'p']\nassume = ['p << 1/n']",
        "bernoulli(p)",
    ));
    let found = moments(&[A, "--family", sparse.path()]);
    assert_eq!(column(&found, "leading"), ["n^2", "n^2/p", "n^2/p^2"]);
    assert_eq!(found[2]["predicted"], json!({"n": "2", "p": "-2"}));
}

#[test]
fn a_sum_is_predicted_from_its_largest_term() {
    let centred = moments(&["M('u | u-v | v')^2 - (n - 1)*M('u | | u')"]);
    assert_eq!(column(&centred, "leading"), ["n^3", "3*n^5", "15*n^7"]);
    assert!(
        centred
            .iter()
            .all(|moment| moment["exponent"] == moment["predicted"])
    );
    let zero = moments(&["0*M('u | | u')", "--up-to", "1"]);
    assert_eq!(
        (&zero[0]["trace"], &zero[0]["exponent"]),
        (&json!("0"), &Json::Null)
    );
}

#[test]
fn moments_past_a_limit_are_refused() {
    for (shape, up_to, message) in [
        (A, "0", "from 1 up to at most 32"),
        (A, "33", "from 1 up to at most 32"),
        (
            "| a-b c-d e-f g-h i-j |",
            "2",
            "the moments up to 1 are within the limits",
        ),
    ] {
        let run = shapeproof(&["moments", shape, "--up-to", up_to]);
        assert!(
            run.status == Some(2) && run.stderr.contains(message),
            "{run:?}"
        );
    }
}
