//! The exact product of graph matrices, with the norm of each term.

mod norms;
mod terms;

pub(crate) use norms::Size;
pub(crate) use terms::Terms;

use crate::language::{Definition, Diagnostic, Evaluator, Expr, Node, Scope, Text};
use crate::number::{NumberError, Point, Polynomial, Symbols};
use crate::search::arithmetic::{MayBeOpen, Regime};
use crate::shape::Shape;
use crate::shape::algebra::{Algebra, AlgebraError, Matrix};
use itertools::Itertools;
use std::collections::HashSet;

/// The most cases for one term's norm. They multiply with each independent size.
const MAX_CASES: usize = 500;

/// A product, as a sum of the matrices of proper shapes.
#[derive(Clone, Debug)]
pub(crate) struct Product {
    /// Largest first.
    pub terms: Terms,
    /// The parameters at which the terms were sorted, if the assumptions leave their order open.
    pub sorted_at: Option<Point>,
    pub symbols: Symbols,
    /// What to call some shapes, in canonical form, wherever they are shown.
    pub names: Vec<(String, Shape)>,
}

/// Norm bounds, as powers of the first parameter.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Norm {
    /// Of M_α.
    pub shape: Polynomial,
    /// Of the coefficient times M_α, unless terms of its divisor may cancel.
    pub term: Option<Polynomial>,
}

/// Why a product was not expanded.
#[derive(Debug, thiserror::Error)]
pub(crate) enum MultiplyError {
    #[error(transparent)]
    Factor(#[from] Diagnostic),
    #[error(transparent)]
    Algebra(#[from] AlgebraError),
    #[error(transparent)]
    Number(#[from] NumberError),
    #[error("the norm of a term needs more than {MAX_CASES} cases; order the sizes with --assume")]
    TooManyCases,
}

impl MayBeOpen for MultiplyError {
    fn open(&self) -> Option<&Polynomial> {
        match self {
            Self::Number(error) => error.open(),
            _ => None,
        }
    }
}

impl Product {
    pub(crate) fn name_of(&self, shape: &Shape) -> Option<&str> {
        let size = |shape: &Shape| (shape.vertex_count(), shape.edges().len());
        let mut alike = self.names.iter().filter(|own| size(&own.1) == size(shape));
        let found = alike.find(|(_, named)| *named == shape.canonical());
        found.map(|(name, _)| name.as_str())
    }
}

/// The factors of a product, and the names that their shapes were given.
pub(crate) type Factors = (Vec<Expr>, Vec<(String, Shape)>);

/// Reads factors. One that is written as `A = u | u-v | v` defines its name for those after it.
pub(crate) fn read_factors(scope: &Scope, written: &[Text]) -> Result<Factors, Diagnostic> {
    let (mut scope, (mut factors, mut names)) = (scope.clone(), Factors::default());
    let mut given = HashSet::new();
    for text in written {
        let (name, value) = text.named();
        let factor = scope.matrix(&value)?;
        if let Some(name) = name {
            let is_number = scope.symbols().find(name.as_str()).is_some();
            if is_number || !given.insert(name.as_str().to_owned()) {
                let what = if is_number { "a number" } else { "a factor" };
                let error = format!("`{}` is already {what}", name.as_str());
                let error = name.span().error(error);
                return Err(error.with_hint("give the factor another name"));
            }
            if let Node::Matrix(shape) = factor.node()
                && let Node::Shape(shape) = shape.node()
            {
                names.push((name.as_str().to_owned(), shape.canonical()));
            }
            scope.define(&[Definition { name, value }])?;
        }
        factors.push(factor);
    }
    Ok((factors, names))
}

/// Multiplies matrix expressions from left to right, in the scope's basis.
pub(crate) fn multiply(
    scope: &Scope,
    regime: &Regime,
    factors: &[Expr],
) -> Result<Product, MultiplyError> {
    crate::language::check_indices_match(factors)?;
    let evaluator = Evaluator::new(scope, regime).with_threads();
    let evaluate = |factor| {
        evaluator
            .matrix(factor, &[])
            .map_err(|error| error.explain(scope.symbols()))
    };
    let factors: Vec<Matrix> = factors.iter().map(evaluate).try_collect()?;
    expand(scope, regime, factors)
}

/// The same for matrices that are already known.
pub(crate) fn expand(
    scope: &Scope,
    regime: &Regime,
    factors: Vec<Matrix>,
) -> Result<Product, MultiplyError> {
    let algebra = Algebra::new(scope.model(), scope.basis, scope.sum_over).with_threads(true);
    let product = algebra.product(factors)?;
    let sizes = norms::Gauge { scope, regime }.measure(&product)?;
    let point = regime.point().cloned().unwrap_or_default();
    let terms = Terms::sorted(product, sizes, &point);
    Ok(Product {
        sorted_at: (!terms.is_order_settled(regime)).then_some(point),
        terms,
        symbols: scope.symbols().clone(),
        names: Vec::new(),
    })
}
