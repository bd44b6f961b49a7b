//! The rules of `docs/architecture.md` that the compiler does not hold.

use std::path::{Path, PathBuf};

const LAYERS: [&str; 12] = [
    "number", "linear", "shape", "kernel", "language", "family", "reader", "search", "analysis",
    "render", "api", "cli",
];

fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path());
    paths
        .flat_map(|path| {
            if path.is_dir() {
                files(&path)
            } else {
                vec![path]
            }
        })
        .collect()
}

/// Fails if a line of code in a layer, comments aside, holds one of `words`.
fn forbid(layer: &str, words: &[String]) {
    let files = files(
        &Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("src")
            .join(layer),
    );
    assert!(!files.is_empty(), "{layer}");
    for path in files
        .iter()
        .filter(|path| path.extension().is_some_and(|extension| extension == "rs"))
    {
        let text = std::fs::read_to_string(path).unwrap();
        for line in text
            .lines()
            .filter(|line| !line.trim_start().starts_with("//"))
        {
            assert!(
                !words.iter().any(|word| line.contains(word)),
                "{}: {line}",
                path.display()
            );
        }
    }
}

#[test]
fn each_layer_imports_only_from_those_before_it() {
    for (place, layer) in LAYERS.iter().enumerate() {
        let later = LAYERS[place + 1..].iter().flat_map(|later| {
            [
                format!("crate::{later}"),
                format!("super::super::{later}::"),
            ]
        });
        // A grouped import would hide a layer's name from this test.
        forbid(
            layer,
            &later.chain(["crate::{".to_owned()]).collect::<Vec<_>>(),
        );
    }
}

#[test]
fn the_kernel_has_no_input_output_threads_or_simplex() {
    forbid(
        "kernel",
        &[
            "std::fs",
            "std::io",
            "std::env",
            "std::thread",
            "rayon",
            "println",
            "crate::linear",
        ]
        .map(String::from),
    );
}

#[test]
fn no_verdict_can_depend_on_a_float() {
    for layer in ["number", "linear", "language", "family", "kernel", "search"] {
        forbid(layer, &["f32", "f64"].map(String::from));
    }
}

#[test]
fn the_command_line_uses_only_the_front_door() {
    let inner = LAYERS.iter().take_while(|&&layer| layer != "api");
    forbid(
        "cli",
        &inner
            .map(|layer| format!("crate::{layer}"))
            .collect::<Vec<_>>(),
    );
}

#[test]
fn the_kernel_of_lemmas_reads_no_text() {
    let others = [
        "crate::language",
        "crate::family",
        "crate::kernel",
        "super::super::conditions",
        "super::super::m",
    ];
    forbid("kernel/lemma", &others.map(String::from));
}
