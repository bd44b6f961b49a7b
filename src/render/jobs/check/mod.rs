//! The results of `check` and `verify`.

mod family;
mod obligations;
mod proof;
mod verdict;
pub(super) mod witness;

pub use family::family_document;
pub use obligations::obligations;
pub use proof::proofs_document;
pub use verdict::{check_document, check_json, merge, verified_document, verified_json};
