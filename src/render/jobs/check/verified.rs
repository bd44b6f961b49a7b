//! What a certificate shows.

use super::low_degree::{claim_text, test_text};
use super::verdict::{meaning, title};
use super::witness::witness_text;
use crate::analysis::conditions::{CertificateError, Verified};
use crate::family::Family;
use crate::kernel::Verdict;
use crate::kernel::conditions::Goal;
use crate::render::{Document, Text, strong, text};
use serde_json::{Value as Json, json};

pub(crate) fn verified_document(
    family: &Family,
    result: &Result<Verified, CertificateError>,
) -> Document {
    let mut document = Document::new();
    let verified = match result {
        Ok(verified) => verified,
        Err(error) => {
            document.paragraph(text![
                "The certificate is ",
                strong("rejected"),
                ": ",
                Text::message(error),
                "."
            ]);
            return document;
        }
    };
    let shown = match verified {
        Verified::Separated(test) => text![
            "low-degree polynomials succeed ",
            test_text(family, test),
            "."
        ],
        Verified::Proved(all) => match all.first().map(|own| own.proof().condition) {
            Some(Goal::LowDegree(goal)) => text![claim_text(family, goal), "."],
            _ => meaning(Verdict::Proved).into(),
        },
        Verified::Refuted(_) => meaning(Verdict::Refuted).into(),
    };
    document.paragraph(text![
        "The certificate is valid. ",
        strong(verified.verdict()),
        ": ",
        shown
    ]);
    if let Verified::Refuted(witness) = verified {
        document.paragraph(text![
            title(witness.refutes()[0]),
            " fails ",
            witness_text(family, witness),
            "."
        ]);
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
