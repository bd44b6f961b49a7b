//! What follows linearly from the assumptions read so far. It serves only to read a file.

use crate::linear::{Inequality, solution};
use crate::number::{Constraint, Order, Polynomial, Relation};
use itertools::Itertools;
use std::cmp::Ordering;

pub(super) struct Facts(Vec<Constraint>);

impl Facts {
    pub fn new(constraints: Vec<Constraint>) -> Self {
        Self(constraints)
    }

    pub fn extend(&mut self, constraints: &[Constraint]) {
        self.0.extend_from_slice(constraints);
    }

    /// Whether `constraint` may hold beside the facts, taking each product of symbols as an unknown.
    fn allow(&self, constraint: &Constraint) -> bool {
        let all = || self.0.iter().chain([constraint]);
        let terms = all().flat_map(|constraint| constraint.polynomial.terms());
        let unknowns = terms
            .map(|(product, _)| product)
            .filter(|product| product.degree() > 0)
            .unique()
            .collect_vec();
        let row = |Constraint {
                       polynomial,
                       relation,
                   }: &Constraint| Inequality {
            coefficients: unknowns
                .iter()
                .map(|product| polynomial.coefficient(product))
                .collect(),
            constant: polynomial.constant_term(),
            relation: *relation,
        };
        solution(unknowns.len(), &all().map(row).collect_vec()).is_some()
    }
}

impl Order for Facts {
    fn sign(&self, polynomial: &Polynomial) -> Option<Ordering> {
        let signs = [Ordering::Greater, Ordering::Less, Ordering::Equal];
        signs
            .into_iter()
            .find(|&sign| self.implies(&Constraint::with_sign(polynomial, sign)))
    }

    fn implies(&self, constraint: &Constraint) -> bool {
        if let Some(number) = constraint.polynomial.as_rational() {
            return constraint.relation.allows(number.sign());
        }
        let below = Constraint {
            polynomial: -&constraint.polynomial,
            relation: if constraint.relation == Relation::Positive {
                Relation::NonNegative
            } else {
                Relation::Positive
            },
        };
        let above = Constraint::positive(constraint.polynomial.clone());
        !self.allow(&below) && (constraint.relation != Relation::Zero || !self.allow(&above))
    }
}
