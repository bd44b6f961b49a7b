//! The jobs, as library calls that return data.

pub(crate) mod blocks;
pub(crate) mod conditions;
pub(crate) mod enumerate;
pub(crate) mod lemma;
pub(crate) mod matrix;
pub(crate) mod moments;
pub(crate) mod multiply;
pub(crate) mod run;
pub(crate) mod shape;
pub(crate) mod table;
