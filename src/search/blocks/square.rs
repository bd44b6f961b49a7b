//! Completing squares: a positive term σ∘σᵀ absorbs the terms σ∘σ'ᵀ (HKP section 5).
//!
//! Whatever square is taken away, the matrix is PSD if what remains is. So the choice of squares
//! is only a search, while each remainder is exact, intersection terms included.

use super::{Bounds, Expansion, Leading, Scheme, Term};
use crate::number::{Constraint, NumberError, Order, Symbols, Value};
use crate::shape::algebra::{Algebra, AlgebraError, Basis, Matrix, SumOver};
use crate::shape::{Shape, ShapeError};
use itertools::Itertools;
use rustc_hash::FxHashSet;

/// The most remainders that the search bounds.
const MAX_TRIALS: usize = 64;

/// The matrix weight·X·Xᵀ, where X = Σ coefficient·F_σ over left shapes, summed over maps.
#[derive(Clone, Debug)]
pub struct Square {
    pub weight: Value,
    /// The σ whose term σ∘σᵀ is used up.
    pub pivot: Shape,
    pub root: Matrix,
    /// The terms σ∘σ'ᵀ that it removes.
    pub absorbed: Vec<Term>,
}

/// Squares, and what is left after them.
#[derive(Clone, Debug)]
pub struct Completion {
    pub squares: Vec<Square>,
    /// The matrix less the squares, exactly.
    pub rest: Vec<Term>,
    pub bounds: Bounds,
}

/// A square that would absorb a binding term, but whose price turns an eigenvalue negative.
#[derive(Clone, Debug)]
pub struct Shortfall {
    pub square: Square,
    pub eigenspace: usize,
    pub left_over: Leading,
}

/// A choice of a square, before its coefficients are known.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Plan {
    pub pivot: Shape,
    /// Whether the pivot is summed over the orders of its V.
    pub symmetrised: bool,
    /// Each σ', with its V in the order that matches the pivot's.
    pub partners: Vec<Shape>,
}

/// The shape with its V in each order.
pub(super) fn reorderings(shape: &Shape) -> Result<Vec<Shape>, ShapeError> {
    let orders = shape.right().iter().permutations(shape.right().len());
    orders
        .map(|order| shape.with_indices(shape.left().iter(), order))
        .collect()
}

/// The σ and σ' for which a term is σ∘σ'ᵀ, if its middle part is trivial.
pub(super) fn factors(term: &Term, scheme: Scheme) -> Result<Option<(Shape, Shape)>, AlgebraError> {
    let parts = term.shape.decompose(&scheme.weights())?;
    if !parts.middle.is_trivial() {
        return Ok(None);
    }
    Ok(Some((
        parts.left,
        parts.middle.compose(&parts.right)?.transpose(),
    )))
}

/// σ∘σ'ᵀ.
pub(super) fn joined(left: &Shape, right: &Shape) -> Result<Shape, ShapeError> {
    left.compose(&right.transpose())
}

impl Plan {
    /// The square that cancels σ∘σᵀ and each σ∘σ'ᵀ, and what is left; `None` if σ∘σᵀ is absent.
    pub fn apply<'a>(
        &self,
        matrix: &Expansion<'a>,
    ) -> Result<Option<(Square, Expansion<'a>)>, AlgebraError> {
        let algebra = Algebra::new(matrix.scheme.model, Basis::Monic, SumOver::Maps);
        let outer = |a: &Matrix, b: &Matrix| algebra.multiply(a, &algebra.transpose(b));
        // What multiple of `product` has the same term of this shape as the matrix.
        let share =
            |shape: &Shape, product: &Matrix| -> Result<Option<(Value, Term)>, AlgebraError> {
                let product = Expansion::new(matrix.scheme, terms(product, &Value::ONE))?;
                let Some((wanted, found)) = matrix.find(shape).zip(product.find(shape)) else {
                    return Ok(None);
                };
                Ok(Some((
                    wanted.coefficient.checked_div(&found.coefficient)?,
                    wanted.clone(),
                )))
            };
        let orders = if self.symmetrised {
            reorderings(&self.pivot)?
        } else {
            vec![self.pivot.clone()]
        };
        let pivot = orders.iter().try_fold(Matrix::default(), |sum, order| {
            sum.add(&algebra.matrix(order)?)
        })?;
        let Some((weight, _)) = share(&joined(&self.pivot, &self.pivot)?, &outer(&pivot, &pivot)?)?
        else {
            return Ok(None);
        };
        let (mut root, mut absorbed) = (pivot.clone(), Vec::new());
        for partner in &self.partners {
            let other = algebra.matrix(partner)?;
            let cross = outer(&pivot, &other)?.add(&outer(&other, &pivot)?)?;
            if let Some((multiple, term)) = share(&joined(&self.pivot, partner)?, &cross)? {
                root = root.add(&other.scale(&multiple.checked_div(&weight)?)?)?;
                absorbed.push(term);
            }
        }
        let rest = matrix
            .clone()
            .plus(terms(&outer(&root, &root)?, &-&weight))?;
        Ok(Some((
            Square {
                weight,
                pivot: self.pivot.clone(),
                root,
                absorbed,
            },
            rest,
        )))
    }
}

