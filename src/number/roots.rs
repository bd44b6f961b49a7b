//! Roots of sums, and the lesser of two values that grow alike.
//!
//! Each is a leading term times a positive base that stays below every power of n, as in
//! √(p − p²) = √p · √(1 − p). Arithmetic treats that base as an unknown. Only a sum that holds two
//! of its powers a whole number apart is multiplied out, so that what is zero looks it.

use super::monomial::{Base, Monomial, Sum, reciprocal};
use super::power::base_power;
use super::{MAX_DEGREE, NoAssumptions, NumberError, Order, Polynomial, Rational, Value};
use itertools::Itertools;
use num_integer::Integer;
use std::cmp::Ordering;
use std::sync::Arc;

impl Value {
    /// A power of a value that is no single term, and is positive under `order`.
    pub(super) fn power_of_sums(
        &self,
        exponent: &Polynomial,
        order: &dyn Order,
    ) -> Result<Self, NumberError> {
        let power = |part: Self| {
            let part = part.abs(order)?;
            let growth = part.growth(order)?.unwrap_or_default();
            part.power_by_leader(exponent, &growth, order)
        };
        let (above, below) = self.fraction();
        power(above)?.checked_div(&power(below)?)
    }

    /// A power of a value that the caller knows to be positive, though no order may show it.
    ///
    /// Which term leads is then a guess, so the result suits [`Self::sign`] and [`Self::growth`], which
    /// look again, and not [`Self::numerator_by_growth`].
    pub(crate) fn power_of_positive(&self, exponent: &Rational) -> Result<Self, NumberError> {
        if let Ok(power) = self.pow(&exponent.clone().into(), &NoAssumptions) {
            return Ok(power);
        }
        let power = |part: Self| {
            let ratio = part.ratio();
            let leader = ratio
                .numerator
                .terms()
                .iter()
                .find(|(_, c)| c.is_positive());
            let growth = leader.map(|(m, _)| m.growth.clone()).unwrap_or_default();
            part.power_by_leader(&exponent.clone().into(), &growth, &NoAssumptions)
        };
        let (above, below) = self.fraction();
        match below.sign(&NoAssumptions) {
            Ok(Ordering::Greater) => power(above)?.checked_div(&power(below)?),
            _ => power(above.checked_mul(&below)?)?.checked_div(&power(below.powi(2)?)?),
        }
    }

    /// A power of a positive sum that grows as n^growth.
    fn power_by_leader(
        &self,
        exponent: &Polynomial,
        growth: &Polynomial,
        order: &dyn Order,
    ) -> Result<Self, NumberError> {
        let whole = || self.pow(&exponent.clone().into(), order);
        if self.is_single_term()
            && let Ok(power) = whole()
        {
            return Ok(power);
        }
        let ratio = self.ratio();
        let terms = ratio.numerator.terms().iter();
        let leaders = terms.filter(|(monomial, _)| monomial.growth == *growth);
        // Constants stay under the root, since each alone may be negative.
        let leader = match leaders.min_by_key(|(_, c)| c.is_negative()) {
            Some((monomial, c)) => {
                let mut monomial = monomial.clone();
                monomial
                    .factors
                    .retain(|(base, _)| !matches!(base, Base::Symbol(_)));
                (monomial, c.abs())
            }
            None => (Monomial::power_of_n(growth.clone()), Rational::ONE),
        };
        let rest = Base::Root(Arc::new(&ratio.numerator * reciprocal(&leader)));
        let leader = Self::from_sum(Sum::term(leader.0, leader.1));
        (leader.pow(&exponent.clone().into(), order)?)
            .checked_mul(&base_power(rest, exponent.clone())?)
    }

