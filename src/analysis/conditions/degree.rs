//! The SoS degree that the papers' constants give at one point.

use crate::family::Family;
use crate::number::{Point, Rational};
use crate::search::conditions::truncation_exponent;
use crate::shape::IndexMode;

/// How far a proved family may be truncated at `point`. Both exponents are suprema.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Degree {
    pub point: Point,
    /// The conditions hold with D_V = D_E = n^C for every positive C below this.
    pub truncation: Rational,
    /// Λ is positive semidefinite at SoS degree n^C' for every C' below this.
    pub sos: Rational,
}

/// The explicit degree of a family in product form, if the conditions hold at `point`.
///
/// It rests on the constants of PR's Theorems 7.95 and 7.101, which are unconfirmed.
pub fn degree(family: &Family, point: &Point) -> Option<Degree> {
    let truncation = truncation_exponent(family, point)?;
    let held = family
        .model()
        .types
        .iter()
        .filter(|own| own.index != IndexMode::None)
        .count();
    Some(Degree {
        point: point.clone(),
        sos: &truncation / Rational::from(held + 1),
        truncation,
    })
}
