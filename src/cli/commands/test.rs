//! `shapeproof test`.

use crate::cli::options::{FamilyOption, FormatOption};
use crate::cli::{Error, Output, Status};

/// Test lemmas on all small shapes, and try to prove them
#[derive(clap::Args)]
#[command(after_help = "Example:\n  shapeproof test lemmas.toml")]
pub struct Args {
    #[command(flatten)]
    family: FamilyOption,

    #[command(flatten)]
    format: FormatOption,
}

pub fn run(_args: Args, _out: &mut Output) -> Result<Status, Error> {
    Err(Error::new("`test` is not implemented"))
}
