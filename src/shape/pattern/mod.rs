//! Intersection patterns (PR Definitions 8.8-8.11 and B.3-B.8).

mod gluing;
mod orbits;

pub(crate) use gluing::Gluing;

use super::canonical::Labelling;
use super::{Edge, Index, Shape, ShapeError, Vertex, Weights};
use crate::number::NumberError;
use itertools::Itertools;
use num_bigint::BigUint;
use rustc_hash::FxHashSet;
use std::array;

/// Whether U_γ must be a minimum separator, in γ, between U_γ and the vertices that γ shares with
/// the other two parts, and likewise for γ'. Without the clause, a pattern is called an overlap.
#[derive(Clone, Copy)]
pub(crate) enum SeparatorClause<'a> {
    Required(&'a Weights<'a>),
    Dropped,
}

/// A way for γ, τ and γ'ᵀ to share at least one vertex more than their composition does, up to
/// their automorphisms (PR Definitions B.3 and B.4).
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Pattern {
    shape: Shape,
    images: [Vec<Vertex>; 3],
    /// How many triples of automorphisms of the parts keep the pattern.
    symmetries: BigUint,
}

impl Pattern {
    /// Visits each pattern on `gamma`, `tau` and the transpose of `gamma_prime`, until `visit` fails.
    pub(crate) fn each<E: From<ShapeError> + From<NumberError>>(
        [gamma, tau, gamma_prime]: [&Shape; 3],
        clause: SeparatorClause,
        mut visit: impl FnMut(Self) -> Result<(), E>,
    ) -> Result<(), E> {
        let parts = [gamma, tau, &gamma_prime.transpose()];
        // Automorphisms move interior vertices only.
        let is_rigid =
            |part: &&Shape| part.interior().len() < 2 || part.automorphisms() == 1_u8.into();
        let rigid = parts.iter().all(is_rigid);
        let mut seen = FxHashSet::default();
        Gluing::each(&parts, |gluing| {
            if gluing.is_composition() || !clause.allows(gluing)? {
                return Ok(());
            }
            let mut symmetries = BigUint::from(1_u8);
            if !rigid {
                let form;
                (form, symmetries) = canonical_form(gluing);
                if !seen.insert(form) {
                    return Ok(());
                }
            }
            let images = |part: usize| {
                parts[part]
                    .vertices()
                    .iter()
                    .map(|v| gluing.image(part, v))
                    .collect()
            };
            visit(Self {
                shape: gluing.shape(),
                images: array::from_fn(images),
                symmetries,
            })
        })
    }

    /// τ_P, in which edges that meet stay as a repeated edge (PR Definition B.8).
    pub(crate) fn shape(&self) -> &Shape {
        &self.shape
    }

    /// For γ, τ and γ' in turn, the vertex of τ_P that each of its vertices becomes.
    pub(crate) fn images(&self) -> &[Vec<Vertex>; 3] {
        &self.images
    }

    /// N(P): how many triples of ribbons with this pattern make up one ribbon of shape τ_P
    /// (PR Definition 8.11).
    pub(crate) fn ways(&self) -> BigUint {
        self.shape.automorphisms() / &self.symmetries
    }
}

/// A [`Pattern`] in a few bytes, for a long list of those on the same three shapes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PackedPattern {
    images: Box<[u8]>,
    symmetries: BigUint,
}

impl From<Pattern> for PackedPattern {
    fn from(
        Pattern {
            images, symmetries, ..
        }: Pattern,
    ) -> Self {
        let images = images.iter().flatten().map(|&v| v as u8).collect();
        Self { images, symmetries }
    }
}

impl PackedPattern {
    pub(crate) fn vertex_count(&self) -> usize {
        self.images.iter().max().map_or(0, |&v| usize::from(v) + 1)
    }

    /// `parts` are γ, τ and the transpose of γ'.
    pub(crate) fn unpack(&self, parts: &[Shape; 3]) -> Pattern {
        let mut rest = self.images.iter().map(|&v| Vertex::from(v));
        let images = parts
            .each_ref()
            .map(|part| rest.by_ref().take(part.vertex_count()).collect_vec());
        let mut types = vec![0; self.vertex_count()];
        for (&image, vertex_type) in self.images.iter().zip(parts.iter().flat_map(Shape::types)) {
            types[usize::from(image)] = vertex_type;
        }
        Pattern {
            shape: gluing::glued(&parts.each_ref(), &types, |part, vertex| {
                images[part][vertex]
            }),
            images,
            symmetries: self.symmetries.clone(),
        }
    }
}

impl SeparatorClause<'_> {
    fn allows(self, gluing: &Gluing) -> Result<bool, NumberError> {
        let Self::Required(weights) = self else {
            return Ok(true);
        };
        let parts = gluing.parts();
        for (outer, index) in [(0, parts[0].u()), (2, parts[2].v())] {
            if parts[outer].leftmost_between(index, gluing.met(outer), weights)? != index {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// A vertex's type, and for each part whether it holds the vertex, and where in its U and its V.
type Role = (u8, [Option<[Option<u8>; 2]>; 3]);

/// What is the same for two gluings exactly when automorphisms of the parts take one to the
/// other, and the number of those that keep this one.
fn canonical_form(gluing: &Gluing) -> ((Vec<Role>, Vec<Edge>), BigUint) {
    let mut roles = gluing
        .types()
        .iter()
        .map(|&t| (t as u8, [None; 3]))
        .collect_vec();
    let mut edges = Vec::new();
    for (part, shape) in gluing.parts().iter().enumerate() {
        for vertex in shape.vertices() {
            let position =
                |index: &Index| Some(index.vertices().position(|member| member == vertex)? as u8);
            roles[gluing.image(part, vertex)].1[part] =
                Some([shape.left(), shape.right()].map(position));
        }
        // The label also tells whose edge it is.
        let owned = |edge: &Edge| edge.with_label(3 * edge.label() + part as u32);
        edges.extend(
            shape
                .edges()
                .iter()
                .map(|edge| owned(edge).mapped(|end| gluing.image(part, end))),
        );
    }
    let marked = Shape::assemble(
        gluing.types().iter().copied(),
        edges,
        Index::default(),
        Index::default(),
    );
    let labelling = Labelling::new(&marked, |vertex| roles[vertex]);
    let edges = marked
        .edges()
        .iter()
        .map(|edge| edge.mapped(|end| labelling.position(end)));
    let form = (
        labelling.vertices().map(|vertex| roles[vertex]).collect(),
        edges.sorted().collect(),
    );
    (form, labelling.group_order())
}
