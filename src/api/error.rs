//! The one error type of the library.

use crate::analysis::run::Stopped;
use crate::language::Diagnostic;
use serde::{Serialize, Serializer};
use std::path::Path;
use std::{fmt, io};

/// What every call of the library returns.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call gave no result. It displays as the command's message, with its place and its hint.
#[derive(Clone)]
pub struct Error {
    kind: ErrorKind,
    diagnostic: Diagnostic,
}

/// What sort of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ErrorKind {
    /// The input is wrong, or past a limit.
    Input,
    /// The job was stopped before it had anything to report.
    Stopped,
    /// The result could not be written.
    Output(#[serde(skip)] io::ErrorKind),
}

/// The text that an error is about. Lines and columns count from 1, and columns count characters.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Place {
    /// A path, the name given with a text, or an option such as `--assume`.
    pub source: String,
    pub line: usize,
    pub column: usize,
    /// With `end_column`, the first character after the text.
    pub end_line: usize,
    pub end_column: usize,
}

impl Error {
    /// An error in the input, with no place.
    pub fn new(message: impl fmt::Display) -> Self {
        Diagnostic::new(message.to_string()).into()
    }

    /// The same error, with advice on how to mend it.
    pub fn with_hint(mut self, hint: impl Into<String>) -> Self {
        self.diagnostic = self.diagnostic.with_hint(hint);
        self
    }

    pub(super) fn of_kind(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Self {
            kind,
            ..Self::new(message)
        }
    }

    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// What is wrong, in one line.
    pub fn message(&self) -> &str {
        self.diagnostic.message()
    }

    pub fn hint(&self) -> Option<&str> {
        self.diagnostic.hint()
    }

    pub fn place(&self) -> Option<Place> {
        let span = self.diagnostic.span()?;
        let position = |at: usize| {
            let lines = span.source().text()[..at].split('\n');
            let last = lines.clone().next_back().unwrap_or_default();
            (lines.count(), last.chars().count() + 1)
        };
        let ((line, column), (end_line, end_column)) =
            (position(span.range().start), position(span.range().end));
        let source = span.source().name().to_owned();
        Some(Place {
            source,
            line,
            column,
            end_line,
            end_column,
        })
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self {
            kind: ErrorKind::Input,
            diagnostic,
        }
    }
}

impl From<Stopped> for Error {
    fn from(reason: Stopped) -> Self {
        Self::of_kind(ErrorKind::Stopped, reason)
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        let message = format!("cannot write the result: {error}");
        Self::of_kind(ErrorKind::Output(error.kind()), message)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.diagnostic.fmt(f)
    }
}

/// The message too, since `main` and `unwrap` show this form.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

impl Serialize for Error {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serde_json::json!({
            "kind": self.kind,
            "message": self.message(),
            "hint": self.hint(),
            "place": self.place(),
            "text": self.to_string(),
        })
        .serialize(serializer)
    }
}

/// The text of a file of at most `limit` bytes, decoded as every input is.
pub fn read_file(path: impl AsRef<Path>, limit: u64) -> Result<String> {
    Ok(crate::family::read_file(path.as_ref(), limit)?)
}

/// The text of a stream, which errors call `name`: UTF-8, or what its byte order mark says.
pub fn read_text(name: &str, input: impl io::Read, limit: u64) -> Result<String> {
    Ok(crate::family::read_text(name, input, limit)?)
}
