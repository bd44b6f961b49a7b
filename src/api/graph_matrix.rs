//! Graph matrices as values.

use super::{Error, Family, Product, Result, Shape, Value};
use crate::analysis::multiply::expand;
use crate::language::{Evaluator, Scope, Text, Type};
use crate::shape::algebra::{Algebra, AlgebraError, Basis, Matrix, SumOver};
use crate::shape::{self, Index};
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

impl Conventions {
    pub(super) fn scope(self, family: &Family) -> Scope {
        let mut scope = family.inner().scope().clone();
        (scope.basis, scope.sum_over) = (self.basis, self.sum_over);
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
        let matrix = matrix.map_err(|error| error.explain(scope.symbols()))?;
        Ok(GraphMatrix {
            family: self.clone(),
            conventions,
            factors: vec![Arc::new(matrix)],
            expanded: Arc::default(),
        })
    }
}

fn shared(matrix: Result<Matrix, AlgebraError>) -> Result<Arc<Matrix>> {
    matrix.map(Arc::new).map_err(Error::new)
}

impl GraphMatrix {
    fn algebra(&self) -> Algebra<'_> {
        let Conventions { basis, sum_over } = self.conventions;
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
        Ok(self.product_of(vec![shared(matrix)?]))
    }

    fn plain_factors(&self) -> Vec<Matrix> {
        self.factors.iter().map(|own| Matrix::clone(own)).collect()
    }

    pub(super) fn expanded(&self) -> Result<Arc<Matrix>> {
        let expand = || match &self.factors[..] {
            [only] => Ok(only.clone()),
            _ => shared(self.algebra().product(self.plain_factors())),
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
        factors[0] = shared(factors[0].scale(&value))?;
        Ok(self.product_of(factors))
    }

    /// The matrix product. It is an error if it is 0 only because no index matches.
    pub fn times(&self, other: &Self) -> Result<Self> {
        self.refuse_unlike(other)?;
        let sides = |matrix: &Matrix, index: fn(&shape::Shape) -> &Index| {
            let places = 0..matrix.coefficients().len();
            let sides = places.map(|place| index(&matrix.shape(place)).side());
            sides.unique().collect_vec()
        };
        let columns = sides(&self.factors[self.factors.len() - 1], shape::Shape::right);
        let rows = sides(&other.factors[0], shape::Shape::left);
        if !rows.is_empty() && !columns.is_empty() && !rows.iter().any(|row| columns.contains(row))
        {
            return Err(Error::new("the rows of the second matrix match no columns of the first, so the product is 0")
                .with_hint("V of one shape and U of the next must agree in size, types and powers; is a transpose missing?"));
        }
        let factors = match self.factors.len() + other.factors.len() {
            ..=MAX_FACTORS => [&self.factors[..], &other.factors].concat(),
            _ => self.both(other)?.into(),
        };
        Ok(self.product_of(factors))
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
        let trace = self.algebra().trace(&self.plain_factors());
        let trace = trace.map_err(Error::new)?;
        Ok(Value(self.family.inner().scope().exact(&trace)))
    }

    /// Each proper shape, in canonical form, with its coefficient, which is not 0.
    pub fn terms(&self) -> Result<Vec<(Shape, Value)>> {
        let (matrix, scope) = (self.expanded()?, self.family.inner().scope());
        let terms = matrix.coefficients().enumerate();
        let shape = |place| Shape::new(&self.family, matrix.shape(place));
        let term = |(place, value)| (shape(place), Value(scope.exact(value)));
        Ok(terms.map(term).collect())
    }

    /// Whether the two are the same matrix at all sizes.
    pub fn equals(&self, other: &Self) -> Result<bool> {
        self.both(other).map(|[a, b]| a == b)
    }

    /// The terms with their norms, as `multiply` gives them. This is what is written or shown.
    pub fn expansion(&self) -> Result<Product> {
        let scope = self.conventions.scope(&self.family);
        let matrix = Matrix::clone(&*self.expanded()?);
        let expanded = expand(&scope, self.family.regime()?, vec![matrix])?;
        Ok(Product {
            scope,
            factors: Vec::new(),
            expanded,
        })
    }
}
