//! Low-degree polynomials at single points, whatever the file assumes about the parameters.

use super::check::only;
use crate::family::Family;
use crate::kernel::conditions::{LowDegree, Margins, Separates, UpTo};
use crate::kernel::{Coefficient, Subject};
use crate::number::Point;
use crate::search::arithmetic::Regime;
use crate::search::conditions::{Diverges, Face, Terms, faces};
use crate::search::matrix::admitted_point;

/// A family with the faces along which its largest terms lie.
pub(crate) struct Landscape {
    family: Family,
    base: Regime,
    rays: Vec<Face>,
}

impl Landscape {
    pub(crate) fn new(family: &Family) -> Option<Self> {
        let family = family.relaxed();
        let base = Regime::new(family.constraints()).ok()?;
        let goal = LowDegree::plain(UpTo::Polynomial).into();
        let rays = faces(&family, &[goal], false, &base).map(|(_, faces)| faces);
        Some(Self {
            rays: rays.unwrap_or_default(),
            family,
            base,
        })
    }

    fn terms(&self, point: &Point) -> Option<Terms<'_>> {
        let point = admitted_point(&self.family, &only(&self.family, &self.base, point)?)?;
        Terms::new(&self.family, point)
    }

    /// The largest terms of the squared advantage on small connected shapes.
    pub(crate) fn largest_terms(&self, point: &Point, number: usize) -> Vec<Diverges> {
        self.terms(point)
            .map_or_else(Vec::new, |terms| terms.largest(&self.rays, number))
    }

    /// A test with a small shape.
    pub(crate) fn test(&self, point: &Point) -> Option<Separates> {
        self.terms(point)?.small_test(&self.rays)
    }

    /// The margins of a test at another point.
    pub(crate) fn margins(&self, test: &Separates, point: &Point) -> Option<Margins> {
        let form = self.family.product_form(Coefficient::Planted, point).ok()?;
        Margins::new(self.family.model(), &form, test.shape(), point).ok()
    }
}
