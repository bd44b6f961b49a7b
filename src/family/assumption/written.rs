//! Assumptions at one point, as they are written.

use super::logarithms::{bounds, value};
use super::meaning::Excess;
use super::sides::pairs;
use super::{Assumption, Origin};
use crate::language::{Comparison, Evaluator, Expr, Node, Scope};
use crate::number::{Order, Point, Rational, Relation, Value};
use itertools::Itertools;

/// The most logarithms in one comparison that are known only between bounds.
const MAX_ESTIMATES: usize = 6;

impl Assumption {
    /// Whether it certainly holds as written at a point, constant and `log` factors included.
    pub(crate) fn holds_at(&self, scope: &Scope, point: &Point) -> bool {
        let evaluator = Evaluator::new(scope, point);
        let holds = || match self.comparison.node() {
            _ if self.origin == Origin::Derived => Some(true),
            Node::Compare(comparison, small, large) if self.comparison.has_logarithm() => {
                let mut each = pairs(*comparison, small, large).into_iter();
                Some(each.all(|sides| {
                    holds_within_bounds(&evaluator, *comparison, &sides) == Some(true)
                }))
            }
            _ => evaluator.truth(&self.comparison, &[]).ok(),
        };
        self.constraints
            .iter()
            .all(|constraint| point.implies(constraint))
            && holds() == Some(true)
    }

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
                    if small.growth(point).is_ok() && large.growth(point).is_ok() => {}
                Comparison::MuchLess => {
                    let room =
                        large.abs(point).unwrap_or(large) * Value::power_of_n((-power).into());
                    demands.extend(
                        [&room - &small, room + small]
                            .map(|value| excess(value, Relation::Positive)),
                    );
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
                let growth = |side: &Value| {
                    side.growth(point)
                        .map(|growth| growth.map(|g| g.constant_term()))
                };
                growth(&small).ok()? < growth(&large).ok()? && signs.iter().all_equal()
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
