//! The result of `region`.
