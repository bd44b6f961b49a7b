//! The `table` command.

use super::{HOPKINS, printed};
use crate::support::{File, PROGRAM, run_program, shapeproof};
use itertools::Itertools;
use serde_json::{Value as Json, json};

fn rows(args: &[&str], input: &str) -> Vec<Json> {
    let json = printed(&[&["table", "--format", "json"], args].concat(), input);
    serde_json::from_str::<Json>(&json).unwrap()["rows"]
        .as_array()
        .unwrap()
        .clone()
}

/// Deshpande and Montanari's shapes: every non-empty set of edges across.
fn across() -> String {
    let sets = ["a1-b1", "a1-b2", "a2-b1", "a2-b2"]
        .into_iter()
        .powerset()
        .skip(1);
    sets.map(|edges| format!("a1 a2 | {} | b1 b2\n", edges.join(" ")))
        .collect()
}

#[test]
fn deshpande_and_montanari_have_eight_large_shapes_and_seven_small() {
    let norms = rows(&["--sort"], &across())
        .iter()
        .map(|row| row["norm"]["n"].clone())
        .collect_vec();
    assert_eq!(norms, [vec![json!("3/2"); 8], vec![json!("1"); 7]].concat());
    let classes = rows(&["--sort", "--group"], &across());
    assert_eq!(
        classes.iter().map(|row| row["count"].clone()).collect_vec(),
        [8, 7]
    );
    assert_eq!(
        rows(&["--group", "--column", "count(edges)"], &across()).len(),
        5
    );
}

#[test]
fn a_listing_that_has_cases_or_was_stopped_is_not_counted() {
    let listing = "enumerate --family sparse-pca --left 2 --right s:sample --vertices 4 --max-labels 4 --class left";
    let cases = shapeproof(&listing.split(' ').collect_vec()).stdout;
    let stopped = "u | |\n# incomplete: the time limit was reached\n".to_owned();
    for (input, cause) in [(cases, "has cases"), (stopped, "was stopped")] {
        let table = ["table", "--family", "sparse-pca", "--group"];
        let run = run_program(PROGRAM, &table, &input);
        assert!(
            run.status == Some(2) && run.stderr.contains(cause),
            "{run:?}"
        );
    }
}

#[test]
fn the_ellipsoid_shapes_have_their_published_norms() {
    let shapes = "u | x:coordinate y:coordinate u-x u-y v-x v-y | v\nu | x:coordinate u-x^2 v-x^2 | v\nu | x:coordinate u-x^2 | u";
    let norms = rows(&["--family", "ellipsoid"], shapes)
        .iter()
        .map(|row| row["norm"].clone())
        .collect_vec();
    assert_eq!(
        norms,
        [
            json!({"d": "1", "n": "1/2"}),
            json!({"n": "1"}),
            json!({"d": "1/2"})
        ]
    );
}

#[test]
fn a_row_has_the_separator_the_product_and_each_column() {
    let columns = ["count(edges)", "is_middle", "rightmost", "middle_part"]
        .map(|column| ["--column", column]);
    let row = &rows(
        &[
            &["--family", "planted-clique", HOPKINS],
            columns.as_flattened(),
        ]
        .concat(),
        "",
    )[0];
    assert_eq!(row["separator"], json!(["c", "i"]));
    assert_eq!(
        (&row["norm"], &row["coefficient"]),
        (&json!({"n": "4"}), &json!("k^10/n^10"))
    );
    assert_eq!(row["product"], json!({"n": "-6", "k": "10"}));
    assert_eq!(row["columns"]["count(edges)"], "11");
    assert_eq!(row["columns"]["is_middle"], false);
    assert_eq!(row["columns"]["rightmost"], json!(["c", "j"]));
    assert_eq!(
        row["columns"]["middle_part"]
            .as_str()
            .unwrap()
            .matches('-')
            .count(),
        2
    );
}

