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

pub(crate) use family::family_document;
pub(super) use low_degree::{FROM_FORMULA, claim_text, terms_document};
pub(crate) use low_degree::{low_degree_json, verdict_document};
pub(crate) use obligations::obligations;
pub(crate) use proof::{low_degree_proof, proofs_document};
pub(crate) use verdict::{check_document, check_json};
pub(crate) use verified::{rejected, verified_document, verified_json};
pub(crate) use witness::face_text;
