//! Polynomials that are linear in the unknowns, as sums over the vertices.

use super::set::{Predicates, Set, predicates_of};
use super::{Quantity, Statement};
use crate::number::{Constraint, Order, Polynomial, Relation, Symbol};

/// A constant, a contribution from each vertex, and multiples of the other unknowns.
#[derive(Clone, Debug)]
pub(crate) struct Form {
    constant: Polynomial,
    /// A set, whether its vertices count by their weight, and its coefficient.
    sets: Vec<(Set, bool, Polynomial)>,
    /// The coefficients of the unknowns that are no sums over vertices.
    others: Vec<Polynomial>,
}

impl Form {
    /// `None` if unknowns are multiplied together.
    pub(crate) fn new(statement: &Statement, polynomial: &Polynomial) -> Option<Self> {
        let (mut constant, mut sets, mut others) = (polynomial.clone(), Vec::new(), Vec::new());
        for symbol in polynomial.symbols() {
            let Some(unknown) = statement.quantity(symbol) else {
                continue;
            };
            let coefficient;
            (coefficient, constant) = constant.split(symbol);
            if coefficient.symbols().last() >= Some(&Symbol(statement.parameters)) {
                return None;
            }
            match unknown {
                Quantity::Count(set) => sets.push((set.clone(), false, coefficient)),
                Quantity::Weight(set) => sets.push((set.clone(), true, coefficient)),
                _ => others.push(coefficient),
            }
        }
        Some(Self {
            constant,
            sets,
            others,
        })
    }

    /// The coefficient of a set that is written just so.
    pub(crate) fn coefficient(&self, set: &Set) -> Option<&Polynomial> {
        let own = self.sets.iter().find(|(own, ..)| own == set);
        own.map(|(.., coefficient)| coefficient)
    }

    pub(crate) fn coefficients(&self) -> impl Iterator<Item = &Polynomial> {
        self.sets.iter().map(|(.., coefficient)| coefficient)
    }

    pub(super) fn add(&mut self, set: &Set, weighted: bool, coefficient: &Polynomial) {
        let mut sets = self.sets.iter_mut();
        match sets.find(|own| own.0 == *set && own.1 == weighted) {
            Some((.., own)) => *own += coefficient,
            None => self.sets.push((set.clone(), weighted, coefficient.clone())),
        }
        self.sets.retain(|(.., coefficient)| !coefficient.is_zero());
    }

    pub(crate) fn predicates(&self) -> Predicates {
        predicates_of(self.sets.iter().map(|(set, ..)| set))
    }

    /// What one vertex of this class and weight contributes.
    pub(crate) fn at(&self, class: Predicates, weight: &Polynomial) -> Polynomial {
        let holding = self.sets.iter().filter(|(set, ..)| set.contains(class));
        let term = |(_, weighted, coefficient): &(Set, bool, Polynomial)| match weighted {
            true => coefficient * weight,
            false => coefficient.clone(),
        };
        holding.map(term).sum()
    }

    /// Whether all but the vertices' contributions is known to stand in this relation to zero.
    pub(crate) fn rest_meets(&self, relation: Relation, order: &dyn Order) -> bool {
        let mut others = self.others.iter();
        order.implies(&Constraint::new(self.constant.clone(), relation))
            && others.all(|other| is_non_negative(other, order))
    }
}

pub(super) fn is_non_negative(polynomial: &Polynomial, order: &dyn Order) -> bool {
    order.implies(&Constraint::non_negative(polynomial.clone()))
}
