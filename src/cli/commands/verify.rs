//! `shapeproof verify`.

use crate::cli::options::{FamilyArgument, FormatOption};
use crate::cli::{Error, Output, Status};
use crate::kernel::conditions::{Certificate, verify};
use crate::render::jobs::check::{verified_document, verified_json};
use std::io::Read;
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
    let mut bytes = Vec::new();
    std::fs::File::open(&args.certificate)
        .and_then(|file| file.take(MAX_CERTIFICATE + 1).read_to_end(&mut bytes))
        .map_err(|error| Error::file("read", &args.certificate, error))?;
    if bytes.len() as u64 > MAX_CERTIFICATE {
        return Err(Error::new(format!(
            "a certificate may have at most {} MB",
            MAX_CERTIFICATE >> 20
        )));
    }
    let result = Certificate::parse(&bytes).and_then(|certificate| verify(&family, &certificate));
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
