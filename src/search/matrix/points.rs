//! The points of the parameters at which exact matrices are examined.

use crate::family::{Assumption, Family};
use crate::language::{Evaluator, Node};
use crate::number::{
    Constraint, Order, Point, Polynomial, Rational, Relation, Symbol, Symbols, Value,
};
use crate::search::arithmetic::{Regime, likely_point, off_zero};
use itertools::Itertools;

/// The most points near corners. Each face gets its own point however many there are.
const MAX_CORNERS: usize = 6;

/// The most choices of constant factors that are tried for one point.
const MAX_TRIES: usize = 400;

/// Points that meet the assumptions: an inner one, one near each face, and some near
/// corners, where as many faces as possible are near at once. One with a constant at 0 is
/// followed by one with the constant moved, if it can be.
pub fn test_points(family: &Family, regime: &Regime) -> Vec<Point> {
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
    let others = regime
        .point()
        .into_iter()
        .cartesian_product([Rational::HALF, Rational::from(-1)]);
    itertools::chain!(inner, near_face, corners)
        .flat_map(and_moved)
        .chain(others.map(|(point, value)| with_free(point.clone(), value)))
        .filter_map(|point| admissible(family, &point))
        .unique()
        .collect()
}

/// A point of `regime` that meets the assumptions as they are written: an inner one, if it can be.
pub fn admitted_point(family: &Family, regime: &Regime) -> Option<Point> {
    let inner = off_zero(family.symbols(), regime.facts(), regime.point()?);
    let is_admitted = |point: &Point| family.admits(point);
    (admissible(family, &inner).filter(is_admitted))
        .or_else(|| test_points(family, regime).into_iter().find(is_admitted))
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

/// The point with constant factors under which it meets the assumptions as they are written.
///
/// Exponents alone may not: k = n has the exponent that `k <= n/2` allows, and does not meet it.
/// If no factors do, as for `k <= n/log(n)`, it is the point itself, where the kernel accepts only
/// what holds for all such factors. It is `None` if even the exponents break the assumptions.
pub fn admissible(family: &Family, point: &Point) -> Option<Point> {
    let allowed = family
        .constraints()
        .iter()
        .all(|constraint| point.implies(constraint));
    let adjusted = || adjust(family, point.clone(), &mut Vec::new(), &mut { MAX_TRIES });
    allowed.then(|| adjusted().unwrap_or_else(|| point.clone()))
}

/// Mends the first assumption that fails, by the factor of a parameter that is not yet `fixed`.
fn adjust(
    family: &Family,
    point: Point,
    fixed: &mut Vec<Symbol>,
    tries: &mut usize,
) -> Option<Point> {
    *tries = tries.checked_sub(1)?;
    let holds = |assumption: &Assumption, point: &Point| assumption.holds_at(family.scope(), point);
    let Some(failing) = family
        .assumptions()
        .iter()
        .find(|assumption| !holds(assumption, &point))
    else {
        return Some(point);
    };
    let ratio = ratio(family, failing, &point)?;
    let parameters = family
        .symbols()
        .all()
        .filter(|symbol| family.symbols().is_log(*symbol) && !fixed.contains(symbol));
    for symbol in parameters.collect_vec().into_iter().rev() {
        let slopes = failing
            .constraints
            .iter()
            .map(|c| point.evaluate(&c.polynomial.split(symbol).0));
        let Some(slope) = { slopes }.find(|slope| !slope.is_zero()) else {
            continue;
        };
        fixed.push(symbol);
        for factor in factors(&ratio, &slope) {
            let mut moved = point.clone();
            moved.set_factor(symbol, point.factor(symbol) * Value::from(factor));
            if holds(failing, &moved)
                && let Some(found) = adjust(family, moved, fixed, tries)
            {
                return Some(found);
            }
        }
        fixed.pop();
    }
    None
}

/// The limit of an assumption's smaller side over its larger one, up to the power of n.
fn ratio(family: &Family, assumption: &Assumption, point: &Point) -> Option<Value> {
    let Node::Compare(_, small, large) = assumption.comparison.node() else {
        return None;
    };
    let evaluator = Evaluator::new(family.scope(), point);
    let (small, large) = (
        evaluator.number(small, &[]).ok()?,
        evaluator.number(large, &[]).ok()?,
    );
    Some(small.checked_div(&large).ok()?.leading_term(point).ok()??.0)
}

/// Factors for a parameter that has the power `slope` in larger side over smaller side: the one
/// that makes the sides equal, and powers of 2 in the direction that helps.
fn factors(ratio: &Value, slope: &Rational) -> Vec<Rational> {
    let exact = ratio
        .as_rational()
        .and_then(|ratio| ratio.root_power(&(Rational::ONE / slope)).ok());
    let exact = exact.and_then(|value| value.as_rational().cloned());
    let base = if slope.is_positive() {
        Rational::from(2)
    } else {
        Rational::HALF
    };
    let powers = [1, 2, 4, 8, 16, 32, 64, 256]
        .into_iter()
        .filter_map(|power| base.pow(power).ok());
    exact.into_iter().chain(powers).collect()
}
