//! Counting and listing shapes: with a filter, by cases, on all threads.

mod error;

pub(crate) use error::SearchError;

use super::run::Control;
use crate::family::Family;
use crate::kernel::arithmetic::Case;
use crate::language::{Binding, Evaluator, Expr, Predicate};
use crate::search::arithmetic::{MayBeOpen, Regime};
use crate::shape::{Enumeration, PROGRESS_STEPS, Piece, Purpose, Query, Shape, Shard, Weights};
use std::hash::{DefaultHasher, Hasher};
use std::io;
use std::ops::ControlFlow;
use std::sync::Mutex;

/// The shapes of a family's model that a query asks for and a filter lets through.
pub(crate) struct Search<'a> {
    pub family: &'a Family,
    pub query: Query,
    /// A truth value of one shape.
    pub filter: Option<Expr>,
    /// A shard is never split into cases, since the others might split in another way.
    pub shard: Shard,
}

/// Consecutive shapes of a listing.
pub(crate) struct Chunk<'a> {
    /// Its place among the chunks of all shards.
    pub rank: u64,
    pub count: u64,
    /// One shape on each line.
    pub lines: &'a str,
}

type Sink<'a> = &'a mut (dyn FnMut(Chunk) -> io::Result<()> + Send);

/// A case, which equals another if both list the same shapes.
struct Listing {
    fingerprint: (u64, u64),
    regime: Regime,
}

impl PartialEq for Listing {
    fn eq(&self, other: &Self) -> bool {
        self.fingerprint == other.fingerprint
    }
}

impl Search<'_> {
    /// The number of shapes, in each case that the assumptions leave open.
    pub(crate) fn count(
        &self,
        regime: &Regime,
        control: &Control,
    ) -> Result<Vec<Case<u64>>, SearchError> {
        self.by_cases(regime, |case| self.run(case, control, None))
    }

    /// The cases whose listings differ, each with a regime to give to [`Self::list`].
    pub(crate) fn cases(
        &self,
        regime: &Regime,
        control: &Control,
    ) -> Result<Vec<Case<Regime>>, SearchError> {
        let model = self.family.model();
        // With n as the only unknown, a filter can meet no open sign.
        let filter_is_settled =
            self.filter.is_none() || self.family.symbols().all().next().is_none();
        match Enumeration::new(model, &Weights::new(model, regime), &self.query)
            .map_err(SearchError::from)
        {
            Ok(_) if filter_is_settled => return Ok(vec![(Vec::new(), regime.clone())]),
            Err(error) if error.open().is_none() => return Err(error),
            _ => {}
        }
        let cases = self.by_cases(regime, |case| {
            let mut hasher = DefaultHasher::new();
            let count = self.list(case, control, &mut |chunk| {
                hasher.write(chunk.lines.as_bytes());
                Ok(())
            })?;
            Ok(Listing {
                fingerprint: (count, hasher.finish()),
                regime: case.clone(),
            })
        })?;
        Ok(cases
            .into_iter()
            .map(|(when, listing)| (when, listing.regime))
            .collect())
    }

    /// Hands the shapes of one case to `sink`, in the same order at any number of threads, and
    /// returns their number.
    pub(crate) fn list(
        &self,
        case: &Regime,
        control: &Control,
        sink: Sink,
    ) -> Result<u64, SearchError> {
        self.run(case, control, Some(sink))
    }

    fn by_cases<T: PartialEq>(
        &self,
        regime: &Regime,
        mut evaluate: impl FnMut(&Regime) -> Result<T, SearchError>,
    ) -> Result<Vec<Case<T>>, SearchError> {
        if self.shard == Shard::WHOLE {
            regime.merged_cases(evaluate)
        } else {
            Ok(vec![(Vec::new(), evaluate(regime)?)])
        }
    }

    fn run(
        &self,
        case: &Regime,
        control: &Control,
        mut sink: Option<Sink>,
    ) -> Result<u64, SearchError> {
        let evaluator = Evaluator::new(self.family.scope(), case);
        let enumeration = Enumeration::new(self.family.model(), evaluator.weights(), &self.query)?;
        control.begin(
            &format!("{} vertices", self.query.vertices),
            Some(PROGRESS_STEPS / self.shard.of()),
        );
        let (predicates, buffers) = (Pool::default(), Pool::<String>::default());
        let (mut total, is_listing) = (0, sink.is_some());
        let work = |piece: Piece| {
            let (rank, progress) = (piece.index(), piece.progress());
            let mut lines = is_listing.then(|| buffers.take().unwrap_or_default());
            let fresh = |filter| {
                predicates
                    .take()
                    .unwrap_or_else(|| Predicate::new(&evaluator, filter))
            };
            let mut predicate = self.filter.as_ref().map(fresh);
            let filter = predicate
                .as_mut()
                .map(|predicate| |shape: &Shape| predicate.holds(&[Binding::Shape(shape)]));
            let count = piece.select(filter, lines.as_mut());
            predicates.give(predicate);
            (rank, progress, count, lines)
        };
        let mut consume = |rank, progress, count, lines: Option<String>| {
            if let (Some(sink), Some(mut lines)) = (&mut sink, lines) {
                sink(Chunk {
                    rank,
                    count,
                    lines: &lines,
                })?;
                lines.clear();
                buffers.give(Some(lines));
            }
            total += count;
            control
                .advance(progress)
                .map_err(|reason| SearchError::Stopped {
                    reason,
                    found: total,
                })
        };
        let purpose = match self.filter {
            Some(_) => Purpose::Visiting,
            None if is_listing => Purpose::Writing,
            None => Purpose::Counting,
        };
        let flow = enumeration.run_for(
            purpose,
            self.shard,
            work,
            |(rank, progress, count, lines)| {
                let outcome = count
                    .map_err(SearchError::from)
                    .and_then(|count| consume(rank, progress, count, lines));
                outcome.map_or_else(ControlFlow::Break, ControlFlow::Continue)
            },
        );
        flow.break_value().map_or(Ok(total), Err)
    }
}

/// Things that are cheaper to pass between pieces of work than to make anew.
struct Pool<T>(Mutex<Vec<T>>);

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> Pool<T> {
    fn take(&self) -> Option<T> {
        self.0.lock().ok()?.pop()
    }

    fn give(&self, item: Option<T>) {
        if let Some(item) = item
            && let Ok(mut items) = self.0.lock()
        {
            items.push(item);
        }
    }
}
