//! Other ways to write the same thing give the same result.

use crate::language_checks::{MIXED, family};
use shapeproof::family::Family;
use shapeproof::language::Text;

#[test]
fn an_expression_may_be_typed_or_pasted() {
    let family = family(MIXED);
    let read = |text: &str| {
        family
            .scope()
            .column(&Text::new("test", text))
            .unwrap_or_else(|error| panic!("{error}"))
    };
    for (clean, others) in [
        (
            "lambda * Delta^eps",
            &[
                "λ · Δ^ε",
                "λ⋅∆**ϵ",
                "lambda × Delta^epsilon",
                "\u{a0}lambda\t*\r\n Delta ^ {eps} ",
            ][..],
        ),
        (
            "n^(1/2)",
            &[
                "n^{1/2}", "n**0.5", "sqrt(n)", "√n", "SQRT(n)", "n^.5", "n^5e-1",
            ],
        ),
        ("n^2 - m^-1", &["n² − m⁻¹", "n^+2 – m^(-1)"]),
        ("m <= n", &["m ≤ n", "n ≥ m", "n >= m", "m⩽n"]),
        ("m << n", &["m ≪ n", "n ≫ m", "n>>m"]),
        (
            "m == n or m != n",
            &["m = n OR m ≠ n", "m = n || not m = n"],
        ),
        (
            "count(U & V | interior) > 0 and is_left",
            &[
                "Count(U ∩ V ∪ Interior) > 0 AND Is_Left",
                "0 < count((U & V) | interior) && is_left()",
            ],
        ),
        (
            "all(v in vertices: even(deg(v)))",
            &[
                "ALL(x IN VERTICES: EVEN(DEG(x)))",
                "all(v ∈ vertices : even(deg(v)))",
            ],
        ),
        (
            "shape('u | u-v | v')",
            &[
                "shape(\"u | u-v | v\")",
                "shape(‘u | u-v | v’)",
                "'u | u-v | v'",
                "u | u-v | v",
            ],
        ),
    ] {
        others
            .iter()
            .for_each(|other| assert_eq!(read(other), read(clean), "{other}"));
    }
}

#[test]
fn a_name_may_be_declared_in_greek() {
    let family = family(
        "parameters = ['n', 'λ']\nconstants = ['ε', 'epsilon']\n[let]\n'β' = 'alpha'\n'α' = 2",
    );
    let shown = |text| {
        family
            .scope()
            .formula(&family.scope().column(&Text::new("test", text)).unwrap())
            .to_string()
    };
    assert_eq!(shown("lambda + ε + epsilon + beta"), "λ + ε + epsilon + 2");
}

#[test]
fn a_file_may_be_saved_or_typed_in_other_ways() {
    let summary = |family: Family| {
        format!(
            "{:?}",
            (
                family.symbols(),
                family.model(),
                family.constraints(),
                family.lambda().ok()
            )
        )
    };
    for other in [
        format!("\u{feff}{MIXED}"),
        MIXED.replace('\n', "\r\n"),
        MIXED.replace('\n', "  # a comment\n\n\t"),
        MIXED.replace('"', "'"),
        MIXED.replace("r = 3", "r = \"3\""),
        MIXED
            .replace("parameters", "Parameters")
            .replace("[vertex", "[VERTEX")
            .replace("gaussian", "Gaussian"),
        MIXED.replace("true", "\"True\""),
        MIXED
            .replace(r#"["eps"]"#, r#""eps""#)
            .replace(r#""n", "m", "lambda""#, r#""n, m, lambda""#),
        MIXED.replace(r#""eps > 0", "n << m""#, r#""0 < ε and m ≫ n""#),
    ] {
        assert_eq!(summary(family(&other)), summary(family(MIXED)), "{other}");
    }
}

#[test]
fn a_decimal_without_quotes_is_exact() {
    let family = family(
        "parameters = ['n']\n[let]\na = 0.1\nb = 1_000\nc = -1e-30\nd = 123456789012345678901234567890",
    );
    let claim =
        "a == 1/10 and b == 1000 and c == -1/10^30 and d + 1 == 123456789012345678901234567891";
    assert_eq!(crate::language_checks::value(&family, claim, "| |"), "true");
}
