//! What all results have in common: their formats, and the status that a command ends with.

use super::{Error, Result, Verdict, Width};
use crate::render::{Document, Gallery, html_fragment};
use serde::{Deserialize, Serialize, Serializer};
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

impl Status {
    /// This, unless all is done.
    pub(super) fn unless(self, is_done: bool) -> Self {
        if is_done { Self::Done } else { self }
    }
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

    /// Writes any format but JSON. A document may say more in some formats than in others.
    fn write_to(&self, page: Page) -> Result<()>;

    fn ending(&self) -> Status {
        Status::Done
    }
}

impl<T: Described> Answer for T {
    fn write(&self, format: Format, width: Option<&Width>, out: &mut dyn Write) -> Result<()> {
        if format != Format::Json {
            return self.write_to(Page { format, width, out });
        }
        serde_json::to_writer_pretty(&mut *out, &self.json()).map_err(io::Error::from)?;
        Ok(writeln!(out)?)
    }

    fn status(&self) -> Status {
        self.ending()
    }
}

/// Where a result is written, and in what form.
pub(super) struct Page<'a> {
    pub format: Format,
    pub width: Option<&'a Width>,
    pub out: &'a mut dyn Write,
}

impl Page<'_> {
    pub(super) fn put(self, text: impl fmt::Display) -> Result<()> {
        Ok(write!(self.out, "{text}")?)
    }

    pub(super) fn show(self, document: &Document) -> Result<()> {
        match (self.format, self.width) {
            (Format::Text, _) => self.put(document),
            (Format::Latex, width) => self.put(document.latex(width)),
            (Format::Markdown, _) => self.put(document.markdown()),
            (Format::Html, _) => self.put(document.html()),
            (Format::HtmlFragment, _) => self.put(document.html_fragment()),
            _ => self.refuse(),
        }
    }

    pub(super) fn draw(self, gallery: &Gallery) -> Result<()> {
        match (self.format, self.width) {
            (Format::Latex, width) => self.put(gallery.latex(width)),
            (Format::Svg, _) => self.put(gallery.svg()),
            (Format::HtmlFragment, _) => self.put(html_fragment(gallery.svg())),
            _ => self.refuse(),
        }
    }

    fn refuse(self) -> Result<()> {
        let message = format!("this result cannot be written as {}", self.format);
        Err(Error::new(message))
    }
}

/// Gives results `Serialize`, and a `Debug` that shows the same.
macro_rules! serialize_as_json {
    ($($result:ident),*) => {$(
        impl Serialize for super::$result {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                self.json().serialize(serializer)
            }
        }

        impl fmt::Debug for super::$result {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
            }
        }
    )*};
}

serialize_as_json!(Check, Proof, Verification, Region, Blocks, Matrices, Report);
serialize_as_json!(Tests, LemmaVerification, Patterns, Merged);
serialize_as_json!(Description, Product, Moments, Enumeration, Table, Drawing);
