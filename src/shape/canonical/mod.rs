//! Canonical forms and automorphisms (PR 7.38).

mod partition;
mod search;

pub(super) use partition::mix;
pub(super) use search::{
    Automorphisms, Labelling, Permutation, are_twins, keeps_edges, transposition,
};

use super::{MAX_VERTICES, Shape, Vertex};
use num_bigint::BigUint;

impl Shape {
    /// The one numbered shape that stands for all shapes isomorphic to this one.
    ///
    /// Its vertices run through U, then the interior, then the rest of V.
    pub(crate) fn canonical(&self) -> Self {
        self.relabelled(&self.labelling())
    }

    /// |Aut α|: the number of permutations of the vertices that fix U and V position by position,
    /// and keep types and labelled edges.
    pub(crate) fn automorphisms(&self) -> BigUint {
        self.labelling().group_order()
    }

    /// [`canonical`](Self::canonical) and [`automorphisms`](Self::automorphisms) from one search.
    pub(crate) fn canonical_form(&self) -> (Self, BigUint) {
        let labelling = self.labelling();
        (self.relabelled(&labelling), labelling.group_order())
    }

    /// The canonical form and the number of automorphisms when each tuple of U and of V may also
    /// be reordered.
    pub(crate) fn canonical_unordered(&self) -> (Self, BigUint) {
        let (shape, labelling) = self.unordered_u(|vertex| self.right().power(vertex));
        let (left, right) = (shape.left().clone(), shape.right().clone().sorted());
        let order = labelling.group_order();
        (shape.with_known_indices(left, right), order)
    }

    /// The canonical form when each tuple of U may be reordered, but those of V may not.
    pub(crate) fn canonical_but_for_u(&self) -> Self {
        let place = |vertex| self.right().position(vertex).map_or(0, |at| at as u32 + 1);
        self.unordered_u(place).0
    }

    /// Vertices of V may change places only if `in_v` agrees on them. It is 0 outside V.
    fn unordered_u(&self, in_v: impl Fn(Vertex) -> u32) -> (Self, Labelling) {
        let labelling = Labelling::new(self, |vertex| {
            let (left, right) = (self.left().power(vertex), in_v(vertex));
            (left == 0, right != 0, self.type_of(vertex), left, right)
        });
        let shape = self.relabelled(&labelling);
        let (left, right) = (shape.left().clone().sorted(), shape.right().clone());
        (shape.with_known_indices(left, right), labelling)
    }

    /// Whether the two are the same up to the numbers of their vertices (PR 7.38).
    pub(crate) fn is_isomorphic(&self, other: &Self) -> bool {
        self.vertex_count() == other.vertex_count()
            && self.edges().len() == other.edges().len()
            && self.canonical() == other.canonical()
    }

    pub(super) fn labelling(&self) -> Labelling {
        // One number compares faster than a pair.
        let colour = |vertex| match (self.left().position(vertex), self.right().position(vertex)) {
            (Some(place), _) => place,
            (None, None) => MAX_VERTICES + self.type_of(vertex),
            (None, Some(place)) => 2 * MAX_VERTICES + place,
        };
        Labelling::new(self, colour)
    }

    fn relabelled(&self, labelling: &Labelling) -> Self {
        self.renumbered(labelling.vertices(), |vertex| labelling.position(vertex))
    }
}
