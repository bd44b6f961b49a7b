//! Finds the proof of a condition, case by case.

use super::prices::multipliers;
use crate::family::Family;
use crate::family::product::Obstacle;
use crate::kernel::conditions::{Proof, Proved, Rejection, Requirement, Step, argue, check};
use crate::number::Polynomial;
use crate::search::arithmetic::{MayBeOpen, Regime};

/// Where the search for a proof stopped. It refutes nothing.
#[derive(Clone, Debug)]
pub struct Unproved {
    pub reason: Rejection,
    /// The case in which it stopped.
    pub case: Regime,
}

impl MayBeOpen for Rejection {
    fn open(&self) -> Option<&Polynomial> {
        match self {
            Self::NoProductForm(Obstacle::Open(sign)) => Some(sign),
            _ => None,
        }
    }
}

impl MayBeOpen for Box<Unproved> {
    fn open(&self) -> Option<&Polynomial> {
        self.reason.open()
    }
}

/// A checked proof of `condition` for all of `regime`, which is that of the family's assumptions.
pub fn prove(
    family: &Family,
    regime: &Regime,
    condition: Requirement,
) -> Result<Proved, Box<Unproved>> {
    let stopped = |reason, case: &Regime| {
        Box::new(Unproved {
            reason,
            case: case.clone(),
        })
    };
    let cases = regime.case_tree(|case| {
        // The choice of multipliers asks the case itself, so that only the kernel's questions are recorded.
        let (argument, signs) = case.record(|order| {
            argue(family, condition, order, |counting, transfer| {
                Ok(multipliers(family.model(), transfer, counting.piece, case)?)
            })
        });
        let tally = argument.map_err(|reason| stopped(reason, case))?.tally;
        Ok::<_, Box<Unproved>>(Step {
            signs,
            multipliers: tally.map(|tally| tally.multipliers).unwrap_or_default(),
        })
    })?;
    let proof = Proof {
        condition,
        point: regime.point().cloned().unwrap_or_default(),
        cases,
    };
    check(family, &proof).map_err(|reason| stopped(reason, regime))
}
