//! What assumptions say about exponents and constants.

use shapeproof::family::{Family, Origin, Overrides};
use shapeproof::language::Diagnostic;
use shapeproof::number::{Point, Rational};

fn assuming(assumptions: &[&str]) -> Result<Family, Diagnostic> {
    let text = format!(
        "parameters = ['n', 'k', 'q']\nconstants = ['eps', 'A']\nassume = {assumptions:?}\n[let]\np = '1/2 + q/2'"
    );
    Family::parse("family.toml", &text, &Overrides::default())
}

fn meaning(assumptions: &[&str]) -> String {
    let family = assuming(assumptions).unwrap_or_else(|error| panic!("{error}"));
    let shown: Vec<_> = family
        .constraints()
        .iter()
        .map(|c| family.symbols().constraint_formula(c).to_string())
        .collect();
    shown.join("; ")
}

#[test]
fn only_much_less_is_strict_between_parameters() {
    for weak in [
        "k < n",
        "k <= n",
        "n > k",
        "n >= 100*k",
        "k <= n/log(n)^2",
        "k*sqrt(log(log(n))) < n",
        "k <= n - 1",
    ] {
        assert_eq!(meaning(&[weak]), "k <= n", "{weak}");
    }
    for strict in [
        "k << n",
        "n >> k",
        "k/n << 1",
        "k << n*log(n)",
        "exponent(k) < 1",
    ] {
        assert_eq!(meaning(&[strict]), "k << n", "{strict}");
    }
    assert_eq!(meaning(&["k <= A*n"]), "k <= n; A > 0");
    assert_eq!(meaning(&["k = n/2"]), meaning(&["k == n"]));
    assert_eq!(meaning(&["2*p - 1 << 1"]), "q << 1");
    assert_eq!(meaning(&["0 < q < 1/2"]), "q <= 1");
}

#[test]
fn comparisons_of_constants_are_exact() {
    assert_eq!(
        meaning(&["0 < A <= 0.25 and eps >= 0"]),
        "A > 0; A <= 1/4; eps >= 0"
    );
    assert_eq!(meaning(&["eps < 1/A", "A > 0"]), "eps*A < 1; A > 0");
    assert_eq!(
        meaning(&["A > 1", "eps < 1/(1 - A)"]),
        meaning(&["A > 1", "eps*(1 - A) > 1"])
    );
}

#[test]
fn plain_powers_have_no_factor_to_break_a_tie() {
    for strict in ["n^(-A) < 1", "n^(-A) <= 1/2", "2*n <= n^(1 + A)"] {
        assert!(meaning(&[strict]).contains("A > 0"), "{strict}");
    }
    for weak in ["n^(-A) <= 1", "n^(-A) < 2", "1/2 <= n^A"] {
        assert_eq!(meaning(&[weak]), "A >= 0", "{weak}");
    }
}

#[test]
fn terms_are_collected_across_a_comparison() {
    assert_eq!(
        meaning(&["k + q << n"])
            .split("; ")
            .collect::<std::collections::BTreeSet<_>>(),
        ["k << n", "q << n"].into()
    );
    assert_eq!(meaning(&["k << n", "q <= n - k"]), "k << n; q <= n");
    assert_eq!(meaning(&["n - k >= n - q"]), "k <= q");
    assert_eq!(meaning(&["k <= n*log(n) - n"]), "k <= n");
    assert_eq!(
        meaning(&["q << 1", "k <= n*log(1 + q)"]),
        "q << 1; k <= n*q"
    );
}

#[test]
fn to_be_below_a_minimum_is_to_be_below_each() {
    assert_eq!(
        meaning(&["q << min(k, sqrt(n))"]),
        meaning(&["q << k", "q << sqrt(n)"])
    );
    assert_eq!(
        meaning(&["q * sqrt(max(1, k)) <= n^eps/2"]),
        meaning(&["q <= n^eps", "q*sqrt(k) <= n^eps"])
    );
    assert_eq!(
        meaning(&["n/min(k, q) << n^2"]),
        meaning(&["n/k << n^2", "n/q << n^2"])
    );
    assert_eq!(
        meaning(&["eps < min(A, 1)"]),
        meaning(&["eps < A", "eps < 1"])
    );
    for either in [
        "q << max(k, n)",
        "q = min(k, n)",
        "q << min(k, n)^-1",
        "q << min(k, n)^eps",
        "q <= n + k",
        "q*log(k) << 1",
    ] {
        let implied = meaning(&[either]);
        assert!(
            ["", "q <= k; q <= n", "q <= n; q <= k"].contains(&&*implied),
            "{either}: {implied}"
        );
    }
}

#[test]
fn what_has_no_meaning_as_powers_is_refused() {
    for (assumptions, message) in [
        (&["eps < -1 * min(A, 1)"][..], "depends on the sign"),
        (&["A*k <= n"], "may be 0 or negative"),
        (&["eps << 1"], "both sides are constant"),
        (&["eps < 1/A"], "polynomials"),
        (&["eps < sqrt(2)"], "polynomials"),
        (&["eps < 1/log(n)"], "`log` can only"),
        (&["k < n^(1 - 1/log(n))"], "`log` can only"),
        (&["k < 2^log(n)"], "`log` can only"),
        (&["k != n"], "compares numbers"),
        (&["k << n or k >> n"], "compares numbers"),
        (&["k"], "expected a truth value"),
        (&["count(U) < 3"], "depends on a shape"),
        (&["n << 1"], "contradictory"),
        (&["k < 0"], "contradictory"),
        (&["k = 0"], "contradictory"),
        (&["1 > 2"], "contradictory"),
    ] {
        let error = assuming(assumptions).unwrap_err();
        assert!(error.message().contains(message), "{error}");
    }
}

#[test]
fn a_point_is_tested_against_assumptions_as_written() {
    let admits = |assumption, exponent: Rational, factor: Rational| {
        let family = assuming(&[assumption]).unwrap();
        let k = family.symbols().find("k").unwrap();
        let mut point = Point::from_iter([(k, exponent)]);
        point.set_factor(k, factor);
        family.admits(&point)
    };
    let (one, half) = (|| Rational::ONE, || Rational::HALF);
    assert!(admits("k <= n/2", one(), half()) && admits("k = n/2", one(), half()));
    assert!(!admits("k <= n/2", one(), one()) && !admits("k < n", one(), one()));
    assert!(admits("k <= n/log(n)", half(), one()) && !admits("k <= n/log(n)", one(), half()));
}

#[test]
fn every_size_is_large_and_overrides_follow_the_file() {
    let overrides = Overrides {
        assume: vec!["m >= d".into()],
        ..Overrides::default()
    };
    let family = Family::load("sparse-pca", &overrides).unwrap();
    let summary = |index: usize| {
        let assumption = &family.assumptions()[index];
        (
            assumption.text.as_str(),
            assumption.origin,
            assumption.on_parameters,
        )
    };
    assert_eq!(summary(0), ("m >> 1", Origin::Size, true));
    assert_eq!(summary(1), ("eps > 0", Origin::File, false));
    assert_eq!(
        summary(
            family
                .assumptions()
                .iter()
                .rposition(|a| a.origin.is_written())
                .unwrap()
        ),
        ("m >= d", Origin::Override, true)
    );
}
