//! The values of expressions.

mod error;
mod matrices;
mod numbers;
mod predicate;
mod sets;
mod shapes;
mod truths;

pub(crate) use error::{EvalError, Failure};
pub(crate) use predicate::Predicate;

use super::limits::MAX_STEPS;
use super::{Expr, Function, Node, Scope, Type};
use crate::number::{NumberError, Order, Value, Written};
use crate::shape::algebra::Matrix;
use crate::shape::pattern::Pattern;
use crate::shape::{Edge, KindId, Shape, TypeId, VertexSet, Weights};
use rustc_hash::FxHashMap;
use std::cell::Cell;
use std::sync::RwLock;

type Evaluated<T> = Result<T, EvalError>;

/// The value of one variable. A list of them follows the order of `forall`.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Binding<'a> {
    Shape(&'a Shape),
    Pattern(&'a Pattern),
    Separator(VertexSet),
    Natural(u64),
    Type(TypeId),
    Kind(KindId),
}

impl<'a> Binding<'a> {
    /// The shape that it stands for: for a pattern, τ_P.
    #[inline]
    pub(crate) fn shape(&self) -> Option<&'a Shape> {
        match *self {
            Self::Shape(shape) => Some(shape),
            Self::Pattern(pattern) => Some(pattern.shape()),
            _ => None,
        }
    }
}

/// A value of any type. Sets belong to the shape that is their expression's [`Expr::owner`].
#[derive(Clone, Debug)]
pub(crate) enum Datum {
    Number(Value),
    Truth(bool),
    Vertices(VertexSet),
    Edges(Vec<Edge>),
    Shape(Shape),
    Matrix(Matrix),
}

/// Evaluates expressions under one order of the parameters. Make it once per case.
///
/// Where the order cannot tell, it fails with an [open](EvalError::open) sign. If the order is a
/// [`Point`](crate::number::Point), every number is taken at that point.
pub(crate) struct Evaluator<'a> {
    scope: &'a Scope,
    order: &'a dyn Order,
    weights: Weights<'a>,
    uses_threads: bool,
    is_for_proofs: bool,
    /// Falling factorials and binomials of parameters, which most shapes share with many others.
    expansions: RwLock<FxHashMap<(Function, Written, i64), Value>>,
}

impl<'a> Evaluator<'a> {
    pub(crate) fn new(scope: &'a Scope, order: &'a dyn Order) -> Self {
        Self {
            scope,
            order,
            weights: Weights::new(scope.model(), order),
            uses_threads: false,
            is_for_proofs: false,
            expansions: RwLock::default(),
        }
    }

    /// Spreads large products of matrices over all threads.
    pub(crate) fn with_threads(self) -> Self {
        Self {
            uses_threads: true,
            ..self
        }
    }

    /// Divides only by what the order shows not to vanish, and leaves every tie open, so that a value
    /// is one at all the order's points.
    pub(crate) fn with_checked_divisors(self) -> Self {
        Self {
            is_for_proofs: true,
            ..self
        }
    }

