//! Regions of parameters cut down to a plane, in exact arithmetic.

use crate::family::Family;
use crate::linear::{Inequality, solution};
use crate::number::{Constraint, Point, Polynomial, Rational, Relation, Symbol};
use crate::search::arithmetic::Regime;
use crate::search::matrix::admitted_point;
use itertools::{Itertools, iproduct};

pub(crate) type Corner = [Rational; 2];

/// The plane through `point` along which only the axes vary. With one axis it is a strip.
pub(crate) struct Plane {
    pub axes: Vec<Symbol>,
    pub point: Point,
}

impl Plane {
    /// A plane through a point of `regime` that `family` admits. Off its axes, symbols are near 0 where they may be, so that a
    /// slack such as ε hides little of the picture.
    pub(crate) fn through(family: &Family, regime: &Regime, axes: Vec<Symbol>) -> Self {
        let (symbols, mut regime) = (family.symbols(), regime.clone());
        let others = symbols.all().filter(|symbol| !axes.contains(symbol));
        for symbol in others.sorted_by_key(|&symbol| symbols.is_log(symbol)) {
            let small = [(1, 20), (-1, 20), (1, 100), (-1, 100)].map(|(a, b)| Rational::new(a, b));
            let plainest = match symbols.is_log(symbol) {
                true => Some(Rational::ZERO),
                // A small factor on the constant along an axis would only stretch that axis.
                false => axes
                    .iter()
                    .any(|&axis| !symbols.is_log(axis))
                    .then_some(Rational::ONE),
            };
            let fix = |value| Constraint::zero(Polynomial::from(symbol) - Polynomial::from(value));
            let narrower = plainest.into_iter().chain(small).find_map(|value| {
                let narrower = regime.with(fix(value)).ok()?;
                let point = admitted_point(family, &narrower)?;
                Some(narrower.showing(point))
            });
            regime = narrower.unwrap_or(regime);
        }
        Self {
            axes,
            point: regime.point().cloned().unwrap_or_default(),
        }
    }

    pub(crate) fn at(&self, corner: &Corner) -> Point {
        let mut point = self.point.clone();
        for (&axis, value) in self.axes.iter().zip(corner) {
            point.set(axis, value.clone());
        }
        point
    }

    /// The constraint within the plane, unless its boundary there is curved.
    pub(crate) fn cut(&self, constraint: &Constraint) -> Option<Inequality> {
        let fixed = |symbol| (!self.axes.contains(&symbol)).then(|| self.point.get(symbol).into());
        let mut rest = constraint.polynomial.substitute(fixed);
        let mut coefficients = vec![Rational::ZERO; 2];
        for (coefficient, &axis) in coefficients.iter_mut().zip(&self.axes) {
            let (slope, without) = rest.split(axis);
            (*coefficient, rest) = (slope.as_rational()?, without);
        }
        Some(Inequality {
            coefficients,
            constant: rest.as_rational()?,
            relation: constraint.relation,
        })
    }
}

pub(crate) fn towards(from: &Corner, to: &Corner, share: &Rational) -> Corner {
    [0, 1].map(|i| &from[i] + (&to[i] - &from[i]) * share)
}

fn value(line: &Inequality, [x, y]: &Corner) -> Rational {
    &line.coefficients[0] * x + &line.coefficients[1] * y + &line.constant
}

pub(crate) fn in_closure(system: &[Inequality], corner: &Corner) -> bool {
    system.iter().all(|line| match line.relation {
        Relation::Zero => value(line, corner).is_zero(),
        _ => !value(line, corner).is_negative(),
    })
}

fn meet((p, q): (&Inequality, &Inequality)) -> Option<Corner> {
    let [(a, b, c), (d, e, f)] =
        [p, q].map(|l| (&l.coefficients[0], &l.coefficients[1], &l.constant));
    let determinant = a * e - b * d;
    let solve = |numerator: Rational| numerator.checked_div(&determinant).ok();
    Some([solve(b * f - c * e)?, solve(c * d - a * f)?])
}

/// The points that a picture of `system` should show: its corners, and for a boundary that has no
/// corner, where that meets the axes.
pub(crate) fn landmarks(system: &[Inequality]) -> Vec<Corner> {
    let axes = [[1, 0], [0, 1]].map(|coefficients| Inequality {
        coefficients: coefficients.map(Rational::from).to_vec(),
        constant: Rational::ZERO,
        relation: Relation::Zero,
    });
    let within = |corner: &Corner| in_closure(system, corner);
    let meetings = system.iter().tuple_combinations().filter_map(meet);
    let corners = meetings.filter(within).collect_vec();
    match corners.is_empty() {
        true => iproduct!(system, &axes).filter_map(meet).collect(),
        false => corners,
    }
}

/// The corners, in order, of the part of a window where `system` holds.
pub(crate) fn clip(system: &[Inequality], [low, high]: &[Corner; 2]) -> Vec<Corner> {
    if solution(2, system).is_none() {
        return Vec::new();
    }
    let window = [(low, low), (high, low), (high, high), (low, high)];
    let mut polygon = window.map(|(x, y)| [x[0].clone(), y[1].clone()]).to_vec();
    for line in system {
        polygon = keep(&polygon, |corner| value(line, corner));
        if line.relation == Relation::Zero {
            polygon = keep(&polygon, |corner| -value(line, corner));
        }
    }
    polygon
}

/// The sides of a clipped polygon that are not the window's, each with its place in `system`.
pub(crate) fn boundary<'a>(
    polygon: &'a [Corner],
    system: &'a [Inequality],
) -> impl Iterator<Item = (usize, &'a Corner, &'a Corner)> {
    let sides = polygon
        .iter()
        .circular_tuple_windows()
        .filter(|(from, to)| from != to);
    sides.filter_map(|(from, to)| {
        let is_along = |line: &Inequality| {
            line.coefficients.iter().any(|c| !c.is_zero())
                && [from, to].iter().all(|c| value(line, c).is_zero())
        };
        Some((system.iter().position(is_along)?, from, to))
    })
}

/// The part of a convex polygon where an affine function is not negative (Sutherland and Hodgman).
pub(crate) fn keep(polygon: &[Corner], function: impl Fn(&Corner) -> Rational) -> Vec<Corner> {
    let mut kept = Vec::new();
    for (from, to) in polygon.iter().circular_tuple_windows() {
        let (here, there) = (function(from), function(to));
        if !here.is_negative() {
            kept.push(from.clone());
        }
        if (&here * &there).is_negative() {
            kept.push(towards(from, to, &(&here / &(&here - &there))));
        }
    }
    kept.into_iter().unique().collect()
}
