//! Cheap invariants of the vertices, which settle most of canonical augmentation.

use super::query::MAX_ENUMERATED_VERTICES;
use crate::shape::{Edge, MAX_TYPES, Shape, TypeId, Vertex, VertexSet};
use std::array::from_fn;

/// How many vertices are treated at once. The loops over them become vector instructions.
const BLOCK: usize = 16;

/// How far from a vertex its colour may look.
const RADIUS: usize = 2;

type Each<T> = [T; MAX_ENUMERATED_VERTICES];

/// The degrees and the neighbours of a shape's vertices. A vertex with an edge counts as its own
/// neighbour.
#[derive(Default)]
struct Adjacency {
    degrees: Each<u32>,
    neighbours: Each<u32>,
}

impl Adjacency {
    #[inline]
    fn add(&mut self, edges: &[Edge]) {
        for edge in edges {
            let mut attach = |end: usize, ends: u32| {
                self.degrees[end] += edge.label();
                self.neighbours[end] |= ends;
            };
            if let Some((a, b)) = edge.pair() {
                attach(a, 1 << a | 1 << b);
                attach(b, 1 << a | 1 << b);
            } else {
                let ends = edge.ends().fold(0, |ends, end| ends | 1 << end);
                edge.ends().for_each(|end| attach(end, ends));
            }
        }
    }
}

/// What some edges add to the degree and the neighbours of each of the first vertices.
pub(crate) struct Addition(Box<[(u32, u32)]>);

impl Addition {
    pub(crate) fn new(edges: &[Edge], size: usize) -> Self {
        let mut added = Adjacency::default();
        added.add(edges);
        let each = added.degrees.into_iter().zip(added.neighbours);
        Self(each.take(size).collect())
    }

    pub(crate) fn degree(&self, vertex: Vertex) -> i64 {
        self.0[vertex].0.into()
    }
}

/// Colours the first vertices of a shape, which have all its edges, after one addition or another.
pub(crate) struct Outline<'a> {
    types: &'a [TypeId],
    base: Adjacency,
    neighbours: Each<u32>,
    words: Each<u16>,
    colours: Each<u64>,
}

/// A newest vertex whose colour is the greatest.
pub(crate) struct Candidate<'a> {
    /// For the vertices up to the newest, words that no isomorphism changes. They order the
    /// vertices by type, as a frame does, and then by degree.
    pub colours: &'a [u64],
    /// The others of its colour.
    pub rivals: VertexSet,
}

impl Candidate<'_> {
    pub(crate) fn newest(&self) -> Vertex {
        self.colours.len() - 1
    }
}

impl<'a> Outline<'a> {
    #[inline]
    pub(crate) fn new(shape: &Shape, types: &'a [TypeId]) -> Self {
        let mut outline = Self {
            types,
            base: Adjacency::default(),
            neighbours: Each::default(),
            words: Each::default(),
            colours: Each::default(),
        };
        outline.base.add(shape.edges());
        outline
    }

    /// The newest vertex after this addition, unless another has a greater colour.
    #[inline]
    pub(crate) fn candidate(&mut self, addition: &Addition) -> Option<Candidate<'_>> {
        let size = self.types.len().min(MAX_ENUMERATED_VERTICES);
        for (vertex, (&t, added)) in (0..size).zip(self.types.iter().zip(&addition.0)) {
            let degree = self.base.degrees[vertex] + added.0;
            self.neighbours[vertex] = self.base.neighbours[vertex] | added.1;
            self.words[vertex] = degree as u16;
            self.colours[vertex] = ((MAX_TYPES - t) as u64) << u32::BITS | u64::from(degree);
        }
        let mut rivals = 0_u32;
        for _ in 0..RADIUS {
            self.spread(size);
            let (own, others) = self.colours[..size].split_last_mut()?;
            *own = *own << 12 | u64::from(self.words[size - 1] >> 4);
            let mut is_beaten = false;
            rivals = 0;
            for (colour, &word) in others.iter_mut().zip(&self.words).rev() {
                *colour = *colour << 12 | u64::from(word >> 4);
                is_beaten |= colour > own;
                rivals = rivals << 1 | u32::from(colour == own);
            }
            if is_beaten {
                return None;
            }
        }
        Some(Candidate {
            colours: &self.colours[..size],
            rivals: VertexSet::from_bits(rivals),
        })
    }

    /// Replaces each vertex's word by a hash of its neighbours' words.
    #[inline]
    fn spread(&mut self, size: usize) {
        let (mut spread, codes) = (Each::<u16>::default(), self.words.map(scramble));
        let (blocks, _) = spread.as_chunks_mut::<BLOCK>();
        for (block, first) in blocks.iter_mut().zip([0, BLOCK]).take(size.div_ceil(BLOCK)) {
            let mut sums = [0_u16; BLOCK];
            for (&neighbours, &code) in self.neighbours[..size].iter().zip(&codes) {
                let [low, high] = masks((neighbours >> first) as u16);
                sums = from_fn(|v| {
                    sums[v].wrapping_add(code & if v < 8 { low[v % 8] } else { high[v % 8] })
                });
            }
            *block = sums;
        }
        self.words = spread;
    }
}

/// Each bit of a word as a whole lane of ones or zeros.
#[inline(always)]
fn masks(bits: u16) -> [&'static [u16; 8]; 2] {
    static MASKS: [[u16; 8]; 256] = {
        let (mut masks, mut place) = ([[0; 8]; 256], 0);
        while place < 256 * 8 {
            masks[place / 8][place % 8] = ((place / 8) >> (place % 8) & 1) as u16 * u16::MAX;
            place += 1;
        }
        masks
    };
    bits.to_le_bytes().map(|byte| &MASKS[usize::from(byte)])
}

#[inline]
fn scramble(word: u16) -> u16 {
    let word = word.wrapping_mul(0x9e37);
    (word ^ word >> 7).wrapping_mul(0x79b9)
}
