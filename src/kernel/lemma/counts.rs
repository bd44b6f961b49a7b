//! Proofs by counting: a branch as constraints on the number of vertices of each class.

use super::super::arithmetic::{self, Proof};
use super::LemmaError;
use super::reading::{Branch, Reading};
use super::tally::Tally;
use crate::number::{Constraint, Order, Polynomial, Symbol};
use itertools::Itertools;

/// Past this many variables that the constraints tell apart, the arithmetic is not attempted.
const MAX_VARIABLES: usize = 640;

/// A branch as a system of constraints.
pub struct Counting {
    /// The branch's literals, and then what is known beside them.
    constraints: Vec<Constraint>,
    /// The names of the constraints that are counting facts, with their positions.
    names: Vec<(usize, String)>,
    literals: usize,
}

impl Counting {
    /// `assumed` speaks of the parameters and constants, and `order` follows from it.
    pub fn new(
        reading: &Reading,
        branch: &Branch,
        assumed: &[Constraint],
        order: &dyn Order,
    ) -> Result<Self, LemmaError> {
        let mut tally = Tally::new(reading, branch, order)?;
        let mut constraints = branch
            .literals
            .iter()
            .map(|l| tally.translate(l))
            .collect_vec();
        let literals = constraints.len();
        constraints.extend_from_slice(assumed);
        constraints.extend(tally.definitions());
        let mut names = Vec::new();
        for (fact, name) in tally.facts()? {
            names.push((constraints.len(), name));
            constraints.push(fact);
        }
        let variables = merge_alike(&mut constraints, tally.symbols());
        if variables.len() > MAX_VARIABLES {
            return Err(LemmaError::TooLarge);
        }
        constraints.extend(
            variables
                .into_iter()
                .map(|variable| Constraint::non_negative(variable.into())),
        );
        Ok(Self {
            constraints,
            names,
            literals,
        })
    }

    /// The denial of one literal, and all the other constraints.
    pub fn split(&self, literal: usize) -> Option<(Constraint, Vec<Constraint>)> {
        let mut facts = self.constraints.clone();
        let goal = self.constraints[..self.literals].get(literal)?.negated()?;
        facts[literal] = Constraint::non_negative(Polynomial::ZERO);
        Some((goal, facts))
    }

    /// Checks a proof, and returns the names of the counting facts that it used.
    pub(super) fn check(&self, literal: usize, proof: &Proof) -> Result<Vec<String>, LemmaError> {
        let (goal, facts) = self.split(literal).ok_or(LemmaError::Malformed)?;
        arithmetic::check(&goal, &facts, proof)?;
        let used = facts_used(proof);
        let names = self
            .names
            .iter()
            .filter(|(position, _)| used.contains(position));
        Ok(names.map(|(_, name)| name.clone()).collect())
    }
}

/// Variables that have one coefficient in every constraint occur only through their sum, so the
/// first can stand for it. Returns the variables that remain.
fn merge_alike(
    constraints: &mut [Constraint],
    variables: impl Iterator<Item = Symbol>,
) -> Vec<Symbol> {
    let variables = variables.collect_vec();
    let is_variable = |symbol: &Symbol| variables.binary_search(symbol).is_ok();
    let mut products = constraints
        .iter()
        .flat_map(|constraint| constraint.polynomial.terms());
    if products.any(|(product, _)| {
        product
            .symbols()
            .iter()
            .filter(|symbol| is_variable(symbol))
            .count()
            > 1
    }) {
        return variables;
    }
    let column = |variable: &Symbol| {
        constraints
            .iter()
            .map(|c| c.polynomial.split(*variable).0)
            .collect_vec()
    };
    let kept = variables.iter().copied().unique_by(column).collect_vec();
    let value =
        |symbol| (is_variable(&symbol) && !kept.contains(&symbol)).then_some(Polynomial::ZERO);
    constraints
        .iter_mut()
        .for_each(|constraint| constraint.polynomial = constraint.polynomial.substitute(value));
    kept
}

/// The positions of the facts that a proof cites.
fn facts_used(proof: &Proof) -> Vec<usize> {
    match proof {
        Proof::Combination(terms) | Proof::Contradiction(terms) => {
            terms.iter().flat_map(|term| term.facts.clone()).collect()
        }
        Proof::Split {
            non_negative: a,
            negative: b,
            ..
        }
        | Proof::Have {
            proof: a, then: b, ..
        } => [facts_used(a), facts_used(b)].concat(),
    }
}
