//! `shapeproof shape`.

use crate::cli::options::{FamilyOption, FormatOption};
use crate::cli::{Error, Output, Status};

/// Show the separators, parts and norm bound of a shape
#[derive(clap::Args)]
#[command(after_help = "Example:\n  shapeproof shape 'u | u-w w-v | v'")]
pub struct Args {
    #[command(flatten)]
    family: FamilyOption,

    #[command(flatten)]
    format: FormatOption,
}

pub fn run(_args: Args, _out: &mut Output) -> Result<Status, Error> {
    Err(Error::new("`shape` is not implemented"))
}
