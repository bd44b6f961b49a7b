//! Where a command's results go, and the rules that keep them from destroying anything.

use super::Status;
use super::destination::{Destination, is_stream, publish};
use super::error::{Error, is_closed_pipe};
use super::options::{Format, FormatOption};
use super::watch::Watch;
use crate::analysis::run::Control;
use crate::render::Document;
use clap::ValueEnum;
use clap::builder::PossibleValue;
use itertools::Itertools;
use same_file::{Handle, is_same_file};
use serde::Serialize;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

/// Extensions that promise no format.
const PLAIN: &[&str] = &["txt", "text", "log", "out", "tmp"];

/// Extensions of files that are not text, which no `--format` can give.
const BINARY: &[&str] = &[
    "pdf", "ps", "eps", "dvi", "png", "jpg", "jpeg", "gif", "webp", "tif", "tiff", "bmp", "doc",
    "docx", "odt", "rtf", "xls", "xlsx", "ods", "ppt", "pptx", "gz", "xz", "bz2", "zst", "zip",
];

/// The main result, into which long listings stream through [`Write`], and any files beside it.
pub struct Output {
    /// The main one is first.
    files: Vec<Outlet>,
    inputs: Vec<PathBuf>,
    watch: Arc<Watch>,
}

struct Outlet {
    /// As the user wrote it.
    path: PathBuf,
    sink: BufWriter<Destination>,
    is_written: bool,
}

/// A file beside the main result, such as a certificate.
#[derive(Clone, Copy)]
pub struct Beside(usize);

impl Output {
    /// `formats` are those that the command has, and `asked` is the value of `--format`.
    pub(super) fn open(
        path: Option<&Path>,
        formats: &[PossibleValue],
        asked: Option<&str>,
        watch: Arc<Watch>,
    ) -> Result<Self, Error> {
        let path = path.unwrap_or(Path::new("-"));
        if let (Some(extension), None) = (extension(path), asked)
            && !formats.is_empty()
            && !formats.iter().any(|f| f.matches(&extension, true))
            && !PLAIN.contains(&extension.as_str())
        {
            let formats = formats.iter().map(PossibleValue::get_name).join(", ");
            return Err(cannot_write(&extension).hint(format!(
                "its formats are {formats}; to write one under another extension, name it with --format"
            )));
        }
        let (files, inputs) = (Vec::new(), Vec::new());
        let mut out = Self {
            files,
            inputs,
            watch,
        };
        out.add(path)?;
        let is_json = asked.is_some_and(|format| format.eq_ignore_ascii_case("json"));
        let is_standard = matches!(out.files[0].sink.get_ref(), Destination::Standard);
        out.watch.owes_json.store(is_json && is_standard, Relaxed);
        Ok(out)
    }

    /// Makes sure, before any search, that a further file can be written.
    pub fn beside(&mut self, path: Option<&Path>) -> Result<Option<Beside>, Error> {
        path.map(|path| self.add(path)).transpose()
    }

    fn add(&mut self, path: &Path) -> Result<Beside, Error> {
        if let Some(extension) = extension(path).filter(|e| BINARY.contains(&e.as_str())) {
            return Err(cannot_write(&extension)
                .hint("it writes only text; convert that afterwards, as with pdflatex"));
        }
        let destination = Destination::open(path).map_err(|e| Error::file("write", path, e))?;
        if let Destination::Draft(_, target) = &destination {
            if self.targets().any(|other| other == target) {
                let message = format!("two results would be written to {}", path.display());
                return Err(Error::new(message).hint("give each its own file"));
            } else if is_stream(target, Handle::stdin())
                || self.inputs.iter().any(|input| is_same(input, target))
            {
                return Err(is_input(path));
            }
        }
        self.files.push(Outlet {
            path: path.to_owned(),
            sink: BufWriter::with_capacity(1 << 16, destination),
            is_written: false,
        });
        Ok(Beside(self.files.len() - 1))
    }

    fn targets(&self) -> impl Iterator<Item = &PathBuf> {
        self.files.iter().filter_map(|f| match f.sink.get_ref() {
            Destination::Draft(_, target) => Some(target),
            _ => None,
        })
    }

    /// Refuses to go on if a result would replace this input.
    pub fn spare(&mut self, input: impl Into<PathBuf>) -> Result<(), Error> {
        let input = input.into();
        if self.targets().any(|target| is_same(&input, target)) {
            return Err(is_input(&input));
        }
        self.inputs.push(input);
        Ok(())
    }

