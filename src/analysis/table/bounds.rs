//! What a table says about one shape in one case.

use crate::family::Family;
use crate::language::{
    Binding, Diagnostic, EvalError, Evaluator, Expr, Failure, Node, Span, Text, Type,
};
use crate::number::{NumberError, Order, Polynomial, Value};
use crate::shape::{NamedShape, Shape, VertexSet};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Bounds {
    /// The separator that the norm bound uses.
    pub separator: VertexSet,
    /// The power of n in the bound on ‖M_α‖. No bound is known for a repeated edge of p-biased input.
    pub norm: Option<Polynomial>,
    /// Whether the bound is the one for p-biased input.
    pub is_biased: bool,
    /// λ, which only a proper shape of a family with coefficients has.
    pub coefficient: Option<Value>,
    /// The power of n in λ, unless λ is zero or constant factors would decide it.
    pub growth: Option<Polynomial>,
    pub columns: Vec<Cell>,
}

/// A further column of a table.
#[derive(Clone, Debug)]
pub(crate) struct Column(pub Expr);

/// The value of a [`Column`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Cell {
    Number(Value),
    Truth(bool),
    Vertices(Vec<String>),
    /// In canonical form.
    Shape(Shape),
}

impl Column {
    /// Reads an expression about one shape whose value a cell can show.
    pub(crate) fn read(family: &Family, text: &Text) -> Result<Self, Diagnostic> {
        let expr = family.scope().column(text)?;
        let is_own = |owner: &Expr| matches!(owner.node(), Node::Variable(_));
        if let Node::Shape(_) = expr.node() {
            let error = text
                .span()
                .error("this is read as a shape, which would be the same in every row");
            return Err(error.with_hint("for |x| write `abs(x)` or `count(x)`"));
        }
        match expr.ty() {
            Type::Number | Type::Truth | Type::Shape => Ok(Self(expr)),
            Type::Vertices if expr.owner().is_some_and(is_own) => Ok(Self(expr)),
            _ => Err(text
                .span()
                .error("a column shows a number, a truth value, a shape, or a set of the shape's own vertices")
                .with_hint("the size of a set is `count(...)`")),
        }
    }

    /// As it was written.
    pub(crate) fn name(&self) -> &str {
        self.0.span().source().text().trim()
    }

    fn cell(&self, named: &NamedShape, evaluator: &Evaluator) -> Result<Cell, EvalError> {
        let (expr, bindings) = (&self.0, &[Binding::Shape(&named.shape)]);
        Ok(match expr.ty() {
            Type::Truth => Cell::Truth(evaluator.truth(expr, bindings)?),
            Type::Shape => Cell::Shape(evaluator.shape(expr, bindings)?.canonical()),
            Type::Vertices => {
                let names = named.names_of(evaluator.vertices(expr, bindings)?);
                Cell::Vertices(names.into_iter().map(str::to_owned).collect())
            }
            _ => Cell::Number(evaluator.number(expr, bindings)?),
        })
    }
}

impl Bounds {
    /// A failure that belongs to no expression is placed at `span`, where the shape was written.
    pub(super) fn new(
        family: &Family,
        (named, span): (&NamedShape, &Span),
        columns: &[Column],
        order: &dyn Order,
    ) -> Result<Self, EvalError> {
        let evaluator = Evaluator::new(family.scope(), order);
        let shape = &named.shape;
        let lambda = family.lambda().ok().filter(|_| shape.is_proper());
        let coefficient = lambda
            .map(|lambda| evaluator.number(lambda, &[Binding::Shape(shape)]))
            .transpose()?;
        let placed = |failure: Failure| EvalError::new(failure, span);
        let is_biased = shape.is_biased(family.model(), order);
        let is_biased = is_biased.map_err(|error| placed(error.into()))?;
        let (norm, separator) = norm(shape, is_biased, &evaluator).map_err(placed)?;
        let growth = match coefficient.as_ref().map(|lambda| lambda.growth(order)) {
            None | Some(Err(NumberError::Tie)) => None,
            Some(growth) => growth.map_err(|error| placed(error.into()))?,
        };
        let columns = columns.iter().map(|own| own.cell(named, &evaluator));
        Ok(Self {
            separator,
            norm,
            is_biased,
            coefficient,
            growth,
            columns: columns.collect::<Result<_, _>>()?,
        })
    }

    /// The power of n in |λ|·‖M_α‖.
    pub(crate) fn product(&self) -> Option<Polynomial> {
        Some(self.norm.as_ref()? + self.growth.as_ref()?)
    }
}

/// The power of n in the norm bound, if one is known, and the separator that it uses.
fn norm(
    shape: &Shape,
    is_biased: bool,
    evaluator: &Evaluator,
) -> Result<(Option<Polynomial>, VertexSet), Failure> {
    let weights = evaluator.weights();
    if let Some(bound) = shape.biased_norm(evaluator.scope().model(), weights)? {
        return Ok((Some(bound.exponent), bound.separator));
    }
    let norm = (!is_biased).then(|| shape.norm_exponent(weights));
    let norm = norm.transpose()?;
    Ok((norm, shape.without_repeated_edges().leftmost(weights)?))
}
