//! Makes a shape of a model from the items of its notation.

use super::items::{self, Item, Mention, Spanned};
use super::tokens::plain_name;
use super::{NamedShape, NotationError};
use crate::shape::{
    Edge, EdgeKind, KindId, MAX_VERTICES, Model, Shape, ShapeError, Side, TypeId, Vertex, VertexSet,
};
use indexmap::IndexMap;
use itertools::Itertools;
use std::borrow::Cow;
use std::ops::Range;

pub(crate) fn shape(parts: &[Vec<Item>; 3], model: &Model) -> Result<NamedShape, NotationError> {
    let [left, middle, right] = parts;
    refuse_word_for_nothing(parts)?;
    let builder = Builder::new(parts.iter().flatten(), model)?;
    let left = builder.index(left)?;
    let edges: Vec<_> = middle
        .iter()
        .filter_map(|item| builder.edge(item).transpose())
        .try_collect()?;
    let types = (0..builder.vertices.len()).map(|vertex| builder.type_of(vertex));
    let shape = Shape::new(&types.collect_vec(), edges, left, builder.index(right)?)
        .map_err(|error| NotationError::new(&(0..0), error.to_string()))?;
    Ok(NamedShape {
        shape,
        names: builder.vertices.values().map(|own| own.0.into()).collect(),
    })
}

fn too_many_vertices(span: &Range<usize>) -> NotationError {
    NotationError::new(span, ShapeError::TooManyVertices.to_string())
}

pub(crate) fn side(text: &str, model: &Model) -> Result<Side, NotationError> {
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|b| b.is_ascii_digit());
    let size = text.trim();
    if is_number(size) {
        return match size.parse() {
            Ok(size @ ..=MAX_VERTICES) => Ok(Side::of_size(size)),
            _ => Err(too_many_vertices(&(0..text.len()))),
        };
    }
    let items = items::side(text)?;
    refuse_word_for_nothing(std::slice::from_ref(&items))?;
    let mentions = || items.iter().flat_map(|item| &item.mentions);
    // One vertex named 1 is the same side either way.
    let numbered = mentions().find(|own| is_number(own.name.value) && own.name.value != "1");
    if let Some(Mention { name, .. }) =
        numbered.filter(|_| mentions().any(|own| own.vertex_type.is_some()))
    {
        let message = format!("`{}` could be a vertex or a number of vertices", name.value);
        return Err(NotationError::new(&name.span, message)
            .hint("name each vertex with a letter, as in `s1:TYPE s2:TYPE`"));
    }
    let builder = Builder::new(items.iter(), model)?;
    let piece = |(vertex, power)| (builder.type_of(vertex), power);
    Ok(Side::new(builder.index(&items)?.into_iter().map(piece)))
}

pub(super) const WORDS_FOR_NOTHING: &[&str] = &[
    "0",
    "_",
    "φ",
    "ϕ",
    "Φ",
    "empty",
    "emptyset",
    "varnothing",
    "none",
    "None",
    "nil",
    "null",
];

/// A name such as `0` that only ever fills a whole part may be meant as the empty set.
fn refuse_word_for_nothing(parts: &[Vec<Item>]) -> Result<(), NotationError> {
    let mentions = || parts.iter().flatten().flat_map(|item| &item.mentions);
    let alone = || {
        let items = parts
            .iter()
            .filter_map(|part| part.iter().exactly_one().ok());
        let bare = items.filter(|item| item.kind.is_none() && item.exponent.is_none());
        let alone = bare.filter_map(|item| item.mentions.iter().exactly_one().ok());
        alone.filter(|mention| mention.vertex_type.is_none())
    };
    for Mention { name, .. } in
        alone().filter(|mention| WORDS_FOR_NOTHING.contains(&mention.name.value))
    {
        let is_it = |mention: &&Mention| mention.name.value == name.value;
        if alone().filter(is_it).count() == mentions().filter(is_it).count() {
            let message = format!("`{}` could be a vertex or the empty set", name.value);
            return Err(NotationError::new(&name.span, message)
                .hint("leave an empty part blank, or write `∅`; give a vertex another name"));
        }
    }
    Ok(())
}

