//! The exact product of graph matrices, with the norm of each term.

use crate::kernel::arithmetic::Case;
use crate::language::{Diagnostic, Evaluator, Expr, Scope};
use crate::number::{
    Constraint, ExactPowers, NumberError, Order, Point, Polynomial, Rational, Symbol, Symbols,
    Value,
};
use crate::search::arithmetic::Regime;
use crate::shape::algebra::{Algebra, AlgebraError, Matrix};
use crate::shape::{KindId, Model, Shape, Weights};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;

/// A product, as a sum of the matrices of proper shapes.
#[derive(Clone, Debug)]
pub struct Product {
    pub factors: Vec<Matrix>,
    /// Largest first.
    pub terms: Vec<Term>,
    /// The cases that the norms need. Most often there is one, with no condition.
    pub cases: Vec<Vec<Constraint>>,
    /// The parameters at which the terms were sorted, if the assumptions leave their order open.
    pub sorted_at: Option<Point>,
    /// The scope's symbols, and those of `skews`.
    pub symbols: Symbols,
    /// The symbols that stand for (1 − 2p)/√(p(1 − p)) of a Bernoulli kind, where that is not exact.
    pub skews: Vec<(Symbol, KindId)>,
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
    let evaluator = Evaluator::new(scope, regime);
    let evaluate = |factor| {
        evaluator
            .matrix(factor, &[])
            .map_err(|error| error.explain(scope.symbols()))
    };
    let factors: Vec<Matrix> = factors.iter().map(evaluate).try_collect()?;
    let algebra = || Algebra::new(scope.model(), scope.basis, scope.sum_over);

    let (mut symbols, mut skews) = (scope.symbols().clone(), Vec::new());
    let with_names = algebra().with_stand_ins(|kind| {
        let symbol = symbols.add(format!("skew({})", scope.model().kinds[kind].name));
        skews.push((symbol, kind));
        symbol.into()
    });
    let product = product_of(&with_names, &factors)?;
    // A skew may grow with n. As n^symbol it shows in the exponents, where its growth is put in.
    let mut powers = skews
        .iter()
        .map(|&(symbol, _)| Value::power_of_n(symbol.into()));
    let with_powers = algebra().with_stand_ins(|_| powers.next().unwrap_or_default());
    let growing = (!skews.is_empty())
        .then(|| product_of(&with_powers, &factors))
        .transpose()?;

    let sized = growing.as_ref().unwrap_or(&product);
    let cases = regime.cases(|case| {
        Ok::<_, NumberError>((
            norms(sized, scope.model(), &skews, case)?,
            case.point().cloned(),
        ))
    })?;
    let (terms, sorted_at) = sorted(product, &cases, regime);
    let cases = cases.into_iter().map(|(when, _)| when).collect();
    Ok(Product {
        factors,
        terms,
        cases,
        sorted_at,
        symbols,
        skews,
    })
}

fn product_of(algebra: &Algebra, factors: &[Matrix]) -> Result<Matrix, AlgebraError> {
    let first = factors.first().cloned().unwrap_or_default();
    factors
        .iter()
        .skip(1)
        .try_fold(first, |product, factor| algebra.multiply(&product, factor))
}

fn norms(
    product: &Matrix,
    model: &Model,
    skews: &[(Symbol, KindId)],
    order: &dyn Order,
) -> Result<Vec<Norm>, NumberError> {
    let weights = Weights::new(model, order);
    let mut skew_growth = FxHashMap::default();
    for &(symbol, kind) in skews {
        let bias = match model.kinds[kind].input.bias(order) {
            // Only a constant p grows as 1 does.
            Err(NumberError::Tie) => Polynomial::ZERO,
            bias => bias?,
        };
        skew_growth.insert(symbol, bias.scaled(&Rational::HALF));
    }
    let mut growths = FxHashMap::default();
    let mut norms = Vec::new();
    for (shape, coefficient) in product.terms() {
        // A p that is not constant has no exact skew.
        let is_biased = !skews.is_empty() && shape.is_biased(model, order)?;
        let biased = is_biased
            .then(|| shape.biased_norm(model, &weights))
            .transpose()?
            .flatten();
        let shape =
            biased.map_or_else(|| shape.norm_exponent(&weights), |bound| Ok(bound.exponent))?;
        let growth = growths
            .entry(coefficient)
            .or_insert_with(|| growth(coefficient, &skew_growth, order));
        norms.push(Norm {
            term: growth.clone()? + &shape,
            shape,
        });
    }
    Ok(norms)
}

/// The power of n in the largest monomial: a bound that needs the sign of no constant.
fn growth(
    value: &Value,
    skews: &FxHashMap<Symbol, Polynomial>,
    order: &dyn Order,
) -> Result<Polynomial, NumberError> {
    let exponents = value
        .numerator_by_growth()
        .into_iter()
        .map(|(exponent, _)| exponent.substitute(|symbol| skews.get(&symbol).cloned()));
    let above = exponents
        .map(Value::power_of_n)
        .sum::<Value>()
        .growth(order)?;
    let below = value.fraction().1.growth(&ExactPowers(order))?;
    Ok(above.unwrap_or_default() - below.unwrap_or_default())
}

/// Sorts at a point of the first case, and returns the point if another would sort otherwise.
fn sorted(
    product: Matrix,
    cases: &[Case<(Vec<Norm>, Option<Point>)>],
    regime: &Regime,
) -> (Vec<Term>, Option<Point>) {
    let point = cases
        .first()
        .and_then(|(_, (_, point))| point.clone())
        .unwrap_or_default();
    let term = |(place, (shape, coefficient))| {
        let norms = cases
            .iter()
            .map(|(_, (norms, _))| Norm::clone(&norms[place]))
            .collect();
        Term {
            shape,
            coefficient,
            norms,
        }
    };
    let mut terms = product.into_terms().enumerate().map(term).collect_vec();
    terms.sort_by_cached_key(|term| {
        let size = term.norms.first().map(|norm| point.evaluate(&norm.term));
        Reverse((size, term.shape.vertex_count(), term.shape.labels()))
    });
    let exponents = terms
        .iter()
        .flat_map(|term| &term.norms)
        .map(|norm| &norm.term)
        .dedup();
    let is_settled = exponents
        .tuple_windows()
        .all(|(a, b)| regime.implies(&Constraint::non_negative(a - b)))
        && terms.iter().all(|term| term.norms.iter().all_equal());
    (terms, (!is_settled).then_some(point))
}
