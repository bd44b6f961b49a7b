//! Pictures of shapes: U in an outline on the left, V on the right, the rest between by distance.

mod frame;
mod graph;
mod paint;
mod place;
mod route;
mod sides;
mod sketch;

use super::inline::Figure;
use super::scene::geometry::{Curve, Xy, xy};
use super::scene::style::{self, Style};
use super::scene::{Label, Scene};
use super::{Math, Text, code, text};
use crate::shape::{Edge, Model, NamedShape, Shape, VertexSet};
use sketch::{Key, Sketch};

/// A shape to be drawn. As a [`Text`] it is a drawing in LaTeX and HTML, and its notation elsewhere.
#[derive(Clone, Debug)]
pub(crate) struct Picture {
    named: NamedShape,
    notation: String,
    key: Key,
    /// Sets of vertices with their shades. A later one covers an earlier one.
    shades: Vec<(VertexSet, &'static Style)>,
    /// The edges that touch each of these sets are of the left or the right part.
    parts: Vec<(VertexSet, &'static Style)>,
    /// What stands under it.
    name: Option<Math>,
}

impl Picture {
    /// The most ends, over all edges, of a shape that is drawn. A larger one is shown in its notation.
    pub(crate) const MAX_ENDS: usize = 1000;

    pub(crate) fn can_show(shape: &Shape) -> bool {
        shape.edges().iter().map(Edge::arity).sum::<usize>() <= Self::MAX_ENDS
    }

    /// With the default names for its vertices.
    pub(crate) fn new(model: &Model, shape: &Shape) -> Self {
        Self::of(model, shape.clone().into())
    }

    pub(crate) fn named(model: &Model, named: &NamedShape) -> Self {
        Self::of(model, named.clone())
    }

    /// The picture of a shape that a formula quotes.
    pub(super) fn of_notation(model: &Model, notation: &str) -> Text {
        NamedShape::parse(notation, model)
            .map_or_else(|_| code(notation), |shape| Self::of(model, shape).into())
    }

    /// It does little, since most formats show only the notation.
    fn of(model: &Model, named: NamedShape) -> Self {
        Self {
            notation: named.notation(model),
            named,
            key: Key::new(model),
            shades: Vec::new(),
            parts: Vec::new(),
            name: None,
        }
    }

    /// With the shape's name, if it has one, under it.
    pub(crate) fn called(mut self, name: Option<Math>) -> Self {
        if let Some(name) = &name {
            self.notation = format!("{name} = {}", self.notation);
        }
        Self { name, ..self }
    }

    pub(super) fn notation(&self) -> &str {
        &self.notation
    }

    /// Shades some vertices, such as a separator.
    pub(crate) fn marking(self, vertices: VertexSet) -> Self {
        self.filling(vertices, style::SEPARATOR)
    }

    /// Shades the leftmost separator blue, the rightmost red, and a vertex of both violet.
    pub(super) fn separated(self, leftmost: VertexSet, rightmost: VertexSet) -> Self {
        self.filling(leftmost, style::LEFTMOST)
            .filling(rightmost, style::RIGHTMOST)
            .filling(leftmost & rightmost, style::BOTH)
    }

    /// Shades the separators, and draws the edges of the left part blue and of the right part red.
    pub(crate) fn decomposed(mut self, leftmost: VertexSet, rightmost: VertexSet) -> Self {
        let shape = &self.named.shape;
        self.parts = vec![
            (
                shape.reach_avoiding(shape.v(), rightmost),
                style::RIGHT_PART,
            ),
            (shape.reach_avoiding(shape.u(), leftmost), style::LEFT_PART),
        ];
        self.separated(leftmost, rightmost)
    }

    fn filling(mut self, vertices: VertexSet, shade: &'static Style) -> Self {
        self.shades.push((vertices, shade));
        self
    }

    pub(super) fn in_part(mut self, part: Option<&'static Style>) -> Self {
        self.parts
            .extend(part.map(|part| (self.named.shape.vertices(), part)));
        self
    }

    pub(super) fn scene(&self) -> Scene {
        let scene = Sketch::new(self).scene();
        match self.name.clone() {
            None => scene,
            Some(name) => {
                let name = Label::new(Xy::default(), name, style::NAME);
                Scene::column([scene, name.into()], -1.0)
            }
        }
    }

    /// Which node is which type and which line is which kind. It is empty if there is no choice.
    pub(super) fn legend(model: &Model) -> Text {
        let entries = legend(model).into_iter();
        let entries = entries
            .map(|(sample, name)| text![Figure::new(String::new(), || sample), "\u{a0}", name]);
        Text::join(entries, ",\u{2003}")
    }
}

pub(super) fn legend(model: &Model) -> Vec<(Scene, &str)> {
    let mut entries = Vec::new();
    for (index, vertex_type) in model
        .types
        .iter()
        .enumerate()
        .filter(|_| model.types.len() > 1)
    {
        let mut sample = Scene::default();
        paint::node(&mut sample, Xy::default(), 4.0, index, None);
        entries.push((sample, vertex_type.name.as_str()));
    }
    for (index, kind) in model
        .kinds
        .iter()
        .enumerate()
        .filter(|_| model.kinds.len() > 1)
    {
        let mut sample = Scene::default();
        sample.path(
            vec![Curve::line(xy(-10.0, 0.0), xy(10.0, 0.0))],
            paint::edge_style(index, None),
        );
        entries.push((sample, kind.name.as_str()));
    }
    entries
}

impl From<Picture> for Text {
    fn from(picture: Picture) -> Self {
        if !Picture::can_show(&picture.named.shape) {
            return code(picture.notation);
        }
        Figure::new(picture.notation.clone(), move || picture.scene()).into()
    }
}
