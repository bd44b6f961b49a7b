//! The `verify` job.

use super::answer::{Described, serialize_as_json};
use super::{Error, Family, Format, Result, Status, Verdict};
use crate::kernel::conditions::{Certificate, Rejection, Verified, verify};
use crate::render::Document;
use crate::render::jobs::check::{verified_document, verified_json};
use serde::Serialize;

/// What a certificate shows of a family, or why it shows nothing.
pub struct Verification {
    family: Family,
    result: Result<Verified, Rejection>,
}

impl Family {
    /// Rechecks the text of a certificate, with no search.
    ///
    /// Text that is no certificate is an error, which calls it `name`.
    pub fn verify(&self, name: &str, certificate: &str) -> Result<Verification> {
        let certificate = Certificate::parse(certificate.as_bytes()).map_err(|error| {
            Error::new(format!("cannot read {name}: {error}"))
                .with_hint("`check --certificate FILE` writes a certificate")
        })?;
        let result = verify(self.inner(), &certificate);
        Ok(Verification {
            family: self.clone(),
            result,
        })
    }
}

impl Verification {
    pub fn is_valid(&self) -> bool {
        self.result.is_ok()
    }

    /// What the certificate shows, which is `undecided` if it is not valid.
    pub fn verdict(&self) -> Verdict {
        self.result
            .as_ref()
            .map_or(Verdict::Undecided, Verified::verdict)
    }
}

impl Described for Verification {
    fn json(&self) -> impl Serialize {
        verified_json(&self.result)
    }

    fn document(&self, _: Format) -> Result<Document> {
        Ok(verified_document(self.family.inner(), &self.result))
    }

    fn ending(&self) -> Status {
        if self.is_valid() {
            Status::Done
        } else {
            Status::Failed
        }
    }
}

serialize_as_json!(Verification);
