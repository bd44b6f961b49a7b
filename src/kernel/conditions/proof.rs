//! Proofs that a goal holds for shapes of every size and all allowed parameters.

use super::{Goal, Rejection, claims, statement};
use crate::kernel::Subject;
use crate::kernel::arithmetic::{Case, Cases, Signs};
use crate::kernel::counting::{Claim, Leaf, Tally};
use crate::kernel::form::ProductForm;
use crate::kernel::subject::check_point;
use crate::number::{Constraint, Order, Point};
use serde::{Deserialize, Serialize};

/// The claim that a goal holds, with all that is needed to check it without a search.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Proof {
    pub condition: Goal,
    /// It shows that the assumptions can be met.
    pub point: Point,
    pub cases: Cases<Step>,
}

/// One case of a [`Proof`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Step {
    pub signs: Signs,
    /// For each claim about counts that the goal comes down to.
    pub tallies: Vec<Cases<Tally>>,
}

/// The statement of a theorem in one case of the parameters, and why it holds.
#[derive(Clone, Debug)]
pub(crate) struct Argument {
    pub form: ProductForm,
    pub claims: Vec<(Claim, Vec<Leaf>)>,
    /// The comparisons of exponents and constants that it rests on.
    pub signs: Signs,
}

/// A theorem: a proof that has passed [`check`], which alone can make one, with its statement.
#[derive(Clone, Debug)]
pub(crate) struct Proved {
    proof: Proof,
    cases: Vec<Case<Argument>>,
}

impl Proved {
    pub(crate) fn proof(&self) -> &Proof {
        &self.proof
    }

    /// Each case's facts are the family's constraints followed by its own.
    pub(crate) fn cases(&self) -> &[Case<Argument>] {
        &self.cases
    }
}

/// Checks a proof against the family alone.
pub(crate) fn check(family: &dyn Subject, proof: &Proof) -> Result<Proved, Rejection> {
    check_within(family, &family.constraints(), proof)
}

/// Checks a proof for the parameters that meet `assumed`.
pub(crate) fn check_within(
    family: &dyn Subject,
    assumed: &[Constraint],
    proof: &Proof,
) -> Result<Proved, Rejection> {
    check_point(family, &proof.point)?;
    let mut cases = Vec::new();
    for (facts, step) in proof.cases.check(assumed)? {
        // Later symbols stand for counts and multipliers, of which a case must say nothing.
        let mut symbols = facts.iter().flat_map(|fact| fact.polynomial.symbols());
        if symbols.any(|symbol| symbol >= family.symbols().unused()) {
            return Err(Rejection::ForeignCase);
        }
        let order = step.signs.check(&facts)?;
        let mut argument = argue(family, proof.condition, &order, |_| {
            Ok(step.tallies.clone())
        })?;
        argument.signs = step.signs.clone();
        cases.push((facts, argument));
    }
    let proof = proof.clone();
    Ok(Proved { proof, cases })
}

/// The argument for a goal under one order, with tallies from anywhere.
pub(crate) fn argue(
    family: &dyn Subject,
    goal: Goal,
    order: &dyn Order,
    tallies: impl FnOnce(&[Claim]) -> Result<Vec<Cases<Tally>>, Rejection>,
) -> Result<Argument, Rejection> {
    let form = statement(family, goal, order)?;
    let claims = claims(family, goal, &form, true, order)?;
    let tallies = tallies(&claims)?;
    if tallies.len() != claims.len() {
        return Err(Rejection::Incomplete);
    }
    let checked = claims.into_iter().zip(&tallies).map(|(claim, tally)| {
        let leaves = claim.check(tally, order)?;
        Ok((claim, leaves))
    });
    Ok(Argument {
        form,
        claims: checked.collect::<Result<_, Rejection>>()?,
        signs: Signs::default(),
    })
}