    pub(crate) fn scope(&self) -> &'a Scope {
        self.scope
    }

    pub(crate) fn order(&self) -> &'a dyn Order {
        self.order
    }

    pub(crate) fn weights(&self) -> &Weights<'a> {
        &self.weights
    }

    pub(crate) fn number(&self, expr: &Expr, bindings: &[Binding]) -> Evaluated<Value> {
        self.run(bindings, |frame| frame.number(expr))
    }

    /// To test one condition on many shapes, a [`Predicate`] is much faster.
    pub(crate) fn truth(&self, expr: &Expr, bindings: &[Binding]) -> Evaluated<bool> {
        self.run(bindings, |frame| frame.truth(expr))
    }

    pub(crate) fn vertices(&self, expr: &Expr, bindings: &[Binding]) -> Evaluated<VertexSet> {
        self.run(bindings, |frame| frame.vertices(expr))
    }

    pub(crate) fn shape(&self, expr: &Expr, bindings: &[Binding]) -> Evaluated<Shape> {
        self.run(bindings, |frame| Ok(frame.shape(expr)?.into_owned()))
    }

    pub(crate) fn matrix(&self, expr: &Expr, bindings: &[Binding]) -> Evaluated<Matrix> {
        self.run(bindings, |frame| frame.matrix(expr))
    }

    /// The value of an expression of any type that does not use an enclosing fold's member.
    pub(crate) fn datum(&self, expr: &Expr, bindings: &[Binding]) -> Evaluated<Datum> {
        match expr.ty() {
            Type::Number => self.number(expr, bindings).map(Datum::Number),
            Type::Truth => self.truth(expr, bindings).map(Datum::Truth),
            Type::Vertices => self.vertices(expr, bindings).map(Datum::Vertices),
            Type::Edges => self
                .run(bindings, |frame| frame.listed_edges(expr))
                .map(Datum::Edges),
            Type::Shape => self.shape(expr, bindings).map(Datum::Shape),
            Type::Matrix => self.matrix(expr, bindings).map(Datum::Matrix),
            Type::Vertex | Type::Edge => Err(misuse(expr)),
        }
    }

    fn run<T>(&self, bindings: &[Binding], evaluate: impl FnOnce(Frame) -> T) -> T {
        evaluate(Frame {
            evaluator: self,
            order: self.order,
            bindings,
            member: None,
            steps: &Cell::new(0),
        })
    }
}

/// One evaluation, at one place in its expression.
#[derive(Clone, Copy)]
struct Frame<'a> {
    evaluator: &'a Evaluator<'a>,
    /// Within a matrix's norm it leaves a point's parameters symbolic. Comparisons ask the evaluator's.
    order: &'a dyn Order,
    bindings: &'a [Binding<'a>],
    /// That of the innermost fold.
    member: Option<&'a Member<'a>>,
    steps: &'a Cell<usize>,
}

/// A vertex, or the position of an edge, in its shape.
struct Member<'a> {
    shape: &'a Shape,
    index: usize,
    outer: Option<&'a Member<'a>>,
}

impl<'a> Frame<'a> {
    fn binding(self, index: usize, expr: &Expr) -> Evaluated<Binding<'a>> {
        self.bindings
            .get(index)
            .copied()
            .ok_or_else(|| misuse(expr))
    }

    fn member(self, expr: &Expr) -> Evaluated<&'a Member<'a>> {
        let Node::Member(depth) = *expr.node() else {
            return Err(misuse(expr));
        };
        std::iter::successors(self.member, |member| member.outer)
            .nth(depth)
            .ok_or_else(|| misuse(expr))
    }

    fn edge(self, expr: &Expr) -> Evaluated<&'a Edge> {
        let member = self.member(expr)?;
        member
            .shape
            .edges()
            .get(member.index)
            .ok_or_else(|| misuse(expr))
    }

    /// Whether `visit` returns true for each member of `set`. It stops at the first false.
    fn all(self, set: &Expr, mut visit: impl FnMut(Frame) -> Evaluated<bool>) -> Evaluated<bool> {
        let shape = self.owner(set)?;
        for index in self.members(set)? {
            self.steps.set(self.steps.get() + 1);
            if self.steps.get() > MAX_STEPS {
                return Err(NumberError::TooLarge("the number of terms here")).at(set);
            }
            let member = Member {
                shape: &shape,
                index,
                outer: self.member,
            };
            if !visit(Frame {
                member: Some(&member),
                ..self
            })? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

fn misuse(expr: &Expr) -> EvalError {
    EvalError::new(Failure::Misuse, expr.span())
}

/// Gives a failure its place.
trait Locate<T> {
    fn at(self, expr: &Expr) -> Evaluated<T>;
}

impl<T, E: Into<Failure>> Locate<T> for Result<T, E> {
    fn at(self, expr: &Expr) -> Evaluated<T> {
        self.map_err(|error| EvalError::new(error.into(), expr.span()))
    }
}
