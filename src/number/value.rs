//! Exact values: ratios of sums of monomials, and their field operations.

use super::monomial::{Base, Monomial, Sum, reciprocal};
use super::operators::ring_operators;
use super::roots::{collect_roots, has_root};
use super::{
    MAX_BITS, MAX_DEGREE, NoAssumptions, NumberError, Polynomial, Product, Rational, Symbol,
};
use itertools::Itertools;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::ops::{Add, Mul, Neg, Sub};
use std::sync::Arc;

/// An exact function of the parameters and constants.
///
/// `==` is identity as functions, and takes no account of assumptions: see [`Value::compare`].
/// The operators have no limit on size; the `checked_` methods do.
#[derive(Clone, Debug)]
pub(crate) struct Value(Repr);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Repr {
    /// Every rational number has this form.
    Rational(Rational),
    Ratio(Arc<Ratio>),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Ratio {
    pub numerator: Sum,
    /// At least two terms, the last of them a product of symbols; a single term goes into the numerator.
    pub denominator: Option<Sum>,
}

impl Value {
    pub(crate) const ZERO: Self = Self(Repr::Rational(Rational::ZERO));
    pub(crate) const ONE: Self = Self(Repr::Rational(Rational::ONE));

    /// n^exponent, for the first parameter n.
    pub(crate) fn power_of_n(exponent: Polynomial) -> Self {
        Self::from_sum(Sum::term(Monomial::power_of_n(exponent), Rational::ONE))
    }

    /// The unknown factor of the parameter whose logarithm is `symbol`.
    pub(crate) fn factor(symbol: Symbol) -> Self {
        Self::from_monomial(Monomial::of(Base::Factor(symbol, None), 1.into()))
    }

    /// Whether a monomial, at any depth, passes `test`.
    pub(super) fn any_monomial(&self, mut test: impl FnMut(&Monomial) -> bool) -> bool {
        let Repr::Ratio(ratio) = &self.0 else {
            return false;
        };
        let mut terms = ratio.sums().flat_map(Sum::terms);
        terms.any(|(monomial, _)| monomial.any(&mut test))
    }

    pub(super) fn has_root(&self) -> bool {
        matches!(&self.0, Repr::Ratio(ratio) if ratio.sums().any(has_root))
    }

    /// The parameters whose factors occur.
    pub(crate) fn factors(&self) -> Vec<Symbol> {
        let mut symbols = Vec::new();
        self.any_monomial(|monomial| {
            symbols.extend(monomial.factors.iter().filter_map(|(base, _)| match base {
                Base::Factor(symbol, _) => Some(*symbol),
                _ => None,
            }));
            false
        });
        symbols.into_iter().sorted().dedup().collect()
    }

    /// This value where each parameter outside a root is exactly n to its exponent.
    pub(crate) fn without_factors(&self) -> Result<Self, NumberError> {
        let is_factor = |base: &Base| matches!(base, Base::Factor(..));
        self.map_monomials(|monomial| Ok(Self::from_monomial(monomial.split_at(is_factor).1)))
    }

    /// The numerator as a sum of c·unit^j, by rising `j`, where `unit` is one term that holds the
    /// factor of `symbol` once. Only the roots in a `c` may hold that factor.
    pub(crate) fn in_powers_of(
        &self,
        symbol: Symbol,
        unit: &Self,
    ) -> Option<Vec<(Rational, Self)>> {
        let mut powers = BTreeMap::<_, Self>::new();
        for (monomial, c) in self.ratio().numerator.terms() {
            let factor = monomial
                .factors
                .iter()
                .find(|(base, _)| matches!(base, Base::Factor(own, _) if *own == symbol));
            let power = factor.map_or(Some(Rational::ZERO), |(_, power)| power.as_rational())?;
            let divisor = unit.pow(&(-&power).into(), &NoAssumptions).ok()?;
            *powers.entry(power).or_default() +=
                Self::from_sum(Sum::term(monomial.clone(), c.clone())) * divisor;
        }
        Some(powers.into_iter().collect())
    }

