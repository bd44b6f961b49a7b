//! Migrates the proofs in certificates of version 1, which gave each multiplier as the largest of
//! some polynomials. The result goes to the kernel like any other proof.

use super::Evidence;
use crate::family::{Family, Origin};
use crate::kernel::arithmetic::{Cases, Signs, sides};
use crate::kernel::conditions::{self, Rejection, Requirement};
use crate::kernel::counting::{Claim, CountingError, FactName, Step, Tally};
use crate::number::{Constraint, Order, Point, Polynomial, Symbol};
use crate::search::arithmetic::Regime;
use crate::search::conditions::Prover;
use crate::search::counting::complete;
use crate::search::matrix::admitted_point;
use itertools::Itertools;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Proof {
    condition: Requirement,
    point: Point,
    cases: Cases<Case>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    signs: Signs,
    multipliers: Multipliers,
}

/// Those that were added to the exponent, and those that bounded the size.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Multipliers {
    exponent: Vec<Multiple>,
    size: Vec<Multiple>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Multiple {
    fact: String,
    #[serde(default, rename = "type")]
    of: Option<String>,
    times_largest_of: Vec<Polynomial>,
}

pub(super) fn migrate(
    family: &Family,
    regime: Option<&Regime>,
    evidence: Evidence<Proof>,
) -> Result<Evidence, Rejection> {
    Ok(match evidence {
        Evidence::Proofs(proofs) => {
            let regime = regime.ok_or(Rejection::OutsideAssumptions)?;
            Evidence::Proofs(
                proofs
                    .iter()
                    .map(|proof| proof.migrate(family, regime))
                    .try_collect()?,
            )
        }
        Evidence::Refutation(refutation) => Evidence::Refutation(refutation),
        Evidence::Test(_) => return Err(Rejection::Incomplete),
    })
}

impl Proof {
    fn migrate(&self, family: &Family, regime: &Regime) -> Result<conditions::Proof, Rejection> {
        // Its facts were those that the file states, and its point met only their exponents.
        let stated = family
            .assumptions()
            .iter()
            .filter(|own| matches!(own.origin, Origin::Size | Origin::File | Origin::Override));
        let stated = stated.flat_map(|own| own.constraints.clone()).collect_vec();
        for (facts, case) in self.cases.check(&stated)? {
            case.signs.check(&facts)?;
        }
        let point = admitted_point(family, regime)
            .filter(|_| stated.iter().all(|own| self.point.implies(own)));
        let prover = Prover::new(family, regime, point.ok_or(Rejection::OutsideAssumptions)?);
        let proved = prover.prove_by(self.condition.into(), |order, claim| {
            let case = leaf(&self.cases, order)?;
            // Only the comparisons that the certificate proves may finish the count.
            let shown = Regime::new(case.signs.0.iter().map(|(own, _)| own.clone()).collect());
            let start = case.multipliers.start(claim);
            Ok(complete(
                claim,
                &shown.or(Err(CountingError::Unfinished))?,
                start,
            )?)
        });
        proved
            .map(|proved| proved.proof().clone())
            .map_err(|stop| stop.reason)
    }
}

/// The case that `order` lies in.
fn leaf<'a>(cases: &'a Cases<Case>, order: &dyn Order) -> Result<&'a Case, Rejection> {
    match cases {
        Cases::Case(case) => Ok(case),
        Cases::Empty(_) => Err(Rejection::Incomplete),
        Cases::Split { on, branches } => {
            let sign = order.decide(on)?;
            let side = sides(on).iter().position(|side| side.0 == sign);
            leaf(&branches[side.unwrap_or(0)], order)
        }
    }
}

impl Multipliers {
    /// A multiplier with one candidate is that. Any other is at least each, and elimination finds it.
    fn start(&self, claim: &Claim) -> Tally {
        let name = |own: &Multiple| FactName {
            fact: own.fact.clone(),
            of: own.of.clone(),
        };
        let mut tally = Tally::default();
        for (position, own) in (0..).zip(&self.exponent) {
            let multiplier = Polynomial::from(Symbol(claim.counts.unused().0 + position));
            let at_least = |own| Step::Require(Constraint::non_negative(&multiplier - own));
            match &own.times_largest_of[..] {
                [only] if !self.size.iter().map(name).contains(&name(own)) => {
                    tally.steps.push(Step::Set(position, only.clone()));
                }
                several => tally.steps.extend(several.iter().map(at_least)),
            }
            tally.facts.push(name(own));
        }
        let more = self
            .size
            .iter()
            .map(name)
            .filter(|own| !tally.facts.contains(own));
        tally.facts.extend(more.collect_vec());
        tally
    }
}
