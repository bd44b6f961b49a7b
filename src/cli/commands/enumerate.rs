//! `shapeproof enumerate`.

use crate::cli::options::{FamilyOption, FormatOption};
use crate::cli::{Error, Output, Status};

/// List or count the shapes of one size
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  shapeproof enumerate --left 2 --right 1 --vertices 4 --class left"
)]
pub struct Args {
    #[command(flatten)]
    family: FamilyOption,

    #[command(flatten)]
    format: FormatOption,
}

pub fn run(_args: Args, _out: &mut Output) -> Result<Status, Error> {
    Err(Error::new("`enumerate` is not implemented"))
}
