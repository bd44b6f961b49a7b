//! The checker of certificates: the only code that can construct a proved or refuted verdict.

pub(crate) mod arithmetic;
pub(crate) mod conditions;
pub(crate) mod counting;
pub(crate) mod form;
pub(crate) mod lemma;
pub(crate) mod matrix;
pub(crate) mod separator;
mod subject;
mod verdict;

pub(crate) use subject::{Coefficient, Subject};
pub use verdict::Verdict;
