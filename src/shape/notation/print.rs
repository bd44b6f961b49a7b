//! Writes shapes in the notation.

use super::build::WORDS_FOR_NOTHING;
use crate::shape::{Edge, Index, Model, Shape, Side, TypeId, Vertex, VertexSet};
use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;
use std::borrow::Cow;

pub(crate) fn default_names(shape: &Shape) -> Vec<String> {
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

pub(crate) fn shape(shape: &Shape, names: &[String], model: &Model) -> String {
    let printer = Printer::new(Cow::Borrowed(shape), names.into(), model);
    let mut text = printer.opening(shape.isolated());
    printer.push_edges(&mut text, shape.edges());
    text + &printer.closing()
}

/// Writes many shapes under their default names. Those that differ only in edges share the work.
pub(crate) struct Scribe<'a> {
    model: &'a Model,
    frames: IndexMap<Frame, (Printer<'a>, [String; 2]), FxBuildHasher>,
}

/// The types, U, V and the isolated vertices.
type Frame = (SmallVec<[u8; 16]>, Index, Index, VertexSet);

impl<'a> Scribe<'a> {
    pub(crate) fn new(model: &'a Model) -> Self {
        Self {
            model,
            frames: IndexMap::default(),
        }
    }

    /// Appends what [`Shape::notation`] gives.
    pub(crate) fn push(&mut self, text: &mut String, shape: &Shape) {
        let types = shape.types().map(|vertex_type| vertex_type as u8).collect();
        let (left, right) = (shape.left().clone(), shape.right().clone());
        let frame = self.frames.entry((types, left, right, shape.isolated()));
        let (printer, [opening, closing]) = frame.or_insert_with(|| {
            let names = default_names(shape).into();
            let printer = Printer::new(Cow::Owned(shape.clone()), names, self.model);
            let ends = [printer.opening(shape.isolated()), printer.closing()];
            (printer, ends)
        });
        text.push_str(opening);
        printer.push_edges(text, shape.edges());
        text.push_str(closing);
    }
}

pub(crate) fn side(side: &Side, model: &Model) -> String {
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
pub(crate) struct Printer<'a> {
    shape: Cow<'a, Shape>,
    names: Cow<'a, [String]>,
    model: &'a Model,
    /// The vertices from left to right: U, then the interior, then V.
    row: Vec<Vertex>,
    /// Each vertex's place in the row.
    places: Vec<usize>,
    /// For each kind, whether its ends' types alone would not tell it.
    is_named: Vec<bool>,
}

impl<'a> Printer<'a> {
    pub(crate) fn new(shape: Cow<'a, Shape>, names: Cow<'a, [String]>, model: &'a Model) -> Self {
        let rest = shape
            .right()
            .vertices()
            .filter(|&vertex| !shape.u().contains(vertex));
        let mut places = vec![0; shape.vertex_count()];
        let row = itertools::chain!(shape.left().vertices(), shape.interior(), rest).collect_vec();
        for (place, &vertex) in row.iter().enumerate() {
            places[vertex] = place;
        }
        let kinds = model.kinds.iter();
        let is_named =
            kinds.map(|kind| kind.ends.len() == 1 || model.kinds_joining(&kind.ends).count() > 1);
        Self {
            shape,
            names,
            model,
            row,
            places,
            is_named: is_named.collect(),
        }
    }

    /// U, the first bar, and the interior vertices that are isolated or not of the default type.
    pub(crate) fn opening(&self, isolated: VertexSet) -> String {
        let shape = &self.shape;
        let mut text = self.index(shape.left(), |_| true);
        text.push_str(if text.is_empty() { "|" } else { " |" });
        let listed = (shape.interior() - shape.of_type(0)) | isolated;
        let is_alone = listed.len() == 1 && shape.edges().is_empty();
        for vertex in listed {
            text.extend([
                " ",
                &self.member(vertex, shape.type_of(vertex), 1, is_alone),
            ]);
        }
        text
    }

    /// The second bar and V.
    pub(crate) fn closing(&self) -> String {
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
            self.member(vertex, shown_type, power, index.iter().count() == 1)
        };
        index.iter().map(member).join(" ")
    }

    /// A name such as `0` that fills a part and is in no edge gets its type, or it would not read back.
    fn member(&self, vertex: Vertex, shown_type: TypeId, power: u32, is_alone: bool) -> String {
        let (name, own) = (self.name(vertex), self.shape.type_of(vertex));
        if is_alone
            && power == 1
            && WORDS_FOR_NOTHING.contains(&name)
            && self.shape.degree(vertex) == 0
        {
            return format!("{name}:{}", self.model.types[own].name);
        }
        mention(name, shown_type, power, self.model)
    }

    /// Writes edges in the order of their ends' places.
    fn push_edges(&self, text: &mut String, edges: &[Edge]) {
        // In a plain graph, the later neighbours of each vertex are in that order without a sort.
        let mut later = SmallVec::<[VertexSet; 16]>::from_elem(VertexSet::EMPTY, self.places.len());
        let is_plain = edges.iter().all(|edge| {
            let is_bare = edge.label() == 1 && !edge.is_ordered() && !self.is_named[edge.kind()];
            edge.pair().is_some_and(|(a, b)| {
                let (a, b) = (self.places[a], self.places[b]);
                let is_new = !later[a.min(b)].contains(a.max(b));
                later[a.min(b)].insert(a.max(b));
                is_bare && is_new
            })
        });
        if is_plain {
            for (&first, later) in self.row.iter().zip(later) {
                for place in later {
                    text.push(' ');
                    self.push_ends(text, &[first, self.row[place]]);
                }
            }
            return;
        }
        let places = |edge: &&Edge| {
            let mut places: SmallVec<[u8; 8]> = edge.ends().map(|e| self.places[e] as u8).collect();
            places.sort_unstable();
            places
        };
        let sorted = edges.iter().sorted_by_cached_key(places);
        sorted.for_each(|edge| self.push_edge(text, edge));
    }

    pub(crate) fn name(&self, vertex: Vertex) -> &str {
        &self.names[vertex]
    }

    /// Writes a space and an edge.
    pub(crate) fn push_edge(&self, text: &mut String, edge: &Edge) {
        let is_named = self.is_named[edge.kind()];
        text.push(' ');
        if is_named {
            text.extend([&self.model.kinds[edge.kind()].name, "("]);
        }
        match edge.pair() {
            Some((a, b)) if edge.is_ordered() || self.places[a] < self.places[b] => {
                self.push_ends(text, &[a, b]);
            }
            Some((a, b)) => self.push_ends(text, &[b, a]),
            None => {
                let mut ends: SmallVec<[Vertex; 4]> = edge.ends().collect();
                if !edge.is_ordered() {
                    ends.sort_unstable_by_key(|&end| self.places[end]);
                }
                self.push_ends(text, &ends);
            }
        }
        if is_named {
            text.push(')');
        }
        push_exponent(text, edge.label());
    }

    #[inline]
    fn push_ends(&self, text: &mut String, ends: &[Vertex]) {
        for (position, &end) in ends.iter().enumerate() {
            if position > 0 {
                text.push('-');
            }
            text.push_str(&self.names[end]);
        }
    }
}
