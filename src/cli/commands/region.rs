//! `shapeproof region`.

use crate::analysis::conditions::{RegionError, region};
use crate::cli::options::{FamilyArgument, FormatOption};
use crate::cli::{Error, Output, Status, load};
use crate::render::jobs::region::{
    region_document, region_json, undecided_document, undecided_json,
};

/// Find all parameters for which the conditions hold
#[derive(clap::Args)]
#[command(after_help = "Example:\n  shapeproof region sparse-pca")]
pub struct Args {
    #[command(flatten)]
    family: FamilyArgument,

    #[command(flatten)]
    format: FormatOption,
}

pub fn run(args: Args, out: &mut Output) -> Result<Status, Error> {
    let family = args.family.read()?;
    load::regime(&family.relaxed())?;
    match region(&family) {
        Ok(region) => out
            .report(
                &args.format,
                || region_json(&family, &region),
                || region_document(&family, &region),
            )
            .map(|()| Status::Done),
        Err(RegionError::Family(diagnostic)) => Err(diagnostic.into()),
        Err(error) => out
            .report(
                &args.format,
                || undecided_json(&error),
                || undecided_document(&family, &error),
            )
            .map(|()| Status::Open),
    }
}
