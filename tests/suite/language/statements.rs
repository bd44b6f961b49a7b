//! What is printed beside a verdict is true too: points, cases, regions and degrees.

use super::readings::lemma;
use crate::support::{File, shapeproof};
use serde_json::Value as Json;

const PLAIN: &str = "parameters = ['n']";
const BIASED: &str =
    "parameters = ['n', 'p']\nedge.e = { ends = ['node', 'node'], input = 'bernoulli(p)' }";
const EDGE: &str = "let.E = \"norm(shape('u v | u-v | u v'))\"";

fn json(command: &str, family: &str, options: &[&str]) -> Json {
    let file = File::new(family);
    shapeproof(&[&[command, file.path(), "--format", "json"], options].concat()).json()
}

#[test]
fn a_lemma_file_s_name_hides_the_family_s_in_any_spelling() {
    let family = format!("{BIASED}\nlet.delta = '1/4'");
    let keys = "claim = '1 - p >> n^(-1/10)'";
    assert_eq!(lemma(&family, "assume = 'p <= δ'", keys), "proved");
    assert_ne!(
        lemma(&family, "assume = 'p <= δ'\nlet.delta = 1", keys),
        "proved"
    );
}

#[test]
fn a_reading_is_tested_within_the_ranges_of_its_factors() {
    let family = "parameters = ['n', 'p', 'q']\nassume = '1/4 <= q < p <= 1/2'\n\
                  coefficient = '((p - q)/sqrt(q*(1 - q)))^count(edges)'";
    assert_eq!(lemma(family, "", "claim = '1 - q >> 1/n'"), "proved");
}

#[test]
fn a_point_meets_assumptions_that_hide_a_factor() {
    let with = |assumed: &str| {
        let family = format!(
            "parameters = ['n', 'm']\nassume = [{assumed}]\nvertex.v.size = 'm'\ncoefficient = '(1 - m/n)^count(edges)'"
        );
        shapeproof(&["shape", "--family", File::new(&family).path(), "| |"]).status
    };
    assert_eq!(with("'m <= n/2 + n/log(n)'"), Some(0));
    assert_eq!(with("\"trace(M('u | | u')) >= n\", 'm <= n/2'"), Some(2));
}

#[test]
fn parts_do_not_depend_on_how_a_shape_is_numbered() {
    let holds = |class: &str, claim: &str| {
        let keys = format!("forall = 'a: {class}'\nmax_vertices = 4\nclaim = '{claim}'");
        ["bounded", "proved"].contains(&&*lemma(PLAIN, "", &keys))
    };
    assert!(holds(
        "middle",
        "middle_part(a) == a and compose(left_part(a), a) == a"
    ));
    assert!(holds("gamma", "left_part(a) == a"));
    assert!(holds(
        "proper",
        "transpose(left_part(a)) == right_part(transpose(a))"
    ));
    let written = |order: &str| {
        format!("left_part('a b c | {order} a-s b-s b-t c-t s-x s-y t-y t-z | x y z')")
    };
    let claim = format!("claim = \"{} == {}\"", written("s t"), written("t s"));
    assert_eq!(lemma(PLAIN, "", &claim), "proved");
}

#[test]
fn a_case_with_p_near_1_has_such_a_point_or_no_instance() {
    let family = File::new(BIASED);
    let text = format!(
        "family = '{}'\n{EDGE}\n[[lemma]]\nname = 'it'\nclaim = 'p << 1 or E == 1'",
        family.path()
    );
    let (file, certificate) = (File::new(&text), File::new(""));
    let stored = format!("{}.json", certificate.path());
    let run = shapeproof(&["test", file.path(), "--certificate", &stored]);
    assert!(run.stdout.contains("p = 1 - 1/n"), "{run:?}");
    let verified = shapeproof(&["verify", file.path(), &stored]);
    std::fs::remove_file(stored).unwrap();
    assert_eq!(verified.status, Some(0));
    let top = format!("assume = 'p = 1/log(n)'\n{EDGE}");
    assert_eq!(
        lemma(BIASED, &top, "where = 'E >> 1'\nclaim = 'true'"),
        "vacuous"
    );
}

#[test]
fn a_premise_may_stand_behind_a_guard() {
    let keys = "forall = 'a: shape'\nmax_vertices = 4\n\
                where = ['count(interior) > 0', 'all(v in interior: deg(v) == 0)']\n\
                claim = 'all(v in vertices: deg(v) == 0 or (2/deg(v) < 2 implies v in U | V))'";
    assert_eq!(lemma(PLAIN, "", keys), "bounded");
}

