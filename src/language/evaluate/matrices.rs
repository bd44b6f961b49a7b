//! Matrices, with their traces and norms.

use super::numbers::Total;
use super::{Evaluated, Evaluator, Frame, Locate, misuse};
use crate::language::{Expr, MatrixFunction, Node, Type};
use crate::number::{SignsAt, Value};
use crate::shape::algebra::{Algebra, AlgebraError, Matrix, MatrixSum};
use itertools::Itertools;
use std::cmp::Ordering;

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
        // At a point, a parameter's factor could not be told from a number in a coefficient.
        let signs = self.order.as_point().map(SignsAt);
        let order = signs.as_ref().map_or(self.order, |signs| signs);
        let Evaluator { scope, weights, .. } = self.evaluator;
        let matrix = Frame { order, ..self }.matrix(expr)?;
        let norms = matrix.largest_norms((scope.model(), scope.symbols()), weights, order);
        let norms = norms.at(expr)?.into_iter().map(|norm| self.at_point(norm));
        let norms: Vec<_> = norms.try_collect().at(expr)?;
        // Within another norm this frame's order knows no factors.
        let order = self.evaluator.order();
        (Frame { order, ..self }.extreme(Ordering::Greater, &Value::ZERO, &norms)).at(expr)
    }

    /// Visits `scalar` times a matrix as a sum of products, which are left unexpanded.
    fn products(self, scalar: &Value, (expr, transposed): Factor, visit: Visit) -> Evaluated<()> {
        match expr.node() {
            Node::Sum(terms) => {
                let mut terms = terms.iter();
                return terms.try_for_each(|term| self.products(scalar, (term, transposed), visit));
            }
            Node::OverShapes { body, .. } => {
                let mut term = |frame: Frame| {
                    frame
                        .products(scalar, (body, transposed), visit)
                        .map(|()| true)
                };
                return self.all_shapes(expr, &mut term).map(drop);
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
            && matches!(only.0.node(), Node::Sum(_) | Node::OverShapes { .. })
        {
            return self.products(&scalar, only, visit);
        }
        // A power evaluates its base once.
        let mut matrices: Vec<Matrix> = Vec::new();
        for (place, factor) in factors.iter().enumerate() {
            matrices.push(match factors[..place].iter().position(|f| f == factor) {
                Some(earlier) => matrices[earlier].clone(),
                None if factor.1 => self.matrix(factor.0)?.transpose(),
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

    fn algebra(self) -> Algebra<'a> {
        let scope = self.evaluator.scope;
        Algebra::new(scope.model(), scope.basis, scope.sum_over)
            .with_threads(self.evaluator.uses_threads)
    }
}
