//! Symmetries under which gluings of two shapes give the same shape.

use crate::shape::canonical::Labelling;
use crate::shape::{MAX_VERTICES, Shape, Vertex, VertexSet};
use rustc_hash::FxHashMap;
use std::cmp::Ordering;

/// The automorphisms of a shape that other vertices are laid on.
#[derive(Clone, Debug)]
pub(crate) struct Orbits<'a> {
    shape: &'a Shape,
    /// By the vertices that must stay in place.
    known: FxHashMap<VertexSet, Vec<u8>>,
}

impl<'a> Orbits<'a> {
    /// `None` if the shape has no automorphism but the identity.
    pub(crate) fn new(shape: &'a Shape) -> Option<Self> {
        if shape.interior().len() < 2 {
            return None;
        }
        let mut orbits = Self {
            shape,
            known: FxHashMap::default(),
        };
        let moves = |vertex| orbits.size(VertexSet::EMPTY, vertex) != 1;
        shape.interior().iter().any(moves).then_some(orbits)
    }

    /// The size of a vertex's orbit under the automorphisms that move none of `fixed`, if it is
    /// the lowest in that orbit. Otherwise 0.
    pub(crate) fn size(&mut self, fixed: VertexSet, vertex: Vertex) -> u64 {
        let shape = self.shape;
        let free = shape.interior() - fixed;
        let sizes = self.known.entry(free).or_insert_with(|| {
            let colour = |vertex| match free.contains(vertex) {
                true => (0, shape.type_of(vertex)),
                false => (1, vertex),
            };
            let labelling = Labelling::new(shape, colour);
            let size = |vertex| {
                let orbit = labelling.orbit(vertex);
                u8::from(orbit.lowest() == Some(vertex)) * orbit.len() as u8
            };
            shape.vertices().iter().map(size).collect()
        });
        sizes[vertex].into()
    }
}

/// Two copies of a shape with U = V can change places, which inverts the map from the vertices of
/// one to those of the other. This compares a map with its inverse, in the order of visiting.
pub(crate) fn compare_with_inverse(images: &[u8]) -> Ordering {
    // A vertex that meets none counts as 0, and the others from 1.
    let mut inverse = [0; 2 * MAX_VERTICES];
    for (&image, vertex) in images.iter().zip(1..=u8::MAX) {
        inverse[usize::from(image)] = vertex;
    }
    let met = |&image: &u8| u8::from(usize::from(image) < images.len()) * (image + 1);
    let inverse = inverse[..images.len()].iter().copied();
    images.iter().map(met).cmp(inverse)
}
