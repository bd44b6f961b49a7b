//! Finding and reading files, on disk or built in.

use crate::language::limits::MAX_FILE_BYTES;
use crate::language::{Diagnostic, Source};
use include_dir::{Dir, include_dir};
use itertools::Itertools;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

static FAMILIES: Dir = include_dir!("$CARGO_MANIFEST_DIR/fixtures");
static RULES: Dir = include_dir!("$CARGO_MANIFEST_DIR/rules");

/// The names of the built-in families with their files' texts, in alphabetical order.
pub(crate) fn built_in_families() -> Vec<(&'static str, &'static str)> {
    files_in(&FAMILIES)
}

/// The names of the built-in lemma files with their texts, in alphabetical order.
pub(crate) fn built_in_rules() -> Vec<(&'static str, &'static str)> {
    files_in(&RULES)
}

fn files_in(folder: &'static Dir) -> Vec<(&'static str, &'static str)> {
    let files = folder.files().filter(|file| is_toml(file.path()));
    let named =
        files.filter_map(|file| Some((file.path().file_stem()?.to_str()?, file.contents_utf8()?)));
    named.sorted().collect()
}

fn is_toml(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

/// The text of the built-in family `name`.
pub(crate) fn built_in_family(name: &str) -> Result<&'static str, Diagnostic> {
    let families = built_in_families();
    let found = families
        .iter()
        .find(|(known, _)| known.eq_ignore_ascii_case(name));
    found
        .map(|(_, text)| *text)
        .ok_or_else(|| no_such_family(name, "there is no built-in family"))
}

/// The family of a command or a lemma file that names none.
pub(super) fn simple_graphs() -> Arc<Source> {
    Source::new(
        "simple graphs",
        "name = \"Simple graphs\"\nparameters = [\"n\"]\n",
    )
}

fn no_such_family(name: &str, message: &str) -> Diagnostic {
    let names = || built_in_families().into_iter().map(|(name, _)| name);
    let stem = Path::new(name)
        .file_stem()
        .and_then(|stem| stem.to_str())
        .unwrap_or(name);
    Diagnostic::new(format!("{message} `{name}`"))
        .with_hint(format!("the built-in families are {}", names().join(", ")))
        .suggesting(stem, names().map(|name| name as &str))
}

/// Where a file was found, which is where the paths in it start from.
#[derive(Clone, Debug)]
pub(super) enum Home {
    Folder(PathBuf),
    BuiltIn,
}

impl Home {
    pub(crate) fn working_folder() -> Self {
        Self::Folder(PathBuf::new())
    }

    pub(crate) fn of(file: &Path) -> Self {
        Self::Folder(file.parent().map(Path::to_owned).unwrap_or_default())
    }

    /// The family that `name` refers to: a file if there is one, or else a built-in family.
    pub(crate) fn family(&self, name: &str) -> Result<Arc<Source>, Diagnostic> {
        let name = match self {
            Self::Folder(folder) => {
                let path = folder.join(name);
                if path.exists() && !(path.is_dir() && built_in_family(name).is_ok()) {
                    return read(&path);
                }
                name
            }
            Self::BuiltIn => {
                if let Some(text) = RULES.get_file(name).and_then(|file| file.contents_utf8()) {
                    return Ok(Source::new(format!("rules/{name}"), text));
                }
                name.trim_start_matches("../fixtures/")
                    .trim_end_matches(".toml")
            }
        };
        let text = built_in_family(name)
            .map_err(|_| no_such_family(name, "there is no file or built-in family"))?;
        Ok(Source::new(name, text))
    }
}

pub(super) fn read(path: &Path) -> Result<Arc<Source>, Diagnostic> {
    let text = read_file(path, MAX_FILE_BYTES)?;
    Ok(Source::new(path.display().to_string(), text))
}

/// The text of a file of at most `limit` bytes.
pub(crate) fn read_file(path: &Path, limit: u64) -> Result<String, Diagnostic> {
    let file = std::fs::File::open(path).map_err(|error| cannot_read(path, &error))?;
    read_text(&path.display().to_string(), file, limit)
}

/// All text comes in here: as UTF-8, or in the encoding that its byte order mark names.
pub(crate) fn read_text(name: &str, input: impl Read, limit: u64) -> Result<String, Diagnostic> {
    let mut bytes = Vec::new();
    let read = input.take(limit + 1).read_to_end(&mut bytes);
    read.map_err(|error| cannot_read(Path::new(name), &error))?;
    if bytes.len() as u64 > limit {
        let message = format!("{name} is larger than the limit of {} MiB", limit >> 20);
        return Err(Diagnostic::new(message));
    }
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) if !text.contains('\0') => Ok(text.into_owned()),
        _ => Err(Diagnostic::new(format!("{name} is not UTF-8 text"))
            .with_hint("save it with the encoding UTF-8")),
    }
}

/// The `.toml` files in a folder and the folders within it, in order. Hidden ones are left out.
pub(super) fn toml_files(folder: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    let entries = folder
        .read_dir()
        .and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let mut files = Vec::new();
    for entry in entries.map_err(|error| cannot_read(folder, &error))? {
        if entry.file_name().as_encoded_bytes().starts_with(b".") {
            continue;
        }
        // This does not follow links, so it cannot go round in a circle.
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            files.extend(toml_files(&entry.path())?);
        } else if is_toml(&entry.path()) {
            files.push(entry.path());
        }
    }
    files.sort();
    Ok(files)
}

fn cannot_read(path: &Path, error: &io::Error) -> Diagnostic {
    Diagnostic::new(format!("cannot read {}: {error}", path.display()))
}
