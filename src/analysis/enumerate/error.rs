//! Why a search for shapes did not finish.

use crate::analysis::run::Stopped;
use crate::language::EvalError;
use crate::number::Polynomial;
use crate::search::arithmetic::MayBeOpen;
use crate::shape::EnumerationError;

#[derive(Debug, thiserror::Error)]
pub(crate) enum SearchError {
    #[error(transparent)]
    Enumeration(#[from] EnumerationError),
    #[error(transparent)]
    Filter(#[from] EvalError),
    #[error("{reason} after {found} shapes")]
    Stopped { reason: Stopped, found: u64 },
    /// The listing could not be written.
    #[error(transparent)]
    Output(#[from] std::io::Error),
}

impl MayBeOpen for SearchError {
    fn open(&self) -> Option<&Polynomial> {
        match self {
            Self::Enumeration(EnumerationError::Number(error)) => error.open(),
            Self::Filter(error) => error.open(),
            _ => None,
        }
    }
}
