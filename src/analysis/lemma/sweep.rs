//! The search through all small instances, one size at a time, on all threads.

use super::evaluators::Evaluators;
use super::examples::{Counts, Examples, SAMPLES_PER_SIZE};
use super::judge::Judge;
use super::plan::{Plan, Size};
use super::questions::Questions;
use super::tuples::{self, Catalogues, TooMany};
use crate::analysis::run::{Control, Stopped};
use crate::reader::lemma::Instance;
use crate::shape::{Enumeration, MAX_ENUMERATED_VERTICES, PROGRESS_STEPS, Piece, Purpose, Shard};
use rayon::prelude::*;
use std::convert::Infallible;
use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

/// How many tuples are judged between two looks at the clock.
const TUPLES_PER_CHECK: u32 = 1024;

/// An enumeration is small if it is at most one in so many parts of a thread's work.
const SHARES_PER_THREAD: u64 = 32;

/// Why a search ended before its bounds.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Cut {
    #[serde(skip)]
    #[error(transparent)]
    Stopped(#[from] Stopped),
    #[error("the next size has too many shapes to list")]
    TooMany,
    #[error("another shard searches this lemma")]
    Elsewhere,
}

impl From<TooMany> for Cut {
    fn from(_: TooMany) -> Self {
        Self::TooMany
    }
}

impl Shard {
    /// The shard so many places on, in a circle.
    pub(crate) fn rotated(self, places: u64) -> Self {
        let place = (u128::from(self.index() - 1) + u128::from(places)) % u128::from(self.of());
        Self::new(place as u64 + 1, self.of()).unwrap_or(self)
    }
}

pub(crate) struct Sweep<'a> {
    pub plan: &'a Plan<'a>,
    pub questions: &'a Questions<'a>,
    pub evaluators: &'a Evaluators<'a>,
    pub shard: Shard,
    pub control: &'a Control,
    /// The judges that no thread is using. They are kept, since they remember answers.
    pub idle: Mutex<Vec<Judge<'a>>>,
    pub catalogues: Catalogues,
    pub examples: Examples,
    pub samples: Vec<Instance>,
    /// The sizes that are finished.
    pub levels: Vec<(Size, Counts)>,
}

impl<'a> Sweep<'a> {
    /// Searches size after size, until one has a counterexample or the bounds are reached.
    pub(crate) fn run(&mut self) -> Result<(), Cut> {
        for vertices in 0..=MAX_ENUMERATED_VERTICES * self.plan.classes.len() {
            self.control.check()?;
            let size = match self.plan.classes.len() {
                0 => Ok(Some(self.closed())),
                1 => self.stream(vertices),
                _ => self.tuples(vertices),
            };
            let counts = self.collect();
            let Some(size) = size? else { break };
            self.levels.push((size, counts));
            if self.examples.failing.is_full() {
                break;
            }
        }
        Ok(())
    }

    /// Takes what the judges have found.
    fn collect(&mut self) -> Counts {
        let (mut counts, mut samples) = (Counts::default(), Vec::new());
        for judge in self.idle.get_mut().unwrap_or_else(PoisonError::into_inner) {
            counts = counts + std::mem::take(&mut judge.counts);
            self.examples.absorb(std::mem::take(&mut judge.examples));
            samples.extend(std::mem::take(&mut judge.samples).kept);
        }
        let spacing = samples.len() / SAMPLES_PER_SIZE + 1;
        self.samples.extend(samples.into_iter().step_by(spacing));
        counts
    }

    fn with_judge<T>(&self, work: impl FnOnce(&mut Judge) -> T) -> T {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let mut judge = idle()
            .pop()
            .unwrap_or_else(|| Judge::new(self.questions, self.evaluators));
        judge.satisfy(&self.examples);
        let result = work(&mut judge);
        judge.limit_memory();
        idle().push(judge);
        result
    }

    fn begin(&self, vertices: usize, steps: u64) {
        let name = &self.questions.written.lemma.name;
        self.control
            .begin(&format!("{name}: {vertices} vertices"), Some(steps));
    }

    /// A lemma without shape variables has one piece of work.
    fn closed(&self) -> Size {
        if self.shard.owns(0) {
            self.with_judge(|judge| judge.judge(&[]));
        }
        Size {
            vertices: 0,
            max_labels: None,
        }
    }

