//! The `lemma` job.
