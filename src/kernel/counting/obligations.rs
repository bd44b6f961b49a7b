//! Shows that some multipliers meet a list of linear inequalities, whatever the parameters are.
//!
//! Each step leaves a list whose solutions extend to solutions of the list before it. The empty
//! list has a solution, so the first one has.

use super::CountingError;
use crate::number::{Constraint, NumberError, Order, Polynomial, Rational, Symbol};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use std::cmp::Ordering;

/// The most obligations at one time.
pub(crate) const MAX_OBLIGATIONS: usize = 1 << 15;

/// Inequalities in the parameters and the multipliers, whose symbols run from `first` on.
#[derive(Clone, Debug)]
pub(crate) struct Obligations {
    pub first: Symbol,
    pub lines: Vec<Constraint>,
}

/// Multipliers and obligations are named by their positions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Step {
    /// Gives a multiplier this value.
    Set(u32, Polynomial),
    /// Takes on one more obligation.
    Require(Constraint),
    /// Chooses a multiplier between its bounds, so each lower bound must be below each upper one.
    Eliminate(u32),
    /// Drops an obligation, which is a sum of positive multiples of others and of a comparison
    /// that the assumptions give.
    Drop(usize, Vec<(usize, Rational)>),
}

/// An obligation as a sum of multiples of earlier ones.
pub(crate) type Source = Vec<(usize, Polynomial)>;

impl Obligations {
    pub(crate) fn multiplier(&self, position: u32) -> Symbol {
        Symbol(self.first.0.saturating_add(position))
    }

    pub(crate) fn apply(&mut self, step: &Step, order: &dyn Order) -> Result<(), CountingError> {
        match step {
            Step::Set(position, value) => {
                let multiplier = self.multiplier(*position);
                for line in &mut self.lines {
                    let (slope, rest) = line.polynomial.split(multiplier);
                    line.polynomial = slope.checked_mul(value)? + rest;
                    if slope.symbols().contains(&multiplier) {
                        return Err(CountingError::BadStep);
                    }
                }
            }
            Step::Require(line) => self.lines.push(line.clone()),
            Step::Eliminate(position) => drop(self.eliminate(*position, order)?),
            Step::Drop(line, by) => {
                let rest = self.rest(*line, by).ok_or(CountingError::BadStep)?;
                if !order.implies(&rest) {
                    return Err(CountingError::Unpaid(rest));
                }
                self.lines.remove(*line);
            }
        }
        Ok(())
    }

    /// What is left of an obligation after multiples of others are taken off.
    pub(crate) fn rest(&self, line: usize, by: &[(usize, Rational)]) -> Option<Constraint> {
        let own = self.lines.get(line)?;
        let (mut rest, mut strict) = (own.polynomial.clone(), own.is_strict());
        for (position, times) in by {
            let other = self.lines.get(*position);
            let other = other.filter(|_| *position != line && times.is_positive())?;
            rest -= other.polynomial.scaled(times);
            strict &= !other.is_strict();
        }
        Some(Constraint::inequality(rest, strict))
    }

    /// One step of Fourier and Motzkin's elimination. The obligations without the multiplier stay
    /// in front. It returns where each obligation comes from.
    pub(crate) fn eliminate(
        &mut self,
        position: u32,
        order: &dyn Order,
    ) -> Result<Vec<Source>, CountingError> {
        let multiplier = self.multiplier(position);
        let (mut lines, mut sources) = (Vec::new(), Vec::new());
        let (mut lower, mut upper) = (Vec::new(), Vec::new());
        for (place, line) in self.lines.iter().enumerate() {
            let (slope, rest) = line.polynomial.split(multiplier);
            if slope.symbols().last() >= Some(&self.first) {
                return Err(CountingError::BadStep);
            }
            let rest = Constraint::inequality(rest, line.is_strict());
            match order.decide(&slope)? {
                Ordering::Greater => lower.push((place, slope, rest)),
                Ordering::Less => upper.push((place, -slope, rest)),
                Ordering::Equal => {
                    lines.push(rest);
                    sources.push(vec![(place, 1.into())]);
                }
            }
        }
        if lines.len() + lower.len() * upper.len() > MAX_OBLIGATIONS {
            return Err(NumberError::TooLarge("the number of ways to combine the counts").into());
        }
        for ((i, a, high), (j, b, low)) in upper.iter().cartesian_product(&lower) {
            let (b, a) = match (a.as_rational(), b.as_rational()) {
                (Some(a), Some(b)) => (1.into(), (a / b).into()),
                _ => (b.clone(), a.clone()),
            };
            let sum = high.polynomial.checked_mul(&b)? + low.polynomial.checked_mul(&a)?;
            lines.push(Constraint::inequality(
                sum,
                high.is_strict() || low.is_strict(),
            ));
            sources.push(vec![(*i, b), (*j, a)]);
        }
        self.lines = lines;
        Ok(sources)
    }
}
