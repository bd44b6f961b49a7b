//! The exact product of graph matrices, with the norm of each term.

mod norms;
mod numbered;
mod terms;

pub use terms::{CompactTerms, Size, Terms};

use crate::language::{Diagnostic, Evaluator, Expr, Scope};
use crate::number::{Constraint, NumberError, Point, Polynomial, Symbols, Value};
use crate::search::arithmetic::Regime;
use crate::shape::Shape;
use crate::shape::algebra::{Algebra, AlgebraError, Matrix};
use itertools::Itertools;

/// A product, as a sum of the matrices of proper shapes.
#[derive(Clone, Debug)]
pub struct Product<T = Vec<Term>> {
    pub factors: Vec<Matrix>,
    /// Largest first.
    pub terms: T,
    /// The cases that the norms need. Most often there is one, with no condition.
    pub cases: Vec<Vec<Constraint>>,
    /// The parameters at which the terms were sorted, if the assumptions leave their order open.
    pub sorted_at: Option<Point>,
    pub symbols: Symbols,
}

#[derive(Clone, Debug)]
pub struct Term {
    pub shape: Shape,
    pub coefficient: Value,
    /// One for each of [`Product::cases`].
    pub norms: Vec<Norm>,
}

/// Norm bounds, as powers of the first parameter.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Norm {
    /// Of M_α.
    pub shape: Polynomial,
    /// Of the coefficient times M_α.
    pub term: Polynomial,
}

/// Why a product was not expanded.
#[derive(Debug, thiserror::Error)]
pub enum MultiplyError {
    #[error(transparent)]
    Factor(#[from] Diagnostic),
    #[error(transparent)]
    Algebra(#[from] AlgebraError),
    #[error(transparent)]
    Number(#[from] NumberError),
}

/// Multiplies matrix expressions from left to right, in the scope's basis.
pub fn multiply(
    scope: &Scope,
    regime: &Regime,
    factors: &[Expr],
) -> Result<Product, MultiplyError> {
    let product = multiply_compactly(scope, regime, factors)?;
    Ok(Product {
        terms: product.terms.in_full(),
        factors: product.factors,
        cases: product.cases,
        sorted_at: product.sorted_at,
        symbols: product.symbols,
    })
}

/// [`multiply`], with terms that take about a twentieth of the memory.
pub fn multiply_compactly(
    scope: &Scope,
    regime: &Regime,
    factors: &[Expr],
) -> Result<Product<CompactTerms>, MultiplyError> {
    crate::language::check_indices_match(factors)?;
    let evaluator = Evaluator::new(scope, regime).with_threads();
    let evaluate = |factor| {
        evaluator
            .matrix(factor, &[])
            .map_err(|error| error.explain(scope.symbols()))
    };
    let factors: Vec<Matrix> = factors.iter().map(evaluate).try_collect()?;
    expand(scope, regime, factors)
}

/// The same for matrices that are already known.
pub(crate) fn expand(
    scope: &Scope,
    regime: &Regime,
    factors: Vec<Matrix>,
) -> Result<Product<CompactTerms>, MultiplyError> {
    let algebra = Algebra::new(scope.model(), scope.basis, scope.sum_over).with_threads(true);
    let product = algebra.product(factors.iter().cloned())?;
    let gauge = norms::Gauge::new(&product, scope);
    let cases = regime.cases(|case| {
        let measures = gauge.measure(case)?;
        Ok::<_, NumberError>((measures, case.point().cloned()))
    })?;
    let (cases, found): (Vec<_>, Vec<_>) = cases.into_iter().unzip();
    let (measures, points): (Vec<_>, Vec<_>) = found.into_iter().unzip();
    let point = points.into_iter().next().flatten().unwrap_or_default();
    let terms = CompactTerms::sorted(product, &measures, &point);
    Ok(Product {
        factors,
        sorted_at: (!terms.is_order_settled(regime)).then_some(point),
        terms,
        cases,
        symbols: scope.symbols().clone(),
    })
}
