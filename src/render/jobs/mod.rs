//! What each job's result says, in no particular format.

pub mod blocks;
pub mod check;
pub mod matrix;
pub mod moments;
pub mod multiply;
pub mod patterns;
pub mod region;
pub mod report;
pub mod shape;
pub mod table;
pub mod test;
