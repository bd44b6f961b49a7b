//! Graph matrices as values.

use super::{Error, Family, Product, Result, Shape, Value};
use crate::analysis::multiply::expand;
use crate::language::{Evaluator, Scope, Text, Type};
use crate::shape::algebra::{self, Algebra, AlgebraError, Matrix};
use crate::shape::{self, Side};
use itertools::Itertools;
use std::sync::{Arc, OnceLock};

/// The most factors of a product that has not been expanded.
const MAX_FACTORS: usize = 64;

/// What the matrix of a shape means.
#[derive(Clone, Debug, Default, Copy, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct Conventions {
    /// What a label on a Gaussian edge stands for
    #[cfg_attr(
        feature = "cli",
        arg(long, ignore_case = true, default_value = "monic")
    )]
    pub basis: Basis,

    /// What the matrix of a shape sums over
    #[cfg_attr(
        feature = "cli",
        arg(long, ignore_case = true, default_value = "ribbons")
    )]
    pub sum_over: SumOver,
}

/// The polynomial that a label on a Gaussian edge stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Basis {
    /// The Hermite polynomial with leading coefficient 1
    #[default]
    Monic,
    /// The same with variance 1
    Orthonormal,
}

/// What the matrix of a shape sums over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum SumOver {
    /// Each ribbon once
    #[default]
    Ribbons,
    /// Each injective map of the vertices
    Maps,
}

impl Conventions {
    fn inner(self) -> (algebra::Basis, algebra::SumOver) {
        let basis = match self.basis {
            Basis::Monic => algebra::Basis::Monic,
            Basis::Orthonormal => algebra::Basis::Orthonormal,
        };
        match self.sum_over {
            SumOver::Ribbons => (basis, algebra::SumOver::Ribbons),
            SumOver::Maps => (basis, algebra::SumOver::Maps),
        }
    }

    pub(super) fn scope(self, family: &Family) -> Scope {
        let mut scope = family.inner().scope().clone();
        (scope.basis, scope.sum_over) = self.inner();
        scope
    }
}

/// An exact linear combination of graph matrices, for all sizes at once. A clone is cheap.
///
/// A product is expanded only when its terms are needed, since its trace can be found from far fewer.
#[derive(Clone, Debug)]
pub struct GraphMatrix {
    pub(super) family: Family,
    pub(super) conventions: Conventions,
    /// There is at least one.
    factors: Vec<Arc<Matrix>>,
    expanded: Arc<OnceLock<Result<Arc<Matrix>>>>,
}

impl Family {
    /// The matrix of a shape, or the value of a matrix expression.
    pub fn matrix(&self, text: &str, conventions: Conventions) -> Result<GraphMatrix> {
        let scope = conventions.scope(self);
        let expr = scope.matrix(&Text::new("matrix", text))?;
        let matrix = Evaluator::new(&scope, self.regime()?)
            .with_threads()
            .matrix(&expr, &[]);
        let factors = vec![Arc::new(
            matrix.map_err(|error| error.explain(scope.symbols()))?,
        )];
        Ok(GraphMatrix {
            family: self.clone(),
            conventions,
            factors,
            expanded: Arc::default(),
        })
    }
}

