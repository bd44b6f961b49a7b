//! The result of `multiply`.
