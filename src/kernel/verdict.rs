//! The names of verdicts.

use serde::{Deserialize, Serialize};

/// How a statement stands. This is only the name: a result that is proved or refuted holds
/// evidence of a type that nothing but a check in the kernel returns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// True for shapes of every size and all allowed parameters.
    Proved,
    /// False, with a witness.
    Refuted,
    /// No failure up to a stated size.
    Bounded,
    /// Not settled, for a stated reason.
    Undecided,
    /// Nothing met the hypotheses.
    Vacuous,
}

impl std::fmt::Display for Verdict {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.serialize(f)
    }
}
