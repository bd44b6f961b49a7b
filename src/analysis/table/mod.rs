//! The `table` job.