#[test]
fn a_claim_with_no_value_beyond_the_search_is_not_proved() {
    let top = "assume = 'p << 1'\nlet.D = \"norm(shape('u v | u-v u-v | u v'))\"";
    let keys = "forall = 'j: natural'\nclaim = 'j <= 200 or D >= 1 or not D >= 1'";
    assert_eq!(lemma(BIASED, top, keys), "bounded");
}

#[test]
fn a_region_is_empty_only_by_witnesses_that_attain_its_faces() {
    let is_empty = |family: &str, assumed: &[&str]| {
        let assumed = assumed.iter().flat_map(|own| ["--assume", own]);
        let arguments = Vec::from_iter(
            ["region", family, "--format", "json"]
                .into_iter()
                .chain(assumed),
        );
        shapeproof(&arguments).json()["empty"].clone()
    };
    let sparse = ["p = n^(-1/2)", "k = n^(3/4)", "q >= n^(-9/10)"];
    assert_eq!(is_empty("sparse-dense-subgraph", &sparse), Json::Null);
    assert_eq!(is_empty("tensor-pca", &["lambda >> n^2"]), true);
}

#[test]
fn an_equation_does_not_hide_a_low_degree_threshold() {
    let run = shapeproof(&[
        "region",
        "biclustering",
        "--assume",
        "k = sqrt(n)",
        "--format",
        "json",
    ]);
    assert_eq!(run.json()["region"][0]["low_degree"], true);
}

#[test]
fn a_fixed_degree_region_by_cases_is_not_called_empty() {
    let family = "parameters = ['n', 'k', 'l']\nvertex.v = { size = 'n', prior = { density = 'min(k, l)/n', law = 'one' } }\n\
                  edge.e = { ends = ['v', 'v'], signal = 1 }";
    assert_eq!(
        json("region", family, &["--low-degree"])["verdict"],
        "undecided"
    );
}

#[test]
fn a_cap_on_degrees_has_no_explicit_degree() {
    let degree = |cap: &str| {
        let family = format!(
            "parameters = ['n', 'k', 's', 'D']\nassume = ['k << sqrt(n)', 's << 1', 'D >> 1']\n\
             coefficient = '(k/n)^count(vertices) * s^count(edges){cap}'"
        );
        let found = json("check", &family, &[]);
        assert_eq!(found["verdict"], "proved");
        found["degree"].clone()
    };
    assert!(!degree("").is_null());
    assert!(degree(" * all(v in vertices: deg(v) <= D)").is_null());
}

