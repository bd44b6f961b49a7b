//! Checks certificates for PR's conditions (Theorems 7.95 and 7.101, and section 10).

mod certificate;
mod error;
mod proof;
mod sequence;
mod tally;
mod transfer;

pub use certificate::{Certificate, Evidence, Refutation, Verified, Witness, verify};
pub use error::Rejection;
pub use proof::{
    Argument, Proof, Proved, Requirement, Step, argue, check, check_rows, unbiased_form,
};
pub use sequence::{Growth, Sequence, Unbounded, check_sequence};
pub use tally::{Counting, Line, Multiple, Multipliers, Tally};
pub use transfer::{Piece, Transfer};
