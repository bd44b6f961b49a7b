//! Counting and listing shapes: with a filter, by cases, on all threads.

mod error;

pub(crate) use error::SearchError;

use super::run::Control;
use crate::family::Family;
use crate::kernel::arithmetic::Case;
use crate::language::{Binding, Evaluator, Expr, Predicate};
use crate::search::arithmetic::{MayBeOpen, Regime};
use crate::shape::{
    Census, Enumeration, LightSets, PROGRESS_STEPS, Piece, Purpose, Query, Shape, Shard, Weights,
};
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

/// A case that settles which sets are light.
#[derive(Clone)]
pub(crate) struct Settled {
    regime: Regime,
    light: LightSets,
    /// The number of shapes before any filter, if a census tells it.
    count: Option<u64>,
}

/// A case, which equals another if both list the same shapes.
#[derive(Clone)]
struct Listing {
    fingerprint: (u64, u64),
    case: Settled,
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
        self.by_cases(regime, |case| match case.count {
            Some(count) if self.filter.is_none() && self.shard == Shard::WHOLE => Ok(count),
            _ => self.run(case, control, None),
        })
    }

    /// The cases whose listings differ, to give to [`Self::list`].
    pub(crate) fn cases(
        &self,
        regime: &Regime,
        control: &Control,
    ) -> Result<Vec<Case<Settled>>, SearchError> {
        // With n as the only unknown, a filter can meet no open sign.
        if (self.filter.is_none() || self.family.symbols().all().next().is_none())
            && let Ok(case) = self.settle(regime, None)
        {
            Enumeration::with(self.family.model(), &case.light, &self.query)?;
            return Ok(vec![(Vec::new(), case)]);
        }
        let cases = self.by_cases(regime, |case| {
            let mut hasher = DefaultHasher::new();
            let count = self.list(case, control, &mut |chunk| {
                hasher.write(chunk.lines.as_bytes());
                Ok(())
            })?;
            Ok(Listing {
                fingerprint: (count, hasher.finish()),
                case: case.clone(),
            })
        })?;
        Ok(cases
            .into_iter()
            .map(|(when, listing)| (when, listing.case))
            .collect())
    }

    /// Hands the shapes of one case to `sink`, in the same order at any number of threads, and
    /// returns their number.
    pub(crate) fn list(
        &self,
        case: &Settled,
        control: &Control,
        sink: Sink,
    ) -> Result<u64, SearchError> {
        self.run(case, control, Some(sink))
    }

    fn settle(&self, case: &Regime, census: Option<&Census>) -> Result<Settled, SearchError> {
        let model = self.family.model();
        let weights = Weights::new(model, case);
        let (count, light) = census.map(|own| own.settle(&weights)).transpose()?.unzip();
        Ok(Settled {
            regime: case.clone(),
            light: light.map_or_else(|| LightSets::new(model, &weights, &self.query), Ok)?,
            count,
        })
    }

    fn by_cases<T: Clone + PartialEq>(
        &self,
        regime: &Regime,
        mut evaluate: impl FnMut(&Settled) -> Result<T, SearchError>,
    ) -> Result<Vec<Case<T>>, SearchError> {
        let model = self.family.model();
        // With more than two sizes the cases multiply, and most are about sets that never separate.
        let census = match self.settle(regime, None) {
            Err(error) if error.open().is_some() && model.types.len() > 2 => {
                Census::new(model, &self.query)
            }
            _ => None,
        };
        let settle = |case: &Regime| self.settle(case, census.as_ref());
        if self.shard != Shard::WHOLE {
            return Ok(vec![(Vec::new(), evaluate(&settle(regime)?)?)]);
        }
        // If the cases are too many, that is known before any is searched.
        regime.case_tree(|case| settle(case).map(drop))?;
        // A tie has the light sets of one of its neighbours.
        let mut known: Vec<(LightSets, T)> = Vec::new();
        regime.merged_cases(|case| {
            let case = settle(case)?;
            if let Some((_, value)) = known.iter().find(|(light, _)| *light == case.light) {
                return Ok(value.clone());
            }
            let value = evaluate(&case)?;
            known.extend(self.filter.is_none().then(|| (case.light, value.clone())));
            Ok(value)
        })
    }

    fn run(
        &self,
        case: &Settled,
        control: &Control,
        mut sink: Option<Sink>,
    ) -> Result<u64, SearchError> {
        let evaluator = Evaluator::new(self.family.scope(), &case.regime);
        let mut enumeration = Enumeration::with(self.family.model(), &case.light, &self.query)?;
        let name = format!("{} vertices", self.query.vertices);
        control.begin(&name, Some(PROGRESS_STEPS / self.shard.of()));
        let (predicates, buffers) = (Pool::default(), Pool::<String>::default());
        let (mut total, is_listing) = (0, sink.is_some());
        let purpose = match self.filter {
            Some(_) => Purpose::Visiting,
            None if is_listing => Purpose::Writing,
            None => Purpose::Counting,
        };
        if purpose == Purpose::Counting && self.shard == Shard::WHOLE && control.check().is_ok() {
            total = enumeration.take_countable();
        }
        let work = |piece: Piece| {
            let (rank, progress) = (piece.index(), piece.progress());
            let mut lines = take(&buffers).unwrap_or_default();
            let fresh =
                |filter| take(&predicates).unwrap_or_else(|| Predicate::new(&evaluator, filter));
            let mut predicate = self.filter.as_ref().map(fresh);
            let filter = predicate
                .as_mut()
                .map(|predicate| |shape: &Shape| predicate.holds(&[Binding::Shape(shape)]));
            let count = piece.select(filter, is_listing.then_some(&mut lines));
            give(&predicates, predicate);
            Ok((rank, progress, count?, lines))
        };
        let mut consume = |result: Result<(u64, u64, u64, String), SearchError>| {
            let (rank, progress, count, mut text) = result?;
            if let (Some(sink), lines) = (&mut sink, &text) {
                sink(Chunk { rank, count, lines })?;
                text.clear();
                give(&buffers, Some(text));
            }
            total += count;
            let (step, found) = (control.advance(progress), total);
            step.map_err(|reason| SearchError::Stopped { reason, found })
        };
        let flow = enumeration.run(purpose, self.shard, work, |result| {
            consume(result).map_or_else(ControlFlow::Break, ControlFlow::Continue)
        });
        flow.break_value().map_or(Ok(total), Err)
    }
}

/// Things that are cheaper to pass between pieces of work than to make anew.
type Pool<T> = Mutex<Vec<T>>;

fn take<T>(pool: &Pool<T>) -> Option<T> {
    pool.lock().ok()?.pop()
}

fn give<T>(pool: &Pool<T>, item: Option<T>) {
    _ = item.map(|item| pool.lock().map(|mut items| items.push(item)));
}