    /// The same value with each root's leading term under `order` taken out of it.
    pub(crate) fn with_bounded_roots(&self, order: &dyn Order) -> Result<Self, NumberError> {
        let mut unbounded = Vec::new();
        for inner in self.ratio().sums().flat_map(roots).unique() {
            let growth = Self::from_sum(Sum::clone(inner)).growth(order)?;
            unbounded
                .extend((!growth.is_some_and(|growth| growth.is_zero())).then(|| inner.clone()));
        }
        if unbounded.is_empty() {
            return Ok(self.clone());
        }
        self.map_monomials(|monomial| {
            let mut value = Self::from_monomial(monomial.clone());
            for (base, exponent) in &monomial.factors {
                let Base::Root(sum) = base else { continue };
                if unbounded.contains(sum) {
                    let sum = Self::from_sum(Sum::clone(sum));
                    value *= sum.pow(&exponent.clone().into(), order)?
                        * base_power(base.clone(), -exponent)?;
                }
            }
            Ok(value)
        })
    }

    /// The powers of n within its roots and minima. Their order is what keeps those below every power.
    pub(crate) fn inner_growths(&self) -> Vec<Polynomial> {
        let mut growths = Vec::new();
        self.any_monomial(|monomial| {
            let sums = monomial.factors.iter().flat_map(|(base, _)| base.sums());
            growths.extend(sums.flat_map(Sum::terms).map(|(own, _)| own.growth.clone()));
            false
        });
        growths
    }

    /// A positive multiple of this value that holds no root, if dividing by those of one term gives one.
    pub(crate) fn without_roots(&self) -> Option<Self> {
        let ratio = self.ratio();
        let first = ratio.numerator.terms().first().into_iter();
        let mut roots = first
            .flat_map(|(monomial, _)| &monomial.factors)
            .filter(|(base, _)| matches!(base, Base::Root(_)));
        let multiple = roots.try_fold(self.clone(), |value, (base, exponent)| {
            value.checked_mul(&base_power(base.clone(), -exponent)?)
        });
        multiple.ok().filter(|multiple| !multiple.has_root())
    }

    /// A multiple of this value's numerator that holds no root, if squaring one away gives one.
    pub(crate) fn times_conjugate(&self) -> Option<Self> {
        let ([a, b], power) = halves(&self.ratio().numerator)
            .ok()
            .filter(|([_, b], _)| !b.is_zero())?;
        let raised = a.powi(power).ok()?.checked_add(&-(-b).powi(power).ok()?);
        raised.ok()?.without_roots()
    }

    /// The lesser of two values of one sign and growth, between which constant factors decide.
    pub(crate) fn least_of_alike(
        &self,
        other: &Self,
        order: &dyn Order,
    ) -> Result<Self, NumberError> {
        let sign = self.sign(order)?;
        let quotient = other.checked_div(self)?;
        let growth = quotient.growth(order)?.ok_or(NumberError::Tie)?;
        if other.sign(order)? != sign || order.decide(&growth)?.is_ne() {
            return Err(NumberError::Tie);
        }
        if sign.is_lt() {
            return (self * other).checked_div(&-(-self).least_of_alike(&-other, order)?);
        }
        if other.ratio() < self.ratio() {
            return other.least_of_alike(self, order);
        }
        let capped = Base::Capped(Arc::new(quotient.ratio().into_owned()));
        self.checked_mul(&base_power(capped, 1.into())?)
    }
}

fn roots(sum: &Sum) -> impl Iterator<Item = &Arc<Sum>> {
    let factors = sum
        .terms()
        .iter()
        .flat_map(|(monomial, _)| &monomial.factors);
    factors.filter_map(|(base, _)| match base {
        Base::Root(inner) => Some(inner),
        _ => None,
    })
}

pub(super) fn has_root(sum: &Sum) -> bool {
    roots(sum).next().is_some()
}

fn depth(sum: &Sum) -> usize {
    roots(sum).map(|inner| 1 + depth(inner)).max().unwrap_or(0)
}

