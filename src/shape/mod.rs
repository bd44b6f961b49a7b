//! Models and shapes (PR 7.1-7.7).

pub mod algebra;
pub mod pattern;
