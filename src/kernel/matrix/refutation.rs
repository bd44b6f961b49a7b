//! Refutations, and their check.
//!
//! A condition must hold on every principal submatrix, so a few rows can refute it. Conditions 2
//! and 3 have a factor c ≥ D_V = n^C to spare for some C > 0, and the other factors left out here
//! only make them harder, so they fail for every C as soon as the powers of n tie.

use super::Condition;
use crate::kernel::Subject;
use crate::kernel::subject::check_point;
use crate::number::{NumberError, Point, Rational, Value};
use crate::shape::{Index, Model, Shape, ShapeError, Side, Weights};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// The most rows in a refutation.
pub(crate) const MAX_ROWS: usize = 256;

/// The claim that a condition fails. Shapes are in their notation, and numbers are expressions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Refutation {
    pub point: Point,
    pub condition: Condition<String>,
    /// Left shapes σ.
    pub rows: Vec<String>,
    /// A vector x with an entry for each row, and for condition 2 also a vector y.
    pub vectors: Vec<Vec<String>>,
}

/// Why a [`Refutation`] refutes nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum RefutationError {
    #[error("the point does not meet the assumptions as they are written")]
    OutsideAssumptions,
    #[error("`{0}` cannot be read")]
    Unreadable(String),
    #[error("a refutation has from 1 to {MAX_ROWS} rows")]
    RowCount,
    #[error("row {0} is not a left shape with a V of power 1")]
    NotLeft(usize),
    #[error("the U of row {0} is not an index of the moment matrix")]
    NotARowIndex(usize),
    #[error("the V of row {0} does not match the others, or the condition's shape")]
    WrongSeparator(usize),
    #[error("τ is not a non-trivial middle shape with equivalent indices")]
    NotMiddle,
    #[error("γ is not a non-trivial left shape with indices of power 1")]
    NotGamma,
    #[error("the vectors do not fit the condition and the rows")]
    WrongVectors,
    #[error("the condition holds on these vectors")]
    NoBreach,
    #[error("the input is so sparse that the shape's norm may be less than for dense input")]
    TooSparse,
    #[error("{0}")]
    Evaluation(String),
}

impl From<NumberError> for RefutationError {
    fn from(error: NumberError) -> Self {
        Self::Evaluation(error.to_string())
    }
}

/// How a condition fails.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Breach {
    /// This value of xᵀ H_U x is negative.
    Negative(Value),
    /// `excess` is not polynomially smaller than `bound`. For condition 2 they are
    /// B_norm(τ)²·(xᵀ H_τ y)² and (xᵀ H_U x)(yᵀ H_U y); for 3, B(γ)²·xᵀ H^γ x and xᵀ H_U x.
    /// `exponent` is half the power of n in their ratio, or `None` if `bound` is not positive.
    Outweighs {
        excess: Value,
        bound: Value,
        exponent: Option<Rational>,
    },
}

/// A refutation that has passed [`check`], which alone can make one.
#[derive(Clone, Debug)]
pub struct Refuted {
    refutation: Refutation,
    condition: Condition,
    rows: Vec<Shape>,
    vectors: Vec<Vec<Value>>,
    breach: Breach,
}

impl Refuted {
    pub(crate) fn refutation(&self) -> &Refutation {
        &self.refutation
    }

    pub(crate) fn point(&self) -> &Point {
        &self.refutation.point
    }

    pub(crate) fn condition(&self) -> &Condition {
        &self.condition
    }

    pub(crate) fn rows(&self) -> &[Shape] {
        &self.rows
    }

    pub(crate) fn vectors(&self) -> &[Vec<Value>] {
        &self.vectors
    }

    pub(crate) fn breach(&self) -> &Breach {
        &self.breach
    }
}

type Error = RefutationError;
type Checked<T> = Result<T, RefutationError>;

/// Checks a refutation against the family alone.
pub(crate) fn check(family: &dyn Subject, refutation: &Refutation) -> Checked<Refuted> {
    let point = &refutation.point;
    check_point(family, point).or(Err(Error::OutsideAssumptions))?;
    let condition = match &refutation.condition {
        Condition::Semidefinite => Condition::Semidefinite,
        Condition::Middle(tau) => Condition::Middle(read_shape(family, tau)?),
        Condition::Gamma(gamma) => Condition::Gamma(read_shape(family, gamma)?),
    };
    let weights = Weights::new(family.model(), point);
    let rows = read_rows(family, &refutation.rows, &condition, &weights)?;
    let wanted = if condition.number() == 2 { 2 } else { 1 };
    let lengths = refutation.vectors.iter().map(Vec::len);
    require(lengths.eq(vec![rows.len(); wanted]), Error::WrongVectors)?;
    let entry = |text: &String| readable(family.read_number(text, point), text);
    let read = |vector: &Vec<String>| vector.iter().map(entry).collect::<Checked<Vec<_>>>();
    let vectors: Vec<_> = refutation.vectors.iter().map(read).try_collect()?;
    let pair = (&vectors[0][..], &vectors[wanted - 1][..]);
    let breach = breach(family, point, &condition, &rows, pair)?;
    Ok(Refuted {
        refutation: refutation.clone(),
        condition,
        rows,
        vectors,
        breach,
    })
}

