//! All about one shape.

mod cases;
mod proof;

pub(crate) use proof::prove_minimum;

pub(crate) use cases::{by_separator, too_many_cases};

use crate::family::Family;
use crate::kernel::arithmetic::Case;
use crate::number::{NumberError, Order, Polynomial, Rational};
use crate::search::arithmetic::Regime;
use crate::shape::{
    BiasedNorm, Class, Decomposition, Model, NamedShape, Shape, TypeCounts, Weights,
};
use num_bigint::BigUint;

/// What [`describe`] finds.
#[derive(Clone, Debug)]
pub(crate) struct Description {
    pub shape: NamedShape,
    pub canonical: Shape,
    pub automorphisms: BigUint,
    /// The exact power of log n in the expected norm, as cited.
    pub log_exponent: Cited<Rational>,
    /// One case, unless the assumptions leave open a comparison that matters. There are none if
    /// they would be too many, and then there is a `maximum`.
    pub cases: Vec<Case<Structure>>,
    /// The norm bound for all cases at once, if it differs between them and the input is not sparse.
    pub maximum: Option<Maximum>,
}

/// n^`common`, times the largest power of n in each of `choices`.
#[derive(Clone, Debug)]
pub(crate) struct Maximum {
    pub common: Polynomial,
    pub choices: Vec<Vec<Polynomial>>,
}

impl Maximum {
    fn new(shape: &Shape, weights: &Weights) -> Option<Self> {
        let shape = shape.without_repeated_edges();
        let half = |counts: &TypeCounts| weights.weight(counts).scaled(&Rational::HALF);
        let mut common = half(&shape.counts(shape.vertices() - shape.shared()))
            + half(&shape.counts(shape.isolated()));
        let mut choices = Vec::new();
        for contenders in cases::contenders(&shape, weights)? {
            match &contenders[..] {
                [only] => common -= half(only),
                _ => choices.push(contenders.iter().map(|counts| -half(counts)).collect()),
            }
        }
        (!choices.is_empty()).then_some(Self { common, choices })
    }
}

/// A quantity given by a result from outside the papers.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Cited<T> {
    Known(T),
    /// The result does not speak of this shape.
    OutOfScope,
    /// The shape has too many separators to try.
    TooLarge,
}

impl<T> Cited<T> {
    fn new(result: Result<Option<T>, NumberError>) -> Result<Self, NumberError> {
        match result {
            Err(NumberError::TooLarge(_)) => Ok(Self::TooLarge),
            result => Ok(result?.map_or(Self::OutOfScope, Self::Known)),
        }
    }

    pub(crate) fn known(&self) -> Option<&T> {
        match self {
            Self::Known(value) => Some(value),
            _ => None,
        }
    }
}

/// What depends on the order of the weights.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Structure {
    pub parts: Decomposition<NamedShape>,
    pub classes: Vec<Class>,
    /// The power of n in the norm bound for ±1, Gaussian and constant-p input.
    pub norm: Polynomial,
    /// The bound that holds instead, if some edge's input is far from balanced.
    pub biased_norm: Option<Cited<BiasedNorm>>,
}

impl Structure {
    fn new(named: &NamedShape, model: &Model, order: &dyn Order) -> Result<Self, NumberError> {
        let (shape, weights) = (&named.shape, Weights::new(model, order));
        let mut classes = Vec::new();
        for class in Class::ALL {
            classes.extend(class.contains(shape, &weights)?.then_some(class));
        }
        let biased_norm = || Cited::new(shape.biased_norm(model, &weights));
        Ok(Self {
            parts: named.decompose(&weights)?,
            classes,
            norm: shape.norm_exponent(&weights)?,
            biased_norm: shape
                .is_biased(model, order)?
                .then(biased_norm)
                .transpose()?,
        })
    }

    /// The power of n in the bound that holds for this input, if one is known.
    pub(crate) fn bound(&self) -> Option<&Polynomial> {
        match &self.biased_norm {
            None => Some(&self.norm),
            Some(biased) => biased.known().map(|biased| &biased.exponent),
        }
    }
}

/// A shape's canonical form, automorphisms, separators, parts and norm bounds.
pub(crate) fn describe(
    family: &Family,
    regime: &Regime,
    shape: NamedShape,
) -> Result<Description, NumberError> {
    let model = family.model();
    let (canonical, automorphisms) = shape.shape.canonical_form();
    let is_balanced = shape.shape.is_biased(model, regime) == Ok(false);
    let maximum = is_balanced
        .then(|| Maximum::new(&shape.shape, &Weights::new(model, regime)))
        .flatten();
    let structure = |case: &Regime| Structure::new(&shape, model, case);
    let cases = match by_separator(&shape.shape, model, regime, &structure) {
        Some(cases) => cases?,
        None if maximum.is_some() => Vec::new(),
        None => regime.merged_cases(structure)?,
    };
    Ok(Description {
        canonical,
        automorphisms,
        log_exponent: Cited::new(shape.shape.log_exponent(model))?,
        cases,
        maximum,
        shape,
    })
}
