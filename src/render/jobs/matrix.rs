//! The result of `matrix`.
