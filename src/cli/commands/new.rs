//! `shapeproof new`.

use crate::cli::{Error, Output, Status};
use crate::family::{built_in_families, built_in_family};

/// Print a starter file, or a built-in family
#[derive(clap::Args)]
#[command(after_help = "Examples:
  shapeproof new > my-family.toml
  shapeproof new sparse-pca > my-family.toml")]
pub struct Args {
    /// A built-in family to start from
    name: Option<String>,

    /// List the names of the built-in families instead
    #[arg(long, conflicts_with = "name")]
    list: bool,
}

pub fn run(args: Args, out: &mut Output) -> Result<Status, Error> {
    match args.name {
        Some(name) => out.print(built_in_family(&name)?),
        None if args.list => built_in_families()
            .iter()
            .try_for_each(|(name, _)| out.print(&format!("{name}\n"))),
        None => out.print(include_str!("starter.toml")),
    }?;
    Ok(Status::Done)
}
