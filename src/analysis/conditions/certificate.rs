//! The file that carries a verdict's evidence, and its check.

use super::reading::{audit, audit_test, audit_witness, check_agreement};
use super::{renewal, version1};
use crate::family::Family;
use crate::kernel::Verdict;
use crate::kernel::conditions::{
    Goal, Proof, Proved, Refutation, Rejection, Requirement, Separates, Test, Witness, check,
    check_test,
};
use crate::language::Diagnostic;
use crate::search::arithmetic::Regime;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

const FORMAT: &str = "shapeproof-certificate";
const VERSION: u32 = 4;

/// The evidence for a `proved` or `refuted` verdict on one family. Nothing in it is trusted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Certificate<E = Evidence> {
    format: String,
    version: u32,
    /// [`Family::identity`].
    pub family: serde_json::Value,
    pub evidence: E,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Evidence<P = Proof> {
    /// One for each condition, in order; or one that low-degree polynomials fail.
    Proofs(Vec<P>),
    Refutation(Refutation),
    /// Low-degree polynomials succeed.
    Test(Test),
}

/// What a valid certificate shows.
#[derive(Clone, Debug)]
pub(crate) enum Verified {
    Proved(Vec<Proved>),
    Refuted(Box<Witness>),
    Separated(Box<Separates>),
}

/// Why a certificate shows nothing.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum CertificateError {
    #[error("this is not a shapeproof certificate of a version that this program reads")]
    UnknownFormat,
    #[error("the file is not a certificate: {0}")]
    Malformed(String),
    #[error(
        "the certificate is for another family, or for other --set, --assume and --connected options"
    )]
    OtherFamily,
    #[error("the certificate is about the sufficient conditions, not about low-degree polynomials")]
    OtherQuestion,
    #[error(transparent)]
    Rejected(#[from] Rejection),
    /// The fault is the family's.
    #[error(transparent)]
    Family(#[from] Diagnostic),
}

impl Certificate {
    pub(crate) fn new(family: &Family, evidence: Evidence) -> Self {
        Self {
            format: FORMAT.to_owned(),
            version: VERSION,
            family: family.identity(),
            evidence,
        }
    }
}

impl Verified {
    pub(crate) fn verdict(&self) -> Verdict {
        match self {
            Self::Proved(_) => Verdict::Proved,
            Self::Refuted(_) | Self::Separated(_) => Verdict::Refuted,
        }
    }

    /// Whether it speaks of low-degree polynomials, and not of PR's conditions.
    pub(crate) fn is_low_degree(&self) -> bool {
        match self {
            Self::Proved(all) => all
                .iter()
                .any(|own| matches!(own.proof().condition, Goal::LowDegree(_))),
            Self::Refuted(_) => false,
            Self::Separated(_) => true,
        }
    }
}

/// Checks the JSON of a certificate against a family, with no search for a proof or a witness.
pub(crate) fn verify(family: &Family, json: &str) -> Result<Verified, CertificateError> {
    // The version decides what the rest means, so it is read first.
    #[derive(Deserialize)]
    struct Header {
        format: String,
        version: u32,
    }
    let regime = Regime::new(family.constraints()).ok();
    regime
        .iter()
        .try_for_each(|regime| check_agreement(family, regime))?;
    let header: Header = serde_json::from_str(json).map_err(malformed)?;
    let evidence = match (header.format.as_str(), header.version) {
        (FORMAT, VERSION) => read(family, json)?,
        (FORMAT, 2 | 3) => renewal::migrate(family, regime.as_ref(), read(family, json)?),
        (FORMAT, 1) => version1::migrate(family, regime.as_ref(), read(family, json)?)?,
        _ => return Err(CertificateError::UnknownFormat),
    };
    Ok(match evidence {
        Evidence::Proofs(proofs) => {
            let goals = proofs.iter().map(|proof| proof.condition).collect_vec();
            if goals != Requirement::ALL.map(Goal::from)
                && !matches!(goals[..], [Goal::LowDegree(_)])
            {
                return Err(Rejection::Incomplete.into());
            }
            let theorems: Vec<_> = proofs
                .iter()
                .map(|proof| check(family, proof))
                .try_collect()?;
            audit(family, &theorems)?;
            Verified::Proved(theorems)
        }
        Evidence::Refutation(refutation) => {
            let witness = refutation.check(family)?;
            audit_witness(family, &witness)?;
            Verified::Refuted(witness.into())
        }
        Evidence::Test(test) => {
            let separates = check_test(family, &test)?;
            audit_test(family, &separates)?;
            Verified::Separated(separates.into())
        }
    })
}

fn malformed(error: serde_json::Error) -> CertificateError {
    CertificateError::Malformed(error.to_string())
}

fn read<E: serde::de::DeserializeOwned>(
    family: &Family,
    json: &str,
) -> Result<E, CertificateError> {
    let certificate: Certificate<E> = serde_json::from_str(json).map_err(malformed)?;
    let is_own = certificate.family == family.identity();
    is_own
        .then_some(certificate.evidence)
        .ok_or(CertificateError::OtherFamily)
}
