//! Finds rows and vectors on which PR's conditions 1-3 fail, in the exact matrices of a family.

mod compare;
mod points;
mod shrink;

pub use points::{admissible, test_points};
pub use shrink::refute;
