//! Points and curves in the plane. Only square roots are used, so pictures are the same everywhere.

use itertools::Itertools;
use std::ops::{Add, Mul, Sub};

/// A position in printer's points. `y` grows downwards.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Xy {
    pub x: f64,
    pub y: f64,
}

pub(crate) const fn xy(x: f64, y: f64) -> Xy {
    Xy { x, y }
}

impl Add for Xy {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        xy(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Xy {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        xy(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Xy {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        xy(self.x * factor, self.y * factor)
    }
}

impl Xy {
    pub(crate) fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub(crate) fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    pub(crate) fn square(self) -> f64 {
        self.dot(self)
    }

    pub(crate) fn length(self) -> f64 {
        self.square().sqrt()
    }

    pub(crate) fn unit(self) -> Self {
        self * (1.0 / self.length().max(1e-9))
    }

    /// The unit vector a quarter turn from this one.
    pub(crate) fn normal(self) -> Self {
        xy(self.y, -self.x).unit()
    }

    pub(crate) fn towards(self, other: Self, share: f64) -> Self {
        self + (other - self) * share
    }

    /// The squared distance to the segment from `a` to `b`.
    pub(crate) fn square_distance(self, a: Self, b: Self) -> f64 {
        let share = (self - a).dot(b - a) / (b - a).square().max(1e-9);
        (self - a.towards(b, share.clamp(0.0, 1.0))).square()
    }

    /// The distance to the line through `points`.
    pub(crate) fn distance(self, points: &[Self]) -> f64 {
        let segments = points.iter().tuple_windows();
        let squares = segments.map(|(&a, &b)| self.square_distance(a, b));
        squares.fold(f64::INFINITY, f64::min).sqrt()
    }
}

/// Whether two segments cross at a point inside both.
#[inline]
pub(crate) fn crosses([a, b]: [Xy; 2], [c, d]: [Xy; 2]) -> bool {
    let parts = |p: Xy, q: Xy, r: Xy, s: Xy| (q - p).cross(r - p) * (q - p).cross(s - p) < -1e-6;
    parts(a, b, c, d) & parts(c, d, a, b)
}

/// A cubic Bézier curve.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Curve(pub [Xy; 4]);

impl Curve {
    /// From `a` to `b`, with its middle `bend` away from the straight line.
    pub(crate) fn bent(a: Xy, b: Xy, bend: f64) -> Self {
        let lift = (b - a).normal() * (bend * 4.0 / 3.0);
        let inset = if bend == 0.0 { 1.0 / 3.0 } else { 0.25 };
        Self([a, a.towards(b, inset) + lift, b.towards(a, inset) + lift, b])
    }

    pub(crate) fn line(a: Xy, b: Xy) -> Self {
        Self::bent(a, b, 0.0)
    }

    pub(crate) fn is_straight(&self) -> bool {
        let [a, p, q, b] = self.0;
        p.square_distance(a, b) + q.square_distance(a, b) < 1e-6
    }

    pub(crate) fn at(&self, t: f64) -> Xy {
        let ([a, p, q, b], s) = (self.0, 1.0 - t);
        a * (s * s * s) + p * (3.0 * s * s * t) + q * (3.0 * s * t * t) + b * (t * t * t)
    }

    /// Points whose segments stay close to the curve.
    pub(crate) fn points(&self) -> impl Iterator<Item = Xy> {
        let steps = if self.is_straight() { 1 } else { 9 };
        (0..steps + 1).map(move |i| self.at(f64::from(i) / f64::from(steps)))
    }
}

/// The sides of a closed polygon.
pub(crate) fn polygon(corners: &[Xy]) -> Vec<Curve> {
    let sides = corners.iter().circular_tuple_windows();
    sides.map(|(&a, &b)| Curve::line(a, b)).collect()
}

/// The sides of the upright rectangle with two opposite corners.
pub(crate) fn rectangle(a: Xy, b: Xy) -> Vec<Curve> {
    polygon(&[a, xy(b.x, a.y), b, xy(a.x, b.y)])
}

/// The outline of all points within `radius` of a line that bends gently through `spine`.
pub(crate) fn tube(spine: &[Xy], radius: f64) -> Vec<Curve> {
    let back = spine.iter().rev().copied().collect_vec();
    let mut corners = tube_side(spine, radius, xy(0.0, 1.0));
    corners.extend(tube_side(&back, radius, xy(0.0, -1.0)));
    let arcs = corners.iter().circular_tuple_windows();
    let arcs: Vec<_> = arcs
        .map(|(&a, &b, &c)| rounded_corner(a, b, c, radius))
        .collect();
    let joined = arcs.iter().circular_tuple_windows();
    let joined =
        joined.flat_map(|(arc, next): (&Curve, &Curve)| [*arc, Curve::line(arc.0[3], next.0[0])]);
    joined
        .filter(|curve| (curve.0[3] - curve.0[0]).square() > 1e-4)
        .collect()
}

/// The corners along one side. `heading` stands in for the direction of a single point.
fn tube_side(spine: &[Xy], radius: f64, heading: Xy) -> Vec<Xy> {
    let headings = spine.windows(2).map(|w| (w[1] - w[0]).unit()).collect_vec();
    let first = headings.first().copied().unwrap_or(heading);
    let last = headings.last().copied().unwrap_or(heading);
    let mut corners = vec![spine[0] + (first.normal() - first) * radius];
    for (&at, (a, b)) in spine[1..].iter().zip(headings.iter().tuple_windows()) {
        corners.push(at + (a.normal() + b.normal()) * (radius / (1.0 + a.dot(*b))));
    }
    corners.push(spine[spine.len() - 1] + (last.normal() + last) * radius);
    corners
}

/// The arc that replaces the corner `at` of a polygon.
fn rounded_corner(before: Xy, at: Xy, after: Xy, radius: f64) -> Curve {
    let (entry, exit) = ((at - before).unit(), (after - at).unit());
    let half_turn = entry.cross(exit).abs() / (1.0 + entry.dot(exit));
    let room = (at - before).length().min((after - at).length()) / 2.0;
    let reach = (radius * half_turn).min(room);
    let (start, end) = (at - entry * reach, at + exit * reach);
    // With this pull, a right angle becomes a quarter circle.
    Curve([start, start.towards(at, 0.552), end.towards(at, 0.552), end])
}
