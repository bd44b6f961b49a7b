//! A scene as a TikZ picture that needs no TikZ library.

use super::geometry::{Curve, Xy, xy};
use super::style::Styles;
use super::{Anchor, Item, Label, Scene, Tenths, is_closed};
use std::fmt::{self, Display, Formatter};

/// The most points across a picture. TeX reads no length above 16,384.
const LARGEST: f64 = 2000.0;

impl Scene {
    /// Centred on the axis of formulas. It needs the `definitions` of its styles.
    pub(crate) fn tikz(&self) -> impl Display {
        let bounds = self.bounds();
        let writer = Writer {
            origin: xy(bounds.centre().x, 0.0),
            scale: (LARGEST / bounds.size().x.max(bounds.size().y)).min(1.0),
        };
        fmt::from_fn(move |f| {
            let [min, max] = [bounds.min, bounds.max].map(|corner| writer.point(corner));
            f.write_str("\\begin{tikzpicture}[shapeproof]\n")?;
            writeln!(f, "\\useasboundingbox {min} rectangle {max};")?;
            for item in &self.items {
                writer.item(f, item)?;
            }
            f.write_str("\\end{tikzpicture}")
        })
    }
}

struct Writer {
    origin: Xy,
    scale: f64,
}

/// The start of a command, up to its last style.
fn open(f: &mut Formatter, command: &str, styles: &Styles) -> fmt::Result {
    f.write_str(command)?;
    for (i, style) in styles.iter().enumerate() {
        f.write_str(["[shapeproof/", ", shapeproof/"][i.min(1)])?;
        f.write_str(style.name)?;
    }
    Ok(())
}

impl Writer {
    fn point(&self, at: Xy) -> impl Display + use<> {
        let at = (at - self.origin) * self.scale;
        fmt::from_fn(move |f| write!(f, "({},{})", Tenths(at.x), Tenths(-at.y)))
    }

    fn item(&self, f: &mut Formatter, item: &Item) -> fmt::Result {
        match item {
            Item::Path(curves, styles) => {
                open(f, "\\path", styles)?;
                self.path(f, curves)
            }
            Item::Circle(at, radius, styles) => {
                open(f, "\\path", styles)?;
                let (at, radius) = (self.point(*at), Tenths(radius * self.scale));
                writeln!(f, "] {at} circle[radius={radius}];")
            }
            Item::Label(label) => self.label(f, label),
        }
    }

    fn path(&self, f: &mut Formatter, curves: &[Curve]) -> fmt::Result {
        write!(f, "] {}", self.point(curves[0].0[0]))?;
        for curve in curves {
            let [_, p, q, end] = curve.0.map(|at| self.point(at));
            match curve.is_straight() {
                true => write!(f, " -- {end}")?,
                false => write!(f, " .. controls {p} and {q} .. {end}")?,
            }
        }
        writeln!(f, "{};", if is_closed(curves) { " -- cycle" } else { "" })
    }

    fn label(&self, f: &mut Formatter, label: &Label) -> fmt::Result {
        open(f, "\\node", &label.styles)?;
        f.write_str(match label.anchor {
            Anchor::Start => ", anchor=mid west",
            Anchor::Middle => "",
            Anchor::End => ", anchor=mid east",
        })?;
        if self.scale < 1.0 {
            write!(f, ", scale={:.3}", self.scale)?;
        }
        let (at, math) = (self.point(label.at), label.math.latex());
        writeln!(f, "] at {at} {{${math}$}};")
    }
}
