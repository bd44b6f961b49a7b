//! Decides a condition on given matrices, whose entries are functions of n alone.

use crate::linear::{
    Fuel, Inertia, Principal, Residual, SparseVector, apply, clear_denominators, eliminate,
};
use crate::number::{NoAssumptions, NumberError, Rational, Value};
use itertools::Itertools;

pub(super) type Matrix = Vec<Vec<Value>>;

/// The matrices of one instance of a condition, at one point.
pub(super) struct Instance {
    /// 1, 2 or 3.
    pub condition: usize,
    /// H_U.
    pub gram: Matrix,
    /// H_τ or H^γ; empty for condition 1.
    pub other: Matrix,
    /// The power of n in B_norm(τ) or B(γ).
    pub norm: Rational,
}

/// A vector of a basis in which H_U is diagonal.
struct Direction {
    vector: SparseVector<Value>,
    /// The power of n in its square under H_U, or `None` if that is 0.
    growth: Option<Rational>,
}

fn growth(value: &Value) -> Result<Option<Rational>, NumberError> {
    Ok(value
        .growth(&NoAssumptions)?
        .map(|growth| growth.constant_term()))
}

impl Direction {
    fn new(Residual { vector, schur, .. }: Residual<Value>) -> Result<Self, NumberError> {
        let own = vector.last().map_or(Ok(None), |(_, own)| growth(own))?;
        let growth = own.zip(growth(&schur)?).map(|(own, schur)| own + schur);
        Ok(Self { vector, growth })
    }
}

impl Instance {
    /// The same instance with both matrices multiplied by their common denominator.
    pub fn cleared(mut self, fuel: &Fuel) -> Result<Self, NumberError> {
        clear_denominators(self.gram.iter_mut().chain(&mut self.other).collect(), fuel)?;
        Ok(self)
    }
    /// The vectors, by position in `rows`, on which the condition fails there. Conditions 2 and 3
    /// are examined only where H_U is positive semidefinite.
    ///
    /// In a basis that makes H_U diagonal, the condition's exponent is the largest that one entry
    /// of H_τ gives, or one diagonal entry of H^γ if that is positive semidefinite.
    pub fn failure(
        &self,
        rows: &[usize],
        fuel: &Fuel,
    ) -> Result<Option<Vec<SparseVector<Value>>>, NumberError> {
        let basis = match eliminate(
            &Principal {
                matrix: &self.gram,
                rows,
            },
            fuel,
        )? {
            Inertia::Negative(vector) => return Ok((self.condition == 1).then(|| vec![vector])),
            Inertia::Semidefinite(_) if self.condition == 1 => return Ok(None),
            Inertia::Semidefinite(basis) => basis,
        };
        let basis: Vec<_> = basis.into_iter().map(Direction::new).try_collect()?;
        for x in &basis {
            let column = |&column: &usize| {
                apply(&x.vector, |row| self.other[rows[row]][column].clone(), fuel)
            };
            let image: Vec<_> = rows.iter().map(column).try_collect()?;
            let partners = if self.condition == 2 {
                &basis
            } else {
                std::slice::from_ref(x)
            };
            for y in partners {
                if self.outweighs(&apply(&y.vector, |row| image[row].clone(), fuel)?, x, y)? {
                    let vectors = if self.condition == 2 {
                        vec![x, y]
                    } else {
                        vec![x]
                    };
                    return Ok(Some(
                        vectors.into_iter().map(|v| v.vector.clone()).collect(),
                    ));
                }
            }
        }
        Ok(None)
    }

    /// Whether the entry (x, y) of the other matrix is too large for H_U.
    fn outweighs(&self, entry: &Value, x: &Direction, y: &Direction) -> Result<bool, NumberError> {
        let Some(size) = growth(entry)? else {
            return Ok(false);
        };
        if self.condition == 3 && entry.sign(&NoAssumptions)?.is_lt() {
            return Ok(false);
        }
        let size = size + &self.norm * Rational::from(self.condition - 1);
        Ok(x.growth
            .as_ref()
            .zip(y.growth.as_ref())
            .is_none_or(|(x, y)| &size + &size >= x + y))
    }
}
