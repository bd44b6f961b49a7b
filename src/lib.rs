//! Exact shape calculations for Sum-of-Squares lower bounds.
//!
//! ```
//! use shapeproof::Family;
//!
//! let text = r#"
//!     parameters = ["n", "k", "q"]
//!     assume = ["1 << k << n", "q << 1", "q * k^2 << n"]
//!     coefficient = "(k/n)^count(vertices) * q^count(edges)"
//! "#;
//! assert_eq!(Family::parse(text)?.check()?.verdict().to_string(), "proved");
//! # Ok::<(), shapeproof::Error>(())
//! ```
//!
//! Each job of the command line is one call. Its result is owned, serialises as the command's JSON,
//! and writes itself in the other formats as an [`Answer`]. A [`Control`] watches or stops a long job.
//!
//! | command | call |
//! |---|---|
//! | `check`, `verify`, `region` | [`Family::check`], [`Family::verify`], [`Family::region`] |
//! | `blocks`, `matrices`, `report` | [`Family::blocks`], [`Family::matrices`], [`Family::report`] |
//! | `test`, `patterns` | [`Lemmas::test`], [`Family::patterns`] |
//! | `shape`, `table`, `draw` | [`Family::shape`] and [`Shape::describe`], [`Family::table`], [`Family::draw`] |
//! | `multiply` | [`Family::multiply`], or [`Family::matrix`] for a value to calculate with |
//! | `moments` | [`Family::moments`], or [`GraphMatrix::moments`] and [`GraphMatrix::trace`] |
//! | `enumerate`, `merge` | [`Family::enumerate`] or the lazy [`Family::shapes`], [`merge`] |
//! | `new` | [`Family::starter`] |

// In dependency order: each module imports only from those before it.
mod number;

mod linear;

mod shape;

mod language;

mod family;

mod kernel;

mod reader;

mod search;

mod analysis;

mod render;

mod api;

#[cfg(feature = "cli")]
pub mod cli;

pub use api::*;

/// The checks that the fuzzers run, which need the inner layers. It is no part of the library.
#[cfg(feature = "fuzz")]
#[doc(hidden)]
#[path = "../fuzz/checks/mod.rs"]
pub mod fuzz;

/// The examples of the manual are tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
