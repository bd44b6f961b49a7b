//! Finds proofs and points for systems of polynomial inequalities.
//!
//! Linear systems are decided. With products the search can fail, which shows nothing.

mod combination;
mod merging;
mod multipliers;
mod parametric;
mod point;
mod products;
mod prover;
mod redundancy;
mod regime;
mod roots;
mod system;
mod whole;

pub(crate) use merging::Merger;
pub(crate) use point::{find_point, likely_point, off_zero};
#[cfg(test)]
pub(crate) use prover::{Answer, decide};
pub(crate) use prover::{linear_proof, prove, prove_empty};
pub(crate) use redundancy::{irredundant, irredundant_by, points_on};
pub(crate) use regime::{MayBeOpen, Regime, RegimeError};
pub(crate) use whole::prove_for_whole;