    /// With one shape variable, shapes are judged as they are made, and none is held.
    fn stream(&self, vertices: usize) -> Result<Option<Size>, Cut> {
        let class = self.plan.classes[0];
        let Some(size) = self.plan.size_of_shapes(class, vertices, 1) else {
            return Ok(None);
        };
        let estimates = self
            .plan
            .enumerations(class, size)
            .map(|enumeration| Some(enumeration?.estimate()));
        let total = estimates
            .into_iter()
            .try_fold(0_u64, |sum, estimate| sum.checked_add(estimate?))
            .ok_or(Cut::TooMany)?;
        self.begin(vertices, total / self.shard.of());
        // Many enumerations have a single piece, so the shards take turns to be first.
        let shards = (0..).map(|turn| self.shard.rotated(turn));
        let jobs = self.plan.enumerations(class, size).flatten().zip(shards);
        // Each thread takes small enumerations whole. The few large ones are shared afterwards.
        let most = total / (SHARES_PER_THREAD * rayon::current_num_threads() as u64);
        let large = jobs.par_bridge().filter_map(|(enumeration, shard)| {
            if enumeration.estimate() > most {
                return Some(Ok((enumeration, shard)));
            }
            let work = |piece: Piece| self.judge_piece(&enumeration, piece);
            enumeration
                .pieces(shard, Purpose::Visiting, work)
                .break_value()
                .map(Err)
        });
        for (enumeration, shard) in large.collect::<Result<Vec<_>, _>>()? {
            let work = |piece: Piece| self.judge_piece(&enumeration, piece);
            enumeration
                .run(Purpose::Visiting, shard, work, |flow| flow)
                .break_value()
                .map_or(Ok(()), Err)?;
        }
        Ok(Some(size))
    }

    fn judge_piece(&self, of: &Enumeration, piece: Piece) -> ControlFlow<Stopped> {
        let steps =
            u128::from(piece.progress()) * u128::from(of.estimate()) / u128::from(PROGRESS_STEPS);
        let ControlFlow::Continue(()) = self.with_judge(|judge| {
            piece.for_each::<Infallible>(|shape| {
                if self.plan.joins.is_empty() || self.plan.joins_hold(&[shape]) {
                    judge.judge(&[shape]);
                }
                ControlFlow::Continue(())
            })
        });
        let advanced = self.control.advance(steps as u64);
        advanced.map_or_else(ControlFlow::Break, ControlFlow::Continue)
    }

    /// With several, a piece of work is the tuples of some groups that start with one shape.
    fn tuples(&mut self, vertices: usize) -> Result<Option<Size>, Cut> {
        self.catalogues.grow(self.plan, vertices)?;
        let largest = |class: &_| self.catalogues.sizes(*class).len().saturating_sub(1);
        if vertices > self.plan.classes.iter().map(largest).sum() {
            return Ok(None);
        }
        let choices = self.catalogues.choices(self.plan, vertices)?;
        let Some(size) = self
            .plan
            .size_of_tuples(vertices, &tuples::count_by_labels(&choices))
        else {
            return Ok(None);
        };
        let labels = size.max_labels.map_or(u64::MAX, u64::from);
        self.begin(
            vertices,
            choices
                .iter()
                .map(|groups| groups[0].shapes().len() as u64)
                .sum(),
        );
        choices
            .par_iter()
            .enumerate()
            .try_for_each(|(turn, groups)| {
                let firsts = groups[0].shapes().par_iter().enumerate();
                let own = firsts.filter(|(place, first)| {
                    first.labels() <= labels && self.shard.owns((turn + place) as u64)
                });
                own.try_for_each(|(_, first)| {
                    let mut judged = 0;
                    self.with_judge(|judge| {
                        tuples::each_tuple(
                            &mut vec![first],
                            &groups[1..],
                            labels - first.labels(),
                            &mut |shapes| {
                                judge.judge(shapes);
                                judged = (judged + 1) % TUPLES_PER_CHECK;
                                if judged == 0 {
                                    self.control.check()
                                } else {
                                    Ok(())
                                }
                            },
                        )
                    })?;
                    self.control.advance(self.shard.of())
                })
            })?;
        Ok(Some(size))
    }
}
