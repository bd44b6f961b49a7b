//! Text, JSON, LaTeX, TikZ, SVG and HTML.

pub mod jobs;
