//! The norm of each term of a product, in one case of the assumptions.

use super::Norm;
use super::numbered::Numbered;
use crate::number::{
    ExactPowers, NumberError, Order, Polynomial, Rational, Symbol, Value, Written,
};
use crate::shape::algebra::Matrix;
use crate::shape::{KindId, Model, Shape, TypeCounts, Weights};
use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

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

pub(super) fn measure(
    product: &Matrix,
    model: &Model,
    skews: &[(Symbol, KindId)],
    order: &dyn Order,
) -> Result<Numbered<Measure>, NumberError> {
    let weights = Weights::new(model, order);
    let skew_growths = skew_growths(model, skews, order)?;
    let bound = |shape: &Shape| {
        // A p that is not constant has no exact skew.
        if !skews.is_empty()
            && shape.is_biased(model, order)?
            && let Some(biased) = shape.biased_norm(model, &weights)?
        {
            return Ok(Bound::Biased(biased.exponent));
        }
        shape.norm_counts(&weights).map(Bound::Counts)
    };
    let coefficients = product.coefficients();
    let Numbered { distinct, numbers } = Numbered::make(coefficients.len(), |place| {
        let (shape, coefficient) = (product.shape(place), Written(coefficients[place].clone()));
        Ok::<_, NumberError>((
            coefficient,
            bound(&shape)?,
            shape.vertex_count(),
            shape.labels(),
        ))
    })?;
    let measure = |(Written(coefficient), bound, vertices, labels)| {
        let shape = match bound {
            Bound::Counts(counts) => weights.weight(&counts).scaled(&Rational::HALF),
            Bound::Biased(exponent) => exponent,
        };
        let term = growth(&coefficient, &skew_growths, order)? + &shape;
        Ok::<_, NumberError>(Measure {
            coefficient,
            norm: Norm { shape, term },
            vertices,
            labels,
        })
    };
    let measures: Vec<_> = distinct.into_par_iter().map(measure).collect();
    Ok(Numbered {
        distinct: measures.into_iter().try_collect()?,
        numbers,
    })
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
    let below = value.fraction().1.growth(&ExactPowers(order))?;
    Ok(above.unwrap_or_default() - below.unwrap_or_default())
}
