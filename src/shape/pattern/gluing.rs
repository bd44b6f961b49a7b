//! The ways in which a row of composable shapes can share vertices (PR Section 8.2).

use super::orbits::{Orbits, compare_with_inverse};
use crate::shape::{MAX_VERTICES, Shape, ShapeError, TypeId, Vertex, VertexSet};
use smallvec::SmallVec;
use std::cmp::Ordering;

/// A row of shapes laid on common vertices: each V on the next U, and perhaps further vertices of
/// different parts on one another, type by type. No two vertices of one part ever meet.
#[derive(Clone, Debug)]
pub(crate) struct Gluing<'a> {
    parts: &'a [&'a Shape],
    /// Where each vertex of each part lies.
    images: Vec<[u8; MAX_VERTICES]>,
    /// The type of each common vertex.
    types: Vec<TypeId>,
    /// How many vertices the proper composition has.
    apart: usize,
    /// The automorphisms of the first part, if only one gluing of each orbit is to be visited.
    orbits: Option<Orbits<'a>>,
    /// The size of that orbit.
    weight: u64,
}

impl<'a> Gluing<'a> {
    /// Visits every gluing of `parts`, the proper composition first, until `visit` fails.
    ///
    /// The first part keeps its vertex numbers, and new vertices follow in order.
    pub(crate) fn each<E: From<ShapeError>>(
        parts: &'a [&'a Shape],
        mut visit: impl FnMut(&Gluing) -> Result<(), E>,
    ) -> Result<(), E> {
        Self::start(parts, None, &mut visit)
    }

    /// Visits the gluings of two shapes, but of those that a symmetry shows to give isomorphic
    /// shapes only the first, with their number.
    ///
    /// The symmetries are the automorphisms of the first shape. If it has none, and the two are
    /// one shape with U = V, the symmetry is that they change places.
    pub(crate) fn each_up_to_symmetry<E: From<ShapeError>>(
        parts: &'a [&'a Shape; 2],
        mut visit: impl FnMut(&Gluing, u64) -> Result<(), E>,
    ) -> Result<(), E> {
        let [first, second] = *parts;
        let is_free = second.vertices() != second.u();
        let orbits = is_free.then(|| Orbits::new(first)).flatten();
        let commute = orbits.is_none() && first.left() == first.right() && first == second;
        let mut visit =
            |gluing: &Gluing| match commute.then(|| compare_with_inverse(gluing.images(1))) {
                Some(Ordering::Less) => visit(gluing, 2),
                Some(Ordering::Greater) => Ok(()),
                _ => visit(gluing, gluing.weight),
            };
        Self::start(parts, orbits, &mut visit)
    }

    fn start<E: From<ShapeError>>(
        parts: &'a [&'a Shape],
        orbits: Option<Orbits<'a>>,
        visit: &mut impl FnMut(&Gluing) -> Result<(), E>,
    ) -> Result<(), E> {
        let apart = vertices_apart(parts)?;
        let mut gluing = Self {
            parts,
            images: vec![[0; MAX_VERTICES]; parts.len()],
            types: Vec::with_capacity(apart),
            apart,
            orbits,
            weight: 1,
        };
        gluing.place(0, parts[0].vertices(), VertexSet::EMPTY, visit)
    }

    /// How many gluings [`Self::each`] would visit, or `u64::MAX` if they are more.
    pub(crate) fn count(parts: &[&Shape]) -> Result<u64, ShapeError> {
        vertices_apart(parts)?;
        let types: std::collections::BTreeSet<_> = parts.iter().flat_map(|p| p.types()).collect();
        let counts = types.into_iter().map(|t| count_of_type(parts, t));
        Ok(counts.fold(1, u64::saturating_mul))
    }

    /// Lays down the vertices `rest` of a part, which has already `taken` some, and all later parts.
    fn place<E>(
        &mut self,
        part: usize,
        rest: VertexSet,
        taken: VertexSet,
        visit: &mut impl FnMut(&Gluing) -> Result<(), E>,
    ) -> Result<(), E> {
        let Some(vertex) = rest.lowest() else {
            return self.attach(part + 1, visit);
        };
        let rest = rest - VertexSet::single(vertex);
        let vertex_type = self.parts[part].type_of(vertex);
        let fresh = self.types.len();
        self.types.push(vertex_type);
        self.images[part][vertex] = fresh as u8;
        self.place(part, rest, taken | VertexSet::single(fresh), visit)?;
        self.types.pop();
        let weight = self.weight;
        for target in VertexSet::first(fresh) - taken {
            if self.types[target] != vertex_type {
                continue;
            }
            let alike = (self.orbits.as_mut()).map_or(1, |orbits| orbits.size(taken, target));
            if alike > 0 {
                self.weight = weight * alike;
                self.images[part][vertex] = target as u8;
                self.place(part, rest, taken | VertexSet::single(target), visit)?;
            }
        }
        self.weight = weight;
        Ok(())
    }

    /// Lays a part's U on the V before it, and goes on.
    fn attach<E>(
        &mut self,
        part: usize,
        visit: &mut impl FnMut(&Gluing) -> Result<(), E>,
    ) -> Result<(), E> {
        let Some(shape) = self.parts.get(part) else {
            return visit(self);
        };
        let before = self.parts[part - 1];
        for (vertex, under) in shape.left().vertices().zip(before.right().vertices()) {
            self.images[part][vertex] = self.images[part - 1][under];
        }
        let taken = self.image_of(part, shape.u());
        self.place(part, shape.vertices() - shape.u(), taken, visit)
    }

    pub(crate) fn parts(&self) -> &'a [&'a Shape] {
        self.parts
    }

    /// Where a vertex of a part lies.
    #[inline]
    pub(crate) fn image(&self, part: usize, vertex: Vertex) -> Vertex {
        self.images[part][vertex].into()
    }

    /// Where each vertex of a part lies.
    #[inline]
    pub(crate) fn images(&self, part: usize) -> &[u8] {
        &self.images[part][..self.parts[part].vertex_count()]
    }

    /// Where some vertices of a part lie.
    pub(crate) fn image_of(&self, part: usize, vertices: VertexSet) -> VertexSet {
        vertices.image(&self.images[part])
    }

    /// Whether no vertices meet but those that composing lays together (PR Definition 7.43).
    pub(crate) fn is_composition(&self) -> bool {
        self.types.len() == self.apart
    }

    /// The vertices of a part that another part holds too, in the part's own numbers.
    pub(crate) fn met(&self, part: usize) -> VertexSet {
        let others = (0..self.parts.len()).filter(|other| *other != part);
        let held = others.fold(VertexSet::EMPTY, |held, other| {
            held | self.image_of(other, self.parts[other].vertices())
        });
        let vertices = self.parts[part].vertices().iter();
        vertices
            .filter(|vertex| held.contains(self.image(part, *vertex)))
            .collect()
    }

    /// The shape that the parts make, or others on the same vertices. Edges that come to name one
    /// entry stay as a repeated edge.
    pub(crate) fn shape_of(&self, parts: &[&Shape]) -> Shape {
        let later = (1..parts.len()).map(|part| (parts[part], self.images(part)));
        parts[0].glued(&later.collect::<SmallVec<[_; 2]>>())
    }
}

