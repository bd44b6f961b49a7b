//! What the form of an expression shows about where it has a value.

use crate::language::{Expr, Fold, Function, Measure, Node};
use crate::number::Rational;

/// Whether an expression has a value at every instance and all parameters.
pub(crate) fn is_total(expr: &Expr) -> bool {
    !expr.contains(&|part| !keeps_values(part))
}

/// Whether an operation has a value wherever its operands do.
fn keeps_values(expr: &Expr) -> bool {
    match expr.node() {
        Node::Reciprocal(divisor) => is_positive(divisor),
        Node::Power(base, exponent) => is_positive(base) || is_at_least(exponent, 0),
        Node::Even(number) => is_whole(number),
        Node::Function(function, arguments) => match (function, &arguments[..]) {
            (Function::Min | Function::Max | Function::Abs, _) => true,
            (Function::Exponent, [x]) => is_positive(x),
            (Function::Factorial, [j]) | (Function::Falling, [_, j]) => is_at_least(j, 0),
            (Function::DoubleFactorial, [j]) => is_at_least(j, -1),
            (Function::Binomial, [_, j]) => is_whole(j),
            _ => false,
        },
        Node::OverShapes { range, .. } => range.numbers.iter().all(|size| is_at_least(size, 0)),
        // That other compositions exist is part of what an instance is.
        Node::Compose(_) => !expr.uses_members(),
        Node::Measure(Measure::LogExponent | Measure::BiasedNorm, _) => false,
        _ => true,
    }
}

pub(crate) fn is_positive(expr: &Expr) -> bool {
    match expr.node() {
        Node::Rational(number) => number.is_positive(),
        Node::Parameter(_)
        | Node::Measure(Measure::Norm, _)
        | Node::Function(Function::Factorial | Function::DoubleFactorial, _) => true,
        Node::Reciprocal(base) | Node::Power(base, _) => is_positive(base),
        Node::Product(factors) => factors.iter().all(is_positive),
        Node::Sum(terms) if !terms.is_empty() && terms.iter().all(is_positive) => true,
        _ => is_at_least(expr, 1),
    }
}

fn is_whole(expr: &Expr) -> bool {
    match expr.node() {
        Node::Sum(all) | Node::Product(all) => all.iter().all(is_whole),
        Node::Negate(number) => is_whole(number),
        _ => least(expr).is_some(),
    }
}

fn is_at_least(expr: &Expr, bound: i64) -> bool {
    least(expr).is_some_and(|least| least >= bound.into())
}

/// A lower bound on a number that is whole and free of the parameters and constants.
fn least(expr: &Expr) -> Option<Rational> {
    let natural = |expr| least(expr).filter(|least| !least.is_negative());
    match expr.node() {
        Node::Rational(number) => number.is_integer().then(|| number.clone()),
        Node::Sum(terms) => {
            (terms.iter()).try_fold(Rational::ZERO, |sum, term| Some(sum + least(term)?))
        }
        Node::Product(factors) => {
            (factors.iter()).try_fold(Rational::ONE, |all, factor| Some(all * natural(factor)?))
        }
        Node::Fold {
            fold: Fold::Sum,
            body,
            ..
        } => natural(body).map(|_| Rational::ZERO),
        Node::Label(_) | Node::Measure(Measure::Automorphisms, _) => Some(Rational::ONE),
        Node::Variable(_)
        | Node::Indicator(_)
        | Node::Count(_)
        | Node::Degree(_)
        | Node::IndexPower(_)
        | Node::Ends(..)
        | Node::Ways(_)
        | Node::Measure(Measure::Labels | Measure::Degree | Measure::Components, _) => {
            Some(Rational::ZERO)
        }
        _ => None,
    }
}
