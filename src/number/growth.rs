//! The order of values at large n: signs, growth and leading terms.

use super::monomial::{Base, Monomial, Sum};
use super::ranges::within_a_range;
use super::roots::by_conjugate;
use super::value::by_growth;
use super::{Constraint, MAX_BITS, NoAssumptions, NumberError, Order, Polynomial, Rational, Value};
use itertools::Itertools;
use num_bigint::BigInt;
use std::borrow::Cow;
use std::cmp::Ordering;
use std::collections::BTreeMap;

/// The most bits that the powers taken for one root may have together.
const MAX_ROOT_WORK: u64 = 1 << 27;

impl Value {
    /// How this value compares with zero for all large n.
    pub(crate) fn sign(&self, order: &dyn Order) -> Result<Ordering, NumberError> {
        if let Some(number) = self.as_rational() {
            return Ok(number.sign());
        }
        // One term has its sign however large its roots are.
        let value = match order.as_point().is_none() && self.is_single_term() {
            true => Cow::Borrowed(self),
            false => self.under(order)?,
        };
        let ratio = value.ratio();
        let above = dominant(&ratio.numerator, order)?.sign;
        match &ratio.denominator {
            Some(denominator) => Ok(multiply(
                above,
                dominant(denominator, order)?.non_zero()?.sign,
            )),
            None => Ok(above),
        }
    }

    /// How this value compares with `other` for all large n.
    pub(crate) fn compare(&self, other: &Self, order: &dyn Order) -> Result<Ordering, NumberError> {
        match (self.as_rational(), other.as_rational()) {
            (Some(a), Some(b)) => Ok(a.cmp(b)),
            _ => self.checked_add(&-other)?.sign(order),
        }
    }

    /// Fails if a constant that this value divides by may be 0.
    pub(crate) fn check_divisors(&self, order: &dyn Order) -> Result<(), NumberError> {
        let ratio = self.ratio();
        let terms = ratio
            .numerator
            .terms()
            .iter()
            .chain(ratio.denominator.iter().flat_map(Sum::terms));
        for (base, exponent) in terms.flat_map(|(monomial, _)| &monomial.factors) {
            if let Base::Symbol(symbol) = base
                && exponent.constant_term().is_negative()
                && order.decide(&(*symbol).into())?.is_eq()
            {
                return Err(NumberError::DivisionByZero);
            }
        }
        Ok(())
    }

    /// Whether this value is known to be positive with nothing assumed.
    pub(crate) fn is_positive(&self) -> bool {
        self.sign(&NoAssumptions) == Ok(Ordering::Greater)
    }

    /// Whether terms that look unlike may cancel, as in √(1 + s) − 1.
    pub(crate) fn is_sum_with_roots(&self) -> bool {
        self.has_root() && !self.is_single_term()
    }

    pub(crate) fn abs(&self, order: &dyn Order) -> Result<Self, NumberError> {
        Ok(if self.sign(order)?.is_lt() {
            -self
        } else {
            self.clone()
        })
    }

    /// This value's power of n, or `None` if the value is zero. At a point it is a plain number.
    pub(crate) fn growth(&self, order: &dyn Order) -> Result<Option<Polynomial>, NumberError> {
        let (above, below) = self.dominant_parts(order)?;
        let Some(above) = above.growth(order)? else {
            return Ok(None);
        };
        Ok(below.growth(order)?.map(|below| above - below))
    }

    /// The `c` and `e` for which this value is c·n^e·(1 + o(1)), or `None` if it is zero.
    pub(crate) fn leading_term(
        &self,
        order: &dyn Order,
    ) -> Result<Option<(Self, Polynomial)>, NumberError> {
        let (above, below) = self.dominant_parts(order)?;
        let (Some(high), Some(low)) = (above.growth(order)?, below.growth(order)?) else {
            return Ok(None);
        };
        let coefficient = above
            .coefficient(order)?
            .checked_div(&below.coefficient(order)?)?;
        Ok(Some((coefficient, high - low)))
    }

    /// The terms of the numerator that no other is known to outgrow, and those of the denominator.
    /// Their ratio is this value, up to a constant factor.
    pub(crate) fn leading_parts(&self, order: &dyn Order) -> Result<[Self; 2], NumberError> {
        let (above, below) = self.dominant_parts(order)?;
        let term = |(growth, c)| Self::power_of_n(growth) * Self::from_sum(c);
        Ok([above, below].map(|part| part.groups.into_iter().map(term).sum()))
    }

