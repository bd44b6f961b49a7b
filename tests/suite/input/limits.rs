//! Input past a limit is refused, and input just within it works.

use crate::language_checks::{family, try_value, value};
use crate::support::{File, PROGRAM, run_program};
use shapeproof::family::{Family, Overrides};
use shapeproof::language::limits::{MAX_DEPTH, MAX_FILE_BYTES, MAX_NESTING};
use shapeproof::language::{Failure, Text};
use shapeproof::number::NumberError;

fn graphs() -> Family {
    family("parameters = ['n']")
}

#[track_caller]
fn assert_refused(expression: &str, words: &str) {
    let error = graphs()
        .scope()
        .column(&Text::new("test", expression))
        .unwrap_err();
    assert!(error.message().contains(words), "{}", error.message());
    assert!(error.to_string().len() < 2000);
}

/// A family in which `a1`, `a2`, ... are each defined from the one before.
fn chain(length: usize, step: &str) -> String {
    let lets =
        (1..=length).map(|i| format!("a{i} = '{}'\n", step.replace('#', &format!("a{}", i - 1))));
    format!(
        "parameters = ['n']\n[let]\na0 = 'count(U)'\n{}",
        lets.collect::<String>()
    )
}

fn refusal(text: &str) -> String {
    Family::parse("family.toml", text, &Overrides::default())
        .unwrap_err()
        .message()
        .to_owned()
}

#[test]
fn nesting() {
    let nested =
        |open: &str, close: &str, depth| format!("{}1{}", open.repeat(depth), close.repeat(depth));
    for (open, close) in [
        ("(", ")"),
        ("-", ""),
        ("1^", ""),
        ("abs(", ")"),
        ("not ", ""),
        ("√", ""),
    ] {
        assert_refused(&nested(open, close, 50_000), "nested more than");
    }
    assert_eq!(
        value(&graphs(), &nested("(1 + 1*", ")", MAX_NESTING), "| |"),
        (MAX_NESTING + 1).to_string()
    );
    assert_refused(&format!("U{}", " - V".repeat(20_000)), "nested more than");
    assert_refused(&nested("sum(v in U: ", ")", 7), "nest at most");
    assert!(
        refusal(&format!("parameters = {}", nested("[", "]", 50_000))).contains("not valid TOML")
    );
}

#[test]
fn a_long_expression_is_not_a_deep_one() {
    assert_eq!(
        value(&graphs(), &vec!["1"; 50_000].join(" + "), "| |"),
        "50000"
    );
    let family = graphs();
    let long = family
        .scope()
        .column(&Text::new("test", vec!["is_left"; 30_000].join(" and ")))
        .unwrap();
    assert!(family.scope().formula(&long).to_string().len() > 30_000 * 11);
    assert_refused(&vec!["1"; 200_000].join(" + "), "operations");
}

#[test]
fn names_that_expand_too_far() {
    assert!(refusal(&chain(60, "# + 1/#")).contains("operations"));
    assert!(refusal(&chain(999, "1 + 2 + 3 + #")).contains("this file has more than"));
    assert!(refusal(&chain(1000, "#")).contains("at most 1000"));
    assert!(refusal(&chain(999, "abs(#)")).contains("nested more than"));
    let deep = MAX_DEPTH - 4;
    assert_eq!(
        value(
            &family(&chain(deep, "abs(#)")),
            &format!("a{deep}('u | |')"),
            "| |"
        ),
        "1"
    );
    assert_refused(
        &(0..40).fold("1".to_owned(), |inner, _| format!("(0 < {inner} < 2)")),
        "operations",
    );
}

#[test]
fn values_that_are_too_large() {
    let family = graphs();
    let large = [
        "9^9^9^9",
        "(n + 1)^(10^9)",
        "factorial(10^9)",
        "binomial(n, 10^6)",
        "falling(2^70, 2^70)",
        "sqrt(2)^(10^15)",
    ];
    let wide = format!(
        "| {} |",
        (0..100).map(|i| format!("v{i} ")).collect::<String>()
    );
    let slow = "sum(a in vertices: sum(b in vertices: sum(c in vertices: sum(d in vertices: 1))))";
    for expression in large.into_iter().chain([slow]) {
        let error = try_value(&family, expression, &wide).unwrap_err();
        assert!(
            matches!(error.failure(), Failure::Number(NumberError::TooLarge(_))),
            "{expression}: {error}"
        );
    }
    assert_refused("1e999999999999", "digits");
    assert_refused(&"x".repeat(50_000), "at most 64");
    assert_refused(&"9".repeat(1001), "digits");
}

#[test]
fn files_that_are_too_large_or_not_text() {
    let load = |path: &str| {
        Family::load(path, &Overrides::default())
            .map(|_| ())
            .map_err(|error| error.message().to_owned())
    };
    let padded = |bytes: u64| {
        File::new(&format!(
            "parameters = ['n']\n{}",
            "#".repeat(bytes as usize - 19)
        ))
    };
    assert_eq!(load(padded(MAX_FILE_BYTES).path()), Ok(()));
    assert!(
        load(padded(MAX_FILE_BYTES + 1).path())
            .unwrap_err()
            .contains("larger than the limit")
    );
    let latin = File::empty();
    std::fs::write(latin.path(), b"name = 'Erd\xf6s'").unwrap();
    assert!(load(latin.path()).unwrap_err().contains("not UTF-8"));
}

#[test]
fn too_many_declarations() {
    let many = |count: usize, item: &str| {
        (0..count)
            .map(|i| item.replace('#', &i.to_string()))
            .collect::<String>()
    };
    assert!(refusal(&format!("parameters = [{}]", many(65, "'p#',"))).contains("at most 64"));
    assert!(
        refusal(&format!(
            "parameters = ['n']\n{}",
            many(65, "vertex.t#.size = 'n'\n")
        ))
        .contains("at most 64")
    );
    assert!(
        refusal(&format!(
            "parameters = ['n', 'k']\nassume = [{}]",
            many(201, "'k < n^#',")
        ))
        .contains("at most 200")
    );
}

#[test]
#[cfg(target_os = "linux")]
fn the_program_refuses_under_a_cap_of_2_gb() {
    let brackets = format!("{}1{}", "(".repeat(50_000), ")".repeat(50_000));
    let huge = File::new("parameters = ['n']\nassume = ['n < (n + 1)^(10^9)']");
    for (job, message) in [
        (&["table", "| |", "--column", "9^9^9^9"][..], "too large"),
        (&["table", "| |", "--column", &brackets], "nested more than"),
        (&["table", "| |", "--family", huge.path()], "too large"),
        (
            &["table", "| |", "--family", "/dev/zero"],
            "larger than the limit",
        ),
        (&["multiply", "M('u | u-v | v')^1000"], "from 1 to 16"),
        (
            &["enumerate", "--left=1", "--right=1", "--vertices=500"],
            "up to 32 vertices",
        ),
    ] {
        let capped = [
            &[
                "-c",
                r#"ulimit -v 2000000 && exec "$@" --threads 2"#,
                "sh",
                PROGRAM,
            ],
            job,
        ]
        .concat();
        let run = run_program("sh", &capped, "");
        assert!(run.stderr.contains(message), "{}", run.stderr);
        assert_eq!((run.status, run.stdout.as_str()), (Some(2), ""));
    }
}
