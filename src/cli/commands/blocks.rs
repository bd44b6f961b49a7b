//! `shapeproof blocks`.

use crate::cli::options::{FamilyArgument, FormatOption};
use crate::cli::{Error, Output, Status};

/// Analyse a family at one SoS degree, by Johnson blocks
#[derive(clap::Args)]
#[command(after_help = "Example:\n  shapeproof blocks mpw --degree 4")]
pub struct Args {
    #[command(flatten)]
    family: FamilyArgument,

    #[command(flatten)]
    format: FormatOption,
}

pub fn run(_args: Args, _out: &mut Output) -> Result<Status, Error> {
    Err(Error::new("`blocks` is not implemented"))
}