#[test]
fn a_square_s_sign_does_not_rest_on_the_region_that_it_widens() {
    let corrected =
        "count(U | V) == 4 and count(interior) == 1 and all(v in interior: deg(v) == 4)";
    let family = format!(
        "parameters = ['n']\nconstants = ['c']\nassume = '0 < c < 1'\nlet.corrected = '{corrected}'\n\
         vertex.node = {{ size = 'n', index = 'multilinear' }}\ncoefficient = '''\
         (count(U) == 2 and count(V) == 2) * all(e in edges: not within(e, U) and not within(e, V))
         * (binomial(n - count(vertices), 4 - count(vertices)) + (20 - 50*c) * n^(c - 1) * corrected)
         * binomial(n^c, count(U | V)) / binomial(4, count(U | V)) / 2^(4 + binomial(count(U & V), 2))'''"
    );
    // At c = 2/5 nothing is corrected, and the matrix is not PSD.
    let run = shapeproof(&["blocks", File::new(&family).path(), "--degree", "4"]);
    assert!(run.stdout.contains("No one region serves"), "{run:?}");
}

/// A graph with these lines at its top, this prior and this kind.
fn planted(top: &str, prior: &str, kind: &str) -> String {
    format!(
        "parameters = ['n', 'k', 's']\n{top}\nvertex.v = {{ size = 'n', prior = {prior} }}\n\
         edge.e = {{ ends = ['v', 'v'], {kind} }}"
    )
}

const CLIQUE: &str = "{ density = 'k/n', law = 'one' }";

#[test]
fn values_of_mass_0_do_not_limit_the_signal() {
    let priors = [
        "[{ density = 'k/n', law = 'one' }, { density = 'w/n', scale = 'sqrt(n)', law = 'one' }]",
        "{ density = 'k/n', law = [[1, '1 - w'], [10, 'w']] }",
    ];
    let verdict = |prior, assumed: &str| {
        let top = format!("constants = ['w']\nassume = ['k << n', {assumed}]");
        json("check", &planted(&top, prior, "signal = 's'"), &[])["verdict"].clone()
    };
    assert_eq!(verdict(priors[0], "'w = 0'"), "refuted");
    assert_eq!(verdict(priors[1], "'w = 0', 's = 1/2'"), "refuted");
}

#[test]
fn a_name_that_uses_the_coefficient_is_truncated_with_it() {
    let family = "parameters = ['n']\ncoefficient = '1/n'\nconnected = true\nlet.term = 'coefficient * norm'";
    let keys = "forall = 'a: proper'\nmax_vertices = 2\nclaim = 'term(a) > 0'";
    assert_eq!(lemma(family, "", keys), "refuted");
}

#[test]
fn a_key_that_slips_under_let_is_refused_unless_it_is_used() {
    let status = |top: &str| {
        let file = File::new(&planted(top, CLIQUE, "signal = 's'"));
        shapeproof(&["shape", "--family", file.path(), "| |"]).status
    };
    for slipped in ["let.groups = 2", "let.rank = 2", "let.connected = true"] {
        assert_eq!(status(slipped), Some(2), "{slipped}");
    }
    assert_eq!(status("let.rank = 2\nassume = 'k^rank << n'"), Some(0));
    assert_eq!(
        status("constants = ['c']\nassume = '0 < c < 1'\ngroups = '1/c'"),
        Some(0)
    );
}

#[test]
fn a_search_sees_the_sums_within_parameters_and_functions() {
    let gap = "parameters = ['n', 'k']\nassume = 'k = n/2'\ncoefficient = '(1 - k/n)^count(edges)'";
    assert_eq!(lemma(gap, "", "claim = 'k << n'"), "refuted");
    let two = "parameters = ['n', 'k']\nassume = 'k = 2'";
    assert_eq!(lemma(two, "", "claim = 'falling(k, 2) << 1'"), "refuted");
    let multiple = "parameters = ['n', 'k']\nconstants = ['C']\nassume = ['C > 0', 'k <= C*n']";
    assert_eq!(lemma(multiple, "", "claim = 'k <= n'"), "refuted");
}

#[test]
fn a_case_that_no_point_meets_has_no_instance() {
    let family = "parameters = ['n', 'k', 'm']\nassume = 'k + m = n'";
    let keys = "forall = 'j: natural'\nwhere = ['k << n', 'm << n']\nclaim = 'j >= 0'";
    assert_eq!(lemma(family, "", keys), "vacuous");
}

#[test]
fn a_counterexample_names_its_sets_and_its_input() {
    let printed = |top: &str, keys: &str| {
        let file = File::new(&format!("{top}\n[[lemma]]\nname = 'it'\n{keys}"));
        let run = shapeproof(&["test", file.path()]);
        run.stdout.split_whitespace().collect::<Vec<_>>().join(" ")
    };
    let keys = "forall = ['a: proper', 'S: separator(transpose(a))']\n\
                where = ['a == shape(\"u | u-v | v\")', 'count(S) == 1']\nclaim = 'S == V(a)'";
    assert!(printed("", keys).contains("a u | u-v | v S {u} S {u} V(a) {v}"));
    let family = File::new(BIASED);
    let top = format!("family = '{}'\n{EDGE}", family.path());
    assert!(printed(&top, "claim = 'E <= 1'").contains("at p = "));
}

#[test]
fn a_region_is_not_empty_where_a_sum_may_cancel() {
    let family = planted("", CLIQUE, "input = 'gaussian', signal = 's^2 - 1'");
    assert_eq!(json("region", &family, &[])["empty"], false);
    let family = family.replace("s^2 - 1", "s^2 + s - 1");
    assert_eq!(json("region", &family, &[])["empty"], Json::Null);
    let run = shapeproof(&["region", File::new(&family).path()]);
    assert!(run.stdout.contains("by its largest term"), "{run:?}");
}

#[test]
fn a_sparse_witness_needs_a_copy_that_is_expected() {
    let verdict = |p: &str| {
        let top = format!("assume = ['k = n^(1/4)', 's = {p}']");
        let family = planted(&top, CLIQUE, "input = 'bernoulli(s)', signal = '1/sqrt(n)'");
        json("check", &family, &[])["conditions"][1]["verdict"].clone()
    };
    assert_eq!(verdict("1/n^2"), "refuted");
    assert_ne!(verdict("1/(n^2*log(n))"), "refuted");
}

#[test]
fn a_root_of_a_squared_factor_is_not_read_with_its_sign() {
    let family = "parameters = ['n']\nedge.e = { ends = ['node', 'node'], input = 'gaussian' }\n\
                  coefficient = 'prod(e in edges: sqrt(hermite(label(e), 1)^2)) / n^labels'";
    let run = shapeproof(&["region", File::new(family).path()]);
    assert_eq!(run.status, Some(3), "{run:?}");
}

#[test]
fn a_diagram_says_what_it_holds_fixed() {
    let words = |family: &str| {
        let run = shapeproof(&["report", File::new(family).path(), "--format", "svg"]);
        let pieces = run.stdout.split('<').filter_map(|own| own.split_once('>'));
        pieces.map(|(_, text)| text.trim()).collect::<String>()
    };
    let family = "parameters = ['n', 'k', 'p', 'q']\nassume = ['p << 1', 'p < q', 'q <= 2*p']\n\
                  vertex.v = { size = 'n', prior = { density = 'k/n', law = 'one' } }\n\
                  edge.e = { ends = ['v', 'v'], input = 'bernoulli(p)', signal = '(q - p)/sqrt(p*(1 - p))' }";
    assert!(words(family).contains("atq−p="), "{}", words(family));
}

#[test]
fn a_report_s_points_keep_their_factors() {
    let family = "parameters = ['n', 's', 'k', 'm']\nassume = ['m = 3*n', 's << 1', 'k << n']\n\
                  vertex.r = { size = 'n', prior = { density = 'k/n', law = 'one' } }\n\
                  vertex.c = { size = 'm', prior = { density = 'k/m', law = 'one' } }\n\
                  edge.e = { ends = ['r', 'c'], input = 'gaussian', signal = 's' }";
    let run = shapeproof(&["report", File::new(family).path(), "--format", "latex"]);
    let (_, terms) = run
        .stdout
        .split_once("times its squared coefficient")
        .unwrap();
    assert!(terms[..200].contains("m = 3n"), "{}", &terms[..200]);
}

#[test]
fn a_skew_is_not_taken_for_bounded() {
    let family = "parameters = ['n', 'p']\nassume = '3/4 <= p <= 1'\n\
                  edge.bit = { ends = ['node'], input = 'bernoulli(2*p - p^2)' }";
    let top = "let.T = \"trace(M('u | bit(u) | u')^3)\"";
    assert_ne!(
        lemma(family, top, "claim = 'T/(1 - 2*(2*p - p^2)) <= n^2'"),
        "proved"
    );
}

#[test]
fn a_probability_is_tried_above_one_half() {
    assert_eq!(lemma(BIASED, "", "claim = 'p <= 1/2'"), "refuted");
}

#[test]
fn a_matrix_s_norm_takes_the_product_that_leads() {
    let top = "let.I = \"M('u | | u')\"";
    let verdict = |family: &str, claim: &str| lemma(family, top, &format!("claim = '{claim}'"));
    let gap = "parameters = ['n', 'p']\nconstants = ['c']\nassume = ['1/2 < p < 1', 'c >= 0']\n\
               coefficient = '(2*p - 1)^count(edges)'";
    assert_eq!(verdict(gap, "norm(c*(2*p - 1)*I) > 0"), "refuted");
    assert_eq!(
        verdict(gap, "norm(I/p) == 1/p and norm(sqrt(p)*I)^2 == p"),
        "proved"
    );
    let tied = "parameters = ['n', 'k']\nassume = 'n/4 <= k <= n/2'";
    assert_eq!(verdict(tied, "norm(min(k, n)*I) == n"), "refuted");
    let sizes = "parameters = ['n', 'm', 'd']\nvertex = { a.size = 'm', b.size = 'd' }\nedge.e.ends = ['a', 'b']";
    for claim in [
        "norm(I/(m + d)) <= 1/m",
        "norm(sqrt(m + d)*I) >= sqrt(d)",
        "norm((sqrt(m + 1) - sqrt(m))*I) == 1/sqrt(m)",
        "norm(n^exponent(m)*I) == n^exponent(m) and m > 0",
        "norm(m*I/norm(m*I + d*I)) <= 1",
    ] {
        assert!(
            ["proved", "bounded"].contains(&&*verdict(sizes, claim)),
            "{claim}"
        );
    }
}

#[test]
fn the_average_of_many_plantings_is_in_range_in_every_case_and_on_the_diagonal() {
    let is_refused = |assumed: &str, prior: &str, kind: &str| {
        let file = File::new(&planted(
            &format!("rank = 'n'\nassume = [{assumed}]"),
            prior,
            kind,
        ));
        shapeproof(&["shape", "--family", file.path(), "| |"]).status == Some(2)
    };
    let capped = "signal = 'min(s, 1)'";
    assert!(is_refused("'k = n^(9/10)', 's = n^(-1/2)'", CLIQUE, capped));
    assert!(!is_refused("'k = n^(9/10)', 's = 1/n'", CLIQUE, capped));
    let (signs, small) = ("{ law = 'rademacher' }", "'s = n^(-3/4)'");
    assert!(is_refused(small, signs, "signal = 's', diagonal = true"));
    assert!(!is_refused(small, signs, "signal = 's'"));
}

#[test]
fn a_name_of_a_function_is_defined_before_it_is_used() {
    let family = "parameters = ['n']\nlet.weight = 'labels'";
    let top = "[let]\nA = \"weight('| x-y |')\"\nweight = '5*labels'\nB = \"weight('| x-y |')\"";
    assert_eq!(lemma(family, top, "claim = 'A == 5 and B == 5'"), "proved");
}

#[test]
fn a_setting_with_two_spellings_is_refused() {
    let family = File::new("parameters = ['n']\nlet.delta = 1");
    let text = format!(
        "family = '{}'\nlet.'δ' = 2\n[[lemma]]\nname = 'it'\nclaim = 'delta == 1'",
        family.path()
    );
    let run = shapeproof(&["test", File::new(&text).path(), "--set", "delta=7"]);
    assert!(run.stderr.contains("spell them alike"), "{run:?}");
}

#[test]
fn a_later_assumption_may_settle_an_earlier_one() {
    let family = "parameters = ['n', 'k']\nconstants = ['C']\nassume = 'C*k <= sqrt(n)'";
    assert_eq!(
        lemma(family, "assume = 'C > 0'", "claim = 'k << n'"),
        "proved"
    );
    let family =
        "parameters = ['n', 'k', 'p']\nassume = ['p << 1', 'p >> 1/n', 'k*abs(log(p)) << n']";
    assert_eq!(lemma(family, "", "claim = 'k << n'"), "proved");
}

#[test]
fn a_lone_vertex_has_no_group() {
    let family = planted("groups = 2", CLIQUE, "signal = 's'");
    assert_eq!(
        lemma(&family, "", "claim = \"coefficient('| w |') == 1\""),
        "proved"
    );
}

#[test]
fn a_mass_that_is_0_hides_no_negative_row() {
    let family = "parameters = ['n', 'k', 's']\nconstants = ['c']\nassume = ['k << sqrt(n)', 's << 1', 'c = 0']\n\
                  coefficient = 's^labels * prod(v in vertices: k/n * (1 - 2 * c^(2 - power(v)) * 2^deg(v)))'\n\
                  vertex.node = { size = 'n', index = 'multilinear' }";
    assert_eq!(
        json("check", family, &[])["conditions"][0]["verdict"],
        "refuted"
    );
}

#[test]
fn a_region_is_not_empty_where_a_moment_may_vanish() {
    let signs = "[{ density = 'k/n', law = 'one' }, { density = 's/n', scale = -1, law = 'one' }]";
    let family = planted("", signs, "input = 'gaussian', signal = 'n^(-3/5)'");
    let found = json("region", &family, &["--assume", "k = n^(9/10)"]);
    assert_eq!(found["empty"], Json::Null);
}

#[test]
fn a_search_reaches_the_powers_of_a_written_shape() {
    let keys = "forall = 'a: proper'\nclaim = \"a != shape('u^2 | | u^2')\"";
    assert_eq!(lemma(PLAIN, "", keys), "refuted");
}

#[test]
fn a_search_meets_the_shapes_that_a_size_s_factor_lets_into_a_class() {
    let family = "parameters = ['n', 'm']\nassume = 'n/4 <= m <= 4*n'\n\
                  vertex = { a.size = 'n', b.size = 'm' }\nedge.e.ends = ['a', 'b']";
    for sign in ["<=", ">="] {
        let keys = format!(
            "forall = 'g: left'\nwhere = 'count(U) == 1 and count(V) == 1'\n\
             claim = 'count(U & a) == count(V & a) or m {sign} n'"
        );
        assert_eq!(lemma(family, "", &keys), "refuted", "{sign}");
    }
}

#[test]
fn a_witness_may_hold_a_logarithm() {
    for assumed in ["k = n^(1/3)*log(n)", "k = n^(1/3)/log(n)"] {
        let run = shapeproof(&[
            "check",
            "fixed-size",
            "--assume",
            assumed,
            "--format",
            "json",
        ]);
        assert_eq!(run.json()["verdict"], "refuted", "{assumed}");
    }
}

#[test]
fn a_case_of_constant_order_can_be_assumed_as_it_is_printed() {
    let (family, edge) = (format!("assume = 'p <= 1/2'\n{BIASED}"), "a b | a-b | a b");
    let file = File::new(&family);
    let run =
        |more: &[&str]| shapeproof(&[&["shape", edge, "--family", file.path()], more].concat());
    assert!(run(&[]).stdout.contains("exponent(p) == 0"));
    assert_eq!(run(&["--assume", "exponent(p) == 0"]).status, Some(0));
}

#[test]
fn a_matrix_s_norm_keeps_a_bias_near_one_and_sums_that_do_not_cancel() {
    let top = |assumed| {
        format!("assume = [{assumed}]\nlet.J = \"M('u | | v')\"\nlet.A = \"M('u | u-v | v')\"")
    };
    for (assumed, claim) in [
        ("'p >= 1/2'", "norm(p*J) == p*n"),
        ("'p = 1 - n^(-1/2)'", "norm(p*J) <= p*n"),
        ("'1/n << p <= 1/2'", "norm(A^2) << n^2"),
        ("'p <= 1/2'", "norm((1 - p)*J) <= n"),
    ] {
        let verdict = lemma(BIASED, &top(assumed), &format!("claim = '{claim}'"));
        assert!(
            ["proved", "bounded"].contains(&&*verdict),
            "{claim}: {verdict}"
        );
    }
}

#[test]
fn odd_roots_and_zero_are_compared() {
    let top = "let.A = \"M('u | u-v | v')\"";
    for (claim, verdict) in [
        ("trace(A^6)^(1/6) <= 2*n^(2/3)", "proved"),
        ("trace(A^6)^(1/6) <= n^(2/3)", "refuted"),
        ("(n - 1)^(1/3) < n^(1/3)", "proved"),
        ("n^(1/3) - (n - 1)^(1/3) << n^(-1/2)", "proved"),
        ("n^(1/3) - (n - 1)^(1/3) << n^(-2/3)", "refuted"),
        ("norm(A*transpose(A) - A^2) << n", "proved"),
        ("1 << norm(A*transpose(A) - A^2)", "refuted"),
    ] {
        assert_eq!(
            lemma(PLAIN, top, &format!("claim = '{claim}'")),
            verdict,
            "{claim}"
        );
    }
}

fn verdict(family: &str) -> Json {
    json("check", family, &[])["verdict"].clone()
}

const NOISY: &str = "input = 'gaussian', signal = 's'";

#[test]
fn a_formula_and_priors_may_agree_by_an_assumed_equation() {
    let family = |equation: &str| {
        let top = format!(
            "assume = ['k << sqrt(n)', 's << 1', '{equation}']\n\
             coefficient = 'rho^count(vertices)*s^labels'"
        );
        planted(&top, CLIQUE, NOISY).replace("'s']", "'s', 'rho']")
    };
    assert_eq!(verdict(&family("rho = k/n")), "proved");
    assert_eq!(verdict(&family("k = rho*n")), "proved");
    let other = File::new(&family("rho = 2*k/n"));
    assert_eq!(shapeproof(&["check", other.path()]).status, Some(2));
}

#[test]
fn sums_that_are_not_linear_or_are_kept_apart_by_much_less_are_read() {
    let square = "parameters = ['n', 'k', 'p']\nassume = ['k << sqrt(n)', 'p < 1', '1 - p << 1']\n\
                  coefficient = '(k/n)^count(vertices)*(1 - p^2)^count(edges)'";
    assert_eq!(verdict(square), "proved");
    let top = "assume = ['k << sqrt(n)', 's << 1', 'abs(p - 1/2) << 1']";
    let near = planted(top, CLIQUE, "input = 'bernoulli(p)', signal = 's'");
    assert_eq!(verdict(&near.replace("'s']", "'s', 'p']")), "proved");
}

#[test]
fn a_region_lets_a_sum_cancel_that_the_file_keeps_apart() {
    let kind = "input = 'bernoulli(q)', signal = '(p - q)/sqrt(q*(1 - q))'";
    for top in ["", "assume = 'q << p'", "assume = 'q < p'"] {
        let family = planted(top, CLIQUE, kind).replace("'s']", "'p', 'q']");
        let run = shapeproof(&["region", File::new(&family).path()]);
        assert!(run.stdout.contains("p - q << q"), "{run:?}");
    }
}

#[test]
fn a_flag_of_any_table_cannot_slip_under_let() {
    for flag in ["centred = true", "Connected = true", "diagonal = 'True'"] {
        let file = File::new(&format!("{}\n[let]\n{flag}", planted("", CLIQUE, NOISY)));
        let run = shapeproof(&["check", file.path()]);
        assert!(run.stderr.contains("does not belong"), "{run:?}");
    }
}

#[test]
fn a_logarithm_keeps_a_bias_from_one_and_a_case_without_a_point_prints_none() {
    let keys = "forall = 'a: proper'\nmax_vertices = 2\nclaim = 'norm(a) <= n^(count(vertices)/2)'";
    for assumed in ["p = 1/log(n)", "p = 1 - 1/log(n)"] {
        assert_eq!(
            lemma(&format!("assume = '{assumed}'\n{BIASED}"), "", keys),
            "proved"
        );
    }
    let family = File::new(&format!("assume = 'p*log(n) = 1'\n{BIASED}"));
    let text = format!(
        "family = '{}'\n[[lemma]]\nname = 'it'\n{keys}",
        family.path()
    );
    let run = shapeproof(&["test", File::new(&text).path()]);
    assert!(
        !run.stdout.contains("p = 1\n") && run.status != Some(2),
        "{run:?}"
    );
}

#[test]
fn a_matrix_s_norm_keeps_its_factors_within_ranges_and_in_comparisons() {
    let holds = |verdict: String| ["proved", "bounded"].contains(&&*verdict);
    let top = "assume = '1/3 <= p <= 2/3'\nlet.G = \"sqrt(p*(1 - p))*M('u | u-v | v')\"";
    assert!(holds(lemma(
        BIASED,
        top,
        "claim = 'norm(G^3) <= (n*p)^(3/2)'"
    )));
    let ranged = "parameters = ['n', 'k', 'q']\ncoefficient = '(q/(1 - q))^count(edges)'\n\
                  assume = ['1/4 <= q <= 1/3', '2*n <= k <= n*log(n)']";
    for claim in [
        "norm((1 - q)*n*I + k*I) <= n",
        "norm(n*q*(1 - q)*I + I) >= n",
    ] {
        let keys = format!("claim = '{claim}'");
        assert_eq!(lemma(ranged, "let.I = \"M('u | | u')\"", &keys), "refuted");
    }
    let sizes = "parameters = ['n', 'm']\nassume = 'm = 2*n'\nvertex = { v.size = 'n', s.size = 'm' }\n\
                 edge.e = { ends = ['v', 's'], input = 'gaussian' }";
    let top = "let.X = \"M('u:v | u-x | x:s')\"\nlet.K = 'X*transpose(X)'";
    assert!(holds(lemma(
        sizes,
        top,
        "claim = 'norm(m*K/max(n, norm(K))) <= m'"
    )));
}

#[test]
fn a_rank_that_is_a_parameter_keeps_its_low_degree_threshold() {
    let prior = "{ density = 'k/n', law = 'rademacher' }";
    let family = planted("rank = 'r'", prior, NOISY).replace("'s']", "'s', 'r']");
    let region = json("region", &family, &[]);
    let faces = region["region"].as_array().unwrap();
    let face = faces
        .iter()
        .find(|own| own["inequality"] == "k*s << sqrt(n)");
    assert_eq!(face.unwrap()["low_degree"], true, "{region}");
}

#[test]
fn a_form_with_constants_may_cancel_and_has_witnesses() {
    let family = |assumed: &str, signal: &str| {
        let kind =
            format!("input = 'gaussian', signal = '{signal}', form = [['a', 'b'], ['b', 'a']]");
        let top = format!("constants = ['a', 'b']\nassume = [{assumed}]");
        let family = planted(&top, "{ law = [[[1, 0], '1/2'], [[0, 1], '1/2']] }", &kind);
        family.replace("'n', 'k', 's'", "'n'")
    };
    let region = json("region", &family("", "n^(-2/3)"), &["--low-degree"]);
    assert_ne!(region["empty"], true);
    assert_eq!(
        verdict(&family("'a = 1', '0 < b < 1'", "n^(-2/3)")),
        "refuted"
    );
}

#[test]
fn no_gap_is_measured_by_a_slope_that_may_vanish() {
    let family = |assumed: &str, signal: &str| {
        let top = format!("constants = ['c']\nassume = ['k << sqrt(n)', 'p <= 1', {assumed}]");
        let kind = format!("input = 'gaussian', signal = '{signal}'");
        planted(&top, CLIQUE, &kind).replace("'s']", "'s', 'p']")
    };
    let closed = family("'0 <= c <= 1', 's <= n^(c - 1)'", "s*(2*(1 - c)*p - 1)");
    assert_ne!(verdict(&closed), "proved");
    let keys = "claim = 'c < 1 or 2*(1 - c)*p == 1'";
    assert_eq!(lemma(&closed, "", keys), "refuted");
    let moving = family("'s <= 1', '(1 - s)*p <= k/n'", "k/n - (1 - s)*p");
    assert_ne!(
        lemma(&moving, "", "claim = 's < 1 or (1 - s)*p >= k/(2*n)'"),
        "proved"
    );
}

#[test]
fn a_region_is_not_empty_where_a_constant_may_remove_the_term_that_leads() {
    let family = |coefficient: &str, assumed: &str| {
        format!(
            "parameters = ['n', 'k', 'q']\nconstants = ['t']\nassume = [{assumed}]\ncoefficient = '{coefficient}'"
        )
    };
    let mixed = "((1 - t)*k/n + t)^count(vertices)*q^count(edges)";
    let is_empty = |assumed| json("region", &family(mixed, assumed), &[])["empty"].clone();
    assert_ne!(is_empty("'0 <= t <= 1'"), true);
    assert_eq!(is_empty("'0 < t < 1'"), true);
    let shifted = "(k/n)^count(vertices)*(t + q)^count(edges)";
    assert_eq!(
        verdict(&family(shifted, "'t = 0', 'k << sqrt(n)', 'q << 1'")),
        "proved"
    );
}

#[test]
fn a_maximum_within_a_norm_is_chosen_without_its_numbers() {
    let family = "parameters = ['d', 'm']\nvertex = { v.size = 'd', s.size = 'm' }\nedge.e.ends = ['v', 's']";
    let keys = "claim = \"norm(M('u:v | u-x | x:s')/max(sqrt(m), 2*sqrt(d))) <= 1\"";
    assert!(["proved", "bounded"].contains(&&*lemma(family, "", keys)));
}

#[test]
fn a_norm_does_not_mistake_a_parameter_for_the_one_that_it_is_measured_from() {
    let family = "parameters = ['n', 'p', 'q']\nassume = ['1/n << p << 1', '0 < q - p << p']\n\
                  coefficient = '(q - p)^count(edges)'";
    let top = "let.X = \"(q + (q - p)^2)*M('u | | v')\"";
    assert_eq!(lemma(family, top, "claim = 'norm(X) <= p*n'"), "refuted");
    assert_eq!(
        lemma(family, top, "claim = 'norm(X) >= q*n and norm(X) << n'"),
        "proved"
    );
}

#[test]
fn a_region_claims_nothing_that_rests_on_one_density_or_on_a_dropped_equation() {
    let sparse = planted(
        "connected = true",
        CLIQUE,
        "input = 'bernoulli(p)', signal = 's'",
    );
    let options = ["--assume", "p <= 1/2", "--assume", "k*s = sqrt(n)*p^(1/4)"];
    let region = json("region", &sparse.replace("'s']", "'s', 'p']"), &options);
    assert_eq!(region["empty"], Json::Null);

    let top = "assume = 'rho = k/n'\ncoefficient = 'rho^count(vertices)*s^labels'";
    let tied = planted(top, CLIQUE, NOISY).replace("'s']", "'s', 'rho']");
    let region = json("region", &tied, &[]);
    let faces = region["region"].as_array().unwrap();
    assert!(!faces.is_empty() && faces.iter().all(|own| own["low_degree"] != false));
}

#[test]
fn the_typical_mean_of_many_plantings_counts_every_group() {
    let is_refused = |signal: &str| {
        let top = format!("groups = 'k'\nrank = 'n'\nassume = ['k = sqrt(n)', 's = {signal}']");
        let family = planted(
            &top,
            "{ density = '1/k', law = 'one' }",
            "signal = 's', centred = true",
        );
        shapeproof(&["shape", "--family", File::new(&family).path(), "| |"]).status == Some(2)
    };
    assert!(is_refused("n^(-1/8)") && !is_refused("n^(-1/4)"));
}

#[test]
fn a_threshold_is_recognised_where_ranges_fix_a_power() {
    let kind = "input = 'bernoulli(q)', signal = '(p - q)/sqrt(q*(1 - q))'";
    let family = planted("assume = ['p - q << 1', '1/4 <= q <= 3/4']", CLIQUE, kind);
    let region = json("region", &family.replace("'s']", "'p', 'q']"), &[]);
    let faces = region["region"].as_array().unwrap().iter();
    assert_eq!(
        faces.filter(|own| own["low_degree"] == true).count(),
        2,
        "{region}"
    );
}

#[test]
fn a_norm_within_a_norm_cancels_against_its_size() {
    let family = "parameters = ['n', 'm']\nassume = 'n << m'\nvertex = { v.size = 'n', s.size = 'm' }\n\
                  edge.e.ends = ['v', 's']";
    let top =
        "let.X = \"M('u:v | u-x | x:s')\"\nlet.I = \"M('u:v | | u')\"\nlet.K = 'X*transpose(X)'";
    for claim in [
        "norm(K/norm(X)^2 - I) <= sqrt(n/m)",
        "norm(K - norm('| x:s |')*I) <= sqrt(n*m)",
        "norm(K - n^weight(vertices('| x:s |'))*I) <= sqrt(n*m)",
        "norm(n^exponent(m)*I) == n^exponent(m) and m > 0",
    ] {
        let verdict = lemma(family, top, &format!("claim = \"{claim}\""));
        assert!(
            ["proved", "bounded"].contains(&&*verdict),
            "{claim}: {verdict}"
        );
    }
}
