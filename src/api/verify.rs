//! The `verify` job.

use super::answer::{Described, Page};
use super::{Error, Family, Result, Status, Verdict};
use crate::analysis::conditions::{CertificateError, Verified, verify};
use crate::render::jobs::check::{rejected, verified_document, verified_json};
use serde::Serialize;

/// What a certificate shows of a family, or why it shows nothing.
pub struct Verification {
    family: Family,
    result: Result<Verified, CertificateError>,
}

impl Family {
    /// Rechecks the text of a certificate, with no search.
    ///
    /// Text that is no certificate is an error, which calls it `name`.
    pub fn verify(&self, name: &str, certificate: &str) -> Result<Verification> {
        let result = match verify(self.inner(), certificate) {
            Err(CertificateError::Family(diagnostic)) => return Err(diagnostic.into()),
            Err(error @ (CertificateError::UnknownFormat | CertificateError::Malformed(_))) => {
                let error = Error::new(format!("cannot read {name}: {error}"));
                return Err(error.with_hint("`check --certificate FILE` writes a certificate"));
            }
            result => result,
        };
        Ok(Verification {
            family: self.clone(),
            result,
        })
    }
}

impl Verification {
    /// Rejects the certificate, unless it speaks of low-degree polynomials.
    pub fn about_low_degree(mut self) -> Self {
        if self.result.as_ref().is_ok_and(|own| !own.is_low_degree()) {
            self.result = Err(CertificateError::OtherQuestion);
        }
        self
    }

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

    fn write_to(&self, page: Page) -> Result<()> {
        page.show(&match &self.result {
            Ok(verified) => verified_document(self.family.inner(), verified),
            Err(error) => rejected(error).into(),
        })
    }

    fn ending(&self) -> Status {
        Status::Failed.unless(self.is_valid())
    }
}
