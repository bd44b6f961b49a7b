//! The expression language: syntax, types and one evaluator.
//!
//! A [`Scope`] reads a [`Text`] as a typed [`Expr`], and an [`Evaluator`] gives it a value.

mod builtin;
mod diagnostic;
mod evaluate;
mod expr;
pub mod limits;
mod names;
mod node;
mod print;
mod resolve;
mod scope;
mod syntax;
mod text;
mod variable;

pub use diagnostic::{Diagnostic, Source, Span};
pub use evaluate::{Binding, Datum, EvalError, Evaluator, Failure, Predicate};
pub use expr::Expr;
pub use node::{
    Comparison, Fold, Function, MatrixFunction, Measure, Node, Part, Property, SetName,
    SetOperation, ShapeRange, Type,
};
pub use scope::Scope;
pub use text::Text;
pub use variable::{Class, Variable};

pub(crate) use names::{COEFFICIENT, Definition, Operations, check_name, spelt_out};
pub(crate) use resolve::check_indices_match;