    /// What a search is handed, so that it shows its progress and can be stopped.
    pub fn control(&self) -> Control {
        self.watch.control.clone()
    }

    /// The format asked for, or else the one that the output file's extension names.
    pub fn format<F: ValueEnum>(&self, asked: Option<F>) -> Option<F> {
        asked.or_else(|| F::from_str(&extension(&self.files[0].path)?, true).ok())
    }

    /// Prints a result in the chosen format. Only the form that is needed is built.
    pub fn report<J: Serialize>(
        &mut self,
        format: &FormatOption,
        json: impl FnOnce() -> J,
        document: impl FnOnce() -> Document,
    ) -> Result<(), Error> {
        self.watch.clear_bar();
        let written = match format.chosen(self) {
            Format::Json => serde_json::to_writer_pretty(&mut *self, &json())
                .map_err(io::Error::from)
                .and_then(|()| writeln!(self)),
            Format::Text => write!(self, "{}", document()),
            Format::Latex => self.write_all(document().to_latex().as_bytes()),
            Format::Markdown => self.write_all(document().to_markdown().as_bytes()),
            Format::Html => self.write_all(document().to_html().as_bytes()),
        };
        Ok(unless_closed(written.and_then(|()| self.flush()))?)
    }

    /// Prints a finished result. A closed pipe is no error here, so the exit status still tells the verdict.
    pub fn print(&mut self, text: &str) -> Result<(), Error> {
        self.save(Beside(0), text)
    }

    pub fn save(&mut self, Beside(place): Beside, text: &str) -> Result<(), Error> {
        self.watch.clear_bar();
        let file = self.outlet(place);
        let written = file.sink.write_all(text.as_bytes());
        unless_closed(written.and_then(|()| file.sink.flush()))
            .map_err(|e| Error::file("write", &file.path, e))
    }

    /// Says something that is no part of the result. Nothing is lost if that fails.
    pub fn note(&self, note: impl std::fmt::Display) {
        self.watch.clear_bar();
        writeln!(io::stderr(), "{note}").ok();
    }

    fn outlet(&mut self, place: usize) -> &mut Outlet {
        let file = &mut self.files[place];
        if !std::mem::replace(&mut file.is_written, true) && place == 0 {
            self.watch.owes_json.store(false, Relaxed);
        }
        file
    }

    /// Puts the files in place. What a stopped run found goes beside an old file, never over it.
    pub(super) fn finish(&mut self, status: Status) -> Result<(), Error> {
        let is_partial = status == Status::Open && self.watch.control.has_stopped();
        self.files[0].is_written |= !is_partial;
        unless_closed(self.flush())?;
        let (mut is_over, mut notes) = (self.watch.hold(), Vec::new());
        for file in self.files.iter_mut().rev().filter(|file| file.is_written) {
            let Destination::Draft(draft, target) = file.sink.get_mut() else {
                continue;
            };
            if is_partial && target.metadata().is_ok_and(|old| old.len() > 0) {
                target.add_extension("partial");
                notes.push(format!(
                    "the run was stopped, so {} is left as it was; what was finished is in {}",
                    file.path.display(),
                    target.display()
                ));
            }
            publish(draft, target).map_err(|e| Error::file("write", &file.path, e))?;
        }
        *is_over = true;
        notes.iter().for_each(|note| self.note(note));
        Ok(())
    }
}

/// In lower case. What follows the dot in `shard.17` or `eps-0.1a` is no extension.
fn extension(path: &Path) -> Option<String> {
    let extension = path.extension()?.to_str()?.to_lowercase();
    match extension.as_str() {
        "htm" => Some("html".to_owned()),
        _ => (extension.starts_with(char::is_alphabetic)).then_some(extension),
    }
}

fn is_same(input: &Path, target: &Path) -> bool {
    input.is_file() && is_same_file(input, target).unwrap_or(false)
}

fn cannot_write(extension: &str) -> Error {
    Error::new(format!("this command cannot write a .{extension} file"))
}

fn is_input(path: &Path) -> Error {
    let message = format!("a result would overwrite the input {}", path.display());
    Error::new(message).hint("write it to another file")
}

fn unless_closed(result: io::Result<()>) -> io::Result<()> {
    result.or_else(|e| if is_closed_pipe(&e) { Ok(()) } else { Err(e) })
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.outlet(0).sink.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.files[0].sink.flush()
    }
}
