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
        let marked = (!rigid).then(|| [0, 1, 2].map(|part| marked(parts[part], part as u32)));
        let mut seen = FxHashSet::default();
        Gluing::each(&parts, |gluing| {
            if gluing.is_composition() || !clause.allows(gluing)? {
                return Ok(());
            }
            let mut symmetries = BigUint::from(1_u8);
            if let Some(marked) = &marked {
                let form;
                (form, symmetries) = canonical_form(gluing, marked.each_ref());
                if !seen.insert(form) {
                    return Ok(());
                }
            }
            let images = [0, 1, 2].map(|part| gluing.images(part));
            visit(Self::new(parts, images, symmetries))
        })
    }

    fn new(parts: [&Shape; 3], images: [&[u8]; 3], symmetries: BigUint) -> Self {
        Self {
            shape: parts[0].glued(&[(parts[1], images[1]), (parts[2], images[2])]),
            images: images.map(|images| images.iter().map(|&v| v.into()).collect()),
            symmetries,
        }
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
    fn from(pattern: Pattern) -> Self {
        Self {
            images: pattern.images.iter().flatten().map(|&v| v as u8).collect(),
            symmetries: pattern.symmetries,
        }
    }
}

impl PackedPattern {
    pub(crate) fn vertex_count(&self) -> usize {
        self.images.iter().max().map_or(0, |&v| usize::from(v) + 1)
    }

    /// `parts` are γ, τ and the transpose of γ'.
    pub(crate) fn unpack(&self, parts: &[Shape; 3]) -> Pattern {
        let (first, rest) = self.images.split_at(parts[0].vertex_count());
        let (second, third) = rest.split_at(parts[1].vertex_count());
        let images = [first, second, third];
        Pattern::new(parts.each_ref(), images, self.symmetries.clone())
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

/// A part whose labels also tell whose edges they are.
fn marked(shape: &Shape, part: u32) -> Shape {
    let mark = |edge: &Edge| edge.with_label(3 * edge.label() + part);
    let edges = shape.edges().iter().map(mark).collect();
    Shape::assemble(shape.types(), edges, Index::default(), Index::default())
}

/// What is the same for two gluings exactly when automorphisms of the parts take one to the
/// other, and the number of those that keep this one.
fn canonical_form(gluing: &Gluing, marked: [&Shape; 3]) -> ((Vec<Role>, Vec<Edge>), BigUint) {
    let whole = gluing.shape_of(&marked);
    let mut roles = whole.types().map(|t| (t as u8, [None; 3])).collect_vec();
    for (part, shape) in gluing.parts().iter().enumerate() {
        for vertex in shape.vertices() {
            let position = |index: &Index| Some(index.position(vertex)? as u8);
            roles[gluing.image(part, vertex)].1[part] =
                Some([shape.left(), shape.right()].map(position));
        }
    }
    let labelling = Labelling::new(&whole, |vertex| roles[vertex]);
    let roles = labelling.vertices().map(|vertex| roles[vertex]).collect();
    ((roles, labelling.edges(&whole)), labelling.group_order())
}
