//! Shapes as values, and the `shape` job.

use super::answer::{Described, Page};
use super::{Error, Family, Format, Result, Value};
use crate::analysis::shape::{self as analysis, describe, prove_minimum};
use crate::kernel::arithmetic::Case;
use crate::kernel::separator::Minimum;
use crate::language::{Binding, Evaluator, Text, Type};
use crate::number::NumberError;
use crate::render::jobs::shape::{document, json, proof};
use crate::render::{Document, Gallery, Picture};
use crate::shape::{self, Index, NamedShape, Weights};
use indexmap::IndexMap;
use itertools::{Itertools, chain};
use serde::{Deserialize, Serialize, Serializer};
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

/// A shape of a family's model. Shapes are equal, and hash alike, when they are isomorphic.
///
/// It displays and serialises in the notation `LEFT | MIDDLE | RIGHT`, and renders as a picture.
#[derive(Clone)]
pub struct Shape(Arc<Parts>);

struct Parts {
    family: Family,
    named: NamedShape,
    canonical: OnceLock<Box<shape::Shape>>,
}

/// A shape as lists.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Graph {
    /// A vertex that is named only in an edge or an index has the model's first type.
    pub vertices: Vec<Vertex>,
    pub edges: Vec<Edge>,
    /// U, as the name and the power of each vertex in order.
    pub left: Vec<(String, u32)>,
    /// V, likewise.
    pub right: Vec<(String, u32)>,
}

impl Graph {
    /// With each vertex called what `name` makes of its name.
    fn notation(&self, name: impl Fn(&String) -> String) -> String {
        let member = |(vertex, power): &(String, u32)| format!("{}^{power}", name(vertex));
        let [left, right] = [&self.left, &self.right].map(|side| side.iter().map(member).join(" "));
        let vertices = self.vertices.iter().map(|own| match &own.vertex_type {
            Some(vertex_type) => format!("{}:{vertex_type}", name(&own.name)),
            None => name(&own.name),
        });
        let edges = self.edges.iter().map(|edge| {
            let (ends, label) = (edge.ends.iter().map(&name), edge.label.unwrap_or(1));
            match &edge.kind {
                Some(kind) => format!("{kind}({})^{label}", ends.format("-")),
                None => format!("{}^{label}", ends.format("-")),
            }
        });
        format!("{left} | {} | {right}", vertices.chain(edges).join(" "))
    }
}

/// A vertex of a [`Graph`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Vertex {
    pub name: String,
    /// If it is left out, the model's first type.
    #[serde(rename = "type")]
    pub vertex_type: Option<String>,
}

/// An edge of a [`Graph`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Edge {
    pub ends: Vec<String>,
    /// If it is left out, the one kind that fits the ends.
    pub kind: Option<String>,
    /// If it is left out, 1.
    pub label: Option<u32>,
}

impl Family {
    /// Reads a shape in its notation, such as `u | u-w w-v | v`.
    pub fn shape(&self, notation: &str) -> Result<Shape> {
        let named = self.inner().scope().shape(&Text::new("SHAPE", notation))?;
        Ok(Shape::new(self, named))
    }

    /// Builds a shape from lists. If the notation cannot spell their names, the vertices get new ones.
    pub fn shape_from(&self, graph: &Graph) -> Result<Shape> {
        let indices = graph.left.iter().chain(&graph.right).map(|(name, _)| name);
        let ends = graph.edges.iter().flat_map(|edge| &edge.ends);
        let names = chain!(graph.vertices.iter().map(|own| &own.name), indices, ends);
        let numbers: IndexMap<_, _> = names.unique().zip(1..).collect();
        let is_word =
            |word: &str| !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || c == '_');
        let types = graph.vertices.iter().flat_map(|vertex| &vertex.vertex_type);
        let kinds = graph.edges.iter().flat_map(|edge| &edge.kind);
        if let Some(odd) = types.chain(kinds).find(|word| !is_word(word)) {
            return Err(Error::new(format!("there is no type or kind `{odd}`")));
        }
        let is_short = |edge: &Edge| edge.ends.len() < 2 - usize::from(edge.kind.is_some());
        if graph.edges.iter().any(is_short) {
            let message = "an edge needs two ends, or one end and its kind";
            return Err(Error::new(message));
        }
        // The lists are spelt out and read, so that they meet every rule of the notation.
        let numbered = self.shape(&graph.notation(|name| format!("v{}", numbers[name])));
        let is_spellable = numbers.keys().all(|name| is_word(&name.replace('\'', "")));
        let own = is_spellable.then(|| self.shape(&graph.notation(String::clone)));
        match (numbered, own) {
            (Ok(numbered), Some(Ok(own))) if own.inner() == numbered.inner() => Ok(own),
            (Err(_), Some(Err(own))) => Err(own),
            (numbered, _) => numbered,
        }
    }
}

impl Shape {
    pub(super) fn new(family: &Family, named: impl Into<NamedShape>) -> Self {
        let (family, named, canonical) = (family.clone(), named.into(), OnceLock::new());
        Self(Arc::new(Parts {
            family,
            named,
            canonical,
        }))
    }

    pub(super) fn inner(&self) -> &shape::Shape {
        &self.0.named.shape
    }

    fn canonical_form(&self) -> &shape::Shape {
        self.0
            .canonical
            .get_or_init(|| Box::new(self.inner().canonical()))
    }

    pub fn family(&self) -> &Family {
        &self.0.family
    }

