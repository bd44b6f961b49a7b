//! What each job's result says, in no particular format.

pub(crate) mod blocks;
pub(crate) mod check;
pub(crate) mod matrix;
pub(crate) mod moments;
pub(crate) mod multiply;
pub(crate) mod patterns;
pub(crate) mod region;
pub(crate) mod report;
pub(crate) mod shape;
pub(crate) mod table;
pub(crate) mod test;
mod words;
