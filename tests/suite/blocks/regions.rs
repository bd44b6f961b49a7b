//! The regions that `shapeproof blocks` finds.

use super::{LOCAL, edited, with_coefficient};
use crate::algebra::explicit::family;
use crate::support::{File, shapeproof};
use itertools::Itertools;
use serde_json::{Value as Json, json};
use shapeproof::shape::Shape;

fn result(text: &str, d: usize) -> Json {
    let file = File::new(text);
    let run = shapeproof(&[
        "blocks",
        file.path(),
        "--degree",
        &(2 * d).to_string(),
        "--format",
        "json",
    ]);
    assert_eq!(run.status, Some(0), "{run:?}");
    run.json()
}

fn faces(result: &Json) -> Vec<(Json, bool)> {
    let faces = result["region"].as_array().unwrap().iter();
    faces
        .map(|face| (face["monomial"].clone(), face["tight"].as_bool().unwrap()))
        .collect()
}

/// ω ≪ n^power.
fn below(power: &str) -> Json {
    json!({"omega": "1", "n": format!("-{power}")})
}

fn assert_star_binds(text: &str, d: usize) {
    let found = result(text, d);
    assert_eq!(faces(&found), [(below(&format!("1/{}", d + 1)), true)]);
    let names = |letter: &str| (1..=d).map(|i| format!("{letter}{i}")).join(" ");
    let star = format!("{} | {} | {}", names("u"), names("u1-v"), names("v"));
    let class = |shape: &str| {
        Shape::parse(shape, family(text).model())
            .unwrap()
            .canonical_unordered()
            .0
    };
    assert_eq!(
        class(found["region"][0]["witness"].as_str().unwrap()),
        class(&star)
    );
    assert_eq!(found["eigenvalues"].as_array().unwrap().len(), d + 1);
    assert_eq!(found["certified"], false);
}

fn corrected(assumption: &str) -> Json {
    result(
        &edited("corrected-degree-4", &[("gamma > 1", assumption)]),
        2,
    )
}

#[test]
fn the_star_binds_the_simple_moments() {
    (1..=3).for_each(|d| assert_star_binds(&edited("mpw", &[]), d));
}

#[test]
#[ignore = "slow"]
fn the_star_binds_the_simple_moments_at_degree_eight() {
    assert_star_binds(&edited("mpw", &[]), 4);
}

#[test]
fn the_star_binds_moments_without_interior_vertices() {
    (1..=4).for_each(|d| assert_star_binds(&with_coefficient(LOCAL), d));
    assert_star_binds(&with_coefficient(&format!("{LOCAL} / 2^count(edges)")), 3);
}

#[test]
fn a_decaying_factor_per_edge_moves_the_face() {
    // The star with k edges needs ω^(k+1) ≪ n^(1 + 2·k·decay).
    for (decay, d, power) in [("1/8", 2, "1/2"), ("1/8", 3, "7/16"), ("1/3", 2, "7/9")] {
        let found = result(
            &with_coefficient(&format!("{LOCAL} / n^({decay} * count(edges))")),
            d,
        );
        assert_eq!(faces(&found), [(below(power), true)]);
    }
}

#[test]
fn a_factor_per_edge_may_be_a_parameter() {
    let text =
        with_coefficient(&format!("{LOCAL} * q^count(edges)")).replace("'omega']", "'omega', 'q']");
    assert_eq!(
        faces(&result(&text, 2)),
        [(json!({"q": "4/3", "omega": "1", "n": "-1/3"}), true)]
    );
}

#[test]
fn a_large_correction_completes_a_square() {
    for assumption in ["gamma > 1", "gamma > 5", "gamma = 2"] {
        let found = corrected(assumption);
        assert_eq!(faces(&found), [(below("1/2"), true)]);
        assert_eq!(found["constants"], json!(["gamma > 1"]));
        assert_eq!(found["squares"].as_array().unwrap().len(), 1);
    }
}

#[test]
fn a_small_correction_meets_kelners_obstruction() {
    for assumption in ["0 < gamma < 1", "gamma < 1", "gamma = 0"] {
        assert_eq!(
            faces(&corrected(assumption)),
            [(below("1/3"), true)],
            "{assumption}"
        );
    }
    let found = corrected("0 < gamma < 1");
    assert!(found["region"][0]["negative_minor"]["outweighs"].is_string());
    assert_eq!(found["shortfall"]["eigenspace"], 1);
}

