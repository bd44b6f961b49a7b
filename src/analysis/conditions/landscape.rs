//! Low-degree polynomials at single points, whatever the file assumes about the parameters.

use super::check::only;
use crate::family::{Family, MEAN_IN_RANGE, Origin};
use crate::kernel::conditions::{LowDegree, Margins, Separates, UpTo};
use crate::kernel::{Coefficient, Subject};
use crate::language::{Evaluator, Expr, Node};
use crate::number::{Point, Rational};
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
        let point = match self.family.admits(point) {
            true => point.clone(),
            false => admitted_point(&self.family, &only(&self.family, &self.base, point)?)?,
        };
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

    /// The margins of a test at another point. Where a two-valued entry cannot have its planted mean,
    /// the planted margin is at least the exponent by which that mean is too large.
    pub(crate) fn margins(&self, test: &Separates, point: &Point) -> Option<Margins> {
        let model = self.family.model();
        let form = self.family.product_form(Coefficient::Planted, point).ok()?;
        let mut margins = Margins::new(model, &form, test.shape(), point).ok()?;
        let (scope, all) = (self.family.scope(), self.family.assumptions().iter());
        let exponent = |side: &Expr| {
            let value = Evaluator::new(scope, point).number(side, &[]).ok()?;
            value.sign(point).ok().filter(|sign| sign.is_gt())?;
            Some(point.evaluate(&value.growth(point).ok()??))
        };
        let excess = all.filter_map(|own| match (own.origin, own.comparison.node()) {
            (Origin::Model(MEAN_IN_RANGE), Node::Compare(_, mean, bound)) => {
                Some(exponent(mean)? - exponent(bound)?)
            }
            _ => None,
        });
        margins.planted = excess
            .filter(Rational::is_positive)
            .fold(margins.planted, Rational::max);
        Some(margins)
    }
}
