//! Completing squares: a positive term σ∘σᵀ absorbs the terms σ∘σ'ᵀ (HKP section 5).

use super::{Expansion, Scheme, Term};
use crate::number::Value;
use crate::shape::algebra::{Algebra, AlgebraError, Basis, Matrix, SumOver};
use crate::shape::{Shape, ShapeError};

/// The matrix weight·X·Xᵀ, where X = Σ coefficient·F_σ over left shapes, summed over maps.
#[derive(Clone, Debug)]
pub(crate) struct Square {
    pub weight: Value,
    /// The σ whose term σ∘σᵀ is used up.
    pub pivot: Shape,
    pub root: Matrix,
    /// The terms σ∘σ'ᵀ that it removes.
    pub absorbed: Vec<Term>,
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

/// Whether a left shape may be a pivot. Every order of its V is tried, so V must be small.
pub(super) fn may_be_pivot(shape: &Shape) -> bool {
    !shape.is_trivial() && shape.v().len() <= 5
}

/// The σ and σ' for which a term is σ∘σ'ᵀ, if its middle part is trivial.
pub(super) fn factors(term: &Term, scheme: Scheme) -> Result<Option<(Shape, Shape)>, AlgebraError> {
    let parts = term.shape.decompose(&scheme.weights())?;
    if !parts.middle.is_trivial() {
        return Ok(None);
    }
    let right = parts.middle.compose(&parts.right)?;
    Ok(Some((parts.left, right.transpose())))
}

/// σ∘σ'ᵀ.
pub(super) fn joined(left: &Shape, right: &Shape) -> Result<Shape, ShapeError> {
    left.compose(&right.transpose())
}

impl Plan {
    /// The square that cancels σ∘σᵀ and each σ∘σ'ᵀ, and what is left; `None` if σ∘σᵀ is absent.
    pub(crate) fn apply<'a>(
        &self,
        matrix: &Expansion<'a>,
    ) -> Result<Option<(Square, Expansion<'a>)>, AlgebraError> {
        let algebra = Algebra::new(matrix.scheme.model, Basis::Monic, SumOver::Maps);
        let outer = |a: &Matrix, b: &Matrix| algebra.multiply(a, &b.transpose());
        // What multiple of `product` has the same term of this shape as the matrix.
        let share = |shape: &Shape, product: &Matrix| {
            let product = Expansion::new(matrix.scheme, terms(product, &Value::ONE))?;
            let Some((wanted, found)) = matrix.find(shape).zip(product.find(shape)) else {
                return Ok::<_, AlgebraError>(None);
            };
            let multiple = wanted.coefficient.checked_div(&found.coefficient)?;
            Ok(Some((multiple, wanted.clone())))
        };
        // Its own order comes first.
        let count = if self.symmetrised { usize::MAX } else { 1 };
        let mut orders = self.pivot.orders_of_v().take(count);
        let pivot = orders.try_fold(Matrix::default(), |sum, order| {
            sum.add(&algebra.matrix(&order)?)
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
                root = root.plus(&multiple.checked_div(&weight)?, &other)?;
                absorbed.push(term);
            }
        }
        let (product, factor) = (outer(&root, &root)?, -&weight);
        let rest = matrix.clone().plus(terms(&product, &factor))?;
        let square = Square {
            weight,
            pivot: self.pivot.clone(),
            root,
            absorbed,
        };
        Ok(Some((square, rest)))
    }
}

fn terms(matrix: &Matrix, factor: &Value) -> impl Iterator<Item = Term> {
    matrix
        .terms()
        .map(move |(shape, weight)| Term::of_maps(&shape, &(weight * factor)))
}

/// Whether two shapes are isomorphic once U may be reordered.
pub(super) fn same_but_for_u(a: &Shape, b: &Shape) -> bool {
    a.canonical_but_for_u() == b.canonical_but_for_u()
}
