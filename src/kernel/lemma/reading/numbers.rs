//! Reads numbers, as values in the parameters and the unknowns.

use super::domain::has_open_divisor;
use super::{Failure, Read, Reader, Unknown};
use crate::language::{Evaluator, Expr, Fold, Function, Measure, Node, Type};
use crate::number::{Polynomial, Value};
use itertools::Itertools;

impl Reader<'_, '_> {
    pub(super) fn evaluator(&self) -> Evaluator<'_> {
        Evaluator::new(self.scope, self.path)
    }

    pub(super) fn number(&mut self, expr: &Expr) -> Read<Value> {
        if expr.is_closed() && !has_open_divisor(expr) {
            return Ok(self.evaluator().number(expr, &[])?);
        }
        Ok(match expr.node() {
            Node::Variable(i) => self.symbol(Unknown::Natural(*i)).into(),
            Node::Sum(terms) => (terms.iter()).try_fold(Value::ZERO, |sum, term| {
                Read::Ok(sum.checked_add(&self.number(term)?)?)
            })?,
            Node::Negate(a) => -self.number(a)?,
            Node::Product(factors) => self.product(factors, Self::number)?,
            Node::Reciprocal(a) => {
                let divisor = self.number(a)?;
                self.power(&divisor, &(-1).into())?
            }
            Node::Power(base, exponent) => {
                let (base, exponent) = (self.number(base)?, self.number(exponent)?);
                self.power(&base, &exponent)?
            }
            Node::Function(function, arguments) => self.function(expr, *function, arguments)?,
            Node::Indicator(truth) => i64::from(self.truth(truth)?).into(),
            Node::Fold {
                fold: Fold::Sum,
                set,
                body,
            } => self.sum_over(set, &[], body)?,
            Node::Fold {
                fold: Fold::Product,
                set,
                body,
            } => self.product_over(set, body)?,
            Node::Measure(Measure::Norm, shape) => {
                Value::power_of_n(self.mean(|r| r.norm_exponent(shape))?)
            }
            _ => self.mean(|reader| reader.size(expr))?.into(),
        })
    }

    /// A product, which ends at the first falsehood.
    pub(super) fn product(
        &mut self,
        factors: &[Expr],
        mut read: impl FnMut(&mut Self, &Expr) -> Read<Value>,
    ) -> Read<Value> {
        let mut product = Value::ONE;
        for factor in factors {
            product = product.checked_mul(&read(self, factor)?)?;
            if product.is_zero() && matches!(factor.node(), Node::Indicator(_)) {
                break;
            }
        }
        Ok(product)
    }

    pub(super) fn power(&self, base: &Value, exponent: &Value) -> Read<Value> {
        // Formal cancelling would hide a division by an unknown that is 0.
        if exponent.to_i64().is_some_and(i64::is_negative) && base.sign(self.path)?.is_eq() {
            return Err(Failure::Unreadable);
        }
        Ok(base.pow(exponent, self.path)?)
    }

    fn function(&mut self, call: &Expr, function: Function, arguments: &[Expr]) -> Read<Value> {
        let values: Vec<_> = arguments
            .iter()
            .map(|argument| self.number(argument))
            .try_collect()?;
        let factors = self.reading.statement.factors_in(call);
        let Some((first, rest)) = values.split_first() else {
            return Err(Failure::Unreadable);
        };
        let extreme = |largest: bool| {
            let better = |best: Value, next: &Value| {
                let larger = self.is_less(&best, next, factors)?;
                Ok(if larger == largest {
                    next.clone()
                } else {
                    best
                })
            };
            rest.iter().try_fold(first.clone(), better)
        };
        match function {
            Function::Min => extreme(false),
            Function::Max => extreme(true),
            Function::Abs if self.is_less(first, &Value::ZERO, factors)? => Ok(-first),
            Function::Abs => Ok(first.clone()),
            Function::Exponent => Ok(first.growth(self.path)?.ok_or(Failure::Unreadable)?.into()),
            _ => Err(Failure::Unreadable),
        }
    }

    /// A count, a weight, or a sum of labels or powers.
    fn size(&mut self, expr: &Expr) -> Read<Polynomial> {
        match expr.node() {
            Node::Count(set) if set.ty() == Type::Edges => {
                let (term, kinds) = (self.owner(set)?, self.kinds(set)?);
                self.edges(&term, &kinds, false)
            }
            Node::Count(set) => self.vertices(set).map(|set| self.count(set)),
            Node::Weight(set) => self.vertices(set).map(|set| self.weight(set)),
            Node::Measure(Measure::Labels, shape) => {
                let (term, kinds) = (self.term(shape)?, 0..self.scope.model().kinds.len());
                self.edges(&term, &kinds.collect_vec(), true)
            }
            Node::Measure(Measure::Degree, shape) => {
                let term = self.term(shape)?;
                self.powers(&term, &term.vertices)
            }
            _ => Err(Failure::Unreadable),
        }
    }
}
