//! What a survey of exact matrices says about each condition.

use super::stage::Report;
use crate::analysis::run::Stopped;
use crate::family::Family;
use crate::kernel::Verdict;
use crate::kernel::matrix::Refuted;
use crate::language::{Diagnostic, EvalError, Failure};
use crate::number::{NumberError, Point};
use crate::search::matrix::{Finding, Reach, refute};
use crate::shape::Shape;

/// The result of [`survey`](super::survey).
#[derive(Clone, Debug)]
pub(crate) struct Survey {
    pub reach: Reach,
    /// Where the matrices were examined. The first is an inner point.
    pub points: Vec<Point>,
    /// For conditions 1, 2 and 3.
    pub outcomes: [Outcome; 3],
    /// When each outcome was settled. Among shards, the earliest is that of the whole survey.
    pub ranks: [Option<Rank>; 3],
}

/// The vertices of a stage; whether the outcome only follows condition 1's; and the task.
pub(crate) type Rank = (usize, bool, usize);

#[derive(Clone, Debug)]
pub(crate) enum Outcome {
    Refuted(Box<Refuted>),
    Bounded(Bound),
    Undecided(Obstacle),
}

/// How far a condition was seen to hold, within the survey's reach and at its points.
#[derive(Clone, Debug)]
pub(crate) struct Bound {
    pub vertices: usize,
    /// The number of U, τ or γ, counted once for each order of the weights.
    pub instances: usize,
    /// Why `vertices` falls short of the reach.
    pub cut_short: Option<Obstacle>,
}

/// Why a survey could not go on.
#[derive(Clone, Debug)]
pub(crate) enum Obstacle {
    /// The conditions are not made for input whose bias is a power of n.
    BiasedInput,
    /// No point was found that meets the assumptions.
    NoPoint,
    /// λ differs on two shapes that transposing or reordering turns into each other.
    NotInvariant(Box<[Shape; 2]>),
    /// λ of this shape is beyond exact arithmetic, or undefined at one of the points.
    NoValue(Box<Shape>, EvalError),
    Number(NumberError),
    /// A matrix seemed to fail, but no refutation passed the kernel.
    Unconfirmed,
    /// Conditions 2 and 3 measure by H_U, which is not positive semidefinite.
    Condition1Fails,
    Stopped(Stopped),
}

impl Outcome {
    pub(crate) fn verdict(&self) -> Verdict {
        match self {
            Self::Refuted(_) => Verdict::Refuted,
            Self::Bounded(_) => Verdict::Bounded,
            Self::Undecided(_) => Verdict::Undecided,
        }
    }
}

impl Survey {
    pub(super) fn undecided(reach: Reach, obstacle: Obstacle) -> Self {
        let outcomes = std::array::from_fn(|_| Outcome::Undecided(obstacle.clone()));
        Self {
            reach,
            points: Vec::new(),
            outcomes,
            ranks: [None; 3],
        }
    }

    /// The verdict on the three conditions together.
    pub(crate) fn verdict(&self) -> Verdict {
        Self::overall(&self.outcomes.each_ref().map(Outcome::verdict))
    }

    pub(crate) fn overall(verdicts: &[Verdict]) -> Verdict {
        let worst = [Verdict::Refuted, Verdict::Undecided]
            .into_iter()
            .find(|verdict| verdicts.contains(verdict));
        worst.unwrap_or(Verdict::Bounded)
    }

    /// Whether the survey ran to its end, and was not stopped from outside.
    pub(crate) fn is_finished(&self) -> bool {
        let mut obstacles = self.outcomes.iter().filter_map(|outcome| match outcome {
            Outcome::Refuted(_) => None,
            Outcome::Bounded(bound) => bound.cut_short.as_ref(),
            Outcome::Undecided(obstacle) => Some(obstacle),
        });
        !obstacles.any(|obstacle| matches!(obstacle, Obstacle::Stopped(_)))
    }
}

