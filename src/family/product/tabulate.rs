//! The factor of an edge or an interior vertex, as a function of its label or degree.

use super::series::{Series, Term, Unit};
use super::{Census, Obstacle};
use crate::kernel::counting::{Class, Count};
use crate::kernel::form::{self, Progression, STEP, Special};
use crate::number::{Polynomial, Rational, Symbol, Value};

/// The highest order at which the first moment that is not 0 is looked for.
const MAX_FIRST_MOMENT: usize = 16;

/// The factors of one sort's classes, in order. With `skips_zeros`, the later values start at the
/// first that is not 0, which tells the count how high a degree must be.
pub(super) fn tabulate(
    census: &Census,
    name: &str,
    classes: &[(Class, &Series)],
    skips_zeros: bool,
) -> Result<form::Series, Obstacle> {
    let wild = || Obstacle::Wild(name.to_owned());
    let mut table = form::Series::default();
    for (class, series) in classes {
        match census.counts.symbol(Count::Excess(*class)) {
            Some(excess) => table.later = series.0.iter().map(|t| progression(t, excess)).collect(),
            None => table
                .first
                .push(series.0.iter().map(|term| term.first.clone()).sum()),
        }
    }
    if table.factorial_growth().is_none() {
        return Err(wild());
    }
    // Half of an odd number has no factorial, so there the progressions must cancel. If they do as
    // often as there are progressions, they always do.
    let specials = table.later.iter().flat_map(|later| &later.specials);
    let has_halves = specials.flat_map(|(own, power)| own.argument().into_iter().chain([power]));
    if { has_halves }.any(|own| !own.split(STEP).0.constant_term().is_integer()) {
        for j in (u64::from(table.cap())..).take(2 * table.later.len()) {
            table.at(j).or(Err(wild()))?;
        }
    }
    if table.later.iter().any(|later| later.ratio.is_zero()) {
        table.unroll()?;
    }
    while skips_zeros
        && table.first.len() < MAX_FIRST_MOMENT
        && !table.later.is_empty()
        && table.first.iter().all(Value::is_zero)
        && table.at(table.cap().into())?.is_zero()
    {
        table.unroll()?;
    }
    Ok(table)
}

fn progression(term: &Term, excess: Symbol) -> Progression {
    let mut progression = Progression {
        first: term.first.clone(),
        ratio: term.ratio(Unit::Excess),
        specials: term.specials.clone().into_iter().collect(),
    };
    progression.substitute(excess, &STEP.into());
    progression
}

impl Progression {
    fn substitute(&mut self, symbol: Symbol, by: &Polynomial) {
        let value = |own| (own == symbol).then(|| by.clone());
        for (special, power) in &mut self.specials {
            (*special, *power) = (special.substituted(&value), power.substitute(value));
        }
    }
}

impl Special {
    pub(super) fn substituted(&self, value: &dyn Fn(Symbol) -> Option<Polynomial>) -> Self {
        let mut new = self.clone();
        if let Self::Factorial(j)
        | Self::DoubleFactorial(j)
        | Self::Positive(j)
        | Self::Hermite(j, _) = &mut new
        {
            *j = j.substitute(value);
        }
        new
    }

    fn argument(&self) -> Option<&Polynomial> {
        match self {
            Self::Factorial(j) | Self::DoubleFactorial(j) | Self::Hermite(j, _) => Some(j),
            Self::Positive(_) | Self::MinusOne => None,
        }
    }

    /// The K for which this to the `power` is at most (O(1)·j^K)^j, by Stirling's formula.
    fn growth(&self, power: &Polynomial) -> Option<Rational> {
        let line = |polynomial: &Polynomial| {
            let (slope, constant) = polynomial.split(STEP);
            constant.as_rational().zip(slope.as_rational())
        };
        let factorial = |argument: &Polynomial, least: i64| {
            let (constant, slope) = line(argument)?;
            let is_defined = constant >= least.into()
                && !slope.is_negative()
                && (&slope + &slope).is_integer()
                && (constant.is_integer() || !slope.is_integer());
            is_defined.then_some(slope * power.as_rational()?)
        };
        match self {
            Self::Factorial(j) => factorial(j, 0),
            Self::DoubleFactorial(j) => Some(factorial(j, -1)? * Rational::HALF),
            Self::Positive(base) => Some(line(power)?.1 * Rational::from(base.degree())),
            Self::MinusOne => line(power)
                .filter(|(_, slope)| (slope + slope).is_integer())
                .map(|_| Rational::ZERO),
            // It may be 0, so it cannot divide.
            Self::Hermite(j, _) => {
                power
                    .as_rational()
                    .filter(|p| p.is_positive() && p.is_integer())?;
                Some(factorial(j, 0)? * Rational::HALF)
            }
        }
    }
}

impl form::Series {
    /// A K for which the specials are at most (O(1)·j^K)^j, if there is one.
    pub(crate) fn factorial_growth(&self) -> Option<Rational> {
        self.later.iter().try_fold(Rational::ZERO, |most, later| {
            let each = later.specials.iter().map(|(own, power)| own.growth(power));
            Some(most.max(each.sum::<Option<Rational>>()?))
        })
    }

    /// Gives one more value by itself.
    fn unroll(&mut self) -> Result<(), Obstacle> {
        self.first.push(self.at(self.cap().into())?);
        for later in &mut self.later {
            later.first = later.first.checked_mul(&later.ratio)?;
            later.substitute(STEP, &(Polynomial::from(STEP) + Polynomial::from(1)));
        }
        self.later.retain(|later| !later.first.is_zero());
        Ok(())
    }
}
