//! Shapes and their matrices.

use super::{Evaluated, Frame, Locate, misuse};
use crate::language::{Expr, Node, Part, Type};
use crate::number::Value;
use crate::shape::Shape;
use crate::shape::algebra::{Algebra, Matrix};
use std::borrow::Cow;

impl<'a> Frame<'a> {
    pub(super) fn shape(self, expr: &'a Expr) -> Evaluated<Cow<'a, Shape>> {
        Ok(match expr.node() {
            Node::Variable(index) => Cow::Borrowed(
                self.binding(*index, expr)?
                    .shape()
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

    pub(super) fn matrix(self, expr: &Expr) -> Evaluated<Matrix> {
        match expr.node() {
            Node::Matrix(shape) => self.algebra().matrix(&*self.shape(shape)?).at(expr),
            Node::Transpose(matrix) => Ok(self.algebra().transpose(&self.matrix(matrix)?)),
            Node::Negate(matrix) => self.matrix(matrix)?.scale(&-Value::ONE).at(expr),
            Node::Sum(terms) => terms.iter().try_fold(Matrix::default(), |sum, term| {
                sum.add(&self.matrix(term)?).at(expr)
            }),
            Node::Product(factors) => self.matrix_product(factors, expr),
            _ => Err(misuse(expr)),
        }
    }

    fn matrix_product(self, factors: &[Expr], whole: &Expr) -> Evaluated<Matrix> {
        let (mut scalar, mut product) = (Value::ONE, None);
        for factor in factors {
            if factor.ty() == Type::Matrix {
                let next = self.matrix(factor)?;
                product = Some(match product {
                    Some(earlier) => self.algebra().multiply(&earlier, &next).at(whole)?,
                    None => next,
                });
            } else if let Some(value) = self.factor(factor)? {
                scalar = scalar.checked_mul(&value).at(whole)?;
            } else {
                return Ok(Matrix::default());
            }
        }
        product
            .ok_or_else(|| misuse(whole))?
            .scale(&scalar)
            .at(whole)
    }

    fn algebra(self) -> Algebra<'a> {
        let scope = self.evaluator.scope;
        Algebra::new(scope.model(), scope.basis, scope.sum_over)
            .with_threads(self.evaluator.uses_threads)
    }
}
