//! Takes shapes for a lemma's shape variables, and judges every instance that extends them.

use super::Outcome;
use super::cases::{Case, Results};
use super::evaluators::Evaluators;
use super::examples::{Counts, Examples, Found, Samples, Unsettled};
use super::questions::{Questions, Standing, members};
use crate::language::{Binding, Evaluator, Predicate};
use crate::number::Point;
use crate::reader::lemma::{Factors, Instance, LemmaError, Member, Refuted, Written, belongs};
use crate::shape::Shape;
use smallvec::SmallVec;
use std::fmt::Display;
use std::sync::Arc;

/// The most vertices in an instance on which a norm beside a size is tried with other factors.
const MAX_VARIED: usize = 3;

/// The most answers that one judge's predicates may remember together.
const MAX_ANSWERS: usize = 1 << 17;

const NO_POINT: &str = "a failure was not ruled out, but none was found at a point that meets the assumptions as written";

type Bindings<'b> = SmallVec<[Binding<'b>; 6]>;

/// One thread's share of a search.
pub(crate) struct Judge<'a> {
    questions: &'a Questions<'a>,
    evaluators: &'a Evaluators<'a>,
    /// By the place of a case, the truth values of the questions.
    predicates: Vec<Vec<Predicate<'a>>>,
    pub counts: Counts,
    pub examples: Examples,
    pub samples: Samples,
    /// Whether smaller sizes have left room for a holding example, and for a tight one.
    wanted: [bool; 2],
    /// The places of the premises that no smaller size has met.
    unmet: Vec<usize>,
}

impl<'a> Judge<'a> {
    pub(crate) fn new(questions: &'a Questions<'a>, evaluators: &'a Evaluators<'a>) -> Self {
        Self {
            questions,
            evaluators,
            predicates: Vec::new(),
            counts: Counts::default(),
            examples: Examples::default(),
            samples: Samples::default(),
            wanted: [true; 2],
            unmet: Vec::new(),
        }
    }

    /// Stops collecting the examples of which there are already enough, all smaller.
    pub(crate) fn satisfy(&mut self, examples: &Examples) {
        self.wanted = [!examples.holding.is_full(), !examples.tight.is_full()];
        let premises = 0..self.questions.premises.len();
        self.unmet = premises.filter(|own| !examples.has_met(*own)).collect();
    }

    /// Starts afresh if the predicates of all cases together remember too much.
    pub(crate) fn limit_memory(&mut self) {
        let answers = self.predicates.iter().flatten().map(Predicate::answers);
        if answers.sum::<usize>() > MAX_ANSWERS {
            self.predicates.clear();
        }
    }

    /// `shapes` has one shape for each variable whose class is enumerated, in order.
    #[inline]
    pub(crate) fn judge(&mut self, shapes: &[&Shape]) {
        let questions = self.questions;

        match shapes {
            [only]
                if questions.classes_are_known && questions.written.lemma.variables.len() == 1 =>
            {
                self.assess(&[Binding::Shape(only)], questions.starts);
            }
            _ => self.extend(&[], shapes, questions.starts),
        }
    }

