//! `shapeproof test` and `shapeproof patterns`.

use crate::support::{File, shapeproof};
use itertools::Itertools;
use serde_json::{Value as Json, json};

fn lemmas(report: &Json) -> &[Json] {
    report["lemmas"].as_array().unwrap()
}

#[test]
fn the_cases_with_known_answers_pass() {
    let run = shapeproof(&["test", "tests/suite/lemmas/cases", "--format", "json"]);
    assert_eq!(run.status, Some(0), "{run:?}");
    let verdicts = lemmas(&run.json())
        .iter()
        .map(|lemma| lemma["verdict"].as_str().unwrap())
        .join(" ");
    assert_eq!(
        verdicts,
        "refuted proved bounded proved refuted proved proved refuted"
    );
}

#[test]
fn the_built_in_rules_are_as_expected_and_cover_the_paper() {
    let run = shapeproof(&["test", "--format", "json"]);
    assert_eq!(run.status, Some(0), "{run:?}");
    let report = run.json();
    let sources = lemmas(&report)
        .iter()
        .filter_map(|lemma| lemma["source"].as_str());
    let numbers = sources
        .flat_map(|source| source.split([' ', ',']))
        .collect_vec();
    let wanted = "7.47 7.59 7.61 7.63 A.1 8.12 9.24 9.32 11.5 11.7 11.10 12.5 12.7 12.11 13.7 13.8 13.9 13.10 13.12 13.13 13.17";
    assert_eq!(
        wanted
            .split(' ')
            .filter(|number| !numbers.contains(number))
            .collect_vec(),
        [""; 0]
    );
}

#[test]
fn the_rules_about_separators_hold_with_two_types_of_open_weights() {
    let run = shapeproof(&[
        "test",
        "separators",
        "intersections",
        "--family",
        "ellipsoid",
        "--max-vertices",
        "2",
        "--max-labels",
        "1",
        "--format",
        "json",
    ]);
    let report = run.json();
    let to_prove = lemmas(&report)
        .iter()
        .filter(|lemma| lemma["expect"] == "proved")
        .collect_vec();
    assert!(
        to_prove.len() > 10 && to_prove.iter().all(|lemma| lemma["verdict"] == "proved"),
        "{run:?}"
    );
}

#[test]
fn a_counterexample_comes_with_both_sides_in_written_order() {
    let file = File::new(
        "[[lemma]]\nname = 'dense'\nforall = ['a: middle']\nclaim = 'labels >= count(vertices - U)'",
    );
    let run = shapeproof(&["test", file.path(), "--format", "json"]);
    assert_eq!(run.status, Some(1));
    let report = run.json();
    let counterexample = &lemmas(&report)[0]["counterexample"];
    assert_eq!(counterexample["variables"], json!({ "a": "| w1-w2 |" }));
    let sides = json!([{ "expression": "labels", "value": "1" }, { "expression": "count(vertices - U)", "value": "2" }]);
    assert_eq!(counterexample["sides"], sides);
}

#[test]
fn a_false_identity_shows_left_minus_right() {
    let lemma =
        |claim: &str| File::new(&format!("[[lemma]]\nname = 'square'\nclaim = \"{claim}\""));
    let (left, right) = (
        "M('u | u-v | v') * M('u | u-v | v')",
        "M('u | u-w w-v | v') + n * M('u | | u')",
    );
    let report = shapeproof(&[
        "test",
        lemma(&format!("{left} == {right}")).path(),
        "--format",
        "json",
    ])
    .json();
    let difference = lemmas(&report)[0]["counterexample"]["difference"]
        .as_str()
        .unwrap();
    assert_eq!(difference, "-M('u | | u')");
    let mended = shapeproof(&[
        "test",
        lemma(&format!("{left} == {right} + {difference}")).path(),
    ]);
    assert_eq!(mended.status, Some(0), "{mended:?}");
}

#[test]
fn a_lemma_that_is_not_as_expected_fails_the_run() {
    let cases = [
        (
            "where = ['count(U) > 9']\nclaim = 'labels >= 0'",
            "vacuous (FAILED)",
        ),
        (
            "where = ['count(U) > 9']\nclaim = 'labels < 0'\nexpect = 'refuted'",
            "vacuous (FAILED: expected refuted)",
        ),
        (
            "claim = 'components < 9'\nexpect = 'proved'",
            "bounded (FAILED: expected proved)",
        ),
        (
            "claim = 'labels >= 0'\nexpect = 'refuted'",
            "proved (FAILED: expected refuted)",
        ),
    ];
    for (rest, verdict) in cases {
        let file = File::new(&format!(
            "[[lemma]]\nname = 'x'\nforall = ['a: proper']\nmax_vertices = 2\n{rest}"
        ));
        let run = shapeproof(&["test", file.path()]);
        assert!(
            run.status == Some(1) && run.stdout.contains(verdict),
            "{run:?}"
        );
    }
}

