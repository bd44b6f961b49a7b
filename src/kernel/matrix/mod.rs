//! Checks that one of PR's conditions 1-3 fails, on a few rows at one point of the parameters.

mod condition;
mod refutation;

pub use condition::Condition;
#[cfg(test)]
pub(crate) use refutation::MAX_ROWS;
pub(crate) use refutation::read_rows;
pub use refutation::{Breach, Refutation, RefutationError, Refuted, check};
