//! The revised simplex method, with exact answers that carry their own evidence.

use crate::number::Rational;
use num_integer::Integer;
use std::iter::zip;

/// One unknown of a [`Program`].
#[derive(Clone, Debug)]
pub(crate) struct Column {
    /// Its non-zero coefficients by row, each row at most once.
    pub entries: Vec<(usize, Rational)>,
    pub cost: Rational,
    /// Whether it may be negative.
    pub free: bool,
    /// The cost, and then the coefficients.
    words: Option<Words>,
}

/// Numbers over a common denominator, where all fit machine words. Their sums need no gcd.
#[derive(Clone, Debug)]
struct Words {
    numerators: Vec<i64>,
    denominator: i64,
}

impl Words {
    fn of<'a>(numbers: impl Iterator<Item = &'a Rational> + Clone) -> Option<Self> {
        let denominator = numbers.clone().try_fold(1, |all: i64, number| {
            let (_, own) = number.to_small()?;
            all.checked_mul(own / own.gcd(&(all % own)))
        })?;
        let numerator = |number: &Rational| {
            let (above, below) = number.to_small()?;
            above.checked_mul(denominator / below)
        };
        Some(Self {
            numerators: numbers.map(numerator).collect::<Option<_>>()?,
            denominator,
        })
    }
}

/// Minimise `cost · x` subject to `A x = target`, with `x ≥ 0` outside the free columns.
#[derive(Clone, Debug, Default)]
pub(crate) struct Program {
    pub target: Vec<Rational>,
    pub columns: Vec<Column>,
}

/// The answer to a [`Program`]. Each inequality below is an equality on free columns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    /// `duals · A ≤ cost`, and `duals · target = cost · values = minimum`.
    Optimal {
        minimum: Rational,
        values: Vec<Rational>,
        duals: Vec<Rational>,
    },
    /// `farkas · A ≤ 0`, and `farkas · target > 0`.
    Infeasible { farkas: Vec<Rational> },
    /// `values` is feasible, `A ray = 0`, and `cost · ray < 0`.
    Unbounded {
        values: Vec<Rational>,
        ray: Vec<Rational>,
    },
}

impl Program {
    pub(crate) fn solve(&self) -> Outcome {
        let mut basis = Basis::new(self);
        basis.descend(Phase::Feasibility, u64::MAX);
        if !basis.is_feasible() {
            return Outcome::Infeasible {
                farkas: basis.duals,
            };
        }
        let ray = basis.descend(Phase::Cost, u64::MAX);
        let values = basis.values();
        if let Some(ray) = ray {
            return Outcome::Unbounded { values, ray };
        }
        Outcome::Optimal {
            minimum: zip(&basis.duals, &self.target).map(|(a, b)| a * b).sum(),
            values,
            duals: basis.duals,
        }
    }

    /// Values that meet the constraints, if they are found within about `work` operations on bytes.
    /// Those that it takes are counted off.
    pub(crate) fn feasible_values(&self, work: &mut u64) -> Option<Vec<Rational>> {
        let mut basis = Basis::new(self);
        basis.descend(Phase::Feasibility, *work);
        *work = work.saturating_sub(basis.work);
        basis.is_feasible().then(|| basis.values())
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Feasibility,
    Cost,
}

/// After this many pivots without progress, Bland's rule takes over, so that none repeats.
const PATIENCE: usize = 50;

/// Pricing stops at the best of this many improving columns.
const SHORTLIST: usize = 24;

/// How many times dearer a byte is in a number that machine words do not hold.
const BIG_COST: u64 = 8;

struct Row {
    /// The basic column, or `None` for the row's artificial unknown.
    column: Option<usize>,
    value: Rational,
    /// An infinitesimal addition to `value`. Proof searches are very degenerate and would stall.
    nudge: Rational,
    /// This row of the inverse of the basis.
    inverse: Vec<Rational>,
}

struct Basis<'a> {
    program: &'a Program,
    rows: Vec<Row>,
    is_basic: Vec<bool>,
    duals: Vec<Rational>,
    /// Where the last round of pricing stopped.
    cursor: usize,
    /// About how many operations on bytes the pivots have taken.
    work: u64,
}

/// A column that lowers the objective, at the rate `reduced_cost` per unit.
struct Entering {
    column: usize,
    reduced_cost: Rational,
}

fn nudge(row: usize) -> Rational {
    Rational::from(1 + (row as i64 * 37) % 101)
}

