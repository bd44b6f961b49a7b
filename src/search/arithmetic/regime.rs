//! A set of assumptions that can be met, as an order on exponents.

use super::point::{Effort, find_point, guess, locate};
use super::prover::{Answer, NESTING, prove_empty, settle};
use super::system::{Values, evaluate, holds, is_linear, mask};
use crate::kernel::arithmetic::{Case, Cases, Proof, Signs, sides};
use crate::language::EvalError;
use crate::number::{Constraint, NumberError, Order, Point, Polynomial, Rational, Symbol};
use crate::search::split::{Parts, Turn, split};
use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::cmp::Ordering;
use std::sync::{Arc, Mutex, OnceLock, PoisonError, RwLock, Weak};

/// Facts about the symbols, with a point that meets them. Clones share what has been learnt.
#[derive(Clone, Debug)]
pub(crate) struct Regime {
    facts: Vec<Constraint>,
    /// Most cases are never asked for it, and with linear facts it is found only when they are.
    point: Arc<OnceLock<Option<Point>>>,
    memory: Arc<RwLock<Memory>>,
}

/// Earlier answers. They only save time: no answer depends on the order of the questions.
#[derive(Debug, Default)]
struct Memory {
    /// Points of the regime, which refute most false claims without a search.
    points: Vec<Values>,
    proofs: FxHashMap<Constraint, Option<Proof>>,
    signs: FxHashMap<Polynomial, Option<Ordering>>,
    parts: FxHashMap<Polynomial, Parts<Regime>>,
    /// That of the regime which this one narrows, if both are linear.
    wider: Weak<RwLock<Memory>>,
}

impl Memory {
    /// A sign that a wider regime has settled.
    fn inherited(&self, polynomial: &Polynomial) -> Option<Ordering> {
        let wider = self.wider.upgrade()?;
        let wider = wider.read().ok()?;
        let known = wider.signs.get(polynomial).copied();
        known.flatten().or_else(|| wider.inherited(polynomial))
    }
}

const MAX_POINTS: usize = 48;
const MAX_SPLITS: usize = 50;
const MAX_REMEMBERED: usize = 20_000;

/// A case distinction with more cases than this is given up.
const MAX_CASES: usize = 5000;

/// Why some facts are not a [`Regime`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum RegimeError {
    /// The positions of facts that contradict each other, none of which the proof can spare.
    #[error("the assumptions contradict each other")]
    Contradictory(Vec<usize>),
    #[error("no point that meets the assumptions was found, and no contradiction either")]
    Undecided,
}

/// An error that may only mean that the order could not tell a polynomial's sign.
pub(crate) trait MayBeOpen {
    fn open(&self) -> Option<&Polynomial>;
}

impl MayBeOpen for NumberError {
    fn open(&self) -> Option<&Polynomial> {
        match self {
            Self::Open(polynomial) => Some(polynomial),
            _ => None,
        }
    }
}

impl MayBeOpen for EvalError {
    fn open(&self) -> Option<&Polynomial> {
        EvalError::open(self)
    }
}

impl Regime {
    pub(crate) fn new(facts: Vec<Constraint>) -> Result<Self, RegimeError> {
        match Self::unless_empty(facts.clone(), Memory::default()) {
            Ok(regime) if regime.point.get() == Some(&None) => Err(RegimeError::Undecided),
            Ok(regime) => Ok(regime),
            Err(_) => Err(RegimeError::Contradictory(clash(facts))),
        }
    }

    /// The one point that has these values.
    pub(super) fn at(values: Values) -> Self {
        let fixed = |(&symbol, value): (&Symbol, &Rational)| {
            Constraint::zero(Polynomial::from(symbol) - Polynomial::from(value.clone()))
        };
        Self {
            facts: values.iter().map(fixed).collect(),
            point: Arc::new(Some(Point::from_iter(values)).into()),
            memory: Arc::default(),
        }
    }

    fn unless_empty(facts: Vec<Constraint>, mut memory: Memory) -> Result<Self, Proof> {
        if memory.points.is_empty() && is_linear(&facts) {
            memory.points.extend(guess(&facts, Effort::Glance));
        }
        let mut point = OnceLock::new();
        if memory.points.is_empty() {
            match locate(&facts) {
                Ok(values) => memory.points.push(values),
                Err(answer) => answer.proof().map_or(Ok(()), Err)?,
            }
            point = memory.points.first().cloned().map(Point::from_iter).into();
        }
        Ok(Self {
            facts,
            point: Arc::new(point),
            memory: Arc::new(RwLock::new(memory)),
        })
    }