    /// The numerator as a sum of c·m over distinct monomials `m`, which are positive, with each `c` a constant.
    pub(crate) fn numerator_by_monomial(&self) -> Vec<(Self, Self)> {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for (monomial, c) in self.ratio().numerator.terms() {
            let (varying, mut constant) =
                monomial.split_at(|base| !matches!(base, Base::Prime(_) | Base::Symbol(_)));
            let (growth, factors) = (std::mem::take(&mut constant.growth), varying.to_vec());
            groups
                .entry(Monomial { growth, factors })
                .or_default()
                .push((constant, c.clone()));
        }
        let group = |(monomial, terms): (_, Vec<_>)| {
            (
                Self::from_sum(terms.into_iter().collect()),
                Self::from_monomial(monomial),
            )
        };
        groups.into_iter().map(group).collect()
    }

    /// This value with another in place of each monomial.
    pub(super) fn map_monomials(
        &self,
        replace: impl Fn(&Monomial) -> Result<Self, NumberError>,
    ) -> Result<Self, NumberError> {
        if self.as_rational().is_some() {
            return Ok(self.clone());
        }
        let sum = |sum: &Sum| -> Result<Self, NumberError> {
            let terms = sum.terms().iter();
            terms
                .map(|(monomial, c)| Ok(replace(monomial)? * Self::from(c.clone())))
                .sum()
        };
        let ratio = self.ratio();
        match &ratio.denominator {
            Some(denominator) => sum(&ratio.numerator)?.checked_div(&sum(denominator)?),
            None => sum(&ratio.numerator),
        }
    }

    pub(super) fn from_monomial(monomial: Monomial) -> Self {
        Self::from_sum(Sum::term(monomial, Rational::ONE))
    }

    pub(super) fn from_ratio(ratio: &Ratio) -> Self {
        Self::quotient(ratio.numerator.clone(), ratio.denominator.clone())
    }

    pub(super) fn from_sum(numerator: Sum) -> Self {
        let numerator = collect_roots(numerator);
        Self(match numerator.as_rational() {
            Some(number) => Repr::Rational(number),
            None => Repr::Ratio(Arc::new(Ratio {
                numerator,
                denominator: None,
            })),
        })
    }

    /// The denominator is not zero; `None` stands for 1.
    fn quotient(numerator: Sum, denominator: Option<Sum>) -> Self {
        let (numerator, denominator) = (collect_roots(numerator), denominator.map(collect_roots));
        let Some((last, denominator)) = denominator
            .as_ref()
            .and_then(|d| Some((d.terms().last()?, d)))
        else {
            return Self::from_sum(numerator);
        };
        // A symbol may be 0, so only the power of it that every term holds is divided out.
        let is_symbol = |(base, _): &&(Base, _)| matches!(base, Base::Symbol(_));
        let symbols = denominator.lowest_powers();
        let mut unit = last.clone();
        unit.0.factors.retain(|own| !is_symbol(&own));
        unit.0
            .factors
            .extend(symbols.iter().filter(is_symbol).cloned());
        unit.0.factors.sort();
        let scale = reciprocal(&unit);
        let (numerator, denominator) = (numerator * &scale, denominator * scale);
        match exact_quotient(&numerator, &denominator) {
            Some(quotient) => Self::from_sum(quotient),
            None => Self(Repr::Ratio(Arc::new(Ratio {
                numerator,
                denominator: Some(denominator),
            }))),
        }
    }

    pub(super) fn ratio(&self) -> Cow<'_, Ratio> {
        match &self.0 {
            Repr::Rational(number) => Cow::Owned(Ratio {
                numerator: number.clone().into(),
                denominator: None,
            }),
            Repr::Ratio(ratio) => Cow::Borrowed(ratio),
        }
    }

