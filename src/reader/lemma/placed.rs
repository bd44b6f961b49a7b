//! A shape where it is laid out.

use crate::kernel::lemma::{Amount, Network, Set, VertexAmount};

/// A shape, as sets of the common vertices and edges.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Placed {
    pub vertices: Set,
    pub u: Set,
    pub v: Set,
    pub edges: Set,
    /// The edges of multiplicity one, which are those that the norm bound sees.
    pub single: Set,
    /// The parts that its edges come from.
    pub parts: Vec<usize>,
    /// Whether it is cut out of a shape, and so has only some of those parts' edges.
    pub is_piece: bool,
    /// Whether U, and whether V, may have powers above 1. A separator at which a shape is cut has none.
    pub powered: [bool; 2],
}

impl Placed {
    pub(crate) fn transposed(mut self) -> Self {
        std::mem::swap(&mut self.u, &mut self.v);
        self.powered.reverse();
        self
    }

    /// U and V, each with whether it may have powers above 1.
    pub(crate) fn indices(&self) -> [(&Set, bool); 2] {
        [(&self.u, self.powered[0]), (&self.v, self.powered[1])]
    }

    /// A vertex's degree in it, its power, or their sum.
    pub(crate) fn amount(&self, degree: bool, power: bool) -> Amount {
        let indices = self.indices().into_iter().filter(|_| power);
        let indices = indices.map(|(index, own)| (index.clone(), own)).collect();
        let mut amount = VertexAmount::power(indices);
        if degree {
            (amount.parts, amount.among) = (self.parts.clone(), self.share());
        }
        Amount::OfVertex(amount)
    }

    /// Which edges of its parts it has.
    pub(crate) fn share(&self) -> Set {
        if self.is_piece {
            self.edges.clone()
        } else {
            Set::ALL
        }
    }

    pub(crate) fn interior(&self) -> Set {
        &self.vertices - &(&self.u | &self.v)
    }

    pub(crate) fn network(&self, edges: &Set) -> Network {
        Network {
            sources: self.u.clone(),
            edges: edges.clone(),
            sinks: self.v.clone(),
        }
    }

    /// What its left part, and that of its transpose, leave between their separators.
    pub(crate) fn middle_part(&self, left: Placed, right: Placed) -> Self {
        let outside = &(&left.vertices - &left.v) | &(&right.vertices - &right.v);
        let edges = &self.edges - &(&left.edges | &right.edges);
        Self {
            vertices: &self.vertices - &outside,
            u: left.v,
            v: right.v,
            single: &self.single & &edges,
            edges,
            parts: self.parts.clone(),
            is_piece: true,
            powered: [false; 2],
        }
    }

    /// The shape that `parts` make together, in order.
    pub(crate) fn glued(parts: &[Placed]) -> Option<Self> {
        let (first, last) = (parts.first()?, parts.last()?);
        if parts.len() == 1 {
            return Some(first.clone());
        }
        let alone = |i: usize| &parts[i].single - &Set::union(others(parts, i).map(|p| &p.edges));
        Some(Self {
            vertices: Set::union(parts.iter().map(|part| &part.vertices)),
            u: first.u.clone(),
            v: last.v.clone(),
            edges: Set::union(parts.iter().map(|part| &part.edges)),
            single: Set::Union((0..parts.len()).map(alone).collect()),
            parts: parts.iter().flat_map(|part| part.parts.clone()).collect(),
            is_piece: false,
            powered: [true; 2],
        })
    }
}

pub(crate) fn others(parts: &[Placed], but: usize) -> impl Iterator<Item = &Placed> {
    parts[..but].iter().chain(&parts[but + 1..])
}
