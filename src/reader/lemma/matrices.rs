//! Reads the norm of a matrix that is written out.

use super::Logarithms;
use super::{Failure, Read, Reader};
use crate::family::Family;
use crate::language::{Evaluator, Expr, Function, Node};
use crate::number::{Order, Polynomial, Relation, Value};
use crate::shape::Weights;
use std::cmp::Ordering;

impl Reader<'_, '_> {
    /// The largest norm among the terms. Where constant factors decide, each has its path.
    pub(super) fn matrix_norm(&mut self, matrix: &Expr) -> Read<Value> {
        let (scope, path) = (self.scope, self.path);
        let limits = Limits {
            family: self.family,
            exact: path,
        };
        let is_exponent =
            |part: &Expr| matches!(part.node(), Node::Function(Function::Exponent, _));
        let (order, is_readable): (&dyn Order, _) = match self.logarithms {
            Logarithms::Limits => (path, self.evaluates(matrix)),
            Logarithms::Exact => (
                &limits,
                matrix.is_closed()
                    && !scope.model().may_be_sparse()
                    && !matrix.contains(&is_exponent),
            ),
        };
        if !is_readable {
            return Err(Failure::Unreadable);
        }
        let matrix = Evaluator::new(scope, order)
            .with_checked_divisors()
            .matrix(matrix, &[])?;
        let (names, weights) = (
            (scope.model(), scope.symbols()),
            Weights::new(scope.model(), path),
        );
        let mut largest = Value::ZERO;
        for norm in matrix.largest_norms(names, &weights, order)? {
            let norm = match self.logarithms {
                Logarithms::Limits => norm * self.factor_of_weights(),
                Logarithms::Exact => norm.without_factors()?,
            };
            if largest.is_zero() || self.is_less(&largest, &norm)? {
                largest = norm;
            }
        }
        Ok(largest)
    }
}

/// What an order of exact logarithms tells of their limits: the signs of constants, and the
/// assumptions that hold by a power of n.
struct Limits<'a> {
    family: &'a Family,
    exact: &'a dyn Order,
}

impl Order for Limits<'_> {
    fn sign(&self, polynomial: &Polynomial) -> Option<Ordering> {
        if !self.family.symbols().has_log(polynomial) {
            return self.exact.sign(polynomial);
        }
        let assumed = self.family.constraints();
        let is_assumed = |positive: &Polynomial| {
            let mut strict = assumed.iter().filter(|c| c.relation == Relation::Positive);
            strict.any(|c| c.polynomial.normalised() == positive.normalised())
        };
        let is_positive = |p: &Polynomial| {
            let has_positive_symbols = p.symbols().into_iter().all(|s| is_assumed(&s.into()));
            is_assumed(p) || has_positive_symbols && p.terms().iter().all(|(_, c)| c.is_positive())
        };
        match is_positive(polynomial) {
            true => Some(Ordering::Greater),
            false => is_positive(&-polynomial).then_some(Ordering::Less),
        }
    }
}
