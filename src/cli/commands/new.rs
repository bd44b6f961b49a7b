//! `shapeproof new`.

use crate::cli::options::FormatOption;
use crate::cli::{Error, Output, Status};

/// Print a starter file, or a built-in family
#[derive(clap::Args)]
#[command(after_help = "Example:\n  shapeproof new > my-family.toml")]
pub struct Args {
    #[command(flatten)]
    format: FormatOption,
}

pub fn run(_args: Args, _out: &mut Output) -> Result<Status, Error> {
    Err(Error::new("`new` is not implemented"))
}
