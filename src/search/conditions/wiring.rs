//! Joins vertices of given degrees by given edges, as Havel and Hakimi do, with some backtracking.

use super::plans::Plan;
use crate::kernel::counting::Role;
use crate::shape::{Edge, Model, Shape, Vertex, VertexSet};
use itertools::Itertools;
use std::cmp::Reverse;

/// The most ends that one search places, beyond those that a shape has.
const MAX_DETOURS: usize = 300;

impl Plan {
    /// A few shapes with these vertices and edges. Where labels allow it, two edges may become
    /// one entry.
    pub(super) fn shapes(&self, model: &Model) -> Vec<Shape> {
        let kinds = self.edges.iter().map(|&(kind, _)| &model.kinds[kind]);
        let ends: usize = kinds.clone().map(|kind| kind.ends.len()).sum();
        let has_labels = kinds.clone().any(|kind| kind.input.has_labels());
        let attempt = |merges: bool| {
            let mut wiring = Wiring {
                model,
                plan: self,
                merges,
                spare: self.vertices.iter().map(|own| own.degree).collect(),
                edges: Vec::new(),
                steps: ends + MAX_DETOURS,
                wanted: if self.edges.len() <= 6 { 4 } else { 1 },
                found: Vec::new(),
            };
            wiring.extend(&mut Vec::new());
            wiring.found
        };
        // One edge with a label reads better than several, but in a large shape the edges must spread.
        let (is_small, mut shapes) = (self.edges.len() <= 2, Vec::new());
        for merges in [is_small, !is_small] {
            if (has_labels || !merges) && (is_small || shapes.is_empty()) {
                shapes.extend(attempt(merges));
            }
        }
        shapes.into_iter().unique().collect()
    }
}

struct Wiring<'a> {
    model: &'a Model,
    plan: &'a Plan,
    merges: bool,
    /// The degree that each vertex still lacks.
    spare: Vec<u32>,
    edges: Vec<Edge>,
    steps: usize,
    wanted: usize,
    found: Vec<Shape>,
}

impl Wiring<'_> {
    /// Places the next end of the edge that has `ends` so far.
    fn extend(&mut self, ends: &mut Vec<Vertex>) {
        let Some(&(id, label)) = self.plan.edges.get(self.edges.len()) else {
            let shape = self
                .shape()
                .filter(|new| !self.found.iter().any(|old| old.is_isomorphic(new)));
            return self.found.extend(shape);
        };
        let kind = &self.model.kinds[id];
        let Some(&t) = kind.ends.get(ends.len()) else {
            let edge = Edge::new(self.model, id, ends.iter().copied(), label);
            if self.merges && kind.input.has_labels()
                || !self.edges.iter().any(|own| own.same_entry(&edge))
            {
                self.edges.push(edge);
                self.extend(&mut Vec::new());
                self.edges.pop();
            }
            return;
        };
        // Joining what is apart makes one long cycle in place of many short ones.
        let joined = self.joined(ends);
        let fits = |&v: &Vertex| {
            self.plan.vertices[v].vertex_type == t
                && self.spare[v] >= label
                && (kind.diagonal || !ends.contains(&v))
        };
        let choices = (0..self.spare.len()).filter(fits);
        for v in choices.sorted_by_key(|&v| (Reverse(self.spare[v]), joined.contains(v))) {
            if self.steps == 0 || self.found.len() >= self.wanted {
                return;
            }
            self.steps -= 1;
            self.spare[v] -= label;
            ends.push(v);
            self.extend(ends);
            ends.pop();
            self.spare[v] += label;
        }
    }

    fn joined(&self, ends: &[Vertex]) -> VertexSet {
        let mut joined: VertexSet = ends.iter().copied().collect();
        loop {
            let all = self.edges.iter().map(Edge::vertices);
            let touching = all.filter(|own| own.intersects(joined));
            let more = touching.fold(joined, |all, own| all | own);
            if std::mem::replace(&mut joined, more) == more {
                return joined;
            }
        }
    }

    fn shape(&self) -> Option<Shape> {
        let mut edges: Vec<Edge> = Vec::new();
        for edge in &self.edges {
            match edges.iter_mut().find(|own| own.same_entry(edge)) {
                Some(own) => *own = own.with_label(own.label() + edge.label()),
                None => edges.push(*edge),
            }
        }
        let [u, v] = [Role::in_u, Role::in_v].map(|holds| {
            let vertices = self.plan.vertices.iter();
            vertices.positions(move |v| holds(v.role)).map(|v| (v, 1))
        });
        Shape::new(&self.plan.types(), edges, u, v).ok()
    }
}
