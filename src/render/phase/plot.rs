//! Draws a phase diagram: its zones, the labelled faces, exact ticks and a key.

use super::slice::{Corner, boundary, clip, in_closure, landmarks};
use crate::linear::Inequality;
use crate::number::{Formula, Rational};
use crate::render::scene::geometry::{Curve, Xy, crosses, polygon, rectangle, xy};
use crate::render::scene::style::{
    ASSUMED, ASSUMED_BOUNDARY, AXIS, FACE, FACE_LABEL, GRID, HARD, HARD_FACE, LABEL, NAME,
    NO_MODEL, OPEN, REGION, Style, TESTED,
};
use crate::render::scene::{Anchor, Label, Scene};
use crate::render::{Math, Picture, tex};
use itertools::{Itertools, iproduct};
use num_traits::ToPrimitive;

/// The boundary of a region, with a label for each line.
#[derive(Clone)]
pub(crate) struct Zone {
    pub lines: Vec<Inequality>,
    pub labels: Vec<Math>,
}

#[derive(Clone)]
pub(crate) struct Diagram {
    /// The name of the horizontal axis, and of the vertical one if there is one.
    pub(super) axes: Vec<Math>,
    /// Where the conditions hold, if that is known.
    pub(super) held: Option<Zone>,
    /// Where low-degree polynomials fail, if that is known.
    pub(super) hard: Option<Zone>,
    /// Shapes, and where their counts succeed as tests.
    pub(super) tested: Vec<(Picture, Vec<Corner>)>,
    /// Where the model exists.
    pub(super) base: Vec<Inequality>,
    pub(super) assumed: Vec<Inequality>,
    /// A point of the assumed regime.
    pub(super) inside: Corner,
    /// The symbols off the axes, with their values.
    pub(super) fixed: Vec<Math>,
}

/// The part of the plane that is shown, and its size on the page.
pub(crate) struct Window {
    pub corners: [Corner; 2],
    size: Xy,
}

fn float(number: &Rational) -> f64 {
    let ratio = num_rational::BigRational::new(number.numerator(), number.denominator());
    ratio.to_f64().unwrap_or(0.0)
}

impl Window {
    /// With a margin for the labels of faces.
    fn around(points: &[Corner], size: Xy) -> Self {
        let [x, y] = [0, 1].map(|axis| {
            let range = points.iter().map(|point| point[axis].clone()).minmax();
            let (low, high) = range.into_option().unwrap_or_default();
            let margin = (&high - &low).max(Rational::HALF) * Rational::HALF;
            [&low - &margin, &high + &margin]
        });
        let corners = [0, 1].map(|end| [x[end].clone(), y[end].clone()]);
        Self { corners, size }
    }

    fn share(&self, axis: usize, number: &Rational) -> f64 {
        let [low, high] = &self.corners;
        float(&((number - &low[axis]) / (&high[axis] - &low[axis])))
    }

    fn at(&self, [x, y]: &Corner) -> Xy {
        xy(
            self.size.x * self.share(0, x),
            -self.size.y * self.share(1, y),
        )
    }
}

impl Diagram {
    fn marks(&self) -> Vec<Corner> {
        let zones = self.held.iter().chain(&self.hard).map(|zone| &zone.lines);
        let corners = zones
            .chain([&self.assumed])
            .flat_map(|lines| landmarks(lines));
        [Corner::default()].into_iter().chain(corners).collect()
    }

    pub(crate) fn window(&self) -> Window {
        let size = xy(270.0, if self.axes.len() == 2 { 190.0 } else { 36.0 });
        Window::around(&[self.marks(), vec![self.inside.clone()]].concat(), size)
    }