    /// The regime with one more fact, or the proof that it is empty.
    fn narrowed(&self, fact: Constraint) -> Result<Self, Proof> {
        let facts = [&self.facts[..], std::slice::from_ref(&fact)].concat();
        let mut memory = Memory::default();
        // With products, what is found would depend on what was asked before.
        if is_linear(&facts) {
            memory.points = self.recall(|own| own.points.clone());
            memory.points.retain(|point| holds(&fact, point));
            memory.wider = Arc::downgrade(&self.memory);
        }
        Self::unless_empty(facts, memory)
    }

    /// Its parts by the sign of a polynomial, unless it knows that sign.
    pub(crate) fn parts(&self, on: &Polynomial) -> Option<Parts<Self>> {
        self.recall(|memory| memory.parts.get(on).cloned())
            .or_else(|| {
                self.sign(on).is_none().then_some(())?;
                let parts = Arc::new(sides(on).map(|(_, side)| self.narrowed(side)));
                self.remember(|memory| {
                    if memory.parts.len() < MAX_SPLITS {
                        memory.parts.insert(on.clone(), parts.clone());
                    }
                });
                Some(parts)
            })
    }

    /// The same regime, which shows `point` as its own. That must meet the facts.
    pub(crate) fn showing(self, point: Point) -> Self {
        let point = Arc::new(Some(point).into());
        Self { point, ..self }
    }

    pub(crate) fn facts(&self) -> &[Constraint] {
        &self.facts
    }

    /// An inner point. It is missing only in a case, handed out by [`Self::cases`], that the
    /// search could neither exhibit nor exclude.
    pub(crate) fn point(&self) -> Option<&Point> {
        self.point.get_or_init(|| find_point(&self.facts)).as_ref()
    }

    /// The regime with one more fact, which comes last.
    pub(crate) fn with(&self, fact: Constraint) -> Result<Self, RegimeError> {
        Self::new([&self.facts[..], &[fact]].concat())
    }

    /// A proof of `goal` from the regime's facts.
    pub(crate) fn prove(&self, goal: &Constraint) -> Option<Proof> {
        let known = self.recall(|memory| match memory.proofs.get(goal) {
            None => memory
                .points
                .iter()
                .any(|point| !holds(goal, point))
                .then_some(None),
            known => known.cloned(),
        });
        known.unwrap_or_else(|| {
            let (proof, point) = match settle(goal, &self.facts, NESTING) {
                Answer::Counterexample(point) => (None, Some(point)),
                answer => (answer.proof(), None),
            };
            self.remember(|memory| {
                memory
                    .points
                    .extend(point.filter(|_| memory.points.len() < MAX_POINTS));
                memory.proofs.insert(goal.clone(), proof.clone());
            });
            proof
        })
    }

    fn recall<T>(&self, read: impl FnOnce(&Memory) -> T) -> T {
        read(&self.memory.read().unwrap_or_else(PoisonError::into_inner))
    }

    fn remember(&self, write: impl FnOnce(&mut Memory)) {
        let mut memory = self.memory.write().unwrap_or_else(PoisonError::into_inner);
        if memory.proofs.len() + memory.signs.len() > MAX_REMEMBERED {
            memory.proofs.clear();
            memory.signs.clear();
        }
        write(&mut memory);
    }

