//! Files whose verdict turns on a part that is easy to overlook.

use super::wordings::{model, refusal, verdict};
use crate::support::{File, shapeproof};

/// The verdict on one lemma, given by its keys, about a family.
pub(super) fn lemma(family: &str, top: &str, keys: &str) -> String {
    let family = File::new(family);
    let text = format!(
        "family = '{}'\n{top}\n[[lemma]]\nname = 'it'\n{keys}",
        family.path()
    );
    let run = shapeproof(&["test", File::new(&text).path(), "--format", "json"]);
    let verdict = &run.json()["lemmas"][0]["verdict"];
    verdict
        .as_str()
        .unwrap_or_else(|| panic!("{run:?}"))
        .to_owned()
}

fn low_degree(family: &str) -> String {
    let run = shapeproof(&[
        "check",
        File::new(family).path(),
        "--low-degree",
        "--format",
        "json",
    ]);
    run.json()["verdict"].as_str().unwrap().to_owned()
}

#[test]
fn a_root_of_a_sum_is_not_1() {
    let with = |base: &str| {
        let claim = format!("({base}*k)^j <= 10^100 * k^j");
        lemma(
            "parameters = ['n', 'k']",
            "",
            &format!("forall = 'j: natural'\nclaim = '{claim}'"),
        )
    };
    assert_eq!(with("sqrt(1 + sqrt(2))"), "bounded");
    assert_eq!(with("sqrt(1/2)"), "proved");
}

#[test]
fn a_file_s_names_leave_the_counting_facts_alone() {
    for meaning in ["isolated", "1"] {
        let keys =
            "forall = 'a: proper'\nmax_vertices = 3\nclaim = 'components <= count(vertices)'";
        let top = format!("let.floating = '{meaning}'");
        assert_eq!(lemma("parameters = ['n']", &top, keys), "proved");
    }
}

#[test]
fn a_planted_mean_reads_its_parameters_and_the_powers() {
    let family = |top: &str, prior: &str| {
        format!(
            "parameters = ['n', 'd']\nassume = 'd = 1/2'\n{top}\n\
             vertex.v = {{ size = 'n', prior = {{ {prior} }} }}\nedge.e = {{ ends = ['v', 'v'], signal = 'd' }}"
        )
    };
    let keys =
        "forall = 'a: proper'\nwhere = 'is_trivial'\nmax_vertices = 2\nclaim = 'coefficient == 1'";
    for (prior, expected) in [
        ("density = 'd', law = 'one'", "refuted"),
        ("law = 'rademacher'", "refuted"),
        ("law = 'one'", "bounded"),
    ] {
        assert_eq!(
            lemma(&family("rank = 1", prior), "", keys),
            expected,
            "{prior}"
        );
    }
}

#[test]
fn a_tie_at_a_rough_point_is_no_counterexample() {
    let family = "parameters = ['n', 'p', 'q']\nassume = ['p = 1/log(n/p)', 'q = 1/log(n)']\n\
                  edge.e = { ends = ['node', 'node'], input = 'bernoulli(p)' }";
    assert_eq!(lemma(family, "", "claim = 'p <= q'"), "undecided");
}

#[test]
fn an_assumption_does_not_divide_by_0_at_a_point() {
    let top = "assume = ['s <= (q - 1)/(q - 1)', 'q = 1']";
    assert!(refusal(&model(top, "law = 'one'", "signal = 's'")).contains("no parameters"));
}

#[test]
fn a_spare_coordinate_changes_no_variance() {
    let family = |rows: &str, law: &str, form: &str| {
        format!(
            "parameters = ['n']\n\
             vertex.a = {{ size = 'n', prior = {{ density = '{rows}', law = 'one' }} }}\n\
             vertex.b = {{ size = 'n', prior = {{ density = 'n^(-1/2)', scale = 'n^(-1/4)', law = {law} }} }}\n\
             edge.e = {{ ends = ['a', 'b'], input = 'gaussian', signal = 'n', form = {form} }}"
        )
    };
    for (law, form) in [
        ("'one'", "[[1]]"),
        ("[[[1, 0], '1/2'], [[0, 1], '1/2']]", "[[1, 0]]"),
    ] {
        // With the chance 1/e no row is planted.
        assert_eq!(low_degree(&family("1/n", law, form)), "undecided");
        assert_eq!(low_degree(&family("n^(-1/2)", law, form)), "refuted");
    }
}

#[test]
fn a_power_by_a_label_may_reach_a_parameter() {
    let family = |test: &str| {
        format!(
            "parameters = ['n']\nedge.e = {{ ends = ['node', 'node'], input = 'gaussian' }}\n\
             coefficient = 'n^(-2/3*count(vertices)) * prod(e in edges: n^(-label(e)) * (1 + n^(2*label(e))*({test})))'"
        )
    };
    assert_eq!(low_degree(&family("label(e) > n")), "proved");
    assert_eq!(low_degree(&family("2^label(e) > n")), "undecided");
}

