//! Decides the four conditions: by counting where λ is in product form, else by exact matrices.

use super::low_degree::{LowDegreeCheck, decide};
use super::reading::{audit, audit_witness, prover};
use super::region::essential;
use super::{Certificate, Evidence};
use crate::analysis::matrix::{self, Options, Survey, survey};
use crate::analysis::run::Control;
use crate::family::Family;
use crate::kernel::Verdict;
use crate::kernel::conditions::{Proved, Rejection, Requirement, Witness};
use crate::language::Diagnostic;
use crate::number::{Constraint, NumberError, Order, Point, Polynomial};
use crate::search::arithmetic::Regime;
use crate::search::conditions::{Effort, Face, Site, Unproved, faces};
use itertools::Itertools;

/// The most crossed faces at which a witness is looked for.
const MAX_SITES: usize = 48;

/// The most witnesses of one condition among which the smallest is chosen.
const MAX_WITNESSES: usize = 6;

/// How one condition stands.
#[derive(Clone, Debug)]
pub(crate) enum Outcome {
    Proved(Box<Proved>),
    /// With the face that the witness lies on or past, if λ is in product form.
    Refuted(Box<Witness>, Option<Face>),
    /// There is no proof, for this reason. The exact matrices may have more to say.
    Open(Rejection, Option<matrix::Outcome>),
}

/// The result of [`check`].
#[derive(Clone, Debug)]
pub(crate) struct Check {
    /// In the order of [`Requirement::ALL`].
    pub outcomes: [Outcome; 4],
    /// The faces of the family's region that its assumptions reach or pass.
    pub crossed: Vec<Face>,
    /// The exact matrices, if counting did not settle the verdict.
    pub survey: Option<Survey>,
    /// Whether counting had to pay for the largest entries of sparse input, which may be too much.
    pub is_sparse: bool,
    /// Whether the conditions hold once shapes with a floating component are left out.
    pub holds_if_connected: bool,
    /// Unless the conditions are proved, whether low-degree polynomials fail, if that can be asked.
    pub low_degree: Option<LowDegreeCheck>,
    /// The same at the point of the first witness.
    pub low_degree_at_witness: Option<LowDegreeCheck>,
}

impl Outcome {
    pub(crate) fn verdict(&self) -> Verdict {
        match self {
            Self::Proved(_) => Verdict::Proved,
            Self::Refuted(..) => Verdict::Refuted,
            Self::Open(_, Some(matrix::Outcome::Bounded(_))) => Verdict::Bounded,
            Self::Open(..) => Verdict::Undecided,
        }
    }

    pub(crate) fn proved(&self) -> Option<&Proved> {
        if let Self::Proved(proved) = self {
            Some(proved)
        } else {
            None
        }
    }

    pub(crate) fn witness(&self) -> Option<&Witness> {
        if let Self::Refuted(witness, _) = self {
            Some(witness)
        } else {
            None
        }
    }
}

impl Check {
    /// One refuted condition refutes, and only four proved ones prove. No finite search speaks of
    /// truncation, so `bounded` is said of conditions 1-3.
    pub(crate) fn verdict(&self) -> Verdict {
        Self::overall(self.outcomes.each_ref().map(Outcome::verdict))
    }

    pub(crate) fn overall(verdicts: [Verdict; 4]) -> Verdict {
        if verdicts.contains(&Verdict::Refuted) {
            Verdict::Refuted
        } else if verdicts == [Verdict::Proved; 4] {
            Verdict::Proved
        } else if verdicts.contains(&Verdict::Bounded)
            && !verdicts[..3].contains(&Verdict::Undecided)
        {
            Verdict::Bounded
        } else {
            Verdict::Undecided
        }
    }

    /// The evidence for a `proved` or `refuted` verdict.
    pub(crate) fn certificate(&self, family: &Family) -> Option<Certificate> {
        let evidence = match self.outcomes.iter().find_map(Outcome::witness) {
            Some(witness) => Evidence::Refutation(witness.refutation()),
            None => Evidence::Proofs(
                self.outcomes
                    .iter()
                    .map(|outcome| Some(outcome.proved()?.proof().clone()))
                    .collect::<Option<_>>()?,
            ),
        };
        Some(Certificate::new(family, evidence))
    }

