//! A finished drawing, as curves and labels. TikZ and SVG show the same scene.

pub(crate) mod geometry;
pub(crate) mod style;
mod svg;
mod tikz;

use super::math::Math;
use geometry::{Curve, Xy, xy};
use std::fmt;
use style::{Look, Style, Styles};

/// In a line of text or a formula, the height 0 is level with a minus sign.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scene {
    /// From back to front.
    items: Vec<Item>,
}

#[derive(Clone, Debug)]
enum Item {
    /// Curves that follow on from each other.
    Path(Vec<Curve>, Styles),
    Circle(Xy, f64, Styles),
    Label(Label),
}

/// Which part of a label lies at its position. It is always centred in height.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Clone, Debug)]
pub(crate) struct Label {
    pub at: Xy,
    pub math: Math,
    pub styles: Styles,
    pub anchor: Anchor,
}

impl Label {
    pub(crate) fn new(at: Xy, math: Math, style: &'static Style) -> Self {
        Self {
            at,
            math,
            styles: smallvec::smallvec![style],
            anchor: Anchor::Middle,
        }
    }

    pub(crate) fn styled(mut self, more: impl IntoIterator<Item = &'static Style>) -> Self {
        self.styles.extend(more);
        self
    }

    pub(crate) fn anchored(self, anchor: Anchor) -> Self {
        Self { anchor, ..self }
    }

    /// Of its type, in points.
    pub(crate) fn size(&self) -> f64 {
        Look::of(&self.styles).font
    }

    /// Small type is cut wider than large type.
    pub(crate) fn width(&self) -> f64 {
        self.math.width() * (0.85 * self.size() + 1.8)
    }

    fn corners(&self) -> [Xy; 2] {
        let before = match self.anchor {
            Anchor::Start => 0.0,
            Anchor::Middle => self.width() / 2.0,
            Anchor::End => self.width(),
        };
        let height = 0.6 * self.size();
        [
            self.at - xy(before, height),
            self.at + xy(self.width() - before, height),
        ]
    }
}

/// An upright rectangle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    pub min: Xy,
    pub max: Xy,
}

impl Bounds {
    pub(crate) fn around(points: impl IntoIterator<Item = Xy>) -> Self {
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

    pub(crate) fn size(&self) -> Xy {
        self.max - self.min
    }

    pub(crate) fn centre(&self) -> Xy {
        self.min.towards(self.max, 0.5)
    }
}

impl Scene {
    pub(crate) fn path(
        &mut self,
        curves: Vec<Curve>,
        styles: impl IntoIterator<Item = &'static Style>,
    ) {
        if !curves.is_empty() {
            let styles = Styles::from_iter(styles);
            self.items.push(Item::Path(curves, styles));
        }
    }

    pub(crate) fn circle(
        &mut self,
        centre: Xy,
        radius: f64,
        styles: impl IntoIterator<Item = &'static Style>,
    ) {
        let styles = Styles::from_iter(styles);
        self.items.push(Item::Circle(centre, radius, styles));
    }

    pub(crate) fn label(&mut self, label: Label) {
        self.items.push(Item::Label(label));
    }

    /// Adds another scene, moved by `shift`.
    pub(crate) fn place(&mut self, mut other: Scene, shift: Xy) {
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
    pub(crate) fn row(scenes: impl IntoIterator<Item = Scene>, gap: f64) -> Scene {
        let (mut row, mut x) = (Scene::default(), 0.0);
        for scene in scenes {
            let bounds = scene.bounds();
            row.place(scene, xy(x - bounds.min.x, 0.0));
            x += bounds.size().x + gap;
        }
        row
    }

    /// The scenes one below the other, centred. The first keeps its height.
    pub(crate) fn column(scenes: impl IntoIterator<Item = Scene>, gap: f64) -> Scene {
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
    pub(crate) fn bounds(&self) -> Bounds {
        let points = self.items.iter().flat_map(|item| match item {
            Item::Path(curves, _) => {
                let Bounds { min, max } = Bounds::around(curves.iter().flat_map(Curve::points));
                [min, max]
            }
            Item::Circle(at, radius, _) => [*at - xy(*radius, *radius), *at + xy(*radius, *radius)],
            Item::Label(label) => label.corners(),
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

/// A coordinate, shown to a tenth of a point. Whole numbers print many times faster than floats.
struct Tenths(f64);

impl fmt::Display for Tenths {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let tenths = (self.0.abs() * 10.0 + 0.5) as u64;
        if self.0 < 0.0 && tenths > 0 {
            f.write_str("-")?;
        }
        (tenths / 10).fmt(f)?;
        f.write_str(
            ["", ".1", ".2", ".3", ".4", ".5", ".6", ".7", ".8", ".9"][(tenths % 10) as usize],
        )
    }
}

fn is_closed(curves: &[Curve]) -> bool {
    curves.len() > 1 && (curves[0].0[0] - curves[curves.len() - 1].0[3]).square() < 1e-3
}
