//! The third moments of Bernoulli entries: on two points, x² = 1 + skew·x.
//!
//! Within a product, a symbol stands in for each skew that is not rational. A value or a matrix that
//! may hold one is called formal, and is settled before any public method returns it.

use super::{Algebra, AlgebraError, Matrix};
use crate::number::{Bit, Formula, NumberError, Symbol, Symbols, Value, Written};
use crate::shape::{Input, KindId, Model};
use rustc_hash::FxHashMap;

/// Above every symbol of a family, and of a lemma's reading.
fn stand_in(kind: KindId) -> Symbol {
    Symbol((1 << 30) + kind as u32)
}

impl Model {
    pub(crate) fn bits(&self) -> Result<Vec<(KindId, Bit)>, NumberError> {
        let kinds = self.kinds.iter().enumerate();
        let bits = kinds.filter_map(|(id, kind)| match &kind.input {
            Input::Bernoulli(p) => Some(Bit::new(p).map(|bit| (id, bit))),
            _ => None,
        });
        bits.collect()
    }

    /// The formula of a coefficient or a trace, by powers of 1/(p(1 − p)) for Bernoulli input.
    pub(crate) fn formula(&self, symbols: &Symbols, value: &Value) -> Formula {
        let bits = self.bits().into_iter().flatten().map(|(_, bit)| bit);
        symbols.formula_by_variances(value, &bits.collect::<Vec<_>>())
    }
}

impl Algebra<'_> {
    pub(super) fn formal_skew(&self, kind: KindId) -> Value {
        let Input::Bernoulli(p) = &self.model.kinds[kind].input else {
            return Value::ZERO;
        };
        let skew = p.as_rational().and_then(|_| Bit::new(p).ok()?.skew().ok());
        (skew.filter(|skew| skew.as_rational().is_some())).unwrap_or_else(|| stand_in(kind).into())
    }

    /// A matrix with the true skews in place of their symbols. Some of its terms may then vanish.
    pub(super) fn settled(&self, matrix: Matrix) -> Result<Matrix, AlgebraError> {
        let bits = self.model.bits()?;
        if bits.is_empty() {
            return Ok(matrix);
        }
        // Few coefficients differ.
        let mut known = FxHashMap::default();
        Ok(matrix.with_coefficients(|value| {
            let entry = known.entry(Written(value.clone()));
            entry.or_insert_with(|| settled(&bits, value)).clone()
        })?)
    }
}

/// The same for a value.
pub(super) fn settled(bits: &[(KindId, Bit)], value: &Value) -> Result<Value, NumberError> {
    (bits.iter()).try_fold(value.clone(), |value, (kind, bit)| {
        bit.substituted(&value, stand_in(*kind))
    })
}