#[test]
fn a_number_of_groups_is_large_only_if_the_file_says_so() {
    let with = |assume: &str, signal: &str| {
        let top = format!("assume = ['k << n^(1/4)', 's << 1', '{assume}']\ngroups = 'q'");
        let kind = format!("signal = '{signal}'");
        verdict(&model(&top, "density = 'k/n', law = 'one'", &kind))
    };
    assert_eq!(with("1 << q <= n^(1/10)", "1/q"), "proved");
    assert_eq!(with("2 <= q <= n^(1/10)", "1/q"), "refuted");
    assert_eq!(with("2 <= q <= n^(1/10)", "s"), "proved");
    // Only the masses keep this one bounded.
    let top = "assume = ['k = n/4', 's << 1/sqrt(n)']\ngroups = 'q'";
    let dense = model(top, "density = 'k/n', law = 'one'", "signal = 's'");
    assert_eq!(verdict(&dense), "refuted");
}

#[test]
fn a_region_keeps_what_a_root_in_a_gap_rests_on() {
    let file = model(
        "assume = ['k << 1', 'q < sqrt(1 + k)']",
        "density = 'n^(-1/2)', law = 'rademacher'",
        "input = 'gaussian', signal = '(sqrt(1 + k) - q)/n^(1/4)'",
    );
    let run = shapeproof(&["region", file.path()]);
    assert!(run.stdout.contains("k << 1"), "{run:?}");
}

#[test]
fn a_face_of_blocks_is_not_tight_by_roots_that_cancel() {
    let is_tight = |factor: &str| {
        let text = format!(
            "parameters = ['n', 's', 't']\nassume = 's << 1'\n\
             coefficient = '(count(U) == count(V)) * (count(interior) == 0) * \
             ((count(edges) == 0)*(1 + (U == V)) + (count(edges) == 1)*(count(U & V) == 0)*t*({factor}))'"
        );
        let run = shapeproof(&["blocks", File::new(&text).path(), "--degree", "2"]);
        run.stdout.contains("is tight")
    };
    assert!(is_tight("sqrt(1 + s) + 1"));
    assert!(!is_tight("sqrt(1 + s) - 1"));
}

#[test]
fn a_region_is_not_empty_for_the_parameters_that_were_not_read() {
    let file = model("rank = 'q'", "law = 'gaussian'", "signal = '1/sqrt(q)'");
    let run = shapeproof(&["region", file.path()]);
    assert!(run.stdout.contains("only for a constant rank"), "{run:?}");
}

#[test]
fn a_quotient_is_not_scaled_by_what_may_be_0() {
    let family = "parameters = ['n']\nconstants = ['c']\nassume = '0 <= c <= 1'";
    let matrix = "let.X = \"c*(M('u | | u') + M('u | | v'))/(1 + c*n)\"";
    let verdict = |claim: &str| lemma(family, matrix, &format!("claim = '{claim}'"));
    assert_eq!(verdict("norm(X) == 1"), "refuted");
    assert_ne!(verdict("c == 0 implies norm(X) == 0"), "refuted");
    assert_eq!(verdict("1/(c*n + 1) > 0"), "proved");
    let hidden = "forall = 'a: proper'\nmax_vertices = 3\nclaim = 'count(edges) < 30 or count(U)*n/(count(U)*n + 1) >= 1/2'";
    assert_eq!(lemma("parameters = ['n']", "", hidden), "bounded");
}

#[test]
fn a_growing_rank_is_proved_within_its_region() {
    let family = |bound: &str| {
        format!(
            "parameters = ['n', 'r', 's']\nassume = ['1 << r << n', 's^2 * r {bound} 1']\nrank = 'r'\n\
             vertex.v = {{ size = 'n', prior = {{ law = 'rademacher' }} }}\n\
             edge.e = {{ ends = ['v', 'v'], input = 'gaussian', signal = 's/sqrt(n)' }}"
        )
    };
    assert_eq!(low_degree(&family("<<")), "proved");
    assert_eq!(low_degree(&family(">>")), "refuted");
}

#[test]
fn one_of_several_plantings_has_its_mean_in_range() {
    let top = "assume = ['q = 1', 's = 2', 'k = sqrt(n)']\nrank = 'q'";
    let file = model(top, "density = 'k/n', law = 'one'", "signal = 's'");
    assert!(refusal(&file).contains("between its two values"));
}

#[test]
fn an_equation_with_a_root_has_a_point() {
    let top = "assume = ['k = n^(3/4)', 's << 1', 'q = sqrt(1 + s)']";
    let file = model(
        top,
        "density = 'k/n', law = 'one'",
        "input = 'gaussian', signal = 'q - 1'",
    );
    assert_eq!(verdict(&file), "refuted");
}

#[test]
fn each_separator_of_a_written_shape_is_judged() {
    let top = "let.z = \"shape('a b | a-c b-c b-d | c d')\"";
    let keys = "forall = 'S: separator(z)'\nclaim = 'count(S) <= 3'";
    assert_eq!(lemma("parameters = ['n']", top, keys), "refuted");
}
