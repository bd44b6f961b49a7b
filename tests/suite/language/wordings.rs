//! Assumptions as researchers word them, from the command line.

use crate::support::{File, shapeproof};

/// A planted subgraph of density k/n. `assume` has `;` between its comparisons.
fn planted(assume: &str, input: &str, signal: &str) -> File {
    let assume: Vec<_> = assume.split(';').collect();
    File::new(&format!(
        "parameters = ['n', 'k', 'p', 'q']\nconstants = ['c']\nassume = {assume:?}\n\
         vertex.v = {{ size = 'n', prior = {{ density = 'k/n', law = 'one' }} }}\n\
         edge.e = {{ ends = ['v', 'v'], input = '{input}', signal = '{signal}' }}"
    ))
}

/// The verdict of `check`, whose certificate `verify` must accept.
fn verdict(file: &File) -> String {
    let certificate = File::new("");
    let run = shapeproof(&[
        "check",
        file.path(),
        "--format",
        "json",
        "--certificate",
        certificate.path(),
    ]);
    let verified = shapeproof(&["verify", file.path(), certificate.path()]);
    assert_eq!(verified.status, Some(0), "{run:?} {verified:?}");
    run.json()["verdict"].as_str().unwrap().to_owned()
}

/// Each row is a signal, assumptions that give a proof, and a near miss that is refuted.
fn assert_threshold(input: &str, rows: &[[&str; 3]]) {
    for [signal, proved, refuted] in rows {
        for (assume, expected) in [(proved, "proved"), (refuted, "refuted")] {
            let file = planted(&format!("1 << k << sqrt(n); {assume}"), input, signal);
            assert_eq!(verdict(&file), expected, "{signal} under {assume}");
        }
    }
}

#[test]
fn a_parameter_may_be_close_to_a_term() {
    assert_threshold(
        "rademacher",
        &[
            [
                "2*p - 1",
                "1/2 <= p <= 1/2 + n^(-1/10)",
                "p <= 1/2 + n^(-1/10)",
            ],
            [
                "2*p - 1",
                "c > 0; 1/2 <= p <= 1/2 + n^(-c)",
                "c >= 0; 1/2 <= p <= 1/2 + n^(-c)",
            ],
            ["2*p - 1", "p = 1/2 + n^(-1/10)/2", "p = 1/2 + 1/log(n)"],
            ["2*p - 1", "abs(p - 1/2) <= log(n)/sqrt(n)", "1/2 < p < 1"],
            ["2*p - 1", "p = 1/2", "p = 0.51"],
            ["1 - p", "p = 1 - q; q << 1", "p = 1 - q"],
        ],
    );
    let cancels = planted(
        "k = n^(9/10); q = n^(-1/10); p = 1 - q",
        "rademacher",
        "1 - p",
    );
    assert_eq!(verdict(&cancels), "refuted");
}

#[test]
fn terms_cancel_within_and_between_assumptions() {
    assert_threshold(
        "rademacher",
        &[
            [
                "q",
                "p = (1 + q)/2; p <= 1/2 + n^(-1/10)",
                "p = (1 + q)/2; p <= 0.6",
            ],
            ["q", "n - q >= n - 1/n", "n - q >= n - 1"],
            [
                "q",
                "1/2 + q <= p; p - 1/2 << 1",
                "1/2 - q <= p; p - 1/2 << 1",
            ],
            ["q", "p << 1; q <= p + 1/n", "p <= 1; q <= p + 1/n"],
            ["q", "q << min(p, 1)", "q << max(p, 1)"],
        ],
    );
}

#[test]
fn a_logarithm_is_harmless_only_if_it_is_known_to_be() {
    assert_threshold(
        "rademacher",
        &[
            ["q", "p >= 2*n; q*log(p/n) << 1", "p > n; q*log(p/n) << 1"],
            ["q", "q < 1/2; q*log(1/q) << 1", "q*log(1/q) << 1"],
            ["q", "q <= log(p)/n", "q <= 1/log(n)"],
        ],
    );
}

