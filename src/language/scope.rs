//! Everything that gives an expression its meaning.

use super::names::{Definition, Names, as_shape, may_be_shape, parse_value};
use super::resolve::Resolver;
use super::syntax::Syntax;
use super::{Diagnostic, Evaluator, Expr, Function, Node, SetName, Text, Type, Variable};
use crate::number::{NoAssumptions, NumberError, Order, Symbols, Value};
use crate::shape::algebra::{Basis, SumOver};
use crate::shape::{Model, NamedShape, NotationError, Shape, Side};
use std::fmt;
use std::sync::Arc;

/// A family's symbols, model and `[let]` names.
#[derive(Clone, Debug)]
pub(crate) struct Scope {
    /// What `M(a)` means.
    pub basis: Basis,
    pub sum_over: SumOver,
    symbols: Symbols,
    model: Model,
    /// False while a family's model is being read, when no shape can be written yet.
    has_model: bool,
    names: Names,
    planted_mean: Option<PlantedMean>,
}

type Mean = dyn Fn(&Scope, &Shape, &dyn Order) -> Result<Value, NumberError> + Send + Sync;

/// What works out [`Node::PlantedMean`].
#[derive(Clone)]
struct PlantedMean(Arc<Mean>);

impl fmt::Debug for PlantedMean {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("PlantedMean")
    }
}

impl Scope {
    /// A scope with no model yet. `parameters` is not empty, and no name repeats.
    pub(crate) fn new(parameters: &[Text], constants: &[Text]) -> Self {
        let strings = |names: &[Text]| names.iter().map(|name| name.as_str().to_owned()).collect();
        let symbols = Symbols::new(strings(parameters), strings(constants));
        let mut names = Names::default();
        for name in parameters.iter().chain(constants) {
            let Some(symbol) = symbols.find(name.as_str()) else {
                continue;
            };
            let node = if symbols.is_log(symbol) {
                Node::Parameter(symbol)
            } else {
                Node::Constant(symbol)
            };
            names.insert(name.as_str(), name.span().expr(node));
        }
        Self {
            basis: Basis::default(),
            sum_over: SumOver::default(),
            symbols,
            model: Model::simple_graphs(Value::power_of_n(1.into()), 1.into()),
            has_model: false,
            planted_mean: None,
            names,
        }
    }

    pub(crate) fn symbols(&self) -> &Symbols {
        &self.symbols
    }

    pub(crate) fn symbols_mut(&mut self) -> &mut Symbols {
        &mut self.symbols
    }

    pub(crate) fn model(&self) -> &Model {
        &self.model
    }

    /// Reads an expression of any type, which may mention `variables`.
    pub(crate) fn expression(
        &self,
        text: &Text,
        variables: &[Variable],
    ) -> Result<Expr, Diagnostic> {
        let defined = |name: &str| {
            self.names.get(name).is_some() || variables.iter().any(|variable| variable.name == name)
        };
        self.resolve(&parse_value(text, defined)?, variables)
    }

    /// Reads an expression of any type about one shape, which is variable 0.
    pub(crate) fn column(&self, text: &Text) -> Result<Expr, Diagnostic> {
        self.expression(text, &[Variable::implicit()])
    }

    /// Reads a condition on one shape, which is variable 0.
    pub(crate) fn filter(&self, text: &Text) -> Result<Expr, Diagnostic> {
        self.column(text)?.expect(Type::Truth)
    }

    /// Reads a matrix expression. A shape, with or without quotes, stands for its matrix.
    pub(crate) fn matrix(&self, text: &Text) -> Result<Expr, Diagnostic> {
        let expr = if may_be_shape(text) {
            self.resolve(&as_shape(text), &[])?
        } else {
            self.expression(text, &[])?
        };
        match expr.ty() {
            Type::Shape => Ok(text.span().expr(Node::Matrix(expr))),
            _ => expr.expect(Type::Matrix),
        }
    }

    /// Reads a shape in its notation.
    pub(crate) fn shape(&self, text: &Text) -> Result<NamedShape, Diagnostic> {
        read_shape(&self.model, text)
    }

    /// Reads a size, or one side of a shape.
    pub(crate) fn side(&self, text: &Text) -> Result<Side, Diagnostic> {
        read_side(&self.model, text)
    }

