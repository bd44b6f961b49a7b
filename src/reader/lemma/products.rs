//! Reads products over the vertices or the edges of a shape.

use super::domain::{is_positive, is_total};
use super::folds::{MAX_SPLITS, denial, with};
use super::numbers::is_falsehood;
use super::{Failure, Read, Reader};
use crate::language::{Comparison, Expr, Fold, Function, Node};
use crate::number::{Constraint, Polynomial, Rational, Value};
use itertools::Itertools;
use std::cmp::Ordering;

/// The first condition on the member that stands as a term or a factor of a number.
fn first_condition(number: &Expr) -> Option<&Expr> {
    match number.node() {
        Node::Indicator(condition) if number.uses_members() => Some(condition),
        Node::Sum(all) | Node::Product(all) => all.iter().find_map(first_condition),
        Node::Negate(inner) | Node::Power(inner, _) => first_condition(inner),
        _ => None,
    }
}

/// A number that has a value everywhere, where a condition is known to be true or false.
fn given(number: &Expr, condition: &Expr, holds: bool) -> Expr {
    let span = number.span();
    let is_zero = |part: &Expr| *part.node() == Node::Rational(Rational::ZERO);
    let inside = |part: &Expr| given(part, condition, holds);
    let node = match number.node() {
        Node::Indicator(own) if own == condition => return span.number(i64::from(holds)),
        Node::Sum(terms) => {
            let terms = terms.iter().map(inside).filter(|term| !is_zero(term));
            return match terms.collect_vec() {
                none if none.is_empty() => span.number(0),
                terms => span.join(Node::Sum, terms),
            };
        }
        Node::Product(factors) => match factors.iter().map(inside).collect_vec() {
            factors if factors.iter().any(is_zero) => return span.number(0),
            factors => Node::Product(factors),
        },
        Node::Negate(inner) => Node::Negate(inside(inner)),
        Node::Power(base, exponent) => Node::Power(inside(base), exponent.clone()),
        _ => return number.clone(),
    };
    span.expr(node)
}

impl Reader<'_, '_> {
    /// The product of `body` over the members of `set` that meet the `conditions`.
    pub(super) fn product_over(
        &mut self,
        set: &Expr,
        conditions: &[Expr],
        body: &Expr,
    ) -> Read<Value> {
        if !body.uses_members() {
            let (base, count) = (self.number(body)?, self.sum_over(set, conditions, &[])?);
            return match self.power(&base, &count) {
                Err(Failure::Unreadable) => self.empty_product(set, conditions),
                power => power,
            };
        }
        match body.node() {
            Node::Product(factors) => self.product_of_products(set, conditions, factors),
            Node::Power(base, written) if !base.uses_members() => {
                let base = self.number(base)?;
                // For a base that is not positive, a power of a sum need not be the product of powers.
                if base.sign(self.path)?.is_le() {
                    return Err(Failure::Unreadable);
                }
                let exponent = self.sum_over(set, conditions, std::slice::from_ref(written))?;
                self.power_by(&base, &exponent, written)
            }
            Node::Power(base, written) if !written.uses_members() && is_positive(base) => {
                let base = self.product_over(set, conditions, base)?;
                let exponent = self.number(written)?;
                self.power_by(&base, &exponent, written)
            }
            Node::Reciprocal(divisor) if is_positive(divisor) => {
                let divisor = self.product_over(set, conditions, divisor)?;
                self.power(&divisor, &(-1).into())
            }
            Node::Indicator(condition) => {
                Ok(i64::from(self.wherever(set, conditions, condition)?).into())
            }
            Node::Function(Function::Factorial | Function::DoubleFactorial, _)
                if is_total(body) =>
            {
                let span = body.span();
                let counts = span.indicator(Node::And(conditions.to_vec()));
                let product = span.expr(Node::Fold {
                    fold: Fold::Product,
                    set: set.clone(),
                    body: span.expr(Node::Power(body.clone(), counts)),
                });
                let factorials = self.opaque(product, format!("prod({})", span.text()));
                self.factorials
                    .insert(factorials, (set.clone(), conditions.to_vec(), body.clone()));
                self.path.assume_positive(factorials);
                Ok(factorials.into())
            }
            _ => {
                let may_split = is_total(body) && conditions.len() < MAX_SPLITS;
                let Some(condition) = first_condition(body).filter(|_| may_split) else {
                    return self.empty_product(set, conditions);
                };
                let mut part = |stated, holds| {
                    let body = given(body, condition, holds);
                    self.product_over(set, &with(conditions, stated), &body)
                };
                let first = part(condition.clone(), true)?;
                Ok(first.checked_mul(&part(denial(condition), false)?)?)
            }
        }
    }

    /// A product whose factor cannot be read is 1 if no member meets the conditions, which may well
    /// contradict one another.
    fn empty_product(&mut self, set: &Expr, conditions: &[Expr]) -> Read<Value> {
        let is_empty = !conditions.is_empty()
            && self.sum_over(set, conditions, &[])?.sign(self.path)? == Ordering::Equal;
        is_empty.then_some(Value::ONE).ok_or(Failure::Unreadable)
    }

    /// The product over the members, taken one factor at a time.
    fn product_of_products(
        &mut self,
        set: &Expr,
        conditions: &[Expr],
        factors: &[Expr],
    ) -> Read<Value> {
        let mut product = Value::ONE;
        for (place, factor) in factors.iter().enumerate() {
            let value = self.product_over(set, conditions, factor)?;
            // Members before the one that fails still need values of the later factors.
            if is_falsehood(factor, &value) && factors[place + 1..].iter().all(is_total) {
                return Ok(value);
            }
            product = product.checked_mul(&value)?;
        }
        Ok(product)
    }

    /// Whether a condition is true of each member of `set` that meets the `premises`.
    fn wherever(&mut self, set: &Expr, premises: &[Expr], condition: &Expr) -> Read<bool> {
        let either = premises.iter().map(denial).chain([condition.clone()]);
        let either = condition.span().join(Node::Or, either.collect());
        self.always(set, &either, true)
    }

    /// A product of factorials whose value matters on this path is 1 if no argument exceeds 1.
    pub(super) fn bounds_on_factorials(&mut self) -> Read<Vec<Constraint>> {
        let literals = self.path.literals().into_iter();
        let compared = literals.filter(|literal| literal.polynomial.terms().len() > 1);
        let mut bounds = Vec::new();
        let symbols = compared.flat_map(|literal| literal.polynomial.symbols());
        for symbol in symbols.unique() {
            let Some((set, conditions, body)) = self.factorials.get(&symbol).cloned() else {
                continue;
            };
            let (argument, span) = (body.node().operands()[0].clone(), body.span());
            let is_small = span.compare(Comparison::LessEqual, argument, span.number(1));
            if self.wherever(&set, &conditions, &is_small)? {
                let room = Polynomial::from(1) - Polynomial::from(symbol);
                bounds.push(Constraint::non_negative(room));
            }
        }
        Ok(bounds)
    }
}
