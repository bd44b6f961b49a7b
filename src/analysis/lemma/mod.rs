//! Tests a lemma on all small instances, and tries to prove it for every size.

mod cases;
mod evaluators;
mod examples;
mod explain;
mod judge;
mod patterns;
mod plan;
mod questions;
mod stored;
mod sweep;
mod tuples;

pub(crate) use examples::{Counts, Examples, Found, Smallest, Unsettled};
pub(crate) use explain::{Shown, explain};
pub(crate) use patterns::{MAX_GLUINGS, PatternsError, Tradeoff, patterns};
pub(crate) use plan::{MAX_COPIES, Size};
pub(crate) use stored::merge;
pub(crate) use stored::{Evidence, Share};
pub(crate) use sweep::Cut;

use super::run::Control;
use crate::family::{Expectation, Lemma};
use crate::kernel::Verdict;
use crate::language::{Class, Expr, Node, Variable};
use crate::number::Order;
use crate::reader::lemma::{Certificate, Instance, LemmaError, Premise, Proved, Written};
use crate::search::{self, arithmetic::Regime};
use crate::shape::{self, Shard, Weights};
use cases::Case;
use evaluators::{Evaluators, Kept};
use plan::{Effort, Plan};
use questions::Questions;
use std::cell::{Cell, LazyCell};
use sweep::Sweep;
use web_time::{Duration, Instant};

/// How long the search for a proof may take after the search of instances has used up the time.
const TIME_FOR_A_PROOF: Duration = Duration::from_millis(300);

/// Is told how a lemma stands so far, in case the rest of the work is never done.
pub(crate) type Interim<'a> = &'a (dyn Fn(&Outcome) + Sync);

/// How a lemma stands.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outcome {
    pub proved: Option<Proved>,
    pub why_not_proved: Option<String>,
    pub examples: Examples,
    /// The first premise in the claim that no instance has met.
    pub unmet: Option<Premise>,
    /// Each size that was finished, counting the vertices and labels of all listed shapes together.
    pub levels: Vec<(Size, Counts)>,
    /// With several shape variables, the sizes to which each went by itself.
    pub each: Vec<(String, Vec<Size>)>,
    /// The largest power in an index that was tried.
    pub largest_power: u32,
    /// The largest value that was tried for a natural number, if the lemma has one.
    pub largest_natural: Option<u64>,
    pub cut: Option<Cut>,
    /// Some of the assignments that were searched, whether or not they met the hypotheses.
    pub samples: Vec<Instance>,
}

impl Outcome {
    pub(crate) fn verdict(&self) -> Verdict {
        let has_instance = self.counts().instances > 0 && self.unmet.is_none();
        if self.examples.failing.is_full() {
            Verdict::Refuted
        } else if self.proved.is_some() && self.unmet.is_none() {
            Verdict::Proved
        } else if self.unsettled().is_some() || !has_instance && self.cut.is_some() {
            Verdict::Undecided
        } else if has_instance {
            Verdict::Bounded
        } else {
            Verdict::Vacuous
        }
    }

    /// The instances of the finished sizes.
    pub(crate) fn counts(&self) -> Counts {
        self.levels
            .iter()
            .fold(Counts::default(), |sum, (_, counts)| sum + *counts)
    }

    pub(crate) fn unsettled(&self) -> Option<&Unsettled> {
        self.examples
            .undefined
            .first()
            .or(self.examples.inexact.first())
    }
}

impl Expectation {
    pub(crate) fn is_met_by(self, verdict: Verdict) -> bool {
        match self {
            Self::Holds => matches!(verdict, Verdict::Proved | Verdict::Bounded),
            Self::Proved => verdict == Verdict::Proved,
            Self::Refuted => verdict == Verdict::Refuted,
        }
    }
}

/// Searches the lemma's small instances, smallest first, and then looks for a proof. If it finds
/// none, and the lemma sets no `max_vertices`, it searches further.
///
/// `regime` is that of the family's assumptions. Shards share out a search up to `max_vertices`;
/// any other is short, and one of them does it all. The only error is [`LemmaError::Mismatch`].
pub(crate) fn test(
    written: Written,
    regime: &Regime,
    shard: Shard,
    control: &Control,
    interim: Interim,
) -> Result<Outcome, LemmaError> {
    let search = |effort, shard| search(written, regime, effort, shard, control, interim);
    let is_bounded = written.lemma.max_vertices.is_some();
    if !is_bounded && !shard.owns(0) {
        return Ok(Outcome {
            cut: Some(Cut::Elsewhere),
            ..Outcome::default()
        });
    }
    let mut outcome = if is_bounded {
        search(Effort::Asked, shard)
    } else {
        search(Effort::Quick, Shard::WHOLE)
    };
    interim(&outcome);
    // A premise that this shard's instances do not meet, another's may.
    let is_shared = is_bounded && shard != Shard::WHOLE;
    let is_open = |outcome: &Outcome| {
        !outcome.examples.failing.is_full() && !outcome.examples.undefined.is_full()
    };
    let stopped = Cell::new(None);
    let certificate = LazyCell::new(|| {
        let start = Instant::now();
        search::lemma::prove_while(written, &|| {
            stopped.set(
                control
                    .check()
                    .err()
                    .filter(|_| start.elapsed() > TIME_FOR_A_PROOF),
            );
            stopped.get().is_none()
        })
    });
    let prove = |outcome: &mut Outcome| {
        let example = outcome
            .examples
            .holding
            .first()
            .filter(|_| is_open(outcome) && (outcome.unmet.is_none() || is_shared));
        let evidence = example.and_then(|example| Some((certificate.as_ref().ok()?, example)));
        let checked = evidence.map(|(certificate, example)| {
            // A search within the lemma's own bounds may have been too small to test anything.
            let mut more = if is_bounded {
                samples(written, regime)
            } else {
                Vec::new()
            };
            // Evenly spaced samples may all miss a premise that few instances meet.
            more.extend(
                outcome
                    .examples
                    .meeting
                    .values()
                    .flat_map(Smallest::iter)
                    .cloned(),
            );
            check(
                written,
                certificate,
                example,
                &[&outcome.samples[..], &more].concat(),
            )
        });
        let obstacle = example
            .and_then(|_| certificate.as_ref().err())
            .filter(|_| stopped.get().is_none());
        outcome.why_not_proved = obstacle.map(ToString::to_string);
        outcome.cut = outcome.cut.or(stopped.get().map(Cut::Stopped));
        outcome.proved = match checked {
            Some(Err(mismatch @ LemmaError::Mismatch(_))) => return Err(mismatch),
            checked => checked.and_then(Result::ok),
        };
        Ok(())
    };
    prove(&mut outcome)?;
    if !is_bounded
        && is_open(&outcome)
        && outcome.proved.is_none()
        && outcome.cut.is_none()
        && !written.lemma.variables.is_empty()
    {
        let further = search(Effort::Thorough, Shard::WHOLE);
        // A search that was stopped may have finished less than the first.
        match further.cut {
            Some(cut) if is_open(&further) && further.levels.len() < outcome.levels.len() => {
                outcome.cut = Some(cut)
            }
            _ => outcome = further,
        }
        prove(&mut outcome)?;
    }
    Ok(outcome)
}

