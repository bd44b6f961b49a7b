//! Witnesses and the faces that they lie on.

use crate::family::Family;
use crate::family::product::block;
use crate::kernel::conditions::{Growth, Unbounded, Witness};
use crate::kernel::counting::Count;
use crate::number::Formula;
use crate::render::jobs::matrix::{refuted_document, refuted_json, refuted_text};
use crate::render::{Document, Text, code, prose, text};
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
            let edge = |point: Vec<u32>| {
                let line = |end: usize| (end, [&point[..end], &point[end + 1..]].concat());
                let own = (0..ends.len()).map(|end| vertices.insert_full(line(end)).0);
                Edge::new(model, kind, own, *label)
            };
            let points = lengths.map(|points| 0..points).multi_cartesian_product();
            let edges = points.map(edge).collect_vec();
            let types = vertices.iter().map(|own| ends[own.0]).collect_vec();
            Shape::new(&types, edges, [], []).ok()
        }
    }
}

/// The first block as a τ or a γ.
fn first_piece(family: &Family, unbounded: &Unbounded) -> Option<Shape> {
    let (growth, row) = (&unbounded.sequence().growth, unbounded.row());
    let shape = first_block(family.model(), unbounded.kind(), growth)?;
    let separator = row.and_then(|row| Some(row.type_of(row.v().lowest()?)));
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
        Growth::Complete { .. } => "ever larger complete blocks ",
        Growth::Label => "ever larger labels ",
        Growth::Grid { .. } => "ever larger regular blocks ",
    };
    let like = match (growth, &first) {
        (Growth::Label, _) => "on ",
        (_, Some(shape)) if shape.edges().len() == 1 => "of edges like ",
        _ => "like ",
    };
    text![growing, like, first.map(|shape| family.picture(&shape))]
}

pub(crate) fn sequence_text(family: &Family, unbounded: &Unbounded) -> Text {
    let first = first_piece(family, unbounded);
    growth_text(family, &unbounded.sequence().growth, first)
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
        Witness::Sequence(unbounded) => prose!(
            "by #, at #",
            sequence_text(family, unbounded),
            family.point_text(witness.point())
        ),
    }
}

pub(crate) fn witness_document(family: &Family, witness: &Witness) -> Document {
    let unbounded = match witness {
        Witness::Rows(refuted) => return refuted_document(family, refuted),
        Witness::Sequence(unbounded) => unbounded,
    };
    let row = match unbounded.row() {
        Some(row) => prose!(
            r" as $\gamma$, with the row $\sigma =$ #",
            family.picture(row)
        ),
        None => prose!(r" as $\tau$, with the empty row"),
    };
    Document::from(prose!(
        r"At #, take ##. The exponent divided by the size tends to #, so no $\delta > 0$ serves them all.",
        family.point_text(witness.point()),
        sequence_text(family, unbounded),
        row,
        Formula::number(unbounded.rate().clone()),
    ))
}

pub(crate) fn witness_json(family: &Family, witness: &Witness) -> Json {
    let notation = |shape: &Shape| shape.notation(family.model());
    match witness {
        Witness::Rows(refuted) => refuted_json(family, refuted),
        Witness::Sequence(unbounded) => json!({
            "point": family.point_json(witness.point()),
            "shape": first_piece(family, unbounded).as_ref().map(notation),
            "rows": Vec::from_iter(unbounded.row().map(notation)),
            "sequence": growth_name(&unbounded.sequence().growth),
            "exponent_per_size": unbounded.rate(),
        }),
    }
}

/// A face as a comparison. If no parameter is in it, it says what would have to decay.
pub(crate) fn face_text(family: &Family, face: &Face) -> Text {
    let (model, mut counts) = (family.model(), face.counts.iter());
    if face.exponent.as_rational().is_none() {
        return family.when_text(&[face.constraint()]);
    }
    let is_component = counts.any(|(count, _)| *count == Count::Components);
    let constant = match face.grows() {
        Grows::LoneVertices(t) => prose!(
            "the share of planted # vertices",
            code(&model.types[t].name)
        ),
        Grows::Edges(kind) => {
            let words = match face.spreads().is_empty() && !is_component {
                true => "the factor of each #",
                false => "the factor of # edges with their vertices",
            };
            prose!(words, code(&model.kinds[kind].name))
        }
        Grows::Nothing => text!["a component"],
    };
    constant.then(" does not decay")
}

pub(crate) fn crossed_json(family: &Family, crossed: &[Face]) -> Json {
    let face = |face: &Face| json!({ "monomial": family.power_json(&face.exponent), "inequality": face_text(family, face) });
    crossed.iter().map(face).collect()
}

/// What a proof lacks, if a choice of parameters can give it.
pub(crate) fn needs_text(family: &Family, crossed: &[Face]) -> Text {
    let is_mendable = |face: &&Face| face.exponent.as_rational().is_none();
    let faces = crossed.iter().filter(is_mendable);
    let needed = Text::join(faces.map(|face| face_text(family, face)), " and ");
    let why = (!needed.is_empty()).then(|| loose_sums(family).between(" ", ""));
    let lack = ", which the assumptions do not give.";
    text![needed.between("A proof by counting needs ", lack), why]
}

/// That the count knows some sums only by their terms, if any may cancel.
fn loose_sums(family: &Family) -> Text {
    let sums = family.cancelling_sums().into_iter();
    Text::join(sums.map(|sum| family.scope().formula(sum)), ", ").between(
        "The count bounds each of these sums by its largest term: ",
        ". If one is smaller than that, make it a parameter of its own.",
    )
}

/// What to add to the family, if no choice of parameters can meet this face. Only a witness `shows`
/// that something fails there.
pub(crate) fn advice(family: &Family, face: &Face, shows: bool) -> Option<Text> {
    face.exponent.as_rational()?;
    match face.grows() {
        Grows::Nothing => None,
        Grows::LoneVertices(t) => Some(prose!(
            "The prior of # is dense, so # (PR Remark 12.8). You could add a parameter `Delta`, assume `Delta << 1`, and multiply that prior's density, or the coefficient for each such vertex, by it. That changes the problem: fewer vertices are planted.",
            code(&family.model().types[t].name),
            match shows {
                true => "condition 3 fails for want of slack",
                false => "the count of condition 3 has no slack",
            },
        )),
        Grows::Edges(_) if !family.cancelling_sums().is_empty() => Some(loose_sums(family)),
        Grows::Edges(kind) => Some(prose!(
            "No parameter makes the count decay for #. You could multiply its signal by a new parameter that is assumed to be `<< 1`. That changes the problem: the signal is weaker.",
            code(&family.model().kinds[kind].name),
        )),
    }
}
