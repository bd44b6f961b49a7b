//! Writes batches in the notation, a shape on each line.
//!
//! A line is three pieces of text: the opening, the lane's edges, and the rest, which the whole
//! batch has in common. Vertices and edges are written from the highest down, so that U comes first.

use super::batch::Batch;
use super::lanes::Lanes;
use crate::shape::notation::{Printer, default_names};
use crate::shape::{Edge, Model, Shape, Vertex, VertexSet};
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::ops::BitOr;

/// The most bytes of heads that one writer keeps.
const MAX_KEPT_BYTES: usize = 1 << 21;

/// The writer for the shapes of one skeleton. It costs nothing until it is used.
pub(crate) struct Lines<'a> {
    model: &'a Model,
    skeleton: &'a Shape,
    writer: Option<Writer<'a>>,
}

struct Writer<'a> {
    /// For the skeleton with its vertices numbered backwards.
    printer: Printer<'a>,
    opening: String,
    closing: String,
    /// The opening and the edges of each lane that is kept, one after another.
    heads: String,
    /// By tail, where the head of each lane starts, and where the last ends.
    starts: FxHashMap<usize, Vec<u32>>,
}

impl<'a> Lines<'a> {
    pub(crate) fn new(model: &'a Model, skeleton: &'a Shape) -> Self {
        Self {
            model,
            skeleton,
            writer: None,
        }
    }

    pub(crate) fn write(&mut self, batch: &Batch, text: &mut String) {
        let skeleton = self.skeleton;
        let mirror = |vertex: Vertex| skeleton.vertex_count() - 1 - vertex;
        let Writer {
            printer,
            opening,
            closing,
            heads,
            starts,
        } = self
            .writer
            .get_or_insert_with(|| Writer::new(self.model, skeleton, mirror));
        let push_edges = |text: &mut String, edges: &[Edge]| {
            let backwards = edges.iter().rev();
            backwards.for_each(|edge| printer.push_edge(text, &edge.mapped(mirror)));
        };
        if heads.len() > MAX_KEPT_BYTES {
            heads.clear();
            starts.clear();
        }
        let starts = starts.entry(batch.tail.number).or_insert_with(|| {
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
        rest.push_str(closing);
        // Vertices of other types are in the opening already.
        let bare = batch.base.isolated() & skeleton.of_type(0);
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

impl<'a> Writer<'a> {
    fn new(model: &'a Model, skeleton: &Shape, mirror: impl Fn(Vertex) -> Vertex + Copy) -> Self {
        let types = (0..skeleton.vertex_count()).map(|vertex| skeleton.type_of(mirror(vertex)));
        let shape = Shape::assemble(
            types,
            Vec::new(),
            skeleton.left().mapped(mirror),
            skeleton.right().mapped(mirror),
        );
        let names = default_names(&shape);
        let printer = Printer::new(Cow::Owned(shape), names.into(), model);
        Self {
            opening: printer.opening(VertexSet::EMPTY),
            closing: printer.closing() + "\n",
            printer,
            heads: String::new(),
            starts: FxHashMap::default(),
        }
    }
}
