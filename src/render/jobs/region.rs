//! The result of `region`.

use super::check::witness::{
    advice, face_text, first_block, growth_name, growth_text, sequence_text, shape_of, witness_json,
};
use super::check::{FROM_FORMULA, claim_text, family_document};
use crate::analysis::conditions::{Region, RegionError, Side, Tight};
use crate::family::Family;
use crate::kernel::Verdict;
use crate::kernel::conditions::{Rejection, Requirement, Witness};
use crate::render::{Document, Table, Text, prose, strong, text};
use crate::shape::Shape;
use itertools::Itertools;
use serde_json::{Value as Json, json};

/// The family, and then its [`faces_document`].
pub(crate) fn region_document(family: &Family, region: &Region) -> Document {
    let mut document = Document::titled(family.title());
    document.append(family_document(&family.relaxed(), Some(&region.form)));
    document.append(faces_document(family, region));
    document.legend(family.model());
    document.avoiding(family.symbols())
}

fn shape(family: &Family, tight: &Tight) -> Option<Shape> {
    match tight {
        Tight::Condition(witness) => shape_of(family, witness),
        Tight::Term(term) => Some(term.shape.clone()),
        Tight::Blocks(_, kind, growth) => first_block(family.model(), *kind, growth),
    }
}

fn condition(side: &Side) -> Option<Requirement> {
    match &side.witness {
        Some(Tight::Condition(witness)) => Some(witness.refutes()[0]),
        _ => None,
    }
}

fn tight_text(family: &Family, tight: &Tight) -> Option<Text> {
    match tight {
        Tight::Blocks(.., growth) => Some(growth_text(family, growth, shape(family, tight))),
        Tight::Condition(witness) if let Witness::Sequence(blocks) = &**witness => {
            Some(sequence_text(family, blocks))
        }
        _ => Some(family.picture(&shape(family, tight)?)),
    }
}

/// The faces, each with what makes it tight.
pub(crate) fn faces_document(family: &Family, region: &Region) -> Document {
    let given = family.when_text(&region.given).between(" and ", "");
    let (setting, goal) = match region.low_degree {
        Some(goal) => (
            "Wherever the planted distribution exists and every size is large",
            claim_text(family, goal),
        ),
        None => (
            "With every size large",
            text!["the sufficient conditions of Potechin and Rajendran hold"],
        ),
    };
    let claim = match (region.is_empty, region.faces.is_empty()) {
        (Some(true), _) if region.low_degree.is_some() => text![
            "there is no region in which ",
            goal,
            ": no parameters meet these faces, and each that is to blame has a witness."
        ],
        (Some(true), _) => text![
            "the region is empty: no parameters meet these faces, and each that is to blame has a witness."
        ],
        (None, _) => text![
            "no parameters meet the faces that a proof by counting needs. That is only an upper bound, and shows no failure."
        ],
        (_, true) => text![goal, ", for all parameters."],
        (_, false) if region.low_degree.is_some() => text![goal, ", where:"],
        (_, false) => text![goal, " where:"],
    };
    let mut document = Document::from(text![setting, given, ", ", claim]);
    let is_marked = region.faces.iter().any(|side| side.is_low_degree.is_some());
    let mut table = Table::new(["face", "condition", "threshold of", "tight by"]);
    for side in &region.faces {
        let tight = side
            .witness
            .as_ref()
            .and_then(|own| tight_text(family, own));
        let threshold = match side.is_low_degree {
            Some(true) => "low degree",
            Some(false) => "the machinery",
            None => "not known",
        };
        table.row([
            face_text(family, &side.face),
            condition(side).map(|own| own.to_string()).into(),
            threshold.into(),
            tight.unwrap_or_else(|| text!["not known to be tight"]),
        ]);
    }
    if !region.faces.is_empty() {
        document.table(table.only(&[true, region.low_degree.is_none(), is_marked, true]));
    }
    if region.low_degree.is_some() {
        document.paragraph("That is evidence of hardness, and no lower bound against all algorithms. On a tight face, or just past it, the advantage does not tend to 1, which is not yet a test.");
        document.paragraph(family.planted().is_none().then_some(FROM_FORMULA));
        return document;
    }
    if region.faces.iter().any(|side| side.witness.is_some()) {
        document.paragraph("A tight face is one on which this coefficient fails a condition. That does not show the problem to be easy there.");
    }
    let is_fixed = |side: &&Side| side.face.exponent.as_rational().is_some();
    let fixed = region.faces.iter().filter(is_fixed);
    for side in fixed.unique_by(|side| side.face.grows()) {
        document.paragraph(advice(family, &side.face, side.witness.is_some()));
    }
    document
}

pub(crate) fn region_json(family: &Family, region: Result<&Region, &RegionError>) -> Json {
    let region = match region {
        Ok(region) => region,
        Err(error) => {
            return json!({ "verdict": Verdict::Undecided, "region": null, "reason": error.to_string() });
        }
    };
    let face = |side: &Side| {
        let shape = side.witness.as_ref().and_then(|own| shape(family, own));
        let shape = shape.map(|own| family.notation(&own));
        let evidence = side.witness.as_ref().map(|tight| match tight {
            Tight::Condition(witness) => witness_json(family, witness),
            Tight::Term(term) => {
                json!({ "point": family.point_json(&term.point), "shape": shape, "exponent": term.exponent })
            }
            Tight::Blocks(at, _, growth) => {
                json!({ "point": family.point_json(at), "shape": shape, "sequence": growth_name(growth) })
            }
        });
        json!({
            "monomial": family.power_json(&side.face.exponent),
            "witness": shape,
            "tight": side.witness.is_some(),
            "inequality": face_text(family, &side.face),
            "strict": side.face.strict,
            "condition": condition(side),
            "low_degree": side.is_low_degree.or(region.low_degree.map(|_| true)),
            "evidence": evidence,
        })
    };
    let mut object = json!({
        "family": family.title(),
        "region": region.faces.iter().map(face).collect_vec(),
        "empty": region.is_empty,
        "given": family.when_json(&region.given),
    });
    if let Some(goal) = region.low_degree {
        (object["up_to"], object["conditioned"]) =
            (json!(goal.up_to), goal.is_conditioned().into());
    }
    object
}

/// Why there is no region, where that is no fault of the input.
pub(crate) fn undecided_document(family: &Family, error: &RegionError) -> Document {
    let (verdict, why) = (strong(Verdict::Undecided), Text::message(error));
    let mut document = Document::from(prose!("#: #.", verdict, why));
    match error {
        RegionError::Cases(cases) => document.paragraph(prose!("Choose one with `--assume`:")).list(cases.iter().map(|when| family.when_text(when))),
        RegionError::Unread(_, cases) => document.paragraph(prose!("In these cases no parameters meet the faces, which `--assume` will show:")).list(cases.iter().map(|when| family.when_text(when))),
        RegionError::Undecided(Rejection::NoProductForm(_)) => document.paragraph(prose!("A region needs a coefficient in product form. `check` examines any other on exact matrices.")),
        _ => &mut document,
    };
    document
}
