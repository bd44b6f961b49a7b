//! `shapeproof multiply`.

use crate::support::{File, shapeproof};
use itertools::Itertools;
use serde_json::{Value as Json, json};
use shapeproof::family::{Family, Overrides};
use shapeproof::shape::Shape;

const EDGE: &str = "u | u-v | v";

fn terms(args: &[&str]) -> Vec<Json> {
    let run = shapeproof(&[&["multiply", "--format", "json"], args].concat());
    assert_eq!(run.status, Some(0), "{run:?}");
    run.json()["terms"].as_array().unwrap().clone()
}

fn assert_product(family: &str, args: &[&str], expected: &[(&str, &str)]) {
    let loaded = Family::load(family, &Overrides::default()).unwrap();
    let term = |shape: &str, coefficient: &str| {
        (
            Shape::parse(shape, loaded.model()).unwrap().canonical(),
            coefficient.to_owned(),
        )
    };
    let found = terms(&[&["--family", family], args].concat());
    let found = found.iter().map(|t| {
        term(
            t["shape"].as_str().unwrap(),
            t["coefficient"].as_str().unwrap(),
        )
    });
    let expected = expected
        .iter()
        .map(|(coefficient, shape)| term(shape, coefficient));
    assert_eq!(
        found.sorted().collect_vec(),
        expected.sorted().collect_vec()
    );
}

fn graphs(input: &str, more: &str) -> File {
    File::new(&format!(
        "{more}\nvertex.node.size = 'n'\nedge.edge = {{ ends = ['node', 'node'], input = '{input}' }}"
    ))
}

#[test]
fn known_products() {
    let (signs, gaussian) = (
        graphs("rademacher", "parameters = ['n']"),
        graphs("gaussian", "parameters = ['n']"),
    );
    let square = [("1", "u | u-w w-v | v"), ("n - 1", "u | | u")];
    assert_product(signs.path(), &[EDGE, EDGE], &square);
    assert_product(
        gaussian.path(),
        &[EDGE, EDGE],
        &[&square[..], &[("1", "u | u-w^2 | u")]].concat(),
    );
    let sum = [
        ("2", "| a-b c-d |"),
        ("2", "| a-b a-c |"),
        ("n^2/2 - n/2", "| |"),
    ];
    assert_product(signs.path(), &["| a-b |", "| a-b |"], &sum);
}

#[test]
fn the_basis_and_the_way_of_summing_can_be_chosen() {
    let gaussian = graphs("gaussian", "parameters = ['n']");
    let expected = [
        ("1", "| a-b c-d |"),
        ("4", "| a-b a-c |"),
        ("2*sqrt(2)", "| a-b^2 |"),
        ("2*n^2 - 2*n", "| |"),
    ];
    assert_product(
        gaussian.path(),
        &[
            "| a-b |",
            "| a-b |",
            "--basis",
            "orthonormal",
            "--sum-over",
            "maps",
        ],
        &expected,
    );
}

#[test]
fn factors_may_be_sums() {
    let signs = graphs("rademacher", "parameters = ['n']");
    let factors = [
        "M('u | u-v | v') - sqrt(n)*M('u | | u')",
        "M('u | u-v | v') + sqrt(n)*M('u | | u')",
    ];
    assert_product(
        signs.path(),
        &factors,
        &[("1", "u | u-w w-v | v"), ("-1", "u | | u")],
    );
}

#[test]
fn terms_come_largest_first() {
    let found = terms(&[EDGE, EDGE, EDGE]);
    let norms = found
        .iter()
        .map(|term| term["norm"]["n"].as_str().unwrap())
        .collect_vec();
    assert_eq!(norms, ["3/2", "3/2", "1"]);
    assert_eq!(found[1]["coefficient"], "2*n - 3");
    assert_eq!(found[1]["shape_norm"], json!({"n": "1/2"}));
}

#[test]
fn a_sparse_input_keeps_its_skew_and_its_biased_norm() {
    let sparse = graphs(
        "bernoulli(p)",
        "parameters = ['n', 'p']\nassume = ['1/n << p << 1']",
    );
    let found = terms(&[
        "a b | a-b | a b",
        "a b | a-b | a b",
        "--family",
        sparse.path(),
    ]);
    assert_eq!(found[0]["coefficient"], "(1 - 2*p)/sqrt(p - p^2)");
    assert_eq!(found[0]["norm"], json!({"p": "-1"}));
    assert_eq!(found[1]["coefficient"], "1");
}

