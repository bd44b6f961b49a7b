//! `shapeproof blocks`.

use crate::analysis::blocks::{BlocksError, MAX_HALF_DEGREE, OutOfScope, blocks};
use crate::cli::options::{FamilyArgument, FormatOption};
use crate::cli::{Error, Output, Status};
use crate::number::NumberError;
use crate::render::jobs::blocks::{View, document, to_json, undecided_document, undecided_json};
use crate::shape::algebra::AlgebraError;

/// Analyse a family at one SoS degree, by Johnson blocks
#[derive(clap::Args)]
#[command(after_help = "Example:\n  shapeproof blocks mpw --degree 4")]
pub struct Args {
    #[command(flatten)]
    family: FamilyArgument,

    /// The SoS degree, an even number: rows are the sets of half as many vertices
    #[arg(long, value_name = "D", value_parser = half_of_degree)]
    degree: usize,

    /// List the exact eigenvalues and every term, with its norm and the eigenspaces that it reaches
    #[arg(long)]
    terms: bool,

    #[command(flatten)]
    format: FormatOption,
}

fn half_of_degree(text: &str) -> Result<usize, String> {
    let fits =
        |degree: &usize| degree.is_multiple_of(2) && (1..=MAX_HALF_DEGREE).contains(&(degree / 2));
    let degree = text.trim().parse().ok().filter(fits);
    degree.map(|degree| degree / 2).ok_or(format!(
        "the degree is an even number from 2 to {}",
        2 * MAX_HALF_DEGREE
    ))
}

pub fn run(args: Args, out: &mut Output) -> Result<Status, Error> {
    let (family, regime) = args.family.load()?;
    let reason = match blocks(&family, &regime, args.degree) {
        Ok(blocks) => {
            let view = View {
                family: &family,
                blocks: &blocks,
                all_terms: args.terms,
            };
            out.report(&args.format, || to_json(view), || document(view))?;
            return Ok(Status::Done);
        }
        Err(BlocksError::NoCoefficient(diagnostic)) => return Err(diagnostic.into()),
        Err(BlocksError::Coefficient(error)) if !error.is_undecided() => {
            return Err(error.explain(family.symbols()).into());
        }
        Err(
            error @ (BlocksError::OutOfScope(
                OutOfScope::TooLarge(..) | OutOfScope::NotInvariant { .. },
            )
            | BlocksError::Algebra(AlgebraError::Number(NumberError::TooLarge(_)))),
        ) => return Err(error.into()),
        Err(error) => error.to_string(),
    };
    out.report(
        &args.format,
        || undecided_json(&reason),
        || undecided_document(&reason),
    )?;
    Ok(Status::Open)
}
