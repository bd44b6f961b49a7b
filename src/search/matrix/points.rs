//! The points of the parameters at which exact matrices are examined.

use super::factors::with_factors;
use crate::family::{Assumption, Family};
use crate::number::{
    Constraint, Order, Point, Polynomial, Rational, Relation, Symbol, Symbols, Value,
};
use crate::search::arithmetic::{Regime, likely_point, off_zero};
use itertools::{Itertools, iproduct};

/// The most points near corners. Each face gets its own point however many there are.
const MAX_CORNERS: usize = 6;

/// The most cases, one within another, that are taken to find a point.
const MAX_DEPTH: usize = 4;

/// Points that meet the assumptions: an inner one, one near each face, and some near
/// corners, where as many faces as possible are near at once. One with a constant at 0 is
/// followed by one with the constant moved, if it can be.
pub(crate) fn test_points(family: &Family, regime: &Regime) -> Vec<Point> {
    let points = candidates(family, regime).into_iter();
    let points = points.filter_map(|point| admissible(family, &point));
    let points = points.map(|point| telling(family, point));
    match points.unique().collect_vec() {
        none if none.is_empty() => Vec::from_iter(admitted_point(family, regime)),
        points => points,
    }
}

fn candidates(family: &Family, regime: &Regime) -> Vec<Point> {
    let facts = regime.facts();
    let faces = facts
        .iter()
        .filter(|fact| fact.relation != Relation::Zero)
        .collect_vec();
    let near_face = faces.iter().filter_map(|face| approach(facts, face, true));
    let corner = |first: usize| {
        let in_turn = faces[first..].iter().chain(&faces[..first]);
        let nearer = |near: Option<(Vec<Constraint>, Point)>, face: &&Constraint| {
            approach(near.as_ref().map_or(facts, |(facts, _)| facts), face, false).or(near)
        };
        in_turn.fold(None, nearer)
    };
    let corners = (0..faces.len()).rev().take(MAX_CORNERS).filter_map(corner);
    let inner = regime.point().map(|point| (facts.to_vec(), point.clone()));
    let with_free = |point, value| with_free_constants(family.symbols(), facts, point, value);
    let and_moved = |(facts, point): (Vec<Constraint>, Point)| {
        let point = with_free(point, 2.into());
        let moved = off_zero(family.symbols(), &facts, &point);
        [point, with_free(moved, 2.into())].into_iter().dedup()
    };
    let others = iproduct!(regime.point(), [Rational::HALF, Rational::from(-1)]);
    itertools::chain!(inner, near_face, corners)
        .flat_map(and_moved)
        .chain(others.map(|(point, value)| with_free(point.clone(), value)))
        .unique()
        .collect()
}

/// A point of `regime` that meets the assumptions as they are written: an inner one, if it can be.
pub(crate) fn admitted_point(family: &Family, regime: &Regime) -> Option<Point> {
    let all = family.assumptions().iter().collect_vec();
    point_that_meets(family, &all, regime, MAX_DEPTH).map(|point| telling(family, point))
}

/// The point with other factors, if fewer sums are then 0. A signal of a² − 1 tells nothing at a = 1.
fn telling(family: &Family, point: Point) -> Point {
    let vanishing = family.vanishing_sums(&point);
    let parameters = vanishing.iter().flat_map(Value::factors).unique();
    let ratios = [(3, 2), (2, 3), (9, 8), (8, 9), (129, 128), (128, 129)];
    let mut others = iproduct!(parameters, ratios).filter_map(|(parameter, (a, b))| {
        let (mut other, ratio) = (point.clone(), Value::from(Rational::new(a, b)));
        other.set_factor(parameter, point.factor(parameter) * ratio);
        admissible(family, &other)
    });
    let better = others.find(|other| family.vanishing_sums(other).len() < vanishing.len());
    better.map_or_else(|| point.clone(), |better| telling(family, better))
}