    /// Settles the open conditions that `witness` refutes.
    fn refute(&mut self, witness: &Witness, face: Option<&Face>) {
        for (condition, outcome) in Requirement::ALL.iter().zip(&mut self.outcomes) {
            if witness.refutes().contains(condition) && matches!(outcome, Outcome::Open(..)) {
                *outcome = Outcome::Refuted(Box::new(witness.clone()), face.cloned());
            }
        }
    }

    /// Looks past the faces that a case crosses for a τ or γ, or else for a sequence of them.
    fn refute_by_counting(&mut self, family: &Family, stop: &Unproved, condition: Requirement) {
        let is_sparse = |kind: &crate::shape::EdgeKind| {
            kind.input
                .bias(&stop.case)
                .is_ok_and(|bias| !stop.case.implies(&Constraint::non_negative(-bias)))
        };
        let mut crossed = stop.crossed.clone();
        if family.model().kinds.iter().any(is_sparse) {
            // A shape that fails with the dense norm bound fails with any.
            self.is_sparse = true;
            let dense = faces(family, &[condition.into()], false, &stop.case);
            crossed.extend(dense.into_iter().flat_map(|(_, faces)| faces));
        }
        let sites = crossed.iter().filter_map(|face| {
            let past = stop
                .case
                .with(Constraint::non_negative(face.exponent.clone()))
                .ok()?;
            Some((face, Site::new(family, &past)?))
        });
        let sites = sites.take(MAX_SITES).collect_vec();
        let smallest = |effort| {
            let shapes = sites
                .iter()
                .filter_map(|(face, site)| Some((*face, site.shape_witness(face, effort)?)));
            let smallest = shapes
                .take(MAX_WITNESSES)
                .min_by_key(|(_, (size, _))| *size);
            smallest.map(|(face, (_, witness))| (face, witness))
        };
        let sequence = || {
            sites
                .iter()
                .find_map(|(face, site)| Some((*face, site.sequence_witness(face, face.piece)?)))
        };
        let shape = smallest(Effort::Quick);
        // Only a sequence refutes truncation, so one is of use even after a shape.
        let sequence = (shape.is_none() || condition == Requirement::Gamma)
            .then(sequence)
            .flatten();
        let shape = shape.or_else(|| sequence.is_none().then(|| smallest(Effort::Thorough))?);
        for (face, witness) in shape.into_iter().chain(sequence) {
            self.refute(&witness, Some(face));
        }
    }

    /// What low-degree polynomials do in all of `regime`, and at the point of the first witness.
    fn compare_with_polynomials(
        &mut self,
        family: &Family,
        regime: &Regime,
    ) -> Result<(), Diagnostic> {
        let whole = Some(decide(family, regime, None)?).filter(LowDegreeCheck::applies);
        let point = self
            .outcomes
            .iter()
            .find_map(Outcome::witness)
            .map(Witness::point);
        self.low_degree_at_witness = match (&whole, point) {
            (Some(LowDegreeCheck::Proved(_)), Some(_)) => whole.clone(),
            (Some(LowDegreeCheck::Refuted(test, _)), Some(point))
                if test.test().point == *point =>
            {
                whole.clone()
            }
            (Some(_), Some(point)) => match only(family, regime, point) {
                Some(only) => Some(decide(family, &only, Some(point))?),
                None => None,
            },
            _ => None,
        };
        self.low_degree = whole;
        Ok(())
    }

    fn take_in(&mut self, survey: Survey) {
        for (outcome, found) in self.outcomes.iter_mut().zip(&survey.outcomes) {
            match (&mut *outcome, found) {
                (Outcome::Open(..), matrix::Outcome::Refuted(refuted)) => {
                    *outcome = Outcome::Refuted(Box::new(Witness::Rows(*refuted.clone())), None);
                }
                (Outcome::Open(_, matrices), found) => *matrices = Some(found.clone()),
                _ => {}
            }
        }
        self.survey = Some(survey);
    }
}

