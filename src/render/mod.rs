//! Text, JSON, LaTeX, TikZ, SVG and HTML.
//!
//! Each job describes its result once, as a [`Document`]; one writer for each format prints it.

mod csv;
mod document;
mod gallery;
mod grid;
mod html;
mod inline;
pub(crate) mod jobs;
pub(crate) mod json;
mod latex;
mod letters;
mod markdown;
mod math;
mod phase;
mod picture;
mod plain;
pub(crate) mod proof;
mod scene;
pub(crate) mod smtlib;
mod table;

pub(crate) use document::Document;
pub(crate) use gallery::{Gallery, Marks};
pub(crate) use inline::Text;
pub use latex::Width;
pub(crate) use math::Math;
pub(crate) use phase::{Diagram, Phases};
pub(crate) use picture::Picture;
pub(crate) use table::{Table, TableLabel};

pub(crate) use html::html_fragment;
pub(crate) use inline::{code, emphasis, prose, strong, text};
pub(crate) use math::tex;