impl GraphMatrix {
    fn algebra(&self) -> Algebra<'_> {
        let (basis, sum_over) = self.conventions.inner();
        Algebra::new(self.family.inner().model(), basis, sum_over).with_threads(true)
    }

    fn product_of(&self, factors: Vec<Arc<Matrix>>) -> Self {
        Self {
            family: self.family.clone(),
            conventions: self.conventions,
            factors,
            expanded: Arc::default(),
        }
    }

    fn like(&self, matrix: Result<Matrix, AlgebraError>) -> Result<Self> {
        Ok(self.product_of(vec![Arc::new(matrix.map_err(Error::new)?)]))
    }

    fn plain_factors(&self) -> Vec<Matrix> {
        self.factors
            .iter()
            .map(|factor| Matrix::clone(factor))
            .collect()
    }

    pub(super) fn expanded(&self) -> Result<Arc<Matrix>> {
        let expand = || match &self.factors[..] {
            [only] => Ok(only.clone()),
            _ => self
                .algebra()
                .product(self.plain_factors())
                .map(Arc::new)
                .map_err(Error::new),
        };
        self.expanded.get_or_init(expand).clone()
    }

    fn refuse_unlike(&self, other: &Self) -> Result<()> {
        match self.family.is(&other.family) && self.conventions == other.conventions {
            true => Ok(()),
            false => Err(Error::new(
                "these two matrices have different families or conventions",
            )),
        }
    }

    fn both(&self, other: &Self) -> Result<[Arc<Matrix>; 2]> {
        self.refuse_unlike(other)?;
        Ok([self.expanded()?, other.expanded()?])
    }

    pub fn plus(&self, other: &Self) -> Result<Self> {
        self.both(other).and_then(|[a, b]| self.like(a.add(&b)))
    }

    pub fn minus(&self, other: &Self) -> Result<Self> {
        self.both(other).and_then(|[a, b]| self.like(a.sub(&b)))
    }

    /// The multiple by a numerical expression, such as `-1` or `1/sqrt(n)`.
    pub fn scaled(&self, scalar: &str) -> Result<Self> {
        let scope = self.family.inner().scope();
        let expr = scope
            .expression(&Text::new("scalar", scalar), &[])?
            .expect(Type::Number)?;
        let value = Evaluator::new(scope, self.family.regime()?).number(&expr, &[]);
        let value = value.map_err(|error| error.explain(scope.symbols()))?;
        let mut factors = self.factors.clone();
        factors[0] = Arc::new(factors[0].scale(&value).map_err(Error::new)?);
        Ok(self.product_of(factors))
    }

    /// The matrix product. It is an error if it is 0 only because no index matches.
    pub fn times(&self, other: &Self) -> Result<Self> {
        self.refuse_unlike(other)?;
        let sides = |matrix: &Matrix, side: fn(&shape::Shape) -> Side| {
            let places = 0..matrix.coefficients().len();
            places
                .map(|place| side(&matrix.shape(place)))
                .unique()
                .collect_vec()
        };
        let columns = sides(&self.factors[self.factors.len() - 1], |shape| {
            shape.right().side()
        });
        let rows = sides(&other.factors[0], |shape| shape.left().side());
        if !rows.is_empty() && !columns.is_empty() && !rows.iter().any(|row| columns.contains(row))
        {
            return Err(Error::new("the rows of the second matrix match no columns of the first, so the product is 0")
                .with_hint("V of one shape and U of the next must agree in size, types and powers; is a transpose missing?"));
        }
        Ok(
            self.product_of(match self.factors.len() + other.factors.len() {
                ..=MAX_FACTORS => [&self.factors[..], &other.factors].concat(),
                _ => self.both(other)?.into(),
            }),
        )
    }

    pub fn power(&self, exponent: usize) -> Result<Self> {
        if !(1..=MAX_FACTORS).contains(&exponent) {
            return Err(Error::new(format!(
                "the power of a matrix is a whole number from 1 to {MAX_FACTORS}"
            )));
        }
        (1..exponent).try_fold(self.clone(), |power, _| power.times(self))
    }

    /// The entrywise product.
    pub fn hadamard(&self, other: &Self) -> Result<Self> {
        self.both(other)
            .and_then(|[a, b]| self.like(self.algebra().hadamard(&a, &b)))
    }

    pub fn transpose(&self) -> Self {
        let factors = self.factors.iter().rev();
        self.product_of(factors.map(|factor| Arc::new(factor.transpose())).collect())
    }

    /// The expected matrix, under the null input.
    pub fn expectation(&self) -> Result<Self> {
        self.like(self.algebra().expectation(&self.plain_factors()))
    }

    /// The expected trace, under the null input.
    pub fn trace(&self) -> Result<Value> {
        let trace = self
            .algebra()
            .trace(&self.plain_factors())
            .map_err(Error::new)?;
        let family = self.family.inner();
        Ok(Value(family.model().formula(family.symbols(), &trace)))
    }

    /// Each proper shape, in canonical form, with its coefficient, which is not 0.
    pub fn terms(&self) -> Result<Vec<(Shape, Value)>> {
        let (matrix, symbols) = (self.expanded()?, self.family.inner().symbols());
        let terms = matrix.coefficients().enumerate();
        let term = |(place, value)| {
            (
                Shape::new(&self.family, matrix.shape(place)),
                Value(self.family.inner().model().formula(symbols, value)),
            )
        };
        Ok(terms.map(term).collect())
    }

    /// Whether the two are the same matrix at all sizes.
    pub fn equals(&self, other: &Self) -> Result<bool> {
        self.both(other).map(|[a, b]| a == b)
    }

    /// The terms with their norms, as `multiply` gives them. This is what is written or shown.
    pub fn expansion(&self) -> Result<Product> {
        let (scope, matrix) = (
            self.conventions.scope(&self.family),
            Matrix::clone(&*self.expanded()?),
        );
        let expanded = expand(&scope, self.family.regime()?, vec![matrix])?;
        Ok(Product {
            scope,
            factors: Vec::new(),
            expanded,
        })
    }
}
