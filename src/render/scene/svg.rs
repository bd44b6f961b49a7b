//! A scene as SVG.

use super::geometry::{Curve, Xy, rectangle, xy};
use super::style::{GROUND, Look, Styles};
use super::{Anchor, Item, Label, Scene, Tenths, is_closed};
use crate::render::html::escape;
use crate::render::math::{Atom, Math};
use itertools::Itertools;

/// Pixels to a point: labels then match the text of a web page as they match a paper's.
const ZOOM: f64 = 1.7;

impl Scene {
    /// `title` is what a screen reader says, and what shows under the pointer.
    pub(crate) fn svg(&self, title: &str) -> String {
        let (corner, size) = (self.bounds().min, self.bounds().size());
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" width=\"{}\" height=\"{}\" viewBox=\"{} {}\" \
             font-family=\"'Latin Modern Roman', 'Times New Roman', serif\" stroke-linejoin=\"round\" \
             style=\"vertical-align: {}px\">\n\
             <title>{}</title>\n{}\n</svg>",
            (size.x * ZOOM).round(),
            (size.y * ZOOM).round(),
            point(corner),
            point(size),
            (4.0 - (corner.y + size.y) * ZOOM).round() + 0.0,
            escape(title),
            self.items.iter().map(item).join("\n"),
        )
    }

    /// A file by itself. It has a white ground, so that it can be read on a dark page.
    pub(crate) fn svg_file(self, title: &str) -> String {
        let (bounds, margin) = (self.bounds(), xy(4.0, 4.0));
        let ground = rectangle(bounds.min - margin, bounds.max + margin);
        let mut file = Scene::default();
        file.path(ground, [GROUND]);
        file.place(self, Xy::default());
        file.svg(title) + "\n"
    }
}

fn point(at: Xy) -> String {
    format!("{} {}", Tenths(at.x), Tenths(at.y))
}

fn item(item: &Item) -> String {
    match item {
        Item::Path(curves, paint) => format!("<path d=\"{}\"{}/>", path(curves), style(paint)),
        Item::Circle(at, radius, paint) => {
            let [x, y, radius] = [at.x, at.y, *radius].map(Tenths);
            let style = style(paint);
            format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\"{style}/>")
        }
        Item::Label(text) => label(text),
    }
}

fn path(curves: &[Curve]) -> String {
    let segment = |curve: &Curve| {
        let [_, p, q, end] = curve.0.map(point);
        if curve.is_straight() {
            format!("L{end}")
        } else {
            format!("C{p} {q} {end}")
        }
    };
    let close = if is_closed(curves) { "Z" } else { "" };
    let segments = curves.iter().map(segment).format("");
    format!("M{}{segments}{close}", point(curves[0].0[0]))
}

fn style(styles: &Styles) -> String {
    let style = Look::of(styles);
    let mut out = format!(" fill=\"{}\"", style.fill.map_or("none", |ink| ink.1));
    if style.opacity < 1.0 {
        out += &format!(" fill-opacity=\"{}\"", style.opacity);
    }
    if let Some(width) = style.line {
        out += &format!(" stroke=\"{}\" stroke-width=\"{width}\"", style.colour.1);
    }
    if !style.dashes.is_empty() {
        out += &format!(" stroke-dasharray=\"{}\"", style.dashes.iter().join(" "));
    }
    out
}

fn label(label: &Label) -> String {
    let anchor = match label.anchor {
        Anchor::Start => "start",
        Anchor::Middle => "middle",
        Anchor::End => "end",
    };
    let (look, mut spans) = (Look::of(&label.styles), Spans::default());
    spans.math(&label.math, look.font, 0.0);
    let [x, y] = [label.at.x, label.at.y + 0.24 * look.font].map(Tenths);
    let (ink, spans) = (look.colour.1, spans.out);
    format!("<text x=\"{x}\" y=\"{y}\" text-anchor=\"{anchor}\" fill=\"{ink}\">{spans}</text>")
}

/// Mathematics on one line of SVG text, with its fractions written with a slash.
#[derive(Default)]
struct Spans {
    out: String,
    /// How far below the baseline the last span was.
    drop: f64,
    /// The space before the next span. Some viewers drop spaces that are written out.
    gap: f64,
}

impl Spans {
    fn span(&mut self, text: &str, italic: bool, size: f64, drop: f64) {
        self.out += &format!("<tspan font-size=\"{}\"", Tenths(size));
        if italic {
            self.out += " font-style=\"italic\"";
        }
        if drop != self.drop {
            self.out += &format!(" dy=\"{}\"", Tenths(drop - self.drop));
        }
        let space = |is_there: bool| if is_there { 0.3 * size } else { 0.0 };
        let gap = self.gap + space(text.starts_with(' '));
        if gap > 0.0 {
            self.out += &format!(" dx=\"{}\"", Tenths(gap));
        }
        (self.drop, self.gap) = (drop, space(text.ends_with(' ')));
        self.out += &format!(">{}</tspan>", escape(text.trim()));
    }

    fn math(&mut self, math: &Math, size: f64, drop: f64) {
        let atoms = math.atoms();
        for (i, &atom) in atoms.iter().enumerate() {
            if i > 0 && atom.is_spaced_from(atoms[i - 1]) {
                self.gap += 0.17 * size;
            }
            match atom {
                Atom::Letter(',') => self.span(", ", false, size, drop),
                Atom::Letter('\'') => self.span("′", false, size, drop),
                Atom::Letter(c) => {
                    let italic = c.is_alphabetic() && !('Α'..='Ω').contains(c);
                    self.span(&c.to_string(), italic, size, drop);
                }
                Atom::Operator(c) if drop == 0.0 => self.span(&format!(" {c} "), false, size, drop),
                Atom::Operator(c) => self.span(&c.to_string(), false, size, drop),
                Atom::Sign => self.span("−", false, size, drop),
                Atom::Space => self.gap += 0.12 * size,
                Atom::Scripts { base, below, above } => {
                    self.math(base, size, drop);
                    self.math(below, 0.72 * size, drop + 0.18 * size);
                    self.math(above, 0.72 * size, drop - 0.38 * size);
                }
                Atom::Fraction(top, bottom) => self.math(&Math::slashed(top, bottom), size, drop),
                Atom::Root(inside) => {
                    self.span("√", false, size, drop);
                    self.math(&inside.clone().enclosed(), size, drop);
                }
                Atom::Fenced(open, inside, close) => {
                    self.span(&open.to_string(), false, size, drop);
                    self.math(inside, size, drop);
                    self.span(&close.to_string(), false, size, drop);
                }
                _ => self.span(&atom.to_string(), false, size, drop),
            }
        }
    }
}
