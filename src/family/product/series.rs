//! The factor of one vertex or edge, as a sum of geometric progressions in its excess.

use super::{Census, Obstacle};
use crate::kernel::counting::Count;
use crate::kernel::form::Special;
use crate::language::{Comparison, Expr, Function, Node};
use crate::number::{NumberError, Order, Polynomial, Rational, Value};
use crate::shape::KindId;
use itertools::Itertools;
use std::collections::BTreeMap;

/// The most progressions in one factor.
const MAX_PROGRESSIONS: usize = 512;

/// What a member can have more of than its class says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Unit {
    /// Degree or label.
    Excess,
    Power,
    DegreeIn(KindId),
}

impl Unit {
    pub(crate) fn of(count: Count) -> Option<Self> {
        match count {
            Count::Excess(_) => Some(Self::Excess),
            Count::Powers(_) => Some(Self::Power),
            Count::DegreeIn(_, kind) => Some(Self::DegreeIn(kind)),
            _ => None,
        }
    }
}

/// first · Π ratio^(the member's units) · Π special^exponent.
#[derive(Clone, Debug)]
pub(super) struct Term {
    pub first: Value,
    /// Those that are not 1.
    ratios: BTreeMap<Unit, Value>,
    pub specials: BTreeMap<Special, Polynomial>,
}

/// A sum of unlike terms, none of them zero.
#[derive(Clone, Debug)]
pub(super) struct Series(pub Vec<Term>);

impl Term {
    fn constant(first: Value) -> Self {
        Self {
            first,
            ratios: BTreeMap::new(),
            specials: BTreeMap::new(),
        }
    }

    pub(crate) fn ratio(&self, unit: Unit) -> Value {
        self.ratios.get(&unit).cloned().unwrap_or(Value::ONE)
    }

    fn times(&self, other: &Self) -> Result<Self, NumberError> {
        let mut ratios = self.ratios.clone();
        for (unit, ratio) in &other.ratios {
            ratios.insert(*unit, self.ratio(*unit).checked_mul(ratio)?);
        }
        ratios.retain(|_, ratio| !ratio.is_one());
        let mut specials = self.specials.clone();
        for (special, exponent) in &other.specials {
            *specials.entry(special.clone()).or_default() += exponent;
        }
        specials.retain(|_, exponent| !exponent.is_zero());
        Ok(Self {
            first: self.first.checked_mul(&other.first)?,
            ratios,
            specials,
        })
    }

    fn is_like(&self, other: &Self) -> bool {
        self.ratios == other.ratios && self.specials == other.specials
    }
}

impl Series {
    pub(crate) fn constant(value: Value) -> Self {
        Self(
            (!value.is_zero())
                .then(|| Term::constant(value))
                .into_iter()
                .collect(),
        )
    }

    fn special(
        factors: impl IntoIterator<Item = (Special, Polynomial)>,
    ) -> Result<Self, NumberError> {
        let mut terms = factors.into_iter().map(|factor| Term {
            specials: [factor].into(),
            ..Term::constant(Value::ONE)
        });
        let product = terms.try_fold(Term::constant(Value::ONE), |product, term| {
            product.times(&term)
        });
        Ok(Self(vec![product?]))
    }

    fn collect(terms: impl IntoIterator<Item = Term>) -> Result<Self, NumberError> {
        let mut sum: Vec<Term> = Vec::new();
        for term in terms {
            match sum.iter_mut().find(|kept| kept.is_like(&term)) {
                Some(kept) => kept.first = kept.first.checked_add(&term.first)?,
                None => sum.push(term),
            }
            if sum.len() > MAX_PROGRESSIONS {
                return Err(NumberError::TooLarge("the expansion of one factor"));
            }
        }
        sum.retain(|term| !term.first.is_zero());
        Ok(Self(sum))
    }

    /// Whether both have the same terms, once `rename` takes the other's symbols to these.
    pub(crate) fn is_like(
        &self,
        other: &Self,
        rename: impl Fn(&Special, &Polynomial) -> (Special, Polynomial),
    ) -> bool {
        let is_own = |term: &Term| {
            let specials = term
                .specials
                .iter()
                .map(|(own, power)| rename(own, power))
                .collect();
            let term = Term {
                specials,
                ..term.clone()
            };
            self.0
                .iter()
                .any(|own| own.is_like(&term) && own.first == term.first)
        };
        self.0.len() == other.0.len() && other.0.iter().all(is_own)
    }

    fn plus(self, other: Self) -> Result<Self, NumberError> {
        Self::collect(self.0.into_iter().chain(other.0))
    }

    pub(crate) fn times(&self, other: &Self) -> Result<Self, NumberError> {
        let products = self
            .0
            .iter()
            .cartesian_product(&other.0)
            .map(|(a, b)| a.times(b));
        products.process_results(|terms| Self::collect(terms))?
    }

    fn negated(&self) -> Result<Self, NumberError> {
        self.times(&Self::constant(-Value::ONE))
    }

    /// 1 minus this: the opposite of a truth value.
    pub(crate) fn complement(&self) -> Result<Self, NumberError> {
        self.negated()?.plus(Self::constant(Value::ONE))
    }

