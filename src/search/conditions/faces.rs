//! The faces of a region: the inequality that each ray of the counts puts on the parameters.

use crate::kernel::Subject;
use crate::kernel::conditions::{Goal, Rejection, claims, statement};
use crate::kernel::counting::{Claim, Count, Part, Piece, Role, Sort};
use crate::kernel::form::ProductForm;
use crate::number::{Constraint, Polynomial, Symbols};
use crate::search::arithmetic::Regime;
use crate::search::counting::{Ray, tally};
use crate::shape::{KindId, TypeId};
use itertools::Itertools;

/// A goal needs `exponent` to be negative, or if not `strict`, at most 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Face {
    pub exponent: Polynomial,
    pub strict: bool,
    pub piece: Piece,
    pub part: Part,
    /// The counts of the shapes that have this exponent. There are none if the face only bounds the
    /// parameters for which λ has one product form.
    pub counts: Vec<(Count, Polynomial)>,
}

/// What the shapes along a face have more and more of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Grows {
    /// Vertices of a γ's U that have no edge.
    LoneVertices(TypeId),
    /// Edges of this kind, among others perhaps.
    Edges(KindId),
    Nothing,
}

impl Face {
    pub(super) fn along(claim: &Claim, ray: Ray) -> Self {
        Self {
            strict: ray.needs.is_strict(),
            exponent: -ray.needs.polynomial,
            piece: claim.piece,
            part: claim.counts.part,
            counts: ray.counts,
        }
    }

    /// The face of a strict comparison that the product form rests on.
    pub(crate) fn of_form(needed: Constraint) -> Self {
        Self {
            exponent: -needed.polynomial,
            strict: true,
            piece: Piece::Middle,
            part: Part::Whole,
            counts: Vec::new(),
        }
    }

    pub(crate) fn constraint(&self) -> Constraint {
        Constraint::inequality(-&self.exponent, self.strict)
    }

    /// The same face, as it is [shown](Symbols::scaled_face).
    pub(crate) fn scaled(&self, symbols: &Symbols) -> Self {
        let exponent = symbols.scaled_face(&self.exponent);
        Self {
            exponent,
            ..self.clone()
        }
    }

    pub(crate) fn grows(&self) -> Grows {
        let classes = self.counts.iter().filter_map(|(count, _)| count.class());
        let each = classes.map(|class| match class.sort {
            Sort::Edge(kind) => Grows::Edges(kind),
            Sort::Vertex(t, _) => Grows::LoneVertices(t),
        });
        let first = each.min_by_key(|own| (matches!(own, Grows::LoneVertices(_)), *own));
        first.unwrap_or(Grows::Nothing)
    }

    /// The types of which the number of vertices outside U ∩ V grows too.
    pub(crate) fn spreads(&self) -> Vec<TypeId> {
        let types = self.counts.iter().filter_map(|(count, _)| match count {
            Count::Members(class) => match class.sort {
                Sort::Vertex(t, role) if role != Role::Shared => Some(t),
                _ => None,
            },
            _ => None,
        });
        types.sorted().rev().dedup().collect()
    }
}

/// Simple faces first, and each once.
pub(super) fn in_order(faces: impl IntoIterator<Item = Face>) -> Vec<Face> {
    let faces = faces.into_iter().sorted_by_cached_key(|face| {
        let is_component = face
            .counts
            .iter()
            .any(|(count, _)| *count == Count::Components);
        let is_lone = matches!(face.grows(), Grows::LoneVertices(_));
        let is_late = !is_lone && face.piece == Piece::Gamma;
        (is_late, face.grows(), is_component, face.spreads())
    });
    faces
        .unique_by(|face| (face.exponent.normalised(), face.strict))
        .collect()
}

/// The product form, and faces that hold together just where the counting facts prove the `goals`.
/// Some may follow from others. Without `biased`, sparse input is taken for dense.
pub(crate) fn faces(
    family: &dyn Subject,
    goals: &[Goal],
    biased: bool,
    regime: &Regime,
) -> Result<(ProductForm, Vec<Face>), Rejection> {
    let form = statement(family, *goals.first().ok_or(Rejection::Incomplete)?, regime)?;
    let mut faces = Vec::new();
    for &goal in goals {
        for claim in claims(family, goal, &form, biased, regime)? {
            let rays = tally(&claim, regime)?.open.into_iter();
            faces.extend(rays.map(|ray| Face::along(&claim, ray)));
        }
    }
    Ok((form, in_order(faces)))
}
