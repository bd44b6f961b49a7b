//! The file that carries a verdict's evidence.

use super::{Proof, Proved, Rejection, Requirement, Sequence, Unbounded, check, check_sequence};
use crate::family::Family;
use crate::kernel::{Verdict, matrix};
use crate::number::Point;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

const FORMAT: &str = "shapeproof-certificate";
const VERSION: u32 = 1;

/// The evidence for a `proved` or `refuted` verdict on one family. Nothing in it is trusted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Certificate {
    format: String,
    version: u32,
    /// [`Family::identity`].
    pub family: serde_json::Value,
    pub evidence: Evidence,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Evidence {
    /// One for each condition, in order.
    Proofs(Vec<Proof>),
    Refutation(Refutation),
}

/// The claim that a condition fails.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Refutation {
    Rows(matrix::Refutation),
    Sequence(Sequence),
}

/// A checked refutation of a condition.
#[derive(Clone, Debug)]
pub enum Witness {
    /// A few rows of the coefficient matrices.
    Rows(matrix::Refuted),
    Sequence(Unbounded),
}

/// What a valid certificate shows.
#[derive(Clone, Debug)]
pub enum Verified {
    Proved(Vec<Proved>),
    Refuted(Box<Witness>),
}

impl Certificate {
    pub fn new(family: &Family, evidence: Evidence) -> Self {
        Self {
            format: FORMAT.to_owned(),
            version: VERSION,
            family: family.identity(),
            evidence,
        }
    }

    /// Reads a certificate's JSON.
    pub fn parse(json: &[u8]) -> Result<Self, Rejection> {
        // The version decides what the rest means, so it is read first.
        #[derive(Deserialize)]
        struct Header {
            format: String,
            version: u32,
        }
        let malformed = |error: serde_json::Error| Rejection::Malformed(error.to_string());
        let Header { format, version } = serde_json::from_slice(json).map_err(malformed)?;
        if (format.as_str(), version) != (FORMAT, VERSION) {
            return Err(Rejection::UnknownFormat);
        }
        serde_json::from_slice(json).map_err(malformed)
    }
}

impl Witness {
    pub fn refutation(&self) -> Refutation {
        match self {
            Self::Rows(refuted) => Refutation::Rows(refuted.refutation().clone()),
            Self::Sequence(unbounded) => Refutation::Sequence(unbounded.sequence().clone()),
        }
    }

    pub fn point(&self) -> &Point {
        match self {
            Self::Rows(refuted) => refuted.point(),
            Self::Sequence(unbounded) => &unbounded.sequence().point,
        }
    }

    /// The conditions that fail.
    pub fn refutes(&self) -> &'static [Requirement] {
        match self {
            Self::Rows(refuted) => {
                std::slice::from_ref(&Requirement::ALL[refuted.condition().number() - 1])
            }
            Self::Sequence(unbounded) if unbounded.row().is_some() => {
                &[Requirement::Gamma, Requirement::Truncation]
            }
            Self::Sequence(_) => &[Requirement::Middle],
        }
    }
}

impl Verified {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Proved(_) => Verdict::Proved,
            Self::Refuted(_) => Verdict::Refuted,
        }
    }
}

/// Checks a certificate against a family, with no search.
pub fn verify(family: &Family, certificate: &Certificate) -> Result<Verified, Rejection> {
    if certificate.family != family.identity() {
        return Err(Rejection::OtherFamily);
    }
    let witness = match &certificate.evidence {
        Evidence::Proofs(proofs) => {
            if !proofs
                .iter()
                .map(|proof| proof.condition)
                .eq(Requirement::ALL)
            {
                return Err(Rejection::Incomplete);
            }
            return Ok(Verified::Proved(
                proofs
                    .iter()
                    .map(|proof| check(family, proof))
                    .try_collect()?,
            ));
        }
        Evidence::Refutation(Refutation::Rows(rows)) => Witness::Rows(matrix::check(family, rows)?),
        Evidence::Refutation(Refutation::Sequence(sequence)) => {
            Witness::Sequence(check_sequence(family, sequence)?)
        }
    };
    Ok(Verified::Refuted(Box::new(witness)))
}
