//! A proof covers every constant factor of the parameters, and the search tries some.

use super::proofs::{assert_no_proof, assert_proved};
use super::{TWO_TYPES, family, outcome, state};
use shapeproof::family::Family;
use shapeproof::kernel::Verdict;

fn assuming(assumption: &str) -> Family {
    family(&format!(
        "parameters = ['n', 'k']\nassume = ['{assumption}']"
    ))
}

fn assert_refuted(family: &Family, forall: &str, claims: &[&str]) {
    for claim in claims {
        assert_no_proof(family, &[(forall, "", claim)]);
        let file = state(family, forall, "", claim, "max_vertices = 2");
        assert_eq!(outcome(&file).verdict(), Verdict::Refuted, "{claim}");
    }
}

#[test]
fn a_claim_that_a_factor_breaks_is_refuted() {
    for assumption in ["k = 2*n", "k <= 2*n", "k >> 1"] {
        let family = assuming(assumption);
        assert_refuted(
            &family,
            "",
            &["k <= n or k >> n", "min(k, n) == k or k >> n"],
        );
        assert_refuted(
            &family,
            "a: proper",
            &[
                "count(U) == 0 or k != 2*n",
                "count(U) > 0 and k > n implies k >> n",
                "k^count(U) <= n^count(U) or k >> n",
            ],
        );
    }
    assert_refuted(&assuming("k = 2*n"), "", &["k <= n"]);
    assert_no_proof(&assuming("k = n"), &[("", "", "k <= n or k >> n")]);
}

#[test]
fn a_parameter_is_not_n_to_its_exponent() {
    assert_refuted(
        &assuming("k = 2*n"),
        "",
        &[
            "n^exponent(k) == k",
            "n^exponent(k) - k == 0",
            "max(n^exponent(k), k) / k <= n^exponent(k) / k",
            "n^(k / n^exponent(k)) == n",
            "(k == n^exponent(k)) == 1",
            "k * M('u | | u') == n^exponent(k) * M('u | | u')",
        ],
    );
    assert_no_proof(
        &assuming("k = 2*n"),
        &[("", "", "exponent(k - n^exponent(k) + 1) == 0")],
    );
}

#[test]
fn a_norm_does_not_hold_the_factor_of_a_size() {
    let halved = family(&format!("assume = ['m = n/2']\n{TWO_TYPES}"));
    let sizes = "sqrt(n^count(row) * m^count(column))";
    let claims = [
        "n^weight(column) == m^count(column)",
        &format!("norm <= {sizes}"),
    ];
    assert_refuted(&halved, "a: proper", &claims);
    for claim in claims {
        assert_no_proof(&family(TWO_TYPES), &[("a: proper", "", claim)]);
    }
    for claim in [
        format!("norm <= n * {sizes}"),
        format!("-norm > -n * {sizes}"),
        format!("-{sizes} < norm"),
    ] {
        assert_proved(&halved, &[("a: proper", "", &claim)]);
    }
}

#[test]
fn a_tie_in_which_the_factors_cancel_is_exact() {
    assert_proved(
        &assuming("k = 2*n"),
        &[
            ("x, y: natural", "x <= y", "k^x * n^y <= k^x * n^(2*y - x)"),
            ("x, y: natural", "x == y", "k^x == k^y"),
        ],
    );
}
