//! `shapeproof merge`.

use crate::cli::options::FormatOption;
use crate::cli::{Error, Output, Status};

/// Combine the results of shards
#[derive(clap::Args)]
#[command(after_help = "Example:\n  shapeproof merge shard-*.json")]
pub struct Args {
    #[command(flatten)]
    format: FormatOption,
}

pub fn run(_args: Args, _out: &mut Output) -> Result<Status, Error> {
    Err(Error::new("`merge` is not implemented"))
}