    /// Whether its growth was found from ranges or conjugates, and not from terms that lead.
    pub(super) fn is_rough(&self, order: &dyn Order) -> Result<bool, NumberError> {
        let (above, below) = self.dominant_parts(order)?;
        Ok(above.is_rough || below.is_rough)
    }

    /// The terms that no other is known to outgrow, which make up this value times 1 + o(1).
    pub(crate) fn leading_terms(&self, order: &dyn Order) -> Result<Self, NumberError> {
        if self.is_rough(order)? {
            return Err(NumberError::Tie);
        }
        let [above, below] = self.leading_parts(order)?;
        above.checked_div(&below)?.map_monomials(|monomial| {
            let mut term = Self::from_monomial(monomial.clone());
            for (base, exponent) in &monomial.factors {
                let Base::Root(sum) = base else { continue };
                let whole = Self::from_sum(Sum::clone(sum));
                let leading = whole.leading_terms(order).unwrap_or_else(|_| whole.clone());
                if leading != whole {
                    let without = Self::from_monomial(Monomial::of(base.clone(), -exponent));
                    term *= without * leading.pow(&exponent.clone().into(), order)?;
                }
            }
            Ok(term)
        })
    }

    fn dominant_parts(&self, order: &dyn Order) -> Result<(Dominant, Dominant), NumberError> {
        let ratio = self.under(order)?.ratio().into_owned();
        let denominator = ratio.denominator.unwrap_or_else(|| 1.into());
        Ok((
            dominant(&ratio.numerator, order)?,
            dominant(&denominator, order)?.non_zero()?,
        ))
    }

    pub(super) fn under(&self, order: &dyn Order) -> Result<Cow<'_, Self>, NumberError> {
        let value = match order.as_point() {
            Some(point) => return point.value(self, order.has_exact_weights()).map(Cow::Owned),
            None if order.ignores_factors() => Cow::Owned(self.with_typical_factors()?),
            None => Cow::Borrowed(self),
        };
        match value.has_root() {
            true => value.with_bounded_roots(order).map(Cow::Owned),
            false => Ok(value),
        }
    }
}

/// The groups of a sum's terms that no other is known to outgrow. They all have one sign.
struct Dominant {
    groups: Vec<(Polynomial, Sum)>,
    sign: Ordering,
    /// Whether other terms may change the groups' sum by a constant factor.
    is_rough: bool,
}

impl Dominant {
    fn non_zero(self) -> Result<Self, NumberError> {
        if self.sign.is_eq() {
            Err(NumberError::DivisionByZero)
        } else {
            Ok(self)
        }
    }

    /// The largest growth. With one sign throughout, ties cannot cancel.
    fn growth(&self, order: &dyn Order) -> Result<Option<Polynomial>, NumberError> {
        let at_least = |a: &Polynomial, b| order.implies(&Constraint::non_negative(a - b));
        let mut growths = self.groups.iter().map(|(growth, _)| growth);
        let Some(mut largest) = growths.next() else {
            return Ok(None);
        };
        for growth in growths {
            if !at_least(largest, growth)
                && (at_least(growth, largest) || order.decide(&(growth - largest))?.is_gt())
            {
                largest = growth;
            }
        }
        Ok(Some(largest.clone()))
    }

    fn coefficient(&self, order: &dyn Order) -> Result<Value, NumberError> {
        check_exact_tie(&self.groups, order)?;
        let mut terms = self.groups.iter().flat_map(|(_, c)| c.terms());
        if self.is_rough || self.groups.len() > 1 && terms.any(|(monomial, _)| monomial.varies()) {
            // No one product of parameters leads.
            return Err(NumberError::Tie);
        }
        Ok(Value::from_sum(
            self.groups.iter().map(|(_, c)| c.clone()).sum(),
        ))
    }
}

/// Succeeds if the groups' powers of n are one and the same.
fn check_exact_tie(groups: &[(Polynomial, Sum)], order: &dyn Order) -> Result<(), NumberError> {
    for ((a, _), (b, _)) in groups.iter().tuple_windows() {
        if order.decide(&(a - b))?.is_ne() {
            // Only an order that knows a sign without implying it gets here.
            return Err(NumberError::Tie);
        }
    }
    Ok(())
}

fn dominant(sum: &Sum, order: &dyn Order) -> Result<Dominant, NumberError> {
    let (sign, growth) = match by_terms(sum, order) {
        Err(error @ (NumberError::Tie | NumberError::Open(_))) => {
            match within_a_range(sum, order) {
                Some(found) => found,
                None if error == NumberError::Tie => by_conjugate(sum, order)?,
                None => return Err(error),
            }
        }
        found => return found,
    };
    let own = |growth| {
        by_growth(sum)
            .into_iter()
            .find(|group| group.0 == growth)
            .unwrap_or((growth, 1.into()))
    };
    Ok(Dominant {
        groups: growth.map(own).into_iter().collect(),
        sign,
        is_rough: true,
    })
}

