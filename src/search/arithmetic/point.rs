//! Finds a rational point that meets some facts: fixes symbols until the rest is linear.

use super::products::{Allowed, by_power, products};
use super::prover::{Answer, NESTING, settle};
use super::roots::landmarks;
use super::system::{
    Values, commonest, factors, is_linear, monomials, restrict, symbols, symbols_of,
};
use crate::kernel::arithmetic::absurdity;
use crate::linear::{Inequality, Interval, Relaxation, inner_point, range, solution};
use crate::number::{Constraint, Point, Polynomial, Rational, Relation, Symbol, Symbols};
use itertools::Itertools;
use std::cmp::Ordering;

/// A point that meets all `facts`, with small numbers and away from the boundary where that is
/// possible. With products of symbols, `None` does not show that there is no point.
pub(crate) fn find_point(facts: &[Constraint]) -> Option<Point> {
    locate(facts).ok().map(Point::from_iter)
}

/// Like [`find_point`], but gives up sooner.
pub(crate) fn likely_point(facts: &[Constraint]) -> Option<Point> {
    guess(facts, Effort::Inner).map(Point::from_iter)
}

/// A point of `facts` with each constant off 0 where that is possible, or `point` if none moves.
///
/// A constant at 0 would hide the very factor that is too large.
pub(crate) fn off_zero(symbols: &Symbols, facts: &[Constraint], point: &Point) -> Point {
    let (mut facts, mut point) = (facts.to_vec(), point.clone());
    for constant in symbols.all().filter(|symbol| !symbols.is_log(*symbol)) {
        if !point.get(constant).is_zero() {
            continue;
        }
        let moved = [Ordering::Greater, Ordering::Less]
            .into_iter()
            .find_map(|sign| {
                let narrowed =
                    [&facts[..], &[Constraint::with_sign(&constant.into(), sign)]].concat();
                find_point(&narrowed).map(|point| (narrowed, point))
            });
        (facts, point) = moved.unwrap_or((facts, point));
    }
    point
}

/// A point, or else whether there is provably none.
pub(super) fn locate(facts: &[Constraint]) -> Result<Values, Answer<Values>> {
    guess(facts, Effort::Inner).map_or_else(
        || match settle(&absurdity(), facts, NESTING) {
            Answer::Counterexample(values) => Ok(polish(values, facts)),
            answer => Err(answer),
        },
        Ok,
    )
}

