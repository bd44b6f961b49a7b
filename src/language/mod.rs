//! The expression language: syntax, types and one evaluator.

mod diagnostic;
pub mod limits;
mod text;

pub use diagnostic::{Diagnostic, Source, Span};
pub use text::Text;
