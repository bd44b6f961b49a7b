//! Systems of strict and weak linear inequalities.

use super::{Column, Outcome, Program};
use crate::number::{Rational, Relation};

/// `coefficients · x + constant` is positive, non-negative or zero.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Inequality {
    pub coefficients: Vec<Rational>,
    pub constant: Rational,
    pub relation: Relation,
}

impl Inequality {
    /// Its multiplier in a dual program, which has a row for each unknown and these `more` rows.
    fn column(&self, more: impl IntoIterator<Item = (usize, Rational)>, cost: Rational) -> Column {
        let entries = self.coefficients.iter().cloned().enumerate();
        Column::new(entries.chain(more), cost, self.relation == Relation::Zero)
    }

    /// Its multiplier in a [`System`].
    fn transposed(&self, dimension: usize) -> Column {
        let strict = Rational::from(i64::from(self.relation == Relation::Positive));
        let more = [(dimension, self.constant.clone()), (dimension + 1, strict)];
        self.column(more, Rational::ZERO)
    }
}

/// Inequalities that are ready to be solved, again and again if few of them change.
///
/// By Motzkin's transposition theorem they have no solution exactly when a combination that uses a
/// strict inequality, or 1 > 0, adds up to zero. Farkas's evidence against such a sum is a point.
#[derive(Clone)]
pub(crate) struct System {
    dimension: usize,
    transposed: Program,
}

impl System {
    pub(crate) fn new(dimension: usize, rows: &[Inequality]) -> Self {
        let one = Inequality {
            coefficients: Vec::new(),
            constant: Rational::ONE,
            relation: Relation::Positive,
        };
        let mut target = vec![Rational::ZERO; dimension + 1];
        target.push(Rational::ONE);
        let columns = rows.iter().chain([&one]);
        let columns = columns.map(|row| row.transposed(dimension)).collect();
        Self {
            dimension,
            transposed: Program { target, columns },
        }
    }

    pub(crate) fn replace(&mut self, place: usize, row: &Inequality) {
        self.transposed.columns[place] = row.transposed(self.dimension);
    }

    /// Some point that meets every inequality, or multipliers that add them up to a false one.
    pub(crate) fn solve(&self) -> Result<Vec<Rational>, Vec<Rational>> {
        match self.transposed.solve() {
            Outcome::Optimal { values, .. } | Outcome::Unbounded { values, .. } => Err(values),
            Outcome::Infeasible { farkas } => {
                let (entries, rest) = farkas.split_at(self.dimension);
                Ok(entries.iter().map(|entry| entry / &rest[0]).collect())
            }
        }
    }
}

/// Some point that meets every inequality, if there is one.
pub(crate) fn solution(dimension: usize, system: &[Inequality]) -> Option<Vec<Rational>> {
    System::new(dimension, system).solve().ok()
}

/// A closed interval, in which `None` is an infinite end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Interval {
    pub low: Option<Rational>,
    pub high: Option<Rational>,
}

impl Interval {
    /// A number that is easy to read, well away from the ends unless they coincide.
    pub(crate) fn inner(&self) -> Rational {
        match (&self.low, &self.high) {
            (None, None) => Rational::ONE,
            (Some(low), None) => &low.floor() + &Rational::ONE,
            (None, Some(high)) => -(&(-high).floor() + &Rational::ONE),
            (Some(low), Some(high)) => {
                let margin = &(high - low) / &Rational::from(4);
                simplest(&(low + &margin), &(high - &margin))
            }
        }
    }
}

/// A fraction of least denominator from `low` to `high`, by continued fractions.
pub(crate) fn simplest(low: &Rational, high: &Rational) -> Rational {
    let whole = low.floor();
    let next = &whole + &Rational::ONE;
    if low == high || &whole == low {
        low.clone()
    } else if &next <= high {
        next
    } else {
        let invert = |value: &Rational| &Rational::ONE / &(value - &whole);
        &whole + &(&Rational::ONE / &simplest(&invert(high), &invert(low)))
    }
}

/// The closure of the values that one unknown takes on a feasible system.
pub(crate) fn range(dimension: usize, system: &[Inequality], unknown: usize) -> Interval {
    let column = |row: &Inequality| row.column([], row.constant.clone());
    let mut program = Program {
        target: vec![Rational::ZERO; dimension],
        columns: system.iter().map(column).collect(),
    };
    // The least c for which ±x + c ≥ 0 is a combination of the system.
    let mut offset = |sign: i64| {
        program.target[unknown] = Rational::from(sign);
        match program.solve() {
            Outcome::Optimal { minimum, .. } => Some(minimum),
            _ => None,
        }
    };
    Interval {
        low: offset(1).map(|offset| -offset),
        high: offset(-1),
    }
}

/// A readable point in the relative interior of the solutions, if there are any.
///
/// Each unknown in turn is fixed well inside its range, so a weak inequality is tight at the
/// point only if it is tight at every solution.
pub(crate) fn inner_point(dimension: usize, system: &[Inequality]) -> Option<Vec<Rational>> {
    solution(dimension, system)?;
    let mut system = system.to_vec();
    let fix = |unknown| {
        let value = range(dimension, &system, unknown).inner();
        for row in &mut system {
            if let Some(coefficient) = row.coefficients.get_mut(unknown) {
                row.constant += &(&std::mem::take(coefficient) * &value);
            }
        }
        system.retain(|row| row.coefficients.iter().any(|entry| !entry.is_zero()));
        value
    };
    Some((0..dimension).map(fix).collect())
}
