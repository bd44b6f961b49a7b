//! The front door: each job as a call that takes text and options, and returns an owned result.
//!
//! A job's options are one struct, which serde reads from JSON and clap from the command line.

mod answer;
mod blocks;
mod check;
mod draw;
mod enumerate;
mod error;
mod family;
mod graph_matrix;
mod matrices;
mod merge;
mod moments;
mod multiply;
mod patterns;
mod region;
mod report;
mod semidefinite;
mod shape;
mod shapes;
mod table;
mod test;
mod value;
mod verify;

pub use answer::{Answer, Format, Status};
pub use blocks::{Blocks, BlocksOptions};
pub use check::{Check, CheckOptions, Proof};
pub use draw::{DrawOptions, Drawing};
pub use enumerate::{EnumerateOptions, Enumeration};
pub use error::{Error, ErrorKind, Place, Result, read_file, read_text};
pub use family::Family;
pub use graph_matrix::{Conventions, GraphMatrix};
pub use matrices::{Matrices, MatricesOptions, Reach};
pub use merge::{Merged, merge};
pub use moments::{Moments, MomentsOptions};
pub use multiply::Product;
pub use patterns::{Patterns, PatternsOptions};
pub use region::{Region, RegionOptions};
pub use report::{Report, ReportOptions};
pub use semidefinite::negative_vector;
pub use shape::{Description, Edge, Graph, Shape, ShapeOptions, Vertex};
pub use shapes::{ShapeList, Shapes};
pub use table::{Table, TableOptions};
pub use test::{LemmaVerification, Lemmas, TestOptions, TestRun, Tests};
pub use value::Value;
pub use verify::Verification;

pub use crate::analysis::run::{Control, Observer, Stopped};
pub use crate::family::Overrides;
pub use crate::kernel::Verdict;
pub use crate::render::Width;
pub use crate::shape::algebra::{Basis, SumOver};
pub use crate::shape::{Class, Shard};
