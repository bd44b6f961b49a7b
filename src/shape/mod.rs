//! Models and shapes (PR 7.1-7.7).
//!
//! A [`Shape`] belongs to a [`Model`], which gives meaning to its type and kind numbers.
//! Whatever depends on the sizes of the types takes [`Weights`].

pub mod algebra;
pub mod pattern;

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

pub use counts::TypeCounts;
pub use edge::{Edge, MAX_ARITY, MAX_LABEL};
pub(crate) use enumerate::Purpose;
pub use enumerate::{
    Class, Enumeration, EnumerationError, MAX_ENUMERATED_VERTICES, PROGRESS_STEPS, Piece, Query,
    Shard,
};
pub use graph::{Shape, ShapeError};
pub use index::{Index, Side};
pub use model::{EdgeKind, IndexMode, Input, KindId, MAX_TYPES, Model, TypeId, VertexType};
pub use norm::BiasedNorm;
pub use notation::{NamedShape, NotationError};
pub use separator::Decomposition;
pub use set::{MAX_VERTICES, Members, Vertex, VertexSet};
pub use weights::Weights;

pub(crate) use notation::Scribe;
