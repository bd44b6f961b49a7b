//! The norm of each term of a product, in one case of the assumptions.

use super::Norm;
use super::numbered::Numbered;
use crate::number::{NumberError, Order, Polynomial, Rational, Symbol, Value, Written};
use crate::shape::algebra::Matrix;
use crate::shape::{Edge, KindId, Model, TypeCounts, Weights};
use itertools::Itertools;
use rustc_hash::FxHashMap;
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
    skews: &'a [(Symbol, KindId)],
    coefficients: Numbered<Written>,
    /// For each term, the first whose outline is the same in every case.
    leaders: OnceLock<Numbered<usize>>,
}

impl<'a> Gauge<'a> {
    pub fn new(product: &'a Matrix, model: &'a Model, skews: &'a [(Symbol, KindId)]) -> Self {
        let all = product.coefficients();
        Self {
            product,
            model,
            skews,
            coefficients: Numbered::of_each(all.len(), |place| Written(all[place].clone())),
            leaders: OnceLock::new(),
        }
    }

    pub fn measure(&self, order: &dyn Order) -> Result<Numbered<Measure>, NumberError> {
        let weights = Weights::new(self.model, order);
        let skews = skew_growths(self.model, self.skews, order)?;
        let is_biased = skews.values().any(|growth| !growth.is_zero());
        let outlines = self.outlines(is_biased, &weights, order)?;
        let Numbered { distinct, numbers } = &self.coefficients;
        let growths =
            Numbered::try_each(distinct.len(), |c| growth(&distinct[c].0, &skews, order))?;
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
        let is_skewed = |edge: &Edge| self.skews.iter().any(|&(_, kind)| kind == edge.kind());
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
}

/// The power of n in each skew.
fn skew_growths(
    model: &Model,
    skews: &[(Symbol, KindId)],
    order: &dyn Order,
) -> Result<FxHashMap<Symbol, Polynomial>, NumberError> {
    let growth = |&(symbol, kind): &(Symbol, KindId)| match model.kinds[kind].input.bias(order) {
        // Only a constant p grows as 1 does.
        Err(NumberError::Tie) => Ok((symbol, Polynomial::ZERO)),
        bias => Ok((symbol, bias?.scaled(&Rational::HALF))),
    };
    skews.iter().map(growth).collect()
}

/// The power of n in the largest monomial: a bound that needs the sign of no constant.
fn growth(
    value: &Value,
    skews: &FxHashMap<Symbol, Polynomial>,
    order: &dyn Order,
) -> Result<Polynomial, NumberError> {
    let exponents = value.numerator_growths(|symbol| skews.get(&symbol).cloned());
    let above = (exponents.into_iter().map(Value::power_of_n))
        .sum::<Value>()
        .growth(order)?;
    let below = value.fraction().1.without_factors()?.growth(order)?;
    Ok(above.unwrap_or_default() - below.unwrap_or_default())
}
