//! The `shape` job.
