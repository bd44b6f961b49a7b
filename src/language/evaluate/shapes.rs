//! Shapes, and ranges of them.

use super::{Binding, Evaluated, Failure, Frame, Locate, misuse};
use crate::language::limits::{MAX_SHAPE_SUMS, MAX_STEPS, MAX_VARIABLES};
use crate::language::{Expr, Node, ShapeRange};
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
                Cow::Owned((self.shape(shape)?.part(*part, &self.evaluator.weights)).at(expr)?)
            }
            _ => return Err(misuse(expr)),
        })
    }

    /// The shape that a set belongs to, or its transpose, which has the same vertices and edges.
    pub(super) fn owner(self, set: &'a Expr) -> Evaluated<Cow<'a, Shape>> {
        self.shape(set.owner().ok_or_else(|| misuse(set))?)
    }

    /// Whether `visit` returns true in a frame for each shape that `over` ranges over. It stops at
    /// the first false.
    pub(super) fn all_shapes(
        self,
        over: &Expr,
        visit: &mut dyn FnMut(Frame) -> Evaluated<bool>,
    ) -> Evaluated<bool> {
        let Node::OverShapes { number, range, .. } = over.node() else {
            return Err(misuse(over));
        };
        let (model, weights) = (self.evaluator.scope.model(), &self.evaluator.weights);
        let shapes = Enumeration::new(model, weights, &self.query(range)?).at(over)?;
        let too_many = || Err(Failure::TooManyShapes).at(over);
        if shapes.estimate() > MAX_STEPS as u64 {
            return too_many();
        }
        let stopped = shapes.for_each(|shape| {
            self.steps.set(self.steps.get() + 1);
            if self.steps.get() > MAX_STEPS {
                return ControlFlow::Break(too_many());
            }
            let mut bindings = self.bindings.to_vec();
            bindings.resize(MAX_VARIABLES + MAX_SHAPE_SUMS, Binding::Natural(0));
            bindings[MAX_VARIABLES + number] = Binding::Shape(shape);
            let bindings = &bindings;
            match visit(Frame { bindings, ..self }) {
                Ok(true) => ControlFlow::Continue(()),
                last => ControlFlow::Break(last),
            }
        });
        stopped.break_value().unwrap_or(Ok(true))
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
}
