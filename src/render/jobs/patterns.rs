//! The result of `patterns`.