    #[inline]
    pub(crate) fn as_rational(&self) -> Option<&Rational> {
        match &self.0 {
            Repr::Rational(number) => Some(number),
            Repr::Ratio(_) => None,
        }
    }

    /// This value, if it is an integer that fits.
    #[inline]
    pub(crate) fn to_i64(&self) -> Option<i64> {
        self.as_rational()?.to_i64()
    }

    /// Whether this value is identically zero.
    #[inline]
    pub(crate) fn is_zero(&self) -> bool {
        self.as_rational().is_some_and(Rational::is_zero)
    }

    #[inline]
    pub(crate) fn is_one(&self) -> bool {
        self.as_rational().is_some_and(Rational::is_one)
    }

    /// This value as a polynomial in the symbols, as an exponent must be.
    pub(crate) fn as_polynomial(&self) -> Option<Polynomial> {
        let ratio = self.ratio();
        if ratio.denominator.is_some() {
            return None;
        }
        let terms = ratio.numerator.terms().iter();
        terms
            .map(|(monomial, c)| Some((as_product(monomial)?, c.clone())))
            .collect()
    }

    /// Whether this value is a single non-zero term, so that it has roots if it is positive.
    pub(crate) fn is_single_term(&self) -> bool {
        let ratio = self.ratio();
        ratio.denominator.is_none() && ratio.numerator.terms().len() == 1
    }

    /// Whether no power of a parameter occurs.
    pub(crate) fn is_constant(&self) -> bool {
        let varies = |(base, _): &(Base, _)| matches!(base, Base::Log(_) | Base::Factor(..));
        !self.any_monomial(|monomial| {
            !monomial.growth.is_zero() || monomial.factors.iter().any(varies)
        })
    }

    /// The numerator and denominator, each free of division by a sum.
    pub(crate) fn fraction(&self) -> (Self, Self) {
        let Ratio {
            numerator,
            denominator,
        } = self.ratio().into_owned();
        (
            Self::from_sum(numerator),
            denominator.map_or(Self::ONE, Self::from_sum),
        )
    }

    /// The numerator as a sum of c·n^e over distinct `e`, with each `c` below every power of n.
    pub(crate) fn numerator_by_growth(&self) -> Vec<(Polynomial, Self)> {
        let groups = by_growth(&self.ratio().numerator);
        groups
            .into_iter()
            .map(|(e, c)| (e, Self::from_sum(c)))
            .collect()
    }

    /// A clone that shares no count of references, for another thread to clone at full speed.
    pub(crate) fn unshared(&self) -> Self {
        match &self.0 {
            Repr::Rational(_) => self.clone(),
            Repr::Ratio(ratio) => Self(Repr::Ratio(Arc::new(Ratio::clone(ratio)))),
        }
    }

    pub(crate) fn checked_add(&self, other: &Self) -> Result<Self, NumberError> {
        let (Repr::Rational(a), Repr::Rational(b)) = (&self.0, &other.0) else {
            if self.ratio().denominator != other.ratio().denominator {
                self.check_product_size(other)?;
            }
            return Ok(self + other);
        };
        if a.bits() + b.bits() > MAX_BITS {
            return Err(NumberError::TooLarge("a sum"));
        }
        Ok((a + b).into())
    }

    pub(crate) fn checked_mul(&self, other: &Self) -> Result<Self, NumberError> {
        self.check_product_size(other)?;
        Ok(self * other)
    }

    pub(crate) fn checked_div(&self, divisor: &Self) -> Result<Self, NumberError> {
        self.checked_mul(&divisor.recip()?)
    }

    pub(crate) fn recip(&self) -> Result<Self, NumberError> {
        match &self.0 {
            Repr::Rational(number) => Rational::ONE.checked_div(number).map(Self::from),
            Repr::Ratio(ratio) => {
                let numerator = ratio.denominator.clone().unwrap_or_else(|| 1.into());
                Ok(Self::quotient(numerator, Some(ratio.numerator.clone())))
            }
        }
    }

