//! A proof covers every constant factor of the parameters, and the search tries some.

use super::proofs::{assert_no_proof, assert_proved};
use super::{TWO_TYPES, family, outcome, state, written};
use shapeproof::analysis::lemma::{Shown, explain};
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
fn no_operation_loses_a_factor() {
    let free = family("parameters = ['n', 'k', 'm']");
    for claim in [
        "(k/n^exponent(k))^n <= n",
        "falling(k/n^exponent(k), 2) == 0",
        "exponent(k - n^exponent(k) + 1/n^9) == -9",
    ] {
        assert_no_proof(&free, &[("", "", claim)]);
    }
    assert_proved(&free, &[("", "", "k/n^exponent(k) << n")]);
    let bare =
        family("parameters = ['n', 'k']\nassume = ['k = 2*n']\nvertex.v.size = 'n^exponent(k)'");
    let square = |size| {
        format!(
            "M('u | | w') * M('u | | w') == ({size} - 2)*M('u | | w') + ({size} - 1)*M('u | | u')"
        )
    };
    assert_refuted(&bare, "", &[&square("k")]);
    assert_proved(&bare, &[("", "", &square("n"))]);
    assert_no_proof(&bare, &[("a: proper", "", "n^weight(U) == k^count(U)")]);
}

fn two_types(assumption: &str) -> Family {
    family(&format!("assume = ['{assumption}']\n{TWO_TYPES}"))
}

const SIZES: &str = "sqrt(n^count(row) * m^count(column))";

#[test]
fn beside_a_size_weights_are_exact_logarithms() {
    for assumption in ["m = n/2", "m = 2*n", "m < n", "m >> 1"] {
        for claim in [
            "n^weight(column) == m^count(column)",
            &format!("norm <= {SIZES}"),
            &format!("norm <= n * {SIZES} / 3"),
            &format!("-norm > -n * {SIZES}"),
            &format!("-{SIZES} < norm"),
            "n^count(row & leftmost) * m^count(column & leftmost) <= n^weight(V)",
        ] {
            assert_proved(&two_types(assumption), &[("a: proper", "", claim)]);
        }
    }
}

#[test]
fn exact_weights_hold_the_factor_of_a_size() {
    assert_refuted(
        &two_types("m = 2*n"),
        "a: proper",
        &[
            "m * norm <= n * norm",
            "m >= n and n^weight(vertices) <= n^count(vertices)",
            "m >= n and n^weight(vertices) == n^exponent(n^weight(vertices))",
            "n^(exponent(m) * count(column)) == m^count(column)",
            "weight(U) <= weight(V) implies n^weight(U) <= n^count(row & V) * m^count(column & V)",
            "n^weight(U) < n^count(row & V) * m^count(column & V) implies weight(U) < weight(V)",
            "m^count(U) > n^weight(V) implies m^count(U) > 5 * n^weight(V)",
            "n^weight(U) < m^count(V) implies n^weight(U) << m^count(V)",
            &format!("norm < {SIZES}"),
        ],
    );
    // A weak assumption on exponents does not bound the exact logarithm.
    let claim = "n^weight(vertices) * m <= n^count(vertices) * m";
    assert_no_proof(&two_types("m <= n"), &[("a: proper", "", claim)]);
    assert_proved(&two_types("m << n"), &[("a: proper", "", claim)]);
}

