//! The factor of an edge as a function of its label.

use super::series::{Series, Special, Term};
use super::{Census, Class, Count, Obstacle};
use crate::number::{Polynomial, Rational, Symbol, Value};

/// ψ(l) of one kind.
#[derive(Clone, Debug)]
pub struct EdgeFactor {
    /// ψ(1), ψ(2), ... as far as they are given one by one.
    pub first: Vec<Value>,
    /// Their sum is ψ at all later labels.
    pub later: Vec<Progression>,
}

/// first · ratio^i at the i-th later label, from i = 0, times a positive factor free of parameters.
#[derive(Clone, Debug)]
pub struct Progression {
    pub first: Value,
    pub ratio: Value,
    /// If that factor is not 1: a K for which it is at most (O(1)·l^K)^l.
    pub factorial_growth: Option<Rational>,
}

impl EdgeFactor {
    /// Whether ψ is 0 at every label.
    pub fn is_zero(&self) -> bool {
        self.first.iter().all(Value::is_zero) && self.later.is_empty()
    }

    pub(super) fn read(
        census: &Census,
        name: &str,
        classes: &[(Class, &Series)],
    ) -> Result<Self, Obstacle> {
        let mut factor = Self {
            first: Vec::new(),
            later: Vec::new(),
        };
        for (class, series) in classes {
            if let Some(excess) = census.symbol(Count::Excess(*class)) {
                let later = series
                    .0
                    .iter()
                    .map(|term| progression(term, excess))
                    .collect::<Option<_>>();
                factor.later = later.ok_or_else(|| Obstacle::WildLabel(name.to_owned()))?;
            } else {
                factor
                    .first
                    .push(series.0.iter().map(|term| term.first.clone()).sum());
            }
        }
        Ok(factor)
    }
}

fn progression(term: &Term, excess: Symbol) -> Option<Progression> {
    let growths = term
        .specials
        .iter()
        .map(|(special, exponent)| growth(special, exponent, excess));
    let growth = growths.sum::<Option<Rational>>()?.max(Rational::ZERO);
    Some(Progression {
        first: term.first.clone(),
        ratio: term.ratio.clone(),
        factorial_growth: (!term.specials.is_empty()).then_some(growth),
    })
}

/// The K for which a factor is (Θ(1)·l^K)^l by Stirling's formula, if it is defined at every label.
fn growth(special: &Special, exponent: &Polynomial, excess: Symbol) -> Option<Rational> {
    let line = |polynomial: &Polynomial| {
        let (slope, constant) = polynomial.split(excess);
        constant.as_rational().zip(slope.as_rational())
    };
    let factorial = |argument: &Polynomial, least: i64| {
        let (constant, slope) = line(argument)?;
        let is_defined = constant.is_integer()
            && constant >= least.into()
            && slope.is_integer()
            && !slope.is_negative();
        is_defined.then_some(slope * exponent.as_rational()?)
    };
    match special {
        Special::Factorial(argument) => factorial(argument, 0),
        Special::DoubleFactorial(argument) => Some(factorial(argument, -1)? * Rational::HALF),
        Special::Positive(base) => Some(line(exponent)?.1 * Rational::from(base.degree())),
    }
}
