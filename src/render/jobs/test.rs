//! The result of `test`.
