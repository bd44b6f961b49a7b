//! Exact shape calculations for Sum-of-Squares lower bounds.
//!
//! Read a [`family::Family`], turn its assumptions into a [`search::arithmetic::Regime`], and
//! hand both to a job in [`analysis`]. Each job returns data, which [`render`] can put into words.
//!
//! | to | start from |
//! |---|---|
//! | decide the conditions of a family, or find where they hold | [`analysis::conditions`] |
//! | recheck a certificate, with no search | [`kernel::conditions::verify`] |
//! | examine exact coefficient matrices | [`analysis::matrix`] |
//! | analyse one degree by eigenspaces | [`analysis::blocks`] |
//! | prove or refute a [`family::LemmaFile`] | [`analysis::lemma`] |
//! | find a shape's separators and norm | [`analysis::shape`], [`analysis::table`] |
//! | multiply graph matrices | [`analysis::multiply`] |
//! | list or count shapes | [`analysis::enumerate`] |
//! | watch or stop a long job | [`analysis::run::Control`] |
//!
//! Only [`kernel`] can declare something proved or refuted.
//!
//! ```
//! use shapeproof::analysis::{conditions::check, matrix::Options, run::Control};
//! use shapeproof::family::{Family, Overrides};
//! use shapeproof::kernel::Verdict;
//! use shapeproof::search::arithmetic::Regime;
//!
//! let text = r#"
//!     parameters = ["n", "k", "q"]
//!     assume = ["1 << k << n", "q << 1", "q * k^2 << n"]
//!     coefficient = "(k/n)^count(vertices) * q^count(edges)"
//! "#;
//! let family = Family::parse("denser.toml", text, &Overrides::default())?;
//! let regime = Regime::new(family.constraints())?;
//! let result = check(&family, &regime, &Options::default(), &Control::default())?;
//! assert_eq!(result.verdict(), Verdict::Proved);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// In dependency order: each module imports only from those before it.
pub mod number;

pub mod linear;

pub mod shape;

pub mod language;

pub mod family;

pub mod kernel;

pub mod search;

pub mod analysis;

pub mod render;

pub mod cli;
