//! The checker of certificates: the only code that can construct a proved or refuted verdict.

pub mod arithmetic;
pub mod conditions;
pub mod counting;
pub mod form;
pub mod lemma;
pub mod matrix;
pub mod separator;
mod subject;
mod verdict;

pub use subject::{Coefficient, Subject};
pub use verdict::Verdict;