/// The same sum, in which no two powers of one root are a whole number apart.
pub(super) fn collect_roots(mut sum: Sum) -> Sum {
    if sum.terms().len() < 2 || !has_root(&sum) {
        return sum;
    }
    // An outer root may bring out inner ones.
    let mut done = Vec::new();
    while let Some(inner) = roots(&sum)
        .filter(|r| !done.contains(*r))
        .max_by_key(|r| depth(r))
        .cloned()
    {
        let base = Base::Root(inner.clone());
        let exponents = sum
            .terms()
            .iter()
            .map(|(m, _)| m.exponent_of(&base))
            .unique()
            .collect_vec();
        let lowered = |(monomial, c): &(Monomial, Rational)| {
            let own = monomial.exponent_of(&base);
            let steps = exponents
                .iter()
                .filter_map(|other| (&own - other).as_rational()?.to_i64());
            let steps = steps
                .filter(|steps| *steps <= 4 * MAX_DEGREE as i64)
                .max()
                .unwrap_or(0);
            let term = Sum::term(monomial.clone(), c.clone())
                * Sum::term(Monomial::of(base.clone(), (-steps).into()), Rational::ONE);
            (0..steps).fold(term, |term, _| term * &*inner)
        };
        if exponents.len() > 1 {
            sum = sum.terms().iter().map(lowered).sum();
        }
        done.push(inner);
    }
    sum
}

/// A positive multiple of a sum as a + b, and a power of a and b that has fewer roots. Either b holds
/// the odd powers of the outermost root, or that root has only two powers and b holds the higher.
fn halves(sum: &Sum) -> Result<([Value; 2], i64), NumberError> {
    let base = Base::Root(
        roots(sum)
            .max_by_key(|r| depth(r))
            .ok_or(NumberError::Tie)?
            .clone(),
    );
    let exponents = sum.terms().iter().map(|(m, _)| m.exponent_of(&base));
    let lowest = exponents.clone().min().unwrap_or_default();
    let steps: Option<Vec<_>> = exponents.map(|e| (e - &lowest).as_rational()).collect();
    let steps = steps.ok_or(NumberError::Tie)?;
    let unit = steps
        .iter()
        .map(Rational::denominator)
        .fold(1.into(), |all: num_bigint::BigInt, d| all.lcm(&d));
    let scale = Sum::term(Monomial::of(base, -lowest), Rational::ONE);
    let is_in_a = |step: &Rational| match unit.is_even() {
        true => (step * Rational::from(unit.clone())).numerator().is_even(),
        false => step.is_zero(),
    };
    let (a, b): (Vec<_>, Vec<_>) =
        (sum.terms().iter().zip(&steps)).partition(|(_, step)| is_in_a(step));
    let part = |terms: Vec<(&(Monomial, Rational), _)>| {
        Value::from_sum(
            terms
                .into_iter()
                .map(|(term, _)| term.clone())
                .collect::<Sum>()
                * &scale,
        )
    };
    let power = match steps.iter().unique().count() {
        powers if powers == 1 || unit.is_even() => Some(2),
        2 => i64::try_from(&unit).ok().filter(|power| *power > 1),
        _ => None,
    };
    Ok(([part(a), part(b)], power.ok_or(NumberError::Tie)?))
}

/// The sign and growth of a sum in which roots may cancel. For positive a and c,
/// a − c is (a^m − c^m)/max(a, c)^(m − 1), up to a constant.
pub(super) fn by_conjugate(
    sum: &Sum,
    order: &dyn Order,
) -> Result<(Ordering, Option<Polynomial>), NumberError> {
    let ([a, b], power) = halves(sum)?;
    if b.is_zero() {
        return Ok((a.sign(order)?, a.growth(order)?));
    }
    let (sign, other) = (a.sign(order)?, b.sign(order)?);
    let sizes = [a.growth(order)?, b.growth(order)?].into_iter().flatten();
    let larger = sizes.map(Value::power_of_n).sum::<Value>().growth(order)?;
    if sign != other.reverse() || sign.is_eq() {
        return Ok((sign.then(other), larger));
    }
    let (gain, loss) = if sign.is_gt() { (a, -b) } else { (b, -a) };
    let raised = gain.powi(power)?.checked_add(&-loss.powi(power)?)?;
    let lower =
        |(above, below): (Polynomial, Polynomial)| above - below.scaled(&(power - 1).into());
    Ok((
        raised.sign(order)?,
        raised.growth(order)?.zip(larger).map(lower),
    ))
}