fn by_terms(sum: &Sum, order: &dyn Order) -> Result<Dominant, NumberError> {
    let outgrows = |a: &Polynomial, b: &Polynomial| {
        let gap = a - b;
        match gap.as_rational() {
            Some(gap) => gap.is_positive(),
            None => order.implies(&Constraint::positive(gap)),
        }
    };
    let mut rest = by_growth(sum);
    loop {
        let (mut top, mut lesser): (Vec<(Polynomial, Sum)>, _) = (Vec::new(), Vec::new());
        for group in rest.into_iter().rev() {
            if top.iter().any(|kept| outgrows(&kept.0, &group.0)) {
                lesser.push(group);
            } else {
                lesser.extend(top.extract_if(.., |kept| outgrows(&group.0, &kept.0)));
                top.push(group);
            }
        }
        let signs: Vec<_> = top
            .iter()
            .map(|(_, c)| bounded_sign(c, order))
            .try_collect()?;
        if let Some(vanishing) = signs.iter().position(|sign| sign.is_eq()) {
            top.remove(vanishing);
        } else if signs.iter().all_equal() {
            let sign = signs.first().copied().unwrap_or(Ordering::Equal);
            return Ok(Dominant {
                groups: top,
                sign,
                is_rough: false,
            });
        } else {
            check_exact_tie(&top, order)?;
            top = vec![(top[0].0.clone(), top.iter().map(|(_, c)| c.clone()).sum())];
        }
        lesser.append(&mut top);
        rest = lesser;
    }
}

fn multiply(a: Ordering, b: Ordering) -> Ordering {
    (a as i8 * b as i8).cmp(&0)
}

/// The sign of a sum that holds no power of n, whatever the parameters' factors are.
fn bounded_sign(sum: &Sum, order: &dyn Order) -> Result<Ordering, NumberError> {
    if sum.terms().len() == 1 || !sum.terms().iter().any(|(m, _)| m.varies()) {
        return constant_sign(sum, order);
    }
    // For each product of unknowns, the constants by their logarithms, the largest first.
    let mut groups = BTreeMap::<_, Vec<(Monomial, Sum)>>::new();
    'terms: for (monomial, c) in sum.terms() {
        let (unknowns, rest) = monomial.split_at(Base::is_unknown);
        let (_, constant) = rest.split_at(|base| matches!(base, Base::Log(_)));
        let (by_logs, term) = (
            groups.entry(unknowns).or_default(),
            Sum::term(constant, c.clone()),
        );
        let mut place = 0;
        while let Some((other, terms)) = by_logs.get_mut(place) {
            match compare_logarithms(&rest, other, order)? {
                Ordering::Greater => break,
                Ordering::Less => place += 1,
                Ordering::Equal => {
                    *terms += term;
                    continue 'terms;
                }
            }
        }
        by_logs.insert(place, (rest, term));
    }
    let sign = |by_logs: Vec<(_, Sum)>| {
        let mut signs = by_logs.iter().map(|(_, c)| constant_sign(c, order));
        signs
            .find(|sign| *sign != Ok(Ordering::Equal))
            .unwrap_or(Ok(Ordering::Equal))
    };
    let signs: Vec<_> = groups.into_values().map(sign).try_collect()?;
    match signs
        .into_iter()
        .filter(|sign| sign.is_ne())
        .all_equal_value()
    {
        Ok(sign) => Ok(sign),
        Err(None) => Ok(Ordering::Equal),
        Err(Some(_)) => Err(NumberError::Tie),
    }
}

/// Compares two monomials by their powers of log n, then of log log n, and so on.
fn compare_logarithms(
    a: &Monomial,
    b: &Monomial,
    order: &dyn Order,
) -> Result<Ordering, NumberError> {
    let bases = a.factors.iter().chain(&b.factors).map(|(base, _)| base);
    let logarithms = bases.filter(|base| matches!(base, Base::Log(_))).sorted();
    logarithms
        .map(|base| order.decide(&(a.exponent_of(base) - b.exponent_of(base))))
        .find(|sign| *sign != Ok(Ordering::Equal))
        .unwrap_or(Ok(Ordering::Equal))
}

