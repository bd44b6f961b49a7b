//! Checks counterexamples to lemmas, and proofs of them for shapes of every size.
//!
//! A [`Reading`] lists the branches on which a lemma could fail. A proof contradicts each of them,
//! by [cut tables](CutProof) or by [counting](Counting).

mod amounts;
mod classes;
mod counts;
mod cuts;
mod definitions;
mod factors;
mod facts;
mod form;
mod instance;
mod layout;
mod reading;
mod set;
mod statement;
mod tally;
mod term;

pub use counts::Counting;
pub use cuts::{Colour, CutProof, Cutting, Table, Wiring};
pub use factors::{AtPoint, Factors, Logarithms};
pub use form::Form;
pub use instance::{Instance, Member};
pub use reading::{Branch, Reading};
pub use set::Marks;
pub use statement::Statement;
pub use term::Minimum;

pub(crate) use instance::{belongs, separator_clause};
pub(crate) use statement::{Link, links, reversed};

use super::arithmetic::{self, Cases, ProofError, Signs};
use crate::language::{EvalError, Failure};
use crate::number::{Constraint, NumberError, Order, Polynomial};
use crate::shape::ShapeError;
use std::collections::BTreeSet;

/// Why some evidence about a lemma is not accepted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LemmaError {
    #[error("the evidence does not have the form that the statement asks for")]
    Malformed,
    #[error("the statement is too large to be read for all sizes at once")]
    TooLarge,
    #[error("a sign that the statement depends on is not settled")]
    Open(Polynomial),
    #[error("the shapes do not compose")]
    NotComposable,
    #[error("{0}")]
    NoValue(String),
    #[error("{0}")]
    Inexact(String),
    #[error("the point does not meet the assumptions as they are written")]
    OutsideAssumptions,
    #[error("variable {0} is not a member of its class")]
    OutsideClass(usize),
    #[error("hypothesis {0} is false")]
    FalseHypothesis(usize),
    #[error("the claim holds of the counterexample")]
    ClaimHolds,
    #[error("the claim is false of the example")]
    ClaimFails,
    #[error("the classes do not tell apart all that the proof speaks of")]
    ForgottenMark,
    #[error("a table colours a source right")]
    SourceOnRight,
    #[error("a table colours a sink left")]
    SinkOnLeft,
    #[error("a table lets an edge join left to right")]
    EdgeAcross,
    #[error("a class is in more cuts than it can pay for")]
    Overspent,
    #[error("a cut's multiplier may be negative")]
    NegativeMultiplier,
    #[error("the inequality is not linear in the sizes of sets")]
    NotLinear,
    #[error("the terms that are no sums over vertices may have the wrong sign")]
    WrongConstant,
    #[error(transparent)]
    Arithmetic(#[from] ProofError),
}

impl From<Failure> for LemmaError {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Number(NumberError::Open(polynomial)) => Self::Open(polynomial),
            Failure::Shape(ShapeError::NotComposable) => Self::NotComposable,
            other => Self::NoValue(other.to_string()),
        }
    }
}

impl From<EvalError> for LemmaError {
    fn from(error: EvalError) -> Self {
        match error.failure().clone().into() {
            Self::NoValue(_) if error.is_undecided() => Self::Inexact(error.to_string()),
            Self::NoValue(_) => Self::NoValue(error.to_string()),
            other => other,
        }
    }
}

impl From<NumberError> for LemmaError {
    fn from(error: NumberError) -> Self {
        Failure::from(error).into()
    }
}

impl From<ShapeError> for LemmaError {
    fn from(error: ShapeError) -> Self {
        Failure::from(error).into()
    }
}

/// A proof of a lemma for every size.
#[derive(Clone, Debug)]
pub struct Certificate {
    pub logarithms: Logarithms,
    /// For each case of the parameters, the signs that it rests on and a step for each branch.
    pub cases: Cases<(Signs, Vec<Step>)>,
}

/// Shows that no instance takes one branch.
#[derive(Clone, Debug)]
pub enum Step {
    Cuts(CutProof),
    /// The denial of one of a branch's [counting constraints](Counting::split) follows from the rest.
    Counts {
        literal: usize,
        proof: arithmetic::Proof,
    },
}

/// What a proof rests on, beside the definitions and the assumptions.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ground {
    /// A cut, found as a table, is no lighter than the separator of this name.
    Cut(String),
    /// The counting fact of this name.
    Fact(String),
}

/// A lemma holds at every size and for all allowed parameters, and has an instance.
#[derive(Clone, Debug)]
pub struct Proved {
    grounds: BTreeSet<Ground>,
}

/// A lemma has an instance of which its claim is false.
#[derive(Clone, Debug)]
pub struct Refuted {
    instance: Instance,
}

impl Proved {
    pub fn check(
        statement: Statement,
        certificate: &Certificate,
        example: &Instance,
    ) -> Result<Self, LemmaError> {
        if !example.check(statement)? {
            return Err(LemmaError::ClaimFails);
        }
        let mut grounds = BTreeSet::new();
        let assumed = certificate.logarithms.assumed(statement.family);
        for (facts, (signs, steps)) in certificate.cases.check(&assumed)? {
            let order = signs.check(&facts)?;
            let reading = Reading::new(statement, certificate.logarithms, &order)?;
            grounds.extend(reading.check(steps, &facts, &order)?);
        }
        Ok(Self { grounds })
    }

    pub fn grounds(&self) -> impl Iterator<Item = &Ground> {
        self.grounds.iter()
    }
}

impl Refuted {
    pub fn check(statement: Statement, instance: Instance) -> Result<Self, LemmaError> {
        match instance.check(statement)? {
            true => Err(LemmaError::ClaimHolds),
            false => Ok(Self { instance }),
        }
    }

    pub fn instance(&self) -> &Instance {
        &self.instance
    }
}

impl Reading<'_> {
    /// Checks a step for each branch, under `facts` about the parameters, from which `order` follows.
    pub fn check(
        &self,
        steps: &[Step],
        facts: &[Constraint],
        order: &dyn Order,
    ) -> Result<Vec<Ground>, LemmaError> {
        if steps.len() != self.branches.len() {
            return Err(LemmaError::Malformed);
        }
        let mut grounds = Vec::new();
        for (branch, step) in self.branches.iter().zip(steps) {
            match step {
                Step::Cuts(proof) => grounds.extend(
                    proof
                        .check(self, branch, order)?
                        .into_iter()
                        .map(Ground::Cut),
                ),
                Step::Counts { literal, proof } => {
                    let used = Counting::new(self, branch, facts, order)?.check(*literal, proof)?;
                    grounds.extend(used.into_iter().map(Ground::Fact));
                }
            }
        }
        Ok(grounds)
    }
}
