//! The separators that hold the most edges for their size, which the p-biased bound chooses among.

use super::{KindId, Model, Shape, Vertex, VertexSet};
use crate::number::NumberError;
use itertools::Itertools;
use smallvec::{SmallVec, smallvec};
use std::cell::RefCell;

/// The most vertices whose subsets may be tried.
const MAX_VERTICES_TRIED: usize = 22;

/// With fewer vertices to choose from, a search is about as quick as a look-up.
const WORTH_REMEMBERING: usize = 8;

/// A number of edges for each kind.
pub(super) type EdgeCounts = SmallVec<[i64; 2]>;

/// Separators, each with the edges inside it.
type Densest = Vec<(VertexSet, EdgeCounts)>;

/// A vertex outside U ∩ V, which a separator may hold or not.
struct Choice {
    vertex: Vertex,
    /// What it adds to the number that stands for the counts by type.
    step: usize,
    /// The edges whose other ends are all higher, or in U ∩ V.
    edges: Vec<(KindId, VertexSet)>,
}

struct Search<'a> {
    shape: &'a Shape,
    /// The edges inside the set at hand.
    inside: EdgeCounts,
    /// By the counts of vertices, the separators that none so far has beaten.
    best: Vec<Densest>,
}

impl Shape {
    /// One separator, with the edges inside it, for each count of vertices by type and of inside
    /// edges by kind, but for those that another with as many vertices beats in every kind.
    pub(super) fn densest_separators(&self, model: &Model) -> Result<Densest, NumberError> {
        thread_local! {
            /// The answer does not depend on the weights, and each case of them asks again.
            static LAST: RefCell<Option<((Shape, usize), Densest)>> = const { RefCell::new(None) };
        }
        let free = self.vertices() - self.shared();
        if free.len() > MAX_VERTICES_TRIED {
            return Err(NumberError::TooLarge("the number of separators"));
        } else if free.len() < WORTH_REMEMBERING {
            return Ok(self.search_separators(model, free));
        }
        let question = (self.clone(), model.kinds.len());
        Ok(LAST.with_borrow_mut(|last| {
            last.take_if(|(asked, _)| *asked != question);
            let (_, answer) =
                last.get_or_insert_with(|| (question, self.search_separators(model, free)));
            answer.clone()
        }))
    }

    fn search_separators(&self, model: &Model, free: VertexSet) -> Densest {
        let (mut steps, mut counts) = (vec![0; model.types.len()], 1);
        for (vertex_type, count) in self.counts(free).iter() {
            steps[vertex_type] = counts;
            counts *= count as usize + 1;
        }
        let choice = |vertex| Choice {
            vertex,
            step: steps[self.type_of(vertex)],
            edges: Vec::new(),
        };
        let mut choices = free.iter().map(choice).collect_vec();
        let mut search = Search {
            shape: self,
            inside: smallvec![0; model.kinds.len()],
            best: vec![Vec::new(); counts],
        };
        for edge in self.edges() {
            match (edge.vertices() & free).lowest() {
                Some(lowest) => (choices[(free & VertexSet::first(lowest)).len()].edges)
                    .push((edge.kind(), edge.vertices())),
                None => search.inside[edge.kind()] += 1,
            }
        }
        search.choose(&choices, self.shared(), 0);
        search.best.into_iter().flatten().sorted().collect()
    }
}

impl Search<'_> {
    /// Tries `set` with each subset of `choices`, in increasing order.
    fn choose(&mut self, choices: &[Choice], set: VertexSet, counts: usize) {
        let reaches = |known: &EdgeCounts| known.iter().zip(&self.inside).all(|(a, b)| a >= b);
        if !self.best[counts].iter().any(|(_, known)| reaches(known)) {
            self.consider(set, counts);
        }
        for (place, choice) in choices.iter().enumerate() {
            let larger = set | VertexSet::single(choice.vertex);
            self.count(choice, larger, 1);
            self.choose(&choices[..place], larger, counts + choice.step);
            self.count(choice, larger, -1);
        }
    }

    #[inline]
    fn count(&mut self, choice: &Choice, set: VertexSet, sign: i64) {
        let inside = self.inside.as_mut_slice();
        for &(kind, ends) in &choice.edges {
            inside[kind] += sign * i64::from(ends.is_subset(set));
        }
    }

    fn consider(&mut self, set: VertexSet, counts: usize) {
        if self.shape.is_separator(set) {
            let best = &mut self.best[counts];
            best.retain(|(_, known)| known.iter().zip(&self.inside).any(|(a, b)| a > b));
            best.push((set, self.inside.clone()));
        }
    }
}
