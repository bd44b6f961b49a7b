//! `shapeproof shape`, on published shapes.

use crate::support::{File, seeded, shapeproof};
use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::subsequence;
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

/// Types `t0`, `t1`, ... with independent sizes, and a kind of edge for each pair.
fn independent_sizes(types: usize) -> File {
    let names = (0..types).map(|i| format!("'n{i}'")).join(", ");
    let sizes = (0..types).map(|i| format!("[vertex.t{i}]\nsize = 'n{i}'\n"));
    let kind = |(i, j): (usize, usize)| format!("[edge.e{i}x{j}]\nends = ['t{i}', 't{j}']\n");
    let kinds = (0..types)
        .tuple_combinations()
        .filter(|(i, j)| j - i <= 3)
        .map(kind);
    File::new(&format!(
        "parameters = [{names}]\n{}",
        sizes.chain(kinds).join("")
    ))
}

fn on_typed_vertices(types: usize, [u, v]: [&[usize]; 2], edges: &[(usize, usize)]) -> String {
    let typed = |i: &usize| format!("a{i}:t{i}");
    let interior = (0..types).filter(|i| !u.contains(i) && !v.contains(i));
    let middle = interior
        .map(|i| typed(&i))
        .chain(edges.iter().map(|(i, j)| format!("a{i}-a{j}")));
    format!(
        "{} | {} | {}",
        u.iter().map(typed).join(" "),
        middle.format(" "),
        v.iter().map(typed).join(" ")
    )
}

#[test]
fn many_independent_sizes_give_the_norm_as_one_maximum() {
    let model = independent_sizes(20);
    let family = ["--family", model.path()];
    let path = (0..20).tuple_windows().collect_vec();
    let found = describe(&on_typed_vertices(20, [&[0], &[19]], &path), &family);
    assert_eq!(found["cases"].as_array().unwrap().len(), 20);
    let maximum = found["norm_maximum"].as_str().unwrap();
    assert!(maximum.ends_with("1/sqrt(n18), 1/sqrt(n19))") && maximum.matches("max").count() == 1);
    // Two paths would make a hundred cases.
    let two = [&path[..9], &path[10..]].concat();
    let found = describe(&on_typed_vertices(20, [&[0, 10], &[9, 19]], &two), &family);
    assert_eq!(found["cases"], json!([]));
    assert_eq!(
        found["norm_maximum"]
            .as_str()
            .unwrap()
            .matches("max")
            .count(),
        2
    );
}

proptest! {
    #![proptest_config(seeded(12))]

    /// With the sizes fixed, a flow finds the norm. The maximum and exactly one case must agree with it.
    #[test]
    fn the_maximum_and_the_cases_are_right_at_fixed_sizes(
        edges in subsequence((0..7).tuple_combinations().filter(|(i, j)| j - i <= 3).collect_vec(), 7..12),
        // No two subsets of these and 40 have one sum, so nothing ties.
        powers in Just(vec![20, 31, 37, 42, 43, 44]).prop_shuffle(),
    ) {
        let (model, shape) = (independent_sizes(7), on_typed_vertices(7, [&[0, 1], &[5, 6]], &edges));
        let found = describe(&shape, &["--family", model.path()]);
        let Some(maximum) = found["norm_maximum"].as_str() else { return Ok(()) };
        let cases = found["cases"].as_array().unwrap();
        let holds = |case: &Json| case["when"].as_array().unwrap().iter().map(|c| c.as_str().unwrap()).join(" and ");
        let columns = [format!("{maximum} << norm or norm << {maximum}")].into_iter().chain(cases.iter().map(holds));
        let columns = columns.collect_vec();
        let fixed = powers.iter().zip(1..).map(|(power, i)| format!("--assume=n{i} == n0^({power}/40)"));
        let options = fixed.chain(columns.iter().map(|column| format!("--column={column}"))).collect_vec();
        let args = ["table", "--format=json", "--family", model.path(), &shape].into_iter();
        let row = shapeproof(&args.chain(options.iter().map(String::as_str)).collect_vec()).json()["rows"][0].take();
        prop_assert_eq!(&row["columns"][&columns[0]], false);
        let met = cases.iter().filter(|case| row["columns"][holds(case)] == true);
        prop_assert_eq!(met.map(|case| &case["leftmost"]).collect_vec(), [&row["separator"]]);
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
