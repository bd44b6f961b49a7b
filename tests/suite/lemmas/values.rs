//! A proved claim has a value at every instance, and every part of it is read as it stands.

use super::proofs::{assert_no_proof, assert_proved};
use super::{GRAPHS, family, outcome, state};
use shapeproof::kernel::Verdict;

#[test]
fn only_factorials_of_natural_numbers_are_constants() {
    let lemma = |claim| ("a: proper", "", claim);
    let unproved = [
        "prod(v in U: factorial(n + deg(v))) <= n",
        "prod(v in U: double_factorial(n * deg(v))) << sqrt(n)",
        "prod(v in U: factorial(4 - deg(v))) > 0",
        "prod(v in U: factorial(deg(v) - 1)) > 0",
        "prod(v in U: factorial(deg(v) / 2)) > 0",
        "prod(v in U: double_factorial(deg(v) - 3)) > 0",
    ];
    assert_no_proof(&family(GRAPHS), &unproved.map(lemma));
    let proved = [
        "prod(v in U: factorial(2 * deg(v) + power(v))) <= n",
        "prod(v in U: double_factorial(deg(v) - 1)) > 0",
        "prod(e in edges: factorial(label(e) - 1)) > 0",
    ];
    assert_proved(&family(GRAPHS), &proved.map(lemma));
}

#[test]
fn a_divisor_must_not_vanish_at_any_allowed_constant() {
    let assuming = |assumption| {
        family(&format!(
            "{GRAPHS}\nconstants = ['eps']\nassume = ['{assumption}']"
        ))
    };
    let (weak, strict) = (assuming("eps >= 0"), assuming("eps > 0"));
    for claim in [
        "eps / eps == 1",
        "eps * eps^(-1) > 0",
        "eps * n / (eps * n) == 1",
    ] {
        assert_no_proof(&weak, &[("", "", claim)]);
        assert_proved(&strict, &[("", "", claim)]);
    }
    for claim in ["eps / eps == 1", "eps * eps^(-1) > 0"] {
        assert_eq!(
            outcome(&state(&weak, "", "", claim, "")).verdict(),
            Verdict::Undecided
        );
    }
}

#[test]
fn a_part_without_a_value_is_neither_true_nor_false() {
    let either = |part| format!("count(U) < 5 or {part} or not {part}");
    for part in [
        "1/0 > 1",
        "1/(components - 7) > 1",
        "(components - 7)^(1/2) > 1",
        "even(labels / 2)",
        "exponent(components) > 0",
        "log_exponent > 0",
        "all(v in U: factorial(9 - deg(v)) > 1)",
    ] {
        assert_no_proof(&family(GRAPHS), &[("a: proper", "", &either(part))]);
    }
    for part in [
        "1/(components + 1) > 1",
        "even(labels - 1)",
        "n^components / automorphisms > 2",
    ] {
        assert_proved(&family(GRAPHS), &[("a: proper", "", &either(part))]);
    }
}

#[test]
fn a_shape_that_is_written_out_hides_no_path() {
    let s = "shape('u | u-w w-v | v')";
    let forall = format!("S: separator({s});j: natural");
    let claim = format!(
        "count(S & isolated({s})) > 0 or count(S & isolated(transpose({s}))) > 0 or j <= 500"
    );
    assert_no_proof(&family(GRAPHS), &[(&forall, "", &claim)]);
    assert_proved(
        &family(GRAPHS),
        &[(&forall, "", &format!("count(S & isolated({s})) <= j"))],
    );
}

#[test]
fn only_a_falsehood_excuses_the_factors_after_it() {
    let lemma = |claim| ("a: proper", "any(v in U: deg(v) == 0)", claim);
    let unproved = [
        "0 * (count(U) > 0) / count(V) == 0",
        "prod(v in U: (deg(v) > 0) / (deg(v) - 1)) == 0",
    ];
    assert_no_proof(&family(GRAPHS), &unproved.map(lemma));
    let proved = [
        "(count(U) == 0) / count(V) == 0",
        "prod(v in U: (deg(v) > 0) * (deg(v) - 1)) == 0",
    ];
    assert_proved(&family(GRAPHS), &proved.map(lemma));
}