    pub(crate) fn pow(&self, exponent: &Value, order: &dyn Order) -> Result<Self, NumberError> {
        match (&self.0[..], exponent.as_polynomial(), exponent.to_i64()) {
            ([], ..) => Ok(Self::constant(Value::ZERO.pow(exponent, order)?)),
            // A root of an even power would lose its absolute value.
            ([term], Some(times), whole)
                if !times.is_zero()
                    && (whole.is_some() || term.specials.keys().all(Special::is_positive)) =>
            {
                Ok(Self(vec![Term {
                    first: term.first.pow(exponent, order)?,
                    ratios: (term.ratios.iter())
                        .map(|(unit, ratio)| Ok((*unit, ratio.pow(exponent, order)?)))
                        .filter_ok(|(_, ratio)| !ratio.is_one())
                        .collect::<Result<_, NumberError>>()?,
                    specials: term
                        .specials
                        .iter()
                        .map(|(s, e)| (s.clone(), e * &times))
                        .collect(),
                }]))
            }
            (_, _, Some(times @ 0..=16)) => {
                (0..times).try_fold(Self::constant(Value::ONE), |power, _| power.times(self))
            }
            _ => Err(NumberError::Inexact(
                "a root or reciprocal of a sum of progressions",
            )),
        }
    }

    /// base^(constant + Σ slope · count), for the excess counts of one member.
    pub(crate) fn geometric(
        base: &Value,
        constant: &Polynomial,
        slopes: &[(Count, Polynomial)],
        order: &dyn Order,
    ) -> Result<Self, NumberError> {
        let power = |exponent: &Polynomial| base.pow(&exponent.clone().into(), order);
        let mut term = Term::constant(power(constant)?);
        for (count, slope) in slopes {
            if let Some(unit) = Unit::of(*count) {
                term.ratios.insert(unit, power(slope)?);
            }
        }
        term.ratios.retain(|_, ratio| !ratio.is_one());
        Self::collect([term])
    }
}

