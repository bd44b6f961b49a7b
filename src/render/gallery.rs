//! The output of `draw`: pictures by themselves, as a LaTeX fragment or an SVG file.

use super::picture::{Picture, legend};
use super::scene::geometry::{Xy, xy};
use super::scene::{Anchor, Ink, Label, PAGE_WIDTH, Scene};
use super::{Math, tex};
use crate::number::{Constraint, Symbols};
use crate::shape::{Decomposition, Model, NamedShape};
use itertools::Itertools;

/// What to show beside the shape itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marks {
    Separators,
    Parts,
}

/// Drawings, each with the notation of its shape.
#[derive(Default)]
pub struct Gallery(Vec<(Scene, String)>);

/// How wide a row of pictures in an SVG file may be, in points.
const SHEET_WIDTH: f64 = 560.0;

fn words(math: Math, size: u8, ink: Ink) -> Scene {
    Label::new(Xy::default(), math, size).inked(ink).into()
}

impl Gallery {
    pub fn add(&mut self, model: &Model, shape: &NamedShape) {
        self.0
            .push((Picture::named(model, shape).scene(), shape.notation(model)));
    }

    /// Adds the shape as it is cut in one case, which `when` describes.
    pub(crate) fn add_cut(
        &mut self,
        (model, symbols): (&Model, &Symbols),
        shape: &NamedShape,
        (when, cut): &(Vec<Constraint>, Decomposition<NamedShape>),
        marks: Marks,
    ) {
        let picture = Picture::named(model, shape);
        let picture = match marks {
            Marks::Separators => picture.separated(cut.leftmost, cut.rightmost),
            Marks::Parts => picture.decomposed(cut.leftmost, cut.rightmost),
        };
        let set = |set| Math::set(shape.names_of(set));
        let mut lines = vec![
            picture.scene(),
            words(tex!(r"\text{leftmost }#", set(cut.leftmost)), 7, Ink::BLUE),
            words(tex!(r"\text{rightmost }#", set(cut.rightmost)), 7, Ink::RED),
        ];
        if !when.is_empty() {
            let when = Math::list(when.iter().map(|c| symbols.constraint_formula(c).into()));
            lines.push(words(tex!(r"\text{if }#", when), 7, Ink::BLACK));
        }
        let mut scene = Scene::column(lines, -1.5);
        if marks == Marks::Parts {
            scene = Scene::column([scene, parts(model, cut)], 8.0);
        }
        self.0.push((scene, shape.notation(model)));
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
            key.label(Label::new(xy(14.0, y), Math::words(name), 8).anchored(Anchor::Start));
        }
        self.0.push((key, "legend".to_owned()));
    }

    /// A `tikzpicture` each. They flow as words do, so one can stand in a figure, a formula or a line of text.
    pub fn to_latex(&self) -> String {
        let picture = |(scene, notation): &(Scene, String)| {
            let picture = scene.tikz(PAGE_WIDTH);
            match self.0.len() {
                1 => format!("% {notation}\n{picture}%\n"),
                _ => format!("% {notation}\n{picture}\\hspace{{1.5em}}%\n"),
            }
        };
        let pictures = self.0.iter().map(picture).join("");
        match self.0.len() {
            0 | 1 => pictures,
            _ => format!("\\begin{{center}}\\lineskip=1em\n{pictures}\\end{{center}}\n"),
        }
    }

    pub(crate) fn into_svg(self) -> String {
        let title = self.0.iter().map(|(_, notation)| notation).join("; ");
        let (mut rows, mut row, mut used) = (Vec::new(), Vec::new(), 0.0);
        for (scene, _) in self.0 {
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
fn parts(model: &Model, cut: &Decomposition<NamedShape>) -> Scene {
    let parts = [
        (tex!("="), &cut.left, tex!(r"\sigma"), Ink::BLUE),
        (tex!(r"\circ"), &cut.middle, tex!(r"\tau"), Ink::BLACK),
        (
            tex!(r"\circ"),
            &cut.right,
            tex!(r"{\sigma'}^\top"),
            Ink::RED,
        ),
    ];
    let scenes = parts.into_iter().flat_map(|(operator, part, name, ink)| {
        let picture = Picture::named(model, part).inked(ink).scene();
        [
            words(operator, 10, Ink::BLACK),
            Scene::column([picture, words(name, 10, ink)], 0.0),
        ]
    });
    Scene::row(scenes, 1.0)
}