#[test]
fn contradictory_assumptions_are_bad_input() {
    let file = File::new("assume = ['n << 1']\n[[lemma]]\nname = 'x'\nclaim = '1 < 0'");
    let run = shapeproof(&["test", file.path()]);
    assert!(
        run.status == Some(2) && run.stdout.is_empty() && run.stderr.contains("contradict"),
        "{run:?}"
    );
}

const MIXED: &str = r#"
    [[lemma]]
    name = "one shape"
    forall = ["a: proper"]
    claim = "count(leftmost) <= count(U)"
    max_vertices = 4
    [[lemma]]
    name = "false late"
    forall = ["a: middle"]
    claim = "count(edges) <= count(vertices)"
    [[lemma]]
    name = "patterns"
    forall = ["g, h: left", "t: middle", "P: pattern(g, t, h)"]
    claim = "ways(P) <= 2"
    max_vertices = 3
    [[lemma]]
    name = "pairs"
    forall = ["a, b: proper"]
    claim = "components(compose(a, b)) <= components(a) + components(b)"
    max_vertices = 2
    [[lemma]]
    name = "closed"
    claim = "n > 5"
"#;

#[test]
fn threads_and_shards_do_not_change_the_result() {
    let file = File::new(MIXED);
    let run =
        |more: &[&str]| shapeproof(&[&["test", file.path(), "--format", "json"], more].concat());
    let whole = run(&["--threads", "1"]);
    assert_eq!(run(&["--threads", "3"]).stdout, whole.stdout);
    let shards = ["1/3", "2/3", "3/3"].map(|shard| run(&["--shard", shard]).json());
    assert!(
        shards
            .iter()
            .all(|shard| lemmas(shard)[0]["instances"].as_u64()
                < lemmas(&whole.json())[0]["instances"].as_u64())
    );
    let merged = shapeproof::merge(&shards.map(|shard| ("shard", shard.to_string())));
    assert_eq!(json!(merged.unwrap()), whole.json());
}

#[test]
fn a_time_limit_reports_the_sizes_that_were_finished() {
    let file = File::new(
        "[[lemma]]\nname = 'x'\nforall = ['a: proper']\nclaim = 'components < 99'\nmax_vertices = 10",
    );
    let report = shapeproof(&[
        "test",
        file.path(),
        "--time-limit",
        "1s",
        "--format",
        "json",
    ])
    .json();
    let searched = &lemmas(&report)[0]["searched"];
    assert_eq!(searched["stopped"], "the time budget ran out");
    assert!(searched["sizes"].as_array().unwrap().len() < 10);
}

#[test]
fn patterns_are_listed_with_both_sides_of_the_tradeoff() {
    let report = shapeproof(&[
        "patterns",
        "u | u-w |",
        "| |",
        "v | v-x |",
        "--format",
        "json",
    ])
    .json();
    let patterns = report["patterns"].as_array().unwrap();
    assert_eq!(patterns.len(), 6);
    let path = patterns
        .iter()
        .find(|pattern| pattern["identified"] == json!([["g.w", "h.x"]]))
        .unwrap();
    assert_eq!(
        (&path["ways"], &path["norm"], &path["bound"]),
        (&json!(1), &json!({ "n": "1" }), &json!({ "n": "1" }))
    );
    assert_eq!(path["tight"], true);
}

#[test]
fn patterns_refuses_what_it_cannot_list() {
    let run = shapeproof(&["patterns", "u | | u", "| |", "| |"]);
    assert!(
        run.status == Some(2) && run.stderr.contains("do not compose"),
        "{run:?}"
    );
    let wide = "a b c d e f g h i j k l | |";
    let run = shapeproof(&["patterns", wide, "| |", wide]);
    assert!(
        run.status == Some(2) && run.stderr.contains("too many"),
        "{run:?}"
    );
}