fn terms(matrix: &Matrix, factor: &Value) -> impl Iterator<Item = Term> {
    matrix
        .terms()
        .map(move |(shape, weight)| Term::of_maps(shape, &(weight * factor)))
}

/// Looks for squares that widen the region of `plain`, the bounds on `matrix` itself.
///
/// `order` chooses the leading terms only where the region so far is empty.
pub fn complete_squares(
    matrix: &Expansion,
    plain: &Bounds,
    order: &dyn Order,
    granted: &[Constraint],
    symbols: &Symbols,
) -> Result<(Option<Completion>, Option<Shortfall>), AlgebraError> {
    let mut search = Search {
        matrix,
        plain,
        order,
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
    let Some(region) = &smaller.region else {
        return true;
    };
    larger.region.is_some()
        && larger
            .walls
            .iter()
            .all(|wall| region.implies(&wall.constraint))
}

struct Search<'a> {
    matrix: &'a Expansion<'a>,
    plain: &'a Bounds,
    order: &'a dyn Order,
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
                    Ok(Some(completion)) if contains(&completion.bounds, current) => {
                        return Ok(Some((longer, completion)));
                    }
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
            if side.is_trivial() || self.matrix.find(&joined(side, side)?).is_none() {
                continue;
            }
            // Every term must give the same σ, so V is put in the canonical order, on both sides.
            let pivot = side.canonical_unordered().0;
            let mut orders = reorderings(side)?.into_iter().zip(reorderings(other)?);
            let matching = orders.find(|(order, _)| same_but_for_u(order, &pivot));
            let partner = matching
                .map(|(_, partner)| partner)
                .filter(|partner| partner.canonical_unordered().0 != pivot);
            if let Some(place) = plans.iter().position(|plan| plan.pivot == pivot) {
                let is_new = |new: &Shape| {
                    !plans[place]
                        .partners
                        .iter()
                        .any(|old| same_but_for_u(old, new))
                };
                let mut longer = plans.to_vec();
                longer[place].partners.extend(partner.filter(is_new));
                ways.push(longer);
                continue;
            }
            for symmetrised in [false, true]
                .into_iter()
                .filter(|&both| !both || pivot.v().len() > 1)
            {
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

    fn trial(
        &mut self,
        plans: &[Plan],
        current: &Bounds,
    ) -> Result<Option<Completion>, AlgebraError> {
        let order = current
            .region
            .as_ref()
            .map_or(self.order, |region| region as &dyn Order);
        let (mut rest, mut squares, mut needs) =
            (self.matrix.clone(), Vec::new(), self.plain.needs.clone());
        for plan in plans {
            let Some((square, smaller)) = plan.apply(&rest)? else {
                return Ok(None);
            };
            if !Leading::of(&square.weight, order, &mut needs)?
                .is_some_and(|weight| weight.sign.is_gt())
            {
                return Ok(None);
            }
            squares.push(square);
            rest = smaller;
        }
        let bounds = Bounds::of(&rest, order, self.granted, needs)?;
        let Some(eigenspace) = bounds.failing else {
            return Ok(Some(Completion {
                squares,
                rest: rest.terms().cloned().collect(),
                bounds,
            }));
        };
        if let (None, Some(square), Some(left_over)) = (
            &self.shortfall,
            squares.pop(),
            &bounds.eigenvalues[eigenspace],
        ) {
            self.shortfall = Some(Shortfall {
                square,
                eigenspace,
                left_over: left_over.clone(),
            });
        }
        Ok(None)
    }
}

/// Whether two shapes are isomorphic once U may be reordered. Distinct powers pin V's positions.
pub(super) fn same_but_for_u(a: &Shape, b: &Shape) -> bool {
    let pinned = |shape: &Shape| {
        let pinned = shape.with_indices(shape.left().iter(), shape.right().vertices().zip(1..));
        pinned.map(|shape| shape.canonical_unordered().0)
    };
    pinned(a) == pinned(b)
}