#[test]
fn norms_that_the_assumptions_leave_open_come_by_cases() {
    let open = File::new(
        "parameters = ['n', 'm']\nvertex.a.size = 'n'\nvertex.b.size = 'm'\nedge.e.ends = ['a', 'b']",
    );
    let found = terms(&["u | u-x | x:b", "--family", open.path()]);
    let norms = found[0]["cases"]
        .as_array()
        .unwrap()
        .iter()
        .map(|case| case["norm"].clone())
        .collect_vec();
    assert!(
        norms.contains(&json!({"n": "1/2"})) && norms.contains(&json!({"m": "1/2"})),
        "{norms:?}"
    );
}

#[test]
fn bad_factors_are_errors() {
    for (factor, message) in [
        ("u | u-v^2 | v", "label"),
        ("| a-b c-d e-f g-h i-j |", "limit"),
        ("n + 1", "matrix"),
    ] {
        let run = shapeproof(&["multiply", factor, factor]);
        assert_eq!((run.status, run.stdout.as_str()), (Some(2), ""));
        assert!(run.stderr.contains(message), "{run:?}");
    }
}

#[test]
fn a_name_serves_later_factors_and_marks_its_shape_among_the_terms() {
    let named = terms(&["A = x | x-y | y", "transpose(A)", "A"]);
    let (plain, edges) = (
        terms(&[EDGE; 3]),
        named.iter().filter(|term| term["name"] == "A"),
    );
    assert_eq!(edges.map(|term| &term["shape"]).collect_vec(), [EDGE]);
    let shapes = |terms: &[Json]| terms.iter().map(|term| term["shape"].clone()).collect_vec();
    assert_eq!(shapes(&named), shapes(&plain));
    assert_eq!(
        shapeproof(&["multiply", "n = u | u-v | v", EDGE]).status,
        Some(2)
    );
}

#[test]
fn an_equation_has_factored_coefficients_and_signs_and_draws_its_left_side() {
    let latex = |factors: &[&str]| {
        shapeproof(&[&["multiply", "--format", "latex"], factors].concat()).stdout
    };
    let square = latex(&["a b | a-c b-d | c d"; 2]);
    assert!(
        square.contains(r"(n - 2)\,(n - 3)") && square.contains(r"_{\substack{n^2}}"),
        "{square}"
    );
    let negative = latex(&["(-2*M('u | u-v | v') - M('u | | u'))", EDGE]);
    assert!(
        negative.contains(r"${}-\underbrace{\mbox{$\displaystyle 2\,(n - 1)$"),
        "{negative}"
    );
    assert!(
        !negative.contains(r"${}+") && !negative.contains(r"\texttt"),
        "{negative}"
    );
}

#[test]
fn a_divisor_that_may_cancel_gives_no_norm() {
    let family = File::new("parameters = ['n', 'k']");
    let norm = |assumed: &str| {
        let factor = "M('u | u-v | v')/(n - k)";
        terms(&["--family", family.path(), "--assume", assumed, factor])[0]["norm"].clone()
    };
    assert_eq!(norm("k << n"), json!({ "n": "-1/2" }));
    assert_eq!(norm("k = n - sqrt(n)"), Json::Null);
}

#[test]
fn two_factors_cannot_share_a_name() {
    let run = shapeproof(&["multiply", "A = u | u-v | v", "A = u | | v"]);
    assert!(run.stderr.contains("`A` is already a factor"), "{run:?}");
}

#[test]
fn a_typeset_factor_does_not_run_into_its_neighbour() {
    for (factor, typeset) in [
        ("n*(-1/n)*M('u | | v')", r"(-\frac{1}{n}"),
        ("M('u | | v')/n*n", "/n"),
    ] {
        let run = shapeproof(&["multiply", factor, "--format", "latex"]);
        let text = run
            .stdout
            .replace(r"\left", "")
            .replace(r"\right", "")
            .replace(r"\Biggr", "");
        let closed = format!("{typeset})");
        assert!(text.contains(&closed), "{text}");
    }
}

#[test]
fn sparse_patterns_with_a_repeated_edge_are_listed_without_a_norm() {
    let shapes = ["u | u-w |", "| |", "v | v-x |"];
    let options = ["patterns", "--family", "log-density", "--format", "json"];
    let run = shapeproof(&[&options[..], &shapes].concat());
    let all = run.json()["patterns"].as_array().unwrap().clone();
    let without = all.iter().filter(|own| own["norm"].is_null());
    assert_eq!((all.len(), without.count()), (6, 2));
}
