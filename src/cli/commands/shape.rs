//! `shapeproof shape`.

use crate::analysis::shape::describe;
use crate::cli::options::{FamilyOption, FormatOption};
use crate::cli::{Error, Output, Status};
use crate::language::Text;
use crate::number::NumberError;
use crate::render::jobs::shape::{document, json};

/// Show the separators, parts and norm bound of a shape
#[derive(clap::Args)]
#[command(after_help = "Example:\n  shapeproof shape 'u | u-w w-v | v'")]
pub struct Args {
    /// The shape, as 'LEFT | MIDDLE | RIGHT'; the quotes keep the bars from the shell
    shape: String,

    #[command(flatten)]
    family: FamilyOption,

    #[command(flatten)]
    format: FormatOption,
}

pub fn run(args: Args, out: &mut Output) -> Result<Status, Error> {
    let (family, regime) = args.family.load()?;
    let shape = family.scope().shape(&Text::new("SHAPE", &args.shape))?;
    let description = describe(&family, &regime, shape).map_err(|error| match error {
        NumberError::Open(_) => Error::new("the assumptions leave too many cases open")
            .hint("order the sizes of the types with --assume"),
        error => error.into(),
    })?;
    out.report(
        &args.format,
        || json(&family, &description),
        || document(&family, &description),
    )?;
    Ok(Status::Done)
}
