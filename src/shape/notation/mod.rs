//! The notation `LEFT | MIDDLE | RIGHT`, in both directions.

mod build;
mod items;
mod print;
mod tokens;

pub(crate) use print::Scribe;
pub(super) use print::{Printer, default_names};

use super::{Model, Shape, Side, VertexSet};
use std::ops::Range;

/// A fault in the notation of a shape.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub(crate) struct NotationError {
    /// The bytes of the text at fault.
    pub span: Range<usize>,
    pub message: String,
    pub hint: Option<String>,
}

impl NotationError {
    fn new(span: &Range<usize>, message: impl Into<String>) -> Self {
        Self {
            span: span.clone(),
            message: message.into(),
            hint: None,
        }
    }

    fn hint(self, hint: impl Into<String>) -> Self {
        Self {
            hint: Some(hint.into()),
            ..self
        }
    }
}

/// A shape with a name for each vertex.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct NamedShape {
    pub shape: Shape,
    /// The name of each vertex, by number.
    pub names: Vec<String>,
}

impl NamedShape {
    /// Reads a shape. Its vertices are numbered in order of first mention.
    pub(crate) fn parse(text: &str, model: &Model) -> Result<Self, NotationError> {
        build::shape(&items::shape(text)?, model)
    }

    /// The names of a set's members, in order of number.
    pub(crate) fn names_of(&self, set: VertexSet) -> Vec<&str> {
        set.iter()
            .map(|vertex| self.names[vertex].as_str())
            .collect()
    }

    /// The shape in the notation, under its own names.
    pub(crate) fn notation(&self, model: &Model) -> String {
        print::shape(&self.shape, &self.names, model)
    }
}

impl From<Shape> for NamedShape {
    /// Names the vertices of U `u1 u2 ...`, the others of V `v1 v2 ...` and the rest `w1 w2 ...`.
    /// A letter that is needed only once has no number.
    fn from(shape: Shape) -> Self {
        Self {
            names: print::default_names(&shape),
            shape,
        }
    }
}

impl Shape {
    /// Reads a shape and forgets its names.
    pub(crate) fn parse(text: &str, model: &Model) -> Result<Self, NotationError> {
        NamedShape::parse(text, model).map(|named| named.shape)
    }

    /// The shape in the notation, under the default names.
    pub(crate) fn notation(&self, model: &Model) -> String {
        print::shape(self, &print::default_names(self), model)
    }
}

impl Side {
    /// Reads a size, such as `2`, or a side written as in a shape, such as `u^2 s:sample`.
    pub(crate) fn parse(text: &str, model: &Model) -> Result<Self, NotationError> {
        build::side(text, model)
    }

    /// The side as it is written in a shape.
    pub(crate) fn notation(&self, model: &Model) -> String {
        print::side(self, model)
    }
}
