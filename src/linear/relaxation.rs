//! Polynomial constraints as linear ones.

use super::{Inequality, System};
use crate::number::{Constraint, Product as Monomial, Rational, Relation, Symbol};
use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::FxBuildHasher;
use std::collections::BTreeMap;

/// A system with each monomial taken as an unknown of its own.
pub(crate) struct Relaxation {
    pub unknowns: IndexSet<Monomial, FxBuildHasher>,
    pub rows: Vec<Inequality>,
}

impl Relaxation {
    /// With a row for each fact.
    pub(crate) fn new(facts: &[Constraint]) -> Self {
        let terms = facts.iter().flat_map(|fact| fact.polynomial.terms());
        let varying = terms.map(|term| &term.0).filter(|own| own.degree() > 0);
        let mut system = Self {
            unknowns: varying.sorted().dedup().cloned().collect(),
            rows: Vec::new(),
        };
        system.rows = facts.iter().map(|fact| system.row(fact)).collect();
        system
    }

    /// A fact in the same monomials.
    pub(crate) fn row(&self, fact: &Constraint) -> Inequality {
        let mut coefficients = vec![Rational::ZERO; self.unknowns.len()];
        let mut constant = Rational::ZERO;
        // A fact that is plainly true is left blank, and so takes no part.
        let is_open = fact.truth() != Some(true);
        for (monomial, coefficient) in fact.polynomial.terms().iter().filter(|_| is_open) {
            let index = self.unknowns.get_index_of(monomial);
            *index.map_or(&mut constant, |index| &mut coefficients[index]) = coefficient.clone();
        }
        let relation = is_open.then_some(fact.relation);
        Inequality {
            coefficients,
            constant,
            relation: relation.unwrap_or(Relation::NonNegative),
        }
    }

    pub(crate) fn system(&self) -> System {
        System::new(self.unknowns.len(), &self.rows)
    }

    /// A solution of a linear system, by symbol.
    pub(crate) fn values(&self, solution: Vec<Rational>) -> BTreeMap<Symbol, Rational> {
        let symbols = self.unknowns.iter().flat_map(Monomial::symbols);
        symbols.copied().zip(solution).collect()
    }
}
