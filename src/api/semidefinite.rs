//! The exact test that decides condition 1, for a matrix of one's own.

use super::{Error, Result};
use crate::linear;
use crate::number::{Rational, Value};
use num_rational::BigRational;

/// A vector x with xᵀMx < 0, or `None` if the symmetric matrix M is positive semidefinite.
pub fn negative_vector(matrix: &[Vec<BigRational>]) -> Result<Option<Vec<BigRational>>> {
    let is_square = matrix.iter().all(|row| row.len() == matrix.len());
    if !is_square || (0..matrix.len()).any(|i| (0..i).any(|j| matrix[i][j] != matrix[j][i])) {
        return Err(Error::new("the matrix is not square and symmetric"));
    }
    let exact = |entry: &BigRational| Value::from(Rational::from(entry.clone()));
    let rows: Vec<Vec<_>> = matrix
        .iter()
        .map(|row| row.iter().map(exact).collect())
        .collect();
    let plain = |entry: &Value| {
        let entry = entry
            .as_rational()
            .ok_or_else(|| Error::new("the vector is not rational"))?;
        Ok(BigRational::new(entry.numerator(), entry.denominator()))
    };
    let vector = linear::negative_vector(&rows).map_err(Error::new)?;
    vector
        .map(|vector| vector.iter().map(plain).collect())
        .transpose()
}
