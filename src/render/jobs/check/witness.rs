//! Witnesses and the faces that they lie on.

use crate::family::Family;
use crate::family::product::block;
use crate::kernel::conditions::{Growth, Unbounded, Witness};
use crate::kernel::counting::Count;
use crate::number::Formula;
use crate::render::jobs::matrix::{point_text, refuted_document, refuted_json, refuted_text};
use crate::render::{Document, Picture, Text, code, json, prose, text};
use crate::search::conditions::{Face, Grows};
use crate::shape::{Edge, KindId, Model, Shape};
use indexmap::IndexSet;
use itertools::Itertools;
use serde_json::{Value as Json, json};

/// The most edges in the picture of a sequence.
const MAX_EDGES: u32 = 16;

/// The first block of a sequence, or one edge of it if it is too large to read.
pub(crate) fn first_block(model: &Model, kind: KindId, growth: &Growth) -> Option<Shape> {
    let ends = &model.kinds[kind].ends;
    match growth {
        Growth::Complete { label } => {
            block(model, kind, *label, |_| if ends.len() <= 3 { 2 } else { 1 })
        }
        Growth::Label => block(model, kind, 2, |_| 1),
        Growth::Grid { label, lines } => {
            let lengths = lines.iter().map(|points| points.unwrap_or(2));
            if lengths.clone().fold(1, u32::saturating_mul) > MAX_EDGES {
                return block(model, kind, *label, |_| 1);
            }
            let mut vertices = IndexSet::new();
            let edges = lengths
                .map(|points| 0..points)
                .multi_cartesian_product()
                .map(|point| {
                    let line = |end: usize| (end, [&point[..end], &point[end + 1..]].concat());
                    Edge::new(
                        model,
                        kind,
                        (0..ends.len()).map(|end| vertices.insert_full(line(end)).0),
                        *label,
                    )
                });
            let edges = edges.collect_vec();
            Shape::new(
                &vertices.iter().map(|own| ends[own.0]).collect_vec(),
                edges,
                [],
                [],
            )
            .ok()
        }
    }
}

/// The first block as a τ or a γ.
fn first_piece(family: &Family, unbounded: &Unbounded) -> Option<Shape> {
    let shape = first_block(
        family.model(),
        unbounded.kind(),
        &unbounded.sequence().growth,
    )?;
    let separator = unbounded
        .row()
        .and_then(|row| Some(row.type_of(row.v().lowest()?)));
    let left = shape.types().position(|t| Some(t) == separator);
    shape.with_indices(left.map(|vertex| (vertex, 1)), []).ok()
}

/// The τ or γ of a witness, or the first of its sequence.
pub(crate) fn shape_of(family: &Family, witness: &Witness) -> Option<Shape> {
    match witness {
        Witness::Rows(refuted) => refuted.condition().shape().cloned(),
        Witness::Sequence(unbounded) => first_piece(family, unbounded),
    }
}

pub(crate) fn growth_text(family: &Family, growth: &Growth, first: Option<Shape>) -> Text {
    let growing = match growth {
        Growth::Complete { .. } => "ever larger complete blocks like ",
        Growth::Label => "ever larger labels on ",
        Growth::Grid { .. } => "ever larger regular blocks like ",
    };
    let first = first.map(|shape| text![Picture::new(family.model(), &shape)]);
    text![growing, first.unwrap_or_default()]
}

pub(crate) fn sequence_text(family: &Family, unbounded: &Unbounded) -> Text {
    growth_text(
        family,
        &unbounded.sequence().growth,
        first_piece(family, unbounded),
    )
}

pub(crate) fn growth_name(growth: &Growth) -> &'static str {
    match growth {
        Growth::Complete { .. } => "complete",
        Growth::Label => "labels",
        Growth::Grid { .. } => "regular",
    }
}

/// A witness in one line.
pub(crate) fn witness_text(family: &Family, witness: &Witness) -> Text {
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

pub(crate) fn witness_document(family: &Family, witness: &Witness) -> Document {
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

pub(crate) fn witness_json(family: &Family, witness: &Witness) -> Json {
    let notation = |shape: &Shape| shape.notation(family.model());
    match witness {
        Witness::Rows(refuted) => refuted_json(family, refuted),
        Witness::Sequence(unbounded) => json!({
            "point": json::point(family.symbols(), witness.point()),
            "shape": first_piece(family, unbounded).as_ref().map(notation),
            "rows": Vec::from_iter(unbounded.row().map(notation)),
            "sequence": growth_name(&unbounded.sequence().growth),
            "exponent_per_size": unbounded.rate(),
        }),
    }
}

/// A face as a comparison. If no parameter is in it, it says what would have to decay.
pub(crate) fn face_text(family: &Family, face: &Face) -> Text {
    let model = family.model();
    if face.exponent.as_rational().is_none() {
        return family
            .symbols()
            .constraint_formula(&face.constraint())
            .into();
    }
    let is_component = face
        .counts
        .iter()
        .any(|(count, _)| *count == Count::Components);
    match face.grows() {
        Grows::LoneVertices(t) => text![
            "the share of planted ",
            code(&model.types[t].name),
            " vertices does not decay"
        ],
        Grows::Edges(kind) if face.spreads().is_empty() && !is_component => {
            text![
                "the factor of each ",
                code(&model.kinds[kind].name),
                " does not decay"
            ]
        }
        Grows::Edges(kind) => text![
            "the factor of ",
            code(&model.kinds[kind].name),
            " edges with their vertices does not decay"
        ],
        Grows::Nothing => text!["a component does not decay"],
    }
}

/// The same for JSON.
pub(crate) fn face_string(family: &Family, face: &Face) -> String {
    face_text(family, face).to_string()
}

pub(crate) fn crossed_json(family: &Family, crossed: &[Face]) -> Json {
    let face = |face: &Face| json!({ "monomial": json::monomial(family.symbols(), &face.exponent), "inequality": face_string(family, face) });
    crossed.iter().map(face).collect()
}

/// What a proof lacks, if a choice of parameters can give it.
pub(crate) fn needs_text(family: &Family, crossed: &[Face]) -> Option<Text> {
    let mendable = crossed
        .iter()
        .filter(|face| face.exponent.as_rational().is_none());
    let faces = Text::join(mendable.map(|face| face_text(family, face)), " and ");
    (!faces.is_empty()).then(|| {
        text![
            "A proof by counting needs ",
            faces,
            ", which the assumptions do not give."
        ]
    })
}

/// What to add to the family, if no choice of parameters can meet this face. Only a witness `shows`
/// that something fails there.
pub(crate) fn advice(family: &Family, face: &Face, shows: bool) -> Option<Text> {
    face.exponent.as_rational()?;
    let change = match face.grows() {
        Grows::Nothing => return None,
        Grows::LoneVertices(t) => text![
            "The prior of ",
            code(&family.model().types[t].name),
            if shows {
                " is dense, so condition 3 fails for want of slack"
            } else {
                " is dense, so the count of condition 3 has no slack"
            },
            prose(
                " (PR Remark 12.8). You could add a parameter `Delta`, assume `Delta << 1`, and multiply that prior's density, or the coefficient for each such vertex, by it. That changes the problem: fewer vertices are planted."
            ),
        ],
        Grows::Edges(kind) => text![
            "No parameter makes the count decay for ",
            code(&family.model().kinds[kind].name),
            prose(
                ". You could multiply its signal by a new parameter that is assumed to be `<< 1`. That changes the problem: the signal is weaker."
            ),
        ],
    };
    Some(change)
}
