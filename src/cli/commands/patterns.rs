//! `shapeproof patterns`.

use crate::analysis::lemma::{PatternsError, patterns};
use crate::cli::options::{FamilyOption, FormatOption};
use crate::cli::{Error, Output, Status};
use crate::language::Text;
use crate::render::jobs::patterns::{document, to_json};
use crate::shape::{ShapeError, Weights};

/// List the intersection patterns of three shapes
#[derive(clap::Args)]
#[command(after_help = "Example:\n  shapeproof patterns 'u | u-w |' '| |' 'u | u-w |'")]
pub struct Args {
    /// The left shape γ
    #[arg(value_name = "G")]
    gamma: String,

    /// The middle shape τ, which may be improper
    #[arg(value_name = "T")]
    tau: String,

    /// The left shape γ', whose transpose is glued on the right
    #[arg(value_name = "H")]
    gamma_prime: String,

    /// Drop the separator clause, and list every way for the shapes to meet
    #[arg(long)]
    overlaps: bool,

    #[command(flatten)]
    family: FamilyOption,

    #[command(flatten)]
    format: FormatOption,
}

pub fn run(args: Args, out: &mut Output) -> Result<Status, Error> {
    let (family, regime) = args.family.load()?;
    let scope = family.scope();
    let read = |name, text: &String| scope.shape(&Text::new(name, text));
    let shapes = [
        read("G", &args.gamma)?,
        read("T", &args.tau)?,
        read("H", &args.gamma_prime)?,
    ];
    let plain = shapes.each_ref().map(|named| &named.shape);
    let cases = regime.merged_cases(|case| {
        patterns(
            plain,
            args.overlaps,
            scope.model(),
            &Weights::new(scope.model(), case),
        )
    });
    let cases = cases.map_err(|error| match error {
        PatternsError::Shape(ShapeError::NotComposable) => Error::new("the three shapes do not compose")
            .hint("V of G must match U of T, and V of H must match V of T: H is given as a left shape, and is transposed"),
        error => error.into(),
    })?;
    out.report(
        &args.format,
        || to_json(scope, &shapes, &cases),
        || document(scope, &shapes, &cases),
    )?;
    Ok(Status::Done)
}