/// Where the inner point fails, the assumptions say more than their constraints do, and so cases are taken.
fn point_that_meets(
    family: &Family,
    assumptions: &[&Assumption],
    regime: &Regime,
    depth: usize,
) -> Option<Point> {
    let inner = off_zero(family.symbols(), regime.facts(), regime.point()?);
    let in_a_case =
        |facts| point_that_meets(family, assumptions, &Regime::new(facts).ok()?, depth - 1);
    let with_factors = |point: Point| with_factors(family, assumptions, &point);
    let cases = || (depth > 0).then(|| family.cases_of(regime.facts()));
    let near_faces = || (depth + 1 >= MAX_DEPTH).then(|| candidates(family, regime));
    with_factors(inner.clone())
        .or_else(|| cases()?.into_iter().find_map(in_a_case))
        .or_else(|| whole_constants(family.symbols(), regime, &inner).find_map(with_factors))
        .or_else(|| near_faces()?.into_iter().find_map(with_factors))
}

/// Points at which a constant that is a fraction at `inner` is a whole number next to it.
fn whole_constants(
    symbols: &Symbols,
    regime: &Regime,
    inner: &Point,
) -> impl Iterator<Item = Point> {
    let fractions = symbols
        .all()
        .filter(|c| !symbols.is_log(*c) && !inner.get(*c).is_integer());
    let wholes = fractions.flat_map(|c| {
        [inner.get(c).ceil(), inner.get(c).floor()]
            .map(|whole| Polynomial::from(c) - Polynomial::from(whole))
    });
    wholes.filter_map(|gap| regime.with(Constraint::zero(gap)).ok()?.point().cloned())
}

/// Assumptions that no point of `regime` was found to meet, none of which can be spared, if there are any.
pub(crate) fn unmet<'a>(family: &'a Family, regime: &Regime) -> Option<Vec<&'a Assumption>> {
    if admitted_point(family, regime).is_some() {
        return None;
    }
    let mut clash = family.assumptions().iter().collect_vec();
    for place in (0..clash.len()).rev() {
        let spared = clash.remove(place);
        if point_that_meets(family, &clash, regime, 0).is_some() {
            clash.insert(place, spared);
        }
    }
    Some(clash)
}

/// The point with `value` for each constant that no fact mentions.
fn with_free_constants(
    symbols: &Symbols,
    facts: &[Constraint],
    mut point: Point,
    value: Rational,
) -> Point {
    let mentioned = facts
        .iter()
        .flat_map(|fact| fact.polynomial.symbols())
        .collect_vec();
    let is_free = |symbol: &Symbol| !symbols.is_log(*symbol) && !mentioned.contains(symbol);
    for symbol in symbols.all().filter(is_free) {
        point.set(symbol, value.clone());
    }
    point
}

/// The facts narrowed to a face if it is weak, or to just inside it, and a point of them.
fn approach(
    facts: &[Constraint],
    face: &Constraint,
    insist: bool,
) -> Option<(Vec<Constraint>, Point)> {
    let gap = Polynomial::from(Rational::new(1, 100)) - &face.polynomial;
    let on_face =
        (face.relation == Relation::NonNegative).then(|| Constraint::zero(face.polynomial.clone()));
    let narrow = insist.then(|| Constraint::non_negative(gap.clone()));
    let mut ways = itertools::chain!(on_face, [Constraint::zero(gap)], narrow);
    ways.find_map(|near| {
        let facts = [facts, &[near]].concat();
        likely_point(&facts).map(|point| (facts, point))
    })
}

/// A point with these exponents and constants that meets the assumptions as they are written.
///
/// Exponents alone may not: k = n has the exponent that `k <= n/2` and `k <= n/log(n)` allow, and meets neither.
pub(crate) fn admissible(family: &Family, point: &Point) -> Option<Point> {
    let mut constraints = family.assumptions().iter().flat_map(|a| &a.constraints);
    let is_allowed = constraints.all(|constraint| point.implies(constraint));
    is_allowed.then(|| with_factors(family, &family.assumptions().iter().collect_vec(), point))?
}