    /// Its vertices, edges and indices, with every type, kind and label filled in.
    pub fn graph(&self) -> Graph {
        let (shape, model) = (self.inner(), self.family().inner().model());
        let name = |vertex: usize| self.0.named.names[vertex].clone();
        let side = |index: &Index| index.iter().map(|(v, power)| (name(v), power)).collect();
        let vertices = shape.types().enumerate().map(|(vertex, t)| Vertex {
            name: name(vertex),
            vertex_type: Some(model.types[t].name.clone()),
        });
        let edges = shape.edges().iter().map(|edge| Edge {
            ends: edge.ends().map(name).collect(),
            kind: Some(model.kinds[edge.kind()].name.clone()),
            label: Some(edge.label()),
        });
        Graph {
            vertices: vertices.collect(),
            edges: edges.collect(),
            left: side(shape.left()),
            right: side(shape.right()),
        }
    }

    /// Whether it has an edge of an `ordered` kind, so that the order of the ends matters.
    pub fn has_ordered_edges(&self) -> bool {
        let kinds = &self.family().inner().model().kinds;
        let mut edges = self.inner().edges().iter();
        edges.any(|edge| kinds[edge.kind()].ordered)
    }

    /// The one form, with the one choice of names, that all isomorphic shapes share.
    pub fn canonical(&self) -> Self {
        Self::new(self.family(), self.canonical_form().clone())
    }

    /// The shape with U and V exchanged.
    pub fn transpose(&self) -> Self {
        let (shape, names) = (self.inner().transpose(), self.0.named.names.clone());
        Self::new(self.family(), NamedShape { shape, names })
    }

    /// The names of the vertices of its leftmost and of its rightmost minimum separator.
    ///
    /// It is an error if they depend on a comparison that the assumptions leave open.
    pub fn separators(&self) -> Result<[Vec<&str>; 2]> {
        let weights = Weights::new(self.family().inner().model(), self.family().regime()?);
        let cut = self.inner().decompose(&weights).map_err(unsettled(
            "the separators depend on how the sizes of the types compare",
            "assume an order, or describe the shape to get each case",
        ))?;
        Ok([cut.leftmost, cut.rightmost].map(|set| self.0.named.names_of(set)))
    }

    /// The bound on the norm of its graph matrix, up to logarithms.
    pub fn norm(&self) -> Result<Value> {
        self.evaluate("norm")
    }

    /// The value of a numerical expression about this shape, such as `coefficient` or `automorphisms`.
    ///
    /// It is an error if that depends on a comparison that the assumptions leave open.
    pub fn evaluate(&self, expression: &str) -> Result<Value> {
        let (scope, regime) = (self.family().inner().scope(), self.family().regime()?);
        let expr = scope
            .column(&Text::new("expression", expression))?
            .expect(Type::Number)?;
        let value = Evaluator::new(scope, regime).number(&expr, &[Binding::Shape(self.inner())]);
        let value = value.map_err(|error| error.explain(scope.symbols()))?;
        Ok(Value(scope.symbols().formula(&value)))
    }

    /// Finds its separators, parts, automorphisms and norm bound, in every case that is left open.
    pub fn describe(&self, options: &ShapeOptions) -> Result<Description> {
        let (family, regime) = (self.family().inner(), self.family().regime()?);
        let found = describe(family, regime, self.0.named.clone()).map_err(unsettled(
            "the assumptions leave too many cases open",
            "order the sizes of the types with --assume",
        ))?;
        let minimum = options
            .proof
            .then(|| prove_minimum(family.model(), regime, self.inner()));
        let minimum = minimum.transpose().map_err(Error::new)?;
        Ok(Description {
            family: self.family().clone(),
            found,
            minimum,
        })
    }
}

/// An error that has this message and hint if a comparison is left open.
fn unsettled(message: &str, hint: &str) -> impl Fn(NumberError) -> Error {
    move |error| match error {
        NumberError::Open(_) => Error::new(message).with_hint(hint),
        error => Error::new(error),
    }
}

impl PartialEq for Shape {
    fn eq(&self, other: &Self) -> bool {
        self.family().has_model_of(other.family())
            && self.canonical_form() == other.canonical_form()
    }
}

impl Eq for Shape {}

impl Hash for Shape {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.canonical_form().hash(state);
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.named.notation(self.family().inner().model()))
    }
}

impl fmt::Debug for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Shape").field(&self.to_string()).finish()
    }
}

impl Serialize for Shape {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl Described for Shape {
    fn json(&self) -> impl Serialize {
        self
    }

    fn write_to(&self, page: Page) -> Result<()> {
        if page.format == Format::Text {
            return page.put(format_args!("{self}\n"));
        }
        super::draw::refuse_crowded(self.inner())?;
        let picture = Picture::named(self.family().inner().model(), &self.0.named);
        if !matches!(page.format, Format::Svg | Format::Latex) {
            return page.show(Document::new().equation(picture));
        }
        let mut gallery = Gallery::default();
        gallery.add(picture);
        page.draw(&gallery)
    }
}

/// What [`Shape::describe`] is asked.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct ShapeOptions {
    /// Prove that the separator is minimum, by paths of the same weight
    #[cfg_attr(feature = "cli", arg(long))]
    pub proof: bool,
}

/// The separators, parts, automorphisms and norm bound of a shape.
pub struct Description {
    family: Family,
    found: analysis::Description,
    minimum: Option<Vec<Case<Minimum>>>,
}

impl Described for Description {
    fn json(&self) -> impl Serialize {
        let mut json = json(self.family.inner(), &self.found);
        if let Some(cases) = &self.minimum {
            json["proof"] = proof::json(self.family.inner(), &self.found.shape, cases);
        }
        json
    }

    fn write_to(&self, page: Page) -> Result<()> {
        let (family, found) = (self.family.inner(), &self.found);
        let mut document = document(family, found);
        if let Some(cases) = &self.minimum {
            document.append(proof::document(family, &found.shape, cases));
        }
        page.show(&document)
    }
}
