//! The one error type of the commands, and how it is shown.

use super::Status;
use crate::language::Diagnostic;
use std::io::{self, Write};
use std::path::Path;

/// Why a command gave no result. `?` makes one from any error of the library.
#[derive(Debug)]
pub struct Error {
    cause: Box<dyn std::error::Error + Send + Sync>,
    hint: Option<String>,
}

impl<E: std::error::Error + Send + Sync + 'static> From<E> for Error {
    fn from(cause: E) -> Self {
        Self {
            cause: Box::new(cause),
            hint: None,
        }
    }
}

impl Error {
    pub fn new(message: impl Into<String>) -> Self {
        Self {
            cause: message.into().into(),
            hint: None,
        }
    }

    /// A file could not be read or written; `action` is the verb.
    pub fn file(action: &str, path: &Path, cause: io::Error) -> Self {
        Self::new(format!("cannot {action} {}: {cause}", path.display()))
    }

    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.hint = Some(hint.into());
        self
    }

    /// Prints the error, unless it is only that the reader of our output has gone.
    pub(super) fn report(self) -> Status {
        if self.cause.downcast_ref().is_some_and(is_closed_pipe) {
            return Status::Done;
        }
        let mut diagnostic = match self.cause.downcast::<Diagnostic>() {
            Ok(diagnostic) => *diagnostic,
            Err(cause) => Diagnostic::new(cause.to_string()),
        };
        if let Some(hint) = self.hint {
            diagnostic = diagnostic.with_hint(hint);
        }
        // There is nowhere left to say that standard error is closed.
        writeln!(io::stderr(), "{diagnostic}").ok();
        Status::BadInput
    }
}

pub fn is_closed_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}
