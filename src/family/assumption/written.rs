//! Assumptions at one point, as they are written.

use super::logarithms::{bounds, value};
use super::meaning::Excess;
use super::sides::pairs;
use super::{Assumption, Origin};
use crate::language::{Comparison, Evaluator, Expr, Function, Node, Scope};
use crate::number::{NumberError, Order, Point, Rational, Relation, Value};
use itertools::Itertools;

/// The most logarithms in one comparison that are known only between bounds.
const MAX_ESTIMATES: usize = 6;

/// Whether a point certainly meets the assumptions as they are written, constant and `log` factors included.
///
/// Where some factors are known only within ranges, as many equations must each change sign across
/// the range of its own factor, whatever the others are. They then have a common solution, by the
/// theorem of Poincaré and Miranda, and the other assumptions hold throughout the ranges.
pub(crate) fn meets<'a>(
    scope: &Scope,
    assumptions: impl IntoIterator<Item = &'a Assumption>,
    point: &Point,
) -> bool {
    let Ok(mut edges) = point.edges() else {
        return false;
    };
    assumptions.into_iter().all(|assumption| {
        let mut constraints = assumption.constraints.iter();
        let mut is_solved = || {
            let Node::Compare(Comparison::Equal, a, b) = assumption.comparison.node() else {
                return false;
            };
            let crosses = |[low, high]: &[Point; 2]| {
                [(low, high), (high, low)].iter().any(|(below, above)| {
                    is_below(scope, a, b, below) && is_below(scope, b, a, above)
                })
            };
            let own = edges.iter().position(crosses);
            own.map(|own| edges.remove(own)).is_some()
                && [a, b].iter().all(|side| is_continuous(scope, side, point))
        };
        constraints.all(|constraint| point.implies(constraint))
            && (assumption.origin == Origin::Derived
                || holds(scope, &assumption.comparison, point)
                || is_solved())
    })
}

fn holds(scope: &Scope, written: &Expr, point: &Point) -> bool {
    let evaluator = Evaluator::new(scope, point).with_checked_divisors();
    match written.node() {
        Node::Compare(comparison, small, large) if written.has_logarithm() => {
            let mut each = pairs(*comparison, small, large).into_iter();
            each.all(|sides| holds_within_bounds(&evaluator, *comparison, &sides) == Some(true))
        }
        _ => evaluator.truth(written, &[]).unwrap_or(false),
    }
}

fn is_below(scope: &Scope, small: &Expr, large: &Expr, point: &Point) -> bool {
    let less = small
        .span()
        .compare(Comparison::Less, small.clone(), large.clone());
    holds(scope, &less, point)
}

/// Whether a number is continuous in the factors, throughout their ranges.
fn is_continuous(scope: &Scope, number: &Expr, point: &Point) -> bool {
    let zero = number.span().number(Rational::ZERO);
    let is_fixed = |part: &Expr| !part.contains(&|own| matches!(own.node(), Node::Parameter(_)));
    let is_defined = match number.node() {
        _ if is_fixed(number) => return true,
        Node::Parameter(_) | Node::Sum(_) | Node::Product(_) | Node::Negate(_) => true,
        Node::Function(Function::Min | Function::Max | Function::Abs, _) => true,
        Node::Function(Function::Log, x) => is_below(scope, &zero, &x[0], point),
        Node::Reciprocal(x) => is_below(scope, &zero, x, point) || is_below(scope, x, &zero, point),
        Node::Power(x, by) => is_fixed(by) && is_below(scope, &zero, x, point),
        _ => false,
    };
    let mut parts = number.node().operands().into_iter();
    is_defined && parts.all(|part| is_continuous(scope, part, point))
}

impl Assumption {
    /// What it asks of the factors that are left unknown at `point`, as a guide for choosing them.
    /// It takes `<<` to ask for a ratio of n^power.
    pub(crate) fn demands(
        &self,
        scope: &Scope,
        point: &Point,
        power: &Rational,
    ) -> Option<Vec<Excess>> {
        let Node::Compare(comparison, small, large) = self.comparison.node() else {
            return None;
        };
        let (evaluator, mut demands) = (Evaluator::new(scope, point), Vec::new());
        let estimate = |side| {
            value(&evaluator, side, false, &mut |_, x, _| {
                bounds(&x, point).map(|[_, x, _]| x)
            })
            .ok()
        };
        for [small, large] in &pairs(*comparison, small, large) {
            let (small, large) = (estimate(small)?, estimate(large)?);
            let excess = |value, relation| Excess { value, relation };
            match comparison {
                Comparison::MuchLess
                    if let (Ok(small), Ok(large)) =
                        (power_of(&small, point), power_of(&large, point)) =>
                {
                    // The factors have no say, so it holds already or it never will.
                    demands
                        .extend((small >= large).then(|| excess(Value::ZERO, Relation::Positive)));
                }
                Comparison::MuchLess => {
                    let room =
                        large.abs(point).unwrap_or(large) * Value::power_of_n((-power).into());
                    demands.extend(
                        [&room - &small, room + small]
                            .map(|value| excess(value, Relation::Positive)),
                    );
                }
                Comparison::Equal
                    if let Some(squares) = large.checked_add(&-&small).ok()?.times_conjugate() =>
                {
                    demands.push(excess(squares, Relation::Zero));
                }
                _ => demands.push(excess(
                    large.checked_add(&-small).ok()?,
                    super::meaning::relation(*comparison),
                )),
            }
        }
        Some(demands)
    }
}

/// A value's power of n at a point. That of 0 is `None`, which is below all others.
fn power_of(value: &Value, point: &dyn Order) -> Result<Option<Rational>, NumberError> {
    Ok(value.growth(point)?.map(|own| own.constant_term()))
}

/// Whether a comparison holds with each logarithm at either of its bounds, and so between them.
fn holds_within_bounds(
    evaluator: &Evaluator,
    comparison: Comparison,
    [small, large]: &[Expr; 2],
) -> Option<bool> {
    let point = evaluator.order();
    let (mut corner, mut estimates, mut signs) = (0, 0, Vec::new());
    while corner < 1 << estimates {
        estimates = 0;
        let mut log = |_: &Expr, x: Value, _| {
            let [low, _, high] = bounds(&x, point)?;
            estimates += usize::from(low != high);
            Ok(
                if low != high && corner >> (estimates - 1).min(MAX_ESTIMATES) & 1 == 1 {
                    high
                } else {
                    low
                },
            )
        };
        let small = value(evaluator, small, false, &mut log).ok()?;
        let large = value(evaluator, large, false, &mut log).ok()?;
        let holds = match comparison {
            Comparison::MuchLess => {
                signs.push(large.sign(point).ok()?);
                power_of(&small, point).ok()? < power_of(&large, point).ok()?
                    && signs.iter().all_equal()
            }
            _ => super::meaning::relation(comparison).allows(large.compare(&small, point).ok()?),
        };
        if !holds || estimates > MAX_ESTIMATES {
            return Some(false);
        }
        corner += 1;
    }
    Some(true)
}
