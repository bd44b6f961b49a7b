//! Writes shapes in the notation.

use crate::shape::{Edge, Index, Model, Shape, Side, TypeId, Vertex, VertexSet};
use itertools::Itertools;
use smallvec::SmallVec;
use std::borrow::Cow;

pub fn default_names(shape: &Shape) -> Vec<String> {
    let mut names = vec![String::new(); shape.vertex_count()];
    // U is named last, so that a shared vertex has its name from U.
    let groups: [(char, Vec<Vertex>); 3] = [
        ('w', shape.interior().iter().collect()),
        ('v', shape.right().vertices().collect()),
        ('u', shape.left().vertices().collect()),
    ];
    for (letter, vertices) in groups {
        for (position, &vertex) in vertices.iter().enumerate() {
            names[vertex] = numbered(letter, position, vertices.len());
        }
    }
    names
}

fn numbered(letter: char, position: usize, count: usize) -> String {
    if count == 1 {
        letter.into()
    } else {
        format!("{letter}{}", position + 1)
    }
}

pub fn shape(shape: &Shape, names: &[String], model: &Model) -> String {
    let printer = Printer::new(Cow::Borrowed(shape), names.into(), model);
    let mut text = printer.opening(shape.isolated());
    for edge in shape
        .edges()
        .iter()
        .sorted_by_cached_key(|edge| printer.place(edge))
    {
        printer.push_edge(&mut text, edge);
    }
    text + &printer.closing()
}

pub fn side(side: &Side, model: &Model) -> String {
    let member = |(position, &(vertex_type, power))| {
        mention(
            &numbered('u', position, side.len()),
            vertex_type,
            power,
            model,
        )
    };
    side.pieces().iter().enumerate().map(member).join(" ")
}

/// `name:type^power`, without a default type or a power of 1.
fn mention(name: &str, vertex_type: TypeId, power: u32, model: &Model) -> String {
    let mut text = name.to_owned();
    if vertex_type != 0 {
        text.extend([":", &model.types[vertex_type].name]);
    }
    push_exponent(&mut text, power);
    text
}

fn push_exponent(text: &mut String, exponent: u32) {
    if exponent != 1 {
        text.extend(["^", &exponent.to_string()]);
    }
}

/// The pieces of a shape's text: the opening, any edges, the closing.
pub struct Printer<'a> {
    shape: Cow<'a, Shape>,
    names: Cow<'a, [String]>,
    model: &'a Model,
    /// Each vertex's place from left to right: U, then the interior, then V.
    places: Vec<usize>,
    /// For each kind, whether its ends' types alone would not tell it.
    is_named: Vec<bool>,
}

impl<'a> Printer<'a> {
    pub fn new(shape: Cow<'a, Shape>, names: Cow<'a, [String]>, model: &'a Model) -> Self {
        let rest = shape
            .right()
            .vertices()
            .filter(|&vertex| !shape.u().contains(vertex));
        let mut places = vec![0; shape.vertex_count()];
        for (place, vertex) in shape
            .left()
            .vertices()
            .chain(shape.interior())
            .chain(rest)
            .enumerate()
        {
            places[vertex] = place;
        }
        let kinds = model.kinds.iter();
        let is_named =
            kinds.map(|kind| kind.ends.len() == 1 || model.kinds_joining(&kind.ends).count() > 1);
        Self {
            shape,
            names,
            model,
            places,
            is_named: is_named.collect(),
        }
    }

    /// U, the first bar, and the interior vertices that are isolated or not of the default type.
    pub fn opening(&self, isolated: VertexSet) -> String {
        let shape = &self.shape;
        let mut text = self.index(shape.left(), |_| true);
        text.push_str(if text.is_empty() { "|" } else { " |" });
        for vertex in (shape.interior() - shape.of_type(0)) | isolated {
            text.extend([
                " ",
                &mention(&self.names[vertex], shape.type_of(vertex), 1, self.model),
            ]);
        }
        text
    }

    /// The second bar and V.
    pub fn closing(&self) -> String {
        let right = self.index(self.shape.right(), |vertex| {
            !self.shape.u().contains(vertex)
        });
        if right.is_empty() {
            " |".into()
        } else {
            format!(" | {right}")
        }
    }

    fn index(&self, index: &Index, is_new: impl Fn(Vertex) -> bool) -> String {
        let member = |(vertex, power)| {
            let shown_type = if is_new(vertex) {
                self.shape.type_of(vertex)
            } else {
                0
            };
            mention(&self.names[vertex], shown_type, power, self.model)
        };
        index.iter().map(member).join(" ")
    }

    fn place(&self, edge: &Edge) -> Vec<usize> {
        edge.ends().map(|end| self.places[end]).sorted().collect()
    }

    pub fn name(&self, vertex: Vertex) -> &str {
        &self.names[vertex]
    }

    /// Writes a space and an edge.
    pub fn push_edge(&self, text: &mut String, edge: &Edge) {
        let mut ends: SmallVec<[Vertex; 4]> = edge.ends().collect();
        if !edge.is_ordered() {
            ends.sort_unstable_by_key(|&end| self.places[end]);
        }
        let is_named = self.is_named[edge.kind()];
        text.push(' ');
        if is_named {
            text.extend([&self.model.kinds[edge.kind()].name, "("]);
        }
        ends.iter()
            .for_each(|&end| text.extend([&self.names[end], "-"]));
        text.pop();
        if is_named {
            text.push(')');
        }
        push_exponent(text, edge.label());
    }
}
