//! `shapeproof._native`: the library's front door, for the Python package to dress.
//!
//! Options cross as JSON, which serde reads into the library's own structs.

mod answer;
mod error;
mod family;
mod jobs;
mod matrix;
mod shape;
mod worker;

use pyo3::prelude::*;
use std::ffi::OsString;
use std::io::Write;

/// Runs the command line, and returns its exit status.
#[pyfunction]
fn main(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| {
        let status = shapeproof::cli::run(arguments);
        // Python's exit does not flush Rust's buffer.
        std::io::stdout().flush().ok();
        status
    })
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        answer::Answer,
        family::Family,
        jobs::{merge, run, test, verify},
        main,
        matrix::Matrix,
        shape::{Shape, Shapes},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
