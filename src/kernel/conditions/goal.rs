//! What can be proved of a family.

use serde::{Deserialize, Serialize};

/// One of the four things that PR's machinery asks of a family.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Requirement {
    /// Condition 1: H_U is positive semidefinite.
    #[serde(rename = "1")]
    Semidefinite,
    /// Condition 2: H_U outweighs the middle shapes.
    #[serde(rename = "2")]
    Middle,
    /// Condition 3: H_U outweighs the intersection terms.
    #[serde(rename = "3")]
    Gamma,
    /// The error of truncating is small beside the least eigenvalue (PR section 10).
    #[serde(rename = "truncation")]
    Truncation,
}

impl Requirement {
    pub(crate) const ALL: [Self; 4] = [
        Self::Semidefinite,
        Self::Middle,
        Self::Gamma,
        Self::Truncation,
    ];
}

impl std::fmt::Display for Requirement {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.serialize(f)
    }
}

/// The degrees at which polynomials fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum UpTo {
    /// Up to n^c, for some c > 0.
    Polynomial,
    /// At every degree that does not grow with n.
    Fixed,
}

/// The advantage of low-degree polynomials tends to 1, given some likely events.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct LowDegree {
    pub up_to: UpTo,
    /// Given that no vertex takes a value that far fewer than one are expected to take.
    pub without_rare_values: bool,
    /// Given that the planted edges hold no shape of which far fewer than one copy is expected.
    pub without_rare_shapes: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Goal {
    Condition(Requirement),
    LowDegree(LowDegree),
}

impl From<Requirement> for Goal {
    fn from(condition: Requirement) -> Self {
        Self::Condition(condition)
    }
}
