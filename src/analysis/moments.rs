//! The exact moments E tr((M Mᵀ)^q) of a matrix, beside what the norm bound predicts.

use super::run::{Control, Stopped};
use crate::kernel::arithmetic::Case;
use crate::language::Scope;
use crate::number::{Constraint, NumberError, Order, Polynomial, Rational, Symbol, Value, Written};
use crate::search::arithmetic::Regime;
use crate::shape::algebra::{Algebra, AlgebraError, Matrix};
use crate::shape::{Input, Weights};
use indexmap::IndexSet;
use itertools::Itertools;
use std::cmp::Ordering;

/// The highest moment that may be asked for.
pub(crate) const MAX_MOMENT: usize = 32;

/// The moments for q = 1, 2, ....
#[derive(Clone, Debug)]
pub(crate) struct Moments {
    pub traces: Vec<Trace>,
    /// For each case of the assumptions, how each trace grows. It is `None` where that depends on
    /// the parameters' constant factors.
    pub cases: Vec<Case<Option<Vec<Growth>>>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Trace {
    pub exact: Value,
    /// The terms of `exact` that the assumptions do not show to be of lower order.
    pub leading: Value,
}

/// Exponents are powers of the first parameter, and `None` for a matrix that is 0.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Growth {
    pub leading: Value,
    pub exponent: Option<Polynomial>,
    pub predicted: Option<Polynomial>,
    /// The leading term over the predicted power: a moment of the limiting spectrum.
    pub limit: Value,
}

/// Why the moments were not found.
#[derive(Debug, thiserror::Error)]
pub(crate) enum MomentsError {
    #[error("the moments go from 1 up to at most {MAX_MOMENT}")]
    OutOfRange,
    #[error("for moment {q}, {error}")]
    Algebra { q: usize, error: AlgebraError },
    #[error(transparent)]
    Number(#[from] NumberError),
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

/// The first `up_to` moments, and their growth in each case of the assumptions.
pub(crate) fn moments(
    scope: &Scope,
    regime: &Regime,
    matrix: &Matrix,
    up_to: usize,
    control: &Control,
) -> Result<Moments, MomentsError> {
    if !(1..=MAX_MOMENT).contains(&up_to) {
        return Err(MomentsError::OutOfRange);
    }
    let algebra = Algebra::new(scope.model(), scope.basis, scope.sum_over).with_threads(true);
    let mut traces = Vec::new();
    for (q, exact) in (1..=up_to).zip(algebra.moments(matrix)) {
        let exact = exact.map_err(|error| MomentsError::Algebra { q, error })?;
        control.check()?;
        let leading = exact
            .leading_terms(&Typical(scope, regime))
            .unwrap_or_else(|_| exact.clone());
        traces.push(Trace { exact, leading });
    }
    let cases = regime.merged_cases(|case| {
        match growths(scope, matrix, &traces, &Typical(scope, case)) {
            Err(NumberError::Tie | NumberError::Inexact(_) | NumberError::NotPolynomial) => {
                Ok(None)
            }
            found => found.map(Some),
        }
    })?;
    Ok(Moments { traces, cases })
}

/// An order that gives a polynomial in a constant p, of degree above 1, its sign at one allowed p.
///
/// A leading coefficient is such a polynomial, of high degree. Only where it vanishes could its sign
/// change an exponent, and a search for those few values of p would take minutes.
struct Typical<'a>(&'a Scope, &'a Regime);

impl Order for Typical<'_> {
    fn sign(&self, polynomial: &Polynomial) -> Option<Ordering> {
        let Self(scope, regime) = self;
        let is_in_a_bit = |symbol: &Symbol| {
            scope.model().kinds.iter().any(|kind| match &kind.input {
                Input::Bernoulli(p) => p
                    .as_polynomial()
                    .is_some_and(|p| p.symbols().contains(symbol)),
                _ => false,
            })
        };
        let is_costly = polynomial.degree() > 1 && polynomial.symbols().iter().all(is_in_a_bit);
        let typical = regime
            .point()
            .filter(|_| is_costly)
            .and_then(|point| point.sign(polynomial));
        typical
            .filter(|sign| sign.is_ne())
            .or_else(|| regime.sign(polynomial))
    }

    fn implies(&self, constraint: &Constraint) -> bool {
        self.1.implies(constraint)
    }
}

/// A term c·M_α with the norm bound B adds about c² n^w(α) (cB)^(2q − 2) to the q-th moment. Where
/// B is not p-biased, that is c^(2q) times n to the power q·(w(α) − w(S)) + w(S).
fn growths(
    scope: &Scope,
    matrix: &Matrix,
    traces: &[Trace],
    order: &dyn Order,
) -> Result<Vec<Growth>, NumberError> {
    let (model, weights) = (scope.model(), Weights::new(scope.model(), order));
    let mut distinct = IndexSet::new();
    for (shape, coefficient) in matrix.terms() {
        let weight = weights.weight(&shape.counts(shape.vertices()));
        let bound = shape.norm_bound(model, &weights)?;
        distinct.insert((Written(coefficient.clone()), weight, bound));
    }
    let mut terms = Vec::new();
    for (Written(coefficient), weight, bound) in distinct {
        terms.extend(
            coefficient
                .growth(order)?
                .map(|c| (&c + &c + weight, c + bound)),
        );
    }
    let growth = |(earlier, trace): (usize, &Trace)| {
        let times = Rational::from(2 * earlier);
        let each = terms
            .iter()
            .map(|(first, norm)| first + norm.scaled(&times));
        let predicted = each
            .unique()
            .map(Value::power_of_n)
            .sum::<Value>()
            .growth(order)?;
        let scale = predicted
            .as_ref()
            .map(|power| scope.symbols().product(power));
        let leading = trace.exact.leading_terms(order)?;
        let exponent = trace.exact.growth(order)?;
        // Where parameters tie, one exponent has several forms.
        let agrees = match (&exponent, &predicted) {
            (Some(exponent), Some(predicted)) => order.decide(&(exponent - predicted))?.is_eq(),
            _ => false,
        };
        Ok(Growth {
            limit: leading.checked_div(&scale.unwrap_or(Value::ONE))?,
            exponent: if agrees { predicted.clone() } else { exponent },
            leading,
            predicted,
        })
    };
    traces.iter().enumerate().map(growth).collect()
}
