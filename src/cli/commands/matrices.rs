//! `shapeproof matrices`.

use crate::cli::options::{FamilyArgument, FormatOption};
use crate::cli::{Error, Output, Status};

/// Print the exact coefficient matrices of a family
#[derive(clap::Args)]
#[command(after_help = "Example:\n  shapeproof matrices communities")]
pub struct Args {
    #[command(flatten)]
    family: FamilyArgument,

    #[command(flatten)]
    format: FormatOption,
}

pub fn run(_args: Args, _out: &mut Output) -> Result<Status, Error> {
    Err(Error::new("`matrices` is not implemented"))
}
