//! Where results go: standard output, or a file that is written whole or not at all.

use super::error::{Error, is_closed_pipe};
use super::options::{Format, FormatOption};
use crate::render::Document;
use clap::ValueEnum;
use serde::Serialize;
use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

/// A buffered destination. Long listings stream into it through [`Write`].
pub struct Output {
    sink: BufWriter<Sink>,
    path: Option<PathBuf>,
}

enum Sink {
    Standard(io::Stdout),
    /// A pipe or a device, which must not be replaced by a file.
    Device(File),
    /// A nameless file, so that a killed run leaves nothing behind.
    Draft(File),
}

impl Output {
    pub(super) fn open(path: Option<PathBuf>) -> Result<Self, Error> {
        let sink = match &path {
            None => Sink::Standard(io::stdout()),
            Some(path) => Sink::open(path).map_err(|e| Error::file("write", path, e))?,
        };
        let sink = BufWriter::with_capacity(1 << 16, sink);
        Ok(Self { sink, path })
    }

    /// The format asked for, or else the one that the output file's extension names.
    pub fn format<F: ValueEnum>(&self, asked: Option<F>) -> Option<F> {
        asked.or_else(|| F::from_str(self.path.as_ref()?.extension()?.to_str()?, true).ok())
    }

    /// Prints a result in the chosen format. Only the form that is needed is built.
    pub fn report<J: Serialize>(
        &mut self,
        format: &FormatOption,
        json: impl FnOnce() -> J,
        document: impl FnOnce() -> Document,
    ) -> Result<(), Error> {
        let written = match format.chosen(self) {
            Format::Json => serde_json::to_writer_pretty(&mut self.sink, &json())
                .map_err(io::Error::from)
                .and_then(|()| writeln!(self)),
            Format::Text => write!(self.sink, "{}", document()),
            Format::Latex => self.write_all(document().to_latex().as_bytes()),
            Format::Markdown => self.write_all(document().to_markdown().as_bytes()),
            Format::Html => self.write_all(document().to_html().as_bytes()),
        };
        Ok(unless_closed(written)?)
    }

    /// Prints a finished result. A closed pipe is no error here, so the exit status still tells the verdict.
    pub fn print(&mut self, text: &str) -> Result<(), Error> {
        Ok(unless_closed(self.write_all(text.as_bytes()))?)
    }

    pub(super) fn finish(mut self) -> Result<(), Error> {
        unless_closed(self.flush())?;
        match (self.sink.get_mut(), &self.path) {
            (Sink::Draft(draft), Some(path)) => {
                publish(draft, path).map_err(|e| Error::file("write", path, e))
            }
            _ => Ok(()),
        }
    }
}

/// Writes a file other than the main result, such as a certificate, whole or not at all.
pub fn write_file(path: &Path, text: &str) -> Result<(), Error> {
    let mut out = Output::open(Some(path.to_owned()))?;
    out.print(text)?;
    out.finish()
}

fn unless_closed(result: io::Result<()>) -> io::Result<()> {
    result.or_else(|e| if is_closed_pipe(&e) { Ok(()) } else { Err(e) })
}

fn folder(path: &Path) -> &Path {
    let parent = path.parent().filter(|p| !p.as_os_str().is_empty());
    parent.unwrap_or(Path::new("."))
}

/// Puts the draft in place by one rename. A link to an existing file stays a link.
fn publish(draft: &mut File, path: &Path) -> io::Result<()> {
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let mut copy = tempfile::Builder::new().make_in(folder(&path), |p| File::create_new(p))?;
    if let Ok(old) = path.metadata() {
        copy.as_file().set_permissions(old.permissions())?;
    }
    draft.rewind()?;
    io::copy(draft, copy.as_file_mut())?;
    copy.persist(&path)?;
    Ok(())
}

impl Sink {
    fn open(path: &Path) -> io::Result<Self> {
        if path.exists() && !path.is_file() {
            File::create(path).map(Self::Device)
        } else {
            tempfile::tempfile_in(folder(path)).map(Self::Draft)
        }
    }

    fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::Standard(stdout) => stdout,
            Self::Device(file) | Self::Draft(file) => file,
        }
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.sink.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sink.flush()
    }
}
