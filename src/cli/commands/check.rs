//! `shapeproof check`.

use super::matrices::{ReachOptions, stamped};
use crate::analysis::conditions::{Degree, check, degree};
use crate::cli::options::{FamilyArgument, Format, FormatOption};
use crate::cli::{Error, Output, Status, load};
use crate::family::Family;
use crate::kernel::Verdict;
use crate::render::jobs::check::{check_document, check_json, obligations, proofs_document};
use crate::shape::Shard;
use std::path::PathBuf;

/// Prove or refute the sufficient conditions for a family
#[derive(clap::Args)]
#[command(after_help = "Examples:
  shapeproof check tensor-pca
  shapeproof check my-family.toml --proof --certificate proof.json
  shapeproof check sparse-wigner --at \"k = n^(1/2)\" --at \"lambda = n^(1/4)\"")]
pub struct Args {
    #[command(flatten)]
    family: FamilyArgument,

    /// Write the proofs out; LaTeX and HTML always have them
    #[arg(long)]
    proof: bool,

    /// Write the evidence for a proved or refuted verdict to this file, for `verify`
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,

    /// Write the arithmetic obligations to this file, as SMT-LIB
    #[arg(long, value_name = "FILE")]
    smtlib: Option<PathBuf>,

    /// Give the explicit degree where this holds, such as "k = n^(1/3)"; may be repeated
    #[arg(long, value_name = "EQUATION")]
    at: Vec<String>,

    #[command(flatten)]
    reach: ReachOptions,

    /// Do only share I of K of the exact matrices, as JSON for `shapeproof merge`
    #[arg(long, value_name = "I/K")]
    shard: Option<Shard>,

    #[command(flatten)]
    format: FormatOption,
}

pub fn run(args: Args, out: &mut Output) -> Result<Status, Error> {
    let certificate = out.beside(args.certificate.as_deref())?;
    let smtlib = out.beside(args.smtlib.as_deref())?;
    let (family, regime) = args.family.load()?;
    let options = args.reach.sharded(args.shard, args.format.chosen(out))?;
    let result = check(&family, &regime, &options, &out.control())?;
    let degree = if result.verdict() == Verdict::Proved {
        explicit_degree(&args, &family)?
    } else {
        None
    };
    if let Some(file) = certificate {
        match result.certificate(&family) {
            Some(certificate) => out.save(file, &(serde_json::to_string(&certificate)? + "\n"))?,
            None => out.note(format!(
                "no certificate was written, since the verdict is {}",
                result.verdict()
            )),
        }
    }
    if let Some(file) = smtlib {
        out.save(file, &obligations(&family, &result))?;
    }
    let with_proofs = args.proof || matches!(args.format.chosen(out), Format::Latex | Format::Html);
    let document = || {
        let mut document = check_document(&family, &result, degree.as_ref());
        if with_proofs {
            document.append(proofs_document(&family, &result));
        }
        document
    };
    let json = || {
        let json = check_json(&family, &result, degree.as_ref());
        let at = Some(("--at", args.at.clone().into()));
        stamped(json, "check", &family, &options, result.survey.as_ref(), at)
    };
    out.report(&args.format, json, document)?;
    Ok(result.verdict().into())
}

/// At an inner point of what the assumptions and `--at` leave.
fn explicit_degree(args: &Args, family: &Family) -> Result<Option<Degree>, Error> {
    let regime = load::narrowed(&args.family, family, &args.at)?;
    Ok(regime.point().and_then(|point| degree(family, point)))
}
