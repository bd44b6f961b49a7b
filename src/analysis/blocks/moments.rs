//! A family's matrix at one degree, from its coefficient.

use super::{BlocksError, OutOfScope, Scheme, Term};
use crate::analysis::run::Control;
use crate::analysis::run::numbered::Numbered;
use crate::family::Family;
use crate::language::{Binding, Evaluator, Expr};
use crate::number::{Constraint, NoAssumptions, Order, Rational, Value, Written};
use crate::search::arithmetic::{MayBeOpen, Regime};
use crate::search::blocks::{Expansion, support};
use crate::search::matrix::sees_order;
use crate::shape::Shape;
use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// The most shapes on which a coefficient is compared with its value in another order.
const MAX_ORDERED_SHAPES: usize = 1_000_000;

/// The shapes of a family at one degree.
pub(super) struct Moments<'a> {
    pub family: &'a Family,
    scheme: Scheme<'a>,
    lambda: &'a Expr,
    control: &'a Control,
    support: Vec<(Arc<Shape>, Rational)>,
    /// The matrix, unless the coefficient itself compares parameters or constants.
    fixed: Option<Arc<Expansion<'a>>>,
}

impl<'a> Moments<'a> {
    pub(crate) fn new(
        family: &'a Family,
        scheme: Scheme<'a>,
        control: &'a Control,
    ) -> Result<Self, BlocksError> {
        let lambda = family.lambda()?;
        let support = support(scheme, lambda)?
            .into_iter()
            .map(|(shape, group)| (Arc::new(shape), group))
            .collect();
        let mut moments = Self {
            family,
            scheme,
            lambda,
            control,
            support,
            fixed: None,
        };
        match moments.evaluate(&NoAssumptions) {
            Err(error) if error.open().is_some() => {}
            matrix => moments.fixed = Some(Arc::new(matrix?)),
        }
        Ok(moments)
    }

    /// The matrix, and the comparisons that its coefficients took from the regime.
    pub(crate) fn matrix(
        &self,
        regime: &Regime,
    ) -> Result<(Arc<Expansion<'a>>, Vec<Constraint>), BlocksError> {
        if let Some(matrix) = &self.fixed {
            return Ok((matrix.clone(), Vec::new()));
        }
        let (matrix, signs) = regime.record(|order| self.evaluate(order));
        let compared = signs.0.into_iter().map(|(constraint, _)| constraint);
        Ok((Arc::new(matrix?), compared.collect()))
    }

    fn evaluate(&self, order: &dyn Order) -> Result<Expansion<'a>, BlocksError> {
        let evaluator = Evaluator::new(self.family.scope(), order);
        let lambda = |shape: &Shape| evaluator.number(self.lambda, &[Binding::Shape(shape)]);
        let sees_order = sees_order(self.lambda);
        let orders = (1..=self.scheme.d).flat_map(|size| [size, size]);
        let checks = orders.fold(self.support.len(), usize::saturating_mul);
        if sees_order && checks > MAX_ORDERED_SHAPES {
            return Err(
                OutOfScope::TooLarge(MAX_ORDERED_SHAPES, "shapes whose order it may see").into(),
            );
        }
        self.control
            .begin("coefficients", Some(self.support.len() as u64));
        let coefficients = Numbered::try_each(self.support.len(), |place| {
            let (shape, _) = &self.support[place];
            self.control.advance(1)?;
            let coefficient = lambda(shape)?;
            for other in sees_order
                .then(|| shape.reorderings())
                .into_iter()
                .flatten()
            {
                if lambda(&other)? != coefficient {
                    return Err(self.not_invariant("given another order of U or V", shape));
                }
            }
            Ok(Written(coefficient))
        })?;
        let term = |(place, (shape, group)): (usize, &(Arc<Shape>, Rational))| Term {
            shape: shape.clone(),
            coefficient: coefficients.get(place).0.clone(),
            group: group.clone(),
        };
        let terms = self.support.iter().enumerate().map(term);
        let terms = terms
            .filter(|term| !term.coefficient.is_zero())
            .collect_vec();
        if terms.is_empty() {
            return Err(OutOfScope::Zero.into());
        }
        self.check_symmetry(&terms)?;
        Ok(Expansion::new(self.scheme, terms)?)
    }

    fn check_symmetry(&self, terms: &[Term]) -> Result<(), BlocksError> {
        let coefficients: FxHashMap<&Shape, &Value> = terms
            .iter()
            .map(|term| (&*term.shape, &term.coefficient))
            .collect();
        let differs = |term: &&Term| {
            coefficients.get(&term.shape.transpose().canonical_unordered().0)
                != Some(&&term.coefficient)
        };
        terms.par_iter().find_first(differs).map_or(Ok(()), |term| {
            Err(self.not_invariant("transposed", &term.shape))
        })
    }

    fn not_invariant(&self, change: &'static str, shape: &Shape) -> BlocksError {
        let shape = shape.notation(self.scheme.model);
        OutOfScope::NotInvariant { change, shape }.into()
    }
}
