//! The result of `blocks`.
