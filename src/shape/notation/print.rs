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
    let mut text = String::new();
    Printer::new(shape, names.into(), shape.isolated(), model).push(&mut text, shape.edges());
    text
}

/// Writes many shapes under their default names. Those that differ only in edges share the work.
pub(crate) struct Scribe<'a> {
    model: &'a Model,
    frames: IndexMap<Frame, Printer<'a>, FxBuildHasher>,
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
        let names = || default_names(shape).into();
        let new = || Printer::new(shape, names(), shape.isolated(), self.model);
        frame.or_insert_with(new).push(text, shape.edges());
    }
}

pub(crate) fn side(side: &Side, model: &Model) -> String {
    let member = |(position, &(vertex_type, power))| {
        let name = numbered('u', position, side.len());
        mention(&name, vertex_type, power, model)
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
    /// U, the first bar, and the interior vertices that are isolated or not of the default type.
    pub opening: String,
    /// The second bar and V.
    pub closing: String,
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
    pub(crate) fn new(
        shape: &Shape,
        names: Cow<'a, [String]>,
        isolated: VertexSet,
        model: &'a Model,
    ) -> Self {
        let rest = shape.right().vertices().filter(|&v| !shape.u().contains(v));
        let mut places = vec![0; shape.vertex_count()];
        let row = itertools::chain!(shape.left().vertices(), shape.interior(), rest).collect_vec();
        for (place, &vertex) in row.iter().enumerate() {
            places[vertex] = place;
        }
        let kinds = model.kinds.iter();
        let is_named =
            kinds.map(|kind| kind.ends.len() == 1 || model.kinds_joining(&kind.ends).count() > 1);
        // A part, with a space before each vertex. Those in `known` have had their types told.
        let part = |members: Vec<(Vertex, u32)>, known: VertexSet, has_edges: bool| {
            let member = |&(vertex, power): &(Vertex, u32)| {
                let (name, own) = (names[vertex].as_str(), shape.type_of(vertex));
                let is_alone = members.len() == 1 && !has_edges && shape.degree(vertex) == 0;
                // A name such as `0` that fills a part and is in no edge needs its type to read back.
                if is_alone && power == 1 && WORDS_FOR_NOTHING.contains(&name) {
                    return format!(" {name}:{}", model.types[own].name);
                }
                let shown = if known.contains(vertex) { 0 } else { own };
                format!(" {}", mention(name, shown, power, model))
            };
            members.iter().map(member).collect::<String>()
        };
        let listed = (shape.interior() - shape.of_type(0)) | isolated;
        let listed = listed.iter().map(|vertex| (vertex, 1)).collect();
        let left = part(shape.left().iter().collect(), VertexSet::EMPTY, false) + " |";
        let middle = part(listed, VertexSet::EMPTY, !shape.edges().is_empty());
        let right = part(shape.right().iter().collect(), shape.u(), false);
        Self {
            opening: left[1..].to_owned() + &middle,
            closing: format!(" |{right}"),
            names,
            model,
            row,
            places,
            is_named: is_named.collect(),
        }
    }

    /// Writes the shape with these edges.
    fn push(&self, text: &mut String, edges: &[Edge]) {
        text.push_str(&self.opening);
        self.push_edges(text, edges);
        text.push_str(&self.closing);
    }

    /// Writes edges in the order of their ends' places.
    fn push_edges(&self, text: &mut String, edges: &[Edge]) {
        // In a plain graph, the later neighbours of each vertex are in that order without a sort.
        let mut later = SmallVec::<[VertexSet; 16]>::from_elem(VertexSet::EMPTY, self.places.len());
        let is_plain = edges.iter().all(|edge| {
            edge.plain_ends().is_some_and(|(a, b)| {
                let (a, b) = (self.places[a], self.places[b]);
                let is_new = !later[a.min(b)].contains(a.max(b));
                later[a.min(b)].insert(a.max(b));
                is_new && !self.is_named[edge.kind()]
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
