//! Shapes: notation, canonical forms, separators and norms.

pub mod brute;
mod canonical;
mod command;
mod menger;
pub mod models;
mod norms;
mod notation;
mod separators;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, subsequence};
use shapeproof::shape::{Model, Shape};
use std::sync::LazyLock;

static MODELS: LazyLock<Vec<Model>> = LazyLock::new(models::all);

/// Any shape of any of the test models, improper ones too.
fn any_shape(max_vertices: usize) -> impl Strategy<Value = (&'static Model, Shape)> {
    (0..MODELS.len()).prop_flat_map(move |model| {
        let model = &MODELS[model];
        shape_of(model, max_vertices).prop_map(move |shape| (model, shape))
    })
}

fn shape_of(model: &Model, max_vertices: usize) -> impl Strategy<Value = Shape> {
    vec(0..model.types.len(), 0..=max_vertices).prop_flat_map(move |types| {
        let size = types.len();
        let side = || {
            let vertices =
                subsequence((0..size).collect::<Vec<_>>(), 0..=size.div_ceil(2)).prop_shuffle();
            (vertices, vec(prop_oneof![4 => Just(1), 1 => Just(2)], size))
        };
        let edges = vec((any::<Index>(), 1..3u32), 0..=2 * size);
        (edges, side(), side()).prop_map(move |(edges, left, right)| {
            let entries = brute::entries(model, &types);
            let edges = edges
                .iter()
                .filter(|_| !entries.is_empty())
                .map(|(entry, label)| {
                    let edge = entry.get(&entries);
                    edge.with_label(if model.kinds[edge.kind()].input.has_labels() {
                        *label
                    } else {
                        1
                    })
                });
            Shape::new(
                &types,
                edges,
                left.0.into_iter().zip(left.1),
                right.0.into_iter().zip(right.1),
            )
            .unwrap()
        })
    })
}

fn shape(model: &Model, text: &str) -> Shape {
    Shape::parse(text, model).unwrap_or_else(|error| panic!("{error} in {text}"))
}
