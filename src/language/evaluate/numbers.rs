//! Numbers.

use super::{Binding, Evaluated, Frame, Locate, misuse};
use crate::language::{Expr, Fold, Function, MatrixFunction, Measure, Node, Type};
use crate::number::{NumberError, Polynomial, Rational, Value, Written};
use crate::shape::Shape;
use smallvec::SmallVec;
use std::cmp::Ordering;

/// The most expansions that an evaluator remembers.
const MAX_EXPANSIONS: usize = 256;

impl Frame<'_> {
    pub(super) fn number(self, expr: &Expr) -> Evaluated<Value> {
        let (order, weights) = (self.order, &self.evaluator.weights);
        Ok(match expr.node() {
            Node::Rational(value) => value.clone().into(),
            Node::Parameter(symbol) | Node::Constant(symbol) => {
                let value = self.evaluator.scope.symbols().value_of(*symbol);
                self.at_point(value).at(expr)?
            }
            Node::Variable(index) | Node::Ways(index) => match self.binding(*index, expr)? {
                Binding::Natural(value) => whole(value),
                Binding::Pattern(pattern) => whole(pattern.ways()),
                _ => return Err(misuse(expr)),
            },
            Node::Sum(terms) => {
                let mut sum = Total::default();
                terms
                    .iter()
                    .try_for_each(|term| sum.add(self.number(term)?).at(expr))?;
                sum.finish().at(expr)?
            }
            Node::Fold {
                fold: Fold::Sum,
                set,
                body,
            } => {
                let mut sum = Total::default();
                self.all(set, |frame| {
                    sum.add(frame.number(body)?).at(expr).map(|()| true)
                })?;
                sum.finish().at(expr)?
            }
            Node::OverShapes { body, .. } if expr.ty() == Type::Number => {
                let mut sum = Total::default();
                self.all_shapes(expr, &mut |frame| {
                    sum.add(frame.number(body)?).at(expr).map(|()| true)
                })?;
                sum.finish().at(expr)?
            }
            Node::OfMatrices(MatrixFunction::Trace, all) => self.trace(&all[0])?,
            Node::OfMatrices(MatrixFunction::Norm, all) => {
                self.with_factors(self.matrix_norm(&all[0])?).at(expr)?
            }
            Node::Product(_)
            | Node::Negate(_)
            | Node::Indicator(_)
            | Node::Fold {
                fold: Fold::Product,
                ..
            } => self.factor(expr)?.unwrap_or(Value::ZERO),
            Node::Reciprocal(divisor) => self.reciprocal(&self.number(divisor)?).at(expr)?,
            Node::Power(base, exponent) => {
                let (base, exponent) = (self.number(base)?, self.number(exponent)?);
                let divides = match order.has_exact_weights() {
                    true => exponent.sign(order).is_ok_and(Ordering::is_lt),
                    false => exponent.to_i64().is_some_and(i64::is_negative),
                };
                if divides {
                    self.reciprocal(&base).at(expr)?;
                }
                let power = base.pow(&exponent, order).at(expr)?;
                self.with_factors(power).at(expr)?
            }
            Node::Function(function, arguments) => {
                let arguments: Vec<_> = arguments
                    .iter()
                    .map(|a| self.number(a))
                    .collect::<Result<_, _>>()?;
                self.function(*function, &arguments).at(expr)?
            }
            Node::Entries(set) => self.entries(set)?.into(),
            Node::Count(set) => whole(self.members(set)?.len()),
            Node::Weight(vertex) if vertex.ty() == Type::Vertex => {
                let vertex = self.member(vertex)?;
                self.exponent(
                    self.evaluator.scope.model().types[vertex.shape.type_of(vertex.index)]
                        .weight
                        .clone(),
                )
                .into()
            }
            Node::Weight(set) => self
                .exponent(weights.weight(&self.owner(set)?.counts(self.vertices(set)?)))
                .into(),
            Node::Degree(vertex) => self
                .member(vertex)
                .map(|v| whole(v.shape.degree(v.index)))?,
            Node::IndexPower(vertex) => {
                self.member(vertex).map(|v| whole(v.shape.power(v.index)))?
            }
            Node::Label(edge) => whole(self.edge(edge)?.label()),
            Node::Ends(edge, set) => {
                let set = self.vertices(set)?;
                whole(
                    self.edge(edge)?
                        .ends()
                        .filter(|&end| set.contains(end))
                        .count(),
                )
            }
            Node::PlantedMean(shape, _) => self
                .evaluator
                .scope
                .planted_mean(&*self.shape(shape)?, order)
                .at(expr)?,
            Node::Measure(measure, shape) => {
                self.measure(*measure, &*self.shape(shape)?).at(expr)?
            }
            _ => return Err(misuse(expr)),
        })
    }

    /// A factor's value, or `None` if it meets a false truth value, which ends its product.
    pub(super) fn factor(self, expr: &Expr) -> Evaluated<Option<Value>> {
        let mut product = Value::ONE;
        let mut multiply = |frame: Frame, factor: &Expr| {
            let Some(value) = frame.factor(factor)? else {
                return Ok(false);
            };
            product = product.checked_mul(&value).at(expr)?;
            Ok(true)
        };
        let goes_on = match expr.node() {
            Node::Indicator(truth) => self.truth(truth)?,
            Node::Product(factors) => {
                let stop = factors
                    .iter()
                    .map(|factor| multiply(self, factor))
                    .find(|step| !matches!(step, Ok(true)));
                stop.unwrap_or(Ok(true))?
            }
            Node::Fold {
                fold: Fold::Product,
                set,
                body,
            } => self.all(set, |frame| multiply(frame, body))?,
            Node::Negate(operand) => return Ok(self.factor(operand)?.map(|value| -value)),
            _ => return self.number(expr).map(Some),
        };
        Ok(goes_on.then_some(product))
    }

    /// A value at the order's point, if it is one. Beside exact weights the parameters stay symbolic.
    pub(super) fn at_point(self, value: Value) -> Result<Value, NumberError> {
        match self.order.as_point() {
            Some(point) if value.is_constant() || !self.order.has_exact_weights() => {
                value.at(point)
            }
            _ => Ok(value),
        }
    }

    /// Within a matrix's norm at a point, a power of n by weights shows the factors of its sizes, so that
    /// it cancels against them and compares with them.
    fn with_factors(self, value: Value) -> Result<Value, NumberError> {
        match self.evaluator.order.has_exact_weights() && self.order.as_point().is_none() {
            true => self
                .evaluator
                .scope
                .symbols()
                .with_norms_as_products(&value),
            false => Ok(value),
        }
    }

    /// A constant that the assumptions fix may make a divisor vanish, and so may a parameter that
    /// stays symbolic at a point.
    fn reciprocal(self, divisor: &Value) -> Result<Value, NumberError> {
        if self.evaluator.is_for_proofs && divisor.sign(self.order)?.is_eq() {
            return Err(NumberError::DivisionByZero);
        }
        let may_vanish = divisor.as_rational().is_none()
            && (divisor.is_constant() || self.order.has_exact_weights());
        if may_vanish && divisor.sign(self.order).is_ok_and(Ordering::is_eq) {
            return Err(NumberError::DivisionByZero);
        }
        divisor.recip()
    }

    fn function(self, function: Function, arguments: &[Value]) -> Result<Value, NumberError> {
        let order = self.order;
        match (function, arguments) {
            (Function::Min, [first, rest @ ..]) => self.extreme(Ordering::Less, first, rest),
            (Function::Max, [first, rest @ ..]) => self.extreme(Ordering::Greater, first, rest),
            (Function::Abs, [x]) => self.extreme(Ordering::Greater, x, &[-x]),
            (Function::Factorial, [j]) => Value::factorial(integer(j)?),
            (Function::DoubleFactorial, [j]) => Value::double_factorial(integer(j)?),
            (Function::Falling, [x, j]) => self.expanded(function, Value::falling, x, integer(j)?),
            (Function::Binomial, [x, j]) => {
                self.expanded(function, Value::binomial, x, integer(j)?)
            }
            (Function::Hermite, [j, x]) => x.hermite(integer(j)?),
            (Function::Exponent, [x]) => {
                let growth = x
                    .growth(order)?
                    .ok_or(NumberError::Domain("the exponent of 0"))?;
                // Within a norm it would stay symbolic, and n to that power would take a factor.
                let point = self.evaluator.order().as_point();
                Ok(point.map_or_else(
                    || growth.clone().into(),
                    |point| point.evaluate(&growth).into(),
                ))
            }
            _ => Err(NumberError::Inexact("a logarithm")),
        }
    }

    /// `expand` of `x` and `j`, which is remembered if `x` holds a parameter.
    fn expanded(
        self,
        function: Function,
        expand: fn(&Value, i64) -> Result<Value, NumberError>,
        x: &Value,
        j: i64,
    ) -> Result<Value, NumberError> {
        if x.as_rational().is_some() {
            return expand(x, j);
        }
        let (known, key) = (
            &self.evaluator.expansions,
            (function, Written(x.clone()), j),
        );
        if let Some(value) = known.read().ok().and_then(|known| known.get(&key).cloned()) {
            return Ok(value);
        }
        let value = expand(x, j)?;
        if let Some(mut known) = known
            .write()
            .ok()
            .filter(|known| known.len() < MAX_EXPANSIONS)
        {
            known.insert(key, value.clone());
        }
        Ok(value)
    }

    /// The value that lies furthest in `direction`.
    pub(super) fn extreme(
        self,
        direction: Ordering,
        first: &Value,
        rest: &[Value],
    ) -> Result<Value, NumberError> {
        let mut best = first.clone();
        for value in rest {
            let (low, high) = if direction.is_gt() {
                (value, &best)
            } else {
                (&best, value)
            };
            if self.is_known_at_most(low, high) {
                continue;
            }
            let order = match self.is_known_at_most(high, low) {
                true => Ok(Ordering::Greater),
                false => low.compare(high, self.order),
            };
            best = match order {
                Ok(Ordering::Greater) => value.clone(),
                Ok(_) => continue,
                Err(NumberError::Tie) if direction.is_lt() => {
                    best.least_of_alike(value, self.order)?
                }
                Err(NumberError::Tie) => -(-&best).least_of_alike(&-value, self.order)?,
                Err(error) => return Err(error),
            };
        }
        Ok(best)
    }

    fn measure(self, measure: Measure, shape: &Shape) -> Result<Value, NumberError> {
        let (model, weights) = (self.evaluator.scope.model(), &self.evaluator.weights);
        Ok(match measure {
            Measure::Labels => whole(shape.labels()),
            Measure::Degree => whole(shape.index_degree()),
            Measure::Components => whole(shape.components().count()),
            Measure::Automorphisms => whole(shape.automorphisms()),
            Measure::Norm | Measure::BiasedNorm => self.with_factors(Value::power_of_n(
                self.exponent(shape.norm_bound(model, weights)?),
            ))?,
            Measure::LogExponent => {
                let scope =
                    "the exact power of log n, except for one type of vertex and simple ±1 edges,";
                shape
                    .log_exponent(model)?
                    .ok_or(NumberError::Domain(scope))?
                    .into()
            }
        })
    }

    /// A sum of weights at the order's point, if it is one. Exact weights stay symbolic, so that a
    /// power of n takes the sizes' constant factors when it is compared.
    fn exponent(self, exponent: Polynomial) -> Polynomial {
        match self.order.as_point() {
            Some(point) if !self.order.has_exact_weights() => point.evaluate(&exponent).into(),
            _ => exponent,
        }
    }
}

