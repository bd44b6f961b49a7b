//! `shapeproof shape`.

use crate::analysis::shape::{describe, prove_minimum};
use crate::cli::options::{FamilyOption, FormatOption};
use crate::cli::{Error, Output, Status};
use crate::language::Text;
use crate::number::NumberError;
use crate::render::jobs::shape::{document, json, proof};

/// Show the separators, parts and norm bound of a shape
#[derive(clap::Args)]
#[command(after_help = "Example:\n  shapeproof shape 'u | u-w w-v | v'")]
pub struct Args {
    /// The shape, as 'LEFT | MIDDLE | RIGHT'; the quotes keep the bars from the shell
    shape: String,

    /// Prove that the separator is minimum, by paths of the same weight
    #[arg(long)]
    proof: bool,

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
    let named = &description.shape;
    let minimum = || prove_minimum(family.model(), &regime, &named.shape);
    let minimum = args.proof.then(minimum).transpose()?;
    let json = || {
        let mut json = json(&family, &description);
        if let Some(cases) = &minimum {
            json["proof"] = proof::json(&family, named, cases);
        }
        json
    };
    let document = || {
        let mut document = document(&family, &description);
        if let Some(cases) = &minimum {
            document.append(proof::document(&family, named, cases));
        }
        document
    };
    out.report(&args.format, json, document)?;
    Ok(Status::Done)
}
