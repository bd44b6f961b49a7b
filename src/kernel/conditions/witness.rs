//! The ways to refute a condition.

use super::{Rejection, Requirement, Sequence, Unbounded, check_sequence};
use crate::kernel::{Subject, matrix};
use crate::number::Point;
use serde::{Deserialize, Serialize};

/// The claim that a condition fails.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Refutation {
    Rows(matrix::Refutation),
    Sequence(Sequence),
}

/// A checked refutation of a condition.
#[derive(Clone, Debug)]
pub(crate) enum Witness {
    /// A few rows of the coefficient matrices.
    Rows(matrix::Refuted),
    Sequence(Unbounded),
}

impl Refutation {
    pub(crate) fn check(&self, family: &dyn Subject) -> Result<Witness, Rejection> {
        Ok(match self {
            Self::Rows(rows) => Witness::Rows(matrix::check(family, rows)?),
            Self::Sequence(sequence) => Witness::Sequence(check_sequence(family, sequence)?),
        })
    }
}

impl Witness {
    pub(crate) fn refutation(&self) -> Refutation {
        match self {
            Self::Rows(refuted) => Refutation::Rows(refuted.refutation().clone()),
            Self::Sequence(unbounded) => Refutation::Sequence(unbounded.sequence().clone()),
        }
    }

    pub(crate) fn point(&self) -> &Point {
        match self {
            Self::Rows(refuted) => refuted.point(),
            Self::Sequence(unbounded) => &unbounded.sequence().point,
        }
    }

    /// The conditions that fail.
    pub(crate) fn refutes(&self) -> &'static [Requirement] {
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
