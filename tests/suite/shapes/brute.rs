//! The definitions, followed to the letter.

use itertools::Itertools;
use shapeproof::number::Rational;
use shapeproof::shape::{Class, Edge, Model, Shape, VertexSet};

/// The shape with vertex v renamed `image[v]`.
pub fn renumbered(shape: &Shape, image: &[usize]) -> Shape {
    let mut types = vec![0; image.len()];
    shape
        .types()
        .zip(image)
        .for_each(|(t, &vertex)| types[vertex] = t);
    let edges = shape
        .edges()
        .iter()
        .map(|edge| edge.mapped(|end| image[end]));
    let moved = |(vertex, power): (usize, u32)| (image[vertex], power);
    Shape::new(
        &types,
        edges,
        shape.left().iter().map(moved),
        shape.right().iter().map(moved),
    )
    .unwrap()
}

/// The shape under every numbering of its vertices.
pub fn numberings(shape: &Shape) -> impl Iterator<Item = Shape> {
    let size = shape.vertex_count();
    (0..size)
        .permutations(size)
        .map(|image| renumbered(shape, &image))
}

/// Every input entry on vertices of these types, with label 1.
pub fn entries(model: &Model, types: &[usize]) -> Vec<Edge> {
    let of_kind = |(id, kind): (usize, &shapeproof::shape::EdgeKind)| {
        let choices = kind
            .ends
            .iter()
            .map(|t| types.iter().positions(|own| own == t).collect_vec());
        let tuples = choices
            .multi_cartesian_product()
            .filter(|ends| kind.diagonal || ends.iter().all_unique());
        tuples
            .map(|ends| Edge::new(model, id, ends, 1))
            .collect_vec()
    };
    model
        .kinds
        .iter()
        .enumerate()
        .flat_map(of_kind)
        .unique()
        .collect()
}

/// What paths from `from` reach without touching `avoided`.
pub fn reached(shape: &Shape, from: VertexSet, avoided: VertexSet) -> VertexSet {
    let mut found = from - avoided;
    for _ in 0..shape.vertex_count() {
        for ends in shape.edges().iter().map(Edge::vertices) {
            if ends.intersects(found) {
                found |= ends - avoided;
            }
        }
    }
    found
}

pub fn separates(shape: &Shape, set: VertexSet, from: VertexSet, to: VertexSet) -> bool {
    !reached(shape, from, set).intersects(to)
}

pub fn separators(shape: &Shape) -> Vec<VertexSet> {
    shape
        .vertices()
        .subsets()
        .filter(|&set| separates(shape, set, shape.u(), shape.v()))
        .collect()
}

pub fn weight(model: &Model, shape: &Shape, set: VertexSet) -> Rational {
    set.iter()
        .map(|vertex| {
            model.types[shape.type_of(vertex)]
                .weight
                .as_rational()
                .unwrap()
        })
        .sum()
}

pub fn minimum_separators(model: &Model, shape: &Shape) -> Vec<VertexSet> {
    separators(shape).into_iter().min_set_by_key(|&set| {
        let counts = (0..model.types.len()).map(|t| (set & shape.of_type(t)).len());
        (weight(model, shape, set), counts.collect_vec())
    })
}

/// The one minimum separator that separates `side` from all the others.
pub fn nearest(model: &Model, shape: &Shape, side: VertexSet) -> VertexSet {
    let all = minimum_separators(model, shape);
    let is_nearest =
        |&&set: &&VertexSet| all.iter().all(|&other| separates(shape, set, side, other));
    *all.iter().filter(is_nearest).exactly_one().ok().unwrap()
}

pub fn is_in(class: Class, model: &Model, shape: &Shape) -> bool {
    let (u, v, edges) = (shape.u(), shape.v(), shape.edges());
    let touched = edges.iter().fold(u | v, |set, edge| set | edge.vertices());
    let is_proper =
        touched == shape.vertices() && edges.iter().map(|edge| edge.with_label(1)).all_unique();
    let is_left = || {
        minimum_separators(model, shape) == [v]
            && reached(shape, u, v) | v == shape.vertices()
            && !edges.iter().any(|edge| edge.vertices().is_subset(v))
    };
    let is_trivial = edges.is_empty() && u & v == shape.vertices();
    match class {
        Class::Shape => true,
        Class::Proper => is_proper,
        Class::Left => is_proper && is_left(),
        Class::Middle => {
            is_proper
                && [u, v]
                    .iter()
                    .all(|side| minimum_separators(model, shape).contains(side))
        }
        Class::Gamma => {
            let powers = shape.left().iter().chain(shape.right().iter());
            is_proper && !is_trivial && { powers }.all(|(_, power)| power == 1) && is_left()
        }
    }
}
