//! `shapeproof region`.

use crate::cli::options::{FamilyArgument, FormatOption};
use crate::cli::{Error, Output, Status};

/// Find all parameters for which the conditions hold
#[derive(clap::Args)]
#[command(after_help = "Example:\n  shapeproof region sparse-pca")]
pub struct Args {
    #[command(flatten)]
    family: FamilyArgument,

    #[command(flatten)]
    format: FormatOption,
}

pub fn run(_args: Args, _out: &mut Output) -> Result<Status, Error> {
    Err(Error::new("`region` is not implemented"))
}