    /// Binds the next variable in each way, keeping the cases in which it is of its class.
    fn extend(&mut self, bindings: &[Binding], shapes: &[&Shape], cases: &[Arc<Case>]) {
        let questions = self.questions;
        let Some(variable) = questions.written.lemma.variables.get(bindings.len()) else {
            return self.assess(bindings, cases);
        };
        let class = &variable.class;
        if let (Some(_), [shape, rest @ ..]) = (super::listed_class(class), shapes) {
            let bindings = with(bindings, Binding::Shape(shape));
            if questions.classes_are_known {
                return self.extend(&bindings, rest, cases);
            }
            let answers = self.in_cases(&bindings, cases, |evaluator| {
                belongs(evaluator, class, &bindings)
            });
            let enters = |case: &Case| {
                case.exact_orders(questions.written, points_for(&bindings))
                    .any(|order| {
                        let evaluator = Evaluator::new(questions.written.scope(), &order);
                        belongs(&evaluator, class, &bindings) == Ok(true)
                    })
            };
            let cases: Vec<_> = answers
                .into_iter()
                .filter_map(|(case, is)| {
                    (is || questions.names_a_size && enters(&case)).then_some(case)
                })
                .collect();
            if !cases.is_empty() {
                self.extend(&bindings, rest, &cases);
            }
            return;
        }
        if let Some(all) = questions.numbered(class) {
            let mut bindings = with(bindings, Binding::Natural(0));
            for member in all {
                bindings.pop();
                bindings.push(member);
                self.extend(&bindings, shapes, cases);
            }
            return;
        }
        let mut lists = self.in_cases(bindings, cases, |evaluator| {
            members(evaluator, class, bindings)
        });
        while let Some((case, members)) = lists.pop() {
            for member in members {
                let mut cases = SmallVec::<[_; 2]>::from_iter([case.clone()]);
                for (other, members) in &mut lists {
                    if let Some(position) = members.iter().position(|same| *same == member) {
                        members.remove(position);
                        cases.push(other.clone());
                    }
                }
                self.extend(&with(bindings, member.binding()), shapes, &cases);
            }
        }
    }

    /// The values of `evaluate` by cases. A case in which it has none is recorded and left out.
    fn in_cases<T>(
        &mut self,
        bindings: &[Binding],
        cases: &[Arc<Case>],
        evaluate: impl Fn(&Evaluator) -> Result<T, LemmaError>,
    ) -> Vec<(Arc<Case>, T)> {
        let results = Case::each(cases, |case| self.evaluators.with(case, &evaluate));
        self.settled(bindings, results)
    }

    fn settled<T>(&mut self, bindings: &[Binding], results: Results<T>) -> Vec<(Arc<Case>, T)> {
        let mut values = Vec::with_capacity(results.len());
        for (case, result) in results {
            match result {
                Ok(value) => values.push((case, value)),
                Err(LemmaError::NotComposable) => {}
                Err(error) => self.leave_unsettled(bindings, &case, &error),
            }
        }
        values
    }

