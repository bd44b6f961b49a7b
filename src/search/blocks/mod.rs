//! HKP's analysis of a moment matrix at one degree, by the eigenspaces of its mean.
//!
//! Rows and columns are the d-subsets of one type. The matrix is written exactly as an
//! [`Expansion`] in shapes whose rows and columns lie in few eigenspaces; [`Bounds`] compares each
//! with the eigenvalues that it can reach; and completing a [`Square`] may remove those that bind.

mod bounds;
mod completion;
mod expansion;
mod faces;
mod interval;
mod johnson;
mod sketch;
mod square;
mod support;
mod tight;

pub(crate) use bounds::{Bounds, Face, Leading};
pub(crate) use completion::{Completion, Shortfall, complete_squares};
pub(crate) use expansion::{Expansion, Term};
pub(crate) use faces::{faces_among, regime_of, strict_cases};
pub(crate) use johnson::Scheme;
pub(crate) use square::Square;
pub(crate) use support::{MAX_HALF_DEGREE, OutOfScope, support};
pub(crate) use tight::{Obstruction, obstruction};