/// The number of vertices of the proper composition, if there is one.
fn vertices_apart(parts: &[&Shape]) -> Result<usize, ShapeError> {
    let (first, later) = parts.split_first().ok_or(ShapeError::NotComposable)?;
    if !parts.windows(2).all(|pair| pair[0].composes_with(pair[1])) {
        return Err(ShapeError::NotComposable);
    }
    let added: usize = later
        .iter()
        .map(|part| part.vertex_count() - part.left().len())
        .sum();
    Some(first.vertex_count() + added)
        .filter(|all| *all <= MAX_VERTICES)
        .ok_or(ShapeError::TooManyVertices)
}

/// The number of ways to lay down the vertices of one type.
fn count_of_type(parts: &[&Shape], vertex_type: TypeId) -> u64 {
    // By the number of common vertices so far.
    let mut ways = [0_u64; MAX_VERTICES + 2];
    let mut most = (parts[0].u() & parts[0].of_type(vertex_type)).len();
    ways[most] = 1;
    for part in parts {
        let members = part.of_type(vertex_type);
        for taken in (members & part.u()).len()..members.len() {
            for common in (taken..=most).rev() {
                ways[common + 1] = ways[common + 1].saturating_add(ways[common]);
                ways[common] = ways[common].saturating_mul((common - taken) as u64);
            }
            most += 1;
        }
    }
    ways[..=most].iter().copied().fold(0, u64::saturating_add)
}
