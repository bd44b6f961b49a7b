//! Rewriting one side of an assumption.

use crate::language::{Comparison, Expr, Function, Node};
use crate::number::Symbol;
use itertools::Itertools;

/// The most expressions that one side is taken apart into.
const MAX_ALTERNATIVES: usize = 8;

/// Pairs of sides, all of which compare so exactly when the given two do.
pub(super) fn pairs(comparison: Comparison, small: &Expr, large: &Expr) -> Vec<[Expr; 2]> {
    // `<<` compares absolute values, so it sees through a minimum or a maximum of positive numbers only.
    let is_signed = |part: &Expr| matches!(part.node(), Node::Function(Function::Min | Function::Max, all) if !all.iter().all(is_positive));
    if comparison == Comparison::Equal
        || comparison == Comparison::MuchLess
            && [small, large].iter().any(|side| side.contains(&is_signed))
    {
        return vec![[small.clone(), large.clone()]];
    }
    let (small, large) = (
        alternatives(small, Function::Max),
        alternatives(large, Function::Min),
    );
    small
        .into_iter()
        .cartesian_product(large)
        .map(Into::into)
        .collect()
}

/// Expressions whose `extreme`, the minimum or the maximum, is `expr`.
///
/// To be below a minimum is to be below each of them, whichever is least.
fn alternatives(expr: &Expr, extreme: Function) -> Vec<Expr> {
    let opposite = if extreme == Function::Min {
        Function::Max
    } else {
        Function::Min
    };
    let rebuilt = |node| expr.span().expr(node);
    let found: Vec<Expr> = match expr.node() {
        Node::Function(function, arguments) if *function == extreme => arguments
            .iter()
            .flat_map(|argument| alternatives(argument, extreme))
            .collect(),
        Node::Function(Function::Abs, arguments) if extreme == Function::Max => {
            vec![
                arguments[0].clone(),
                rebuilt(Node::Negate(arguments[0].clone())),
            ]
        }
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
        // Only the first parameter is known to be large.
        Node::Function(Function::Log, x) => *x[0].node() == Node::Parameter(Symbol(0)),
        Node::Sum(all)
        | Node::Product(all)
        | Node::Function(Function::Min | Function::Max, all) => all.iter().all(is_positive),
        _ => false,
    }
}
