//! Exact symmetric elimination without fractions: is a matrix positive semidefinite?
//!
//! Rows are taken one at a time and compared with the pivots so far, through the adjugate of the
//! pivots' own block. Only that block is stored, so a matrix of rank r costs r operations an entry.

use super::levels::Levels;
use super::scalar::{Fuel, IntegerMatrix, Scalar, clear_denominators};
use crate::number::{NumberError, Value};
use itertools::Itertools;
use std::cmp::Ordering;

/// A vector, as its coefficients by row.
pub(crate) type SparseVector<T> = Vec<(usize, T)>;

/// The pivots of a symmetric matrix H so far. They span a positive definite block.
pub(crate) struct Elimination<'a, T> {
    pivots: Vec<usize>,
    adjugate: Vec<Vec<T>>,
    determinant: T,
    fuel: &'a Fuel,
}

/// What is left of a row once the pivots have been taken out of it.
#[derive(Clone)]
pub(crate) struct Residual<T> {
    /// A vector z with Hz = 0 on the pivots: a coefficient for each, and last the row's own, which
    /// is positive.
    pub vector: SparseVector<T>,
    /// Hz on the row itself.
    pub schur: T,
    /// The sign of `schur`, and so of zᵀHz.
    pub sign: Ordering,
}

impl<'a, T: Scalar> Elimination<'a, T> {
    pub(crate) fn new(fuel: &'a Fuel) -> Self {
        Self {
            pivots: Vec::new(),
            adjugate: Vec::new(),
            determinant: T::from(1),
            fuel,
        }
    }

    pub(crate) fn pivots(&self) -> &[usize] {
        &self.pivots
    }

    /// The residual of a row, given its entries by column.
    pub(crate) fn residual(
        &self,
        row: usize,
        entry: impl Fn(usize) -> T,
    ) -> Result<Residual<T>, NumberError> {
        let column = self.pivots.iter().map(|&pivot| entry(pivot)).collect_vec();
        let mut vector = Vec::with_capacity(column.len() + 1);
        for (&pivot, cofactors) in self.pivots.iter().zip(&self.adjugate) {
            vector.push((pivot, -T::dot(cofactors.iter().zip(&column), self.fuel)?));
        }
        vector.push((row, self.determinant.clone()));
        let diagonal = entry(row);
        let schur = T::dot(
            vector
                .iter()
                .map(|(_, z)| z)
                .zip(column.iter().chain([&diagonal])),
            self.fuel,
        )?;
        Ok(Residual {
            sign: schur.sign()?,
            vector,
            schur,
        })
    }

    /// The residual of a row, which becomes a pivot if the residual is positive.
    pub(crate) fn take(
        &mut self,
        row: usize,
        entry: impl Fn(usize) -> T,
    ) -> Result<Residual<T>, NumberError> {
        let residual = self.residual(row, entry)?;
        if residual.sign.is_gt() {
            let z = residual.vector.iter().map(|(_, z)| z.clone()).collect_vec();
            for i in 0..self.pivots.len() {
                for j in 0..=i {
                    // Sylvester's identity makes the division exact.
                    let scaled = T::dot(
                        [(&residual.schur, &self.adjugate[i][j]), (&z[i], &z[j])].into_iter(),
                        self.fuel,
                    )?;
                    self.adjugate[i][j] = scaled.divide(&self.determinant, self.fuel)?;
                    self.adjugate[j][i] = self.adjugate[i][j].clone();
                }
                self.adjugate[i].push(z[i].clone());
            }
            self.adjugate.push(z);
            self.pivots.push(row);
            self.determinant = residual.schur.clone();
        }
        Ok(residual)
    }
}

/// `vector` times one column of a matrix.
pub(crate) fn apply<T: Scalar>(
    vector: &[(usize, T)],
    column: impl Fn(usize) -> T,
    fuel: &Fuel,
) -> Result<T, NumberError> {
    let terms = vector.iter().filter(|(_, z)| !z.is_zero());
    let terms = terms.map(|(row, z)| (z, column(*row))).collect_vec();
    T::dot(terms.iter().map(|(z, entry)| (*z, entry)), fuel)
}

/// A symmetric matrix.
pub(crate) trait Symmetric {
    type Entry: Scalar;

    fn size(&self) -> usize;

    fn entry(&self, row: usize, column: usize) -> Self::Entry;

    /// The first column from `start` on that `vector` is not orthogonal to.
    fn first_meeting(
        &self,
        vector: &[(usize, Self::Entry)],
        start: usize,
        fuel: &Fuel,
    ) -> Result<Option<usize>, NumberError> {
        first_meeting(self, vector, start, fuel)
    }
}

pub(super) fn first_meeting<M: Symmetric + ?Sized>(
    matrix: &M,
    vector: &[(usize, M::Entry)],
    start: usize,
    fuel: &Fuel,
) -> Result<Option<usize>, NumberError> {
    for column in start..matrix.size() {
        if !apply(vector, |row| matrix.entry(row, column), fuel)?.is_zero() {
            return Ok(Some(column));
        }
    }
    Ok(None)
}

