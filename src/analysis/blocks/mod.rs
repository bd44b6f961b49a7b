//! The `blocks` job.
