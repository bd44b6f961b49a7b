//! What a picture of a shape shows, before anything has a position.

use super::Picture;
use super::paint::{KIND_STYLES, TYPE_STYLES};
use crate::render::scene::style::Style;
use crate::render::{Math, tex};
use crate::shape::{Edge, Index, Model, Vertex, VertexSet};
use itertools::Itertools;
use smallvec::SmallVec;

#[derive(Clone, Debug)]
pub(crate) struct Sketch {
    pub vertices: Vec<SketchVertex>,
    pub edges: Vec<SketchEdge>,
    /// U and V, in order of position.
    pub sides: [Vec<Vertex>; 2],
    /// U and V written out, for when the picture alone would not tell them.
    pub tuples: [Math; 2],
    /// Whether a shared vertex has one power in U and another in V.
    pub powers_differ: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct SketchVertex {
    pub label: Math,
    pub type_index: usize,
    /// The separator that it lies in, if that is shown.
    pub shade: Option<&'static Style>,
}

#[derive(Clone, Debug)]
pub(crate) struct SketchEdge {
    pub ends: Vec<Vertex>,
    pub kind: usize,
    pub label: Option<Math>,
    /// Whether the order of the ends must be shown: it matters, and their types do not tell it.
    pub ordered: bool,
    /// The left or the right part, if it lies in one and that is shown.
    pub part: Option<&'static Style>,
}

/// What a picture needs of a model.
#[derive(Clone, Debug)]
pub(crate) struct Key {
    /// The names of the types, and of the kinds, that come too late to have a style of their own.
    later_types: Vec<String>,
    later_kinds: Vec<String>,
    /// For each kind, whether two of its ends have one type.
    repeats_type: SmallVec<[bool; 16]>,
}

impl Key {
    pub(crate) fn new(model: &Model) -> Self {
        let repeats = |ends: &[usize]| ends.iter().tuple_combinations().any(|(a, b)| a == b);
        Self {
            later_types: model
                .types
                .iter()
                .skip(TYPE_STYLES)
                .map(|t| t.name.clone())
                .collect(),
            later_kinds: model
                .kinds
                .iter()
                .skip(KIND_STYLES)
                .map(|k| k.name.clone())
                .collect(),
            repeats_type: model.kinds.iter().map(|kind| repeats(&kind.ends)).collect(),
        }
    }
}

/// The style of the last set that meets `vertices`.
fn style_of(vertices: VertexSet, sets: &[(VertexSet, &'static Style)]) -> Option<&'static Style> {
    Some(sets.iter().rfind(|(set, _)| set.intersects(vertices))?.1)
}

impl Sketch {
    pub(crate) fn new(picture: &Picture) -> Self {
        let Picture { named, key, .. } = picture;
        let shape = &named.shape;
        let sides = [shape.left(), shape.right()];
        let power = |v| {
            sides
                .iter()
                .map(|side| side.power(v))
                .filter(|&p| p > 0)
                .all_equal_value()
        };
        let member = |v: Vertex, power: u32| match power {
            1 => Math::name(&named.names[v]),
            _ => tex!("#^#", Math::name(&named.names[v]), power),
        };
        let vertex = |(v, type_index): (Vertex, usize)| {
            let mut label = member(v, power(v).unwrap_or(1));
            if type_index >= TYPE_STYLES {
                label = tex!(
                    "#:#",
                    label,
                    Math::name(&key.later_types[type_index - TYPE_STYLES])
                );
            }
            SketchVertex {
                label,
                type_index,
                shade: style_of(VertexSet::single(v), &picture.shades),
            }
        };
        let tuple = |side: &Index| {
            let members = side.iter().map(|(v, power)| member(v, power));
            tex!("(#)", Math::list(members))
        };
        Self {
            vertices: shape.types().enumerate().map(vertex).collect(),
            edges: shape
                .edges()
                .iter()
                .map(|edge| SketchEdge::new(picture, edge))
                .collect(),
            sides: sides.map(|side| side.vertices().collect()),
            tuples: sides.map(tuple),
            powers_differ: shape.shared().iter().any(|v| power(v).is_err()),
        }
    }
}

impl SketchEdge {
    fn new(Picture { key, parts, .. }: &Picture, edge: &Edge) -> Self {
        let name = || Math::name(&key.later_kinds[edge.kind() - KIND_STYLES]);
        let label = match (edge.kind() < KIND_STYLES, edge.label()) {
            (true, 1) => None,
            (true, label) => Some(label.into()),
            (false, 1) => Some(name()),
            (false, label) => Some(tex!("#^#", name(), label)),
        };
        Self {
            ends: edge.ends().collect(),
            kind: edge.kind(),
            label,
            ordered: edge.is_ordered()
                && key.repeats_type[edge.kind()]
                && edge.vertices().len() > 1,
            part: style_of(edge.vertices(), parts),
        }
    }
}
