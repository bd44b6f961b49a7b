//! Witnesses and the faces that they lie on.

use crate::family::Family;
use crate::kernel::conditions::{Growth, Unbounded, Witness};
use crate::number::{Formula, Operator};
use crate::render::jobs::matrix::{point_text, refuted_document, refuted_json, refuted_text};
use crate::render::{Document, Picture, Text, code, json, prose, tex, text};
use crate::search::conditions::{Face, Ray, block};
use crate::shape::Shape;
use serde_json::{Value as Json, json};

/// The first block of a sequence, or one edge of it if it is too large to read.
fn first_block(family: &Family, unbounded: &Unbounded) -> Option<Shape> {
    let (model, kind) = (family.model(), unbounded.kind());
    let shape = match unbounded.sequence().growth {
        Growth::Complete { label } => block(model, kind, label, |_| {
            if model.kinds[kind].ends.len() <= 3 {
                2
            } else {
                1
            }
        }),
        Growth::Label => block(model, kind, 2, |_| 1),
    }?;
    let separator = unbounded
        .row()
        .and_then(|row| Some(row.type_of(row.v().lowest()?)));
    let left = shape
        .types()
        .position(|t| Some(t) == separator)
        .map(|vertex| (vertex, 1));
    shape.with_indices(left, []).ok()
}

/// The τ or γ of a witness, or the first of its sequence.
pub fn shape_of(family: &Family, witness: &Witness) -> Option<Shape> {
    match witness {
        Witness::Rows(refuted) => refuted.condition().shape().cloned(),
        Witness::Sequence(unbounded) => first_block(family, unbounded),
    }
}

pub fn sequence_text(family: &Family, unbounded: &Unbounded) -> Text {
    let growing = match unbounded.sequence().growth {
        Growth::Complete { .. } => "ever larger complete blocks like ",
        Growth::Label => "ever larger labels on ",
    };
    let first =
        first_block(family, unbounded).map(|shape| text![Picture::new(family.model(), &shape)]);
    text![growing, first.unwrap_or_default()]
}

/// A witness in one line.
pub fn witness_text(family: &Family, witness: &Witness) -> Text {
    match witness {
        Witness::Rows(refuted) => refuted_text(family, refuted),
        Witness::Sequence(unbounded) => text![
            "by ",
            sequence_text(family, unbounded),
            ", at ",
            point_text(family, witness.point())
        ],
    }
}

pub fn witness_document(family: &Family, witness: &Witness) -> Document {
    let unbounded = match witness {
        Witness::Rows(refuted) => return refuted_document(family, refuted),
        Witness::Sequence(unbounded) => unbounded,
    };
    let row = match unbounded.row() {
        Some(row) => text![
            prose(r" as $\gamma$, with the row $\sigma =$ "),
            Picture::new(family.model(), row)
        ],
        None => prose(r" as $\tau$, with the empty row"),
    };
    let mut document = Document::new();
    document.paragraph(text![
        "At ",
        point_text(family, witness.point()),
        ", take ",
        sequence_text(family, unbounded),
        row,
        ". The exponent divided by the size tends to ",
        Formula::number(unbounded.rate().clone()),
        prose(r", so no $\delta > 0$ serves them all."),
    ]);
    document
}

pub fn witness_json(family: &Family, witness: &Witness) -> Json {
    let notation = |shape: &Shape| shape.notation(family.model());
    match witness {
        Witness::Rows(refuted) => refuted_json(family, refuted),
        Witness::Sequence(unbounded) => json!({
            "point": json::point(family.symbols(), witness.point()),
            "shape": first_block(family, unbounded).as_ref().map(notation),
            "rows": Vec::from_iter(unbounded.row().map(notation)),
            "sequence": if unbounded.sequence().growth == Growth::Label { "labels" } else { "complete" },
            "exponent_per_size": unbounded.rate(),
        }),
    }
}

pub fn face_formula(family: &Family, face: &Face) -> Formula {
    match face.exponent.as_rational() {
        Some(_) => family
            .symbols()
            .power_formula(&face.exponent)
            .infix(Operator::MuchLess, Formula::number(1)),
        None => family.symbols().constraint_formula(&face.constraint()),
    }
}

/// What to add to the family, if no choice of parameters can meet this face.
pub fn advice(family: &Family, face: &Face) -> Option<Text> {
    face.exponent
        .as_rational()
        .filter(|exponent| !exponent.is_negative())?;
    Some(match face.ray {
        Ray::Form => return None,
        Ray::Density(t) => text![
            "The prior of ",
            code(&family.model().types[t].name),
            prose(
                " is dense, so condition 3 fails for want of slack (PR Remark 12.8). Add a parameter `Delta`, assume `Delta << 1`, and multiply that prior's density, or the coefficient for each such vertex, by "
            ),
            tex!(r"\Delta"),
            ".",
        ],
        Ray::Edges { kind, .. } => text![
            "The factor of ",
            code(&family.model().kinds[kind].name),
            prose(" does not decay. Multiply its signal by a parameter `q`, and assume `q << 1`."),
        ],
    })
}
