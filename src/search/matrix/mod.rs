//! Finds rows and vectors on which PR's conditions 1-3 fail, in the exact matrices of a family.

mod batch;
mod catalogue;
mod compare;
mod entries;
mod factors;
mod gram;
mod points;
mod profile;
mod shrink;

pub(crate) use batch::Batch;
pub(crate) use catalogue::{Block, Catalogue, Reach};
pub(crate) use entries::{Entries, Finding};
pub(crate) use gram::Gram;
pub(crate) use points::{admissible, admitted_point, test_points, unmet};
pub(crate) use profile::sees_order;
pub(crate) use shrink::refute;
