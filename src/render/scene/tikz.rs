//! A scene as a TikZ picture that needs no TikZ library.

use super::geometry::{Curve, Xy, xy};
use super::{Anchor, Ink, Item, Label, Scene, Style, fit, is_closed, tenth};
use itertools::Itertools;

impl Scene {
    /// Centred on the axis of formulas, and at most `width` points wide.
    pub fn tikz(&self, width: f64) -> String {
        let bounds = self.bounds();
        let scale = fit(bounds.size(), width);

        let writer = Writer {
            origin: xy(bounds.centre().x, 0.0),
            scale,
        };
        let items = self.items.iter().map(|item| writer.item(item)).join("\n");
        format!(
            "\\begin{{tikzpicture}}[x=1pt, y=1pt, baseline=-0.58ex, inner sep=0pt, line join=round]\n\
             \\useasboundingbox {} rectangle {};\n{items}\n\\end{{tikzpicture}}",
            writer.point(bounds.min),
            writer.point(bounds.max),
        )
    }
}

/// It scales coordinates itself, since TeX reads no number above 16,384.
struct Writer {
    origin: Xy,
    scale: f64,
}

impl Writer {
    fn point(&self, at: Xy) -> String {
        let at = (at - self.origin) * self.scale;
        format!("({},{})", tenth(at.x), tenth(-at.y))
    }

    fn item(&self, item: &Item) -> String {
        match item {
            Item::Path(curves, style) => {
                format!("\\path[{}] {};", self.style(style), self.path(curves))
            }
            Item::Circle(at, radius, style) => {
                let (style, at) = (self.style(style), self.point(*at));
                format!(
                    "\\path[{style}] {at} circle[radius={}];",
                    tenth(radius * self.scale)
                )
            }
            Item::Label(label) => self.label(label),
        }
    }

    fn path(&self, curves: &[Curve]) -> String {
        let segment = |curve: &Curve| {
            let [_, p, q, end] = curve.0.map(|at| self.point(at));
            match curve.is_straight() {
                true => format!(" -- {end}"),
                false => format!(" .. controls {p} and {q} .. {end}"),
            }
        };
        let close = if is_closed(curves) { " -- cycle" } else { "" };
        self.point(curves[0].0[0]) + &curves.iter().map(segment).join("") + close
    }

    fn style(&self, style: &Style) -> String {
        let mut options = Vec::new();
        if let Some((Ink(ink, _), width)) = style.stroke {
            let width = tenth(width * self.scale).max(0.1);
            options.push(format!("draw={ink}, line width={width}pt"));
        }
        if let Some((Ink(ink, _), opacity)) = style.fill {
            options.push(format!("fill={ink}"));
            options.extend((opacity < 1.0).then(|| format!("fill opacity={opacity}")));
        }
        if !style.dashes.is_empty() {
            let dashes = style.dashes.iter().tuples();
            let mut dashes = dashes.map(|(on, off)| format!("on {on}pt off {off}pt"));
            options.push(format!("dash pattern={}", dashes.join(" ")));
        }
        options.join(", ")
    }

    fn label(&self, label: &Label) -> String {
        let mut options = match label.anchor {
            Anchor::Start => "anchor=mid west",
            Anchor::Middle => "anchor=mid",
            Anchor::End => "anchor=mid east",
        }
        .to_owned();
        if label.ink != Ink::BLACK {
            options += &format!(", text={}", label.ink.0);
        }
        if self.scale < 1.0 {
            options += &format!(", scale={:.3}", self.scale);
        }
        let (size, at, math) = (label.size, self.point(label.at), label.math.latex());
        format!(
            "\\node[{options}, font=\\fontsize{{{size}}}{{0}}\\normalfont] at {at} {{${math}$}};"
        )
    }
}
