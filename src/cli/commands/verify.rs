//! `shapeproof verify`.

use crate::cli::options::{FamilyArgument, FormatOption};
use crate::cli::{Error, Output, Status};

/// Recheck a certificate, with no search
#[derive(clap::Args)]
#[command(after_help = "Example:\n  shapeproof verify tensor-pca proof.json")]
pub struct Args {
    #[command(flatten)]
    family: FamilyArgument,

    #[command(flatten)]
    format: FormatOption,
}

pub fn run(_args: Args, _out: &mut Output) -> Result<Status, Error> {
    Err(Error::new("`verify` is not implemented"))
}
