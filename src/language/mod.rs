//! The expression language: syntax, types and the evaluator.
