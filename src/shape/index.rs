//! The indices U and V of a shape (PR 7.27-7.33).

use super::{Shape, ShapeError, TypeCounts, TypeId, Vertex, VertexSet};
use itertools::Itertools;
use num_bigint::BigUint;
use smallvec::SmallVec;

/// An index: distinct vertices with powers, in one tuple per (type, power) (PR 7.30).
///
/// The tuples are laid end to end in order of type and then power, so equivalent indices match
/// position by position.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Index {
    entries: SmallVec<[Entry; 4]>,
    set: VertexSet,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Entry {
    vertex_type: u8,
    power: u32,
    vertex: u8,
}

impl Entry {
    fn piece(&self) -> (TypeId, u32) {
        (self.vertex_type.into(), self.power)
    }
}

impl Index {
    /// Groups `(vertex, power)` pairs by type and power, keeping their order within a group.
    pub(super) fn new(
        types: &[TypeId],
        members: impl IntoIterator<Item = (Vertex, u32)>,
    ) -> Result<Self, ShapeError> {
        let mut index = Self::default();
        for (vertex, power) in members {
            let &vertex_type = types.get(vertex).ok_or(ShapeError::UnknownVertex)?;
            if index.set.contains(vertex) {
                return Err(ShapeError::RepeatedInIndex);
            }
            if power == 0 {
                return Err(ShapeError::Zero);
            }
            index.set.insert(vertex);
            index.entries.push(Entry {
                vertex_type: vertex_type as u8,
                power,
                vertex: vertex as u8,
            });
        }
        index.entries.sort_by_key(Entry::piece);
        Ok(index)
    }

    /// Distinct vertices, each with power 1, in the given order within each type.
    pub(super) fn of_vertices(shape: &Shape, vertices: impl Iterator<Item = Vertex>) -> Self {
        let entry = |vertex| Entry {
            vertex_type: shape.type_of(vertex) as u8,
            power: 1,
            vertex: vertex as u8,
        };
        let mut entries: SmallVec<[Entry; 4]> = vertices.map(entry).collect();
        entries.sort_by_key(Entry::piece);
        let set = entries.iter().map(|own| Vertex::from(own.vertex)).collect();
        Self { entries, set }
    }

    /// Each way to reorder the tuples.
    pub(super) fn orders(&self) -> impl Iterator<Item = Self> + Clone {
        let tuples = self.entries.chunk_by(|a, b| a.piece() == b.piece());
        let orders = tuples.map(|tuple| tuple.iter().permutations(tuple.len()));
        orders.multi_cartesian_product().map(|tuples| Self {
            entries: tuples.into_iter().flatten().copied().collect(),
            set: self.set,
        })
    }

    /// The same index with each tuple in order of vertex number.
    pub(super) fn sorted(mut self) -> Self {
        self.entries.sort_unstable();
        self
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    #[inline]
    pub(crate) fn set(&self) -> VertexSet {
        self.set
    }

    /// Each vertex with its power, in order of position.
    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = (Vertex, u32)> + Clone + '_ {
        self.entries
            .iter()
            .map(|entry| (entry.vertex.into(), entry.power))
    }

    /// The vertices in order of position.
    pub(crate) fn vertices(&self) -> impl ExactSizeIterator<Item = Vertex> + Clone + '_ {
        self.iter().map(|(vertex, _)| vertex)
    }

    #[inline]
    pub(super) fn position(&self, vertex: Vertex) -> Option<usize> {
        self.vertices().position(|member| member == vertex)
    }

    /// The power of a vertex in this index, or 0 if it is not here.
    #[inline]
    pub(crate) fn power(&self, vertex: Vertex) -> u32 {
        self.iter()
            .find(|&(member, _)| member == vertex)
            .map_or(0, |(_, power)| power)
    }

    /// The sum of the powers.
    pub(crate) fn degree(&self) -> u64 {
        self.iter().map(|(_, power)| u64::from(power)).sum()
    }

    /// The types and powers, without the vertices.
    pub(crate) fn side(&self) -> Side {
        Side(self.pieces().collect())
    }

    /// U ≡ V: the same types and powers, position by position (PR 7.33).
    pub(crate) fn is_equivalent(&self, other: &Self) -> bool {
        self.pieces().eq(other.pieces())
    }

    fn pieces(&self) -> impl Iterator<Item = (TypeId, u32)> + '_ {
        self.entries.iter().map(Entry::piece)
    }

    /// The entries whose vertices are in `kept`.
    pub(super) fn within(&self, kept: VertexSet) -> Self {
        let mut index = self.clone();
        index.entries.retain(|own| kept.contains(own.vertex.into()));
        index.set &= kept;
        index
    }

    /// The index under a map that is injective on it and keeps types.
    pub(super) fn mapped(&self, image: impl Fn(Vertex) -> Vertex) -> Self {
        let mut entries = SmallVec::<[Entry; 4]>::from_slice(&self.entries);
        let mut set = VertexSet::EMPTY;
        for entry in &mut entries {
            entry.vertex = image(entry.vertex.into()) as u8;
            set.insert(entry.vertex.into());
        }
        Self { entries, set }
    }
}

/// An index up to equivalence: the type and power at each position (PR 7.33).
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Side(Vec<(TypeId, u32)>);

impl Side {
    /// The side with these `(type, power)` pairs, in any order.
    pub(crate) fn new(pieces: impl IntoIterator<Item = (TypeId, u32)>) -> Self {
        Self(pieces.into_iter().sorted().collect())
    }

    /// `size` vertices of the first type, each with power 1.
    pub(crate) fn of_size(size: usize) -> Self {
        Self(vec![(0, 1); size])
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The `(type, power)` at each position.
    pub(crate) fn pieces(&self) -> &[(TypeId, u32)] {
        &self.0
    }

    /// How many vertices of each type it has.
    pub(crate) fn counts(&self) -> TypeCounts {
        self.0.iter().map(|piece| piece.0).collect()
    }

    /// Whether every power is 1.
    pub(crate) fn is_multilinear(&self) -> bool {
        self.0.iter().all(|&(_, power)| power == 1)
    }

    /// |Aut U|: the number of ways to reorder each tuple (PR 7.30).
    pub(crate) fn automorphisms(&self) -> BigUint {
        self.0
            .chunk_by(PartialEq::eq)
            .flat_map(|tuple| 1..=tuple.len())
            .product()
    }
}
