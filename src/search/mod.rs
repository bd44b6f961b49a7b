//! Finds certificates. Nothing here is trusted.

pub(crate) mod arithmetic;
pub(crate) mod blocks;
pub(crate) mod conditions;
pub(crate) mod counting;
pub(crate) mod lemma;
pub(crate) mod matrix;
pub(crate) mod split;
