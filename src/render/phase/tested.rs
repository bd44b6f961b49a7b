//! The parts of a plane in which some tests succeed.
//!
//! Where the exponent of a test's mean is linear, those of its variances are convex. So the test
//! succeeds in a polygon if it does at the corners, and tangents cut the polygon down until it does.

use super::slice::{Corner, Plane, in_closure, keep, towards};
use crate::analysis::conditions::Landscape;
use crate::kernel::conditions::Separates;
use crate::linear::Inequality;
use crate::number::Rational;
use itertools::{Itertools, iproduct};
use std::iter::zip;

const MAX_TESTS: usize = 3;
const MAX_SEARCHES: usize = 16;
const MAX_CUTS: usize = 12;

/// The mean of some corners, if there are any.
fn centre(polygon: &[Corner]) -> Option<Corner> {
    let share = Rational::ONE.checked_div(&polygon.len().into()).ok()?;
    Some([0, 1].map(|i| polygon.iter().map(|corner| &corner[i] * &share).sum()))
}

/// Whether an anticlockwise polygon holds a point.
fn holds(polygon: &[Corner], [x, y]: &Corner) -> bool {
    let mut sides = polygon.iter().circular_tuple_windows();
    sides.all(|([a, b], [c, d])| (c - a) * (y - b) >= (d - b) * (x - a))
}

/// A few tests, each with the part of `within` where it succeeds. None is sought in `hard`.
pub(crate) fn zones(
    landscape: &Landscape,
    plane: &Plane,
    within: &[Corner],
    hard: &[Inequality],
) -> Vec<(Separates, Vec<Corner>)> {
    let Some(middle) = centre(within) else {
        return Vec::new();
    };
    let sides = within.iter().circular_tuple_windows();
    let halfway = sides.map(|(a, b)| towards(a, b, &Rational::HALF));
    let rim = within.iter().cloned().chain(halfway).collect_vec();
    let shares = [1, 4, 7].map(|ninths| Rational::new(ninths, 9));
    let seeds = iproduct!(&shares, &rim).map(|(share, from)| towards(from, &middle, share));
    let (mut zones, mut searches) = (Vec::<(_, Vec<_>)>::new(), 0..MAX_SEARCHES);
    for seed in seeds.filter(|seed| !in_closure(hard, seed)) {
        if zones.len() < MAX_TESTS
            && !zones.iter().any(|(_, zone)| holds(zone, &seed))
            && searches.next().is_some()
            && let Some(test) = landscape.test(&plane.at(&seed))
            && let Some(zone) = zone(landscape, plane, &test, within)
        {
            zones.retain(|(_, old)| !old.iter().all(|corner| holds(&zone, corner)));
            zones.push((test, zone));
        }
    }
    zones
}

fn zone(
    landscape: &Landscape,
    plane: &Plane,
    test: &Separates,
    within: &[Corner],
) -> Option<Vec<Corner>> {
    let margins = |at: &Corner| landscape.margins(test, &plane.at(at));
    let worst = |at: &Corner| margins(at).map(|own| own.null.max(own.planted));
    let (mut polygon, step) = (within.to_vec(), Rational::new(1, 1 << 20));
    for _ in 0..MAX_CUTS {
        // The corners themselves lie on faces, so points too near to them for the eye stand in.
        let middle = centre(&polygon).filter(|_| polygon.len() > 2)?;
        let inset = |corner| towards(corner, &middle, &Rational::new(1, 1021));
        let near = polygon.iter().map(inset).collect_vec();
        let values: Vec<_> = near.iter().map(margins).collect::<Option<_>>()?;
        let heights = values.iter().map(|own| (&own.null).max(&own.planted));
        let Some((at, height)) = zip(&near, heights).find(|(_, own)| !own.is_negative()) else {
            let total: Rational = values.iter().map(|own| own.null.clone()).sum();
            return (total == margins(&middle)?.null * Rational::from(near.len()))
                .then_some(polygon);
        };
        let moved = [
            [&at[0] + &step, at[1].clone()],
            [at[0].clone(), &at[1] + &step],
        ];
        let [across, up] = moved.map(|to| Some((worst(&to)? - height) / &step));
        let (across, up) = (across?, up?);
        polygon = keep(&polygon, |[x, y]| {
            -(height + (x - &at[0]) * &across + (y - &at[1]) * &up)
        });
    }
    None
}