/// A sum that adds parts of like length, so that many unlike terms do not take quadratic time.
#[derive(Default)]
pub(super) struct Total {
    /// The sums of runs of terms, whose lengths are the binary digits of `terms`.
    parts: SmallVec<[Value; 4]>,
    terms: usize,
}

impl Total {
    pub(crate) fn add(&mut self, term: Value) -> Result<(), NumberError> {
        let kept = self.parts.len() - self.terms.trailing_ones() as usize;
        let part = self
            .parts
            .drain(kept..)
            .try_rfold(term, |sum, part| part.checked_add(&sum))?;
        self.parts.push(part);
        self.terms += 1;
        Ok(())
    }

    pub(crate) fn finish(mut self) -> Result<Value, NumberError> {
        let last = self.parts.pop().unwrap_or_default();
        self.parts
            .iter()
            .try_rfold(last, |sum, part| part.checked_add(&sum))
    }
}

fn whole(number: impl Into<Rational>) -> Value {
    number.into().into()
}

fn integer(value: &Value) -> Result<i64, NumberError> {
    match value.as_rational() {
        Some(number) if number.is_integer() => {
            number.to_i64().ok_or(NumberError::TooLarge("a factorial"))
        }
        Some(_) => Err(NumberError::Domain("a factorial of a fraction")),
        None => Err(NumberError::Inexact(
            "a factorial whose length depends on a parameter or a constant",
        )),
    }
}
