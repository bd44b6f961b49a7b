//! What shows that a comparison holds as it is written, though a `log` has no exact value.

use super::sides::without_logarithms;
use crate::language::{Comparison, Expr, Function, Node, Type};

/// Comparisons free of `log` that together imply this one, if there are any.
pub(super) fn sufficient(comparison: &Expr) -> Option<Vec<Expr>> {
    let (relation, small, large) = match comparison.node() {
        _ if !comparison.has_logarithm() => return Some(vec![comparison.clone()]),
        Node::Compare(relation, small, large) if *relation != Comparison::Equal => {
            (*relation, small, large)
        }
        _ => return None,
    };
    let (low, high) = (
        without_logarithms(small).ok()?,
        without_logarithms(large).ok()?,
    );
    // A power to spare covers any logarithm, but says nothing of signs.
    let mut all = vec![compared(Comparison::MuchLess, low, high.clone())];
    if relation != Comparison::MuchLess {
        all.push(above(Comparison::Less, 0, &high));
    }
    let factors = match small.node() {
        Node::Product(factors) => &factors[..],
        _ => std::slice::from_ref(small),
    };
    for factor in factors {
        match argument(factor).filter(|x| !x.has_logarithm()) {
            // A factor of the smaller side needs a value, and may have any sign.
            Some(x) => all.push(above(Comparison::Less, 0, x)),
            None => keep_positive(factor, &mut all)?,
        }
    }
    keep_positive(large, &mut all)?;
    Some(all)
}

/// Adds what makes each logarithm within `expr` positive.
fn keep_positive(expr: &Expr, all: &mut Vec<Expr>) -> Option<()> {
    if let Some(mut x) = argument(expr) {
        if x.has_logarithm() {
            // An argument that holds a logarithm is known to exceed 1 only if it is large.
            while let Some(inner) = argument(x) {
                x = inner;
            }
            let x = without_logarithms(x).ok()?;
            all.extend([Comparison::MuchLess, Comparison::Less].map(|by| above(by, 1, &x)));
        } else {
            all.push(above(Comparison::Less, 1, x));
        }
    }
    let mut operands = expr.node().operands().into_iter();
    operands.try_for_each(|operand| keep_positive(operand, all))
}

fn argument(logarithm: &Expr) -> Option<&Expr> {
    match logarithm.node() {
        Node::Function(Function::Log, arguments) => arguments.first(),
        _ => None,
    }
}

fn above(relation: Comparison, bound: i64, x: &Expr) -> Expr {
    let bound = Expr::new(Node::Rational(bound.into()), Type::Number, x.span());
    compared(relation, bound, x.clone())
}

fn compared(relation: Comparison, small: Expr, large: Expr) -> Expr {
    let span = large.span().clone();
    Expr::new(Node::Compare(relation, small, large), Type::Truth, &span)
}
