//! The expression language: syntax, types and one evaluator.
//!
//! A [`Scope`] reads a [`Text`] as a typed [`Expr`], and an [`Evaluator`] gives it a value.

mod build;
mod builtin;
mod diagnostic;
mod evaluate;
mod expr;
pub(crate) mod limits;
mod names;
mod node;
mod print;
mod resolve;
mod scope;
mod syntax;
mod text;
mod variable;

pub(crate) use diagnostic::{Diagnostic, Source, Span};
pub(crate) use evaluate::{Binding, Datum, EvalError, Evaluator, Failure, Predicate};
pub(crate) use expr::Expr;
pub(crate) use node::{
    Comparison, Fold, Function, MatrixFunction, Measure, Node, Part, Property, SetName,
    SetOperation, ShapeRange, Type,
};
pub(crate) use scope::Scope;
pub(crate) use text::Text;
pub use variable::Class;
pub(crate) use variable::Variable;

pub(crate) use names::{COEFFICIENT, Definition, Operations, check_name, spelt_out};
pub(crate) use resolve::check_indices_match;
