//! What follows linearly from the assumptions read so far. It serves only to read a file.

use crate::linear::Relaxation;
use crate::number::{Constraint, Order, Polynomial, Rational, Relation};
use std::cmp::Ordering;

#[derive(Clone, Default)]
pub(super) struct Facts(Vec<Constraint>);

impl Facts {
    pub(crate) fn new(constraints: Vec<Constraint>) -> Self {
        Self(constraints)
    }

    pub(crate) fn all(&self) -> &[Constraint] {
        &self.0
    }

    pub(crate) fn add(&mut self, constraint: &Constraint) {
        if !self.0.contains(constraint) {
            self.0.push(constraint.clone());
        }
    }

    /// Whether the facts contradict `constraint`, taking each product of symbols as an unknown.
    pub(crate) fn exclude(&self, constraint: &Constraint) -> bool {
        let all = [&self.0, std::slice::from_ref(constraint)].concat();
        let solved = Relaxation::new(&all).system().solve();
        solved.is_err_and(|multipliers| adds_up_to_a_falsehood(&all, &multipliers))
    }
}

/// Checks the simplex method's answer, so that no fault in it can make a fact.
fn adds_up_to_a_falsehood(constraints: &[Constraint], multipliers: &[Rational]) -> bool {
    let (mut sum, mut relation) = (Polynomial::ZERO, Relation::NonNegative);
    for (constraint, multiplier) in constraints.iter().zip(multipliers) {
        match (constraint.relation, multiplier.sign()) {
            (Relation::Positive | Relation::NonNegative, Ordering::Less) => return false,
            (Relation::Positive, Ordering::Greater) => relation = Relation::Positive,
            _ => {}
        }
        sum += constraint.polynomial.scaled(multiplier);
    }
    sum.as_rational()
        .is_some_and(|sum| !relation.allows(sum.sign()))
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
        let is_not = |sign| self.exclude(&Constraint::with_sign(&constraint.polynomial, sign));
        match constraint.negated() {
            _ if self.0.contains(constraint) => true,
            Some(opposite) => self.exclude(&opposite),
            None => is_not(Ordering::Less) && is_not(Ordering::Greater),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::number::Symbol;

    #[test]
    fn only_a_true_contradiction_is_believed() {
        let x = Polynomial::from(Symbol(1));
        let (positive, weak) = (
            Constraint::positive(x.clone()),
            Constraint::non_negative(x.clone()),
        );
        let opposite = Constraint::non_negative(-x);
        let check = |pair: [&Constraint; 2], by: [i64; 2]| {
            adds_up_to_a_falsehood(&pair.map(Clone::clone), &by.map(Rational::from))
        };
        assert!(check([&positive, &opposite], [1, 1]));
        assert!(!check([&weak, &opposite], [1, 1]));
        assert!(!check([&positive, &opposite], [2, 1]));
        assert!(!check([&positive, &opposite], [0, 0]));
        assert!(!check([&positive, &weak], [1, -1]));
    }
}