/// Keeps of a point only what makes the facts linear, and moves the rest inwards.
fn polish(values: Values, facts: &[Constraint]) -> Values {
    let value = |symbol| (symbol, values.get(&symbol).cloned().unwrap_or_default());
    let mut fixed: Values = super::system::parameters(facts)
        .into_iter()
        .map(value)
        .collect();
    let linear = facts
        .iter()
        .map(|fact| restrict(fact, &fixed))
        .collect_vec();
    guess(&linear, Effort::Inner).map_or(values, |rest| {
        fixed.extend(rest);
        fixed
    })
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Effort {
    /// A few tries, for any point.
    Glance,
    /// More, for a readable inner point.
    Inner,
    /// Many, for any point.
    Thorough,
}

pub(super) fn guess(facts: &[Constraint], effort: Effort) -> Option<Values> {
    // How many values to try for each symbol, and how many in all.
    let rounds: &[(usize, usize)] = match effort {
        Effort::Glance => &[(3, 8)],
        Effort::Inner => &[(2, 12), (6, 40)],
        Effort::Thorough => &[(4, 100), (12, 300), (100, 600)],
    };
    rounds.iter().find_map(|&(width, tries)| {
        let tries = tries + symbols(facts).len();
        Search {
            effort,
            width,
            tries,
        }
        .extend(facts)
    })
}

struct Search {
    effort: Effort,
    width: usize,
    tries: usize,
}

impl Search {
    fn extend(&mut self, facts: &[Constraint]) -> Option<Values> {
        self.tries = self.tries.checked_sub(1)?;
        let curved = monomials(facts)
            .filter(|monomial| monomial.degree() > 1)
            .unique();
        let Some(symbol) = commonest(curved.flat_map(factors)) else {
            return self.solve_linear(facts);
        };
        let interval = self.interval(facts, symbol)?;
        let candidates = candidates(&interval, marks(facts, symbol));
        let fixed = candidates.into_iter().filter_map(|value| {
            let values = Values::from([(symbol, value)]);
            let rest = facts
                .iter()
                .map(|fact| restrict(fact, &values))
                .collect_vec();
            rest.iter()
                .all(|fact| fact.truth() != Some(false))
                .then_some((values, rest))
        });
        fixed.take(self.width).find_map(|(mut values, rest)| {
            values.extend(self.extend(&rest)?);
            Some(values)
        })
    }

    fn solve_linear(&self, facts: &[Constraint]) -> Option<Values> {
        debug_assert!(is_linear(facts));
        let mut system = Relaxation::new(facts);
        let dimension = system.unknowns.len();
        let mut found = solution(dimension, &system.rows)?;
        if self.effort == Effort::Inner {
            // Positive values read best: they make a parameter grow rather than vanish.
            for unknown in 0..dimension {
                let unit = (0..=unknown)
                    .map(|i| Rational::from(i64::from(i == unknown)))
                    .collect();
                system.rows.push(Inequality {
                    coefficients: unit,
                    constant: Rational::ZERO,
                    relation: Relation::Positive,
                });
                if !found[unknown].is_positive() {
                    match solution(dimension, &system.rows) {
                        Some(better) => found = better,
                        None => drop(system.rows.pop()),
                    }
                }
            }
            found = inner_point(dimension, &system.rows)?;
        }
        Some(system.values(found))
    }

    /// Bounds on a symbol, or `None` if even the relaxation has no solution.
    fn interval(&self, facts: &[Constraint], symbol: Symbol) -> Option<Interval> {
        let tighter = (self.effort == Effort::Thorough)
            .then(|| products(facts, facts.len(), &Allowed::divisors(facts)))
            .flatten()
            .filter(|products| products.len() <= 200)
            .map(|products| {
                products
                    .into_iter()
                    .map(|product| product.value)
                    .collect_vec()
            });
        let system = Relaxation::new(tighter.as_deref().unwrap_or(facts));
        let dimension = system.unknowns.len();
        solution(dimension, &system.rows)?;
        let unknown = system
            .unknowns
            .iter()
            .position(|monomial| factors(monomial).eq([symbol]));
        Some(unknown.map_or(
            Interval {
                low: None,
                high: None,
            },
            |unknown| range(dimension, &system.rows, unknown),
        ))
    }
}

/// Where the facts about `symbol` alone change their truth.
fn marks(facts: &[Constraint], symbol: Symbol) -> Vec<Rational> {
    let curves = facts
        .iter()
        .filter(|fact| (2..=8).contains(&fact.polynomial.degree()));
    let alone = curves.filter(|fact| symbols_of(fact).into_iter().eq([symbol]));
    let coefficients = |fact: &Constraint| {
        by_power(&fact.polynomial, symbol)
            .iter()
            .filter_map(Polynomial::as_rational)
            .collect_vec()
    };
    alone
        .flat_map(|fact| landmarks(&coefficients(fact)))
        .collect()
}

/// Values to try in an interval, best first: the middle of each gap between the marks, values
/// ever nearer to each end, the marks and ends themselves, and simple fractions.
fn candidates(interval: &Interval, marks: Vec<Rational>) -> Vec<Rational> {
    let Interval { low, high } = interval;
    let inside = |value: &Rational| {
        low.as_ref().is_none_or(|low| low <= value)
            && high.as_ref().is_none_or(|high| value <= high)
    };
    let fraction = Rational::new;
    let marks = marks.into_iter().filter(inside).sorted().collect_vec();
    let ends = itertools::chain!(
        [low.clone()],
        marks.iter().cloned().map(Some),
        [high.clone()]
    );
    let gaps = ends.tuple_windows().map(|(low, high)| match (&low, &high) {
        // Constants that are only bounded below are usually meant to be small.
        (Some(low), None) => low + &fraction(1, 4),
        _ => Interval { low, high }.inner(),
    });
    let near = |steps: &[(i64, i64)]| {
        let steps = steps.iter().map(|&(top, bottom)| fraction(top, bottom));
        let start = if high.is_none() {
            low.clone().or(Some(Rational::ZERO))
        } else {
            low.clone()
        };
        let end = if low.is_none() {
            high.clone().or(Some(Rational::ZERO))
        } else {
            high.clone()
        };
        let both = |step: Rational| {
            [
                start.as_ref().map(|x| x + &step),
                end.as_ref().map(|x| x - &step),
            ]
        };
        steps.flat_map(both).flatten().collect_vec()
    };
    let simple = (1..=8).flat_map(|bottom| (0..=2 * bottom).map(move |top| fraction(top, bottom)));
    itertools::chain!(
        gaps.collect_vec().into_iter().rev(),
        marks.iter().cloned(),
        near(&[
            (1, 10),
            (1, 100),
            (0, 1),
            (1, 1),
            (10, 1),
            (1, 1000),
            (1, 1_000_000),
            (1000, 1)
        ]),
        simple.flat_map(|value| [-&value, value]),
    )
    .filter(inside)
    .unique()
    .collect()
}