    fn check_product_size(&self, other: &Self) -> Result<(), NumberError> {
        if let (Repr::Rational(a), Repr::Rational(b)) = (&self.0, &other.0)
            && a.bits() + b.bits() <= MAX_BITS
        {
            return Ok(());
        }
        let (a, b) = (self.ratio(), other.ratio());
        a.sums()
            .try_for_each(|x| b.sums().try_for_each(|y| x.check_product_size(y)))
    }
}

impl Ratio {
    pub(crate) fn sums(&self) -> impl Iterator<Item = &Sum> {
        std::iter::once(&self.numerator).chain(&self.denominator)
    }
}

/// The terms of a sum grouped by their power of n, with that power taken out.
pub(super) fn by_growth(sum: &Sum) -> Vec<(Polynomial, Sum)> {
    let groups = sum.terms().chunk_by(|a, b| a.0.growth == b.0.growth);
    groups
        .map(|group| {
            let terms = group.iter().map(|(monomial, c)| {
                let factors = monomial.factors.clone();
                (
                    Monomial {
                        growth: Polynomial::ZERO,
                        factors,
                    },
                    c.clone(),
                )
            });
            (group[0].0.growth.clone(), terms.collect())
        })
        .collect()
}

fn as_product(monomial: &Monomial) -> Option<Product> {
    let mut symbols = Vec::new();
    for (base, exponent) in &monomial.factors {
        let Base::Symbol(symbol) = base else {
            return None;
        };
        let times = usize::try_from(exponent.as_rational()?.to_i64()?).ok()?;
        symbols.extend(std::iter::repeat_n(*symbol, times.min(MAX_DEGREE + 1)));
    }
    Product::try_from(symbols)
        .ok()
        .filter(|_| monomial.growth.is_zero())
}

/// The quotient, if long division soon ends with no remainder. Giving up only leaves a ratio
/// uncancelled.
fn exact_quotient(dividend: &Sum, divisor: &Sum) -> Option<Sum> {
    let [lowest, .., highest] = divisor.terms() else {
        return divisor
            .terms()
            .first()
            .map(|term| dividend * reciprocal(term));
    };
    let scale = reciprocal(highest);
    let floor = dividend
        .terms()
        .first()
        .map(|term| &term.0.growth - &lowest.0.growth);
    let (mut rest, mut quotient) = (dividend.clone(), Vec::new());
    while let Some((monomial, coefficient)) = rest.terms().last() {
        let step = Sum::term(monomial.clone(), coefficient.clone()) * &scale;
        let past_floor = Some(&step.terms().first()?.0.growth) < floor.as_ref();
        if past_floor || quotient.len() > dividend.terms().len() + 2 {
            return None;
        }
        rest -= &step * divisor;
        quotient.push(step);
    }
    Some(quotient.into_iter().sum())
}

fn times(a: &Sum, b: &Option<Sum>) -> Sum {
    b.as_ref().map_or_else(|| a.clone(), |b| a * b)
}

fn common_denominator(a: &Ratio, b: &Ratio) -> Option<Sum> {
    let product = a.denominator.as_ref().map(|d| times(d, &b.denominator));
    product.or_else(|| b.denominator.clone())
}

impl Add for &Value {
    type Output = Value;
    #[inline]
    fn add(self, other: Self) -> Value {
        if let (Repr::Rational(a), Repr::Rational(b)) = (&self.0, &other.0) {
            return (a + b).into();
        }
        let (a, b) = (self.ratio(), other.ratio());
        if a.denominator == b.denominator {
            return Value::quotient(&a.numerator + &b.numerator, a.denominator.clone());
        }
        // Falling factorials divide one another, and their product would double the degree.
        for (x, y) in [(&a, &b), (&b, &a)] {
            if let (Some(large), Some(small)) = (&x.denominator, &y.denominator)
                && let Some(factor) = exact_quotient(large, small)
            {
                return Value::quotient(&x.numerator + &y.numerator * factor, Some(large.clone()));
            }
        }
        let numerator = times(&a.numerator, &b.denominator) + times(&b.numerator, &a.denominator);
        Value::quotient(numerator, common_denominator(&a, &b))
    }
}

