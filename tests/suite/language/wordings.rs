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
pub(super) fn verdict(file: &File) -> String {
    let certificate = File::empty();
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
    let certificate = File::empty();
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

pub(super) fn refusal(file: &File) -> String {
    let run = shapeproof(&["check", file.path()]);
    assert_eq!(run.status, Some(2), "{run:?}");
    run.stderr
}

#[test]
fn an_equation_needs_no_solution_in_closed_form() {
    assert_threshold(
        "rademacher",
        &[
            ["q", "q^2 + q = 1/n", "q = 1/log(2*n)"],
            [
                "q",
                "k*log(k) = n^(1/3); q = 1/sqrt(sqrt(k))",
                "q = log(3)/2",
            ],
        ],
    );
    let implicit = planted("k = n/log(k); q << 1", "rademacher", "q");
    assert_eq!(verdict(&implicit), "refuted");
    for impossible in [
        "k = n/log(k); k <= n/log(n)/2",
        "q = log(3)/2; q <= 0.549",
        // The sides change their order across a pole, and never meet.
        "1/(q - 1/2) = 1/n; q <= 1",
        // One factor cannot solve two equations.
        "q^2 + q = 1/n; q^3 + q = 1/n",
    ] {
        refusal(&planted(impossible, "rademacher", "q"));
    }
    let close = planted("k << sqrt(n); q = log(3)/2; q <= 0.55", "rademacher", "q");
    assert_eq!(verdict(&close), "refuted");
}

#[test]
fn a_range_in_a_certificate_must_hold_a_solution() {
    let (family, file) = (
        planted("k << sqrt(n); q^2 + q = 1/n", "rademacher", "q"),
        File::empty(),
    );
    shapeproof(&["check", family.path(), "--certificate", file.path()]);
    let good: serde_json::Value =
        serde_json::from_str(&std::fs::read_to_string(file.path()).unwrap()).unwrap();
    for (key, value) in [("within", "1"), ("within", "1/2"), ("factors", "2")] {
        let mut bad = good.clone();
        bad["evidence"]["proofs"][0]["point"][key] = serde_json::json!({ "3": value });
        let bad = File::new(&bad.to_string());
        let run = shapeproof(&["verify", family.path(), bad.path()]);
        assert_eq!(run.status, Some(1), "{key} {value}: {run:?}");
    }
}

#[test]
fn a_small_difference_says_nothing_of_its_terms() {
    let file = File::new(
        "parameters = ['n', 'k', 'm', 'a', 'b', 's']\n\
         assume = ['m <= k <= 2*m', 'k - m << a + b', 'a + b <= n^(1/4)', 's << 1', 'k << n']\n\
         vertex.v = { size = 'n', prior = { density = 'k/n', law = 'one' } }\n\
         edge.e = { ends = ['v', 'v'], input = 'gaussian', signal = 's' }",
    );
    assert_eq!(verdict(&file), "refuted");
    // With p far below 1, the minimum is −log(n), which is larger than k in absolute value.
    let family =
        File::new("parameters = ['n', 'k', 'q', 'p']\nassume = ['q << min(k, log(p))', 'k << 1']");
    let lemma = File::new(&format!(
        "family = '{}'\n[[lemma]]\nname = 'a'\nclaim = 'q << k'",
        family.path()
    ));
    let run = shapeproof(&["test", lemma.path()]);
    assert!(
        run.status != Some(2) && !run.stdout.contains("proved"),
        "{run:?}"
    );
}

/// One type of size n and one kind of pairs, with these further keys.
pub(super) fn model(top: &str, prior: &str, kind: &str) -> File {
    File::new(&format!(
        "parameters = ['n', 'k', 'q', 's']\n{top}\n\
         vertex.v = {{ size = 'n', prior = {{ {prior} }} }}\nedge.e = {{ ends = ['v', 'v'], {kind} }}"
    ))
}

#[test]
fn the_mean_of_an_entry_is_in_range_for_every_law() {
    let sparse = "input = 'bernoulli(q)', signal = 's'";
    for (top, prior, kind) in [
        (
            "assume = ['q = 1/sqrt(n)', 's = n^(-1/10)']",
            "law = 'gaussian'",
            sparse,
        ),
        (
            "assume = ['k = n', 's = n^(-2/3)']\nrank = 'k'",
            "law = 'one'",
            "signal = 's'",
        ),
        ("rank = 2", "law = 'one'", "signal = '2/3'"),
        (
            "assume = ['k = 2']\nrank = 'k'",
            "law = 'rademacher'",
            "signal = '2/3'",
        ),
        ("", "moments = '1'", "signal = 5"),
        ("", "law = 'gaussian'", "signal = 2, diagonal = true"),
    ] {
        assert!(refusal(&model(top, prior, kind)).contains("between its two values"));
    }
    assert_eq!(
        verdict(&model("rank = 2", "law = 'one'", "signal = '1/2'")),
        "refuted"
    );
}

#[test]
fn a_parameter_may_be_a_small_number_of_groups() {
    let groups = |q| {
        let top = format!("assume = ['q = {q}', 'k << n^(1/4)', 's << 1']\ngroups = 'q'");
        model(&top, "density = 'k/n', law = 'one'", "signal = 's'")
    };
    assert_eq!(verdict(&groups("3")), "proved");
    assert!(refusal(&groups("5/2")).contains("1, 2, 3"));
}

#[test]
fn a_formula_agrees_with_its_priors_at_every_size() {
    let file = |formula: &str, law: &str| {
        let top = format!(
            "assume = ['k << sqrt(n)', 's << 1']\ncoefficient = '(k/n)^count(vertices) * {formula}'"
        );
        model(&top, &format!("density = 'k/n', {law}"), "signal = 's'")
    };
    assert_eq!(verdict(&file("s^count(edges)", "moments = '1'")), "proved");
    for (formula, law) in [
        ("s^count(edges)", "moments = 'j <= 8'"),
        ("(-100*s)^count(edges)", "law = 'one'"),
        (
            "s^count(edges) * n^((count(vertices) > 9)*count(edges))",
            "law = 'one'",
        ),
    ] {
        assert!(
            refusal(&file(formula, law)).contains("disagrees"),
            "{formula}"
        );
    }
}

#[test]
fn a_bit_that_is_almost_always_1_is_as_biased_as_a_rare_one() {
    let file = File::new(
        "parameters = ['n', 'p']\nedge.e = { ends = ['node', 'node'], input = 'bernoulli(p)' }",
    );
    let (family, edge) = (["--family", file.path()], "u v | u-v | u v");
    let table = shapeproof(&[&["table", edge, "--format", "csv"], &family[..]].concat()).stdout;
    let has_row = |when: &str, norm: &str| {
        table
            .lines()
            .any(|row| row.contains(when) && row.contains(norm))
    };
    assert!(
        has_row("1 - p << 1", "1/sqrt(1 - p)") && has_row(",p << 1", "1/sqrt(p)"),
        "{table}"
    );
    let square = shapeproof(&[&["multiply", edge, edge], &family[..]].concat());
    assert!(square.stdout.contains("1/(1 - p) if"), "{square:?}");
}

#[test]
fn slips_in_shapes_and_sums_over_them_are_errors() {
    let twins = shapeproof(&["shape", "uᵢ | ui-v | v"]);
    assert!(twins.stderr.contains("one vertex or two"), "{twins:?}");
    let product =
        |sum: &str| shapeproof(&["multiply", &format!("{sum} * M('u | u-v | v')")]).status;
    assert_eq!(product("sum(a in shapes(1, 0, 2): M(a))"), Some(2));
    assert_eq!(
        product("sum(a in shapes(1, 0, 2): M(transpose(a)))"),
        Some(0)
    );
}

#[test]
fn a_large_part_of_a_sum_leaves_room_for_the_rest() {
    let file = planted("p + q + k = n; p + q >> 1", "gaussian", "1/n");
    assert_eq!(verdict(&file), "refuted");
}

#[test]
fn a_signal_is_tested_where_it_is_not_0() {
    for (signal, range) in [
        ("p^2 - 1", "1 <= p <= 2"),
        ("sqrt(1 - p^2)", "1/2 <= p <= 1"),
    ] {
        let file = planted(&format!("k = n^(1/3); {range}"), "gaussian", signal);
        assert_eq!(verdict(&file), "refuted", "{signal}");
    }
}

#[test]
fn a_norm_keeps_a_parameter_that_is_close_to_a_term() {
    let family = planted("abs(2*p - 1) << 1", "rademacher", "2*p - 1");
    let mut text = format!("family = '{}'\nlet.I = \"M('u | | u')\"\n", family.path());
    for (claim, expect) in [
        ("norm(p*I) == p", "proved"),
        ("norm(p*I) > p", "refuted"),
        ("norm(3*p*(n - 1)*I) == p*n", "proved"),
        ("norm((2*p - 1)*I) == abs(2*p - 1)", "proved"),
    ] {
        text += &format!("[[lemma]]\nname = '{claim}'\nclaim = '{claim}'\nexpect = '{expect}'\n");
    }
    let run = shapeproof(&["test", File::new(&text).path()]);
    assert_eq!(run.status, Some(0), "{run:?}");
}

#[test]
fn every_command_refuses_a_formula_that_its_priors_contradict() {
    let file = model(
        "coefficient = 's^(2*count(edges))'",
        "law = 'one'",
        "signal = 's'",
    );
    let lemma = File::new(&format!(
        "family = '{}'\n[[lemma]]\nname = 'a'\nclaim = '1 < 2'",
        file.path()
    ));
    for command in [
        &["matrices", file.path(), "--decide"][..],
        &["table", "u | u-v | v", "--family", file.path()],
        &["test", lemma.path()],
    ] {
        assert!(
            shapeproof(command).stderr.contains("disagrees"),
            "{command:?}"
        );
    }
}

#[test]
fn a_file_of_one_format_refuses_the_extension_of_another() {
    let folder = tempfile::tempdir().unwrap();
    let status = |command: &[&str], name: &str| {
        let path = folder.path().join(name);
        shapeproof(&[command, &[path.to_str().unwrap()]].concat()).status
    };
    let certificate = ["check", "tensor-pca", "--certificate"];
    assert_eq!(
        [
            status(&["new", "-o"], "a.tex"),
            status(&certificate, "a.html")
        ],
        [Some(2); 2]
    );
    assert_eq!(
        [
            status(&["new", "-o"], "a.toml"),
            status(&certificate, "a.json")
        ],
        [Some(0); 2]
    );
}

#[test]
fn a_parameter_may_have_both_a_range_and_a_gap() {
    let file = planted(
        "1/4 <= q < 1/2; 1 - 2*q << 1; p << 1; k << n; k^2*(1 - 2*q) << n",
        "bernoulli(q)",
        "max(1 - 2*q, p)",
    );
    assert_eq!(verdict(&file), "refuted");
    // Here p is measured from q before q gets its range.
    let assume = "1/4 <= q <= 1/2; q < p <= q + n^(-1/10); k << sqrt(n)";
    assert_eq!(
        verdict(&planted(assume, "gaussian", "(p - q)/sqrt(q*(1 - q))")),
        "proved"
    );
}

#[test]
fn a_habit_of_papers_gets_a_hint() {
    for (assume, hint) in [
        ("k = O(sqrt(n))", "C*b"),
        ("k = floor(n/2)", "rounding"),
        ("c > 2; k = n^(1/c)", "b*c = 1"),
    ] {
        assert!(
            refusal(&planted(assume, "rademacher", "q")).contains(hint),
            "{assume}"
        );
    }
}

#[test]
fn several_parameters_may_keep_a_sum_from_0_together() {
    let signal = "(p - q)/sqrt((p + q)*(2 - p - q))";
    let file = planted(
        "k = n^(1/3); q < p <= 1/2; (p - q)^2 << q",
        "gaussian",
        signal,
    );
    // Its roots hold the parameters that have the ranges.
    assert!(matches!(
        shapeproof(&["check", file.path()]).status,
        Some(0 | 3)
    ));
    let file = planted(
        "k = n^(1/3); p <= 1/2; q <= 1/2",
        "gaussian",
        "n^(-1/10)/(2 - p - q)",
    );
    assert_eq!(verdict(&file), "proved");
}

#[test]
fn a_rough_point_keeps_its_logarithms_and_its_gap() {
    refusal(&planted(
        "k = n/log(k); 3*q <= q*log(2*k*log(n)/n)",
        "gaussian",
        "q",
    ));
    let file = planted(
        "k = n^(3/4); (2*p - 1)*log(2*n) = n^(-1/10)",
        "rademacher",
        "2*p - 1",
    );
    let run = shapeproof(&["check", file.path(), "--low-degree"]);
    assert!(run.stdout.contains("p = 1/2 + about("), "{run:?}");
}

#[test]
fn a_point_is_the_one_that_was_asked_for() {
    let file = planted("k << n^(1/4); 0 < p < 1", "gaussian", "n^(-1/10)*(1 - p)");
    for (p, shown) in [("p = n^(-1/2)", "p = 1/sqrt(n)"), ("p = 1/4", "p = 1/4")] {
        let run = shapeproof(&["check", file.path(), "--at", "k = n^(1/5)", "--at", p]);
        assert!(run.stdout.contains(shown), "{run:?}");
    }
    let file = planted("1/3 <= p <= 1/2; k = n/3; q << 1", "gaussian", "p*q");
    let shapes = ["u | u-v | v", "u | u-w w-v | v"];
    let run = shapeproof(&[&["table", "--sort", "--family", file.path()], &shapes[..]].concat());
    assert!(run.stdout.contains("at k = n/3"), "{run:?}");
}

#[test]
fn a_number_of_groups_may_grow_as_a_logarithm() {
    let top = "assume = ['q = log(n)', 'k << n^(1/4)', 's << 1']\ngroups = 'q'";
    assert_eq!(
        verdict(&model(top, "density = 'k/n', law = 'one'", "signal = 's'")),
        "proved"
    );
}

/// Each claim must get its verdict. N is the squared norm of `shape`.
fn assert_lemmas(family: &str, shape: &str, claims: &[(&str, &str)]) {
    let family = File::new(family);
    let mut text = format!(
        "family = '{}'\nlet.N = \"norm(shape('{shape}'))^2\"\n",
        family.path()
    );
    for (claim, expect) in claims {
        text += &format!("[[lemma]]\nname = '{claim}'\nclaim = '{claim}'\nexpect = '{expect}'\n");
    }
    let run = shapeproof(&["test", File::new(&text).path()]);
    assert_eq!(run.status, Some(0), "{run:?}");
}

#[test]
fn a_norm_holds_the_factor_of_a_parameter_only_if_the_lemma_names_it() {
    assert_lemmas(
        "parameters = ['n', 'p']\nassume = 'p = 2/sqrt(n)'\nedge.e = { ends = ['node', 'node'], input = 'bernoulli(p)' }",
        "u v | u-v | u v",
        &[
            ("N == sqrt(n)", "proved"),
            ("p*N == 1", "holds"),
            ("p*N == 2", "refuted"),
            ("p*N == p*sqrt(n)", "refuted"),
        ],
    );
    let (bound, trace) = (
        "trace(M(a)*transpose(M(a))) <= N^2",
        "all(a in shapes(1, 1, 2): ",
    );
    assert_lemmas(
        "parameters = ['n', 'm']\nassume = 'm = 2*n'\nvertex.v.size = 'm'",
        "u | u-v | v",
        &[
            (&format!("{trace}{bound})"), "holds"),
            (&format!("{trace}{bound}) and N == n"), "refuted"),
        ],
    );
    assert_lemmas(
        "parameters = ['n', 'm']\nassume = 'n <= m <= 2*n'\nvertex.v.size = 'm'",
        "u | u-v | v",
        &[("N^2 <= n*m", "refuted"), ("m - N << n", "refuted")],
    );
    // Here p is measured from 1/m.
    assert_lemmas(
        "parameters = ['n', 'm', 'p']\nassume = ['p > 1/m', 'm = 2*n', 'p = 3/(4*n)']\ncoefficient = '(p - 1/m)^count(edges)'\nvertex.v.size = 'm'",
        "u | u-v | v",
        &[("p*N >= 1", "refuted"), ("p*m >= 1", "holds")],
    );
}

#[test]
fn a_mixture_needs_its_densities() {
    let file = File::new(
        "parameters = ['n']\nvertex.v = { size = 'n', prior = [{ law = 'one' }, { law = 'rademacher' }] }\n\
         edge.e = { ends = ['v', 'v'], signal = '1/n' }",
    );
    assert!(refusal(&file).contains("add up to at most 1"));
}

#[test]
fn the_factors_of_sizes_decide_which_shapes_are_left() {
    let family = File::new(
        "parameters = ['d', 'm']\nassume = 'm = 2*d'\nvertex.x.size = 'd'\nvertex.y.size = 'm'\nedge.e.ends = ['x', 'y']",
    );
    let verdict = |rest: &str| {
        let lemma = format!(
            "family = '{}'\n[[lemma]]\nname = 'a'\nforall = 'a: left'\nmax_vertices = 3\n{rest}",
            family.path()
        );
        shapeproof(&["test", File::new(&lemma).path()]).stdout
    };
    assert!(verdict("claim = 'm^count(V & x) <= m^count(U & x)'").contains("refuted"));
    let heavier = "where = 'count(V) == count(U) and count(V & y) > count(U & y)'\nclaim = 'm > 0'";
    assert!(verdict(heavier).contains("vacuous"));
}

#[test]
fn a_power_by_an_exponent_is_not_taken_for_its_parameter() {
    assert_lemmas(
        "parameters = ['n', 'k', 'p']\nassume = ['p > n^(-exponent(k))', 'k >> 1']\ncoefficient = '(p - n^(-exponent(k)))^count(edges)'",
        "| |",
        &[("p*k > 1", "refuted")],
    );
}

#[test]
fn ranges_that_let_a_sum_cancel_give_no_proof() {
    let file = planted(
        "k = n^(1/3); p <= 1; q < 1",
        "gaussian",
        "n^(-1/10)/(2 - p - q)",
    );
    let run = shapeproof(&["check", file.path()]);
    assert!(matches!(run.status, Some(1 | 3)), "{run:?}");
}

#[test]
fn a_change_of_order_across_a_pole_is_no_solution() {
    let admits = |equation: &str| {
        let family = super::family(&format!("parameters = ['n', 'q']\nassume = '{equation}'"));
        let mut point = shapeproof::number::Point::default();
        point.loosen(family.symbols().find("q").unwrap(), 2.into());
        family.admits(&point)
    };
    // In both, the sides change their order between q = 1/2 and q = 2.
    assert!(admits("q^3 + q = 3"));
    assert!(!admits("1/(q - 1) = 1/10"));
}

#[test]
fn an_older_certificate_gains_no_comparison_by_its_migration() {
    let certificate = |assume: &str| {
        let (family, file) = (planted(assume, "rademacher", "q"), File::empty());
        shapeproof(&["check", family.path(), "--certificate", file.path()]);
        let text = std::fs::read_to_string(file.path()).unwrap();
        (
            family,
            serde_json::from_str::<serde_json::Value>(&text).unwrap(),
        )
    };
    let (inside, mut proof) = certificate("k << sqrt(n); q << 1");
    let (on_a_face, other) = certificate("k << sqrt(n); q <= 1");
    let status = |family: &File, proof: &serde_json::Value| {
        shapeproof(&[
            "verify",
            family.path(),
            File::new(&proof.to_string()).path(),
        ])
        .status
    };
    proof["version"] = 2.into();
    assert_eq!(status(&inside, &proof), Some(0));
    proof["family"] = other["family"].clone();
    assert_eq!(status(&on_a_face, &proof), Some(1));
}
