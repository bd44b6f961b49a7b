//! Product form: coefficients that factor over vertices and edges.
//!
//! ```text
//! λ = Π_vertices m_type(deg v + power v) · Π_edges ψ_kind(label)
//! ```
//!
//! The form comes from rewriting the formula, class of vertex by class of edge, so it holds for
//! shapes of every size. It is never fitted to samples.

mod census;
mod edge;
mod form;
mod measure;
mod member;
mod obstacle;
mod read;
mod rewrite;
mod series;

pub use census::{Census, Class, Count, Role, Sort};
pub use edge::{EdgeFactor, Progression};
pub use form::ProductForm;
pub use measure::{Atom, Measure};
pub use obstacle::Obstacle;