fn require(holds: bool, otherwise: RefutationError) -> Checked<()> {
    if holds { Ok(()) } else { Err(otherwise) }
}

fn readable<T>(value: Option<T>, text: &str) -> Checked<T> {
    value.ok_or_else(|| Error::Unreadable(text.to_owned()))
}

fn read_shape(family: &dyn Subject, text: &str) -> Checked<Shape> {
    readable(family.read_shape(text), text)
}

/// Reads the rows of a condition's matrices, and checks them and the condition.
pub(crate) fn read_rows(
    family: &dyn Subject,
    texts: &[String],
    condition: &Condition,
    weights: &Weights,
) -> Checked<Vec<Shape>> {
    require((1..=MAX_ROWS).contains(&texts.len()), Error::RowCount)?;
    let rows = texts.iter().map(|row| read_shape(family, row));
    let rows: Vec<_> = rows.try_collect()?;
    let index = condition.shape().map_or(rows[0].right(), Shape::left);
    condition.check(&index.side(), &rows, family.model(), weights)?;
    Ok(rows)
}

impl Condition {
    /// Checks that this is an instance of its condition for the index U = `separator`, and that
    /// `rows` are rows of its matrices.
    pub(crate) fn check(
        &self,
        separator: &Side,
        rows: &[Shape],
        model: &Model,
        weights: &Weights,
    ) -> Checked<()> {
        let fits = |index: &Index| index.side() == *separator;
        match self {
            Self::Semidefinite => {}
            Self::Middle(tau) => {
                let square = fits(tau.left()) && fits(tau.right());
                let is_middle = square && !tau.is_trivial() && tau.is_middle(weights)?;
                require(is_middle, Error::NotMiddle)?;
            }
            Self::Gamma(gamma) => {
                let is_gamma = fits(gamma.left()) && gamma.is_gamma(weights)?;
                require(is_gamma, Error::NotGamma)?;
            }
        }
        for (number, row) in (1..).zip(rows) {
            let is_left = row.right().side().is_multilinear() && row.is_left(weights)?;
            require(is_left, Error::NotLeft(number))?;
            let is_row = row.left().side().is_row_index(model);
            require(is_row, Error::NotARowIndex(number))?;
            require(fits(row.right()), Error::WrongSeparator(number))?;
        }
        Ok(())
    }
}

/// xᵀ M y.
fn form(x: &[Value], matrix: &[Vec<Value>], y: &[Value]) -> Checked<Value> {
    let mut sum = Value::ZERO;
    for (x, row) in x.iter().zip(matrix) {
        for (entry, y) in row.iter().zip(y) {
            sum = sum.checked_add(&x.checked_mul(entry)?.checked_mul(y)?)?;
        }
    }
    Ok(sum)
}

fn breach(
    family: &dyn Subject,
    point: &Point,
    condition: &Condition,
    rows: &[Shape],
    (x, y): (&[Value], &[Value]),
) -> Checked<Breach> {
    let lambda = |shape: Result<Shape, ShapeError>| {
        let value = shape.map_err(|error| error.to_string());
        let value = value.and_then(|shape| family.lambda_at(&shape, point));
        value.map_err(Error::Evaluation)
    };
    let gram = Condition::Semidefinite.matrix(rows, lambda)?;
    let mut bound = form(x, &gram, x)?;
    if *condition == Condition::Semidefinite {
        require(bound.sign(point)?.is_lt(), Error::NoBreach)?;
        return Ok(Breach::Negative(bound));
    }
    let mut excess = form(x, &condition.matrix(rows, lambda)?, y)?;
    if let Condition::Middle(_) = condition {
        excess = excess.powi(2)?;
        bound = bound.checked_mul(&form(y, &gram, y)?)?;
    }
    let norm = condition.least_norm(family.model(), point)?;
    let norm = norm.ok_or(Error::TooSparse)?;
    let excess = excess.checked_mul(&Value::power_of_n((&norm + &norm).into()))?;
    require(excess.sign(point)?.is_gt(), Error::NoBreach)?;
    let exponent = match bound.sign(point)?.is_gt() {
        true => excess.checked_div(&bound)?.growth(point)?,
        false => None,
    };
    let exponent = exponent.map(|growth| point.evaluate(&growth) * Rational::HALF);
    require(
        !exponent.as_ref().is_some_and(Rational::is_negative),
        Error::NoBreach,
    )?;
    Ok(Breach::Outweighs {
        excess,
        bound,
        exponent,
    })
}
