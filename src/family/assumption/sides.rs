//! Rewriting one side of an assumption.

use crate::language::{Diagnostic, Expr, Function, Node, Type};
use itertools::Itertools;

/// The most expressions that one side is taken apart into.
const MAX_ALTERNATIVES: usize = 8;

/// Expressions whose `extreme`, the minimum or the maximum, is `expr`.
///
/// To be below a minimum is to be below each of them, whichever is least.
pub(super) fn alternatives(expr: &Expr, extreme: Function) -> Vec<Expr> {
    let opposite = if extreme == Function::Min {
        Function::Max
    } else {
        Function::Min
    };
    let rebuilt = |node| Expr::new(node, Type::Number, expr.span());
    let found: Vec<Expr> = match expr.node() {
        Node::Function(function, arguments) if *function == extreme => arguments
            .iter()
            .flat_map(|argument| alternatives(argument, extreme))
            .collect(),
        _ if !is_positive(expr) => Vec::new(),
        Node::Reciprocal(divisor) => alternatives(divisor, opposite)
            .into_iter()
            .map(Node::Reciprocal)
            .map(rebuilt)
            .collect(),
        Node::Power(base, exponent) if is_positive(exponent) => alternatives(base, extreme)
            .into_iter()
            .map(|base| rebuilt(Node::Power(base, exponent.clone())))
            .collect(),
        Node::Product(factors) => {
            let choices = factors
                .iter()
                .map(|factor| alternatives(factor, extreme))
                .multi_cartesian_product();
            choices
                .take(MAX_ALTERNATIVES + 1)
                .map(Node::Product)
                .map(rebuilt)
                .collect()
        }
        _ => Vec::new(),
    };
    if (1..=MAX_ALTERNATIVES).contains(&found.len()) {
        found
    } else {
        vec![expr.clone()]
    }
}

/// Whether its form alone shows it to be positive.
fn is_positive(expr: &Expr) -> bool {
    match expr.node() {
        Node::Parameter(_) => true,
        Node::Rational(number) => number.is_positive(),
        Node::Power(base, _) | Node::Reciprocal(base) => is_positive(base),
        Node::Product(all) | Node::Function(Function::Min | Function::Max, all) => {
            all.iter().all(is_positive)
        }
        _ => false,
    }
}

fn has_parameter(expr: &Expr) -> bool {
    expr.contains(&|part| matches!(part.node(), Node::Parameter(_)))
}

/// Whether it is a product of constant powers of parameters, constants and logarithms of such.
fn is_power(expr: &Expr) -> bool {
    match expr.node() {
        Node::Parameter(_) => true,
        Node::Product(all) | Node::Function(Function::Log | Function::Min | Function::Max, all) => {
            all.iter().all(is_power)
        }
        Node::Reciprocal(base) => is_power(base),
        Node::Power(base, exponent) => is_power(base) && !has_parameter(exponent),
        _ => !has_parameter(expr),
    }
}

/// The expression with each logarithmic factor replaced by 1. A `log` anywhere else is an error.
pub(super) fn without_logarithms(expr: &Expr) -> Result<Expr, Diagnostic> {
    let node = match expr.node() {
        _ if !expr.has_logarithm() => return Ok(expr.clone()),
        Node::Function(Function::Log, arguments) => {
            // log(1 + q) can be as small as a power, and log(2^n) is as large as one.
            if let Some(other) = arguments.iter().find(|argument| !is_power(argument)) {
                let error = other.span().error("the logarithm of a sum, or of anything but a product of powers, cannot be ignored");
                return Err(error.with_hint("write its leading term"));
            }
            Node::Rational(1.into())
        }
        Node::Product(factors) => Node::Product(
            factors
                .iter()
                .map(without_logarithms)
                .collect::<Result<_, _>>()?,
        ),
        Node::Reciprocal(divisor) => Node::Reciprocal(without_logarithms(divisor)?),
        Node::Power(base, exponent) => {
            exponent.refuse_logarithm()?;
            if has_parameter(exponent) {
                return Err(expr
                    .span()
                    .error("a logarithm to a growing power cannot be ignored"));
            }
            Node::Power(without_logarithms(base)?, exponent.clone())
        }
        _ => return expr.refuse_logarithm().map(|()| expr.clone()),
    };
    Ok(Expr::new(node, Type::Number, expr.span()))
}
