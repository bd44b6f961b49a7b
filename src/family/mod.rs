//! Family files and lemma files, pseudo-calibration, and product form.

pub(crate) mod product;

mod assumption;
mod existence;
mod facts;
mod files;
mod lemma;
mod model;
mod overrides;
mod planted;
mod read;
mod toml;

pub(crate) use assumption::{Assumption, Excess, Origin, meets};
pub(crate) use existence::{MEAN_IN_RANGE, WHOLE_COUNT};
pub(crate) use files::{built_in_families, built_in_family, built_in_rules, read_file, read_text};
pub(crate) use lemma::{Expectation, Inputs, Lemma, LemmaFile};
pub use overrides::Overrides;
pub(crate) use planted::Planted;

use crate::kernel::matrix::Condition;
use crate::language::{
    Binding, COEFFICIENT, Diagnostic, EvalError, Evaluator, Expr, Failure, Scope, Source, Span,
};
use crate::number::{Constraint, NoAssumptions, Order, Point, Symbols, Value};
use crate::shape::{Model, Shape, ShapeError};
use itertools::Itertools;
use std::sync::Arc;

/// A model with its parameters and assumptions, and perhaps a coefficient λ for each shape.
#[derive(Clone, Debug)]
pub(crate) struct Family {
    title: Option<String>,
    scope: Scope,
    assumptions: Vec<Assumption>,
    formula: Option<Expr>,
    planted: Option<Planted>,
    lambda: Option<Expr>,
    /// The sums in the model's numbers and in λ that are the same for every shape.
    sums: Vec<Expr>,
    /// The numbers that describe the model and its coefficient.
    numbers: Vec<Expr>,
    is_connected: bool,
    counting: Arc<product::CountingFacts>,
    source: Arc<Source>,
    identity: serde_json::Value,
}

impl Family {
    /// Reads the family file at the path `name`, or else the built-in family of that name.
    pub(crate) fn load(name: &str, overrides: &Overrides) -> Result<Self, Diagnostic> {
        Self::read_alone(&files::Home::working_folder().family(name)?, overrides)
    }

    /// Reads the text of a family file, which errors call `name`.
    pub(crate) fn parse(name: &str, text: &str, overrides: &Overrides) -> Result<Self, Diagnostic> {
        Self::read_alone(&Source::new(name, text), overrides)
    }

    /// Simple graphs on `n` vertices, with ±1 input and no coefficient.
    pub(crate) fn simple_graphs(overrides: &Overrides) -> Result<Self, Diagnostic> {
        Self::read_alone(&files::simple_graphs(), overrides)
    }

    /// This family with λ = 0 on the shapes that have a floating component.
    pub(crate) fn connected(mut self) -> Self {
        if let Some(lambda) = self.lambda.take_if(|_| !self.is_connected) {
            let lambda = lambda.unless_floating();
            self.scope.name_expr(COEFFICIENT, lambda.clone());
            self.lambda = Some(lambda);
        }
        self.is_connected = true;
        self
    }

    pub(crate) fn is_connected(&self) -> bool {
        self.is_connected
    }

    /// The file's `name`, or else what the family was loaded as.
    pub(crate) fn title(&self) -> &str {
        self.title.as_deref().unwrap_or(self.source.name())
    }

    /// The file as it was read.
    pub(crate) fn source(&self) -> &Source {
        &self.source
    }

    /// What the file says and what was changed in it, apart from its title, layout and comments.
    ///
    /// Two families with one identity are the same. Certificates hold it, so its form is fixed.
    pub(crate) fn identity(&self) -> serde_json::Value {
        self.identity.clone()
    }

    /// What reads expressions and shapes in this family's terms.
    pub(crate) fn scope(&self) -> &Scope {
        &self.scope
    }

    pub(crate) fn symbols(&self) -> &Symbols {
        self.scope.symbols()
    }

    pub(crate) fn model(&self) -> &Model {
        self.scope.model()
    }

    /// One for each comparison, in the order of their [`Origin`].
    ///
    /// They may contradict one another.
    pub(crate) fn assumptions(&self) -> &[Assumption] {
        &self.assumptions
    }

    /// All that the assumptions say about exponents and constants.
    pub(crate) fn constraints(&self) -> Vec<Constraint> {
        self.assumptions
            .iter()
            .flat_map(|assumption| assumption.constraints.clone())
            .collect()
    }

