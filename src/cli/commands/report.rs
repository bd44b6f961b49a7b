//! `shapeproof report`.

use crate::cli::options::{FamilyArgument, FormatOption};
use crate::cli::{Error, Output, Status};

/// Write a whole document
#[derive(clap::Args)]
#[command(after_help = "Example:\n  shapeproof report tensor-pca")]
pub struct Args {
    #[command(flatten)]
    family: FamilyArgument,

    #[command(flatten)]
    format: FormatOption,
}

pub fn run(_args: Args, _out: &mut Output) -> Result<Status, Error> {
    Err(Error::new("`report` is not implemented"))
}
