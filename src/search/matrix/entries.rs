//! The values of λ at several points. Few of them differ, so each distinct one gets a number.

use super::profile::{Profile, Sight};
use crate::family::{Coefficients, Family};
use crate::kernel::matrix::Condition;
use crate::language::{EvalError, Evaluator, Expr};
use crate::number::{NumberError, Order, Point, Rational, Value};
use crate::shape::{Shape, ShapeError, Weights};
use indexmap::IndexSet;
use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::iter::zip;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

/// The number of a value of λ. Equal numbers mean equal values at every point.
pub(super) type Entry = usize;

/// What ends the examination of a matrix.
#[derive(Clone, Debug)]
pub(crate) enum Finding {
    /// The condition fails on these rows.
    Failure {
        point: Point,
        condition: Box<Condition>,
        rows: Vec<Shape>,
    },
    /// Transposing or reordering turns one into the other, yet their λ differ.
    NotInvariant(Box<[Shape; 2]>),
    /// λ has no value on this shape: `everywhere`, or at one of the points.
    NoValue {
        shape: Box<Shape>,
        error: EvalError,
        everywhere: bool,
    },
    Number(NumberError),
}

impl From<NumberError> for Finding {
    fn from(error: NumberError) -> Self {
        Self::Number(error)
    }
}

impl From<ShapeError> for Finding {
    fn from(_: ShapeError) -> Self {
        Self::Number(NumberError::TooLarge("a composition of shapes"))
    }
}

/// λ at some points of a regime that order the weights of small sets alike.
pub(crate) struct Entries<'a> {
    points: Vec<&'a Point>,
    /// Under the regime's order, so that one evaluation serves all the points.
    symbolic: Coefficients<'a>,
    pointwise: Vec<Coefficients<'a>>,
    /// Whether a symbolic λ multiplies out powers of sums, which costs more than all the points.
    expands: bool,
    known: RwLock<Known>,
    /// One for each thread.
    at_hand: Vec<AtHand>,
    sight: Sight,
}

#[derive(Default)]
struct Known {
    by_profile: FxHashMap<Profile, Entry>,
    by_formula: FxHashMap<Value, Entry>,
    values: IndexSet<Arc<[Value]>, FxBuildHasher>,
}

/// One thread's copy of what it has looked up, on cache lines of its own. Even to read what is
/// shared takes a write to its lock, or to a count of references, which threads would wait for.
#[derive(Default)]
#[repr(align(128))]
struct AtHand(Mutex<Copies>);

#[derive(Default)]
struct Copies {
    by_profile: FxHashMap<Profile, Entry>,
    values: FxHashMap<(Entry, usize), Value>,
}

/// The most profiles, and the most values, that one thread has at hand.
const MAX_AT_HAND: usize = 3500;

/// The most profiles that are remembered, which bounds the memory.
const MAX_PROFILES: usize = 100_000;

/// The fewest entries that are worth handing to another thread.
const LEAST_SHARED: usize = 256;

/// Shapes with more vertices are not tried in every order of their indices.
const MAX_REORDERED: usize = 4;

impl<'a> Entries<'a> {
    /// `points` is not empty.
    pub(crate) fn new(
        family: &'a Family,
        lambda: &'a Expr,
        order: &'a dyn Order,
        points: Vec<&'a Point>,
    ) -> Self {
        let under = |order| Coefficients {
            evaluator: Evaluator::new(family.scope(), order),
            lambda,
        };
        Self {
            symbolic: under(order),
            pointwise: points.iter().map(|&point| under(point)).collect(),
            expands: !family.cancelling_sums().is_empty(),
            points,
            known: RwLock::default(),
            at_hand: (0..rayon::current_num_threads())
                .map(|_| AtHand::default())
                .collect(),
            sight: Sight::of(lambda),
        }
    }

    pub(super) fn points(&self) -> &[&'a Point] {
        &self.points
    }

    /// Whether most entries are looked up, not evaluated, and so cost several times less.
    pub(crate) fn are_cheap(&self) -> bool {
        !self.sight.structure
    }

