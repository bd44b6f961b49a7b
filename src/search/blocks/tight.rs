//! Whether the matrix really stops being PSD past a face (Kelner's obstruction).
//!
//! Scale block (i, j) by √(λ_i·λ_j). At an inner point of a face, the binding terms have norm 1
//! and the others vanish; at a distance ε past it, each binding term has norm n^(rate·ε). A term
//! with separator size t has about n^t singular values of that size. Only a square σ∘σᵀ with a
//! positive coefficient can have them all on the positive side, and only one whose separator is
//! as large can make up for so many. So a term that outgrows those squares gives a negative minor.

use super::faces::regime_of;
use super::square::{Plan, factors, joined, may_be_pivot, same_but_for_u};
use super::{Bounds, Expansion, Face, Square, Term};
use crate::number::{Constraint, Order, Rational};
use crate::search::arithmetic::Regime;
use crate::shape::Shape;
use crate::shape::algebra::AlgebraError;
use itertools::Itertools;
use std::cmp::Ordering;

/// A 2×2 block minor that is negative just past a face.
#[derive(Clone, Debug)]
pub(crate) struct Obstruction {
    /// The term that is too large. Its reach is the block that it lies in.
    pub term: Term,
    /// A square σ∘σᵀ that grows fast enough to balance it, but has too small a constant.
    pub outweighs: Option<Term>,
}

/// A term on the face.
struct Growing<'a> {
    term: &'a Term,
    rate: Rational,
    separator: usize,
    sign: Option<Ordering>,
    /// Its σ and σ', if it is σ∘σ'ᵀ.
    factors: Option<(Shape, Shape)>,
}

impl Growing<'_> {
    fn may_be_psd(&self) -> bool {
        self.sign != Some(Ordering::Less)
            && self
                .factors
                .as_ref()
                .is_some_and(|(a, b)| same_but_for_u(a, b))
    }
}

/// The obstruction at a wall of `bounds`, which are those of `matrix` less `squares`, if one is found.
pub(crate) fn obstruction(
    matrix: &Expansion,
    squares: &[Square],
    bounds: &Bounds,
    wall: &Face,
    granted: &[Constraint],
) -> Result<Option<Obstruction>, AlgebraError> {
    let Some(face) = inside_of_face(bounds, wall, granted)? else {
        return Ok(None);
    };
    let Some(growing) = growing_terms(matrix, bounds, wall, &face)? else {
        return Ok(None);
    };
    let helpers = growing.iter().filter(|g| g.may_be_psd()).collect_vec();
    let least_separator = squares.iter().map(|own| own.pivot.v().len() + 1).max();
    let candidates = growing
        .iter()
        .filter(|g| g.rate.is_positive() && g.sign.is_some() && !g.may_be_psd());
    for candidate in candidates.filter(|g| Some(g.separator) >= least_separator) {
        let (a, b) = candidate.term.reach();
        let on_diagonal = |i| {
            let able = helpers
                .iter()
                .filter(|g| g.term.reach() == (i, i) && g.separator >= candidate.separator);
            able.filter(|g| g.rate.is_positive())
                .max_set_by_key(|g| &g.rate)
        };
        let (left, right) = (on_diagonal(a), on_diagonal(b));
        let help: Rational = [&left, &right]
            .iter()
            .filter_map(|side| Some(side.first()?.rate.clone()))
            .sum();
        let pace = (&candidate.rate + &candidate.rate).cmp(&help);
        let outweighs = match (pace, &left[..], &right[..]) {
            (Ordering::Greater, ..) => None,
            (Ordering::Equal, [], [only])
                if squares.is_empty() && falls_short(matrix, bounds, candidate, only, &face)? =>
            {
                Some(only.term.clone())
            }
            _ => continue,
        };
        let term = candidate.term.clone();
        return Ok(Some(Obstruction { term, outweighs }));
    }
    Ok(None)
}

/// The inner points of a face, if the leading terms hold there and each λ_j is far below the last.
fn inside_of_face(
    bounds: &Bounds,
    wall: &Face,
    granted: &[Constraint],
) -> Result<Option<Regime>, AlgebraError> {
    let all = bounds.walls.iter().map(|other| &other.constraint);
    let others = all.filter(|other| **other != wall.constraint);
    let on_face = Constraint::zero(wall.constraint.polynomial.clone());
    let face = regime_of(granted.iter().chain(others).cloned().chain([on_face]))?;
    let pairs = bounds.eigenvalues.iter().flatten().tuple_windows();
    let gaps = pairs.map(|(a, b)| Constraint::positive(&a.exponent - &b.exponent));
    let mut conditions = gaps.chain(bounds.needs.iter().cloned());
    Ok(face.filter(|face| {
        bounds.region.is_some() && conditions.all(|condition| face.implies(&condition))
    }))
}

/// The terms that do not vanish on the face, simplest first, if each has a definite rate.
fn growing_terms<'a>(
    matrix: &Expansion,
    bounds: &'a Bounds,
    wall: &Face,
    face: &Regime,
) -> Result<Option<Vec<Growing<'a>>>, AlgebraError> {
    let mut growing = Vec::new();
    for peak in &bounds.peaks {
        let Some(allowance) = bounds.allowance(peak.reach.0, peak.reach.1) else {
            return Ok(None);
        };
        let room = allowance - &peak.exponent;
        let Some(rate) = room.ratio_to(&wall.constraint.polynomial) else {
            if face.implies(&Constraint::positive(room)) {
                continue;
            }
            return Ok(None);
        };
        for term in &peak.terms {
            growing.push(Growing {
                term,
                rate: rate.clone(),
                separator: term.separator(matrix.scheme)?,
                sign: peak.sign,
                factors: factors(term, matrix.scheme)?,
            });
        }
    }
    growing.sort_by_key(|g| g.term.complexity());
    Ok(Some(growing))
}

/// Whether `cross` is σᵀ, `square` is σ∘σᵀ, and the minor on the identity and σ is negative: the
/// price of completing their square is then more than the eigenvalue that pays it.
fn falls_short(
    matrix: &Expansion,
    bounds: &Bounds,
    cross: &Growing,
    square: &Growing,
    face: &Regime,
) -> Result<bool, AlgebraError> {
    let Some((identity, pivot)) = cross
        .factors
        .clone()
        .filter(|(left, right)| left.is_trivial() && may_be_pivot(right))
    else {
        return Ok(false);
    };
    // With several orders of V, the test vector would meet σ∘σᵀ in each twisted form too.
    let is_symmetric = pivot.orders_of_v().all(|own| same_but_for_u(&own, &pivot));
    if !is_symmetric || joined(&pivot, &pivot)?.canonical_unordered().0 != *square.term.shape {
        return Ok(false);
    }
    let payer = identity.vertex_count();
    let Ok(Some((_, rest))) = (Plan {
        pivot,
        symmetrised: false,
        partners: vec![identity],
    })
    .apply(matrix) else {
        return Ok(false);
    };
    let Ok(Some((constant, exponent))) = rest.eigenvalues()?[payer].leading_term(face) else {
        return Ok(false);
    };
    let same_order = bounds.eigenvalues[payer]
        .as_ref()
        .is_some_and(|before| before.exponent == exponent);
    Ok(same_order && constant.sign(face) == Ok(Ordering::Less))
}