struct Builder<'a> {
    model: &'a Model,
    /// Each vertex in order of first mention, with its first spelling, and its type if that is written.
    vertices: IndexMap<Cow<'a, str>, (&'a str, Option<TypeId>)>,
}

impl<'a> Builder<'a> {
    fn new(
        items: impl Iterator<Item = &'a Item<'a>>,
        model: &'a Model,
    ) -> Result<Self, NotationError> {
        let mut builder = Self {
            model,
            vertices: IndexMap::new(),
        };
        for mention in items.flat_map(|item| &item.mentions) {
            builder.declare(mention)?;
        }
        Ok(builder)
    }

    fn declare(
        &mut self,
        Mention { name, vertex_type }: &Mention<'a>,
    ) -> Result<(), NotationError> {
        let plain = plain_name(name.value);
        // Text pasted from a PDF may lose some of its subscripts.
        let is_twin = |other: &&Cow<str>, written: &str| {
            let has_subscript = [name.value, written].iter().any(|own| !own.is_ascii());
            has_subscript && **other != plain && other.replace('_', "") == plain.replace('_', "")
        };
        if let Some((_, (twin, _))) = self
            .vertices
            .iter()
            .find(|(own, (text, _))| is_twin(own, text))
        {
            let message = format!("`{}` and `{twin}` may be one vertex or two", name.value);
            return Err(
                NotationError::new(&name.span, message).hint("spell them alike, or rename one")
            );
        }
        let (_, known) = self.vertices.entry(plain).or_insert((name.value, None));
        if let Some(Spanned { value, span }) = vertex_type {
            let new = find(
                "type",
                value,
                span,
                self.model.types.iter().map(|t| &t.name),
            )?;
            if let Some(old) = known.replace(new).filter(|&old| old != new) {
                let message = format!(
                    "`{}` already has the type `{}`",
                    name.value, self.model.types[old].name
                );
                return Err(NotationError::new(span, message));
            }
        }
        if self.vertices.len() > MAX_VERTICES {
            return Err(too_many_vertices(&name.span));
        }
        Ok(())
    }

    fn type_of(&self, vertex: Vertex) -> TypeId {
        self.vertices[vertex].1.unwrap_or(0)
    }

    fn vertices_of(&self, item: &Item) -> Vec<Vertex> {
        item.mentions
            .iter()
            .filter_map(|mention| self.vertices.get_index_of(&plain_name(mention.name.value)))
            .collect()
    }

    fn index(&self, items: &[Item]) -> Result<Vec<(Vertex, u32)>, NotationError> {
        let mut seen = VertexSet::EMPTY;
        let member = |item: &Item| {
            let (None, &[vertex]) = (&item.kind, &self.vertices_of(item)[..]) else {
                let error = NotationError::new(&item.span, "an index holds vertices, not edges");
                return Err(error.hint("edges go between the two bars, as in `u | u-v | v`"));
            };
            if seen.contains(vertex) {
                let name = item.mentions[0].name.value;
                let error =
                    NotationError::new(&item.span, format!("`{name}` is in this index twice"));
                return Err(error.hint(format!("for its square, write `{name}^2`")));
            }
            seen.insert(vertex);
            Ok((
                vertex,
                item.exponent.as_ref().map_or(1, |power| power.value),
            ))
        };
        items.iter().map(member).collect()
    }

