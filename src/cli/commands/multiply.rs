//! `shapeproof multiply`.

use crate::analysis::multiply::{MultiplyError, Terms, multiply_compactly};
use crate::cli::options::{FamilyOption, Format, FormatOption};
use crate::cli::{Error, Output, Status};
use crate::language::Text;
use crate::render::jobs::multiply::{MAX_DRAWN_TERMS, equation, listing, to_json};
use crate::shape::algebra;
use itertools::Itertools;

/// Expand a product of graph matrices exactly
#[derive(clap::Args)]
#[command(after_help = "Example:\n  shapeproof multiply 'u | u-v | v' 'u | u-v | v'")]
pub struct Args {
    /// Shapes, or matrix expressions such as "M('u | u-v | v') - 2*M('u | | u')"
    #[arg(required = true, value_name = "FACTOR")]
    factors: Vec<String>,

    /// What a label on a Gaussian edge stands for
    #[arg(long, ignore_case = true, default_value = "monic")]
    basis: Basis,

    /// What the matrix of a shape sums over
    #[arg(long, ignore_case = true, default_value = "ribbons")]
    sum_over: SumOver,

    #[command(flatten)]
    family: FamilyOption,

    #[command(flatten)]
    format: FormatOption,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Basis {
    Monic,
    Orthonormal,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum SumOver {
    Ribbons,
    Maps,
}

pub fn run(args: Args, out: &mut Output) -> Result<Status, Error> {
    let (family, regime) = args.family.load()?;
    let mut scope = family.scope().clone();
    scope.basis = match args.basis {
        Basis::Monic => algebra::Basis::Monic,
        Basis::Orthonormal => algebra::Basis::Orthonormal,
    };
    scope.sum_over = match args.sum_over {
        SumOver::Ribbons => algebra::SumOver::Ribbons,
        SumOver::Maps => algebra::SumOver::Maps,
    };
    let read = |(factor, place): (&String, usize)| {
        scope.matrix(&Text::new(format!("factor {place}"), factor))
    };
    let factors: Vec<_> = args.factors.iter().zip(1..).map(read).try_collect()?;
    let product = multiply_compactly(&scope, &regime, &factors).map_err(|error| match error {
        MultiplyError::Factor(diagnostic) => Error::from(diagnostic),
        other => other.into(),
    })?;
    let format = args.format.chosen(out);
    let (is_text, terms) = (format == Format::Text, product.terms.count());
    if !is_text && format != Format::Json && terms > MAX_DRAWN_TERMS {
        let message = format!(
            "the product has {terms} terms, and the limit for an equation is {MAX_DRAWN_TERMS}"
        );
        return Err(Error::new(message).hint("--format text and --format json list them all"));
    }
    let document = || {
        if is_text {
            listing(&product, &scope)
        } else {
            equation(&product, &scope, &factors, &[])
        }
    };
    // On a thread of the pool, so that writing keeps within `--threads`.
    rayon::scope(|_| out.report(&args.format, || to_json(&product, scope.model()), document))?;
    Ok(Status::Done)
}
