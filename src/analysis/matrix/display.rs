//! The matrices H_U, H_τ and H^γ written out, with their entries as formulas.

use super::Reach;
use crate::family::{Coefficients, Family};
use crate::kernel::matrix::Condition;
use crate::language::{Diagnostic, EvalError, Evaluator};
use crate::linear::Fuel;
use crate::number::{NumberError, Order, Point, Polynomial, Value};
use crate::search::arithmetic::Regime;
use crate::search::matrix::{Catalogue, admissible};
use crate::shape::{Shape, Side};

/// The most rows that are written out, and the most shapes that are looked at to find them.
const MAX_ROWS: usize = 200;
const MAX_SHAPES: u64 = 200_000;

/// Which matrices to write out.
#[derive(Clone, Debug)]
pub(crate) struct Selection {
    /// H_U alone, or also H_τ or H^γ.
    pub condition: Condition,
    /// U.
    pub separator: Side,
    /// If there are none, all rows within `reach`.
    pub rows: Vec<Shape>,
    pub reach: Reach,
}

#[derive(Clone, Debug)]
pub(crate) struct Matrices {
    pub condition: Condition,
    pub separator: Side,
    pub rows: Vec<Shape>,
    /// H_U.
    pub gram: Vec<Vec<Value>>,
    /// H_τ or H^γ, with the power of n in B_norm(τ) or B(γ).
    pub other: Option<(Vec<Vec<Value>>, Polynomial)>,
    /// Where they were taken, if the assumptions leave the rows or the entries open.
    pub point: Option<Point>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum MatricesError {
    #[error(transparent)]
    Family(Diagnostic),
    #[error(transparent)]
    Evaluation(#[from] EvalError),
    #[error(transparent)]
    Number(#[from] NumberError),
    #[error(transparent)]
    Shapes(#[from] crate::kernel::matrix::RefutationError),
    #[error("this matrix has more than {MAX_ROWS} rows")]
    TooManyRows,
    #[error("no left shape of this size ends in this separator")]
    NoRows,
    #[error("the vertices of a separator have power 1")]
    Powers,
}

/// The selected matrices for the whole regime, or else at an inner point of it.
pub(crate) fn matrices(
    family: &Family,
    regime: &Regime,
    selection: &Selection,
) -> Result<Matrices, MatricesError> {
    under(family, regime, selection).or_else(|error| {
        match regime.point().and_then(|point| admissible(family, point)) {
            Some(point) => under(family, &point, selection),
            None => Err(error),
        }
    })
}

fn under(
    family: &Family,
    order: &dyn Order,
    selection: &Selection,
) -> Result<Matrices, MatricesError> {
    let (condition, separator) = (&selection.condition, &selection.separator);
    let lambda = family.lambda().map_err(MatricesError::Family)?;
    let coefficients = Coefficients {
        evaluator: Evaluator::new(family.scope(), order),
        lambda,
    };
    let weights = coefficients.evaluator.weights();
    if !separator.is_multilinear() {
        return Err(MatricesError::Powers);
    }
    let rows = match &selection.rows[..] {
        [] => Catalogue::new(
            family.model(),
            weights,
            selection.reach,
            Fuel::new(MAX_SHAPES),
        )
        .rows(separator)?,
        chosen => chosen.to_vec(),
    };
    condition.check(separator, &rows, family.model(), weights)?;
    match rows.len() {
        0 => return Err(MatricesError::NoRows),
        1..=MAX_ROWS => {}
        _ => return Err(MatricesError::TooManyRows),
    }
    let other = condition
        .shape()
        .map(|_| coefficients.matrix(condition, &rows))
        .transpose()?;
    Ok(Matrices {
        gram: coefficients.matrix(&Condition::Semidefinite, &rows)?,
        other: other.map(|matrix| (matrix, condition.norm_exponent(weights))),
        condition: condition.clone(),
        separator: separator.clone(),
        rows,
        point: order.as_point().cloned(),
    })
}
