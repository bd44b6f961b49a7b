//! Checks that one of PR's conditions 1-3 fails, on a few rows at one point of the parameters.

mod condition;
mod refutation;

pub(crate) use condition::Condition;
#[cfg(test)]
pub(crate) use refutation::MAX_ROWS;
pub use refutation::Refuted;
pub(crate) use refutation::{Breach, Refutation, RefutationError, check, read_rows};
