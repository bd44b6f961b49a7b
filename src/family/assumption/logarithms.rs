//! The values of numbers that hold `log`, which only an assumption or a witness may.

use crate::language::{Comparison, EvalError, Evaluator, Expr, Function, Node};
use crate::number::{Constraint, NumberError, Order, Rational, Symbol, Value};
use itertools::{Itertools, chain};
use std::cmp::Ordering;

/// A logarithm that is not known exactly is known to one part in so many.
const PRECISION: i64 = 1 << 16;

/// Gives a logarithm a value, from its argument as written and as it is. The flag says that a bound on
/// its absolute value will do.
pub(super) type Logarithm<'a> = &'a mut dyn FnMut(&Expr, Value, bool) -> Result<Value, NumberError>;

/// The value of `expr`, which rises or falls with each logarithm in it. With `may_raise`, it may be
/// a larger one.
pub(super) fn value(
    evaluator: &Evaluator,
    expr: &Expr,
    may_raise: bool,
    log: Logarithm,
) -> Result<Value, EvalError> {
    if !expr.has_logarithm() {
        return evaluator.number(expr, &[]);
    }
    let (order, at) = (evaluator.order(), |error: NumberError| {
        EvalError::new(error.into(), expr.span())
    });
    let mut of = |part, may_raise| value(evaluator, part, may_raise, log);
    let power = |base: &Expr, of_base: Value, exponent: &Value| {
        let is_sum = |part: &Expr| matches!(part.node(), Node::Sum(_)) && part.has_logarithm();
        match of_base.sign(order)? {
            Ordering::Equal => Err(NumberError::DivisionByZero),
            Ordering::Less if base.contains(&is_sum) => Err(NumberError::Tie),
            _ => of_base.pow(exponent, order),
        }
    };
    match expr.node() {
        Node::Function(Function::Log, arguments) => {
            let argument = of(&arguments[0], false)?;
            log(&arguments[0], argument, may_raise).map_err(at)
        }
        Node::Function(Function::Abs, inner) if argument(&inner[0]).is_some() => {
            of(&inner[0], false)?.abs(order).map_err(at)
        }
        Node::Negate(inner) => Ok(-of(inner, false)?),
        Node::Sum(terms) => terms.iter().try_fold(Value::ZERO, |sum, term| {
            sum.checked_add(&of(term, may_raise)?).map_err(at)
        }),
        Node::Product(factors) => {
            let (logarithms, others): (Vec<_>, Vec<_>) =
                factors.iter().partition(|f| is_power_of_logarithm(f));
            let mut times = |product: Value, factor, may_raise| {
                product.checked_mul(&of(factor, may_raise)?).map_err(at)
            };
            let rest = others
                .into_iter()
                .try_fold(Value::ONE, |product, factor| times(product, factor, false))?;
            let may_raise =
                may_raise && rest.sign(order) == Ok(Ordering::Greater) && logarithms.len() == 1;
            logarithms
                .into_iter()
                .try_fold(rest, |product, factor| times(product, factor, may_raise))
        }
        Node::Reciprocal(base) => power(base, of(base, false)?, &(-1).into()).map_err(at),
        Node::Power(base, exponent) => {
            let of_base = of(base, may_raise && is_power_of_logarithm(expr))?;
            power(base, of_base, &evaluator.number(exponent, &[])?).map_err(at)
        }
        Node::Function(function @ (Function::Min | Function::Max), arguments) => {
            let wanted = if *function == Function::Min {
                Ordering::Less
            } else {
                Ordering::Greater
            };
            let values: Vec<_> = arguments
                .iter()
                // Raising a negative logarithm could make a minimum smaller in absolute value.
                .map(|argument| of(argument, may_raise && wanted.is_gt()))
                .try_collect()?;
            let better = |best: Value, next: &Value| {
                Ok(if next.compare(&best, order)? == wanted {
                    next.clone()
                } else {
                    best
                })
            };
            values[1..]
                .iter()
                .try_fold(values[0].clone(), better)
                .map_err(at)
        }
        _ => Err(at(NumberError::Inexact("a logarithm in this place"))),
    }
}

/// The value of `expr` at a point, if each logarithm in it is known exactly.
pub(crate) fn exact_value(evaluator: &Evaluator, expr: &Expr) -> Result<Value, EvalError> {
    value(
        evaluator,
        expr,
        false,
        &mut |_, x, _| match x.leading_logarithm() {
            Some((log, true)) => Ok(log),
            _ => Err(NumberError::Inexact("this logarithm")),
        },
    )
}

