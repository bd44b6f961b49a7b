//! Exact matrices, and what a survey of them found.

mod display;
mod parts;
mod refuted;
mod survey;

pub(crate) use display::{matrices_document, matrices_json};
pub(crate) use refuted::{refuted_document, refuted_json, refuted_text};
pub(crate) use survey::{outcome_json, outcome_text, reach_document, survey_document, survey_json};
