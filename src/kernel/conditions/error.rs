//! Why some evidence shows nothing.

use crate::kernel::arithmetic::ProofError;
use crate::kernel::counting::CountingError;
use crate::kernel::matrix::RefutationError;
use crate::number::NumberError;

/// The first step of a proof or a witness that does not hold.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Rejection {
    #[error("the point does not meet the assumptions as they are written")]
    OutsideAssumptions,
    /// Why the coefficient was not read as a product. It says nothing against the family.
    #[error("{0}")]
    NoProductForm(String),
    #[error("the prior of `{0}` is given by its moments, so it is not known to be positive")]
    SignedMoments(String),
    #[error("the factor for each component is not known to be a whole number, or large")]
    BadGroups,
    #[error("the conditions are proved only for a constant rank")]
    GrowingRank,
    #[error("conditioning needs priors, and on copies also two-valued input with no negative mean")]
    NoConditioning,
    #[error("rows that hold a `{0}` vertex may be 0")]
    SingularRows(String),
    #[error("the certificate does not have one proof for each thing that is to be shown")]
    Incomplete,
    #[error("the cases of a proof must compare the family's own exponents and constants")]
    ForeignCase,
    #[error("the sequence does not fit the model, or its coefficients may vanish")]
    BadSequence,
    #[error("the sequence's exponent falls in proportion to its size")]
    DecayingSequence,
    #[error("a test counts a connected proper shape with empty indices and a non-zero coefficient")]
    BadTest,
    #[error("the count's mean is not known to outweigh its deviation")]
    NoSeparation,
    #[error(transparent)]
    Number(#[from] NumberError),
    #[error(transparent)]
    Arithmetic(#[from] ProofError),
    #[error(transparent)]
    Counting(CountingError),
    #[error(transparent)]
    Refutation(#[from] RefutationError),
}

impl From<CountingError> for Rejection {
    fn from(error: CountingError) -> Self {
        match error {
            CountingError::Number(error) => error.into(),
            error => Self::Counting(error),
        }
    }
}
