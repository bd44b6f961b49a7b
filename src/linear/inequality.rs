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
    /// Its multiplier in a dual program: a row per unknown, and the constant as the cost.
    fn column(&self) -> Column {
        let entries = self.coefficients.iter().cloned().enumerate();
        Column {
            entries: entries.filter(|(_, entry)| !entry.is_zero()).collect(),
            cost: self.constant.clone(),
            free: self.relation == Relation::Zero,
        }
    }
}

/// Some point that meets every inequality, if there is one.
///
/// By Motzkin's transposition theorem there is none exactly when a combination that uses a strict
/// inequality, or 1 > 0, adds up to zero. Farkas's evidence against such a sum is a point.
pub(crate) fn solution(dimension: usize, system: &[Inequality]) -> Option<Vec<Rational>> {
    let Outcome::Infeasible { farkas } = transposed(dimension, system) else {
        return None;
    };
    let entries = farkas[..dimension].iter();
    Some(entries.map(|entry| entry / &farkas[dimension]).collect())
}

/// Multipliers that add the inequalities up to a false one, if there are any.
pub(crate) fn contradiction(dimension: usize, system: &[Inequality]) -> Option<Vec<Rational>> {
    match transposed(dimension, system) {
        Outcome::Optimal { values, .. } | Outcome::Unbounded { values, .. } => Some(values),
        Outcome::Infeasible { .. } => None,
    }
}

fn transposed(dimension: usize, system: &[Inequality]) -> Outcome {
    let one = Inequality {
        coefficients: Vec::new(),
        constant: Rational::ONE,
        relation: Relation::Positive,
    };
    let column = |row: &Inequality| {
        let mut column = row.column();
        let constant = std::mem::take(&mut column.cost);
        column
            .entries
            .extend((!constant.is_zero()).then_some((dimension, constant)));
        let strict = row.relation == Relation::Positive;
        column
            .entries
            .extend(strict.then_some((dimension + 1, Rational::ONE)));
        column
    };
    let mut target = vec![Rational::ZERO; dimension + 1];
    target.push(Rational::ONE);
    let columns = system.iter().chain([&one]).map(column).collect();
    (Program { target, columns }).solve()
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
    let mut program = Program {
        target: vec![Rational::ZERO; dimension],
        columns: system.iter().map(Inequality::column).collect(),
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
