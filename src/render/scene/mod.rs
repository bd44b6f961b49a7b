//! A finished drawing, as curves and labels. TikZ and SVG show the same scene.

pub mod geometry;
mod svg;
mod tikz;

use super::math::Math;
use geometry::{Curve, Xy, xy};

/// In a line of text or a formula, the height 0 is level with a minus sign.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    /// From back to front.
    items: Vec<Item>,
}

#[derive(Clone, Debug)]
enum Item {
    /// Curves that follow on from each other.
    Path(Vec<Curve>, Style),
    Circle(Xy, f64, Style),
    Label(Label),
}

/// A colour under its xcolor name, so that a fragment has nothing to define, and in hexadecimal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ink(&'static str, &'static str);

impl Ink {
    pub const BLACK: Self = Self("black", "#000");
    pub const WHITE: Self = Self("white", "#fff");
    pub const GREY: Self = Self("black!60", "#666");
    pub const PALE_GREY: Self = Self("black!12", "#e0e0e0");
    pub const BLUE: Self = Self("blue!65!cyan!70!black", "#003eb3");
    pub const PALE_BLUE: Self = Self("blue!65!cyan!25", "#bfd6ff");
    pub const RED: Self = Self("red!70!black", "#b30000");
    pub const PALE_RED: Self = Self("red!25", "#ffbfbf");
    pub const PALE_VIOLET: Self = Self("violet!30", "#d9b3d9");
    pub const AMBER: Self = Self("yellow!60!orange!45", "#ffe88c");
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Style {
    /// The colour and the width of the line.
    pub stroke: Option<(Ink, f64)>,
    /// The colour and its opacity.
    pub fill: Option<(Ink, f64)>,
    /// Lengths that are drawn and skipped in turn.
    pub dashes: &'static [f64],
}

impl Style {
    pub fn line(ink: Ink, width: f64) -> Self {
        let stroke = Some((ink, width));
        Self {
            stroke,
            ..Self::default()
        }
    }

    pub fn filled(self, ink: Ink, opacity: f64) -> Self {
        let fill = Some((ink, opacity));
        Self { fill, ..self }
    }

    pub fn dashed(self, dashes: &'static [f64]) -> Self {
        Self { dashes, ..self }
    }
}

/// Which part of a label lies at its position. It is always centred in height.
#[derive(Clone, Copy, Debug)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Clone, Debug)]
pub struct Label {
    pub at: Xy,
    pub math: Math,
    /// In points; TeX's fonts come in whole sizes.
    pub size: u8,
    pub ink: Ink,
    pub anchor: Anchor,
}

impl Label {
    pub fn new(at: Xy, math: Math, size: u8) -> Self {
        Self {
            at,
            math,
            size,
            ink: Ink::BLACK,
            anchor: Anchor::Middle,
        }
    }

    pub fn inked(self, ink: Ink) -> Self {
        Self { ink, ..self }
    }

    pub fn anchored(self, anchor: Anchor) -> Self {
        Self { anchor, ..self }
    }

    /// Small type is cut wider than large type.
    pub fn width(&self) -> f64 {
        self.math.width() * (0.85 * f64::from(self.size) + 1.8)
    }

    fn corners(&self) -> [Xy; 2] {
        let before = match self.anchor {
            Anchor::Start => 0.0,
            Anchor::Middle => self.width() / 2.0,
            Anchor::End => self.width(),
        };
        let height = 0.6 * f64::from(self.size);
        [
            self.at - xy(before, height),
            self.at + xy(self.width() - before, height),
        ]
    }
}

/// An upright rectangle.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub min: Xy,
    pub max: Xy,
}

impl Bounds {
    pub fn around(points: impl IntoIterator<Item = Xy>) -> Self {
        let both = |a: Self, b: Self| Self {
            min: xy(a.min.x.min(b.min.x), a.min.y.min(b.min.y)),
            max: xy(a.max.x.max(b.max.x), a.max.y.max(b.max.y)),
        };
        let point = |at| Self { min: at, max: at };
        points
            .into_iter()
            .map(point)
            .reduce(both)
            .unwrap_or(point(Xy::default()))
    }

    pub fn size(&self) -> Xy {
        self.max - self.min
    }

    pub fn centre(&self) -> Xy {
        self.min.towards(self.max, 0.5)
    }
}

/// The widest that a picture is printed, in points. A wider one is scaled down.
pub const PAGE_WIDTH: f64 = 328.0;
const PAGE_HEIGHT: f64 = 480.0;

impl Scene {
    pub fn path(&mut self, curves: Vec<Curve>, style: Style) {
        if !curves.is_empty() {
            self.items.push(Item::Path(curves, style));
        }
    }

    pub fn circle(&mut self, centre: Xy, radius: f64, style: Style) {
        self.items.push(Item::Circle(centre, radius, style));
    }

    pub fn label(&mut self, label: Label) {
        self.items.push(Item::Label(label));
    }

    /// Adds another scene, moved by `shift`.
    pub fn place(&mut self, mut other: Scene, shift: Xy) {
        for item in &mut other.items {
            match item {
                Item::Path(curves, _) => {
                    let points = curves.iter_mut().flat_map(|curve| &mut curve.0);
                    points.for_each(|point| *point = *point + shift);
                }
                Item::Circle(at, ..) | Item::Label(Label { at, .. }) => *at = *at + shift,
            }
        }
        self.items.append(&mut other.items);
    }

    /// The scenes side by side, each at its own height.
    pub fn row(scenes: impl IntoIterator<Item = Scene>, gap: f64) -> Scene {
        let (mut row, mut x) = (Scene::default(), 0.0);
        for scene in scenes {
            let bounds = scene.bounds();
            row.place(scene, xy(x - bounds.min.x, 0.0));
            x += bounds.size().x + gap;
        }
        row
    }

    /// The scenes one below the other, centred. The first keeps its height.
    pub fn column(scenes: impl IntoIterator<Item = Scene>, gap: f64) -> Scene {
        let (mut column, mut below) = (Scene::default(), None);
        for scene in scenes {
            let bounds = scene.bounds();
            let top = below.unwrap_or(bounds.min.y);
            column.place(scene, xy(-bounds.centre().x, top - bounds.min.y));
            below = Some(top + bounds.size().y + gap);
        }
        column
    }

    /// With a margin for the width of lines.
    pub fn bounds(&self) -> Bounds {
        let points = self.items.iter().flat_map(|item| match item {
            Item::Path(curves, _) => curves.iter().flat_map(Curve::points).collect(),
            Item::Circle(at, radius, _) => {
                vec![*at - xy(*radius, *radius), *at + xy(*radius, *radius)]
            }
            Item::Label(label) => label.corners().to_vec(),
        });
        let (Bounds { min, max }, margin) = (Bounds::around(points), xy(1.5, 1.5));
        Bounds::around([min - margin, max + margin])
    }
}

impl From<Label> for Scene {
    fn from(label: Label) -> Self {
        Self {
            items: vec![Item::Label(label)],
        }
    }
}

/// The factor, at most 1, that brings a picture of this size within `width` and onto a page.
fn fit(size: Xy, width: f64) -> f64 {
    (width.min(PAGE_WIDTH) / size.x)
        .min(PAGE_HEIGHT / size.y)
        .min(1.0)
}

/// A coordinate to a tenth of a point, with no negative zero.
fn tenth(x: f64) -> f64 {
    (x * 10.0).round() / 10.0 + 0.0
}

fn is_closed(curves: &[Curve]) -> bool {
    curves.len() > 1 && (curves[0].0[0] - curves[curves.len() - 1].0[3]).square() < 1e-3
}