/// The sign of a sum that is free of parameters.
fn constant_sign(sum: &Sum, order: &dyn Order) -> Result<Ordering, NumberError> {
    if let [term] = sum.terms() {
        return term_sign(term, order);
    }
    if let Some(sign) = radical_sign(sum)? {
        return Ok(sign);
    }
    // Dividing out each base's lowest power leaves a polynomial, unless unlike roots are mixed.
    let (growth, factors) = (Polynomial::ZERO, sum.lowest_powers());
    let common = (Monomial { growth, factors }, Rational::ONE);
    if let Some(polynomial) =
        Value::from_sum(sum * super::monomial::reciprocal(&common)).as_polynomial()
    {
        return Ok(multiply(
            term_sign(&common, order)?,
            order.decide(&polynomial)?,
        ));
    }
    let signs: Vec<_> = sum
        .terms()
        .iter()
        .map(|term| term_sign(term, order))
        .try_collect()?;
    let sign = signs.into_iter().all_equal_value();
    sign.map_err(|_| NumberError::Inexact("the sign of a sum that mixes roots with constants"))
}

fn term_sign(
    (monomial, coefficient): &(Monomial, Rational),
    order: &dyn Order,
) -> Result<Ordering, NumberError> {
    let mut sign = coefficient.sign();
    for (base, exponent) in &monomial.factors {
        let Base::Symbol(symbol) = base else { continue };
        let base_sign = order.decide(&(*symbol).into())?;
        if base_sign.is_gt() {
            continue;
        }
        let Some(exponent) = exponent.as_rational().filter(Rational::is_integer) else {
            return Err(NumberError::Inexact(
                "a root of a constant that is not positive",
            ));
        };
        if base_sign.is_eq() && exponent.is_negative() {
            return Err(NumberError::DivisionByZero);
        }
        if base_sign.is_eq() || !(exponent * Rational::HALF).is_integer() {
            sign = multiply(sign, base_sign);
        }
    }
    Ok(sign)
}

/// The sign of a sum of roots of integers, or `None` if it holds anything else.
///
/// Distinct roots are linearly independent, so the sum is not zero, and ever tighter bounds on its
/// terms come to exclude zero.
fn radical_sign(sum: &Sum) -> Result<Option<Ordering>, NumberError> {
    if sum.is_zero() {
        return Ok(Some(Ordering::Equal));
    }
    let mut bits = 32;
    loop {
        let (mut low, mut high) = (Rational::ZERO, Rational::ZERO);
        for (monomial, coefficient) in sum.terms() {
            let Some((below, above)) = root_bounds(monomial, bits)? else {
                return Ok(None);
            };
            let (a, b) = (below * coefficient, above * coefficient);
            low += (&a).min(&b);
            high += (&a).max(&b);
        }
        if low.sign() == high.sign() {
            return Ok(Some(low.sign()));
        }
        bits *= 2;
    }
}

/// Bounds on a product of roots of primes, each taken to `bits` binary places.
fn root_bounds(
    monomial: &Monomial,
    bits: u64,
) -> Result<Option<(Rational, Rational)>, NumberError> {
    let (mut below, mut above) = (Rational::ONE, Rational::ONE);
    for (base, exponent) in &monomial.factors {
        let (Base::Prime(prime), Some(exponent)) = (base, exponent.as_rational()) else {
            return Ok(None);
        };
        // Each binary place costs one power, of about root·bits bits.
        let is_cheap = |root: &u64| root.saturating_mul(bits) <= MAX_BITS.min(MAX_ROOT_WORK / bits);
        let (power, root) = exponent
            .to_small()
            .filter(|(_, root)| is_cheap(&root.unsigned_abs()))
            .ok_or(NumberError::TooLarge(
                "the precision that a sum of roots needs",
            ))?;
        let scaled = BigInt::from(*prime).pow(power as u32) << (bits * root.unsigned_abs());
        let floor = floor_root(&scaled, root as u32);
        let unit = Rational::from(BigInt::from(1) << bits);
        above *= Rational::from(&floor + 1) / &unit;
        below *= Rational::from(floor) / unit;
    }
    Ok(Some((below, above)))
}

/// ⌊number^(1/root)⌋, bit by bit. `nth_root` takes seconds for the roots in 15^0.5555.
fn floor_root(number: &BigInt, root: u32) -> BigInt {
    let places = (0..=number.bits() / u64::from(root)).rev();
    places.fold(BigInt::ZERO, |floor, place| {
        let larger: BigInt = &floor + (BigInt::from(1) << place);
        if larger.pow(root) <= *number {
            larger
        } else {
            floor
        }
    })
}
