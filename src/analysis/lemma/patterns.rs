//! The intersection patterns of three given shapes, each with both sides of the tradeoff.

use crate::number::{NumberError, Polynomial, Rational};
use crate::search::arithmetic::MayBeOpen;
use crate::shape::pattern::{Gluing, PackedPattern, Pattern, SeparatorClause};
use crate::shape::{Model, Shape, ShapeError, Weights};
use indexmap::IndexSet;
use std::sync::Arc;

/// The most identifications of vertices that a listing may go through.
pub(crate) const MAX_GLUINGS: u64 = 200_000;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum PatternsError {
    #[error(transparent)]
    Number(#[from] NumberError),
    #[error(transparent)]
    Shape(#[from] ShapeError),
    #[error("these shapes can meet in more than {MAX_GLUINGS} ways, too many to list")]
    TooMany,
}

impl MayBeOpen for PatternsError {
    fn open(&self) -> Option<&Polynomial> {
        match self {
            Self::Number(error) => error.open(),
            _ => None,
        }
    }
}

/// The two sides of PR Lemma 9.32, as powers of n.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Tradeoff {
    /// Of B(γ)·‖M_τ‖·B(γ'), which is the same for all patterns.
    pub bound: Polynomial,
    parts: [Shape; 3],
    /// Each pattern, with the place of its norm in `norms`.
    patterns: Arc<Vec<(PackedPattern, usize)>>,
    /// The exponents that the norm bound of τ_P takes. With sparse input a repeated edge has none.
    pub norms: Vec<Option<Polynomial>>,
}

impl Tradeoff {
    pub(crate) fn count(&self) -> usize {
        self.patterns.len()
    }

    /// A pattern, with the place of its norm in `norms`. The fewest identifications come first.
    pub(crate) fn pattern(&self, place: usize) -> (Pattern, usize) {
        let (pattern, norm) = &self.patterns[place];
        (pattern.unpack(&self.parts), *norm)
    }
}

/// The patterns on γ, τ and the transpose of γ'. With `overlaps`, the separator clause is dropped.
pub(crate) fn patterns(
    shapes: [&Shape; 3],
    overlaps: bool,
    model: &Model,
    weights: &Weights,
) -> Result<Tradeoff, PatternsError> {
    let [gamma, tau, gamma_prime] = shapes;
    if Gluing::count(&[gamma, tau, &gamma_prime.transpose()])? > MAX_GLUINGS {
        return Err(PatternsError::TooMany);
    }
    let b = |outer: &Shape| {
        weights
            .weight(&outer.counts(outer.vertices() - outer.u()))
            .scaled(&Rational::HALF)
    };
    let clause = if overlaps {
        SeparatorClause::Dropped
    } else {
        SeparatorClause::Required(weights)
    };
    let (mut patterns, mut norms) = (Vec::new(), IndexSet::new());
    Pattern::each(shapes, clause, |pattern| {
        let norm = match pattern.shape().norm_bound(model, weights) {
            Err(NumberError::Domain(_)) => None,
            norm => Some(norm?),
        };
        patterns.push((PackedPattern::from(pattern), norms.insert_full(norm).0));
        Ok::<_, PatternsError>(())
    })?;
    patterns.sort_by_cached_key(|(pattern, _)| std::cmp::Reverse(pattern.vertex_count()));
    Ok(Tradeoff {
        bound: b(gamma) + tau.norm_bound(model, weights)? + b(gamma_prime),
        parts: [gamma.clone(), tau.clone(), gamma_prime.transpose()],
        patterns: patterns.into(),
        norms: norms.into_iter().collect(),
    })
}
