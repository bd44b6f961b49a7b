//! Matrices whose powers of n belong to their rows and columns, and so can be divided out.

use crate::number::{Rational, Value};

/// The powers d for which a matrix may be n^(dᵢ + dⱼ) times a rational one.
///
/// Dividing rows and columns alike changes neither a sign of the quadratic form nor the pivots.
pub(crate) struct Levels(Vec<Rational>);

impl Levels {
    /// From the diagonal, if each of its entries is zero or a rational times a power of n.
    pub(crate) fn of(matrix: &[Vec<Value>]) -> Option<Self> {
        let level = |(index, row): (usize, &Vec<Value>)| match row[index].is_zero() {
            true => Some(Rational::ZERO),
            false => Some(row[index].as_power_of_n()?.1 * Rational::HALF),
        };
        let levels: Option<_> = matrix.iter().enumerate().map(level).collect();
        levels.map(Self)
    }

    /// The rational R and the t for which the entries of a matrix are n^(t + dᵢ + dⱼ)·Rᵢⱼ.
    pub(crate) fn divide_out(&self, matrix: &[Vec<Value>]) -> Option<(Vec<Vec<Value>>, Rational)> {
        let mut shift = None;
        let mut entry = |value: &Value, level: Rational| {
            if value.is_zero() {
                return Some(Value::ZERO);
            }
            let (coefficient, exponent) = value.as_power_of_n()?;
            let rest = exponent - level;
            (*shift.get_or_insert_with(|| rest.clone()) == rest).then(|| coefficient.into())
        };
        let rows = matrix.iter().zip(&self.0).map(|(row, own)| {
            let entries = row.iter().zip(&self.0);
            entries.map(|(v, other)| entry(v, own + other)).collect()
        });
        Some((rows.collect::<Option<_>>()?, shift.unwrap_or_default()))
    }

    /// The entry of a vector for the matrix, from that of a vector for R.
    pub(super) fn restore(&self, row: usize, entry: Value) -> Value {
        entry * Value::power_of_n((-&self.0[row]).into())
    }
}
