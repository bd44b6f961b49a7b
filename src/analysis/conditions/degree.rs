//! The SoS degree that the papers' constants give at one point.

use crate::family::Family;
use crate::kernel::{Coefficient, Subject};
use crate::language::{Expr, Function, Node};
use crate::number::{Constraint, Point, Rational};
use crate::search::arithmetic::Regime;
use crate::search::conditions::truncation_exponent;
use crate::search::matrix::admitted_point;
use crate::shape::IndexMode;

/// How far a proved family may be truncated at `point`. Both exponents are suprema.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Degree {
    pub point: Point,
    /// The conditions hold with D_V = D_E = n^C for every positive C below this.
    pub truncation: Rational,
    /// Λ is positive semidefinite at SoS degree n^C' for every C' below this.
    pub sos: Rational,
}

/// The explicit degree of a family in product form, if the conditions hold at `point`.
///
/// It rests on the constants of PR's Theorems 7.95 and 7.101, which are unconfirmed.
pub(crate) fn degree(family: &Family, point: &Point) -> Option<Degree> {
    // The product form takes a count to be below any power of n, as `deg(v) <= D` is only up to D.
    let is_parameter = |part: &Expr| matches!(part.node(), Node::Parameter(_));
    let is_cap = |part: &Expr| {
        matches!(
            part.node(),
            Node::Compare(..) | Node::Function(Function::Min | Function::Max | Function::Abs, _)
        ) && !part.is_closed()
            && part.contains(&is_parameter)
    };
    if family.formula().is_some_and(|own| own.contains(&is_cap)) {
        return None;
    }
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

/// An inner point of `regime`, if possible one at which each type is expected to have planted vertices.
pub(crate) fn planted_point(family: &Family, regime: &Regime) -> Option<Point> {
    let first = admitted_point(family, regime)?;
    let (mut regime, types) = (regime.clone(), &family.model().types);
    let form = regime.cases(|case| family.product_form(Coefficient::Moments, case));
    let forms = form.unwrap_or_default();
    for (own, prior) in types
        .iter()
        .zip(forms.first().into_iter().flat_map(|(_, form)| &form.priors))
    {
        let atoms = prior
            .measure()
            .into_iter()
            .flat_map(|measure| &measure.atoms);
        let shares = atoms.flat_map(|atom| atom.mass.growth(&regime).ok().flatten());
        let mut narrowed =
            shares.filter_map(|share| regime.with(Constraint::positive(share + &own.weight)).ok());
        regime = narrowed.next().unwrap_or_else(|| regime.clone());
    }
    admitted_point(family, &regime).or(Some(first))
}
