//! `shapeproof shape`, on published shapes.

use crate::support::{File, shapeproof};
use serde_json::{Value as Json, json};

fn describe(shape: &str, more: &[&str]) -> Json {
    let run = shapeproof(&[&["shape", shape, "--format", "json"], more].concat());
    assert_eq!(run.status, Some(0), "{run:?}");
    run.json()
}

/// Hopkins, "Statistical Inference and the Sum of Squares Method", chapter 11.
#[test]
fn the_decomposed_shape_of_hopkins() {
    let found = describe(
        "a b c | a-h a-i b-h b-c h-i i-c i-j j-x j-y j-z k-x | c x y z",
        &[],
    );
    assert_eq!(found["leftmost"], json!(["c", "i"]));
    assert_eq!(found["rightmost"], json!(["c", "j"]));
    assert_eq!(found["middle"], "c i | c-i i-j | c j");
    assert_eq!(found["norm"], json!({ "n": "4" }));
    assert_eq!(found["automorphisms"], 1);
    assert_eq!(found["log_exponent"], "0");
}

/// Potechin, Turner, Venkat and Wein, "Near-optimal fitting of ellipsoids to random points".
#[test]
fn the_shapes_of_ellipsoid_fitting() {
    let shapes = [
        (
            "u | x:coordinate y:coordinate u-x u-y v-x v-y | v",
            json!({ "d": "1", "n": "1/2" }),
        ),
        ("u | x:coordinate u-x^2 v-x^2 | v", json!({ "n": "1" })),
        ("u | x:coordinate u-x^2 | u", json!({ "d": "1/2" })),
    ];
    for (shape, norm) in shapes {
        assert_eq!(describe(shape, &["--family", "ellipsoid"])["norm"], norm);
    }
}

#[test]
fn open_weights_give_one_case_for_each_separator_and_each_case_can_be_assumed() {
    let shape = "a b c | a-s b-s c-s s:sample s-x s-y | x y";
    let model = File::new(
        "parameters = ['d', 'm']\n[vertex.dimension]\nsize = 'd'\n[vertex.sample]\nsize = 'm'\n[edge.e]\nends = ['dimension', 'sample']",
    );
    let cases = describe(shape, &["--family", model.path()])["cases"].take();
    let separators: Vec<_> = cases
        .as_array()
        .unwrap()
        .iter()
        .map(|case| &case["leftmost"])
        .collect();
    assert!(
        separators.len() == 2
            && separators.contains(&&json!(["s"]))
            && separators.contains(&&json!(["x", "y"]))
    );
    for case in cases.as_array().unwrap() {
        let [when] = &case["when"].as_array().unwrap()[..] else {
            panic!("{case}")
        };
        let settled = describe(
            shape,
            &["--family", model.path(), "--assume", when.as_str().unwrap()],
        );
        assert_eq!(
            (&settled["leftmost"], &settled["norm"]),
            (&case["leftmost"], &case["norm"])
        );
    }
}

#[test]
fn sparse_input_gets_the_biased_bound_and_its_citation() {
    let model = File::new(
        "parameters = ['n', 'p']\nassume = ['1/n << p << 1']\n[vertex.node]\nsize = 'n'\n[edge.e]\nends = ['node', 'node']\ninput = 'bernoulli(p)'",
    );
    let found = describe("a b | a-b a-w | a b", &["--family", model.path()]);
    assert_eq!(found["norm"], json!({ "n": "1/2", "p": "-1/2" }));
    assert_eq!(found["unbiased_norm"], json!({ "n": "1/2" }));
    assert_eq!(found["cited"], json!({ "norm": "arXiv:2111.09250" }));
    assert_eq!(
        describe("u | u-v u-v | v", &["--family", model.path()])["norm"],
        Json::Null
    );
}

#[test]
fn a_huge_group_is_counted_exactly() {
    let star: Vec<_> = (0..25).map(|leaf| format!("u-w{leaf}")).collect();
    let found = describe(&format!("u | {} | u", star.join(" ")), &[]);
    assert_eq!(found["automorphisms"], "15511210043330985984000000");
    assert_eq!(found["log_exponent"], "25/2");
}

#[test]
fn a_bad_shape_is_bad_input() {
    let run = shapeproof(&["shape", "u | u-v^2 | v"]);
    assert_eq!((run.status, run.stdout.as_str()), (Some(2), ""));
    assert!(run.stderr.contains("only label is 1"), "{run:?}");
}
