//! LaTeX output compiles, and HTML output loads, in the programs that readers use.

use super::{ASSORTED_FAMILY, ASSORTED_SHAPES, HOPKINS, HOSTILE_FAMILY, escaping, printed};
use crate::support::{run_program, shapeproof};
use itertools::Itertools;
use rayon::prelude::*;

/// Compiles a document, and fails on an error, an overfull box or a character that a font lacks.
fn compile(name: &str, document: &str) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("document.tex");
    std::fs::write(&file, document).unwrap();
    let [folder, file] = [folder.path(), &file].map(|path| path.to_str().unwrap());
    let options = [
        "-interaction=batchmode",
        "-halt-on-error",
        "-no-shell-escape",
        "-draftmode",
    ];
    let run = std::process::Command::new("pdflatex")
        .args(options)
        .arg(file)
        .current_dir(folder)
        .output()
        .unwrap();
    let log = std::fs::read(file.replace("document.tex", "document.log")).unwrap();
    let log = String::from_utf8_lossy(&log);
    let is_fault = |line: &str| {
        ["!", "Missing character", "Overfull"]
            .iter()
            .any(|start| line.starts_with(start))
    };
    let faults = log.lines().skip_while(|line| !is_fault(line));
    let faults = faults.take(12).join("\n");
    assert!(
        run.status.success() && faults.is_empty(),
        "{name}:\n{faults}"
    );
}