#[test]
fn a_zero_coefficient_sorts_last_and_an_improper_shape_has_none() {
    let table = rows(
        &[
            "--family",
            "sparse-wigner",
            "--sort",
            "u | u-w | u",
            "u | u-v | v",
            "u | u-v u-v | v",
        ],
        "",
    );
    let coefficients = table
        .iter()
        .map(|row| row["coefficient"].clone())
        .collect_vec();
    assert!(table[0]["product"].is_object() && coefficients[1..].contains(&json!("0")));
    let improper = table
        .iter()
        .find(|row| row["coefficient"].is_null())
        .unwrap();
    assert_eq!(
        (&improper["separator"], &improper["norm"]),
        (&json!([]), &json!({"n": "1"}))
    );
}

#[test]
fn each_case_is_what_assuming_it_gives() {
    let shape = "a b | s:sample a-s b-s c-s d-s | c d";
    let cases = rows(&["--family", "sparse-pca", shape], "")[0]["cases"]
        .as_array()
        .unwrap()
        .clone();
    assert_eq!(
        cases.iter().map(|case| case["when"].clone()).collect_vec(),
        [json!(["m <= d^2"]), json!(["d^2 << m"])]
    );
    for case in cases {
        let alone = &rows(
            &[
                "--family",
                "sparse-pca",
                "--assume",
                case["when"][0].as_str().unwrap(),
                shape,
            ],
            "",
        )[0];
        assert_eq!(
            (&alone["separator"], &alone["product"]),
            (&case["separator"], &case["product"])
        );
    }
}

#[test]
fn sparse_input_gets_the_biased_bound() {
    let family = File::new(
        "parameters = [\"n\"]\n[vertex.node]\nsize = \"n\"\n[edge.edge]\nends = [\"node\", \"node\"]\ninput = \"bernoulli(n^(-1/2))\"",
    );
    let args = ["--family", family.path(), "a b | a-b | a b"];
    assert_eq!(rows(&args, "")[0]["norm"], json!({"n": "1/4"}));
    assert!(printed(&[&["table"], &args[..]].concat(), "").contains("unconfirmed"));
}

#[test]
fn piped_shapes_may_have_comments_blank_lines_and_windows_endings() {
    let untidy = "\u{feff}# two shapes\r\n\r\n  u | u-v | v  # an edge\r\n \t \r\nu | | u";
    assert_eq!(rows(&[], untidy), rows(&["u | u-v | v", "u | | u"], ""));
    assert!(rows(&[], "").is_empty());
}

#[test]
fn a_bad_line_is_reported_at_its_place_and_nothing_is_printed() {
    let run = run_program(PROGRAM, &["table"], "u | | u\n\nu | u-v^2 | v\n");
    assert_eq!((run.status, &run.stdout[..]), (Some(2), ""));
    assert!(run.stderr.contains("standard input:3:"), "{}", run.stderr);
}

#[test]
fn a_column_that_no_cell_can_show_is_refused() {
    for column in ["edges", "U(left_part)"] {
        let run = shapeproof(&["table", "u | u-v | v", "--column", column]);
        assert_eq!(run.status, Some(2));
        assert!(run.stderr.contains("a column shows"), "{}", run.stderr);
    }
}

#[test]
fn markdown_has_one_cell_for_each_column() {
    let markdown = printed(
        &[
            "table",
            "--format",
            "markdown",
            "--column",
            "count(U | V)",
            "u | u-v | v",
        ],
        "",
    );
    let cells = markdown
        .lines()
        .map(|line| line.replace("\\|", "").matches('|').count());
    assert_eq!(cells.collect_vec(), [5, 5, 5]);
}

