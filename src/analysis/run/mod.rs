//! The `run` job.
