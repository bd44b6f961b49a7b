//! How numbers are read: where they have a value, and what constant factors can change.

use super::has_proof;
use crate::lemmas::reading::assert_told_apart;
use crate::lemmas::{GRAPHS, TWO_TYPES};

/// Whether a question that cannot be read, and holds this number, is known to be true or false.
fn has_value(number: &str) -> bool {
    let claim = format!("automorphisms > {number} or not automorphisms > {number}");
    has_proof(GRAPHS, "a: shape;x, y: natural", "", &claim)
}

#[test]
fn only_a_number_that_always_has_a_value_can_be_passed_over() {
    for (total, partial) in [
        ("min(x, y)", "min(x, 1/y)"),
        ("exponent(n^x)", "exponent(x)"),
        ("binomial(x, x - y)", "binomial(x, y/2)"),
        ("0.5^(x - y)", "0^(x - y)"),
        ("x^y", "x^(y - 1)"),
        ("1/(2*n + norm)", "1/(n - norm)"),
        ("1/(x*y + 1)", "1/(x*y)"),
        ("factorial(x*y)", "factorial(x*y - 1)"),
        ("double_factorial(x - 1)", "double_factorial(x - 2)"),
        (
            "factorial(sum(v in U: deg(v)))",
            "factorial(sum(v in U: deg(v) - 1))",
        ),
    ] {
        assert!(has_value(total), "{total}");
        assert!(!has_value(partial), "{partial}");
    }
}

#[test]
fn a_tie_between_sums_is_settled_only_without_constant_factors() {
    let tied = "parameters = ['n', 'k']\nassume = ['k = 2*n']";
    let proved = |claim| has_proof(tied, "x, y: natural", "", claim);
    assert!(proved("x >= y implies n^x + n^y <= 2 * n^x"));
    assert!(proved("k + 1 <= n^2 + 1"));
    assert!(!proved("k + 1 <= n + 1"));
}

#[test]
fn a_biased_norm_fixes_no_constant_factor() {
    let sparse = "parameters = ['n', 'p']\nassume = ['p << 1/n']\n\
                  edge.edge = { ends = ['node', 'node'], input = 'bernoulli(p)' }\n\
                  vertex.node = { size = 'n' }";
    let norm = "biased_norm('u | u-v | v')";
    assert!(has_proof(sparse, "", "", &format!("{norm} << n / sqrt(p)")));
    assert!(!has_proof(
        sparse,
        "",
        "",
        &format!("{norm} <= 2 / sqrt(p)")
    ));
}

#[test]
fn norms_times_parameters_are_compared_by_sign_and_growth() {
    assert_told_apart(
        TWO_TYPES,
        &[
            [
                "a: proper",
                "m * norm << n * m * norm",
                "m * norm << m * norm",
            ],
            [
                "a: proper",
                "(m * norm)^2 << n * (m * norm)^2",
                "(m * norm)^2 << m^2",
            ],
            [
                "a: proper;x: natural",
                "x * m * norm >= 0",
                "x * m * norm > 0",
            ],
            [
                "x: natural",
                "n^(m/m + x) << n^(2 + x)",
                "n^(m/m + x) << n^(1 + x)",
            ],
        ],
    );
}

#[test]
fn a_number_without_variables_is_evaluated() {
    assert_told_apart(
        GRAPHS,
        &[["x: natural", "falling(1/n, 2) < x", "falling(1/n, 2) > x"]],
    );
}

#[test]
fn a_base_that_varies_with_the_vertex_is_not_one_number() {
    assert_told_apart(
        GRAPHS,
        &[[
            "a: shape",
            "prod(v in U: (n^2)^(deg(v) > 0)) <= n^(2 * count(U))",
            "prod(v in U: (n^(deg(v) > 0))^2) == 1 or prod(v in U: (n^(deg(v) > 0))^2) == n^(2 * count(U))",
        ]],
    );
}