/// A document class, and what comes before and after each fragment.
type Setting = [&'static str; 3];

const ARTICLE: Setting = ["{article}", "Before.", "After.\n"];
const COLUMNS: Setting = ["[twocolumn]{article}", "Before.", "After.\n"];
const FLOAT: Setting = [
    "[twocolumn]{article}",
    r"\begin{table}\centering",
    r"\end{table}\clearpage",
];
const FRAMES: Setting = [
    "{beamer}",
    r"\begin{frame}[allowframebreaks]{Title}",
    r"\end{frame}",
];
const FRAME: Setting = ["{beamer}", r"\begin{frame}{Title}", r"\end{frame}"];

fn compile_in(name: &str, [class, before, after]: Setting, fragments: &[String]) {
    let body = fragments
        .iter()
        .map(|fragment| format!("{before}\n{fragment}{after}\n"))
        .join("");
    compile(
        &format!("{name}, after {before} in {class}"),
        &format!(
            "\\documentclass{class}\\usepackage{{amsmath,amssymb,booktabs,tikz}}\n\
             \\begin{{document}}\n{body}\\end{{document}}\n"
        ),
    );
}

fn compile_fragments(name: &str, fragments: &[String]) {
    for setting in [ARTICLE, COLUMNS, FLOAT, FRAMES] {
        compile_in(name, setting, fragments);
    }
}

/// The LaTeX of a command, unless it refuses this family.
fn fragment(args: &[&str]) -> Option<String> {
    let run = shapeproof(&[args, &["--format", "latex"]].concat());
    assert!(matches!(run.status, Some(0..=3)), "{args:?}: {run:?}");
    (run.status != Some(2)).then_some(run.stdout)
}

/// One of each sort: several types, groups with truncation, sparse input that is refuted, and no product form.
fn families() -> [&'static str; 5] {
    [
        "sparse-pca",
        "block-model",
        "log-density",
        "mpw",
        HOSTILE_FAMILY,
    ]
}

#[test]
#[ignore = "needs pdflatex"]
fn every_fragment_compiles_for_each_sort_of_family() {
    families().par_iter().for_each(|&family| {
        let listing = [
            "enumerate",
            "--family",
            family,
            "--left",
            "1",
            "--right",
            "1",
            "--vertices",
            "3",
            "--max-labels",
            "2",
        ];
        let shapes = printed(&listing, "");
        let shape = shapes.lines().last().unwrap_or("u | | u");
        let always: [&[&str]; 5] = [
            &["shape", shape],
            &[
                "table",
                shape,
                "u | | u",
                "--sort",
                "--column",
                "count(edges)",
            ],
            &["draw", shape, "--parts", "--legend"],
            &["multiply", shape, shape],
            &["patterns", "u | | u", shape, "u | | u"],
        ];
        let always = always.map(|args| {
            fragment(&[args, &["--family", family]].concat())
                .unwrap_or_else(|| panic!("{family}: {args:?}"))
        });
        let folder = tempfile::tempdir().unwrap();
        let certificate = folder.path().join("certificate.json");
        let certificate = certificate.to_str().unwrap();
        let if_it_applies: [&[&str]; 11] = [
            &["check", family, "--low-degree"],
            &["region", family, "--low-degree"],
            &["moments", shape, "--family", family, "--up-to", "1"],
            &["shape", shape, "--family", family, "--proof"],
            &[
                "check",
                family,
                "--proof",
                "--max-vertices",
                "3",
                "--certificate",
                certificate,
            ],
            &["verify", family, certificate],
            &["region", family],
            &["blocks", family, "--degree", "4"],
            &[
                "matrices",
                family,
                "--separator",
                "1",
                "--max-vertices",
                "2",
                "--max-labels",
                "1",
            ],
            &["report", family, "--diagram"],
            &[
                "enumerate",
                "--family",
                family,
                "--left",
                "1",
                "--right",
                "0",
                "--vertices",
                "2",
                "--max-labels",
                "2",
            ],
        ];
        let fragments = always
            .into_iter()
            .chain(if_it_applies.into_iter().filter_map(fragment));
        compile_fragments(family, &fragments.collect_vec());
    });
}

#[test]
#[ignore = "needs pdflatex"]
fn every_report_compiles() {
    families().par_iter().for_each(|&family| {
        compile(
            family,
            &printed(
                &[
                    "report",
                    family,
                    "--max-vertices",
                    "3",
                    "--shape",
                    "u | | u",
                ],
                "",
            ),
        );
    });
}

#[test]
#[ignore = "needs pdflatex"]
fn assorted_shapes_lemma_results_and_hostile_words_compile() {
    let assorted = |command| {
        printed(
            &[command, "--family", ASSORTED_FAMILY, "--format", "latex"],
            ASSORTED_SHAPES,
        )
    };
    let lemmas = fragment(&["test", "tests/suite/output/data/lemmas.toml"]).unwrap();
    let empty = printed(&["table", "--format", "latex"], "");
    let every_character: String = (' '..='\u{2300}')
        .chunks(40)
        .into_iter()
        .map(String::from_iter)
        .join(" ");
    let mut characters = shapeproof::render::Document::new();
    characters
        .paragraph(&every_character)
        .verbatim(every_character);
    let fragments = [
        assorted("draw"),
        assorted("table"),
        fragment(&["draw", "--parts", HOPKINS]).unwrap(),
        lemmas,
        empty,
    ];
    compile_in("characters", COLUMNS, &[characters.to_latex()]);
    compile_fragments("assorted", &fragments);
    compile("hostile", &escaping::hostile().to_latex_document());
}

#[test]
#[ignore = "needs pdflatex"]
fn a_short_table_a_product_a_decomposition_and_a_diagram_each_fit_one_frame() {
    let star = "a b | s:sample a-s b-s c-s d-s | c d";
    let commands: [&[&str]; 4] = [
        &[
            "table",
            "--family",
            "sparse-pca",
            star,
            "u | s:sample u-s^2 v-s^2 | v",
        ],
        &["multiply", "u | u-v | v", "u | u-v | v"],
        &["draw", "--parts", HOPKINS],
        &["report", "sparse-pca", "--diagram"],
    ];
    compile_in(
        "short",
        FRAME,
        &commands.map(|args| fragment(args).unwrap()),
    );
}

#[test]
#[ignore = "needs pdflatex"]
fn lemmas_with_their_proofs_and_counterexamples_compile() {
    ["docs/examples/tradeoff.toml", "rules/tensor-pca.toml"]
        .par_iter()
        .for_each(|&file| {
            let lemmas = [fragment(&["test", file]).unwrap()];
            for setting in [COLUMNS, FRAMES] {
                compile_in(file, setting, &lemmas);
            }
        });
}

#[test]
#[ignore = "needs pdflatex"]
fn a_width_is_kept_to() {
    const MEASURED: Setting = [
        "{article}",
        r"\sbox2{%",
        r"}\ifdim\wd2>6.01cm \errmessage{too wide}\fi",
    ];
    const NARROW: Setting = ["{article}", r"{\hsize=6cm \linewidth=6cm", r"\par}"];
    let star = "alpha = a b | s:sample a-s b-s c-s d-s | c d";
    let commands: [&[&str]; 5] = [
        &[
            "table",
            "--family",
            "sparse-pca",
            star,
            "--caption",
            "A star",
            "--label",
            "tab:star",
        ],
        &["multiply", "a b | a-c b-d | c d", "a b | a-c b-d | c d"],
        &["draw", "--parts", HOPKINS],
        &["report", "sparse-pca", "--diagram"],
        &["check", "sparse-pca"],
    ];
    let fragments = commands.map(|args| fragment(&[args, &["--width", "6cm"]].concat()).unwrap());
    compile_in("6cm", MEASURED, &fragments[2..3]);
    compile_in("6cm", NARROW, &fragments);
    compile_fragments("6cm", &fragments);
}

#[test]
#[ignore = "needs pdflatex"]
fn a_thousand_pictures_do_not_exhaust_the_memory_of_tex() {
    let shapes = "a b | a-x a-y b-x b-y x-z y-z z-c z-d x-c | c d\n".repeat(1000);
    ["draw", "table"].par_iter().for_each(|&command| {
        compile_in(
            command,
            COLUMNS,
            &[printed(&[command, "--format", "latex"], &shapes)],
        );
    });
}

#[cfg(unix)]
#[test]
#[ignore = "needs chromium"]
fn a_report_loads_with_no_console_message_and_runs_nothing() {
    for family in ["sparse-pca", "planted-clique", HOSTILE_FAMILY] {
        let folder = tempfile::tempdir().unwrap();
        let page = folder.path().join("report.html");
        printed(
            &[
                "report",
                family,
                "--shape",
                "u | | u",
                "--output",
                page.to_str().unwrap(),
            ],
            "",
        );
        let profile = format!(
            "--user-data-dir={}",
            folder.path().join("profile").display()
        );
        let address = format!("file://{}", page.display());
        let mut args = vec![
            "--headless",
            "--disable-gpu",
            "--disable-background-networking",
            "--enable-logging=stderr",
        ];
        // Chromium's sandbox refuses to start as root, which is what a container runs as.
        args.extend(
            (run_program("id", &["-u"], "").stdout.trim() == "0").then_some("--no-sandbox"),
        );
        let run = run_program(
            "chromium",
            &[&args[..], &[&profile, "--dump-dom", &address]].concat(),
            "",
        );
        assert_eq!(run.status, Some(0), "{}", run.stderr);
        assert!(!run.stderr.contains("CONSOLE"), "{family}: {}", run.stderr);
        assert!(
            run.stdout.contains("<svg")
                && run.stdout.contains("<math")
                && !run.stdout.contains("<script")
        );
    }
}
