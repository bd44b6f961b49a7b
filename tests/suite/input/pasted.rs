//! Text that was pasted from LaTeX or a PDF, or saved by another program, is never misread.

use crate::support::{File, Run, shapeproof};
use serde_json::json;

fn refused(run: Run, cause: &str) {
    assert_eq!(run.status, Some(2), "{run:?}");
    assert!(run.stderr.contains(cause), "{}", run.stderr);
}

fn shape_in(family: &str) -> Run {
    shapeproof(&[
        "table",
        "u | u-v | v",
        "--format",
        "json",
        "--family",
        File::new(family).path(),
    ])
}

#[test]
fn a_latex_command_is_no_escape() {
    for command in [
        r"\tau", r"\nu", r"\beta", r"\times", r"\rho", r"\frac", r"\eta", r"\neq", r"\xbar", r"\to",
    ] {
        for file in [
            format!("name = \"The {command} model\"\nparameters = ['n']"),
            format!("parameters = ['n', \"{command}\"]"),
            format!("parameters = ['n']\ncoefficient = \"\"\"\n2 {command} n\"\"\""),
            format!("parameters = ['n']\n[let]\n\"{command}\" = 1"),
        ] {
            refused(shape_in(&file), &format!("the backslash in `{command}`"));
        }
    }
}

#[test]
fn escapes_that_a_program_writes_are_layout() {
    let clean = shape_in("parameters = ['n']\ncoefficient = 'n * count(edges) * n'");
    let written = r#"name = "\\tau \u03c4"
        parameters = ["n"]
        coefficient = "n *\r\n\t\tcount(edges)\t*\nn""#;
    assert_eq!(shape_in(written).json()["rows"], clean.json()["rows"]);
    assert!(clean.stdout.contains("n^2"));
}

#[test]
fn a_comment_of_another_language_is_named() {
    for line in [
        "% a comment",
        "// a comment",
        "constants = ['c'] % why",
        "constants = ['c'] // why",
        "coefficient = 1 % why",
        "coefficient = '1 % why'",
        "coefficient = '1 // why'",
    ] {
        refused(
            shape_in(&format!("parameters = ['n']\n{line}\n")),
            "a comment starts with `#`",
        );
    }
}

#[test]
fn typesetting_is_undone_in_expressions_and_named_in_keys() {
    let file = |k: &str, flow: &str| {
        format!(
            "parameters = ['n', 'k']\nassume = ['{k} << n']\ncoefficient = '{flow}^count(vertices)'\n[let]\nflow = '{k}/n'"
        )
    };
    let clean = shape_in(&file("k", "flow"));
    assert!(clean.stdout.contains("k^2/n^2"), "{clean:?}");
    for (k, flow) in [
        ("𝑘", "ﬂow"),
        ("k\u{200b}", "fl\u{200b}o\u{ad}w"),
        ("ｋˆ1", "𝑓𝑙𝑜𝑤"),
    ] {
        assert_eq!(
            shape_in(&file(k, flow)).json()["rows"],
            clean.json()["rows"]
        );
    }
    refused(shape_in("parameters = ['n']\ncoeﬃcient = '1'"), "U+FB03");
    refused(
        shape_in("parameters = ['n']\n\u{200b}coefficient = '1'"),
        "U+200B",
    );
    refused(
        shape_in("parameters = ['n']\ncoefficient = '𝑛 * ﬁ'"),
        ":2:20",
    );
    let titled = File::new("name = 'Over 𝔽'\nparameters = ['n']\ncoefficient = '0'");
    assert!(
        shapeproof(&["check", titled.path()])
            .stdout
            .contains("Over 𝔽")
    );
}

#[test]
fn bars_make_no_shape_of_a_size() {
    for column in ["|U|", "|E|", "2|E|", "|U - V|", "|edges|", "| vertices |"] {
        refused(
            shapeproof(&["table", "| |", "--column", column]),
            "count(x)",
        );
    }
    refused(
        shape_in("parameters = ['n']\n[let]\nsize = '|U|'"),
        "count(x)",
    );
    assert_eq!(
        shape_in("parameters = ['n']\n[let]\nedge_alone = '| a-b |'").status,
        Some(0)
    );
}

#[test]
fn a_vertex_is_the_same_however_its_name_is_set() {
    let canonical = |shape| {
        let run = shapeproof(&[
            "shape",
            shape,
            "--family",
            "sparse-wigner",
            "--format",
            "json",
        ]);
        Some(run.json()["canonical"].clone())
            .filter(|form| form.is_string())
            .unwrap()
    };
    for (clean, pasted) in [
        ("u | u-v | v", "u₁ | u1-v | v"),
        ("u | u-v | v", "u_1 | u₁-vᵢ | v_i"),
        ("u | u-v | v", "u’ | u'-v″ | v''"),
        ("u | u-v | v", "𝑢 | u-\u{200b}c | с"),
        ("u | u-v | v", "0 | 0-1 | 1"),
        ("u | u-v^2 | v", "u | u-vˆ2 | v"),
        ("| u-v |", "Ø | u-v | ø"),
        ("u | u-v v-w | w", "x1_2 | x1_2-x12 x12-x | x"),
    ] {
        assert_eq!(canonical(pasted), canonical(clean), "{pasted}");
    }
    for shape in ["0 | a-b | 0", "u | 0 | u", "0 | 1-2 | 1", "u | u-v | φ"] {
        refused(shapeproof(&["shape", shape]), "a vertex or the empty set");
    }
    refused(shapeproof(&["shape", "u | u-vᵀ | v"]), "no meaning");
}

/// As Notepad and PowerShell save it.
fn encodings(text: &str) -> [Vec<u8>; 3] {
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    [
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into_bytes(),
    ]
}

#[test]
fn every_kind_of_file_may_have_a_byte_order_mark() {
    let folder = tempfile::tempdir().unwrap();
    let save = |name: &str, bytes: &[u8]| {
        let path = folder.path().join(name);
        std::fs::write(&path, bytes).unwrap();
        path.display().to_string()
    };
    let family = encodings(&shapeproof(&["new", "denser-subgraph"]).stdout);
    let certificate = shapeproof(&[
        "check",
        "denser-subgraph",
        "--certificate",
        "-",
        "-o",
        &save("r", b""),
    ])
    .stdout;
    let shard = |shard| {
        let job =
            "enumerate --left 2 --right 1 --vertices 5 --class left --count --format json --shard";
        encodings(&shapeproof(&[job.split(' ').collect(), vec![shard]].concat()).stdout)
    };
    let (first, second) = (shard("1/2"), shard("2/2"));
    for (way, bytes) in encodings(&certificate).iter().enumerate() {
        let run = shapeproof(&["verify", &save("f", &family[way]), &save("c", bytes)]);
        assert_eq!(run.status, Some(0), "{run:?}");
        let joined = save("s", &[&first[way][..], &second[way]].concat());
        assert_eq!(
            shapeproof(&["merge", &joined, "--format", "json"]).json(),
            json!({ "count": 516 })
        );
    }
    for unreadable in [&b""[..], b"\xff\xff", b"{}", &certificate.as_bytes()[..99]] {
        let path = save("c", unreadable);
        refused(shapeproof(&["verify", "denser-subgraph", &path]), &path);
    }
}
