//! An order on exponents that does no search: it knows only what has been proved to it.

use super::{Proof, ProofError, check, sides};
use crate::number::{Constraint, Order, Polynomial};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use std::cmp::Ordering;

/// The comparisons that an evaluation made, each with a proof from the facts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Signs(pub Vec<(Constraint, Proof)>);

/// [`Signs`] whose proofs have been checked. As an [`Order`] it looks its answers up.
#[derive(Clone, Debug)]
pub(crate) struct CheckedSigns(FxHashSet<Constraint>);

impl Signs {
    pub(crate) fn check(&self, facts: &[Constraint]) -> Result<CheckedSigns, ProofError> {
        let checked = |(claim, proof): &(Constraint, Proof)| {
            check(claim, facts, proof).map(|()| claim.clone())
        };
        self.0
            .iter()
            .map(checked)
            .collect::<Result<_, _>>()
            .map(CheckedSigns)
    }
}

impl Order for CheckedSigns {
    fn sign(&self, polynomial: &Polynomial) -> Option<Ordering> {
        let mut sides = sides(polynomial).into_iter();
        sides
            .find(|(_, side)| self.implies(side))
            .map(|(sign, _)| sign)
    }

    fn implies(&self, constraint: &Constraint) -> bool {
        constraint
            .truth()
            .unwrap_or_else(|| self.0.contains(constraint))
    }
}
