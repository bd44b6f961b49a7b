//! The norm bound of a sum of graph matrices.

use super::Matrix;
use crate::number::{NumberError, Order, Products, Symbols, Value, Written};
use crate::shape::{Model, Weights};
use indexmap::IndexSet;

impl Matrix {
    /// The norms of the terms that may be the largest, each a product of powers of the parameters.
    ///
    /// `order` tells which part of each coefficient leads.
    pub(crate) fn largest_norms(
        &self,
        (model, symbols): (&Model, &Symbols),
        weights: &Weights,
        order: &dyn Order,
    ) -> Result<Vec<Value>, NumberError> {
        let exact = weights.order();
        let products = Products {
            symbols,
            order,
            exact,
        };
        let mut distinct = IndexSet::new();
        for (shape, coefficient) in self.terms() {
            let bound = shape.norm_bound(model, weights)?;
            distinct.insert((Written(coefficient.clone()), bound));
        }
        let mut norms = IndexSet::new();
        for (Written(coefficient), bound) in distinct {
            for product in products.leading(&coefficient)? {
                norms.insert(Written(product * Value::power_of_n(bound.clone())));
            }
        }
        // All are positive, so those that lead their sum are those that may be the largest.
        // A parameter with a gap is a sum itself, and must not be mixed with the others.
        let norms = norms.into_iter().map(|norm| norm.0);
        let (whole, plain): (Vec<_>, Vec<_>) = norms.partition(|norm| symbols.has_gap(norm));
        let leading = products.leading(&plain.into_iter().sum())?;
        Ok([leading, whole].concat())
    }
}