#[test]
fn exact_weights_order_separators_by_their_sizes() {
    let lighter = "count(leftmost(shape('u | u-v | v:column')) & row(shape('u | u-v | v:column')))";
    for (assumption, rows) in [("m = 2*n", 1), ("m = n/2", 0)] {
        let claim = |rows| format!("m > 0 and {lighter} == {rows}");
        let verdict =
            |rows| outcome(&state(&two_types(assumption), "", "", &claim(rows), "")).verdict();
        assert_eq!(verdict(1 - rows), Verdict::Refuted, "{assumption}");
        assert_ne!(verdict(rows), Verdict::Refuted, "{assumption}");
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

#[test]
fn a_power_of_zero_sees_the_factor_of_a_size() {
    assert_refuted(
        &two_types("m = n/2"),
        "a: proper",
        &["m > 0 and weight(column) == count(column) \
           implies 0^(count(column) - weight(column)) > 0"],
    );
}

#[test]
fn a_divisor_that_the_factor_of_a_size_cancels_has_no_value() {
    let claim = "2*m != n or (2*m - n) / (2*m - n) != 1";
    let file = state(&two_types("m = n/2"), "", "", claim, "");
    assert_ne!(outcome(&file).verdict(), Verdict::Refuted);
}

#[test]
fn the_factor_of_a_size_decides_whether_a_written_part_is_trivial() {
    let claim = |shape| {
        format!(
            "m > 1 and (count(edges(b)) < 5 or \
             count(edges(compose(left_part('{shape}'), b))) == count(edges(b)))"
        )
    };
    let family = two_types("m = 2*n");
    assert_no_proof(&family, &[("b: proper", "", &claim("s:column | u-s | u"))]);
    assert_proved(&family, &[("b: proper", "", &claim("u | u-v | v"))]);
}

#[test]
fn a_logarithm_that_tends_to_zero_is_no_divisor() {
    let family = family("parameters = ['n', 'k']\nvertex.pair.size = 'n*k'");
    let excess = "(weight(U('u | |')) - 1)";
    for claim in [
        format!("k > 1 implies {excess} / {excess} == 1"),
        format!("k > 1 implies {excess}^(-1/2) * sqrt({excess}) == 1"),
    ] {
        assert_no_proof(&family, &[("", "", &claim)]);
    }
    let fixed =
        self::family("parameters = ['n', 'k']\nassume = ['k = 2']\nvertex.pair.size = 'n*k'");
    let claim = format!("k > 1 implies {excess}^(-1/2) * sqrt({excess}) != 1");
    let file = state(&fixed, "", "", &claim, "");
    assert_ne!(outcome(&file).verdict(), Verdict::Refuted);
}

#[test]
fn a_counterexample_meets_an_assumption_with_its_logarithms() {
    let verdict = |assumption: &str, claim| {
        let text = format!("parameters = ['n', 'k']\nconstants = ['C']\nassume = ['{assumption}']");
        outcome(&state(&family(&text), "", "", claim, "")).verdict()
    };
    for (assumption, claim) in [
        ("k <= C*n*log(n)", "C > 0"),
        ("k <= n*log(k)", "k > 1"),
        ("k <= n/log(k)", "k != 1"),
        ("k <= n*log(log(k))", "k > 2"),
        ("k/log(k) <= n", "k != 1"),
    ] {
        assert_ne!(verdict(assumption, claim), Verdict::Refuted, "{assumption}");
    }
    for assumption in ["k*log(k) <= n", "k <= n/log(log(n))"] {
        assert_eq!(verdict(assumption, "k >> 1"), Verdict::Refuted);
    }
}

#[test]
fn factors_decide_whether_a_sum_cancels() {
    let family = assuming("k = n/2");
    let verdict = |claim| outcome(&state(&family, "", "", claim, "")).verdict();
    assert_eq!(verdict("n - k << n"), Verdict::Refuted);
    assert_eq!(verdict("exponent(n - k) < 1"), Verdict::Refuted);
    assert_eq!(
        verdict("norm((n - k) * M('u | | u')) << n"),
        Verdict::Refuted
    );
    assert_eq!(
        verdict("norm((n - k) * M('u | | u')) == 0"),
        Verdict::Refuted
    );
    assert_ne!(verdict("exponent(n - k) == 1"), Verdict::Undecided);
}

#[test]
fn the_sides_of_a_counterexample_hold_the_factors_of_sizes() {
    let family = family(&format!("assume = ['m = n/2']{TWO_TYPES}"));
    let file = state(&family, "", "", "norm('x:column | |')^2 >= 2*m", "");
    let found = outcome(&file).examples.failing;
    let sides = explain(written(&file), found.first().unwrap().what.instance()).sides;
    let [(_, Shown::Number(left)), (_, Shown::Number(right))] = &sides[..] else {
        panic!("{sides:?}")
    };
    assert_eq!(left + left, *right);
}

#[test]
fn an_instance_is_found_where_the_inner_point_is_not_allowed() {
    let family = family("parameters = ['n', 'k', 'm', 'q']\nassume = ['q << max(k, m)']");
    let file = state(
        &family,
        "a: proper",
        "",
        "count(U) <= count(vertices)",
        "max_vertices = 2",
    );
    assert_eq!(outcome(&file).verdict(), Verdict::Proved);
}

#[test]
fn a_power_of_a_logarithm_grows_or_shrinks_by_its_sign() {
    let under = |bound: &str, sign: &str| {
        family(&format!(
            "parameters = ['n', 'p']\nconstants = ['c']\nassume = ['p <= {bound}', '{sign}']\n\
             coefficient = '(1 - p)^count(edges)'"
        ))
    };
    let claim = [("", "", "p < 1")];
    assert_no_proof(&under("log(n)^(c - 1)", "c > 1"), &claim);
    assert_no_proof(&under("1/log(n)^c", "c >= 0"), &claim);
    assert_proved(&under("1/log(n)^c", "c > 0"), &claim);
    assert_proved(&under("log(n)^(c - 1)", "c < 1"), &claim);
}

#[test]
fn a_norm_that_scales_a_matrix_cancels_against_a_size() {
    let family = family(&format!(
        "{TWO_TYPES}\n[let]\nX = \"M('x | x-u | u:column')\"\nI = \"M('x | | x')\""
    ));
    let claim = "expectation(X*transpose(X)) == norm(M('u:column | |'))^2 * I";
    let file = state(&family, "", "", claim, "");
    assert_ne!(outcome(&file).verdict(), Verdict::Refuted);
    assert_refuted(&family, "", &[&claim.replace("* I", "* 2*I")]);
}

fn with_two_gaps(assume: &str) -> Family {
    let assume: Vec<_> = assume.split(';').collect();
    family(&format!(
        "parameters = ['n', 'p', 'q', 'k']\nassume = {assume:?}\n\
         coefficient = '((2*p - 1)*(2*q - 1)/sqrt(1 - (2*p - 1)^2))^count(edges)'"
    ))
}

#[test]
fn two_sums_that_are_both_zero_say_nothing_of_their_ratio() {
    let claim = [("", "", "k >> 1/n")];
    for ratio in ["2*q - 1 <= k*(2*p - 1)", "2*q - 1 = k*(2*p - 1)"] {
        let weak = format!("1/2 <= p <= q <= 2/3; {ratio}");
        assert_no_proof(&with_two_gaps(&weak), &claim);
        assert_proved(&with_two_gaps(&weak.replacen("<=", "<", 1)), &claim);
    }
}

#[test]
fn a_bound_on_a_negative_sum_keeps_its_direction() {
    let family = with_two_gaps("1/2 < q <= 1/2 + 1/n; (2*p - 1)*(2*q - 1) < 0; p >= 1/3");
    assert_no_proof(&family, &[("", "", "2*p - 1 >> 1/n")]);
}

#[test]
fn the_logarithm_of_a_sum_that_may_cancel_may_be_large() {
    let under = |bound: &str| {
        family(&format!(
            "parameters = ['n', 'p', 'k']\nassume = ['p < {bound}', 'k <= log(1/(1 - p))']"
        ))
    };
    assert_no_proof(&under("1"), &[("", "", "k << n")]);
    assert_proved(&under("1/2"), &[("", "", "k << n")]);
}

#[test]
fn a_sum_that_divides_by_a_parameter_leaves_the_sign_of_its_gap_open() {
    let family = family(
        "parameters = ['n', 'p', 'q']\nassume = ['abs(2*p - 1) << 1', 'abs(2*p*q - 1) << 1']\n\
         coefficient = '((2*p - 1)*(2*p*q - 1))^count(edges)'",
    );
    assert_no_proof(&family, &[("", "", "p >= 1/2"), ("", "", "p != 1/2")]);
    assert_proved(&family, &[("", "", "(2*p - 1)*(2*p*q - 1) << 1")]);
}
