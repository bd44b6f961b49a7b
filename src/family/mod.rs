//! Family and lemma files, and what they mean.

pub mod product;