    pub(crate) fn scene(&self) -> Scene {
        let (window, mut scene) = (self.window(), Scene::default());
        let clipped =
            |zone: &Option<Zone>| zone.as_ref().map(|own| clip(&own.lines, &window.corners));
        let (held, hard) = (clipped(&self.held), clipped(&self.hard));
        let key = self.key(held.as_deref(), hard.as_deref());
        let (held, hard) = (held.unwrap_or_default(), hard.unwrap_or_default());
        let frame = rectangle(xy(0.0, -window.size.y), xy(window.size.x, 0.0));
        let assumed = clip(&self.assumed, &window.corners);
        let on_page = |corners: &[Corner]| corners.iter().map(|c| window.at(c)).collect_vec();
        let exists = clip(&self.base, &window.corners);
        scene.path(frame.clone(), [NO_MODEL]);
        scene.path(polygon(&on_page(&exists)), [OPEN]);
        let tested = self.tested.iter().map(|(_, zone)| (zone, TESTED));
        for (zone, style) in tested.chain([(&hard, HARD), (&held, REGION)]) {
            scene.path(polygon(&on_page(zone)), [style]);
        }
        for (axis, name) in self.axes.iter().enumerate() {
            draw_axis(&mut scene, &window, axis, name, &self.marks());
        }
        scene.path(frame, [AXIS]);
        let (mut lines, mut named) = (Vec::<(&Inequality, _, _)>::new(), Vec::new());
        for (zone, corners, style) in [
            (&self.held, &held, None),
            (&self.hard, &hard, Some(HARD_FACE)),
        ] {
            let Some(zone) = zone else { continue };
            for (face, from, to) in boundary(corners, &zone.lines) {
                let ends = [from, to].map(|end| window.at(end));
                let new = &zone.lines[face];
                if !lines.iter().any(|(own, ..)| {
                    (&own.coefficients, &own.constant) == (&new.coefficients, &new.constant)
                }) {
                    let inward = style.is_none() && hard.iter().any(|own| !held.contains(own));
                    let sides = if inward { [ends[1], ends[0]] } else { ends };
                    named.push((sides, &zone.labels[face], style));
                }
                lines.push((new, ends, style));
            }
        }
        let mut drawn = lines.iter().map(|(_, ends, _)| *ends).collect_vec();
        for (_, [from, to], style) in lines.into_iter().rev() {
            scene.path(vec![Curve::line(from, to)], [FACE].into_iter().chain(style));
        }
        if let [only] = &assumed[..] {
            scene.circle(window.at(only), 2.5, [ASSUMED_BOUNDARY, ASSUMED]);
        }
        for (_, from, to) in boundary(&assumed, &self.assumed).unique_by(|side| side.0) {
            let [from, to] = [from, to].map(|end| window.at(end));
            scene.path(vec![Curve::line(from, to)], [ASSUMED_BOUNDARY]);
            drawn.push([from, to]);
        }
        let mut labels = Vec::new();
        for (sides, formula, style) in named {
            labels.push(face_label(sides, formula, window.size, &labels, &drawn).styled(style));
        }
        labels.into_iter().for_each(|label| scene.label(label));
        Scene::column([scene, key, self.caption()], 3.0)
    }

    fn key(&self, held: Option<&[Corner]>, hard: Option<&[Corner]>) -> Scene {
        let entry = |styles: &[&'static Style], words: &str| {
            let label = Label::new(xy(18.0, 0.0), Math::words(words), LABEL);
            let mut entry = Scene::from(label.anchored(Anchor::Start));
            let swatch = rectangle(xy(0.0, -4.0), xy(14.0, 4.0));
            entry.path(swatch, styles.iter().copied());
            entry
        };
        let is_held = held.is_some_and(|own| !own.is_empty());
        let only = if is_held { "only " } else { "" };
        let is_covered = |hard: &[Corner]| {
            let held = self.held.as_ref().filter(|_| is_held);
            held.is_some_and(|held| hard.iter().all(|corner| in_closure(&held.lines, corner)))
        };
        // A zone is only where a proof exists, so an empty one shows no failure.
        let zones = [
            held.map(|own| match own {
                [] => entry(&[REGION], "conditions not proved here"),
                _ => entry(&[REGION], "the conditions hold"),
            }),
            hard.filter(|own| !is_covered(own)).map(|own| match own {
                [] => entry(&[HARD], "low degree not shown to fail"),
                _ => entry(&[HARD], &format!("{only}low degree fails")),
            }),
        ];
        let rest = [
            hard.map(|_| entry(&[AXIS, OPEN], "open")),
            (!self.base.is_empty()).then(|| entry(&[NO_MODEL], "ruled out")),
            Some(entry(&[ASSUMED_BOUNDARY], "assumed")),
        ];
        let mut rows = vec![Scene::row(zones.into_iter().flatten(), 10.0)];
        if !self.tested.is_empty() {
            let shapes = self.tested.iter().map(|(shape, _)| shape.scene());
            let lead = entry(&[TESTED], "a test succeeds, by counting");
            // A row that is wider than the plot would make the whole diagram shrink.
            match self.tested.len() {
                1 => rows.push(Scene::row([lead].into_iter().chain(shapes), 10.0)),
                _ => rows.extend([lead, Scene::row(shapes, 16.0)]),
            }
        }
        rows.push(Scene::row(rest.into_iter().flatten(), 10.0));
        Scene::column(rows, 3.0)
    }