#[test]
fn signals_may_hold_roots_of_sums_and_minima() {
    assert_threshold(
        "rademacher",
        &[
            ["sqrt(q/(1 + q))", "q << 1", "q >= 1"],
            ["sqrt(1 + q) - 1", "q << 1", "q <= 1"],
            ["min(q, 1)/n^c", "c > 0", "c >= 0"],
        ],
    );
    assert_threshold(
        "bernoulli(p)",
        &[
            [
                "q/sqrt(p*(1 - p))",
                "1/3 <= p <= 2/3; q << 1",
                "1/3 <= p <= 2/3",
            ],
            [
                "q/sqrt(p - p^2)",
                "0 < c <= p <= 1 - c; q << 1",
                "p = 1/2; q = 1/2",
            ],
            [
                "q/sqrt(p*(1 - p))",
                "1/n << 1 - p << 1; q << 1 - p",
                "1/n << 1 - p << 1; q = 1 - p",
            ],
            [
                "(q - p)/sqrt(p*(1 - p))",
                "1/n << p <= 1/2; q - p << p",
                "1/n << p << 1; q = 2*p",
            ],
        ],
    );
}

#[test]
fn a_region_is_stated_in_the_sum_that_is_small() {
    let file = planted("1/2 <= p <= 1/2 + n^(-1/10)", "rademacher", "2*p - 1");
    let region = shapeproof(&["region", file.path(), "--format", "json"]).json();
    let faces = region["region"].as_array().unwrap().iter();
    let faces: Vec<_> = faces.map(|face| &face["inequality"]).collect();
    assert_eq!(faces, ["k << n", "2*p - 1 << 1", "k^2*(2*p - 1) << n"]);
}

#[test]
fn a_witness_meets_the_assumptions_as_written_and_verify_checks_that() {
    let file = planted(
        "k = sqrt(n)*log(n); p + q = 1; q = 1/3 + 1/n",
        "rademacher",
        "q",
    );
    let certificate = File::new("");
    let run = shapeproof(&["check", file.path(), "--certificate", certificate.path()]);
    for value in ["k == sqrt(n)*log(n)", "p == 2/3 - 1/n", "q == 1/3 + 1/n"] {
        assert!(run.stdout.replace(" = ", " == ").contains(value), "{run:?}");
    }
    let verify = |text: &str| shapeproof(&["verify", file.path(), File::new(text).path()]).status;
    let text = std::fs::read_to_string(certificate.path()).unwrap();
    assert_eq!(verify(&text), Some(0));
    assert_eq!(verify(&text.replace("\"2/3\"", "\"3/5\"")), Some(1));
}

#[test]
fn assumptions_that_no_point_or_no_distribution_meets_are_refused() {
    for (assume, input, signal, named) in [
        (
            "k <= sqrt(n)/2; k >= sqrt(n); q << 1/n",
            "rademacher",
            "q",
            "`k <= sqrt(n)/2` and `k >= sqrt(n)`",
        ),
        (
            "k <= sqrt(n)/log(n); k >= sqrt(n)",
            "rademacher",
            "q",
            "`k <= sqrt(n)/log(n)`",
        ),
        (
            "p + q = 1; p > 2/3; q > 1/3",
            "gaussian",
            "1/n",
            "`p + q = 1`",
        ),
        ("k >> n", "gaussian", "q", "masses"),
        ("k = 2*n", "gaussian", "q", "masses"),
        ("k << n", "rademacher", "2", "between its two values"),
        ("p >= 1", "bernoulli(p)", "q", "between 0 and 1"),
        (
            "p = 1/2; q = 0.51",
            "bernoulli(p)",
            "q/sqrt(p*(1 - p))",
            "between its two values",
        ),
    ] {
        let run = shapeproof(&["check", planted(assume, input, signal).path()]);
        assert!(
            run.status == Some(2) && run.stderr.contains(named),
            "{run:?}"
        );
    }
}
