//! The jobs, as library calls that return data.

pub mod blocks;
pub mod conditions;
pub mod enumerate;
pub mod lemma;
pub mod matrix;
pub mod moments;
pub mod multiply;
pub mod run;
pub mod shape;
pub mod table;
