//! Where a refutation is checked.

use super::RefutationError;
use crate::family::Family;
use crate::number::{Order, Point, Polynomial, Rational};
use std::cmp::Ordering;

/// A point that meets a family's assumptions, as an order.
///
/// Assumptions between parameters compare powers, so `k <= n/log(n)` allows k the exponent 1,
/// though no constant times n meets it. At such a point each parameter keeps an unknown factor
/// below every power of n, and whatever would depend on that factor is an error.
pub(crate) struct Place<'a> {
    point: &'a Point,
    /// Whether the point meets the assumptions as they are written.
    exact: bool,
}

/// Checks that a point meets the assumptions, and that the conditions apply there.
pub(crate) fn check_point<'a>(
    family: &Family,
    point: &'a Point,
) -> Result<Place<'a>, RefutationError> {
    let mut factors = point.factors();
    if !factors.all(|(symbol, factor)| family.symbols().is_log(symbol) && factor.is_positive()) {
        return Err(RefutationError::BadFactor);
    }
    if !family
        .constraints()
        .iter()
        .all(|constraint| point.implies(constraint))
    {
        return Err(RefutationError::OutsideAssumptions);
    }
    let place = Place {
        point,
        exact: family.admits(point),
    };
    for kind in &family.model().kinds {
        if !place.evaluate(&kind.input.bias(&place)?).is_zero() {
            return Err(RefutationError::BiasedInput);
        }
    }
    Ok(place)
}

impl Place<'_> {
    pub fn evaluate(&self, polynomial: &Polynomial) -> Rational {
        self.point.evaluate(polynomial)
    }
}

impl Order for Place<'_> {
    fn sign(&self, polynomial: &Polynomial) -> Option<Ordering> {
        self.point.sign(polynomial)
    }

    fn as_point(&self) -> Option<&Point> {
        self.exact.then_some(self.point)
    }
}
