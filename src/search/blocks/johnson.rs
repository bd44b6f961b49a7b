//! The Johnson scheme: matrices on d-subsets whose entries depend on |I ∩ J| alone (HKP 4.8-4.10).

use crate::number::{NoAssumptions, NumberError, Value};
use crate::shape::{Model, VertexType, Weights};

/// The d-subsets of a model's first type.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scheme<'a> {
    pub model: &'a Model,
    pub d: usize,
}

impl Scheme<'_> {
    pub(crate) fn vertex_type(&self) -> &VertexType {
        &self.model.types[0]
    }

    /// With one type, separators compare by size under any assumptions.
    pub(super) fn weights(&self) -> Weights<'static> {
        Weights::new(self.model, &NoAssumptions)
    }

    /// The dimension of the eigenspace V_j, which is C(n, j) − C(n, j − 1) (HKP Fact 4.9).
    pub(crate) fn dimension(&self, j: usize) -> Result<Value, NumberError> {
        let (n, j) = (&self.vertex_type().size, j as i64);
        Ok(n.binomial(j)? - n.binomial(j - 1)?)
    }

    /// The eigenvalue on V_j of the matrix with entries C(|I ∩ J|, t).
    pub(crate) fn eigenvalue(&self, t: usize, j: usize) -> Result<Value, NumberError> {
        let (d, t, j) = (self.d as i64, t as i64, j as i64);
        let outside = &self.vertex_type().size - Value::from(t + j);
        outside
            .binomial(d - t)?
            .checked_mul(&Value::from(d - j).binomial(t - j)?)
    }
}