fn check(
    written: Written,
    certificate: &Certificate,
    example: &Instance,
    samples: &[Instance],
) -> Result<Proved, LemmaError> {
    Proved::check(
        written,
        certificate,
        example,
        samples,
        search::arithmetic::find_point,
    )
}

/// A search that takes no notice of the bounds that a lemma sets, and cannot be stopped.
fn search_afresh(written: Written, regime: &Regime, effort: Effort) -> Outcome {
    let lemma = &Lemma {
        max_vertices: None,
        max_labels: None,
        ..written.lemma.clone()
    };
    let (written, control) = (Written { lemma, ..written }, Control::default());
    search(written, regime, effort, Shard::WHOLE, &control, &|_| {})
}

/// Small assignments of a lemma's variables, whatever bounds it sets.
pub(crate) fn samples(written: Written, regime: &Regime) -> Vec<Instance> {
    let Outcome {
        mut samples,
        examples,
        ..
    } = search_afresh(written, regime, Effort::Sample);
    samples.extend(
        examples
            .failing
            .first()
            .map(|found| found.what.instance().clone()),
    );
    samples
}

fn search(
    written: Written,
    regime: &Regime,
    effort: Effort,
    shard: Shard,
    control: &Control,
    interim: Interim,
) -> Outcome {
    let starts = Case::starts(written, regime);
    let exact: Vec<_> = starts
        .iter()
        .filter(|_| written.names_a_size())
        .flat_map(|case| case.exact_orders(written, usize::MAX))
        .collect();
    let orders = std::iter::once(regime as &dyn Order).chain(exact.iter().map(|own| own as _));
    let weights: Vec<_> = orders
        .map(|order| Weights::new(written.scope().model(), order))
        .collect();
    let plan = Plan::new(written, &weights, effort);
    let kept = Kept::default();
    let evaluators = Evaluators::new(written.scope(), &kept);
    let questions = Questions::new(written, &starts, &plan, interim);
    let mut sweep = Sweep {
        plan: &plan,
        questions: &questions,
        evaluators: &evaluators,
        shard,
        control,
        idle: Default::default(),
        catalogues: Default::default(),
        examples: Examples::default(),
        samples: Vec::new(),
        levels: Vec::new(),
    };
    let cut = sweep.run().err();
    let variables = &written.lemma.variables;
    let sizes = |class| {
        sweep
            .catalogues
            .sizes(class)
            .iter()
            .copied()
            .take(sweep.levels.len())
            .collect()
    };
    let each = variables.iter().filter_map(|variable| {
        Some((variable.name.clone(), sizes(listed_class(&variable.class)?)))
    });
    Outcome {
        proved: None,
        why_not_proved: None,
        each: each.filter(|_| plan.classes.len() > 1).collect(),
        largest_power: plan.largest_power,
        largest_natural: variables
            .iter()
            .any(|v| v.class == Class::Natural)
            .then_some(plan.largest_natural),
        unmet: sweep.examples.unmet(written),
        examples: sweep.examples,
        samples: sweep.samples,
        levels: sweep.levels,
        cut,
    }
}

/// The enumerator's name for a class whose shapes are listed, and not derived from others.
fn listed_class(class: &Class) -> Option<shape::Class> {
    match class {
        Class::Shape => Some(shape::Class::Shape),
        Class::Proper => Some(shape::Class::Proper),
        Class::Left => Some(shape::Class::Left),
        Class::Middle => Some(shape::Class::Middle),
        Class::Gamma => Some(shape::Class::Gamma),
        _ => None,
    }
}

/// If `shape` is a variable of a listed class, its place among such variables.
fn listed_variable(lemma: &Lemma, shape: &Expr) -> Option<usize> {
    let Node::Variable(position) = *shape.node() else {
        return None;
    };
    let is_listed = |variable: &&Variable| listed_class(&variable.class).is_some();
    lemma.variables.get(position).filter(is_listed)?;
    Some(lemma.variables[..position].iter().filter(is_listed).count())
}