    pub(crate) fn weights(&self) -> &Weights<'a> {
        self.pointwise[0].evaluator.weights()
    }

    /// The power of n in the condition's B at each point.
    pub(super) fn norms(&self, condition: &Condition) -> Vec<Rational> {
        let exponent = condition.norm_exponent(self.symbolic.evaluator.weights());
        self.points
            .iter()
            .map(|point| point.evaluate(&exponent))
            .collect()
    }

    /// An entry at one of the points.
    pub(super) fn value(&self, entry: Entry, point: usize) -> Value {
        let values = &mut self.at_hand().values;
        if values.len() == MAX_AT_HAND {
            values.clear();
        }
        let copy = || self.known().values[entry][point].unshared();
        values.entry((entry, point)).or_insert_with(copy).clone()
    }

    /// λ(start∘end), which must be invariant under transposing and reordering.
    pub(super) fn of(&self, start: &Shape, end: &Shape) -> Result<Entry, Finding> {
        let shape = start.compose(end)?;
        let Some(profile) = self.sight.profile(&shape) else {
            return self.invariant(&shape);
        };
        if let Some(&entry) = self.at_hand().by_profile.get(&profile) {
            return Ok(entry);
        }
        let known = self.known().by_profile.get(&profile).copied();
        let entry = known.map_or_else(|| self.invariant(&shape), Ok)?;
        if known.is_none() && self.known().by_profile.len() < MAX_PROFILES {
            self.learn().by_profile.insert(profile.clone(), entry);
        }
        let by_profile = &mut self.at_hand().by_profile;
        if by_profile.len() == MAX_AT_HAND {
            by_profile.clear();
        }
        by_profile.insert(profile, entry);
        Ok(entry)
    }

    fn at_hand(&self) -> MutexGuard<'_, Copies> {
        let thread = rayon::current_thread_index().unwrap_or(0) % self.at_hand.len();
        let AtHand(copies) = &self.at_hand[thread];
        copies.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn known(&self) -> RwLockReadGuard<'_, Known> {
        self.known.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn learn(&self) -> RwLockWriteGuard<'_, Known> {
        self.known.write().unwrap_or_else(PoisonError::into_inner)
    }

    fn invariant(&self, shape: &Shape) -> Result<Entry, Finding> {
        let entry = self.evaluate(shape)?;
        let transposed = self.sight.sides.then(|| shape.transpose());
        let reorder = self.sight.order && shape.vertex_count() <= MAX_REORDERED;
        let reordered = reorder.then(|| shape.reorderings()).into_iter().flatten();
        // The parts of a shape order their separators by number, so the numbers must follow.
        let reordered = reordered.flat_map(|own| [own.transpose().canonical(), own.canonical()]);
        for other in transposed.into_iter().chain(reordered) {
            if self.evaluate(&other)? != entry {
                return Err(Finding::NotInvariant(Box::new([shape.clone(), other])));
            }
        }
        Ok(entry)
    }

    fn evaluate(&self, shape: &Shape) -> Result<Entry, Finding> {
        let no_value = |error, everywhere| Finding::NoValue {
            shape: Box::new(shape.clone()),
            error,
            everywhere,
        };
        let each = self.pointwise.iter().map(|own| own.of(shape));
        if self.expands
            && let Ok(values) = each.collect()
        {
            return Ok(self.learn().values.insert_full(values).0);
        }
        let formula = match self.symbolic.of(shape) {
            Err(error) if !error.is_undecided() => return Err(no_value(error, true)),
            formula => formula.ok(),
        };
        let known = |formula| self.known().by_formula.get(formula).copied();
        if let Some(entry) = formula.as_ref().and_then(known) {
            return Ok(entry);
        }
        let at = |(point, coefficients): (&&Point, &Coefficients)| {
            let substituted = formula.as_ref().and_then(|formula| formula.at(point).ok());
            substituted
                .map_or_else(|| coefficients.of(shape), Ok)
                .map_err(|error| no_value(error, false))
        };
        let values = zip(&self.points, &self.pointwise).map(at).try_collect()?;
        let mut known = self.learn();
        let entry = known.values.insert_full(values).0;
        known.by_formula.extend(formula.map(|own| (own, entry)));
        Ok(entry)
    }
}

/// The result for each row, or what the first row without one finds. Threads share the rows if
/// they are enough work, at `entries` entries each.
pub(super) fn of_each_row<T: Send>(
    rows: usize,
    entries: usize,
    of_row: impl Fn(usize) -> Result<T, Finding> + Sync + Send,
) -> Result<Vec<T>, Finding> {
    let least = LEAST_SHARED.div_ceil(entries.max(1));
    let all = (0..rows).into_par_iter().with_min_len(least);
    let all: Result<_, _> = all.map(&of_row).collect();
    all.or_else(|_| (0..rows).map(of_row).collect())
}
