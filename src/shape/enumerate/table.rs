//! All fillings of a segment's last slots within a budget, dealt into lanes.

use super::frame::Frame;
use super::lanes::{LANES, Lanes};
use super::slots::Slots;
use super::tail::{Run, Tail};
use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock, PoisonError, Weak};

/// The most tails in a table. Under a budget the fillings of a few slots come in small, uneven
/// numbers, and only a table of many slots keeps the lanes full.
const MAX_TAILS: usize = 16;

/// How many shapes a frame must be expected to have, for each filling that its tables may hold.
const USES: f64 = 64.0;

/// The most fillings in the tables of a frame's last stage together, unless each has only one tail.
const MAX_FILLINGS: f64 = 131_072.0;

/// The fillings in lexicographic order, so those that leave the first slots empty come first.
pub(crate) struct Table {
    /// Its first slot.
    pub start: usize,
    /// For each slot, how many fillings leave all slots before it empty.
    counts: Vec<usize>,
    tails: Vec<Tail>,
}

/// A frame's tables, by stage and budget. All stages after the interior share theirs.
pub(crate) struct Tables(Vec<OnceLock<Box<Table>>>);

/// Lends one frame's tables to all threads, and keeps them only while some thread is in the frame.
#[derive(Default)]
pub(crate) struct SharedTables(Mutex<Weak<Tables>>);

impl SharedTables {
    pub(crate) fn lend(&self, frame: &Frame) -> Arc<Tables> {
        let mut lent = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let tables = (lent.upgrade()).unwrap_or_else(|| Arc::new(Tables::new(frame)));
        *lent = Arc::downgrade(&tables);
        tables
    }
}

impl Tables {
    fn new(frame: &Frame) -> Self {
        let count = (frame.interior + 1) * (frame.slots.budget + 1);
        Self((0..count).map(|_| OnceLock::new()).collect())
    }

    #[inline]
    pub(crate) fn get(&self, frame: &Frame, stage: usize, budget: usize) -> &Table {
        let stage = stage.min(frame.interior);
        let number = stage * (frame.slots.budget + 1) + budget;
        self.0[number].get_or_init(|| Box::new(Table::new(frame, stage, budget, number)))
    }
}

impl Table {
    /// Takes slots from the end of the segment for as long as their fillings fit.
    fn new(frame: &Frame, stage: usize, budget: usize, number: usize) -> Self {
        let segment = frame.segment(stage);
        let mut dealer = Dealer {
            slots: &frame.slots,
            end: segment.end,
            room: room(frame, stage),
            runs: Vec::new(),
        };
        let mut counts = Vec::new();
        for slot in segment.clone().rev() {
            let before = dealer.runs.len();
            if dealer.deal(slot, budget).is_none() {
                dealer.runs.truncate(before);
                break;
            }
            counts.push(dealer.count());
        }
        counts.reverse();
        let tail = |(place, runs): (usize, Vec<Run>)| {
            Tail::new(frame, stage, &runs, number * MAX_TAILS + place)
        };
        Self {
            // With nothing to spend, no slot needs branching.
            start: if frame.has_choice(stage, budget) {
                segment.end - counts.len()
            } else {
                segment.start
            },
            tails: dealer.by_tail().into_iter().enumerate().map(tail).collect(),
            counts,
        }
    }

    /// The tails, with their lanes that leave the slots before `position` empty.
    #[inline]
    pub(crate) fn from(&self, position: usize) -> impl Iterator<Item = (&Tail, Lanes)> {
        let count = self
            .counts
            .get(position - self.start)
            .map_or(1, |&count| count);
        let lanes = (0..count)
            .step_by(LANES)
            .map(move |first| Lanes::first(count - first));
        self.tails.iter().zip(lanes)
    }
}

/// The most fillings in one table.
fn room(frame: &Frame, stage: usize) -> usize {
    if stage < frame.interior {
        return LANES;
    }
    let affordable = (frame.estimate() / USES).min(MAX_FILLINGS) / (frame.slots.budget + 1) as f64;
    (affordable as usize).clamp(LANES, MAX_TAILS * LANES)
}

/// Numbers the fillings of a segment's last slots. The first is empty, and each other one starts
/// a run.
struct Dealer<'a> {
    slots: &'a Slots,
    end: usize,
    room: usize,
    /// A slot, a value, and the consecutive fillings in which the slot has that value.
    runs: Vec<(usize, usize, Range<usize>)>,
}

impl Dealer<'_> {
    fn count(&self) -> usize {
        self.runs.len() + 1
    }

    /// Adds the fillings that start at this slot, or fails for lack of room.
    fn deal(&mut self, slot: usize, budget: usize) -> Option<()> {
        for (value, rest) in self.slots.choices(slot, budget) {
            let first = Some(self.count()).filter(|&count| count < self.room)?;
            self.runs.push((slot, value, first..first));
            if self.slots.ways(slot + 1, rest) > 1.0 {
                (slot + 1..self.end)
                    .rev()
                    .try_for_each(|later| self.deal(later, rest))?;
            }
            self.runs[first - 1].2.end = self.count();
        }
        Some(())
    }

    /// The runs, cut where one tail ends and the next begins.
    fn by_tail(&self) -> Vec<Vec<Run>> {
        let mut tails = vec![Vec::new(); self.count().div_ceil(LANES)];
        for (slot, value, fillings) in self.runs.iter().cloned() {
            let places = 0..fillings.end.div_ceil(LANES);
            for (place, runs) in places.zip(&mut tails).skip(fillings.start / LANES) {
                let lane = |filling: usize| filling.saturating_sub(place * LANES).min(LANES);
                let lanes = lane(fillings.start)..lane(fillings.end);
                runs.push(Run { slot, value, lanes });
            }
        }
        tails
    }
}