#[test]
fn the_manuals_pipeline_gives_the_same_fifteen_shapes() {
    let filter = "count(U & V) == 0 and count(edges) > 0 and all(e in edges: not within(e, U) and not within(e, V))";
    assert!(include_str!("../../../docs/output.md").contains(filter));
    let listed = printed(
        &[
            "enumerate",
            "--left",
            "2",
            "--right",
            "2",
            "--vertices",
            "4",
            "--where",
            filter,
        ],
        "",
    );
    let sorted = |shapes: &str| {
        rows(&[], shapes)
            .iter()
            .map(Json::to_string)
            .sorted()
            .collect_vec()
    };
    assert_eq!(
        sorted(&listed),
        sorted(&across().replace('a', "u").replace('b', "v"))
    );
}

#[test]
fn a_name_is_shown_in_every_format_and_by_draw() {
    let shapes = "alpha_1 = u | u-v | v\nu | | u\nσ'=u | u-w | u\n";
    let names = rows(&[], shapes)
        .iter()
        .map(|row| row["name"].clone())
        .collect_vec();
    assert_eq!(names, [json!("alpha_1"), Json::Null, json!("σ'")]);
    assert!(rows(&["u | | u"], "")[0].get("name").is_none());
    assert!(printed(&["table", "--format", "csv"], shapes).contains("\nalpha_1,u | u-v | v,"));
    for command in ["table", "draw"] {
        let latex = printed(&[command, "--format", "latex"], shapes);
        assert!(
            latex.contains(r"$\alpha_1$") && latex.contains(r"$\sigma'$"),
            "{command}"
        );
    }
    let run = shapeproof(&["table", "alpha = u | u-v^2 | v"]);
    assert!(
        run.status == Some(2) && run.stderr.contains("SHAPE:1:1"),
        "{}",
        run.stderr
    );
    assert!(!run.stderr.contains("SHAPE:1:1\n"), "{}", run.stderr);
}

#[test]
fn a_caption_is_text_and_a_label_is_checked() {
    let table =
        |more: &[&str]| shapeproof(&[&["table", "u | | u", "--format", "latex"], more].concat());
    let latex = table(&["--caption", "5% of $x", "--label", "tab:a_1"]).stdout;
    assert!(
        latex.contains(r"\caption{5\% of \$x}\label{tab:a_1}"),
        "{latex}"
    );
    for bad in [
        &["--label", "tab:a"][..],
        &["--caption", "x", "--label", "a}b"],
        &["--width", "8"],
        &["--width", "1pt"],
    ] {
        assert_eq!(table(bad).status, Some(2), "{bad:?}");
    }
}

#[test]
fn only_a_table_that_is_taller_than_a_page_comes_in_pieces() {
    let tabulars = |rows| {
        let latex = printed(
            &["table", "--format", "latex"],
            &"u | u-v | v\n".repeat(rows),
        );
        latex.matches(r"\begin{tabular}").count()
    };
    assert!(tabulars(10) == 1 && tabulars(40) > 40);
}

#[test]
fn a_table_of_several_parts_has_every_row_once_and_in_order() {
    let shapes: String = (0..1201).map(|i| format!("a_{i} = u | | u\n")).collect();
    let csv = printed(&["table", "--format", "csv"], &shapes);
    let names = csv
        .lines()
        .skip(1)
        .map(|line| line.split(',').next().unwrap());
    assert!(names.eq((0..1201).map(|i| format!("a_{i}"))));
    assert_eq!(rows(&[], &shapes)[1200]["name"], "a_1200");
}

#[test]
fn a_root_is_positive_whatever_the_sign_of_a_sum_in_it() {
    let family = File::new(
        "parameters = ['n', 'p']\nassume = ['2*p - 1 << 1']\ncoefficient = '(2*p - 1)^count(edges)'",
    );
    let column = "sqrt((2*p - 1)^2 + (2*p - 1)^4)";
    let table = printed(
        &[
            "table",
            "| |",
            "--family",
            family.path(),
            "--column",
            column,
        ],
        "",
    );
    assert!(table.contains("abs(2*p - 1)*sqrt("), "{table}");
    assert!(!table.contains(" (2*p - 1)*sqrt("), "{table}");
}
