//! Text, JSON, LaTeX, TikZ, SVG and HTML.
//!
//! Each job describes its result once, as a [`Document`]; one writer for each format prints it.

mod csv;
mod document;
mod gallery;
mod grid;
mod html;
mod inline;
pub mod jobs;
pub mod json;
mod latex;
mod letters;
mod markdown;
mod math;
mod phase;
mod picture;
mod plain;
pub mod proof;
mod scene;
pub mod smtlib;
mod table;

pub use document::Document;
pub use gallery::{Gallery, Marks};
pub use inline::Text;
pub use latex::Width;
pub use math::Math;
pub use phase::{Diagram, Phases};
pub use picture::Picture;
pub use table::{Table, TableLabel};

pub(crate) use html::html_fragment;
pub(crate) use inline::{code, emphasis, prose, strong, text};
pub(crate) use math::tex;
