//! Shapes and their matrices.

use super::numbers::Total;
use super::{Binding, Evaluated, Failure, Frame, Locate, misuse};
use crate::language::limits::{MAX_SHAPE_SUMS, MAX_STEPS, MAX_VARIABLES};
use crate::language::{Expr, MatrixFunction, Node, Part, ShapeRange, Type};
use crate::number::Value;
use crate::shape::algebra::{Algebra, AlgebraError, Matrix, MatrixSum};
use crate::shape::{Enumeration, MAX_ENUMERATED_VERTICES, Query, Shape, Side};
use itertools::Itertools;
use std::borrow::Cow;
use std::ops::ControlFlow;

impl<'a> Frame<'a> {
    pub(super) fn shape(self, expr: &'a Expr) -> Evaluated<Cow<'a, Shape>> {
        Ok(match expr.node() {
            Node::Variable(index) => Cow::Borrowed(
                self.binding(*index, expr)?
                    .shape()
                    .ok_or_else(|| misuse(expr))?,
            ),
            // Listed shapes are bound after the variables.
            Node::Listed(number) => Cow::Borrowed(
                (self.binding(MAX_VARIABLES + number, expr)?.shape())
                    .ok_or_else(|| misuse(expr))?,
            ),
            Node::Shape(shape) => Cow::Borrowed(&**shape),
            Node::Transpose(shape) => Cow::Owned(self.shape(shape)?.transpose()),
            Node::Compose(parts) => {
                let (first, rest) = parts.split_first().ok_or_else(|| misuse(expr))?;
                let append = |whole: Cow<Shape>, part| {
                    whole.compose(&*self.shape(part)?).at(expr).map(Cow::Owned)
                };
                rest.iter().try_fold(self.shape(first)?, append)?
            }
            Node::Part(part, shape) => {
                let parts = self
                    .shape(shape)?
                    .decompose(&self.evaluator.weights)
                    .at(expr)?;
                Cow::Owned(match part {
                    Part::Left => parts.left,
                    Part::Middle => parts.middle,
                    Part::Right => parts.right,
                })
            }
            _ => return Err(misuse(expr)),
        })
    }

    /// The shape that a set belongs to, or its transpose, which has the same vertices and edges.
    pub(super) fn owner(self, set: &'a Expr) -> Evaluated<Cow<'a, Shape>> {
        self.shape(set.owner().ok_or_else(|| misuse(set))?)
    }
}

/// A matrix expression, and whether it is to be transposed.
type Factor<'e> = (&'e Expr, bool);

/// Takes a number, and the matrices whose product it multiplies.
type Visit<'v> = &'v mut dyn FnMut(&Value, Vec<Matrix>) -> Result<(), AlgebraError>;

impl<'a> Frame<'a> {
    pub(super) fn matrix(self, expr: &Expr) -> Evaluated<Matrix> {
        let (algebra, mut sum) = (self.algebra(), MatrixSum::default());
        match expr.node() {
            Node::Matrix(shape) => return algebra.matrix(&*self.shape(shape)?).at(expr),
            Node::OfMatrices(MatrixFunction::Hadamard, all) => {
                let times = |x, y| algebra.hadamard(&x, &self.matrix(y)?).at(expr);
                return all[1..].iter().try_fold(self.matrix(&all[0])?, times);
            }
            Node::OfMatrices(MatrixFunction::Expectation, all) => {
                self.products(&Value::ONE, (&all[0], false), &mut |scalar, factors| {
                    sum.add(scalar, algebra.expectation(&factors)?)
                })?;
            }
            _ if expr.ty() == Type::Matrix => {
                self.products(&Value::ONE, (expr, false), &mut |scalar, factors| {
                    sum.add(scalar, algebra.product(factors)?)
                })?;
            }
            _ => return Err(misuse(expr)),
        }
        Ok(sum.finish())
    }

    /// The expected trace.
    pub(super) fn trace(self, matrix: &Expr) -> Evaluated<Value> {
        let (algebra, mut sum) = (self.algebra(), Total::default());
        self.products(&Value::ONE, (matrix, false), &mut |scalar, factors| {
            Ok(sum.add(algebra.trace(&factors)?.checked_mul(scalar)?)?)
        })?;
        sum.finish().at(matrix)
    }

    /// The largest norm among the terms, or 0 if there is none.
    pub(super) fn matrix_norm(self, expr: &Expr) -> Evaluated<Value> {
        let (model, weights) = (self.evaluator.scope.model(), &self.evaluator.weights);
        let mut norms = Vec::new();
        for (shape, coefficient) in self.matrix(expr)?.into_terms() {
            if let Some(growth) = coefficient.growth(self.order).at(expr)? {
                norms.push(Value::power_of_n(
                    growth + self.exponent(shape.norm_bound(model, weights).at(expr)?),
                ));
            }
        }
        self.extreme(std::cmp::Ordering::Greater, &Value::ZERO, &norms)
            .at(expr)
    }

