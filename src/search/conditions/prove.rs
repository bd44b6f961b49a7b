//! Finds the proof of a goal, case by case.

use super::Face;
use super::faces::in_order;
use crate::kernel::Subject;
use crate::kernel::arithmetic::Cases;
use crate::kernel::conditions::{Goal, Proof, Proved, Rejection, Step, argue, check_within};
use crate::kernel::counting::{Claim, CountingError, Tally};
use crate::number::{Constraint, NumberError, Point, Polynomial};
use crate::search::arithmetic::{MayBeOpen, Regime};
use crate::search::counting::{Tallied, tally};

/// Where the search for a proof stopped. It refutes nothing.
#[derive(Clone, Debug)]
pub(crate) struct Unproved {
    pub reason: Rejection,
    /// The case in which it stopped.
    pub case: Regime,
    /// The faces that the case reaches or passes, if counting was the obstacle.
    pub crossed: Vec<Face>,
}

impl MayBeOpen for Rejection {
    fn open(&self) -> Option<&Polynomial> {
        match self {
            Self::Number(NumberError::Open(sign)) => Some(sign),
            _ => None,
        }
    }
}

impl MayBeOpen for Box<Unproved> {
    fn open(&self) -> Option<&Polynomial> {
        self.reason.open()
    }
}

/// Proves goals for all of one regime.
pub(crate) struct Prover<'a> {
    family: &'a dyn Subject,
    regime: &'a Regime,
    /// It meets the family's assumptions as they are written.
    point: Point,
    /// Condition 2 and truncation share a claim.
    known: Vec<(Vec<Constraint>, Claim, Tallied)>,
}

impl<'a> Prover<'a> {
    pub(crate) fn new(family: &'a dyn Subject, regime: &'a Regime, point: Point) -> Self {
        let known = Vec::new();
        Self {
            family,
            regime,
            point,
            known,
        }
    }

    /// A checked proof of `goal`.
    pub(crate) fn prove(&mut self, goal: impl Into<Goal>) -> Result<Proved, Box<Unproved>> {
        let mut known = std::mem::take(&mut self.known);
        let proved = self.prove_by(goal.into(), |case, claim| {
            let is_same = |(facts, own, _): &&(Vec<Constraint>, Claim, Tallied)| {
                let [a, b] = [own, claim].map(|own| own.facts.iter().map(|fact| &fact.name));
                facts == case.facts() && own.costs == claim.costs && a.eq(b)
            };
            if let Some((.., tallied)) = known.iter().find(is_same) {
                return Ok(tallied.clone());
            }
            let tallied = tally(claim, case)?;
            known.push((case.facts().to_vec(), claim.clone(), tallied.clone()));
            Ok(tallied)
        });
        self.known = known;
        proved
    }

    /// The same, with the tally of each claim from `find`.
    pub(crate) fn prove_by(
        &self,
        goal: Goal,
        mut find: impl FnMut(&Regime, &Claim) -> Result<Tallied, Rejection>,
    ) -> Result<Proved, Box<Unproved>> {
        let stopped = |reason, case: &Regime, crossed| {
            Box::new(Unproved {
                reason,
                case: case.clone(),
                crossed,
            })
        };
        let cases = self.regime.case_tree(|case| {
            let (mut tallies, mut crossed): (Vec<Cases<Tally>>, _) = (Vec::new(), Vec::new());
            // The search asks the case itself, so that only the kernel's questions are recorded.
            let (argument, signs) = case.record(|order| {
                argue(self.family, goal, order, |claims| {
                    for claim in claims {
                        let Tallied { proof, open } = find(case, claim)?;
                        crossed.extend(open.into_iter().map(|ray| Face::along(claim, ray)));
                        tallies.push(proof);
                    }
                    match crossed.first() {
                        Some(face) => Err(CountingError::Unpaid(face.constraint()).into()),
                        None => Ok(tallies.clone()),
                    }
                })
            });
            argument.map_err(|reason| stopped(reason, case, in_order(crossed)))?;
            Ok::<_, Box<Unproved>>(Step { signs, tallies })
        })?;
        let proof = Proof {
            condition: goal,
            point: self.point.clone(),
            cases,
        };
        let proved = check_within(self.family, self.regime.facts(), &proof);
        proved.map_err(|reason| stopped(reason, self.regime, Vec::new()))
    }
}
