//! Decides a condition on given matrices, whose entries are functions of n alone.

use crate::linear::{
    Fuel, Inertia, IntegerMatrix, Levels, Principal, Residual, Scalar, SparseVector, Symmetric,
    apply, clear_denominators, eliminate, into_values,
};
use crate::number::{NumberError, Rational, Value};
use itertools::Itertools;
use std::ptr;

type Matrix = Vec<Vec<Value>>;

/// The matrices of one instance of a condition, at one point.
#[derive(PartialEq)]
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
struct Direction<T> {
    vector: SparseVector<T>,
    /// The power of n in its square under H_U, or `None` if that is 0.
    growth: Option<Rational>,
}

impl<T: Scalar> Direction<T> {
    fn new(Residual { vector, schur, .. }: Residual<T>) -> Result<Self, NumberError> {
        let own = vector.last().map_or(Ok(None), |(_, own)| own.growth())?;
        let growth = own.zip(schur.growth()?).map(|(own, schur)| own + schur);
        Ok(Self { vector, growth })
    }
}

impl Instance {
    /// An instance with rational entries that fails on the same sets of rows, if each row's power
    /// of n can be divided out. Only the sign of its norm matters, so that is 0 or −1.
    pub(crate) fn levelled(&self) -> Option<Self> {
        let levels = Levels::of(&self.gram)?;
        let (gram, of_gram) = levels.divide_out(&self.gram)?;
        let (other, of_other) = levels.divide_out(&self.other)?;
        let excess = of_other - of_gram + &self.norm * Rational::from(self.condition - 1);
        Some(Self {
            condition: self.condition,
            gram,
            other,
            norm: Rational::from(-i32::from(excess.is_negative())),
        })
    }

    /// The same instance with both matrices multiplied by their common denominator.
    pub(crate) fn cleared(mut self, fuel: &Fuel) -> Result<Self, NumberError> {
        clear_denominators(self.gram.iter_mut().chain(&mut self.other).collect(), fuel)?;
        Ok(self)
    }

    /// The vectors, by position in `rows`, on which the condition fails there. Conditions 2 and 3
    /// are examined only where H_U is positive semidefinite.
    ///
    /// In a basis that makes H_U diagonal, the condition's exponent is the largest that one entry
    /// of H_τ gives, or one diagonal entry of H^γ if that is positive semidefinite.
    pub(crate) fn failure(
        &self,
        rows: &[usize],
        fuel: &Fuel,
    ) -> Result<Option<Vec<SparseVector<Value>>>, NumberError> {
        let principal = |matrix| Principal { matrix, rows };
        let gram = principal(&self.gram);
        // Condition 1 has no other matrix, and looks at none.
        let other = principal(if self.condition == 1 {
            &self.gram
        } else {
            &self.other
        });
        // A positive factor on either matrix changes no sign and no power of n.
        let integers = IntegerMatrix::scaled_from;
        match integers(&gram).and_then(|gram| Some((gram, integers(&other)?))) {
            Some((gram, other)) => self.failure_in(&gram, &other, fuel),
            None => self.failure_in(&gram, &other, fuel),
        }
    }

    fn failure_in<M: Symmetric>(
        &self,
        gram: &M,
        other: &M,
        fuel: &Fuel,
    ) -> Result<Option<Vec<SparseVector<Value>>>, NumberError> {
        let basis = match eliminate(gram, fuel)? {
            Inertia::Negative(x) => return Ok((self.condition == 1).then(|| vec![into_values(x)])),
            Inertia::Semidefinite(_) if self.condition == 1 => return Ok(None),
            Inertia::Semidefinite(basis) => basis,
        };
        let basis: Vec<_> = basis.into_iter().map(Direction::new).try_collect()?;
        for x in &basis {
            let column = |column| apply(&x.vector, |row| other.entry(row, column), fuel);
            let image: Vec<_> = (0..other.size()).map(column).try_collect()?;
            for y in basis
                .iter()
                .filter(|&y| self.condition == 2 || ptr::eq(x, y))
            {
                if self.outweighs(&apply(&y.vector, |row| image[row].clone(), fuel)?, x, y)? {
                    let mut vectors = vec![into_values(x.vector.clone())];
                    vectors.extend((self.condition == 2).then(|| into_values(y.vector.clone())));
                    return Ok(Some(vectors));
                }
            }
        }
        Ok(None)
    }

    /// Whether the entry (x, y) of the other matrix is too large for H_U.
    fn outweighs<T: Scalar>(
        &self,
        entry: &T,
        x: &Direction<T>,
        y: &Direction<T>,
    ) -> Result<bool, NumberError> {
        let Some(size) = entry.growth()? else {
            return Ok(false);
        };
        if self.condition == 3 && entry.sign()?.is_lt() {
            return Ok(false);
        }
        let size = size + &self.norm * Rational::from(self.condition - 1);
        Ok(x.growth
            .as_ref()
            .zip(y.growth.as_ref())
            .is_none_or(|(x, y)| &size + &size >= x + y))
    }
}
