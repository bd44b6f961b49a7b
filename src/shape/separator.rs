//! Minimum separators, and the classes of shapes that they define (PR 7.53-7.62).

use super::flow::nearest_cut;
use super::{Edge, Index, NamedShape, Shape, Vertex, VertexSet, Weights};
use crate::number::NumberError;
use indexmap::IndexSet;
use itertools::Itertools;

/// α = σ∘τ∘σ'ᵀ, cut at the leftmost and rightmost minimum separators (PR 7.58).
///
/// The edges inside a separator go to the middle part.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Decomposition<S = Shape> {
    pub leftmost: VertexSet,
    pub rightmost: VertexSet,
    /// σ.
    pub left: S,
    /// τ.
    pub middle: S,
    /// σ'ᵀ.
    pub right: S,
}

impl Shape {
    /// The minimum separator of `from` and `to` that separates `from` from every other one.
    #[inline]
    pub(crate) fn leftmost_between(
        &self,
        from: VertexSet,
        to: VertexSet,
        weights: &Weights,
    ) -> Result<VertexSet, NumberError> {
        nearest_cut(self, [from, to, VertexSet::EMPTY], weights)
    }

    /// The leftmost minimum separator (PR 7.53).
    #[inline]
    pub(crate) fn leftmost(&self, weights: &Weights) -> Result<VertexSet, NumberError> {
        self.leftmost_between(self.u(), self.v(), weights)
    }

    /// The rightmost minimum separator (PR 7.53).
    #[inline]
    pub(crate) fn rightmost(&self, weights: &Weights) -> Result<VertexSet, NumberError> {
        self.leftmost_between(self.v(), self.u(), weights)
    }