#[test]
fn a_correction_of_another_order_is_absorbed_or_useless() {
    let of_size = |size: &str| {
        faces(&result(
            &edited("corrected-degree-4", &[("gamma * omega/n", size)]),
            2,
        ))
    };
    // With an edge across, σ∘σᵀ needs size·ω⁴·n^(3/2) ≪ ω²·n².
    assert_eq!(of_size("omega / n^(9/10)"), [(below("7/15"), true)]);
    assert_eq!(of_size("1"), [(below("1/4"), true)]);
    assert_eq!(of_size("omega / n^(11/10)"), [(below("1/3"), true)]);
}

#[test]
fn at_degree_six_a_correction_leaves_the_star_with_two_edges() {
    let changes = [
        ("== 2", "== 3"),
        ("== 4", "== 6"),
        ("4 - count", "6 - count"),
        ("binomial(4", "binomial(6"),
    ];
    let found = result(&edited("corrected-degree-4", &changes), 3);
    assert_eq!(faces(&found), [(below("1/3"), true)]);
    assert_eq!(found["constants"], json!(["gamma > 1"]));
}

#[test]
fn on_the_tie_the_face_is_only_a_limit_of_the_method() {
    assert_eq!(faces(&corrected("gamma = 1")), [(below("1/3"), false)]);
}

#[test]
fn an_open_constant_gives_cases_and_what_holds_in_all() {
    let found = corrected("gamma > 0");
    assert_eq!(faces(&found), [(below("1/3"), false)]);
    let cases = found["cases"].as_array().unwrap();
    let wide = cases.iter().filter(|case| faces(case)[0].0 == below("1/2"));
    assert_eq!(
        wide.map(|case| &case["when"]).collect_vec(),
        [&json!(["gamma > 1"])]
    );
}

#[test]
fn assumptions_on_parameters_remove_no_face() {
    for assumption in ["1 << omega << n^(1/5)", "n^(2/5) << omega << n^(9/10)"] {
        let changes = [("1 << omega << n", assumption)];
        assert!(faces(&result(&edited("mpw", &changes), 2)).contains(&(below("1/3"), true)));
        assert!(
            faces(&result(&edited("corrected-degree-4", &changes), 2))
                .contains(&(below("1/2"), true))
        );
    }
}

#[test]
fn what_is_not_assumed_becomes_a_face() {
    let found = faces(&result(
        &edited("mpw", &[("assume = [\"1 << omega << n\"]", "")]),
        2,
    ));
    assert_eq!(
        found,
        [(below("1/3"), true), (json!({"omega": "-1"}), false)]
    );
}

#[test]
fn a_negative_eigenvalue_or_a_term_that_is_always_too_large_leaves_nothing() {
    let negative = result(
        &with_coefficient(&format!("{LOCAL} * (-1)^count(U & V)")),
        1,
    );
    assert_eq!(
        (&negative["empty"], &negative["failing_eigenvalue"]),
        (&json!(true), &json!(1))
    );
    let unfilled = result(
        &with_coefficient("(count(interior) == 0) * (omega/n)^count(vertices)"),
        2,
    );
    assert_eq!(unfilled["empty"], true);
    assert_eq!(faces(&unfilled), [(json!({}), false)]);
}

#[test]
fn other_inputs_and_hyperedges_are_in_scope() {
    let model = |edge: &str, factor: &str| {
        format!(
            "{}vertex.node.size = 'n'\nedge.edge = {{ {edge} }}",
            with_coefficient(&format!("{LOCAL} * {factor}"))
        )
    };
    assert_star_binds(
        &model("ends = ['node', 'node'], input = 'bernoulli(1/3)'", "1"),
        2,
    );
    assert_star_binds(
        &model(
            "ends = ['node', 'node'], input = 'gaussian'",
            "all(e in edges: label(e) <= 2)",
        ),
        2,
    );
    // One triple, from one vertex of U to both of V, is the star again.
    assert_eq!(
        faces(&result(&model("ends = ['node', 'node', 'node']", "1"), 2))[0].0,
        below("1/3")
    );
}

#[test]
fn the_headline_gives_the_widest_case_wherever_it_lies() {
    for (size, widest) in [
        ("gamma * omega/n", "gamma > 1"),
        ("omega/(gamma * n)", "gamma < 1"),
    ] {
        let changes = [("gamma > 1", "gamma > 0"), ("gamma * omega/n", size)];
        let file = File::new(&edited("corrected-degree-4", &changes));
        let text = shapeproof(&["blocks", file.path(), "--degree", "4"]).stdout;
        let headline = text.lines().nth(2).unwrap();
        let expected = format!(
            "if omega << sqrt(n). This is the case {widest}. For all values of the constants, omega << n^(1/3) is enough."
        );
        assert!(headline.ends_with(&expected), "{headline}");
    }
}