    /// The edge that an item of the middle stands for, or `None` for a bare vertex.
    fn edge(&self, item: &Item) -> Result<Option<Edge>, NotationError> {
        let ends = self.vertices_of(item);
        if item.kind.is_none() && ends.len() == 1 {
            return item.exponent.as_ref().map_or(Ok(None), |power| {
                let error = NotationError::new(&power.span, "a vertex has a power only in U or V");
                Err(error.hint("an edge with one end needs its kind, as in `kind(u)^2`"))
            });
        }
        let id = self.kind(item, &ends)?;
        let kind = &self.model.kinds[id];
        if !kind.diagonal && !ends.iter().all_unique() {
            let message = format!("an edge of kind `{}` may not repeat an end", kind.name);
            return Err(NotationError::new(&item.span, message)
                .hint("a kind allows that with `diagonal = true`"));
        }
        let label = match &item.exponent {
            Some(label) if label.value > 1 && !kind.input.has_labels() => {
                let message = format!(
                    "the input of `{}` takes two values, so its only label is 1",
                    kind.name
                );
                let hint = "higher labels need `input = \"gaussian\"`; for a repeated edge, write it twice";
                return Err(NotationError::new(&label.span, message).hint(hint));
            }
            label => label.as_ref().map_or(1, |label| label.value),
        };
        let ends = self.in_order(kind, ends);
        Ok(Some(Edge::new(self.model, id, ends, label)))
    }

    /// Moves each end to a position of its type. Ends of one type keep their order.
    fn in_order(&self, kind: &EdgeKind, mut ends: Vec<Vertex>) -> Vec<Vertex> {
        let take = |&wanted: &TypeId| {
            let position = ends.iter().position(|&end| self.type_of(end) == wanted)?;
            Some(ends.remove(position))
        };
        kind.ends.iter().filter_map(take).collect()
    }

    fn kind(&self, item: &Item, ends: &[Vertex]) -> Result<KindId, NotationError> {
        let kinds = &self.model.kinds;
        let types: Vec<TypeId> = ends.iter().map(|&end| self.type_of(end)).collect();
        let mut fitting: Vec<KindId> = self.model.kinds_joining(&types).collect();
        if let Some(Spanned { value, span }) = &item.kind {
            let named = find("kind", value, span, kinds.iter().map(|kind| &kind.name))?;
            fitting.retain(|&kind| kind == named);
        }
        // A kind that takes the ends just as they are written is preferred.
        let exact = |&kind: &KindId| {
            (!kinds[kind].ordered || kinds[kind].ends == types)
                && (kinds[kind].diagonal || ends.iter().all_unique())
        };
        if fitting.iter().any(exact) {
            fitting.retain(exact);
        }
        match fitting[..] {
            [kind] => Ok(kind),
            [] => Err(self.misfit(item, &types)),
            [first, ..] => {
                let names = fitting.iter().map(|&kind| &kinds[kind].name).join("`, `");
                let written = item.mentions.iter().map(|own| own.name.value).join("-");
                let message = format!("this edge fits several kinds: `{names}`");
                let hint = format!("name one, as in `{}({written})`", kinds[first].name);
                Err(NotationError::new(&item.span, message).hint(hint))
            }
        }
    }

    fn misfit(&self, item: &Item, types: &[TypeId]) -> NotationError {
        let (declared, kinds) = (&self.model.types, &self.model.kinds);
        let joined = |types: &[TypeId]| types.iter().map(|&t| &declared[t].name).join("-");
        let message = match &item.kind {
            Some(kind) => format!("the kind `{}` does not join {}", kind.value, joined(types)),
            None => format!("no kind of edge joins {}", joined(types)),
        };
        let mut advice: Vec<String> = kinds
            .iter()
            .map(|kind| format!("`{}` joins {}", kind.name, joined(&kind.ends)))
            .collect();
        if kinds.iter().all(|kind| kind.ends.len() < types.len()) {
            advice.push("`a-b-c` is one hyperedge, and a path is `a-b b-c`".into());
        } else if let [default, other, ..] = &declared[..] {
            advice.push(format!(
                "a vertex has the type `{}` unless it is written as in `x:{}`",
                default.name, other.name
            ));
        }
        NotationError::new(&item.span, message).hint(advice.join("; "))
    }
}

/// The place of a type's or a kind's name among those that are `known`.
fn find<'a>(
    what: &str,
    name: &str,
    span: &Range<usize>,
    known: impl Iterator<Item = &'a String> + Clone,
) -> Result<usize, NotationError> {
    known.clone().position(|own| own == name).ok_or_else(|| {
        let known = known.map(|name| format!("`{name}`")).join(", ");
        NotationError::new(span, format!("there is no {what} `{name}`"))
            .hint(format!("the {what}s are: {known}"))
    })
}
