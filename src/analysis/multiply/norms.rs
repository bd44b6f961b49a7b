//! The norm of each term of a product, in one case of the assumptions.

use super::Norm;
use super::numbered::Numbered;
use crate::language::Scope;
use crate::number::{NumberError, Order, Polynomial, Rational, Symbols, Value, Written};
use crate::shape::algebra::Matrix;
use crate::shape::{Edge, Input, Model, TypeCounts, Weights};
use itertools::Itertools;
use std::sync::OnceLock;

/// All that is printed of a term, or that it is sorted by, apart from its shape.
pub(super) struct Measure {
    pub coefficient: Value,
    pub norm: Norm,
    pub vertices: usize,
    pub labels: u64,
}

/// What settles the norm of a shape's matrix.
#[derive(PartialEq, Eq, Hash)]
enum Bound {
    /// Their weight is twice the exponent.
    Counts(TypeCounts),
    Biased(Polynomial),
}

/// A shape's bound, its number of vertices and its total label.
type Outline = (Bound, usize, u64);

/// Measures the terms of a product, and keeps what no case has a say in.
pub(super) struct Gauge<'a> {
    product: &'a Matrix,
    model: &'a Model,
    symbols: &'a Symbols,
    coefficients: Numbered<Written>,
    /// For each term, the first whose outline is the same in every case.
    leaders: OnceLock<Numbered<usize>>,
}

impl<'a> Gauge<'a> {
    pub(crate) fn new(product: &'a Matrix, scope: &'a Scope) -> Self {
        let all = product.coefficients();
        Self {
            product,
            model: scope.model(),
            symbols: scope.symbols(),
            coefficients: Numbered::of_each(all.len(), |place| Written(all[place].clone())),
            leaders: OnceLock::new(),
        }
    }

    pub(crate) fn measure(&self, order: &dyn Order) -> Result<Numbered<Measure>, NumberError> {
        let weights = Weights::new(self.model, order);
        let mut is_biased = false;
        for kind in 0..self.model.kinds.len() {
            is_biased |= !self.model.sparsity(kind, order)?.is_zero();
        }
        let outlines = self.outlines(is_biased, &weights, order)?;
        let Numbered { distinct, numbers } = &self.coefficients;
        let growths = Numbered::try_each(distinct.len(), |c| self.growth(&distinct[c].0, order))?;
        let pairs = Numbered::of_each(numbers.len(), |term| {
            (numbers[term], outlines.numbers[term])
        });
        Ok(pairs.map(|(coefficient, outline)| {
            let (bound, vertices, labels) = &outlines.distinct[outline as usize];
            let shape = match bound {
                Bound::Counts(counts) => weights.weight(counts).scaled(&Rational::HALF),
                Bound::Biased(exponent) => exponent.clone(),
            };
            let term = growths.get(coefficient as usize) + &shape;
            Measure {
                coefficient: distinct[coefficient as usize].0.clone(),
                norm: Norm { shape, term },
                vertices: *vertices,
                labels: *labels,
            }
        }))
    }

    fn outlines(
        &self,
        is_biased: bool,
        weights: &Weights,
        order: &dyn Order,
    ) -> Result<Numbered<Outline>, NumberError> {
        let outline = |place| {
            let shape = self.product.shape(place);
            let biased = match is_biased && shape.is_biased(self.model, order)? {
                true => shape.biased_norm(self.model, weights)?,
                false => None,
            };
            let bound = match biased {
                Some(biased) => Bound::Biased(biased.exponent),
                None => Bound::Counts(shape.norm_counts(weights)?),
            };
            Ok((bound, shape.vertex_count(), shape.labels()))
        };
        if !is_biased {
            return Numbered::try_each(self.product.coefficients().len(), outline);
        }
        // The p-biased bound tries every separator, and needs many cases.
        let Numbered { distinct, numbers } = self.leaders.get_or_init(|| self.find_leaders());
        let outlines = Numbered::try_each(distinct.len(), |leader| outline(distinct[leader]))?;
        let numbers = numbers.iter().map(|&n| outlines.numbers[n as usize]);
        Ok(Numbered {
            numbers: numbers.collect(),
            distinct: outlines.distinct,
        })
    }

    fn find_leaders(&self) -> Numbered<usize> {
        let is_skewed =
            |edge: &Edge| matches!(self.model.kinds[edge.kind()].input, Input::Bernoulli(_));
        // A term that is never biased, or that has too many separators, stands alone.
        let profiles = Numbered::of_each(self.product.coefficients().len(), |place| {
            let shape = self.product.shape(place);
            let profile =
                (shape.edges().iter().any(is_skewed)).then(|| shape.norm_profile(self.model).ok());
            (profile.flatten().map(|p| (p, shape.labels()))).ok_or(place)
        });
        let numbers = profiles.numbers;
        Numbered {
            distinct: (0..numbers.len()).unique_by(|&t| numbers[t]).collect(),
            numbers,
        }
    }

    /// The power of n in a coefficient. Where that depends on the sign of a constant, or on what
    /// cancels, it is the power in the largest monomial, which is a bound.
    fn growth(&self, value: &Value, order: &dyn Order) -> Result<Polynomial, NumberError> {
        match value.growth(order) {
            Ok(Some(growth)) => return Ok(growth),
            Err(NumberError::Open(on)) if self.symbols.has_log(&on) => {
                return Err(NumberError::Open(on));
            }
            _ => {}
        }
        let value = match value.with_bounded_roots(order) {
            Err(NumberError::Tie) => return self.growth_by_variances(value, order),
            value => value?,
        };
        let powers = value.numerator_by_growth().into_iter();
        let above = powers
            .map(|(power, _)| Value::power_of_n(power))
            .sum::<Value>();
        let below = value.fraction().1.without_factors()?;
        Ok(above.growth(order)?.unwrap_or_default() - below.growth(order)?.unwrap_or_default())
    }

    /// The same bound for a coefficient that divides by √(1 − p), where p may be near 1.
    fn growth_by_variances(
        &self,
        value: &Value,
        order: &dyn Order,
    ) -> Result<Polynomial, NumberError> {
        let expansions = self.model.bits()?.into_iter();
        let mut expansions =
            expansions.filter_map(|(kind, bit)| Some((kind, bit.expansion(value)?)));
        let (kind, terms) = expansions
            .find(|(_, terms)| terms.keys().any(|power| *power > 0))
            .ok_or(NumberError::Tie)?;
        let (sparsity, mut total) = (self.model.sparsity(kind, order)?, Value::ZERO);
        for (power, rest) in terms {
            let own = sparsity.scaled(&Rational::new(power, 2));
            total += Value::power_of_n(own + self.growth(&rest, order)?);
        }
        Ok(total.growth(order)?.unwrap_or_default())
    }
}
