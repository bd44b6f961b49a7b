//! What all results have in common: their formats, and the status that a command ends with.

use super::{Error, Result, Verdict, Width};
use crate::render::Document;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::io::{self, Write};

/// A form in which a result can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    Text,
    Json,
    /// A fragment for `\input`. Only a whole report is a document.
    Latex,
    Markdown,
    /// A whole page, which needs no network.
    Html,
    /// One element with its own styles, to put in a notebook or another page.
    HtmlFragment,
    /// For pictures and phase diagrams.
    Svg,
    /// For tables.
    Csv,
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}

/// How a job ended. The numbers are the exit statuses of its command.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// Proved, or done.
    Done = 0,
    /// Refuted, not as expected, or an invalid certificate.
    Failed = 1,
    /// Bounded, undecided or stopped.
    Open = 3,
}

impl From<Verdict> for Status {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Proved => Self::Done,
            Verdict::Refuted => Self::Failed,
            _ => Self::Open,
        }
    }
}

/// A result that can write itself. Each also implements `Serialize`, which gives its JSON.
pub trait Answer: Send + Sync {
    /// Writes what the command prints, as it is laid out. LaTeX is fitted to `width`, if there is one.
    ///
    /// It is an error if this kind of result has no such format.
    fn write(&self, format: Format, width: Option<&Width>, out: &mut dyn Write) -> Result<()>;

    fn status(&self) -> Status;

    /// What [`write`](Self::write) writes, as a string.
    fn render(&self, format: Format) -> Result<String> {
        let mut bytes = Vec::new();
        self.write(format, None, &mut bytes)?;
        String::from_utf8(bytes).map_err(Error::new)
    }
}

/// The one description of a result, from which all its formats come.
pub(super) trait Described: Send + Sync {
    fn json(&self) -> impl Serialize;

    /// A document may say more in some formats than in others.
    fn document(&self, format: Format) -> Result<Document>;

    /// Writes a format that is not made from the document, or returns `None`.
    fn write_own(&self, _: Format, _: Option<&Width>, _: &mut dyn Write) -> Option<Result<()>> {
        None
    }

    fn ending(&self) -> Status {
        Status::Done
    }
}

impl<T: Described> Answer for T {
    fn write(&self, format: Format, width: Option<&Width>, out: &mut dyn Write) -> Result<()> {
        if let Some(written) = self.write_own(format, width, out) {
            return written;
        }
        let document = || self.document(format);
        Ok(match format {
            Format::Json => serde_json::to_writer_pretty(&mut *out, &self.json())
                .map_err(io::Error::from)
                .and_then(|()| writeln!(out)),
            Format::Text => write!(out, "{}", document()?),
            Format::Latex => write!(out, "{}", document()?.latex(width)),
            Format::Markdown => write!(out, "{}", document()?.markdown()),
            Format::Html => write!(out, "{}", document()?.html()),
            Format::HtmlFragment => write!(out, "{}", document()?.html_fragment()),
            Format::Svg | Format::Csv => return Err(no_such_format(format)),
        }?)
    }

    fn status(&self) -> Status {
        self.ending()
    }
}

pub(super) fn no_such_format(format: Format) -> Error {
    Error::new(format!("this result cannot be written as {format}"))
}

pub(super) fn put(out: &mut dyn Write, text: impl fmt::Display) -> Result<()> {
    Ok(write!(out, "{text}")?)
}

/// Gives a result `Serialize`, and a `Debug` that shows the same.
macro_rules! serialize_as_json {
    ($result:ty) => {
        impl serde::Serialize for $result {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serde::Serialize::serialize(&Described::json(self), serializer)
            }
        }

        impl std::fmt::Debug for $result {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str(&serde_json::to_string(self).map_err(|_| std::fmt::Error)?)
            }
        }
    };
}

pub(super) use serialize_as_json;
