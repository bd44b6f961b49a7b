//! `shapeproof verify`.

use crate::cli::options::{FamilyArgument, FormatOption};
use crate::cli::{Error, Output, Status};
use crate::family::read_file;
use crate::kernel::conditions::{Certificate, verify};
use crate::render::jobs::check::{verified_document, verified_json};
use std::path::PathBuf;

/// The largest certificate, in bytes.
const MAX_CERTIFICATE: u64 = 64 << 20;

/// Recheck a certificate, with no search
#[derive(clap::Args)]
#[command(after_help = "Example:
  shapeproof check tensor-pca --certificate proof.json
  shapeproof verify tensor-pca proof.json")]
pub struct Args {
    #[command(flatten)]
    family: FamilyArgument,

    /// A file that `check --certificate` wrote, with the same --set and --assume
    certificate: PathBuf,

    #[command(flatten)]
    format: FormatOption,
}

pub fn run(args: Args, out: &mut Output) -> Result<Status, Error> {
    let family = args.family.read()?;
    out.spare(&args.certificate)?;
    let text = read_file(&args.certificate, MAX_CERTIFICATE)?;
    let certificate = Certificate::parse(text.as_bytes()).map_err(|error| {
        Error::new(format!(
            "cannot read {}: {error}",
            args.certificate.display()
        ))
        .hint("`check --certificate FILE` writes a certificate")
    })?;
    let result = verify(&family, &certificate);
    out.report(
        &args.format,
        || verified_json(&result),
        || verified_document(&family, &result),
    )?;
    Ok(if result.is_ok() {
        Status::Done
    } else {
        Status::Failed
    })
}
