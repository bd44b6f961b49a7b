//! Migrates the proofs in certificates of versions 2 and 3, which drew other facts from a file. So the
//! facts that a proof names by position may have moved, and its point may no longer be allowed.

use super::Evidence;
use crate::family::Family;
use crate::kernel::arithmetic::{Cases, Signs, sides};
use crate::kernel::conditions::check;
use crate::number::Constraint;
use crate::search::arithmetic::{Regime, prove, prove_empty};
use crate::search::matrix::admitted_point;

pub(super) fn migrate(
    family: &Family,
    regime: Option<&Regime>,
    mut evidence: Evidence,
) -> Evidence {
    if let (Evidence::Proofs(proofs), Some(regime)) = (&mut evidence, regime) {
        for proof in proofs
            .iter_mut()
            .filter(|proof| check(family, proof).is_err())
        {
            renew(&mut proof.cases, regime.facts(), |step| &mut step.signs);
            proof.point = admitted_point(family, regime).unwrap_or_default();
        }
    }
    evidence
}

/// The same cases and comparisons, with proofs from `facts` wherever those are found.
fn renew<T>(cases: &mut Cases<T>, facts: &[Constraint], signs: fn(&mut T) -> &mut Signs) {
    match cases {
        Cases::Case(case) => {
            for (claim, proof) in &mut signs(case).0 {
                *proof = prove(claim, facts).unwrap_or_else(|| proof.clone());
            }
        }
        Cases::Empty(proof) => *proof = prove_empty(facts).unwrap_or_else(|| proof.clone()),
        Cases::Split { on, branches } => {
            for ((_, side), branch) in sides(on).into_iter().zip(branches.iter_mut()) {
                renew(branch, &[facts, &[side]].concat(), signs);
            }
        }
    }
}