/// Decides PR's conditions for all of `regime`, which is that of the family's assumptions.
///
/// It is an error if the family has no coefficient, or if that is undefined on a small shape.
pub(crate) fn check(
    family: &Family,
    regime: &Regime,
    options: &Options,
    control: &Control,
) -> Result<Check, Diagnostic> {
    family.lambda()?;
    let mut own = prover(family, regime)?;
    let attempts = Requirement::ALL.map(|condition| own.prove(condition));
    let stops = attempts
        .each_ref()
        .map(|attempt| attempt.as_ref().err().map(|stop| *stop.clone()));
    let crossed = stops.iter().flatten().flat_map(|stop| stop.crossed.clone());
    let crossed = essential(&family.relaxed().constraints(), &crossed.collect_vec());
    let mut result = Check {
        outcomes: attempts.map(|attempt| match attempt {
            Ok(proved) => Outcome::Proved(Box::new(proved)),
            Err(stop) => Outcome::Open(stop.reason, None),
        }),
        crossed: crossed
            .iter()
            .map(|face| face.scaled(family.symbols()))
            .collect(),
        survey: None,
        is_sparse: false,
        holds_if_connected: false,
        low_degree: None,
        low_degree_at_witness: None,
    };
    audit(family, result.outcomes.iter().filter_map(Outcome::proved))?;
    for (stop, condition) in stops.iter().zip(Requirement::ALL).take(3) {
        if let Some(stop) = stop.as_ref().filter(|stop| !stop.crossed.is_empty()) {
            result.refute_by_counting(family, stop, condition);
        }
    }
    let mut witnesses = result.outcomes.iter().filter_map(Outcome::witness);
    witnesses.try_for_each(|witness| audit_witness(family, witness))?;
    let first = stops[..3].iter().flatten().next();
    // Signed moments and a growing rank have no proof, but are mostly dense.
    if let Some(stop) = first.filter(|stop| stop.crossed.is_empty())
        && let Some(witness) = Site::new(family, &stop.case).and_then(|site| site.lone_vertex())
    {
        result.refute(&witness, None);
    }
    let may_be_near_one = |stop: &Unproved| {
        let mut kinds = family.model().kinds.iter();
        kinds.any(|kind| kind.input.bias(&stop.case) == Err(NumberError::Tie))
    };
    result.is_sparse |= stops.iter().flatten().any(may_be_near_one);
    // A pass would say nothing of sparse input, and the entries of a rank are long sums.
    let has_rank =
        family.formula().is_none() && family.planted().is_some_and(|own| own.rank.is_some());
    if let Some(stop) =
        first.filter(|_| result.verdict() != Verdict::Refuted && !result.is_sparse && !has_rank)
    {
        result.take_in(survey(family, &stop.case, options, control)?);
    }
    if result.verdict() != Verdict::Proved {
        // A face without vertices of its own is met inside U ∩ V too.
        let may_float = |face: &Face| !face.spreads().is_empty();
        let middle = stops[1].as_ref().map_or(&[][..], |stop| &stop.crossed);
        if !family.is_connected() && !middle.is_empty() && middle.iter().all(may_float) {
            let connected = family.clone().connected();
            let mut prover = prover(&connected, regime)?;
            result.holds_if_connected = Requirement::ALL
                .into_iter()
                .all(|own| prover.prove(own).is_ok());
        }
        result.compare_with_polynomials(family, regime)?;
    }
    Ok(result)
}

/// The part of `regime` with the exponents and constants of `point`.
pub(super) fn only(family: &Family, regime: &Regime, point: &Point) -> Option<Regime> {
    let fixed = family
        .symbols()
        .all()
        .map(|own| Polynomial::from(own) - Polynomial::from(point.get(own)));
    Regime::new(
        regime
            .facts()
            .iter()
            .cloned()
            .chain(fixed.map(Constraint::zero))
            .collect(),
    )
    .ok()
}