impl Neg for &Value {
    type Output = Value;
    fn neg(self) -> Value {
        self * Value::from(-1)
    }
}

impl Sub for &Value {
    type Output = Value;
    #[inline]
    fn sub(self, other: Self) -> Value {
        self.add(&-other)
    }
}

impl Mul for &Value {
    type Output = Value;
    #[inline]
    fn mul(self, other: Self) -> Value {
        match (&self.0, &other.0) {
            (Repr::Rational(a), Repr::Rational(b)) => (a * b).into(),
            (Repr::Rational(c), Repr::Ratio(ratio)) | (Repr::Ratio(ratio), Repr::Rational(c)) => {
                if c.is_zero() {
                    return Value::ZERO;
                }
                let (numerator, denominator) =
                    (ratio.numerator.scaled(c), ratio.denominator.clone());
                Value(Repr::Ratio(Arc::new(Ratio {
                    numerator,
                    denominator,
                })))
            }
            (Repr::Ratio(a), Repr::Ratio(b)) => {
                Value::quotient(&a.numerator * &b.numerator, common_denominator(a, b))
            }
        }
    }
}

ring_operators!([] Value);

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        if let (Repr::Rational(a), Repr::Rational(b)) = (&self.0, &other.0) {
            return a == b;
        }
        if self.0 != other.0 && (self.has_root() || other.has_root()) {
            return (self - other).is_zero();
        }
        let (a, b) = (self.ratio(), other.ratio());
        if a.denominator == b.denominator {
            return a.numerator == b.numerator;
        }
        times(&a.numerator, &b.denominator) == times(&b.numerator, &a.denominator)
    }
}

impl Eq for Value {}

/// Ratios are not always in lowest terms, so this hashes only what cancelling cannot change: the
/// formally largest power of n.
impl Hash for Value {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match &self.0 {
            Repr::Rational(number) => number.hash(state),
            // Whether a root is multiplied out changes that power.
            Repr::Ratio(_) if self.has_root() => {}
            Repr::Ratio(ratio) => {
                ratio
                    .numerator
                    .terms()
                    .last()
                    .map(|term| &term.0.growth)
                    .hash(state);
            }
        }
    }
}

/// A value as the key of a large table. It is compared as it is written, so its hash can use all
/// of it, and equal values may be two keys.
#[derive(Clone, Debug)]
pub(crate) struct Written(pub Value);

impl PartialEq for Written {
    fn eq(&self, other: &Self) -> bool {
        self.0.0 == other.0.0
    }
}

impl Eq for Written {}

impl Hash for Written {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.0.hash(state);
    }
}

impl Default for Value {
    fn default() -> Self {
        Self::ZERO
    }
}

impl From<Rational> for Value {
    #[inline]
    fn from(number: Rational) -> Self {
        Self(Repr::Rational(number))
    }
}

impl From<i64> for Value {
    #[inline]
    fn from(number: i64) -> Self {
        Rational::from(number).into()
    }
}

impl From<Symbol> for Value {
    fn from(symbol: Symbol) -> Self {
        Polynomial::from(symbol).into()
    }
}

impl From<Polynomial> for Value {
    fn from(polynomial: Polynomial) -> Self {
        let terms = polynomial.terms().iter().map(|(product, coefficient)| {
            let runs = product.symbols().iter().dedup_with_count();
            let factors = runs.map(|(times, s)| (Base::Symbol(*s), Rational::from(times).into()));
            let monomial = Monomial {
                growth: Polynomial::ZERO,
                factors: factors.collect(),
            };
            (monomial, coefficient.clone())
        });
        Self::from_sum(terms.collect())
    }
}
