//! Where a command's results go, and the rules that keep them from destroying anything.

use super::destination::{Destination, is_stream, publish};
use super::watch::Watch;
use crate::api::{Answer, Control, Error, ErrorKind, Format, Result, Status, Stopped, Width};
use clap::builder::PossibleValue;
use clap::{Arg, ArgMatches};
use itertools::Itertools;
use same_file::{Handle, is_same_file};
use serde::Deserialize;
use serde_json::json;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

/// How often a command that can report in part looks whether it is overdue.
const POLL: Duration = Duration::from_millis(20);

/// Extensions that promise no format.
const PLAIN: &[&str] = &["txt", "text", "log", "out", "tmp"];

/// Extensions of files that are not text, which no `--format` can give.
const BINARY: &[&str] = &[
    "pdf", "ps", "eps", "dvi", "png", "jpg", "jpeg", "gif", "webp", "tif", "tiff", "bmp", "doc",
    "docx", "odt", "rtf", "xls", "xlsx", "ods", "ppt", "pptx", "gz", "xz", "bz2", "zst", "zip",
];

/// Extensions that promise a format of text.
const FORMATTED: &[&str] = &[
    "csv", "htm", "html", "json", "jsonl", "md", "smt2", "svg", "tex", "toml",
];

/// The main result, into which long listings stream through [`Write`], and any files beside it.
pub(crate) struct Output {
    pub format: Format,
    pub width: Option<Width>,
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
pub(crate) struct Beside(usize);

impl Output {
    /// The format is the one asked for, or that of the path's extension, or the command's default.
    pub(crate) fn open(
        path: Option<PathBuf>,
        command: &clap::Command,
        matches: &ArgMatches,
        watch: Arc<Watch>,
    ) -> Result<Self> {
        let path = path.unwrap_or("-".into());
        let option = command.get_arguments().find(|own| own.get_id() == "format");
        let formats = option.map(Arg::get_possible_values).unwrap_or_default();
        let asked: Option<String> = matches.try_get_one("format").ok().flatten().cloned();
        let implied = extension(&path).filter(|extension| !PLAIN.contains(&extension.as_str()));
        let chosen = match asked.or(implied).filter(|_| option.is_some()) {
            Some(name) => Some(formats.iter().find(|format| format.matches(&name, true)).ok_or_else(|| {
                let formats = formats.iter().map(PossibleValue::get_name).join(", ");
                cannot_write(&name).with_hint(format!(
                    "its formats are {formats}; to write one under an extension of your own, name it with --format"
                ))
            })?),
            None => formats.first(),
        };
        let format = Format::deserialize(json!(chosen.map(PossibleValue::get_name)));
        let mut out = Self {
            format: format.unwrap_or(Format::Text),
            width: matches.try_get_one("width").ok().flatten().cloned(),
            files: Vec::new(),
            inputs: Vec::new(),
            watch,
        };
        // A command with no `--format` writes a family file, or a script.
        let is_family = command.get_name() == "new";
        let own = if is_family { "toml" } else { "" };
        out.add(&path, option.is_none().then_some(own))?;
        let is_standard = matches!(out.files[0].sink.get_ref(), Destination::Standard);
        out.watch
            .owes_json
            .store(out.format == Format::Json && is_standard, Relaxed);
        Ok(out)
    }

    /// Makes sure, before any search, that a further file can be written. `own` is its format's extension.
    pub(crate) fn beside(&mut self, path: Option<PathBuf>, own: &str) -> Result<Option<Beside>> {
        path.map(|path| self.add(&path, Some(own))).transpose()
    }

