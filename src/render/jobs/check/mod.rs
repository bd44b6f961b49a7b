//! The results of `check` and `verify`.

mod count;
mod factors;
mod family;
mod low_degree;
mod obligations;
mod proof;
mod verdict;
mod verified;
pub(super) mod witness;

pub use family::family_document;
pub(super) use low_degree::{claim_text, terms_document, verdict_document};
pub use low_degree::{low_degree_document, low_degree_json};
pub use obligations::obligations;
pub use proof::{low_degree_proof, proofs_document};
pub use verdict::{check_document, check_json};
pub use verified::{verified_document, verified_json};
pub use witness::face_string;
