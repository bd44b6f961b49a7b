//! Models and shapes (PR 7.1-7.7).
//!
//! A [`Shape`] belongs to a [`Model`], which gives meaning to its type and kind numbers.
//! Whatever depends on the sizes of the types takes [`Weights`].

pub(crate) mod algebra;
pub(crate) mod pattern;

mod canonical;
mod compose;
mod counts;
mod densest;
mod edge;
mod enumerate;
mod flow;
mod graph;
mod index;
mod model;
mod norm;
mod notation;
mod paths;
mod separator;
mod set;
mod weights;

pub(crate) use counts::TypeCounts;
pub(crate) use edge::{Edge, MAX_ARITY, MAX_LABEL};
pub(crate) use enumerate::{
    Census, Enumeration, EnumerationError, LightSets, MAX_ENUMERATED_VERTICES, PROGRESS_STEPS,
    Piece, Purpose, Query,
};
pub use enumerate::{Class, Shard};
pub(crate) use graph::{Shape, ShapeError};
pub(crate) use index::{Index, Side};
pub(crate) use model::{EdgeKind, IndexMode, Input, KindId, MAX_TYPES, Model, TypeId, VertexType};
pub(crate) use norm::BiasedNorm;
pub(crate) use notation::{NamedShape, NotationError, Scribe};
pub(crate) use separator::{Decomposition, Part};
pub(crate) use set::{MAX_VERTICES, Vertex, VertexSet};
pub(crate) use weights::{Weights, unbeaten};
