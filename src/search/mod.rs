//! Finds certificates. Nothing here is trusted.

pub mod arithmetic;
pub mod blocks;
pub mod conditions;
pub mod counting;
pub mod lemma;
pub mod matrix;
