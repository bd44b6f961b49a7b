//! The result of `shape`.
