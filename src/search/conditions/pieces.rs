//! Shapes τ and γ that follow a ray of the counting cone.

use super::{Ray, Use};
use crate::family::product::Role;
use crate::kernel::conditions::Piece;
use crate::shape::{Edge, KindId, Model, Shape, TypeId, Vertex};
use indexmap::IndexSet;
use itertools::{Itertools, iproduct};

/// Candidates along `ray`, smallest first. Not all are of the class that `piece` names.
pub(super) fn along(model: &Model, ray: &Ray, piece: Piece) -> Vec<Shape> {
    let (kind, label, uses) = match ray {
        Ray::Form => return Vec::new(),
        Ray::Density(t) => return Shape::new(&[*t], [], [(0, 1)], []).into_iter().collect(),
        Ray::Edges { kind, label, uses } => (*kind, *label, uses),
    };
    let own = &model.kinds[kind];
    let labels = match label {
        Some(1) if own.input.has_labels() => vec![1, 2],
        Some(label) => vec![label],
        None => vec![2, 3, 4, 6, 8, 16, 32, 64],
    };
    // A γ has to make up for the vertices of its U.
    let lengths: &[usize] = if piece == Piece::Middle {
        &[1, 2, 4]
    } else {
        &[1, 2, 4, 8, 16, 32]
    };
    let styles = [
        Style::Plain,
        Style::Spread,
        Style::Boundary,
        Style::Diagonal,
    ]
    .into_iter();
    let styles = styles.filter(|style| *style != Style::Diagonal || own.diagonal);
    let rings = iproduct!(labels, lengths, styles);
    let shapes = rings.filter_map(|(label, &length, style)| {
        Ring {
            kind,
            label,
            length,
            style,
            uses,
        }
        .shape(model, piece)
    });
    shapes.unique().sorted_by_key(size).collect()
}

/// A block with empty indices: `copies(end)` vertices for each end of a kind, and all edges that
/// take one of each.
pub fn block(
    model: &Model,
    kind: KindId,
    label: u32,
    copies: impl Fn(usize) -> usize,
) -> Option<Shape> {
    let mut types = Vec::new();
    let ends = model.kinds[kind].ends.iter().enumerate().map(|(end, &t)| {
        types.extend(std::iter::repeat_n(t, copies(end)));
        types.len() - copies(end)..types.len()
    });
    let choices = ends.collect_vec().into_iter().multi_cartesian_product();
    Shape::new(
        &types,
        choices.map(|ends| Edge::new(model, kind, ends, label)),
        [],
        [],
    )
    .ok()
}

/// The order in which witnesses count as smaller.
pub(super) fn size(shape: &Shape) -> (usize, u64) {
    (shape.vertex_count(), shape.labels())
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    /// All edges meet in the same shared vertices.
    Plain,
    /// Each edge has shared vertices of its own.
    Spread,
    /// Paired ends lie in U and in V by turns.
    Boundary,
    /// Ends coincide where they can.
    Diagonal,
}

/// Edges in a cycle, in which a paired end is also an end of the next or the previous edge.
struct Ring<'a> {
    kind: KindId,
    label: u32,
    length: usize,
    style: Style,
    uses: &'a [(TypeId, Use)],
}

/// A vertex: its type and role, the end that it is of its type, and the edges that have it.
type Place = (TypeId, Role, usize, usize);

impl Ring<'_> {
    fn shape(&self, model: &Model, piece: Piece) -> Option<Shape> {
        let mut places = IndexSet::new();
        let edges = (0..self.length).map(|edge| {
            let ends = self
                .places(model, edge)
                .into_iter()
                .map(|place| places.insert_full(place).0)
                .collect_vec();
            (places.len() <= crate::shape::MAX_VERTICES)
                .then(|| Edge::new(model, self.kind, ends, self.label))
        });
        let edges: Vec<_> = edges.collect::<Option<_>>()?;
        let index = |holds: fn(Role) -> bool| {
            places
                .iter()
                .positions(|place| holds(place.1))
                .map(|v| (v, 1))
                .collect_vec()
        };
        let (mut left, mut right): (Vec<(Vertex, u32)>, _) = (index(Role::in_u), index(Role::in_v));
        if piece == Piece::Gamma {
            right.clear();
            left.extend(left.is_empty().then_some((0, 1)));
        }
        Shape::new(
            &places.iter().map(|place| place.0).collect_vec(),
            edges,
            left,
            right,
        )
        .ok()
    }

    fn places(&self, model: &Model, edge: usize) -> Vec<Place> {
        let ends = &model.kinds[self.kind].ends;
        let mut paired = 0;
        let place = |(position, &t): (usize, &TypeId)| {
            let end = ends[..position]
                .iter()
                .filter(|earlier| **earlier == t)
                .count();
            let how = self
                .uses
                .iter()
                .find(|(own, _)| *own == t)
                .map_or(Use::Shared, |(_, how)| *how);
            match (how, self.style) {
                (Use::Shared, Style::Spread) => (t, Role::Shared, end, edge),
                (Use::Shared, Style::Diagonal) => (t, Role::Shared, 0, 0),
                (Use::Shared, _) => (t, Role::Shared, end, 0),
                (Use::Paired, Style::Boundary) => {
                    (t, [Role::Left, Role::Right][(end + edge) % 2], end, edge)
                }
                (Use::Paired, Style::Diagonal) => (t, Role::Interior, end / 2, edge),
                (Use::Paired, _) if self.label == 1 => {
                    paired += 1;
                    (t, Role::Interior, end, (edge + paired) % self.length / 2)
                }
                _ => (t, Role::Interior, end, edge),
            }
        };
        ends.iter().enumerate().map(place).collect()
    }
}
