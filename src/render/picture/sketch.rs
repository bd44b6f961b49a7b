//! What a picture of a shape shows on its vertices and edges, before anything has a position.

use super::Picture;
use super::paint::{KIND_STYLES, TYPE_STYLES};
use crate::render::scene::style::Style;
use crate::render::{Math, tex};
use crate::shape::{Edge, Index, Model, Vertex, VertexSet};
use itertools::Itertools;
use smallvec::SmallVec;

pub(super) struct SketchEdge {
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
pub(super) struct Key {
    /// The names of the types, and of the kinds, that come too late to have a style of their own.
    later_types: Vec<Math>,
    later_kinds: Vec<Math>,
    /// For each kind, whether two of its ends have one type.
    repeats_type: SmallVec<[bool; 16]>,
}

impl Key {
    pub(super) fn new(Model { types, kinds }: &Model) -> Self {
        let repeats = |ends: &[usize]| ends.iter().tuple_combinations().any(|(a, b)| a == b);
        let later_types = types.iter().skip(TYPE_STYLES);
        let later_kinds = kinds.iter().skip(KIND_STYLES);
        Self {
            later_types: later_types.map(|own| Math::name(&own.name)).collect(),
            later_kinds: later_kinds.map(|own| Math::name(&own.name)).collect(),
            repeats_type: kinds.iter().map(|kind| repeats(&kind.ends)).collect(),
        }
    }
}

/// The style of the last set that meets `vertices`.
pub(super) fn style_of(
    vertices: VertexSet,
    sets: &[(VertexSet, &'static Style)],
) -> Option<&'static Style> {
    Some(sets.iter().rfind(|(set, _)| set.intersects(vertices))?.1)
}

impl Picture {
    pub(super) fn sides(&self) -> [&Index; 2] {
        [self.named.shape.left(), self.named.shape.right()]
    }

    /// The power of a vertex in U or V, unless it has none, or two different ones.
    pub(super) fn power(&self, vertex: Vertex) -> Option<u32> {
        let powers = self.sides().map(|side| side.power(vertex));
        powers.into_iter().filter(|&p| p > 0).all_equal_value().ok()
    }

    fn member(&self, (vertex, power): (Vertex, u32)) -> Math {
        match power {
            1 => Math::name(&self.named.names[vertex]),
            _ => tex!("#^#", Math::name(&self.named.names[vertex]), power),
        }
    }

    /// U or V written out, for when the picture alone would not tell it.
    pub(super) fn tuple(&self, side: &Index) -> Math {
        tex!("(#)", Math::list(side.iter().map(|own| self.member(own))))
    }

    pub(super) fn label(&self, vertex: Vertex) -> Math {
        let label = self.member((vertex, self.power(vertex).unwrap_or(1)));
        match self.named.shape.type_of(vertex).checked_sub(TYPE_STYLES) {
            None => label,
            Some(later) => tex!("#:#", label, self.key.later_types[later].clone()),
        }
    }

    pub(super) fn edge(&self, edge: &Edge) -> SketchEdge {
        let (key, kind) = (&self.key, edge.kind());
        let name = || key.later_kinds[kind - KIND_STYLES].clone();
        let label = match (kind < KIND_STYLES, edge.label()) {
            (true, 1) => None,
            (true, label) => Some(label.into()),
            (false, 1) => Some(name()),
            (false, label) => Some(tex!("#^#", name(), label)),
        };
        SketchEdge {
            ends: edge.ends().collect(),
            kind,
            label,
            ordered: edge.is_ordered() && key.repeats_type[kind] && edge.vertices().len() > 1,
            part: style_of(edge.vertices(), &self.parts),
        }
    }
}
