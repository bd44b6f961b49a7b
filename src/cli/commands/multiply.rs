//! `shapeproof multiply`.

use crate::cli::options::{FamilyOption, FormatOption};
use crate::cli::{Error, Output, Status};

/// Expand a product of graph matrices exactly
#[derive(clap::Args)]
#[command(after_help = "Example:\n  shapeproof multiply 'u | u-v | v' 'u | u-v | v'")]
pub struct Args {
    #[command(flatten)]
    family: FamilyOption,

    #[command(flatten)]
    format: FormatOption,
}

pub fn run(_args: Args, _out: &mut Output) -> Result<Status, Error> {
    Err(Error::new("`multiply` is not implemented"))
}
