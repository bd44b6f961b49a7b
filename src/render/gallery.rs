//! The output of `draw`: pictures by themselves, as a LaTeX fragment or an SVG file.

use super::latex::display::in_paragraphs;
use super::latex::fragment::{self, fitted};
use super::picture::{Picture, legend};
use super::scene::geometry::{Xy, xy};
use super::scene::style::{LABEL, LEFT_PART, NAME, NOTE, RIGHT_PART, Style};
use super::scene::{Anchor, Label, Scene};
use super::{Math, Width, tex};
use crate::family::Family;
use crate::kernel::arithmetic::Case;
use crate::shape::{Decomposition, Model, NamedShape};
use itertools::Itertools;
use rayon::prelude::*;
use std::fmt::{self, Display};

/// What to show beside the shape itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Marks {
    Separators,
    Parts,
}

/// Drawings that are not yet laid out, each with the notation of its shape.
#[derive(Default)]
pub(crate) struct Gallery(Vec<(Draw, String)>);

type Draw = Box<dyn Fn() -> Scene + Send + Sync>;

/// How wide a row of pictures in an SVG file may be, in points.
const SHEET_WIDTH: f64 = 560.0;

fn words(math: Math, style: &'static Style, part: Option<&'static Style>) -> Scene {
    Label::new(Xy::default(), math, style).styled(part).into()
}

impl Gallery {
    pub(crate) fn add(&mut self, picture: Picture) {
        let notation = picture.notation.clone();
        self.0.push((Box::new(move || picture.scene()), notation));
    }

    /// Adds the shape as it is cut in one case, which `when` describes.
    pub(crate) fn add_cut(
        &mut self,
        family: &Family,
        shape: &NamedShape,
        name: Option<Math>,
        (when, cut): &Case<Decomposition<NamedShape>>,
        marks: Marks,
    ) {
        let (model, symbols) = (family.model(), family.symbols());
        let picture = Picture::named(model, shape).called(name);
        let picture = match marks {
            Marks::Separators => picture.separated(cut.leftmost, cut.rightmost),
            Marks::Parts => picture.decomposed(cut.leftmost, cut.rightmost),
        };
        let set = |set| Math::set(shape.names_of(set));
        let leftmost = tex!(r"\text{leftmost }#", set(cut.leftmost));
        let rightmost = tex!(r"\text{rightmost }#", set(cut.rightmost));
        let mut notes = vec![(leftmost, Some(LEFT_PART)), (rightmost, Some(RIGHT_PART))];
        if !when.is_empty() {
            let when = Math::list(when.iter().map(|c| symbols.constraint_formula(c).into()));
            notes.push((tex!(r"\text{if }#", when), None));
        }
        let pieces = [&cut.left, &cut.middle, &cut.right].map(|part| Picture::named(model, part));
        let notation = picture.notation.clone();
        let draw = move || {
            let notes = (notes.iter().cloned()).map(|(math, part)| words(math, NOTE, part));
            let scene = Scene::column(std::iter::once(picture.scene()).chain(notes), -1.5);
            match marks {
                Marks::Separators => scene,
                Marks::Parts => Scene::column([scene, parts(pieces.clone())], 8.0),
            }
        };
        self.0.push((Box::new(draw), notation));
    }

    /// Adds a key to the types and kinds, if the model has several.
    pub(crate) fn add_legend(&mut self, model: &Model) {
        let (entries, mut key) = (legend(model), Scene::default());
        let Some(last) = entries.len().checked_sub(1) else {
            return;
        };
        for (i, (sample, name)) in entries.into_iter().enumerate() {
            let y = 12.0 * (i as f64 - last as f64 / 2.0);
            key.place(sample, xy(0.0, y));
            key.label(Label::new(xy(14.0, y), Math::words(name), LABEL).anchored(Anchor::Start));
        }
        self.0
            .push((Box::new(move || key.clone()), "legend".to_owned()));
    }

    /// A `tikzpicture` each. Several flow as words do; one can stand in a formula or a line of text.
    pub(crate) fn latex(&self, width: Option<&Width>) -> impl Display {
        let pictures = |part: &[(Draw, String)]| -> Vec<_> {
            let part = part.par_iter();
            part.map(|(draw, notation)| format!("% {notation}\n{}%\n", fitted(draw().tikz())))
                .collect()
        };
        fmt::from_fn(move |f| {
            let mut pictures = self.0.chunks(500).flat_map(pictures);
            if self.0.len() <= 1 {
                return fragment::single(f, width, pictures.join(""));
            }
            let paragraphs = in_paragraphs(pictures, "\\hspace{1.5em}");
            let centred =
                |pictures| format!("{{\\centering\\lineskip=1em\\relax\n{pictures}\\par}}\n");
            fragment::paragraphs(f, width, paragraphs.map(centred))
        })
    }

    pub(crate) fn svg(&self) -> String {
        let title = self.0.iter().map(|(_, notation)| notation).join("; ");
        let (mut rows, mut row, mut used) = (Vec::new(), Vec::new(), 0.0);
        let scenes: Vec<_> = self.0.par_iter().map(|(draw, _)| draw()).collect();
        for scene in scenes {
            let width = scene.bounds().size().x + 18.0;
            if used > 0.0 && used + width > SHEET_WIDTH {
                rows.push(Scene::row(std::mem::take(&mut row), 18.0));
                used = 0.0;
            }
            used += width;
            row.push(scene);
        }
        rows.push(Scene::row(row, 18.0));
        Scene::column(rows, 14.0).svg_file(&title)
    }
}

/// = σ ∘ τ ∘ σ'ᵀ, with each part in the colour of its edges in the whole.
fn parts([left, middle, right]: [Picture; 3]) -> Scene {
    let sign = |sign| words(sign, NAME, None);
    let part = |picture: Picture, name, part| {
        let scenes = [picture.in_part(part).scene(), words(name, NAME, part)];
        Scene::column(scenes, 0.0)
    };
    let scenes = [
        sign(tex!("=")),
        part(left, tex!(r"\sigma"), Some(LEFT_PART)),
        sign(tex!(r"\circ")),
        part(middle, tex!(r"\tau"), None),
        sign(tex!(r"\circ")),
        part(right, tex!(r"{\sigma'}^\top"), Some(RIGHT_PART)),
    ];
    Scene::row(scenes, 1.0)
}
