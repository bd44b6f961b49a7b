//! The `multiply` job.
