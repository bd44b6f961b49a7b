//! The result of `region`.

use super::check::family_document;
use super::check::witness::{advice, face_formula, sequence_text, shape_of, witness_json};
use crate::analysis::conditions::{Region, RegionError, Side};
use crate::family::Family;
use crate::kernel::Verdict;
use crate::kernel::conditions::Witness;
use crate::render::{Document, Picture, Table, Text, json, prose, strong, text};
use itertools::Itertools;
use serde_json::{Value as Json, json};

/// The family, and then its [`faces_document`].
pub fn region_document(family: &Family, region: &Region) -> Document {
    let mut document = Document::titled(family.title());
    document.append(family_document(&family.relaxed(), Some(&region.form)));
    document.append(faces_document(family, region));
    document.legend(family.model());
    document
}

/// The faces, each with what makes it tight.
pub fn faces_document(family: &Family, region: &Region) -> Document {
    let given = (!region.given.is_empty())
        .then(|| text![" and ", Text::conjunction(family.symbols(), &region.given)]);
    let claim = match (region.is_empty, region.faces.is_empty()) {
        (true, _) => {
            "the region is empty. The sufficient conditions of Potechin and Rajendran would need:"
        }
        (false, true) => {
            "the sufficient conditions of Potechin and Rajendran hold for all parameters."
        }
        (false, false) => "the sufficient conditions of Potechin and Rajendran hold where:",
    };
    let mut document = Document::new();
    document.paragraph(text![
        "With every size large",
        given.unwrap_or_default(),
        ", ",
        claim
    ]);
    let mut table = Table::new(["face", "condition", "tight by"]);
    for Side { face, witness } in &region.faces {
        let condition = witness
            .as_ref()
            .map(|witness| witness.refutes()[0].to_string());
        let tight = match witness {
            Some(Witness::Sequence(unbounded)) => Some(sequence_text(family, unbounded)),
            Some(witness) => {
                shape_of(family, witness).map(|shape| Picture::new(family.model(), &shape).into())
            }
            None => None,
        };
        table.row([
            face_formula(family, face).into(),
            text![condition.unwrap_or_default()],
            tight.unwrap_or_else(|| text!["not known to be tight"]),
        ]);
    }
    if !region.faces.is_empty() {
        document.table(table);
    }
    for advice in region
        .faces
        .iter()
        .filter_map(|side| advice(family, &side.face))
    {
        document.paragraph(advice);
    }
    document
}

pub fn region_json(family: &Family, region: &Region) -> Json {
    let face = |Side { face, witness }: &Side| {
        let shape = witness
            .as_ref()
            .and_then(|witness| shape_of(family, witness));
        json!({
            "monomial": json::monomial(family.symbols(), &face.exponent),
            "witness": shape.map(|shape| shape.notation(family.model())),
            "tight": witness.is_some(),
            "inequality": face_formula(family, face).to_string(),
            "condition": witness.as_ref().map(|witness| witness.refutes()[0]),
            "evidence": witness.as_ref().map(|witness| witness_json(family, witness)),
        })
    };
    json!({
        "family": family.title(),
        "region": region.faces.iter().map(face).collect_vec(),
        "empty": region.is_empty,
        "given": json::when(family.symbols(), &region.given),
    })
}

/// Why there is no region, where that is no fault of the input.
pub fn undecided_document(family: &Family, error: &RegionError) -> Document {
    let mut document = Document::new();
    document.paragraph(text![
        strong(Verdict::Undecided),
        ": ",
        Text::message(error.to_string()),
        "."
    ]);
    match error {
        RegionError::Cases(cases) => document.paragraph(prose("Choose one with `--assume`:")).list(cases.iter().map(|when| Text::conjunction(family.symbols(), when))),
        _ => document.paragraph(prose("A region needs a coefficient in product form. `check` examines any other on exact matrices.")),
    };
    document
}

pub fn undecided_json(error: &RegionError) -> Json {
    json!({ "verdict": Verdict::Undecided, "region": null, "reason": error.to_string() })
}