    fn add(&mut self, path: &Path, only: Option<&str>) -> Result<Beside> {
        let is_other = |given: &String| {
            only.is_some_and(|own| own != given) && FORMATTED.contains(&given.as_str())
        };
        if let Some(extension) = extension(path).filter(is_other) {
            return Err(
                cannot_write(&extension).with_hint("this file has another format; rename it")
            );
        }
        if let Some(extension) = extension(path).filter(|e| BINARY.contains(&e.as_str())) {
            return Err(cannot_write(&extension)
                .with_hint("it writes only text; convert that afterwards, as with pdflatex"));
        }
        let destination = Destination::open(path).map_err(|e| failed(path, e))?;
        if let Destination::Draft(_, target) = &destination {
            if self.targets().any(|other| other == target) {
                let message = format!("two results would be written to {}", path.display());
                return Err(Error::new(message).with_hint("give each its own file"));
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
    pub(crate) fn spare(&mut self, input: impl Into<PathBuf>) -> Result<()> {
        let input = input.into();
        if self.targets().any(|target| is_same(&input, target)) {
            return Err(is_input(&input));
        }
        self.inputs.push(input);
        Ok(())
    }

    /// Refuses to go on if a result would replace anything at all.
    pub(crate) fn spare_all(&self) -> Result<()> {
        let is_filled = |path: &&PathBuf| path.metadata().is_ok_and(|own| own.len() > 0);
        self.targets().find(is_filled).map_or(Ok(()), |path| {
            let message = format!("{} exists, and may hold your changes", path.display());
            Err(Error::new(message).with_hint("choose another name, or delete it first"))
        })
    }

    /// What a search is handed, so that it shows its progress and can be stopped.
    pub(crate) fn control(&self) -> Control {
        self.watch.control.clone()
    }

    /// Does some work. If that is stopped and does not return in time, `instead` writes what there
    /// is, and the process ends.
    pub(crate) fn unless_overdue<T>(
        &mut self,
        work: impl FnOnce() -> Result<T>,
        instead: impl FnOnce(&mut Self, Stopped) -> Result<Status> + Send,
    ) -> Result<T> {
        let (working, done) = mpsc::channel::<()>();
        let stand_in = move || {
            while done.recv_timeout(POLL) == Err(mpsc::RecvTimeoutError::Timeout) {
                if let Some(&reason) = self.watch.overdue.get() {
                    // The work may never have asked, and a file must be known to be partial.
                    self.watch.control.check().ok();
                    let written =
                        instead(self, reason).and_then(|own| self.finish(own).map(|()| own));
                    let status = written.inspect_err(|error| self.note(error));
                    std::process::exit(status.unwrap_or(Status::Open) as i32);
                }
            }
        };
        thread::scope(|scope| {
            thread::Builder::new().spawn_scoped(scope, stand_in)?;
            let _working = working;
            work()
        })
    }

    /// Writes a result. A closed pipe is no error here, so the status still tells the verdict.
    pub(crate) fn show(&mut self, answer: impl Answer) -> Result<Status> {
        self.watch.clear_bar();
        let written = answer.write(self.format, self.width.clone().as_ref(), self);
        unless_closed(written.and_then(|()| Ok(self.flush()?)))?;
        Ok(answer.status())
    }

    pub(crate) fn print(&mut self, text: &str) -> Result<Status> {
        self.save(Beside(0), text).map(|()| Status::Done)
    }

    pub(crate) fn save(&mut self, Beside(place): Beside, text: &str) -> Result<()> {
        let sink = &mut self.outlet(place).sink;
        let written = sink.write_all(text.as_bytes()).and_then(|()| sink.flush());
        unless_closed(written.map_err(Error::from))
    }

    /// Saves a certificate, if one was asked for, or says why there is none.
    pub(crate) fn certify(
        &mut self,
        file: Option<Beside>,
        text: impl FnOnce() -> Option<String>,
        why_not: &str,
    ) -> Result<()> {
        match file.map(|file| (file, text())) {
            Some((file, Some(text))) => self.save(file, &text)?,
            Some(_) => self.note(format!("no certificate was written, since {why_not}")),
            None => {}
        }
        Ok(())
    }

    /// Says that the command was stopped before it had a whole result.
    pub(crate) fn give_up(&mut self, reason: &str) {
        self.flush().ok();
        self.watch.give_up(reason);
    }

    /// Says something that is no part of the result. Nothing is lost if that fails.
    pub(crate) fn note(&self, note: impl std::fmt::Display) {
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
    pub(crate) fn finish(&mut self, status: Status) -> Result<()> {
        let is_partial = status != Status::Done && self.watch.control.has_stopped();
        self.files[0].is_written |= !is_partial;
        unless_closed(self.flush().map_err(Error::from))?;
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
            publish(draft, target).map_err(|e| failed(&file.path, e))?;
        }
        *is_over = true;
        notes.iter().for_each(|note| self.note(note));
        Ok(())
    }
}

/// In lower case. What follows the dot in `shard.17` or `eps-0.1a` is no extension.
fn extension(path: &Path) -> Option<String> {
    let extension = path.extension()?.to_str()?.to_lowercase();
    extension
        .starts_with(char::is_alphabetic)
        .then_some(extension)
}

fn failed(path: &Path, cause: io::Error) -> Error {
    Error::new(format!("cannot write {}: {cause}", path.display()))
}

fn is_same(input: &Path, target: &Path) -> bool {
    input.is_file() && is_same_file(input, target).unwrap_or(false)
}

fn cannot_write(extension: &str) -> Error {
    Error::new(format!("this command cannot write a .{extension} file"))
}

fn is_input(path: &Path) -> Error {
    let message = format!("a result would overwrite the input {}", path.display());
    Error::new(message).with_hint("write it to another file")
}

/// It is no error that the reader of the output has gone.
pub(crate) fn unless_closed(result: Result<()>) -> Result<()> {
    match result {
        Err(error) if error.kind() == ErrorKind::Output(io::ErrorKind::BrokenPipe) => Ok(()),
        result => result,
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.outlet(0).sink.write(bytes)
    }

    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.outlet(0).sink.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.files[0].sink.flush()
    }
}
