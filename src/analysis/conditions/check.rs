//! Decides the four conditions: by counting where λ is in product form, else by exact matrices.

use super::agreement::check_agreement;
use super::region::{essential, form_and_faces};
use crate::analysis::matrix::{self, Options, Survey, survey};
use crate::analysis::run::Control;
use crate::family::Family;
use crate::kernel::Verdict;
use crate::kernel::conditions::{
    Certificate, Evidence, Piece, Proved, Rejection, Requirement, Witness,
};
use crate::language::Diagnostic;
use crate::number::{Constraint, Order};
use crate::search::arithmetic::Regime;
use crate::search::conditions::{Face, Ray, Site, Unproved, prove};
use itertools::Itertools;

/// The most crossed faces at which a witness is looked for.
const MAX_SITES: usize = 48;

/// How one condition stands.
#[derive(Clone, Debug)]
pub enum Outcome {
    Proved(Box<Proved>),
    /// With the face that the witness lies on or past, if λ is in product form.
    Refuted(Box<Witness>, Option<Face>),
    /// There is no proof, for this reason. The exact matrices may have more to say.
    Open(Rejection, Option<matrix::Outcome>),
}

/// The result of [`check`].
#[derive(Clone, Debug)]
pub struct Check {
    /// In the order of [`Requirement::ALL`].
    pub outcomes: [Outcome; 4],
    /// The faces of the family's region that its assumptions reach or pass.
    pub crossed: Vec<Face>,
    /// The exact matrices, if counting did not settle the verdict.
    pub survey: Option<Survey>,
}

impl Outcome {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Proved(_) => Verdict::Proved,
            Self::Refuted(..) => Verdict::Refuted,
            Self::Open(_, Some(matrix::Outcome::Bounded(_))) => Verdict::Bounded,
            Self::Open(..) => Verdict::Undecided,
        }
    }

    pub fn proved(&self) -> Option<&Proved> {
        if let Self::Proved(proved) = self {
            Some(proved)
        } else {
            None
        }
    }

    pub fn witness(&self) -> Option<&Witness> {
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
    pub fn verdict(&self) -> Verdict {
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
    pub fn certificate(&self, family: &Family) -> Option<Certificate> {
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

    /// Looks past the faces that `case` crosses for a τ or γ, or else for a sequence of them.
    fn refute_by_counting(
        &mut self,
        family: &Family,
        regime: &Regime,
        case: &Regime,
        piece: Piece,
    ) {
        let Ok((_, faces)) = form_and_faces(family, case) else {
            return;
        };
        if self.crossed.is_empty() {
            let essential = essential(&family.relaxed().constraints(), &faces);
            let crossed = essential
                .iter()
                .filter(|face| !regime.implies(&face.constraint()));
            self.crossed = crossed.map(|face| face.scaled(family.symbols())).collect();
        }
        let relevant = faces
            .iter()
            .filter(|face| piece == Piece::Gamma || matches!(face.ray, Ray::Edges { .. }));
        let sites = relevant
            .filter(|face| !case.implies(&face.constraint()))
            .filter_map(|face| {
                let past = case
                    .with(Constraint::non_negative(face.exponent.clone()))
                    .ok()?;
                Some((face, Site::new(family, past)?))
            });
        let sites = sites.take(MAX_SITES).collect_vec();
        let shapes = sites
            .iter()
            .filter_map(|(face, site)| Some((*face, site.shape_witness(&face.ray, piece)?)));
        if let Some((face, (_, witness))) = shapes.min_by_key(|(_, (size, _))| *size) {
            self.refute(&witness, Some(face));
        }
        // Only a sequence refutes truncation, so one is of use even after a shape.
        if let Some((face, witness)) = sites
            .iter()
            .find_map(|(face, site)| Some((face, site.sequence_witness(&face.ray, piece)?)))
        {
            self.refute(&witness, Some(face));
        }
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
/// It is an error if the family has no coefficient, if that is undefined on a small shape, or if it
/// disagrees with the family's priors.
pub fn check(
    family: &Family,
    regime: &Regime,
    options: &Options,
    control: &Control,
) -> Result<Check, Diagnostic> {
    family.lambda()?;
    check_agreement(family, regime)?;
    let attempts = Requirement::ALL.map(|condition| prove(family, regime, condition));
    let stops: [Option<Unproved>; 4] = attempts
        .each_ref()
        .map(|attempt| attempt.as_ref().err().map(|stop| *stop.clone()));
    let outcomes = attempts.map(|attempt| match attempt {
        Ok(proved) => Outcome::Proved(Box::new(proved)),
        Err(stop) => Outcome::Open(stop.reason, None),
    });
    let mut result = Check {
        outcomes,
        crossed: Vec::new(),
        survey: None,
    };
    for (stop, piece) in [(&stops[1], Piece::Middle), (&stops[2], Piece::Gamma)] {
        if let Some(Unproved {
            reason: Rejection::Unpaid(_),
            case,
        }) = stop
        {
            result.refute_by_counting(family, regime, case, piece);
        }
    }
    if let Some(stop) = stops[..3]
        .iter()
        .flatten()
        .next()
        .filter(|_| result.verdict() != Verdict::Refuted)
    {
        result.take_in(survey(family, &stop.case, options, control)?);
    }
    Ok(result)
}
