//! Reads numbers, as values in the parameters and the unknowns.

use super::Logarithms;
use super::factors::{holds_weight, is_power_by_weight};
use super::{Failure, Read, Reader};
use crate::kernel::lemma::Set;
use crate::language::{
    Evaluator, Expr, Fold, Function, MatrixFunction, Measure, Node, Property, SetName, Type,
};
use crate::number::{Polynomial, Symbol, Value};
use itertools::Itertools;

/// A binomial coefficient or a falling factorial is multiplied out if it has at most so many factors.
const MAX_FACTORS: i64 = 6;

/// Whether this is one quantity or property, with no arithmetic within it.
fn compares_no_numbers(expr: &Expr) -> bool {
    matches!(
        expr.node(),
        Node::Parameter(_)
            | Node::Constant(_)
            | Node::Count(_)
            | Node::Weight(_)
            | Node::Is(..)
            | Node::Measure(Measure::Norm, _)
    )
}

/// Whether an operation depends on which of two separators of equal weight comes first.
fn breaks_ties(expr: &Expr) -> bool {
    matches!(
        expr.node(),
        Node::Set(SetName::Leftmost | SetName::Rightmost, _)
            | Node::Is(Property::Left | Property::Middle | Property::Gamma, _)
            | Node::Part(..)
    )
}

/// Whether a factor that has this value ends its product.
pub(crate) fn is_falsehood(factor: &Expr, value: &Value) -> bool {
    value.is_zero() && matches!(factor.node(), Node::Indicator(_))
}

