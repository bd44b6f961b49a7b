//! `shapeproof check`.

use crate::cli::options::{FamilyArgument, FormatOption};
use crate::cli::{Error, Output, Status};

/// Prove or refute the sufficient conditions for a family
#[derive(clap::Args)]
#[command(after_help = "Example:\n  shapeproof check tensor-pca")]
pub struct Args {
    #[command(flatten)]
    family: FamilyArgument,

    #[command(flatten)]
    format: FormatOption,
}

pub fn run(_args: Args, _out: &mut Output) -> Result<Status, Error> {
    Err(Error::new("`check` is not implemented"))
}
