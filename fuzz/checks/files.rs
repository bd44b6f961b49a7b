//! Any text is a family file, a lemma file, or an error that can be shown.

use crate::family::{Family, LemmaFile, Overrides};
use std::sync::LazyLock;

static GRAPHS: LazyLock<Family> =
    LazyLock::new(|| Family::simple_graphs(&Overrides::default()).unwrap());

pub fn files(text: &str) {
    // `parse_for` does not follow the key `family`, so no input opens a file.
    let errors = [
        Family::parse("input", text, &Overrides::default()).err(),
        LemmaFile::parse_for(&GRAPHS, "input", text).err(),
    ];
    for error in errors.into_iter().flatten() {
        assert!(error.to_string().starts_with("error"));
    }
}
