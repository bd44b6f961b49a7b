//! What a certificate shows.

use super::low_degree::{claim_text, goal, test_text};
use super::verdict::{meaning, title};
use super::witness::witness_text;
use crate::analysis::conditions::{CertificateError, Verified};
use crate::family::Family;
use crate::kernel::Verdict;
use crate::render::{Document, Text, prose, strong, text};
use serde_json::{Value as Json, json};

pub(crate) fn rejected(reason: impl ToString) -> Text {
    let reason = Text::message(reason);
    prose!("The certificate is #: #.", strong("rejected"), reason)
}

pub(crate) fn verified_document(family: &Family, verified: &Verified) -> Document {
    let shown = match verified {
        Verified::Separated(test) => {
            prose!("low-degree polynomials succeed #.", test_text(family, test))
        }
        Verified::Proved(all) if let Some(goal) = all.first().and_then(goal) => {
            text![claim_text(family, goal), "."]
        }
        _ => meaning(verified.verdict()).into(),
    };
    let verdict = strong(verified.verdict());
    let mut document = Document::from(prose!("The certificate is valid. #: #", verdict, shown));
    if let Verified::Refuted(witness) = verified {
        let by = witness_text(family, witness);
        document.paragraph(prose!("# fails #.", title(witness.refutes()[0]), by));
    }
    document.avoiding(family.symbols())
}

/// A rejected certificate leaves the family undecided.
pub(crate) fn verified_json(result: &Result<Verified, CertificateError>) -> Json {
    match result {
        Ok(own) => {
            json!({ "verdict": own.verdict(), "valid": true, "low_degree": own.is_low_degree() })
        }
        Err(error) => {
            json!({ "verdict": Verdict::Undecided, "valid": false, "reason": error.to_string() })
        }
    }
}
