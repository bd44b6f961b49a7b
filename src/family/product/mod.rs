//! Reads a family as a statement for the kernel: a product form, and the counting facts.
//!
//! A formula is rewritten, class of vertex by class of edge, so its form holds for shapes of every
//! size. It is never fitted to samples, but each run tests it on some.

mod agreement;
mod audit;
mod census;
mod facts;
mod form;
mod measure;
mod member;
mod obstacle;
mod read;
mod rewrite;
mod samples;
mod series;
mod states;
mod subject;
mod tabulate;

pub(crate) use facts::CountingFacts;
pub(super) use form::moments_of;
pub(crate) use obstacle::Obstacle;
pub(crate) use samples::{block, samples};

use census::Census;