impl Column {
    /// Zeros among the `entries` are dropped.
    pub(crate) fn new(
        entries: impl IntoIterator<Item = (usize, Rational)>,
        cost: Rational,
        free: bool,
    ) -> Self {
        let mut entries = Vec::from_iter(entries);
        entries.retain(|(_, entry)| !entry.is_zero());
        let numbers = entries.iter().map(|(_, entry)| entry);
        Self {
            words: Words::of([&cost].into_iter().chain(numbers)),
            entries,
            cost,
            free,
        }
    }

    /// The reduced cost as a fraction that is not in lowest terms, unless words cannot hold it.
    fn price(&self, phase: Phase, duals: &Words) -> Option<(i128, i128)> {
        let times = |a: i64, b: i64| i128::from(a) * i128::from(b);
        let own = self.words.as_ref()?;
        let (cost, entries) = own.numerators.split_first()?;
        let mut above = times(cost * i64::from(phase == Phase::Cost), duals.denominator);
        for ((row, _), entry) in self.entries.iter().zip(entries) {
            above = above.checked_sub(times(*entry, duals.numerators[*row]))?;
        }
        Some((above, times(own.denominator, duals.denominator)))
    }

    fn dot(&self, dense: &[Rational]) -> Rational {
        let entries = self
            .entries
            .iter()
            .filter(|(row, _)| !dense[*row].is_zero());
        entries.fold(Rational::ZERO, |sum, (row, entry)| {
            sum + entry * &dense[*row]
        })
    }
}

impl<'a> Basis<'a> {
    fn new(program: &'a Program) -> Self {
        let size = program.target.len();
        let row = |(index, target): (usize, &Rational)| {
            let mut inverse = vec![Rational::ZERO; size];
            inverse[index] = Rational::from(if target.is_negative() { -1 } else { 1 });
            Row {
                column: None,
                value: target.abs(),
                nudge: nudge(index),
                inverse,
            }
        };
        Self {
            program,
            rows: program.target.iter().enumerate().map(row).collect(),
            is_basic: vec![false; program.columns.len()],
            duals: Vec::new(),
            cursor: 0,
            work: 0,
        }
    }

    fn is_feasible(&self) -> bool {
        self.rows
            .iter()
            .all(|row| row.column.is_some() || row.value.is_zero())
    }

    fn values(&self) -> Vec<Rational> {
        self.by_column(self.rows.iter().map(|row| row.value.clone()))
    }

    fn by_column(&self, by_row: impl Iterator<Item = Rational>) -> Vec<Rational> {
        let mut values = vec![Rational::ZERO; self.is_basic.len()];
        for (row, value) in self.rows.iter().zip(by_row) {
            if let Some(column) = row.column {
                values[column] = value;
            }
        }
        values
    }

    /// Pivots to the optimum of a phase, or returns a ray along which there is none. It stops
    /// short once its work reaches `most`.
    fn descend(&mut self, phase: Phase, most: u64) -> Option<Vec<Rational>> {
        self.reset_duals(phase);
        let mut stalled = 0;
        while (phase == Phase::Cost || !self.is_feasible()) && self.work < most {
            let bland = stalled > PATIENCE;
            let entering = self.entering(phase, bland)?;
            let column = &self.program.columns[entering.column];
            let image: Vec<_> = self
                .rows
                .iter()
                .map(|row| column.dot(&row.inverse))
                .collect();
            let rising = entering.reduced_cost.is_negative();
            let Some(leaving) = self.leaving(&image, rising, bland) else {
                let step = Rational::from(if rising { 1 } else { -1 });
                let mut ray = self.by_column(image.iter().map(|entry| -(entry * &step)));
                ray[entering.column] = step;
                return Some(ray);
            };
            let row = &self.rows[leaving];
            let stuck = row.value.is_zero() && (bland || row.nudge.is_zero());
            stalled = if stuck && row.column.is_some() {
                stalled + 1
            } else {
                0
            };
            self.pivot(&entering, leaving, &image);
        }
        None
    }

    fn reset_duals(&mut self, phase: Phase) {
        self.duals = vec![Rational::ZERO; self.rows.len()];
        for row in &self.rows {
            let cost = match (phase, row.column) {
                (Phase::Cost, Some(column)) => &self.program.columns[column].cost,
                (Phase::Feasibility, None) if !row.value.is_zero() => &Rational::ONE,
                _ => continue,
            };
            add_multiple(&mut self.duals, cost, &support(&row.inverse));
        }
    }