    /// Whether a point meets every assumption as it is written, constant factors included.
    pub(crate) fn admits(&self, point: &Point) -> bool {
        let mut factors = point.factors();
        factors.all(|(symbol, factor)| self.symbols().is_log(symbol) && factor.is_factor())
            && meets(&self.scope, &self.assumptions, point)
    }

    /// Whether a point's factors lie in the ranges that the symbols rest on, as a point must at which
    /// a reading is tested. It may still break other assumptions.
    pub(crate) fn is_in_range(&self, point: &Point) -> bool {
        let implied = self.assumptions.iter();
        meets(
            &self.scope,
            implied.filter(|own| own.origin == Origin::Implied),
            point,
        )
    }

    /// The sums in the model or in λ that are 0 at a point, as functions of the parameters.
    pub(crate) fn vanishing_sums(&self, point: &Point) -> Vec<Value> {
        let [at_point, anywhere] =
            [point as &dyn Order, &NoAssumptions].map(|order| Evaluator::new(&self.scope, order));
        let sums = self.sums.iter();
        let zeros = sums.filter(|sum| at_point.number(sum, &[]).is_ok_and(|sum| sum.is_zero()));
        zeros
            .filter_map(|sum| anywhere.number(sum, &[]).ok())
            .collect()
    }

    /// The sums in the model or in λ whose terms may cancel, so that their powers of n are not known.
    pub(crate) fn cancelling_sums(&self) -> Vec<&Expr> {
        let facts = facts::Facts::new(self.constraints());
        let evaluator = Evaluator::new(&self.scope, &facts);
        let may_cancel = |value: Value| {
            let terms = value.numerator_by_monomial().into_iter();
            let signs = terms.filter_map(|(coefficient, _)| coefficient.sign(&facts).ok());
            !{ signs }.all_equal() && value.sign(&facts).is_err()
        };
        let sums = self.sums.iter().unique();
        sums.filter(|sum| evaluator.number(sum, &[]).is_ok_and(may_cancel))
            .collect()
    }

    /// The file's `coefficient`: a number, about the shape that is variable 0.
    pub(crate) fn formula(&self) -> Option<&Expr> {
        self.formula.as_ref()
    }

    /// The planted distribution, if the file gives priors and signals.
    pub(crate) fn planted(&self) -> Option<&Planted> {
        self.planted.as_ref()
    }

    /// λ: the file's formula, or else the pseudo-calibrated one, perhaps truncated. A mere model has none.
    pub(crate) fn lambda(&self) -> Result<&Expr, Diagnostic> {
        self.lambda.as_ref().ok_or_else(|| {
            Diagnostic::new(format!("{} is only a model: it gives shapes no coefficient", self.source.name()))
                .with_hint("add a `coefficient`, or a `prior` to each vertex type and a `signal` to each edge kind")
        })
    }

    /// λ of one shape. For many shapes, evaluate [`Family::lambda`] with one [`Evaluator`].
    pub(crate) fn coefficient(&self, shape: &Shape, order: &dyn Order) -> Result<Value, EvalError> {
        let absent = |_| EvalError::new(Failure::NoCoefficient, &Span::new(&self.source, 0..0));
        Evaluator::new(&self.scope, order)
            .number(self.lambda().map_err(absent)?, &[Binding::Shape(shape)])
    }
}

/// A family's λ under one order of the parameters.
pub(crate) struct Coefficients<'a> {
    pub evaluator: Evaluator<'a>,
    pub lambda: &'a Expr,
}

impl Coefficients<'_> {
    pub(crate) fn of(&self, shape: &Shape) -> Result<Value, EvalError> {
        self.evaluator.number(self.lambda, &[Binding::Shape(shape)])
    }

    /// H_U, H_τ or H^γ on some left shapes whose V are equivalent.
    pub(crate) fn matrix(
        &self,
        condition: &Condition,
        rows: &[Shape],
    ) -> Result<Vec<Vec<Value>>, EvalError> {
        let located = |error: ShapeError| EvalError::new(error.into(), self.lambda.span());
        condition.matrix(rows, |shape| self.of(&shape.map_err(located)?))
    }
}