/// The rows and columns `rows` of a matrix.
pub(crate) struct Principal<'a> {
    pub matrix: &'a [Vec<Value>],
    pub rows: &'a [usize],
}

impl Principal<'_> {
    /// A vector x with xᵀMx < 0, by position in `rows`. Rational entries are taken as integers.
    pub(crate) fn negative_vector(
        &self,
        fuel: &Fuel,
    ) -> Result<Option<SparseVector<Value>>, NumberError> {
        match IntegerMatrix::scaled_from(self) {
            Some(integers) => negative(&integers, fuel),
            None => negative(self, fuel),
        }
    }
}

impl Symmetric for Principal<'_> {
    type Entry = Value;

    fn size(&self) -> usize {
        self.rows.len()
    }

    fn entry(&self, row: usize, column: usize) -> Value {
        self.matrix[self.rows[row]][self.rows[column]].clone()
    }
}

/// The outcome of eliminating a whole matrix H.
pub(crate) enum Inertia<T> {
    /// The residual of each row. They are a basis in which H is diagonal.
    Semidefinite(Vec<Residual<T>>),
    /// A vector x with xᵀHx < 0.
    Negative(SparseVector<T>),
}

pub(crate) fn eliminate<M: Symmetric>(
    matrix: &M,
    fuel: &Fuel,
) -> Result<Inertia<M::Entry>, NumberError> {
    let mut elimination = Elimination::new(fuel);
    let mut basis = Vec::new();
    for row in 0..matrix.size() {
        let residual = elimination.take(row, |column| matrix.entry(row, column))?;
        if residual.sign.is_lt() {
            return Ok(Inertia::Negative(residual.vector));
        }
        // A zero pivot needs a zero row.
        if residual.sign.is_eq()
            && let Some(column) = matrix.first_meeting(&residual.vector, row + 1, fuel)?
        {
            return tilt(matrix, residual.vector, column, fuel).map(Inertia::Negative);
        }
        basis.push(residual);
    }
    Ok(Inertia::Semidefinite(basis))
}

/// A negative vector, given zᵀHz = 0 and t = (Hz)ⱼ ≠ 0. With s = Hⱼⱼ if that is positive and
/// else 1, the form at s·z − t·eⱼ is t²(Hⱼⱼ − 2s).
fn tilt<M: Symmetric>(
    matrix: &M,
    null: SparseVector<M::Entry>,
    j: usize,
    fuel: &Fuel,
) -> Result<SparseVector<M::Entry>, NumberError> {
    let t = apply(&null, |row| matrix.entry(row, j), fuel)?;
    let diagonal = matrix.entry(j, j);
    let s = if diagonal.sign()?.is_gt() {
        diagonal
    } else {
        1.into()
    };
    let scaled = null
        .into_iter()
        .map(|(row, z)| Ok((row, Scalar::dot([(&s, &z)].into_iter(), fuel)?)));
    scaled.chain([Ok((j, -t))]).collect()
}

/// A vector x with xᵀMx < 0 for all large n, or `None` if M is positive semidefinite for all
/// large n. M is square and symmetric, and its entries are functions of n alone.
pub(crate) fn negative_vector(matrix: &[Vec<Value>]) -> Result<Option<Vec<Value>>, NumberError> {
    if matrix.iter().any(|row| row.len() != matrix.len()) {
        return Err(NumberError::Domain(
            "the sign of a matrix that is not square",
        ));
    }
    let rows = (0..matrix.len())
        .unique_by(|&row| &matrix[row])
        .collect_vec();
    let (rows, fuel) = (&rows[..], &Fuel::new(u64::MAX));
    let find = |matrix: &[Vec<Value>]| Principal { matrix, rows }.negative_vector(fuel);
    let dense = |sparse: SparseVector<Value>, restore: &dyn Fn(usize, Value) -> Value| {
        let mut dense = vec![Value::ZERO; matrix.len()];
        for (place, entry) in sparse {
            dense[rows[place]] = restore(rows[place], entry);
        }
        dense
    };
    if matrix
        .iter()
        .flatten()
        .all(|entry| entry.as_rational().is_some())
    {
        return Ok(find(matrix)?.map(|x| dense(x, &|_, entry| entry)));
    }
    if let Some(levels) = Levels::of(matrix)
        && let Some((rational, _)) = levels.divide_out(matrix)
    {
        return Ok(find(&rational)?.map(|x| dense(x, &|row, entry| levels.restore(row, entry))));
    }
    let mut cleared = matrix.to_vec();
    clear_denominators(cleared.iter_mut().collect(), fuel)?;
    Ok(find(&cleared)?.map(|x| dense(x, &|_, entry| entry)))
}

fn negative<M: Symmetric>(
    matrix: &M,
    fuel: &Fuel,
) -> Result<Option<SparseVector<Value>>, NumberError> {
    Ok(match eliminate(matrix, fuel)? {
        Inertia::Semidefinite(_) => None,
        Inertia::Negative(vector) => Some(into_values(vector)),
    })
}

pub(crate) fn into_values<T: Scalar>(vector: SparseVector<T>) -> SparseVector<Value> {
    let entries = vector.into_iter();
    entries.map(|(row, x)| (row, x.into_value())).collect()
}