    /// Each minimum separator once, starting with the leftmost. There may be exponentially many.
    pub(crate) fn minimum_separators<'a>(
        &'a self,
        weights: &'a Weights,
    ) -> impl Iterator<Item = Result<VertexSet, NumberError>> + 'a {
        // A pending part of the search: the separators that hold `kept` and lie beyond `passed`.
        let mut pending = vec![(VertexSet::EMPTY, VertexSet::EMPTY)];
        let mut minimum = None;
        std::iter::from_fn(move || {
            while let Some((passed, kept)) = pending.pop() {
                let from = self.u() | self.neighbourhood(passed);
                let cut = match nearest_cut(self, [from, self.v(), passed | kept], weights) {
                    Ok(cut) => cut,
                    Err(error) => return Some(Err(error)),
                };
                let counts = self.counts(cut | kept);
                if *minimum.get_or_insert_with(|| counts.clone()) != counts {
                    continue;
                }
                // Any other separator here leaves out a first vertex of this one, and lies beyond it.
                let behind = passed | self.reach_avoiding(from, cut | kept);
                for vertex in cut - self.v() {
                    pending.push((
                        behind | VertexSet::single(vertex),
                        kept | cut & (VertexSet::first(vertex) | self.v()),
                    ));
                }
                return Some(Ok(cut | kept));
            }
            None
        })
    }

    /// The sets in one component of α − (U ∩ V) that separate its U from its V and have no vertex
    /// to spare, from left to right. `None` if they are more than `most`.
    pub(crate) fn minimal_separators(
        &self,
        component: VertexSet,
        most: usize,
    ) -> Option<Vec<VertexSet>> {
        let (u, v) = (self.u() & component, self.v() & component);
        let outside = self.vertices() - component;
        // The vertices of `wall` that V reaches are the separator nearest to U beyond it.
        let nearest = |wall: VertexSet| self.reach(v, wall | outside) & wall;
        let mut found = IndexSet::from([nearest(u)]);
        let mut next = 0;
        while let Some(&separator) = found.get_index(next) {
            next += 1;
            for vertex in separator - v {
                let wall =
                    (separator | self.neighbours(vertex) & component) - VertexSet::single(vertex);
                found.insert(nearest(wall));
            }
            if found.len() > most {
                return None;
            }
        }
        Some(found.into_iter().collect())
    }

    /// Proper, with V as its only minimum separator, no edge inside V, and every vertex outside V
    /// reached from U avoiding V (PR 7.62).
    pub(crate) fn is_left(&self, weights: &Weights) -> Result<bool, NumberError> {
        let v = self.v();
        Ok(self.reach_avoiding(self.u(), v) | v == self.vertices()
            && !self.edges().iter().any(|edge| edge.vertices().is_subset(v))
            && self.is_proper()
            && self.leftmost(weights)? == v)
    }

    /// Proper, with U and V both minimum separators (PR 7.62).
    pub(crate) fn is_middle(&self, weights: &Weights) -> Result<bool, NumberError> {
        Ok(self.counts(self.u()) == self.counts(self.v())
            && self.is_proper()
            && self.leftmost(weights)? == self.u())
    }

    /// A non-trivial left shape whose indices have power 1.
    pub(crate) fn is_gamma(&self, weights: &Weights) -> Result<bool, NumberError> {
        let mut members = self.left().iter().chain(self.right().iter());
        let is_multilinear = members.all(|(_, power)| power == 1);
        Ok(is_multilinear && !self.is_trivial() && self.is_left(weights)?)
    }

    /// The left, middle and right parts (PR 7.58).
    pub(crate) fn decompose(&self, weights: &Weights) -> Result<Decomposition, NumberError> {
        self.cut(weights, |part, _| part)
    }

    /// One of them, for less work.
    pub(crate) fn part(&self, part: Part, weights: &Weights) -> Result<Self, NumberError> {
        let separators = match part {
            Part::Left => [self.leftmost(weights)?; 2],
            Part::Middle => [self.leftmost(weights)?, self.rightmost(weights)?],
            Part::Right => [self.rightmost(weights)?; 2],
        };
        Ok(self.cut_out(part, separators).0)
    }

    /// A part with the set of its vertices. It has the edges among these that touch those of its own.
    fn cut_out(&self, part: Part, [leftmost, rightmost]: [VertexSet; 2]) -> (Self, VertexSet) {
        let before = || self.reach_avoiding(self.u(), leftmost);
        let after = || self.reach_avoiding(self.v(), rightmost);
        let first = || self.ordered(leftmost, [self.left(), self.right()]);
        let last = || self.ordered(rightmost, [self.right(), self.left()]);
        let between = || self.vertices() - before() - after();
        let (own, left, right) = match part {
            Part::Left => (before(), self.left(), &first()),
            Part::Middle => (between(), &first(), &last()),
            Part::Right => (after(), &last(), self.right()),
        };
        let all = own | left.set() | right.set();
        let is_kept = |edge: &Edge| edge.vertices().intersects(own);
        (self.restricted(all, is_kept, left, right), all)
    }

    /// A separator as an index. PR take all its orders at once; this one depends on no numbering, so
    /// isomorphic shapes have isomorphic parts, and a middle shape, or a left one with U ≠ V, is its own part.
    fn ordered(&self, separator: VertexSet, [near, far]: [&Index; 2]) -> Index {
        let is_far = separator == far.set() && separator != near.set();
        let (first, second) = if is_far { (far, near) } else { (near, far) };
        let has_ties = (separator & self.interior()).len() > 1;
        let labelling = has_ties.then(|| self.labelling());
        let place = |&vertex: &Vertex| match (first.position(vertex), second.position(vertex)) {
            (Some(place), _) => (0, place),
            (None, None) => (1, labelling.as_ref().map_or(0, |own| own.position(vertex))),
            (None, Some(place)) => (2, place),
        };
        Index::of_vertices(self, separator.iter().sorted_by_key(place))
    }

    /// `finish` gets each part with the set of its vertices in this shape.
    fn cut<S>(
        &self,
        weights: &Weights,
        finish: impl Fn(Shape, VertexSet) -> S,
    ) -> Result<Decomposition<S>, NumberError> {
        let (leftmost, rightmost) = (self.leftmost(weights)?, self.rightmost(weights)?);
        let [left, middle, right] = [Part::Left, Part::Middle, Part::Right].map(|part| {
            let (shape, vertices) = self.cut_out(part, [leftmost, rightmost]);
            finish(shape, vertices)
        });
        Ok(Decomposition {
            leftmost,
            rightmost,
            left,
            middle,
            right,
        })
    }
}

/// One of the three shapes that the leftmost and rightmost minimum separators cut a shape into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Part {
    Left,
    Middle,
    Right,
}

impl NamedShape {
    /// The left, middle and right parts, whose vertices keep their names.
    pub(crate) fn decompose(&self, weights: &Weights) -> Result<Decomposition<Self>, NumberError> {
        self.shape.cut(weights, |shape, vertices| Self {
            shape,
            names: vertices
                .iter()
                .map(|vertex| self.names[vertex].clone())
                .collect(),
        })
    }
}
