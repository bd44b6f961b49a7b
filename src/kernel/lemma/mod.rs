//! Checks proofs of lemmas for shapes of every size, and counterexamples to them.
//!
//! A [`Statement`] lists the branches on which a lemma could fail. A proof contradicts each of
//! them, by [cut tables](CutProof) or by [counting](CountProof).

mod classes;
mod counts;
mod cuts;
mod form;
mod set;
mod statement;
mod variables;

pub(crate) use counts::{CountProof, Counted, Counts, Leaves, Source, merge_alike};
pub(crate) use cuts::{Colour, CutProof, Cuts, Table, Wiring};
pub(crate) use form::Form;
pub(crate) use set::{Predicates, Set, predicates_of};
pub(crate) use statement::{
    Amount, Branch, Definition, Ground, Kind, Minimum, Network, Part, Paths, Predicate, Quantity,
    Rule, Statement, Values, VertexAmount,
};
pub(crate) use variables::Variable;

use super::arithmetic::{Cases, ProofError, Signs};
use super::counting::{CountingError, Tally};
use crate::number::{Constraint, Order, Symbol};
use itertools::{Itertools, chain};
use serde::{Deserialize, Serialize};

/// Why a proof is not one of its statement.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Rejection {
    #[error("the evidence does not have the form that the statement asks for")]
    Malformed,
    #[error("the proof has too many classes or unknowns")]
    TooLarge,
    #[error("the claim holds of the counterexample")]
    ClaimHolds,
    #[error("the classes do not tell apart all that the proof speaks of")]
    ForgottenPredicate,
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
    #[error(transparent)]
    Counting(#[from] CountingError),
}

/// For each case of the parameters, the signs that it rests on and a step for each branch.
pub(crate) type Proof = Cases<(Signs, Vec<Step>)>;

/// Shows that no instance takes one branch.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Step {
    Cuts(CutProof),
    Counts(CountProof),
    Tally(CountProof<Tally>),
}

/// A step that has been checked.
pub(crate) enum Checked<'a> {
    Cuts(&'a CutProof),
    Counts(Box<Counted<'a>>),
}

/// All that a step may go by: a branch of a statement, in one case of the parameters.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub statement: &'a Statement,
    pub branch: &'a Branch,
    /// What is known of the parameters and constants, and an order that follows from it.
    pub assumed: &'a [Constraint],
    pub order: &'a dyn Order,
}

impl<'a> Context<'a> {
    pub(crate) fn with(self, branch: &'a Branch) -> Self {
        Self { branch, ..self }
    }

    /// The separators that are known to be minimum.
    pub(crate) fn minima(self) -> Vec<&'a Minimum> {
        chain(&self.statement.minima, &self.branch.minima).collect()
    }

    pub(crate) fn check(self, step: &Step) -> Result<Checked<'_>, Rejection> {
        Ok(match step {
            Step::Cuts(proof) => proof.check(self).map(|()| Checked::Cuts(proof))?,
            Step::Counts(proof) => Checked::Counts(proof.check(self)?.into()),
            Step::Tally(proof) => Checked::Counts(proof.check(self)?.into()),
        })
    }

    /// Checks a step, and returns what it rests on.
    fn grounds(self, step: &Step) -> Result<Vec<Ground>, Rejection> {
        let (minima, facts) = (self.minima(), &self.statement.facts);
        Ok(match self.check(step)? {
            Checked::Cuts(proof) => (proof.minima())
                .map(|own| Ground::Cut(minima[own].name.clone()))
                .collect(),
            Checked::Counts(own) => own.facts().map(|own| facts[own].1.clone()).collect(),
        })
    }
}

/// Statements that are true, in cases that cover all the parameters that were assumed.
#[derive(Clone, Debug)]
pub(crate) struct Theorem(Vec<ProvedCase>);

#[derive(Clone, Debug)]
pub(crate) struct ProvedCase {
    /// What the case adds to the assumptions.
    pub when: Vec<Constraint>,
    pub statement: Statement,
    pub grounds: Vec<Ground>,
}

impl Theorem {
    /// `state` gives the statement of a case, from all that holds in it and an order that follows.
    pub(crate) fn check<E: From<Rejection>>(
        assumed: &[Constraint],
        proof: &Proof,
        mut state: impl FnMut(&[Constraint], &dyn Order) -> Result<Statement, E>,
    ) -> Result<Self, E> {
        let mut cases = Vec::new();
        for (facts, (signs, steps)) in proof.check(assumed).map_err(Rejection::from)? {
            let order = signs.check(&facts).map_err(Rejection::from)?;
            let statement = state(&facts, &order)?;
            // The other symbols stand for different counts in different steps.
            let symbols = facts[assumed.len()..]
                .iter()
                .flat_map(|own| own.polynomial.symbols());
            if symbols.max() >= Some(Symbol(statement.parameters)) {
                return Err(Rejection::Malformed.into());
            }
            cases.push(ProvedCase {
                when: facts[assumed.len()..].to_vec(),
                grounds: statement.check(steps, &facts, &order)?,
                statement,
            });
        }
        Ok(Self(cases))
    }

    pub(crate) fn cases(&self) -> &[ProvedCase] {
        &self.0
    }
}

impl Statement {
    /// The context of each branch, under facts about the parameters from which `order` follows.
    pub(crate) fn contexts<'a>(
        &'a self,
        assumed: &'a [Constraint],
        order: &'a dyn Order,
    ) -> impl Iterator<Item = Context<'a>> {
        self.branches.iter().map(move |branch| Context {
            statement: self,
            branch,
            assumed,
            order,
        })
    }

    /// Checks a step for each branch, and returns what they rest on.
    pub(crate) fn check(
        &self,
        steps: &[Step],
        assumed: &[Constraint],
        order: &dyn Order,
    ) -> Result<Vec<Ground>, Rejection> {
        if steps.len() != self.branches.len() {
            return Err(Rejection::Malformed);
        }
        let each = self.contexts(assumed, order).zip(steps);
        let each = each.map(|(context, step)| context.grounds(step));
        each.flatten_ok().collect()
    }
}

/// A lemma as its author wrote it, which can be asked about one instance.
pub(crate) trait Claim {
    type Instance;
    type Error: From<Rejection>;

    /// Fails unless the instance meets the assumptions, the classes and the hypotheses.
    fn holds_of(&self, instance: &Self::Instance) -> Result<bool, Self::Error>;
}

/// An instance of which a claim is false.
#[derive(Clone, Debug)]
pub(crate) struct Counterexample<I>(I);

impl<I> Counterexample<I> {
    pub(crate) fn check<C: Claim<Instance = I>>(claim: C, instance: I) -> Result<Self, C::Error> {
        match claim.holds_of(&instance)? {
            true => Err(Rejection::ClaimHolds.into()),
            false => Ok(Self(instance)),
        }
    }

    pub(crate) fn instance(&self) -> &I {
        &self.0
    }
}
