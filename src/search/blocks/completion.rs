//! The search for squares that widen a region.
//!
//! Whatever square is taken away, the matrix is PSD if what remains is. So the choice of squares
//! is only a search, while each remainder is exact, intersection terms included.

use super::faces::strict_cases;
use super::square::{Plan, factors, joined, may_be_pivot, same_but_for_u};
use super::{Bounds, Expansion, Leading, Square, Term};
use crate::number::{Constraint, NumberError, Order, Symbols};
use crate::search::arithmetic::Regime;
use crate::shape::Shape;
use crate::shape::algebra::AlgebraError;
use itertools::{Itertools, chain};
use rustc_hash::FxHashSet;

/// The most remainders that the search bounds.
const MAX_TRIALS: usize = 64;

/// Squares, and what is left after them.
#[derive(Clone, Debug)]
pub(crate) struct Completion {
    pub squares: Vec<Square>,
    /// The matrix less the squares, exactly.
    pub rest: Vec<Term>,
    pub bounds: Bounds,
}

/// A square that would absorb a binding term, but whose price turns an eigenvalue negative.
#[derive(Clone, Debug)]
pub(crate) struct Shortfall {
    pub square: Square,
    pub eigenspace: usize,
    pub left_over: Leading,
}

/// Looks for squares that widen the region of `plain`, the bounds on `matrix` itself.
///
/// `regime` chooses the leading terms only where the region so far is empty.
pub(crate) fn complete_squares(
    matrix: &Expansion,
    plain: &Bounds,
    regime: &Regime,
    granted: &[Constraint],
    symbols: &Symbols,
) -> Result<(Option<Completion>, Option<Shortfall>), AlgebraError> {
    let mut search = Search {
        matrix,
        plain,
        regime,
        granted,
        symbols,
        tried: FxHashSet::default(),
        shortfall: None,
    };
    let (mut plans, mut current) = (Vec::new(), plain.clone());
    let mut best: Option<Completion> = None;
    while let Some((longer, completion)) = search.step(&plans, &current)? {
        (plans, current) = (longer, completion.bounds.clone());
        if !contains(best.as_ref().map_or(plain, |best| &best.bounds), &current) {
            best = Some(completion);
        }
    }
    Ok((best, search.shortfall))
}

fn contains(larger: &Bounds, smaller: &Bounds) -> bool {
    smaller.region.as_ref().is_none_or(|region| {
        larger.region.is_some() && (larger.walls.iter()).all(|own| region.implies(&own.constraint))
    })
}

struct Search<'a> {
    matrix: &'a Expansion<'a>,
    plain: &'a Bounds,
    regime: &'a Regime,
    granted: &'a [Constraint],
    symbols: &'a Symbols,
    tried: FxHashSet<Vec<Plan>>,
    shortfall: Option<Shortfall>,
}

impl Search<'_> {
    /// Absorbs one more binding term, without losing any of the region.
    fn step(
        &mut self,
        plans: &[Plan],
        current: &Bounds,
    ) -> Result<Option<(Vec<Plan>, Completion)>, AlgebraError> {
        for term in current.walls.iter().flat_map(|wall| &wall.binding) {
            for longer in self.ways_to_absorb(term, plans)? {
                if self.tried.len() >= MAX_TRIALS || !self.tried.insert(longer.clone()) {
                    continue;
                }
                match self.trial(&longer, current) {
                    Ok(Some(completion)) => return Ok(Some((longer, completion))),
                    // Only the sign of a constant deserves a case of its own.
                    Err(AlgebraError::Number(NumberError::Open(sign)))
                        if !self.symbols.has_log(&sign) =>
                    {
                        return Err(NumberError::Open(sign).into());
                    }
                    // A square that cannot be worked out is one that the search does not use.
                    _ => {}
                }
            }
        }
        Ok(None)
    }

    fn ways_to_absorb(&self, term: &Term, plans: &[Plan]) -> Result<Vec<Vec<Plan>>, AlgebraError> {
        let Some((left, right)) = factors(term, self.matrix.scheme)? else {
            return Ok(Vec::new());
        };
        let mut ways = Vec::new();
        for (side, other) in [(&left, &right), (&right, &left)] {
            if !may_be_pivot(side) || self.matrix.find(&joined(side, side)?).is_none() {
                continue;
            }
            // Every term must give the same σ, so V is put in the canonical order, on both sides.
            let pivot = side.canonical_unordered().0;
            let mut orders = side.orders_of_v().zip(other.orders_of_v());
            let matching = orders.find(|(order, _)| same_but_for_u(order, &pivot));
            let partner = matching
                .map(|(_, partner)| partner)
                .filter(|partner| partner.canonical_unordered().0 != pivot);
            if let Some(place) = plans.iter().position(|plan| plan.pivot == pivot) {
                let known = &plans[place].partners;
                let is_new = |new: &Shape| !known.iter().any(|old| same_but_for_u(old, new));
                let mut longer = plans.to_vec();
                longer[place].partners.extend(partner.filter(is_new));
                ways.push(longer);
                continue;
            }
            for symmetrised in chain([false], (pivot.v().len() > 1).then_some(true)) {
                let plan = Plan {
                    pivot: pivot.clone(),
                    symmetrised,
                    partners: partner.iter().cloned().collect(),
                };
                ways.push([plans, &[plan]].concat());
            }
        }
        Ok(ways)
    }

    /// What `plans` give, if that loses none of the current region.
    fn trial(
        &mut self,
        plans: &[Plan],
        current: &Bounds,
    ) -> Result<Option<Completion>, AlgebraError> {
        let (mut rest, mut squares) = (self.matrix.clone(), Vec::new());
        for plan in plans {
            let Some((square, smaller)) = plan.apply(&rest)? else {
                return Ok(None);
            };
            squares.push(square);
            rest = smaller;
        }
        let regime = current.region.as_ref().unwrap_or(self.regime);
        let found = strict_cases(regime, self.symbols, |order| {
            self.bounds(&squares, &rest, order)
        })?;
        let found = found.into_iter().flatten().collect_vec();
        if let ([only], None) = (&found[..], &self.shortfall) {
            self.shortfall = only.failing.and_then(|eigenspace| {
                Some(Shortfall {
                    square: squares.last()?.clone(),
                    eigenspace,
                    left_over: only.eigenvalues[eigenspace].clone()?,
                })
            });
        }
        let usable = found
            .into_iter()
            .filter(|bounds| bounds.failing.is_none() && contains(bounds, current));
        let best = usable.min_by_key(|bounds| bounds.region.is_none());
        Ok(best.map(|bounds| Completion {
            squares,
            rest: rest.terms().cloned().collect(),
            bounds,
        }))
    }

    /// The bounds on `rest`, provided that each square has a positive weight.
    fn bounds(
        &self,
        squares: &[Square],
        rest: &Expansion,
        order: &dyn Order,
    ) -> Result<Option<Bounds>, NumberError> {
        let mut needs = self.plain.needs.clone();
        // `order` knows the faces of the region so far. That will widen, so no sign may rest on them.
        let sign = |leading: &Leading| leading.constant.sign(self.regime);
        for square in squares {
            match Leading::of(&square.weight, order, &mut needs)? {
                Some(weight) if sign(&weight)?.is_gt() => {}
                _ => return Ok(None),
            }
        }
        let bounds = Bounds::of(rest, order, self.granted, needs)?;
        for eigenvalue in bounds.eigenvalues.iter().flatten() {
            sign(eigenvalue)?;
        }
        Ok(Some(bounds))
    }
}
