//! `shapeproof draw`.

use crate::cli::options::{FamilyOption, FormatOption};
use crate::cli::{Error, Output, Status};

/// Draw shapes
#[derive(clap::Args)]
#[command(after_help = "Example:\n  shapeproof draw 'u | u-v | v'")]
pub struct Args {
    #[command(flatten)]
    family: FamilyOption,

    #[command(flatten)]
    format: FormatOption,
}

pub fn run(_args: Args, _out: &mut Output) -> Result<Status, Error> {
    Err(Error::new("`draw` is not implemented"))
}
