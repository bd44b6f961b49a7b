//! Writes batches in the notation, a shape on each line.
//!
//! A line is three pieces of text: the opening, the lane's edges, and the rest, which the whole
//! batch has in common. Vertices and edges are written from the highest down, so that U comes first.

use super::batch::Batch;
use super::lanes::Lanes;
use crate::shape::notation::{Printer, default_names};
use crate::shape::{Edge, Model, Shape, Vertex, VertexSet};
use rustc_hash::FxHashMap;
use std::ops::BitOr;

/// The most bytes of heads that one writer keeps.
const MAX_KEPT_BYTES: usize = 1 << 21;

/// The writer for the shapes of one skeleton.
pub(crate) struct Lines<'a> {
    /// For the skeleton with its vertices numbered backwards.
    printer: Printer<'a>,
    /// The opening and the edges of each lane that is kept, one after another.
    heads: String,
    /// By tail, where the head of each lane starts, and where the last ends.
    starts: FxHashMap<usize, Vec<u32>>,
}

fn mirror(shape: &Shape) -> impl Fn(Vertex) -> Vertex + Copy {
    move |vertex| shape.vertex_count() - 1 - vertex
}

impl<'a> Lines<'a> {
    /// For the shapes that differ from this one in their edges alone.
    pub(crate) fn new(model: &'a Model, shape: &Shape) -> Self {
        let mirror = mirror(shape);
        let types = (0..shape.vertex_count()).map(|vertex| shape.type_of(mirror(vertex)));
        let (left, right) = (shape.left().mapped(mirror), shape.right().mapped(mirror));
        let skeleton = Shape::assemble(types, Vec::new(), left, right);
        let names = default_names(&skeleton).into();
        Self {
            printer: Printer::new(&skeleton, names, VertexSet::EMPTY, model),
            heads: String::new(),
            starts: FxHashMap::default(),
        }
    }

    pub(crate) fn write(&mut self, batch: &Batch, text: &mut String) {
        let (printer, heads, mirror) = (&self.printer, &mut self.heads, mirror(batch.base));
        let opening = &printer.opening;
        let push_edges = |text: &mut String, edges: &[Edge]| {
            let backwards = edges.iter().rev();
            backwards.for_each(|edge| printer.push_edge(text, &edge.mapped(mirror)));
        };
        if heads.len() > MAX_KEPT_BYTES {
            heads.clear();
            self.starts.clear();
        }
        let starts = self.starts.entry(batch.tail.number).or_insert_with(|| {
            let mut starts = vec![heads.len() as u32];
            for lane in batch.tail.lanes(batch.slots) {
                heads.push_str(opening);
                push_edges(heads, &lane.edges);
                starts.push(heads.len() as u32);
            }
            starts
        });
        let mut rest = String::with_capacity(256);
        push_edges(&mut rest, batch.base.edges());
        rest.extend([&printer.closing, "\n"]);
        // Vertices of other types are in the opening already.
        let bare = batch.base.isolated() & batch.base.of_type(0);
        let untouched = |vertex| batch.lanes - batch.tail.touching(vertex);
        let with_isolated = bare.iter().map(untouched).fold(Lanes::NONE, Lanes::bitor);
        for lane in batch.lanes.iter() {
            let mut head = &heads[starts[lane] as usize..starts[lane + 1] as usize];
            // They go before all edges, since which edges are the lane's depends on the shard.
            if with_isolated.contains(lane) {
                text.push_str(opening);
                for vertex in bare.iter().filter(|&v| untouched(v).contains(lane)) {
                    text.extend([" ", printer.name(mirror(vertex))]);
                }
                head = &head[opening.len()..];
            }
            text.push_str(head);
            text.push_str(&rest);
        }
    }
}
