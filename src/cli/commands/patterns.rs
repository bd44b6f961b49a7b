//! `shapeproof patterns`.

use crate::cli::options::{FamilyOption, FormatOption};
use crate::cli::{Error, Output, Status};

/// List the intersection patterns of three shapes
#[derive(clap::Args)]
#[command(after_help = "Example:\n  shapeproof patterns 'u | u-w |' '| |' 'u | u-w |'")]
pub struct Args {
    #[command(flatten)]
    family: FamilyOption,

    #[command(flatten)]
    format: FormatOption,
}

pub fn run(_args: Args, _out: &mut Output) -> Result<Status, Error> {
    Err(Error::new("`patterns` is not implemented"))
}
