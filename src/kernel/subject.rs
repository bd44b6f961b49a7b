//! What the kernel asks of a family. It never sees the family's text.

use super::conditions::Rejection;
use super::counting::{Counts, Fact, Piece};
use super::form::ProductForm;
use crate::number::{Constraint, Order, Point, Symbols, Value};
use crate::shape::{Model, Shape};
use std::sync::Arc;

/// Which coefficient a question is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Coefficient {
    /// That of the moment matrix, on shapes with any row indices.
    Moments,
    /// That of the planted distribution, on shapes with empty indices and without truncation.
    Planted,
}

/// A family, as it was read. A theorem holds the answers that its proof used, so that they can be
/// printed, and tested against the text.
pub(crate) trait Subject {
    fn model(&self) -> &Model;

    fn symbols(&self) -> &Symbols;

    /// Consequences of the assumptions.
    fn constraints(&self) -> Vec<Constraint>;

    /// Whether a point meets the assumptions as they are written.
    fn admits(&self, point: &Point) -> bool;

    fn product_form(&self, of: Coefficient, order: &dyn Order) -> Result<ProductForm, Rejection>;

    /// The counting facts that hold of these counts of every such piece.
    fn facts(&self, piece: Piece, counts: &Counts) -> Vec<Arc<Fact>>;

    /// λ of one shape, or why it has no value.
    fn lambda_at(&self, shape: &Shape, point: &Point) -> Result<Value, String>;

    /// A shape of a certificate.
    fn read_shape(&self, text: &str) -> Option<Shape>;

    /// A number of a certificate.
    fn read_number(&self, text: &str, point: &Point) -> Option<Value>;
}

/// Checks that a point is one of the family's.
pub(super) fn check_point(family: &dyn Subject, point: &Point) -> Result<(), Rejection> {
    let mut factors = point.factors();
    let is_admitted = factors
        .all(|(own, times)| family.symbols().is_log(own) && times.is_positive())
        && family.constraints().iter().all(|own| point.implies(own))
        && family.admits(point);
    is_admitted
        .then_some(())
        .ok_or(Rejection::OutsideAssumptions)
}
