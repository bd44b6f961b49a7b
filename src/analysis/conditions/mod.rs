//! The `conditions` job.
