//! Case distinctions that are exhaustive by construction.

use super::{Proof, ProofError, check_empty};
use crate::number::{Constraint, Polynomial};
use serde::{Deserialize, Serialize};
use std::cmp::Ordering;

/// A `T` for every point that meets some facts, by the signs of polynomials.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Cases<T> {
    /// No further distinction.
    Case(T),
    /// No point is left.
    Empty(Proof),
    /// One branch for each of the [`sides`] of `on`.
    Split {
        on: Polynomial,
        branches: Box<[Cases<T>; 3]>,
    },
}

/// A case, as all the facts that hold in it, and its value.
pub(crate) type Case<T> = (Vec<Constraint>, T);

/// The three signs of a polynomial, each with the constraint that states it.
pub(crate) fn sides(polynomial: &Polynomial) -> [(Ordering, Constraint); 3] {
    [Ordering::Greater, Ordering::Equal, Ordering::Less]
        .map(|sign| (sign, Constraint::with_sign(polynomial, sign)))
}

impl<T> Cases<T> {
    /// Checks that the empty cases are empty, and lists the others, which then cover `facts`.
    /// Each case's facts are the given ones followed by its own.
    pub(crate) fn check(&self, facts: &[Constraint]) -> Result<Vec<Case<&T>>, ProofError> {
        match self {
            Self::Case(value) => Ok(vec![(facts.to_vec(), value)]),
            Self::Empty(proof) => check_empty(facts, proof).map(|()| Vec::new()),
            Self::Split { on, branches } => {
                let mut cases = Vec::new();
                for ((_, side), branch) in sides(on).into_iter().zip(branches.iter()) {
                    cases.extend(branch.check(&[facts, &[side]].concat())?);
                }
                Ok(cases)
            }
        }
    }
}
