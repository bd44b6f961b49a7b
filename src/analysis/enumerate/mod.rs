//! The `enumerate` job.