    fn entering(&mut self, phase: Phase, bland: bool) -> Option<Entering> {
        let count = self.is_basic.len();
        let (start, shortlist) = if bland {
            (0, 1)
        } else {
            (self.cursor, SHORTLIST)
        };
        let duals = Words::of(self.duals.iter());
        let price = |index: usize| {
            let column = &self.program.columns[index];
            let reduced_cost = match duals.as_ref().and_then(|duals| column.price(phase, duals)) {
                Some((0.., _)) if !column.free => return None,
                Some((above, below)) => Rational::from(above) / Rational::from(below),
                None if phase == Phase::Cost => &column.cost - column.dot(&self.duals),
                None => -column.dot(&self.duals),
            };
            let improves = reduced_cost.is_negative() || column.free && !reduced_cost.is_zero();
            improves.then_some(Entering {
                column: index,
                reduced_cost,
            })
        };
        let mut last = start;
        let best = (start..count)
            .chain(0..start)
            .filter(|&index| !self.is_basic[index])
            .filter_map(price)
            .take(shortlist)
            .inspect(|entering| last = entering.column)
            .min_by_key(|entering| -entering.reduced_cost.abs());
        self.cursor = last;
        best
    }

    /// The ratio test. An artificial unknown at zero must stay there, so it blocks both ways.
    fn leaving(&self, image: &[Rational], rising: bool, bland: bool) -> Option<usize> {
        let moving = || (0..image.len()).filter(|&index| !image[index].is_zero());
        let pinned =
            |&index: &usize| self.rows[index].column.is_none() && self.rows[index].value.is_zero();
        let falls = |&index: &usize| {
            let free = self.rows[index]
                .column
                .is_some_and(|c| self.program.columns[c].free);
            !free && image[index].is_positive() == rising
        };
        let ratio = |&index: &usize| {
            let (row, rate) = (&self.rows[index], image[index].abs());
            let nudge = if bland {
                Rational::ZERO
            } else {
                &row.nudge / &rate
            };
            (&row.value / &rate, nudge, row.column)
        };
        moving()
            .find(pinned)
            .or_else(|| moving().filter(falls).min_by_key(ratio))
    }

    fn pivot(&mut self, entering: &Entering, leaving: usize, image: &[Rational]) {
        let row = &mut self.rows[leaving];
        let pinned = row.column.is_none() && row.value.is_zero();
        let scale = &Rational::ONE / &image[leaving];
        let mut inverse = support(&row.inverse);
        for (index, entry) in &mut inverse {
            *entry = &*entry * &scale;
            row.inverse[*index] = entry.clone();
        }
        let cost = |entry: &Rational| {
            if entry.to_small().is_some() {
                1
            } else {
                BIG_COST
            }
        };
        let bytes: u64 = inverse
            .iter()
            .map(|(_, own)| (1 + own.bits() / 8) * cost(own))
            .sum();
        self.work += bytes * image.iter().filter(|rate| !rate.is_zero()).count() as u64;
        let value = &row.value * &scale;
        let step = if pinned {
            Rational::ZERO
        } else {
            &row.nudge * &scale
        };
        row.value = value.clone();
        row.nudge = if pinned { nudge(leaving) } else { step.clone() };
        if let Some(column) = row.column.replace(entering.column) {
            self.is_basic[column] = false;
        }
        self.is_basic[entering.column] = true;
        add_multiple(&mut self.duals, &entering.reduced_cost, &inverse);
        for (index, (row, rate)) in self.rows.iter_mut().zip(image).enumerate() {
            if index != leaving && !rate.is_zero() {
                add_multiple(&mut row.inverse, &-rate, &inverse);
                row.value -= &(rate * &value);
                row.nudge -= &(rate * &step);
                if row.value.is_zero() && row.nudge.is_negative() {
                    row.nudge = nudge(index);
                }
            }
        }
    }
}

fn support(dense: &[Rational]) -> Vec<(usize, Rational)> {
    let entries = dense
        .iter()
        .enumerate()
        .filter(|(_, entry)| !entry.is_zero());
    entries
        .map(|(index, entry)| (index, entry.clone()))
        .collect()
}

fn add_multiple(dense: &mut [Rational], factor: &Rational, sparse: &[(usize, Rational)]) {
    for (index, entry) in sparse {
        dense[*index] += &(factor * entry);
    }
}
