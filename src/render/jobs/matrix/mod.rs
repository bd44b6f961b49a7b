//! Exact matrices, and what a survey of them found.

mod display;
mod parts;
mod refuted;
mod survey;

pub use display::{matrices_document, matrices_json};
pub use parts::point_text;
pub use refuted::{refuted_document, refuted_json, refuted_text};
pub use survey::{merge, outcome_json, outcome_text, reach_document, survey_document, survey_json};

pub(crate) use survey::merge_conditions;