    /// Runs `evaluate` under this regime's order, and returns also the proofs of the comparisons
    /// that it made, so that the kernel can repeat the evaluation without a search.
    pub(crate) fn record<T>(&self, evaluate: impl FnOnce(&dyn Order) -> T) -> (T, Signs) {
        let recorder = Recorder {
            regime: self,
            used: Mutex::default(),
        };
        let value = evaluate(&recorder);
        let used = recorder
            .used
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner);
        let by_claim = |(claim, _): &(Constraint, Proof)| claim.clone();
        (
            value,
            Signs(used.into_iter().sorted_by_key(by_claim).collect()),
        )
    }

    /// Runs `evaluate` in each case that it needs, and lists the results, each with the facts
    /// that its case adds. Only cases proved to be empty are left out.
    pub(crate) fn cases<T, E: MayBeOpen>(
        &self,
        evaluate: impl FnMut(&Regime) -> Result<T, E>,
    ) -> Result<Vec<Case<T>>, E> {
        let mut cases = Vec::new();
        flatten(self.case_tree(evaluate)?, Vec::new(), &mut cases);
        Ok(cases)
    }

    /// Runs `evaluate`. Whenever it fails for an open sign, splits on that sign and runs it again.
    /// If the cases become too many, the open sign is the error.
    pub(crate) fn case_tree<T, E: MayBeOpen>(
        &self,
        mut evaluate: impl FnMut(&Regime) -> Result<T, E>,
    ) -> Result<Cases<T>, E> {
        let mut cases = 0;
        split(self, &mut |case| {
            evaluate(case).map(Turn::Done).or_else(|error| {
                cases += 3;
                let on = error.open().filter(|_| cases <= MAX_CASES);
                let turn = on.and_then(|on| Some(Turn::Split(on.clone(), case.parts(on)?)));
                turn.ok_or(error)
            })
        })
    }
}

fn flatten<T>(tree: Cases<T>, when: Vec<Constraint>, cases: &mut Vec<Case<T>>) {
    match tree {
        Cases::Case(value) => cases.push((when, value)),
        Cases::Empty(_) => {}
        Cases::Split { on, branches } => {
            for ((_, side), branch) in sides(&on).into_iter().zip(*branches) {
                flatten(branch, [&when[..], &[side]].concat(), cases);
            }
        }
    }
}

/// Drops contradictory facts one at a time, last first, while they stay contradictory.
fn clash(mut facts: Vec<Constraint>) -> Vec<usize> {
    let mut needed = Vec::new();
    for index in (0..facts.len()).rev() {
        let fewer = mask(&facts, |fact| !std::ptr::eq(fact, &facts[index]));
        match prove_empty(&fewer) {
            Some(_) => facts = fewer,
            None => needed.insert(0, index),
        }
    }
    needed
}

impl Order for Regime {
    fn sign(&self, polynomial: &Polynomial) -> Option<Ordering> {
        if let Some(number) = polynomial.as_rational() {
            return Some(number.sign());
        }
        if let Some(known) = self.recall(|memory| memory.signs.get(polynomial).copied()) {
            return known;
        }
        let at_point = |memory: &Memory| Some(evaluate(polynomial, memory.points.first()?).sign());
        let seen = self.recall(at_point);
        let mut possible = sides(polynomial)
            .into_iter()
            .filter(|(sign, _)| seen.is_none_or(|seen| seen == *sign));
        let inherited = self.recall(|memory| memory.inherited(polynomial));
        let sign = inherited.filter(|_| polynomial.degree() == 1).or_else(|| {
            let proved = possible.find(|(_, side)| self.prove(side).is_some());
            proved.map(|(sign, _)| sign)
        });
        self.remember(|memory| {
            memory.signs.insert(polynomial.clone(), sign);
        });
        sign
    }

    fn implies(&self, constraint: &Constraint) -> bool {
        constraint
            .truth()
            .unwrap_or_else(|| self.prove(constraint).is_some())
    }
}

struct Recorder<'a> {
    regime: &'a Regime,
    used: Mutex<IndexMap<Constraint, Proof, FxBuildHasher>>,
}

impl Order for Recorder<'_> {
    fn sign(&self, polynomial: &Polynomial) -> Option<Ordering> {
        let sign = self.regime.sign(polynomial)?;
        let mut sides = sides(polynomial).into_iter();
        sides
            .any(|(stated, side)| stated == sign && self.implies(&side))
            .then_some(sign)
    }

    fn implies(&self, constraint: &Constraint) -> bool {
        constraint.truth().unwrap_or_else(|| {
            let used = || self.used.lock().unwrap_or_else(PoisonError::into_inner);
            let known = used().contains_key(constraint);
            known
                || self.regime.prove(constraint).is_some_and(|proof| {
                    used().insert(constraint.clone(), proof);
                    true
                })
        })
    }
}
