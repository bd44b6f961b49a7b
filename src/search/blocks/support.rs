//! The shapes on which a coefficient may be non-zero at one degree.

use super::Scheme;
use super::sketch::Sketch;
use crate::language::Expr;
use crate::number::Rational;
use crate::shape::{Edge, EdgeKind, IndexMode, Input, Shape, ShapeError, Vertex};
use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

/// The largest d, which is half the SoS degree.
pub(crate) const MAX_HALF_DEGREE: usize = 12;
/// The most shapes, up to the order of U and V, that are listed.
const MAX_SHAPES: usize = 300_000;
const MAX_INTERIOR: usize = 16;
const MAX_EDGE_LABEL: u32 = 16;
const MAX_POSSIBLE_EDGES: usize = 600;

/// How many shapes the threads extend before the limit is looked at again.
const SHAPES_IN_ROUND: usize = 512;

/// Why the method does not apply to a family.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum OutOfScope {
    #[error("the Johnson scheme needs one vertex type, and this family has {0}")]
    Types(usize),
    #[error("the rows hold no vertices, since the type has index = \"none\"")]
    NoRows,
    #[error(
        "the bias of the input `{0}` depends on the parameters, and the norm bounds need a constant one"
    )]
    Bias(String),
    #[error(
        "the coefficient does not show that shapes have boundedly many vertices at this degree; \
         a factor such as (count(vertices) <= {0}) would"
    )]
    Unbounded(usize),
    #[error(
        "the coefficient does not show that labels on `{0}` are at most {MAX_EDGE_LABEL}; \
         a factor such as all(e in edges: label(e) <= 2) would"
    )]
    Labels(String),
    #[error("the coefficient is zero on every shape of this degree")]
    Zero,
    #[error("the coefficient changes when a shape is {change}, as `{shape}` shows")]
    NotInvariant { change: &'static str, shape: String },
    #[error("the coefficient allows more than {0} {1} at this degree, which is the limit")]
    TooLarge(usize, &'static str),
    #[error(transparent)]
    Shape(#[from] ShapeError),
}

const TOO_MANY_SHAPES: OutOfScope = OutOfScope::TooLarge(MAX_SHAPES, "shapes");
const TOO_MANY_EDGES: OutOfScope =
    OutOfScope::TooLarge(MAX_POSSIBLE_EDGES, "different edges on one set of vertices");

/// Each proper shape with d vertices in U and in V on which `coefficient` is not seen to vanish,
/// once up to the order of U and V, with the size of its group.
///
/// That there are no others is read from the formula, so it holds for shapes of every size.
pub(crate) fn support(
    scheme: Scheme,
    coefficient: &Expr,
) -> Result<Vec<(Shape, Rational)>, OutOfScope> {
    check_model(scheme)?;
    let mut frames = Vec::new();
    for shared in 0..=scheme.d {
        for interior in 0..interior_bound(scheme, coefficient, shared)? {
            let frame = frame(scheme.d, shared, interior)?;
            let edges = possible_edges(scheme, coefficient, &frame)?;
            check_count(scheme, coefficient, &frame, &edges)?;
            frames.push((frame, edges));
        }
    }
    let (mut shapes, mut visited) = (Vec::new(), 0);
    for (frame, edges) in frames {
        let formed = |shape: Shape| (shape.canonical_unordered(), shape);
        let extensions = |shape: &Shape| {
            let optional = absent(shape, &edges);
            let vanishes = Sketch::extending(scheme.model, shape, &optional).vanishes(coefficient);
            let last = optional.into_iter().filter(|edge| comes_last(shape, edge));
            (!vanishes).then(|| {
                last.map(|edge| with_edge(shape, edge).map(formed))
                    .collect_vec()
            })
        };
        let mut level = vec![formed(frame)];
        while !level.is_empty() {
            let (mut next, mut seen) = (Vec::new(), FxHashSet::default());
            for round in level.chunks(SHAPES_IN_ROUND) {
                let larger: Vec<_> = round.par_iter().map(|own| extensions(&own.1)).collect();
                for (((class, group), shape), larger) in round.iter().zip(larger) {
                    let Some(larger) = larger else { continue };
                    for own in larger {
                        let (form, shape) = own?;
                        next.extend(seen.insert(form.0.clone()).then_some((form, shape)));
                    }
                    if shape.is_proper() {
                        shapes.push((class.clone(), group.clone().into()));
                    }
                }
                if visited + next.len() > MAX_SHAPES {
                    return Err(TOO_MANY_SHAPES);
                }
            }
            visited += next.len();
            level = next;
        }
    }
    Ok(shapes)
}

fn check_model(scheme: Scheme) -> Result<(), OutOfScope> {
    let is_sparse =
        |kind: &&EdgeKind| matches!(&kind.input, Input::Bernoulli(p) if !p.is_constant());
    match (
        &scheme.model.types[..],
        scheme.model.kinds.iter().find(is_sparse),
    ) {
        ([only], _) if only.index == IndexMode::None => Err(OutOfScope::NoRows),
        ([_], Some(kind)) => Err(OutOfScope::Bias(kind.name.clone())),
        ([_], None) => Ok(()),
        (types, _) => Err(OutOfScope::Types(types.len())),
    }
}

/// The shape without edges whose indices have d vertices each.
fn frame(d: usize, shared: usize, interior: usize) -> Result<Shape, ShapeError> {
    let index = |start: Vertex| (start..start + d).map(|vertex| (vertex, 1));
    let types = vec![0; 2 * d - shared + interior];
    Shape::new(&types, [], index(0), index(d - shared))
}

/// A number of interior vertices from which on the coefficient is zero.
fn interior_bound(scheme: Scheme, coefficient: &Expr, shared: usize) -> Result<usize, OutOfScope> {
    let frame = frame(scheme.d, shared, 0)?;
    let vanishes = |&from: &usize| {
        Sketch::with_many_vertices(scheme.model, &frame, from).vanishes(coefficient)
    };
    (0..=MAX_INTERIOR + 1)
        .find(vanishes)
        .ok_or_else(|| match vanishes(&(u32::MAX as usize)) {
            true => OutOfScope::TooLarge(MAX_INTERIOR, "interior vertices"),
            false => OutOfScope::Unbounded(2 * scheme.d),
        })
}

/// The labelled edges on a frame that the coefficient does not rule out.
fn possible_edges(
    scheme: Scheme,
    coefficient: &Expr,
    frame: &Shape,
) -> Result<Vec<Edge>, OutOfScope> {
    let mut edges = Vec::new();
    for (id, kind) in scheme.model.kinds.iter().enumerate() {
        let is_last = |&label: &u32| {
            Sketch::with_large_label(scheme.model, frame, id, label + 1).vanishes(coefficient)
                || label == 1 && !kind.input.has_labels()
        };
        let labels = (0..=MAX_EDGE_LABEL)
            .find(is_last)
            .ok_or_else(|| OutOfScope::Labels(kind.name.clone()))?;
        let types = frame.types().collect_vec();
        for label in 1..=labels {
            kind.each_entry(&types, &mut Vec::new(), &mut |ends| {
                edges.push(Edge::new(scheme.model, id, ends.iter().copied(), label));
                (edges.len() <= MAX_POSSIBLE_EDGES)
                    .then_some(())
                    .ok_or(TOO_MANY_EDGES)
            })?;
        }
    }
    let mut possible = Vec::new();
    for &edge in &edges {
        let shape = with_edge(frame, edge)?;
        if !Sketch::extending(scheme.model, &shape, &absent(&shape, &edges)).vanishes(coefficient) {
            possible.push(edge);
        }
    }
    Ok(possible)
}

/// Refuses at once if the listing would have to go through every subset of too many edges.
fn check_count(
    scheme: Scheme,
    coefficient: &Expr,
    frame: &Shape,
    edges: &[Edge],
) -> Result<(), OutOfScope> {
    let full = frame.with_edges(edges.iter().copied().filter(|edge| edge.label() == 1))?;
    let subsets = num_bigint::BigUint::from(1u8) << full.edges().len();
    let is_large = subsets > frame.canonical_unordered().1 * MAX_SHAPES;
    if is_large && !Sketch::extending(scheme.model, &full, &[]).vanishes(coefficient) {
        Err(TOO_MANY_SHAPES)
    } else {
        Ok(())
    }
}

fn absent(shape: &Shape, edges: &[Edge]) -> Vec<Edge> {
    let is_absent = |edge: &&Edge| !shape.edges().iter().any(|present| present.same_entry(edge));
    edges.iter().filter(is_absent).copied().collect()
}

fn with_edge(shape: &Shape, edge: Edge) -> Result<Shape, ShapeError> {
    shape.with_edges(shape.edges().iter().copied().chain([edge]))
}

/// Whether `new` would have the highest rank among the edges, once added. Ranks do not depend on
/// the numbering, so every shape is reached by such a step, and few are reached twice.
fn comes_last(shape: &Shape, new: &Edge) -> bool {
    let rank = |edge: &Edge| -> u64 {
        let rank_of_end = |end: Vertex| {
            let added =
                new.ends().filter(|&other| other == end).count() as u64 * u64::from(new.label());
            let role = 2 * u64::from(shape.u().contains(end)) + u64::from(shape.v().contains(end));
            (4 * (shape.degree(end) + added) + role).pow(2)
        };
        edge.ends().map(rank_of_end).sum()
    };
    let highest = rank(new);
    shape.edges().iter().all(|edge| rank(edge) <= highest)
}