/// The outcomes while the stages run.
pub(super) struct Ledger<'a> {
    family: &'a Family,
    settled: [Option<(Rank, Outcome)>; 3],
    /// The vertices and the instances of the last stage that was finished.
    passed: Option<(usize, [usize; 3])>,
}

impl<'a> Ledger<'a> {
    pub(crate) fn new(family: &'a Family) -> Self {
        Self {
            family,
            settled: Default::default(),
            passed: None,
        }
    }

    pub(crate) fn open(&self) -> [bool; 3] {
        self.settled.each_ref().map(Option::is_none)
    }

    /// Takes in a stage. Once condition 1 is settled, so are the others.
    pub(crate) fn close(&mut self, vertices: usize, report: Report) -> Result<(), Diagnostic> {
        for (slot, finding) in report.findings.into_iter().enumerate() {
            if let Some((task, finding)) = finding.filter(|_| self.open()[slot]) {
                self.settled[slot] = Some(((vertices, false, task), self.outcome(slot, finding)?));
            }
        }
        if let Some(stopped) = report.stopped.filter(|_| self.open()[0]) {
            let outcome = self.so_far(0, Some(Obstacle::Stopped(stopped)));
            self.settled[0] = Some(((vertices, false, 0), outcome));
        }
        if let Some(((_, _, task), first)) = self.settled[0].clone() {
            for slot in [1, 2] {
                let outcome = match &first {
                    Outcome::Refuted(_) => Outcome::Undecided(Obstacle::Condition1Fails),
                    Outcome::Bounded(bound) => self.so_far(slot, bound.cut_short.clone()),
                    Outcome::Undecided(_) => first.clone(),
                };
                self.settled[slot].get_or_insert(((vertices, true, task), outcome));
            }
        }
        self.passed = Some((vertices, report.instances));
        Ok(())
    }

    fn outcome(&self, slot: usize, finding: Finding) -> Result<Outcome, Diagnostic> {
        Ok(match finding {
            Finding::Failure {
                point,
                condition,
                rows,
            } => match refute(self.family, &point, &condition, &rows) {
                Some(refuted) => Outcome::Refuted(Box::new(refuted)),
                None => Outcome::Undecided(Obstacle::Unconfirmed),
            },
            Finding::NotInvariant(shapes) => Outcome::Undecided(Obstacle::NotInvariant(shapes)),
            Finding::NoValue {
                shape,
                error,
                everywhere,
            } => match error.failure() {
                Failure::Number(NumberError::TooLarge(_)) => {
                    self.so_far(slot, Some(Obstacle::NoValue(shape, error)))
                }
                _ if everywhere => {
                    let shape = shape.notation(self.family.model());
                    let hint = format!("this is the coefficient of `{shape}`");
                    return Err(Diagnostic::from(error).with_hint(hint));
                }
                _ => Outcome::Undecided(Obstacle::NoValue(shape, error)),
            },
            Finding::Number(error) => self.so_far(slot, Some(Obstacle::Number(error))),
        })
    }

    /// Bounded by the last stage that was finished, if that had any matrix for the condition.
    fn so_far(&self, slot: usize, cut_short: Option<Obstacle>) -> Outcome {
        let (vertices, instances) = self.passed.unwrap_or_default();
        match cut_short {
            Some(obstacle) if vertices == 0 || instances[slot] == 0 => Outcome::Undecided(obstacle),
            _ => Outcome::Bounded(Bound {
                vertices,
                instances: instances[slot],
                cut_short,
            }),
        }
    }

    pub(crate) fn finish(self, reach: Reach, points: Vec<Point>) -> Survey {
        let outcome = |slot: usize| match &self.settled[slot] {
            Some((_, outcome)) => outcome.clone(),
            None => self.so_far(slot, None),
        };
        Survey {
            reach,
            points,
            outcomes: std::array::from_fn(outcome),
            ranks: self.settled.each_ref().map(|own| Some(own.as_ref()?.0)),
        }
    }
}