/// For a comparison such as p ≤ 1/log n, that p lies on one side of 1/2. It would not follow otherwise,
/// since a proof reads a logarithm as an unknown factor.
pub(super) fn side_of_half(evaluator: &Evaluator, comparison: &Expr) -> Option<Expr> {
    let (Node::Compare(relation, a, b), span) = (comparison.node(), comparison.span()) else {
        return None;
    };
    let side = |bound: &Expr| {
        let bound = exact_value(evaluator, bound)
            .ok()
            .filter(|_| bound.has_logarithm())?;
        bound
            .compare(&Rational::HALF.into(), evaluator.order())
            .ok()
    };
    let (half, is_equation) = (span.number(Rational::HALF), *relation == Comparison::Equal);
    let (other, side) = match (side(a), side(b)) {
        _ if *relation == Comparison::MuchLess => return None,
        (None, Some(side)) if is_equation || side.is_lt() => (a, side),
        (Some(side), None) if is_equation || side.is_gt() => (b, side),
        _ => return None,
    };
    let [small, large] = if side.is_lt() {
        [other, &half]
    } else {
        [&half, other]
    };
    Some(span.compare(Comparison::LessEqual, small.clone(), large.clone()))
}

fn argument(logarithm: &Expr) -> Option<&Expr> {
    match logarithm.node() {
        Node::Function(Function::Log, arguments) => arguments.first(),
        _ => None,
    }
}

fn is_power_of_logarithm(expr: &Expr) -> bool {
    match expr.node() {
        Node::Power(base, exponent) => {
            argument(base).is_some()
                && matches!(exponent.node(), Node::Rational(e) if e.is_positive())
        }
        _ => argument(expr).is_some(),
    }
}

/// The sums in the argument of each logarithm in `expr`, and that argument less 1. A logarithm is
/// harmless if these stay away from 0.
pub(super) fn distances(expr: &Expr) -> Vec<Expr> {
    let span = expr.span();
    let own = argument(expr).map(|x| span.expr(Node::Sum(vec![x.clone(), span.number(-1)])));
    let inner = expr
        .node()
        .operands()
        .into_iter()
        .filter(|part| part.has_logarithm());
    chain!(inner.flat_map(distances), own, super::sums(argument(expr))).collect()
}

/// log x for all the parameters of an order, as a multiple of a new unknown factor.
pub(super) fn unknown(
    evaluator: &Evaluator,
    factor: Symbol,
    (written, x): (&Expr, Value),
    may_raise: bool,
) -> Result<Value, NumberError> {
    let (order, unknown) = (evaluator.order(), Value::factor(factor));
    if argument(written).is_some_and(|inner| is_unbounded(evaluator, inner)) {
        return Ok(unknown);
    }
    // Where its terms may cancel, as in 1 − p, x may be smaller than every power of n.
    x.sign(order)?;
    let known = || {
        let distance = x.checked_add(&(-1).into())?;
        let Some(growth) = distance.growth(order)? else {
            return Ok(Value::ZERO);
        };
        match order.implies(&Constraint::non_negative(growth.clone()))
            || order.decide(&growth)?.is_ge()
        {
            true => Ok(&unknown * Value::from(distance.sign(order)? as i64)),
            false => Ok(&unknown * distance),
        }
    };
    // No logarithm is as large as a power of n, though one may be as small.
    known().or_else(|error| {
        if may_raise {
            Ok(unknown.clone())
        } else {
            Err(error)
        }
    })
}

fn is_unbounded(evaluator: &Evaluator, expr: &Expr) -> bool {
    let growth = || {
        evaluator
            .number(expr, &[])
            .ok()?
            .growth(evaluator.order())
            .ok()?
    };
    match argument(expr) {
        Some(inner) => is_unbounded(evaluator, inner),
        None => {
            growth().is_some_and(|growth| evaluator.order().implies(&Constraint::positive(growth)))
        }
    }
}

/// A bound on log x at a point, an estimate, and a bound on the other side. They have one sign.
pub(super) fn bounds(x: &Value, point: &dyn Order) -> Result<[Value; 3], NumberError> {
    if x.sign(point)?.is_le() {
        return Err(NumberError::Domain(
            "the logarithm of a number that is not positive",
        ));
    }
    let around = |log: Value| {
        [-1, 0, 1].map(|side| &log * Value::from(Rational::new(PRECISION + side, PRECISION)))
    };
    let limit = || {
        let (limit, _) = x.leading_term(point).ok()??;
        Some(limit.as_rational()?.clone()).filter(|limit| !limit.is_one())
    };
    Ok(match (x.leading_logarithm(), limit()) {
        (Some((log, true)), _) => [log.clone(), log.clone(), log],
        (Some((log, false)), _) => around(log),
        (None, Some(limit)) if limit.bits() <= 64 => around(logarithm(limit).into()),
        _ => [Value::ONE - x.recip()?, x - Value::ONE, x - Value::ONE],
    })
}

/// The logarithm of a positive number other than 1, to less than one part in 2·[`PRECISION`].
fn logarithm(x: Rational) -> Rational {
    let two = Rational::from(2);
    if x < Rational::ONE {
        return -logarithm(Rational::ONE / x);
    }
    if x > two {
        return logarithm(x / &two) + logarithm(two);
    }
    // 2·(y + y³/3 + ...) for y ≤ 1/3, where what six terms leave is below y^12 of the whole.
    let y = (&x - Rational::ONE) / (x + Rational::ONE);
    let odd = [11, 9, 7, 5, 3, 1].into_iter();
    odd.fold(Rational::ZERO, |sum, j| sum * &y * &y + Rational::new(2, j)) * y
}
