//! Checks that polynomial inequalities follow from others, by identities and case splits.

mod cases;
mod proof;
mod signs;
mod whole;

pub use cases::{Case, Cases, sides};
pub use proof::{Proof, ProofError, Term, absurdity, check, check_empty, negation};
pub use signs::{CheckedSigns, Signs};
pub use whole::whole;