    /// Reads an expression whose value is a whole number from 0 to `most`.
    pub(crate) fn natural(&self, text: &Text, most: usize) -> Result<usize, Diagnostic> {
        let expr = self.expression(text, &[])?.expect(Type::Number)?;
        let value = Evaluator::new(self, &NoAssumptions).number(&expr, &[])?;
        let natural = value
            .to_i64()
            .and_then(|integer| usize::try_from(integer).ok());
        natural.filter(|&natural| natural <= most).ok_or_else(|| {
            let found = self.symbols.formula(&value);
            text.span().error(format!(
                "expected a whole number from 0 to {most}, found {found}"
            ))
        })
    }

    /// Reads an expression with no variables, in which `log` may occur.
    pub(crate) fn with_logarithms(&self, text: &Text, ty: Type) -> Result<Expr, Diagnostic> {
        self.resolver(&[])
            .resolve(&super::syntax::parse(text)?)?
            .expect(ty)
    }

    pub(super) fn resolve(
        &self,
        syntax: &Syntax,
        variables: &[Variable],
    ) -> Result<Expr, Diagnostic> {
        let expr = self.resolver(variables).resolve(syntax)?;
        expr.refuse_logarithm()?;
        Ok(expr)
    }

    fn resolver<'a>(&'a self, variables: &'a [Variable]) -> Resolver<'a> {
        Resolver::new(
            &self.names,
            self.has_model.then_some(&self.model),
            variables,
        )
    }

    pub(crate) fn set_planted_mean(
        &mut self,
        mean: impl Fn(&Self, &Shape, &dyn Order) -> Result<Value, NumberError> + Send + Sync + 'static,
    ) {
        self.planted_mean = Some(PlantedMean(Arc::new(mean)));
    }

    pub(super) fn planted_mean(
        &self,
        shape: &Shape,
        order: &dyn Order,
    ) -> Result<Value, NumberError> {
        let mean = self.planted_mean.as_ref();
        mean.ok_or(NumberError::Domain("a planted mean without priors"))?
            .0(self, shape, order)
    }

    pub(crate) fn set_model(&mut self, model: Model) {
        let sizes = model.types.iter().map(|vertex_type| &vertex_type.size);
        let biases = model.complements().map(|(_, p)| p);
        let in_norms = sizes.chain(biases).flat_map(Value::factors).collect();
        let sums = model.complements().map(|(own, p)| (own, Value::ONE - p));
        self.symbols.state_norms_in(in_norms, sums.collect());
        self.model = model;
        self.has_model = true;
    }

    /// Leaves only the words of the language, for a text that a file's names must not change.
    pub(crate) fn forget_names(&mut self) {
        self.names = Names::default();
    }

    /// Makes `name` stand for a type's vertices or a kind's edges.
    pub(crate) fn name_set(&mut self, name: &Text, set: SetName) {
        self.names.insert_set(name, set);
    }

    /// Makes `name` stand for an expression, which may be of the shape that is variable 0.
    pub(crate) fn name_expr(&mut self, name: &str, expr: Expr) {
        self.names.insert(name, expr);
    }

    /// Adds the names of a `[let]` table, which hide any earlier ones.
    pub(crate) fn define(&mut self, definitions: &[Definition]) -> Result<(), Diagnostic> {
        self.names
            .define(definitions, self.has_model.then_some(&self.model))
    }
}

impl Expr {
    /// Fails at the first `log`, if there is one.
    pub(crate) fn refuse_logarithm(&self) -> Result<(), Diagnostic> {
        if !self.has_logarithm() {
            return Ok(());
        }
        if let Node::Function(Function::Log, _) = self.node() {
            let error = self.span().error(
                "`log` can only stand in an assumption, where some parameter is outside every `log`, and in no exponent",
            );
            return Err(error.with_hint("the power of the first parameter in x is `exponent(x)`"));
        }
        self.node()
            .operands()
            .into_iter()
            .try_for_each(Expr::refuse_logarithm)
    }
}

pub(super) fn read_shape(model: &Model, text: &Text) -> Result<NamedShape, Diagnostic> {
    NamedShape::parse(text.as_str(), model).map_err(|error| locate(error, text))
}

pub(super) fn read_side(model: &Model, text: &Text) -> Result<Side, Diagnostic> {
    Side::parse(text.as_str(), model).map_err(|error| locate(error, text))
}

fn locate(error: NotationError, text: &Text) -> Diagnostic {
    let diagnostic = text.locate(error.span).error(error.message);
    match error.hint {
        Some(hint) => diagnostic.with_hint(hint),
        None => diagnostic,
    }
}