#[test]
fn both_sides_of_a_refuted_identity_are_taken_alike() {
    let family = File::new(
        "parameters = ['n', 'p']\nassume = ['p << 1']\nedge.e = { ends = ['node', 'node'], input = 'bernoulli(p)' }",
    );
    let lemmas = File::new(
        r#"let = { I = "M('u | | u')", J = "M('u | | v')", A = "sqrt(p*(1 - p))*M('u | u-v | v') + p*J" }
        lemma = [{ name = "slip", claim = "expectation(A*A) == (n - 1)*p*I + (n - 1)*p^2*J" }]"#,
    );
    let run = shapeproof(&["test", lemmas.path(), "--family", family.path()]);
    assert!(run.stdout.contains("  = -p^2*M [u | | v]\n"), "{run:?}");
    assert!(run.stdout.contains("at  p = "), "{run:?}");
}

#[test]
fn a_word_that_could_mean_either_of_two_shapes_is_refused() {
    let table = |column| shapeproof(&["table", "u | | u", "--column", column]);
    let run = table("sum(b in shapes(1, 1, 3): norm(b) > norm)");
    assert!(run.stderr.contains("`norm` of which shape?"), "{run:?}");
    let [bare, named] = ["norm", "norm(b)"].map(|word| {
        let column = format!("sum(b in shapes(1, 1, 3): {word} > 1)");
        let run = shapeproof(&["table", "u | | u", "--column", &column]);
        run.stdout.split_whitespace().last().map(str::to_owned)
    });
    assert!(bare.is_some() && bare == named);
}

#[test]
fn a_statement_for_a_paper_says_no_more_than_is_proved() {
    let lemmas = File::new(
        r#"family = "sparse-pca"
        lemma = [
            { name = "order", forall = "a: proper", claim = "count(vertices) <= d", max_vertices = 1 },
            { name = "limit", claim = "exponent(k) <= 1" },
            { name = "norm", claim = "norm(2*M('u | | u')) == 1" },
            { name = "clash", forall = "k: natural", claim = "k*coefficient('u | | u') >= 0" },
        ]"#,
    );
    let paper = shapeproof(&["test", lemmas.path(), "--format", "latex"]).stdout;
    for words in [
        "Then, for all large $d$,",
        r"\lim\log_dk",
        "Each logarithm stands for its limit",
        "without the number in front",
        "Let $k'$ be",
    ] {
        assert!(paper.contains(words), "{words} in {paper}");
    }
}

#[test]
fn a_name_of_a_shape_that_is_also_the_graph_matrix_is_refused() {
    let test = |m: &str| {
        let text =
            format!("let.M = {m:?}\nlemma = [{{ name = 'x', claim = \"M('u | | u') != 0\" }}]");
        shapeproof(&["test", File::new(&text).path()])
    };
    assert!(
        test("count(leftmost)")
            .stderr
            .contains("could be the built-in function")
    );
    assert_eq!(test("M('u | u-v | v')").status, Some(0));
}

#[test]
fn a_refuted_claim_about_matrices_is_shown_where_it_fails() {
    let family = File::new(&format!("assume = ['m = 2*n']\n{}", super::TWO_TYPES));
    let test = |claim: &str| {
        let text = format!(
            "let.a = \"shape('u | u-s | s:column')\"\nlemma = [{{ name = 'x', claim = '{claim}' }}]"
        );
        shapeproof(&["test", File::new(&text).path(), "--family", family.path()]).stdout
    };
    let parts = test("M(left_part(a))/m == M(a)/m");
    assert!(parts.contains("M [u | | u]"), "{parts}");
    assert!(test("m*M(a) != 2*n*M(a)").contains("at  m = 2*n"));
}

#[test]
fn each_side_of_a_counterexample_is_the_value_of_its_label() {
    let sides = |claim: &str| {
        let lemmas = File::new(&format!(
            "let.shrinks = 'count(V) <= count(U)'\nlemma = [{{ name = 'x', forall = 'a: proper', claim = '{claim}' }}]"
        ));
        let report = shapeproof(&["test", lemmas.path(), "--format", "json"]).json();
        let sides = report["lemmas"][0]["counterexample"]["sides"]
            .as_array()
            .unwrap();
        let side = |own: &Json| format!("{}: {}", own["expression"], own["value"]).replace('"', "");
        sides.iter().map(side).join("; ")
    };
    assert_eq!(
        sides("shrinks(transpose(a))"),
        "count(V(transpose(a))): 1; count(U(transpose(a))): 0"
    );
    assert_eq!(sides("is_gamma implies false"), "is_gamma: true");
    assert_eq!(
        sides("not (odd(labels) implies is_left)"),
        "odd(labels): false"
    );
    assert_eq!(sides("U <= V"), "U: {u}; V: {}");
}
