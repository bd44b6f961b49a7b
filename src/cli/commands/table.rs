//! `shapeproof table`.

use crate::cli::options::{FamilyOption, FormatOption};
use crate::cli::{Error, Output, Status};

/// Tabulate the exponent bounds of shapes
#[derive(clap::Args)]
#[command(after_help = "Example:\n  shapeproof table 'u | u-v | v'")]
pub struct Args {
    #[command(flatten)]
    family: FamilyOption,

    #[command(flatten)]
    format: FormatOption,
}

pub fn run(_args: Args, _out: &mut Output) -> Result<Status, Error> {
    Err(Error::new("`table` is not implemented"))
}
