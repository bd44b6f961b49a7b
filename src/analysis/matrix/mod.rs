//! The `matrix` job.
