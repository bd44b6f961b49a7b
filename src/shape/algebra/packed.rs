//! Canonical forms in a few bytes, since a product may have a million terms.

use crate::shape::canonical::Labelling;
use crate::shape::{Edge, Index, KindId, Shape, TypeId};
use itertools::Itertools;
use smallvec::SmallVec;

/// The canonical form of a shape with no repeated edge. Equal bytes mean isomorphic shapes.
///
/// In order: the runs of equal types; U; V; a kind, and a bit for each pair of vertices, set if a
/// plain edge of that kind joins them; all other edges. Numbers take seven bits to a byte.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Packed(SmallVec<[u8; 32]>);

impl Packed {
    pub(crate) fn of(shape: &Shape) -> Self {
        Self::new(shape, &shape.labelling())
    }

    /// `labelling` is the shape's canonical one.
    pub(crate) fn new(shape: &Shape, labelling: &Labelling) -> Self {
        let mut packed = Self(SmallVec::new());
        packed.push(shape.vertex_count());
        let types = labelling.vertices().map(|vertex| shape.type_of(vertex));
        for (count, vertex_type) in types.dedup_with_count() {
            packed.push(vertex_type);
            packed.push(count);
        }
        packed.push_index(shape.left(), labelling);
        packed.push_index(shape.right(), labelling);
        packed.push_edges(shape, labelling);
        packed
    }

    #[inline]
    fn push(&mut self, mut number: usize) {
        while number >= 0x80 {
            self.0.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.0.push(number as u8);
    }

    fn push_index(&mut self, index: &Index, labelling: &Labelling) {
        self.push(index.len());
        for (vertex, power) in index.iter() {
            self.push(labelling.position(vertex));
            self.push(power as usize);
        }
    }

    fn push_edges(&mut self, shape: &Shape, labelling: &Labelling) {
        let plain = shape.edges().iter().filter(|e| e.plain_ends().is_some());
        let kind = plain.map(Edge::kind).min().unwrap_or(0);
        self.push(kind);
        let start = self.0.len();
        let length = pairs(shape.vertex_count()).div_ceil(8);
        self.0.resize(start + length, 0);
        let bits = &mut self.0[start..];
        let mut others = Vec::new();
        for edge in shape.edges() {
            match edge.plain_ends().filter(|_| edge.kind() == kind) {
                Some((a, b)) => {
                    let (a, b) = (labelling.position(a), labelling.position(b));
                    let bit = pairs(a.max(b)) + a.min(b);
                    bits[bit / 8] |= 1 << (bit % 8);
                }
                None => others.push(edge.mapped(|end| labelling.position(end))),
            }
        }
        others.sort_unstable();
        for edge in &others {
            self.push(edge.kind());
            self.push(edge.label() as usize);
            self.push(2 * edge.arity() + usize::from(edge.is_ordered()));
            edge.ends().for_each(|end| self.push(end));
        }
    }

    pub(crate) fn shape(&self) -> Shape {
        let mut reader = Reader(&self.0);
        let types = reader.types();
        let (left, right) = (reader.index(&types), reader.index(&types));
        let mut edges = reader.plain_edges(types.len());
        while !reader.0.is_empty() {
            edges.push(reader.edge());
        }
        Shape::assemble(types.into_iter(), edges, left, right)
    }
}

#[inline]
fn pairs(vertices: usize) -> usize {
    vertices * vertices.saturating_sub(1) / 2
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    #[inline]
    fn number(&mut self) -> usize {
        let (mut number, mut shift) = (0, 0);
        while let Some(byte) = self.0.split_off_first() {
            number |= usize::from(byte & 0x7f) << shift;
            if byte & 0x80 == 0 {
                break;
            }
            shift += 7;
        }
        number
    }

    fn types(&mut self) -> SmallVec<[TypeId; 16]> {
        let (count, mut types) = (self.number(), SmallVec::new());
        while types.len() < count {
            let vertex_type = self.number();
            types.resize(types.len() + self.number(), vertex_type);
        }
        types
    }

    fn index(&mut self, types: &[TypeId]) -> Index {
        let members = (0..self.number()).map(|_| (self.number(), self.number() as u32));
        Index::new(types, members).expect("it was packed from an index")
    }

    fn plain_edges(&mut self, vertices: usize) -> Vec<Edge> {
        let plain = Edge::of_kind(self.number(), false, [0, 1], 1);
        let bits;
        (bits, self.0) = self.0.split_at(pairs(vertices).div_ceil(8));
        let (mut edges, mut high) = (Vec::with_capacity(2 * vertices), 1);
        for (place, bytes) in bits.chunks(8).enumerate() {
            let backwards = bytes.iter().rev();
            let mut word = backwards.fold(0, |word, &byte| word << 8 | u64::from(byte));
            while word != 0 {
                let bit = 64 * place + word.trailing_zeros() as usize;
                while pairs(high + 1) <= bit {
                    high += 1;
                }
                edges.push(plain.with_pair(bit - pairs(high), high));
                word &= word - 1;
            }
        }
        edges
    }

    fn edge(&mut self) -> Edge {
        let (kind, label, ends): (KindId, _, _) = (self.number(), self.number(), self.number());
        let vertices = (0..ends / 2).map(|_| self.number());
        Edge::of_kind(kind, ends % 2 == 1, vertices, label as u32)
    }
}