    fn caption(&self) -> Scene {
        let line = |(i, values): (usize, &[Math])| {
            let values = Math::list(values.to_vec());
            let values = if i == 0 {
                tex!(r"\text{at }#", values)
            } else {
                values
            };
            Label::new(Xy::default(), values, LABEL).into()
        };
        Scene::column(self.fixed.chunks(4).enumerate().map(line), 0.0)
    }
}

/// The label goes to the right of the way from `from` to `to`, if there is room, and if it can where none of the `lines` runs.
fn face_label(
    [from, to]: [Xy; 2],
    formula: &Math,
    window: Xy,
    others: &[Label],
    lines: &[[Xy; 2]],
) -> Label {
    let outward = (from - to).normal();
    let label = Label::new(Xy::default(), formula.clone(), FACE_LABEL);
    let reach = outward.x.abs() * label.width() / 2.0 + outward.y.abs() * 5.5 + 5.5;
    let margin = xy(label.width() / 2.0 + 2.0, 8.0);
    let is_inside = |at: &Xy| {
        (margin.x..window.x - margin.x).contains(&at.x)
            && (margin.y..window.y - margin.y).contains(&-at.y)
    };
    let is_free = |at: &Xy| {
        others.iter().all(|other| {
            let gap = other.at - *at;
            gap.x.abs() > (other.width() + label.width()) / 2.0 || gap.y.abs() > 11.0
        })
    };
    let places = iproduct!([reach, -reach], [0.5, 0.35, 0.65, 0.2, 0.8, 0.05, 0.95]);
    let is_struck = |at: &Xy| {
        let corners = [xy(margin.x, 5.0), xy(margin.x, -5.0)];
        let diagonals = corners.map(|corner| [*at - corner, *at + corner]);
        iproduct!(lines, diagonals).any(|(line, own)| crosses(*line, own))
    };
    let places = places.map(|(reach, t)| from.towards(to, t) + outward * reach);
    let at = places
        .filter(|at| is_inside(at) && is_free(at))
        .find_or_first(|at| !is_struck(at));
    let at = at.unwrap_or(from.towards(to, 0.5) + outward * reach);
    Label { at, ..label }
}

/// Ticks go first where the regions have corners, and then at round numbers that have room.
fn draw_axis(scene: &mut Scene, window: &Window, axis: usize, name: &Math, marks: &[Corner]) {
    let (along, across) = [
        (xy(window.size.x, 0.0), xy(0.0, 1.0)),
        (xy(0.0, -window.size.y), xy(-1.0, 0.0)),
    ][axis];
    let depth = [window.size.y, window.size.x][axis];
    let [low, high] = window.corners.clone().map(|corner| corner[axis].clone());
    let step = if &high - &low < 3.into() {
        Rational::HALF
    } else {
        ((&high - &low) / Rational::from(7)).ceil()
    };
    let round = (0..8).map(|i| &step * &((&low / &step).ceil() + Rational::from(i)));
    let mut taken: Vec<Xy> = Vec::new();
    let marks = marks.iter().map(|mark| mark[axis].clone());
    for number in marks.chain(round.filter(|n| *n < high)) {
        let at = along * window.share(axis, &number);
        let is_near = |other: &Xy| (*other - at).length() < [26.0, 13.0][axis];
        if (number.bits() > 6 && !number.is_integer()) || taken.iter().any(is_near) {
            continue;
        }
        taken.push(at);
        scene.path(vec![Curve::line(at, at - across * depth)], [GRID]);
        scene.path(vec![Curve::line(at, at + across * 3.0)], [AXIS]);
        let size = number.abs();
        let mut math = Math::from(Formula::number(size.numerator()));
        if !size.is_integer() {
            math = tex!("#/#", math, Formula::number(size.denominator()));
        }
        if number.is_negative() {
            math = tex!("-#", math);
        }
        let label = Label::new(at + across * [9.5, 5.0][axis], math, LABEL);
        scene.label(label.anchored([Anchor::Middle, Anchor::End][axis]));
    }
    let at = [along * 0.5 + xy(0.0, 23.0), along + xy(0.0, -10.0)][axis];
    scene.label(Label::new(at, name.clone(), NAME));
}