    /// Visits `scalar` times a matrix as a sum of products, which are left unexpanded.
    fn products(self, scalar: &Value, (expr, transposed): Factor, visit: Visit) -> Evaluated<()> {
        match expr.node() {
            Node::Sum(terms) => {
                let mut terms = terms.iter();
                return terms.try_for_each(|term| self.products(scalar, (term, transposed), visit));
            }
            Node::SumOverShapes {
                number,
                range,
                body,
            } => {
                let mut term = |frame: Frame| frame.products(scalar, (body, transposed), visit);
                return self.each_shape(*number, range, expr, &mut term);
            }
            _ => {}
        }
        let (mut scalar, mut factors) = (scalar.clone(), Vec::new());
        if !self.flatten((expr, transposed), &mut scalar, &mut factors)? {
            return Ok(());
        }
        if transposed {
            factors.reverse();
        }
        if let [only] = factors[..]
            && matches!(only.0.node(), Node::Sum(_) | Node::SumOverShapes { .. })
        {
            return self.products(&scalar, only, visit);
        }
        // A power evaluates its base once.
        let mut matrices: Vec<Matrix> = Vec::new();
        for (place, factor) in factors.iter().enumerate() {
            matrices.push(match factors[..place].iter().position(|f| f == factor) {
                Some(earlier) => matrices[earlier].clone(),
                None if factor.1 => self.algebra().transpose(&self.matrix(factor.0)?),
                None => self.matrix(factor.0)?,
            });
        }
        visit(&scalar, matrices).at(expr)
    }

    /// Multiplies `scalar` by a product's numbers, and appends its matrices, each transposed if
    /// `transposed` is set, but not yet reversed for that. It is false if it meets a falsehood.
    fn flatten<'e>(
        self,
        (expr, transposed): Factor<'e>,
        scalar: &mut Value,
        factors: &mut Vec<Factor<'e>>,
    ) -> Evaluated<bool> {
        match expr.node() {
            _ if expr.ty() != Type::Matrix => match self.factor(expr)? {
                Some(value) => *scalar = scalar.checked_mul(&value).at(expr)?,
                None => return Ok(false),
            },
            Node::Product(parts) => {
                for part in parts {
                    if !self.flatten((part, transposed), scalar, factors)? {
                        return Ok(false);
                    }
                }
            }
            Node::Negate(matrix) => {
                *scalar = -&*scalar;
                return self.flatten((matrix, transposed), scalar, factors);
            }
            Node::Transpose(matrix) => {
                let start = factors.len();
                let goes_on = self.flatten((matrix, !transposed), scalar, factors)?;
                factors[start..].reverse();
                return Ok(goes_on);
            }
            _ => factors.push((expr, transposed)),
        }
        Ok(true)
    }

    /// Visits a frame for each shape of a range, in which `Listed(number)` is that shape.
    pub(super) fn each_shape(
        self,
        number: usize,
        range: &ShapeRange,
        whole: &Expr,
        visit: &mut dyn FnMut(Frame) -> Evaluated<()>,
    ) -> Evaluated<()> {
        let (model, weights) = (self.evaluator.scope.model(), &self.evaluator.weights);
        let shapes = Enumeration::new(model, weights, &self.query(range)?).at(whole)?;
        let too_many = || Err(Failure::TooManyShapes).at(whole);
        if shapes.estimate() > MAX_STEPS as u64 {
            return too_many();
        }
        let stopped = shapes.for_each(|shape| {
            let mut bindings = self.bindings.to_vec();
            bindings.resize(MAX_VARIABLES + MAX_SHAPE_SUMS, Binding::Natural(0));
            bindings[MAX_VARIABLES + number] = Binding::Shape(shape);
            self.steps.set(self.steps.get() + 1);
            let visited = match self.steps.get() > MAX_STEPS {
                true => too_many(),
                false => visit(Frame {
                    bindings: &bindings,
                    ..self
                }),
            };
            visited.map_or_else(ControlFlow::Break, ControlFlow::Continue)
        });
        stopped.break_value().map_or(Ok(()), Err)
    }

    fn query(self, range: &ShapeRange) -> Evaluated<Query> {
        let natural = |expr: &Expr| {
            let value = self
                .number(expr)?
                .to_i64()
                .and_then(|v| u32::try_from(v).ok());
            value.ok_or(Failure::NotNatural).at(expr)
        };
        let numbers: Vec<u32> = range.numbers.iter().map(natural).try_collect()?;
        // No side that is longer has a shape.
        let of_size = |size: u32| Side::of_size((size as usize).min(MAX_ENUMERATED_VERTICES + 1));
        let side = |place: usize| {
            (range.written[place].clone()).unwrap_or_else(|| of_size(numbers[place]))
        };
        Ok(Query {
            left: side(0),
            right: side(1),
            vertices: numbers[2] as usize,
            max_labels: numbers.get(3).copied(),
            ..Query::default()
        })
    }

    fn algebra(self) -> Algebra<'a> {
        let scope = self.evaluator.scope;
        Algebra::new(scope.model(), scope.basis, scope.sum_over)
            .with_threads(self.evaluator.uses_threads)
    }
}