    /// The evaluator of a case, and its predicates for the questions, if there is room for them.
    #[inline]
    fn prepared(
        &mut self,
        case: &Arc<Case>,
        factors: bool,
    ) -> Option<(&'a Evaluator<'a>, &mut [Predicate<'a>])> {
        let (place, evaluator) = self.evaluators.kept(case, factors)?;
        if self.predicates.get(place).is_none_or(Vec::is_empty) {
            self.predicates
                .resize(self.predicates.len().max(place + 1), Vec::new());
            let truths = self.questions.truths.iter();
            self.predicates[place] = truths
                .map(|truth| Predicate::new(evaluator, truth))
                .collect();
        }
        Some((evaluator, &mut self.predicates[place]))
    }

    #[inline]
    fn standing(
        &mut self,
        bindings: &[Binding],
        case: &Arc<Case>,
        factors: bool,
    ) -> Result<Standing, LemmaError> {
        let questions = self.questions;
        match self.prepared(case, factors) {
            Some((evaluator, predicates)) => questions.standing(evaluator, bindings, |truth| {
                predicates[truth].holds_unless_open(bindings)
            }),
            None => {
                let evaluator = Evaluator::new(questions.written.scope(), case.order(factors));
                questions.evaluate(&evaluator, bindings)
            }
        }
    }

    /// Keeps an instance of which the claim holds, if it is the smallest to meet some premise.
    fn note_premises(&mut self, bindings: &[Binding], cases: &[Arc<Case>]) {
        let (questions, unmet) = (self.questions, std::mem::take(&mut self.unmet));
        for (&place, case) in itertools::iproduct!(&unmet, cases) {
            // A predicate is quick to say no, but it knows nothing of a point's constant factors.
            let is_missed = |(_, all): (_, &mut [Predicate])| {
                matches!(
                    all[questions.first_premise + place].holds(bindings),
                    Ok(false)
                )
            };
            if case.point.is_none() && self.prepared(case, false).is_some_and(is_missed) {
                continue;
            }
            let (written, premise) = (questions.written, &questions.premises[place]);
            let meeting = self.examples.meeting.entry(place).or_default();
            let meets = |case: &Arc<Case>| {
                let is_instance = |point| questions.at(point, bindings) != Ok(Standing::NoInstance);
                let own = instance(written, bindings, case)?;
                (written.meets(&own, premise) && is_instance(&own.point)).then_some(own)
            };
            // The claim may have been settled before the premise could split the case.
            let truth = &questions.truths[questions.first_premise + place];
            let parts = || {
                Case::each(std::slice::from_ref(case), |part| {
                    Ok(self
                        .evaluators
                        .with(part, |own| own.truth(truth, bindings))?)
                })
            };
            meeting.offer(bindings, || {
                meets(case).or_else(|| parts().iter().find_map(|(part, _)| meets(part)))
            });
        }
        self.unmet = unmet;
    }

    #[inline]
    fn assess(&mut self, bindings: &[Binding], cases: &[Arc<Case>]) {
        // Most instances are settled in one case, and then no list is made.
        let mut first = match cases {
            [only] => match self.standing(bindings, only, false) {
                Ok(standing)
                    if self.questions.factors == Factors::Absent
                        && only.is_real(self.questions.written) =>
                {
                    return self.record(bindings, standing, cases);
                }
                result => Some(result),
            },
            _ => None,
        };
        let results = Case::each(cases, |case| {
            first
                .take()
                .unwrap_or_else(|| self.standing(bindings, case, false))
        });
        self.record_worst(bindings, results);
    }

    /// The standings at points of a case, if constant factors may change its `plain` one.
    fn with_factors(
        &mut self,
        bindings: &[Binding],
        case: Arc<Case>,
        plain: Result<Standing, LemmaError>,
    ) -> Results<Standing> {
        let (questions, written) = (self.questions, self.questions.written);
        let most = points_for(bindings);
        let points = match questions.factors {
            Factors::Absent => &[],
            // Growth does not show where mixed numbers tie, so each point would cost every instance.
            Factors::Mixed => &case.points(written)[..most.min(case.points(written).len())],
            _ => case.points(written),
        };
        let points = points
            .iter()
            .filter_map(|own| Some((own, own.point.as_ref()?)));
        let has_factor = |(_, point): (_, &Point)| point.factors().next().is_some();
        // The plain standing is that of a point without factors, which the assumptions may exclude.
        let is_excluded = points.clone().all(has_factor);
        let matter = points.clone().any(has_factor)
            && match &plain {
                Ok(_) if questions.factors == Factors::Mixed => true,
                Ok(_) if case.exact_orders(written, most).next().is_some() => true,
                Ok(_) => self.standing(bindings, &case, true) != plain,
                Err(error) => is_excluded && matches!(error, LemmaError::NoValue(_)),
            };
        let each = points.filter(|_| matter);
        let mut all: Results<_> = each
            .map(|(own, point)| (own.clone(), questions.at(point, bindings)))
            .collect();
        if all.iter().any(|(_, standing)| standing.is_ok()) {
            all.retain(|(_, standing)| standing.is_ok());
        } else if !(matter && is_excluded) {
            all = Results::from_iter([(case.clone(), plain)]);
        }
        all
    }

    fn record_worst(&mut self, bindings: &[Binding], plain: Results<Standing>) {
        let each = plain.into_iter();
        let results = each.flat_map(|(case, plain)| self.with_factors(bindings, case, plain));
        let results = results.collect();
        let (mut standings, written) = (self.settled(bindings, results), self.questions.written);
        // A failure in a case without a point still leaves the lemma undecided.
        let is_counted = |standing| matches!(standing, Standing::Holds | Standing::Tight);
        standings.retain(|(case, standing)| !is_counted(*standing) || case.is_real(written));
        if let Some(worst) = standings.iter().map(|(_, standing)| *standing).max() {
            let cases: Vec<_> = standings
                .into_iter()
                .filter_map(|(case, s)| (s == worst).then_some(case))
                .collect();
            self.record(bindings, worst, &cases);
        }
    }

    #[inline]
    fn record(&mut self, bindings: &[Binding], standing: Standing, cases: &[Arc<Case>]) {
        let Self {
            counts,
            examples,
            samples,
            ..
        } = self;
        samples.offer(|turn| {
            // Only every other sample may last, so each case has two turns running.
            let case = cases.iter().rev().cycle().nth(turn / 2)?;
            Some(Instance {
                point: case.point.as_ref().or(case.regime.point())?.clone(),
                members: bindings.iter().copied().map(Member::from).collect(),
            })
        });
        counts.instances += u64::from(standing != Standing::NoInstance);
        counts.tight += u64::from(standing == Standing::Tight);
        let written = self.questions.written;
        let found = || {
            cases.iter().find_map(|case| {
                Some(Found {
                    what: instance(written, bindings, case)?,
                    when: case.shown(written),
                })
            })
        };
        let holds = matches!(standing, Standing::Holds | Standing::Tight);
        if self.wanted[0] && holds {
            examples
                .holding
                .offer(bindings, || found().map(|found| found.what));
        }
        if self.wanted[1] && standing == Standing::Tight {
            examples.tight.offer(bindings, found);
        }
        if holds && !self.unmet.is_empty() {
            self.note_premises(bindings, cases);
        }
        if standing == Standing::Fails {
            self.refute(bindings, cases);
        }
    }

    /// Has the kernel confirm a failure, at a point of one of these cases.
    fn refute(&mut self, bindings: &[Binding], cases: &[Arc<Case>]) {
        let (written, mut confirmed, mut is_new) = (self.questions.written, true, false);
        self.examples.failing.offer(bindings, || {
            let found = cases.iter().find_map(|case| {
                let what = Refuted::check(written, instance(written, bindings, case)?).ok()?;
                Some(Found {
                    what,
                    when: case.shown(written),
                })
            });
            confirmed = found.is_some();
            is_new = confirmed;
            found
        });
        if is_new {
            let mut outcome = Outcome::default();
            outcome.examples.failing = self.examples.failing.clone();
            (self.questions.interim)(&outcome);
        }
        if !confirmed {
            self.leave_unsettled(
                bindings,
                &cases[0],
                &LemmaError::Inexact(NO_POINT.to_owned()),
            );
        }
    }

    fn leave_unsettled(&mut self, bindings: &[Binding], case: &Case, error: &LemmaError) {
        let (examples, written) = (&mut self.examples, self.questions.written);
        // A case that has no known point may be empty, and then its lack of a value shows nothing.
        let (list, reason): (_, &dyn Display) = match error {
            LemmaError::NoValue(_) if case.is_real(written) => (&mut examples.undefined, error),
            LemmaError::NoValue(_) => (&mut examples.inexact, &NO_POINT),
            _ => (&mut examples.inexact, error),
        };
        list.offer(bindings, || {
            let point = case.admitted(written).or(case.regime.point());
            let point = point.cloned().unwrap_or_default();
            let instance = Instance {
                point,
                members: bindings.iter().copied().map(Member::from).collect(),
            };
            Some(Unsettled {
                instance,
                reason: reason.to_string(),
            })
        });
    }
}

fn with<'b>(bindings: &[Binding<'b>], next: Binding<'b>) -> Bindings<'b> {
    bindings.iter().copied().chain([next]).collect()
}

/// The assignment at a point of the case that meets the assumptions as they are written.
fn instance(written: Written, bindings: &[Binding], case: &Case) -> Option<Instance> {
    Some(Instance {
        point: case.admitted(written)?.clone(),
        members: bindings.iter().copied().map(Member::from).collect(),
    })
}

/// How many points of a case an instance is tried at, where nothing shows which of them matter.
fn points_for(bindings: &[Binding]) -> usize {
    let shapes = bindings.iter().filter_map(|own| own.shape());
    match shapes.map(Shape::vertex_count).sum::<usize>() <= MAX_VARIED {
        true => usize::MAX,
        false => 1,
    }
}