impl Census<'_> {
    /// A specialised number or truth value, for every excess.
    pub(super) fn series(&self, expr: &Expr, order: &dyn Order) -> Result<Series, Obstacle> {
        if !self.varies(expr) {
            return self.value(expr, order).map(Series::constant);
        }
        if let Some(positive) = self.positive(expr, order) {
            return Ok(Series::special([(positive, 1.into())])?);
        }
        let series = |part| self.series(part, order);
        Ok(match expr.node() {
            Node::Sum(terms) => terms.iter().try_fold(Series(vec![]), |sum, term| {
                Ok::<_, Obstacle>(sum.plus(series(term)?)?)
            })?,
            Node::Negate(inner) => series(inner)?.negated()?,
            Node::Product(factors) | Node::And(factors) => product(factors.iter().map(series))?,
            Node::Or(cases) => {
                product(cases.iter().map(|case| Ok(series(case)?.complement()?)))?.complement()?
            }
            Node::Not(inner) => series(inner)?.complement()?,
            Node::Indicator(inner) => series(inner)?,
            Node::Reciprocal(inner) => series(inner)?.pow(&-Value::ONE, order)?,
            Node::Power(base, exponent) => self.power(expr, base, exponent, order)?,
            Node::Even(inner) => self.even(inner, order)?,
            Node::Compare(comparison, a, b) => match self.is_zero_test(*comparison, a, b, order) {
                Some(series) => series,
                None => Series::constant(self.value(expr, order)?),
            },
            Node::Function(Function::Hermite, both) if self.varies(&both[0]) => {
                self.hermite(expr, &both[0], &both[1], order)?
            }
            Node::Function(function, arguments) => {
                self.function(expr, *function, arguments, order)?
            }
            _ => return Err(Obstacle::at(expr)),
        })
    }

    /// A test of whether some degrees in kinds are 0, which is 0 to the power of their sum.
    fn is_zero_test(
        &self,
        how: Comparison,
        a: &Expr,
        b: &Expr,
        order: &dyn Order,
    ) -> Option<Series> {
        let mut gap = self.polynomial(a, order).ok()? - self.polynomial(b, order).ok()?;
        if how == Comparison::Less || how == Comparison::Equal && gap < Polynomial::ZERO {
            gap = -gap;
        }
        let (slopes, constant) = self.affine(&gap)?;
        let is_degree = |(count, slope): &(Count, Polynomial)| {
            matches!(count, Count::DegreeIn(..) | Count::Powers(_))
                && slope.as_rational().is_some_and(|s| s.is_positive())
        };
        let in_kinds = slopes
            .iter()
            .any(|(count, _)| matches!(count, Count::DegreeIn(..)));
        let is_test = in_kinds && constant.is_zero() && slopes.iter().all(is_degree);
        let zero = Series::geometric(&Value::ZERO, &constant, &slopes, order).ok();
        match how {
            Comparison::Equal | Comparison::LessEqual => zero.filter(|_| is_test),
            Comparison::Less => zero.filter(|_| is_test)?.complement().ok(),
            Comparison::MuchLess => None,
        }
    }

    /// The expression as a polynomial in the excess alone, if that is plainly positive.
    fn positive(&self, expr: &Expr, order: &dyn Order) -> Option<Special> {
        let polynomial = self.polynomial(expr, order).ok()?;
        let is_positive = polynomial.as_rational().is_none()
            && polynomial.constant_term().is_positive()
            && polynomial.terms().iter().all(|(_, c)| c.is_positive())
            && self.has_only_counts(&polynomial);
        is_positive.then_some(Special::Positive(polynomial))
    }

    fn has_only_counts(&self, polynomial: &Polynomial) -> bool {
        polynomial
            .symbols()
            .into_iter()
            .all(|symbol| self.counts.count(symbol).is_some())
    }

    fn power(
        &self,
        whole: &Expr,
        base: &Expr,
        exponent: &Expr,
        order: &dyn Order,
    ) -> Result<Series, Obstacle> {
        if !self.varies(exponent) {
            return Ok(self
                .series(base, order)?
                .pow(&self.value(exponent, order)?, order)?);
        }
        let exponent = self.polynomial(exponent, order)?;
        let (slopes, constant) = self.affine(&exponent).ok_or_else(|| Obstacle::at(whole))?;
        if self.varies(base) {
            let base = self
                .positive(base, order)
                .ok_or_else(|| Obstacle::at(whole))?;
            return Ok(Series::special([(base, exponent)])?);
        }
        let base = self.value(base, order)?;
        // (−x)^(j/2) has a value at even j, where its sign alternates.
        let is_whole = exponent.terms().iter().all(|(_, times)| times.is_integer());
        if !is_whole && base.sign(order)?.is_lt() {
            let size = Series::geometric(&-base, &constant, &slopes, order)?;
            return Ok(size.times(&Series::special([(Special::MinusOne, exponent)])?)?);
        }
        Ok(Series::geometric(&base, &constant, &slopes, order)?)
    }

    /// He_j(x) for a constant x, as a polynomial in x² that an odd j multiplies by x.
    fn hermite(
        &self,
        whole: &Expr,
        j: &Expr,
        x: &Expr,
        order: &dyn Order,
    ) -> Result<Series, Obstacle> {
        let value = self.value(x, order)?;
        let square = value
            .checked_mul(&value)?
            .as_polynomial()
            .filter(|_| !self.varies(x));
        let special = Special::Hermite(
            self.polynomial(j, order)?,
            square.ok_or_else(|| Obstacle::at(whole))?,
        );
        let even = self.even(j, order)?;
        let odd = even.complement()?.times(&Series::constant(value))?;
        Ok(even
            .plus(odd)?
            .times(&Series::special([(special, 1.into())])?)?)
    }

    /// even(j) = (1 + (−1)^j)/2.
    fn even(&self, argument: &Expr, order: &dyn Order) -> Result<Series, Obstacle> {
        let affine = self.affine(&self.polynomial(argument, order)?);
        let (slopes, constant) = affine.ok_or_else(|| Obstacle::at(argument))?;
        let sum = Series::geometric(&-Value::ONE, &constant, &slopes, order)?
            .plus(Series::constant(Value::ONE))?;
        Ok(sum.times(&Series::constant(Rational::HALF.into()))?)
    }

    fn function(
        &self,
        whole: &Expr,
        function: Function,
        arguments: &[Expr],
        order: &dyn Order,
    ) -> Result<Series, Obstacle> {
        let arguments: Vec<_> = arguments
            .iter()
            .map(|a| self.polynomial(a, order))
            .try_collect()?;
        // Factorials cancel formally, so each must have a value at every excess.
        let factorials = |factors: &[(&Polynomial, i64)]| {
            let is_natural = |of: &Polynomial| {
                of.terms().iter().all(|(_, c)| c.is_positive()) && self.has_only_counts(of)
            };
            if !factors.iter().all(|(of, _)| is_natural(of)) {
                return Err(Obstacle::at(whole));
            }
            Ok(Series::special(factors.iter().map(|&(of, exponent)| {
                (Special::Factorial(of.clone()), exponent.into())
            }))?)
        };
        Ok(match (function, &arguments[..]) {
            (Function::Factorial, [j]) => factorials(&[(j, 1)])?,
            (Function::DoubleFactorial, [j]) => {
                Series::special([(Special::DoubleFactorial(j.clone()), 1.into())])?
            }
            (Function::Falling, [x, j]) => factorials(&[(x, 1), (j, 0), (&(x - j), -1)])?,
            (Function::Binomial, [x, j]) => factorials(&[(x, 1), (j, -1), (&(x - j), -1)])?,
            _ => Series::constant(
                Some(self.value(whole, order)?)
                    .filter(|v| v.as_rational().is_some())
                    .ok_or_else(|| Obstacle::at(whole))?,
            ),
        })
    }
}

/// A product that stops at the first zero, since what follows a falsehood need have no value.
fn product(factors: impl Iterator<Item = Result<Series, Obstacle>>) -> Result<Series, Obstacle> {
    let mut product = Series::constant(Value::ONE);
    for factor in factors {
        product = product.times(&factor?)?;
        if product.0.is_empty() {
            break;
        }
    }
    Ok(product)
}