impl Reader<'_, '_> {
    pub(super) fn evaluator(&self) -> Evaluator<'_> {
        Evaluator::new(self.scope, self.path).with_checked_divisors()
    }

    /// Whether the evaluator's value of an expression is its value at every instance.
    pub(super) fn evaluates(&self, expr: &Expr) -> bool {
        let is_right = || match self.logarithms {
            // The evaluator would take any positive logarithm for a power of n.
            Logarithms::Exact if self.scope.model().may_be_sparse() && is_power_by_weight(expr) => {
                false
            }
            Logarithms::Exact => !expr.is_symbolic() || compares_no_numbers(expr),
            // It would leave the sizes' factors out of powers, and out of ties between separators.
            Logarithms::Limits if self.has_exact_weights => {
                !expr.contains(&|part| breaks_ties(part) || is_power_by_weight(part))
            }
            // Beside a Bernoulli parameter, it would take a norm to hold that parameter's factor.
            Logarithms::Limits => {
                !self.scope.model().may_be_sparse() || !expr.contains(&is_power_by_weight)
            }
        };
        // Where constant factors decide which term is largest, the reading tries each.
        let is_norm =
            |part: &Expr| matches!(part.node(), Node::OfMatrices(MatrixFunction::Norm, _));
        let is_whole = matches!(
            expr.node(),
            Node::OverShapes { .. } | Node::OfMatrices(MatrixFunction::Trace, _)
        );
        expr.is_closed()
            && is_right()
            && (expr.ty() != Type::Number || is_whole || !expr.contains(&is_norm))
    }

    pub(super) fn number(&mut self, expr: &Expr) -> Read<Value> {
        if self.evaluates(expr) {
            let value = self.evaluator().number(expr, &[])?;
            return Ok(match self.logarithms {
                Logarithms::Exact => value.without_factors()?,
                Logarithms::Limits => value,
            });
        }
        Ok(match expr.node() {
            Node::Variable(i) => self
                .opaque(expr.clone(), self.lemma.variables[*i].name.clone())
                .into(),
            Node::Sum(terms) => (terms.iter()).try_fold(Value::ZERO, |sum, term| {
                Read::Ok(sum.checked_add(&self.number(term)?)?)
            })?,
            Node::Negate(a) => -self.number(a)?,
            Node::Product(factors) => self.product(factors)?,
            Node::Reciprocal(a) => {
                let divisor = self.number(a)?;
                self.power(&divisor, &(-1).into())?
            }
            Node::Power(base, written) => {
                let (base, exponent) = (self.number(base)?, self.number(written)?);
                self.power_by(&base, &exponent, written)?
            }
            Node::Function(function, arguments) => self.function(*function, arguments)?,
            Node::Indicator(truth) => i64::from(self.truth(truth)?).into(),
            Node::Fold {
                fold: Fold::Sum,
                set,
                body,
            } => self.sum_over(set, &[], std::slice::from_ref(body))?,
            Node::Fold {
                fold: Fold::Product,
                set,
                body,
            } => self.product_over(set, &[], body)?,
            Node::Measure(Measure::Norm | Measure::BiasedNorm, shape) => {
                let norm = match expr.is_closed()
                    && self.logarithms == Logarithms::Limits
                    && !expr.contains(&breaks_ties)
                {
                    true => self.evaluator().number(expr, &[])?,
                    false => Value::power_of_n(self.mean(|r| r.norm_exponent(shape))?),
                };
                norm * self.factor_of_weights()
            }
            Node::OfMatrices(MatrixFunction::Norm, all) => self.matrix_norm(&all[0])?,
            _ => self.mean(|reader| reader.size(expr))?.into(),
        })
    }

    /// A product, which ends at the first falsehood.
    pub(super) fn product(&mut self, factors: &[Expr]) -> Read<Value> {
        let mut product = Value::ONE;
        for factor in factors {
            let value = self.number(factor)?;
            if is_falsehood(factor, &value) {
                return Ok(value);
            }
            product = product.checked_mul(&value)?;
        }
        Ok(product)
    }

    /// What a power by the limit of a weight lacks: a new unknown factor, if weights are exact.
    pub(super) fn factor_of_weights(&mut self) -> Value {
        if !self.has_exact_weights || self.logarithms == Logarithms::Exact {
            return Value::ONE;
        }
        self.unnamed_factors += 1;
        Value::factor(Symbol(u32::MAX - self.unnamed_factors))
    }

    /// A power whose exponent is the value of `written`, or a sum of its values.
    pub(super) fn power_by(
        &mut self,
        base: &Value,
        exponent: &Value,
        written: &Expr,
    ) -> Read<Value> {
        let factor = match holds_weight(written) {
            true => self.factor_of_weights(),
            false => Value::ONE,
        };
        // A power of 0 turns on the sign of its exponent, which a limit of 0 does not tell.
        if !factor.is_one() && base.sign(self.path)?.is_le() {
            return Err(Failure::Unreadable);
        }
        Ok(self.power(base, exponent)? * factor)
    }

    pub(super) fn power(&self, base: &Value, exponent: &Value) -> Read<Value> {
        let is_product = exponent.to_i64().is_some_and(|times| times >= 0);
        if self.logarithms == Logarithms::Exact && !is_product && !self.is_steady(base) {
            return Err(Failure::Unreadable);
        }
        // Formal cancelling would hide a division by an unknown that is 0.
        if exponent.to_i64().is_some_and(i64::is_negative) && base.sign(self.path)?.is_eq() {
            return Err(Failure::Unreadable);
        }
        Ok(base.pow(exponent, self.path)?)
    }

    fn function(&mut self, function: Function, arguments: &[Expr]) -> Read<Value> {
        let values: Vec<_> = arguments.iter().map(|own| self.number(own)).try_collect()?;
        let (first, rest) = values.split_first().ok_or(Failure::Unreadable)?;
        let extreme = |largest: bool| {
            let better = |best: Value, next: &Value| {
                let is_better = self.is_less(&best, next)? == largest;
                Ok(if is_better { next.clone() } else { best })
            };
            rest.iter().try_fold(first.clone(), better)
        };
        let length = || {
            let length = rest[0]
                .to_i64()
                .filter(|own| (0..=MAX_FACTORS).contains(own));
            length.ok_or(Failure::Unreadable)
        };
        match function {
            Function::Min => extreme(false),
            Function::Max => extreme(true),
            Function::Abs if self.is_less(first, &Value::ZERO)? => Ok(-first),
            Function::Abs => Ok(first.clone()),
            Function::Binomial => Ok(first.binomial(length()?)?),
            Function::Falling => Ok(first.falling(length()?)?),
            Function::Exponent if self.logarithms == Logarithms::Limits => {
                Ok(first.growth(self.path)?.ok_or(Failure::Unreadable)?.into())
            }
            _ => Err(Failure::Unreadable),
        }
    }

    /// A count, a weight, or a sum of labels or powers.
    fn size(&mut self, expr: &Expr) -> Read<Polynomial> {
        match expr.node() {
            Node::Count(set) => self.total(set, &[], &[]),
            Node::Weight(set) => self.vertices(set).map(|set| self.weight(set)),
            Node::Entries(edges) => self.entries(edges),
            Node::Measure(Measure::Components, shape) => {
                self.placed(shape).map(|shape| self.components(&shape))
            }
            Node::Measure(Measure::Labels, shape) => {
                let term = self.placed(shape)?;
                Ok(self.all_edges(&term, &Set::ALL, true))
            }
            Node::Measure(Measure::Degree, shape) => {
                let term = self.placed(shape)?;
                Ok(self.powers(&term, &term.vertices))
            }
            _ => Err(Failure::Unreadable),
        }
    }
}
