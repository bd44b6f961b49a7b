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
use sketch::Key;

/// A shape to be drawn. As a [`Text`] it is a drawing in LaTeX and HTML, and its notation elsewhere.
#[derive(Clone, Debug)]
pub(crate) struct Picture {
    named: NamedShape,
    pub(super) notation: String,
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

    /// Shades some vertices, such as a separator.
    pub(crate) fn marking(mut self, vertices: VertexSet) -> Self {
        self.shades = vec![(vertices, style::SEPARATOR)];
        self
    }

    /// Shades the leftmost separator blue, the rightmost red, and a vertex of both violet.
    pub(super) fn separated(mut self, leftmost: VertexSet, rightmost: VertexSet) -> Self {
        self.shades = vec![
            (leftmost, style::LEFTMOST),
            (rightmost, style::RIGHTMOST),
            (leftmost & rightmost, style::BOTH),
        ];
        self
    }

    /// Shades the separators, and draws the edges of the left part blue and of the right part red.
    pub(crate) fn decomposed(mut self, leftmost: VertexSet, rightmost: VertexSet) -> Self {
        let shape = &self.named.shape;
        let left = shape.reach_avoiding(shape.u(), leftmost);
        let right = shape.reach_avoiding(shape.v(), rightmost);
        self.parts = vec![(right, style::RIGHT_PART), (left, style::LEFT_PART)];
        self.separated(leftmost, rightmost)
    }

    pub(super) fn in_part(mut self, part: Option<&'static Style>) -> Self {
        self.parts
            .extend(part.map(|part| (self.named.shape.vertices(), part)));
        self
    }

    pub(super) fn scene(&self) -> Scene {
        let scene = self.paint();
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

pub(super) fn legend(Model { types, kinds }: &Model) -> Vec<(Scene, &str)> {
    let nodes = (0..).zip(types).map(|(index, own)| {
        let mut sample = Scene::default();
        paint::node(&mut sample, Xy::default(), 4.0, index, None);
        (sample, own.name.as_str())
    });
    let lines = (0..).zip(kinds).map(|(index, own)| {
        let (mut sample, line) = (Scene::default(), Curve::line(xy(-10.0, 0.0), xy(10.0, 0.0)));
        sample.path(vec![line], paint::edge_style(index, None));
        (sample, own.name.as_str())
    });
    let nodes = nodes.filter(|_| types.len() > 1);
    nodes.chain(lines.filter(|_| kinds.len() > 1)).collect()
}

impl From<Picture> for Text {
    fn from(picture: Picture) -> Self {
        if !Picture::can_show(&picture.named.shape) {
            return code(picture.notation);
        }
        Figure::new(picture.notation.clone(), move || picture.scene()).into()
    }
}
