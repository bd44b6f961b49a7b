//! Whether low-degree polynomials fail to tell the planted distribution from the null one.

use super::reading::{audit, audit_test, prover};
use super::region::essential;
use super::{Certificate, Evidence};
use crate::family::Family;
use crate::kernel::Verdict;
use crate::kernel::conditions::{LowDegree, Proved, Rejection, Separates, UpTo};
use crate::kernel::counting::CountingError;
use crate::language::Diagnostic;
use crate::number::{Constraint, Point, Polynomial, Rational};
use crate::search::arithmetic::Regime;
use crate::search::conditions::{Diverges, Face, Terms, Unproved};
use crate::search::matrix::admitted_point;
use itertools::Itertools;

/// The most points at which a test is looked for.
const MAX_POINTS: usize = 6;

/// The result of [`low_degree`].
#[derive(Clone, Debug)]
pub(crate) enum LowDegreeCheck {
    /// They fail.
    Proved(Box<Proved>),
    /// A test succeeds, at a point past some of these faces.
    Refuted(Box<Separates>, Vec<Face>),
    Open {
        reason: Rejection,
        /// The faces that the assumptions reach or pass.
        crossed: Vec<Face>,
        /// A term that tends to infinity, which is no test.
        diverges: Option<Box<Diverges>>,
    },
}

impl LowDegree {
    pub(crate) const fn plain(up_to: UpTo) -> Self {
        Self {
            up_to,
            without_rare_values: false,
            without_rare_shapes: false,
        }
    }

    pub(crate) const WITHOUT_RARE_SHAPES: Self = Self {
        without_rare_shapes: true,
        ..Self::plain(UpTo::Fixed)
    };

    pub(crate) fn is_conditioned(self) -> bool {
        self.without_rare_values || self.without_rare_shapes
    }

    /// From the strongest statement to the weakest.
    fn attempts() -> [Self; 6] {
        let [polynomial, fixed] = [UpTo::Polynomial, UpTo::Fixed].map(Self::plain);
        let likely = |goal| Self {
            without_rare_values: true,
            ..goal
        };
        let shapes = Self::WITHOUT_RARE_SHAPES;
        [
            polynomial,
            fixed,
            likely(polynomial),
            likely(fixed),
            shapes,
            likely(shapes),
        ]
    }
}

impl From<LowDegree> for crate::kernel::conditions::Goal {
    fn from(goal: LowDegree) -> Self {
        Self::LowDegree(goal)
    }
}

impl LowDegreeCheck {
    pub(crate) fn verdict(&self) -> Verdict {
        match self {
            Self::Proved(_) => Verdict::Proved,
            Self::Refuted(..) => Verdict::Refuted,
            Self::Open { .. } => Verdict::Undecided,
        }
    }

    /// Whether the family has a product form, so that the question could be asked.
    pub(super) fn applies(&self) -> bool {
        !matches!(self, Self::Open { reason, .. } if !is_unpaid(reason))
    }

    /// The evidence for a `proved` or `refuted` verdict.
    pub(crate) fn certificate(&self, family: &Family) -> Option<Certificate> {
        let evidence = match self {
            Self::Proved(proved) => Evidence::Proofs(vec![proved.proof().clone()]),
            Self::Refuted(test, _) => Evidence::Test(test.test().clone()),
            Self::Open { .. } => return None,
        };
        Some(Certificate::new(family, evidence))
    }
}

fn is_unpaid(reason: &Rejection) -> bool {
    matches!(reason, Rejection::Counting(CountingError::Unpaid(_)))
}

/// Decides whether low-degree polynomials fail in all of `regime`, which is that of the family's
/// assumptions or a part of it.
pub(crate) fn low_degree(family: &Family, regime: &Regime) -> Result<LowDegreeCheck, Diagnostic> {
    family.lambda()?;
    decide(family, regime, None)
}

/// The same without the checks of the file. A test is looked for `at` one point, if one is given.
pub(super) fn decide(
    family: &Family,
    regime: &Regime,
    at: Option<&Point>,
) -> Result<LowDegreeCheck, Diagnostic> {
    let (mut prover, mut stops) = (prover(family, regime)?, Vec::new());
    for goal in LowDegree::attempts() {
        match prover.prove(goal) {
            Ok(proved) => {
                audit(family, [&proved])?;
                return Ok(LowDegreeCheck::Proved(proved.into()));
            }
            Err(stop) if is_unpaid(&stop.reason) => stops.push(*stop),
            Err(stop) if stops.is_empty() => {
                return Ok(LowDegreeCheck::Open {
                    reason: stop.reason,
                    crossed: Vec::new(),
                    diverges: None,
                });
            }
            Err(_) => {}
        }
    }
    let rays = stops
        .iter()
        .take(2)
        .flat_map(|stop| stop.crossed.clone())
        .collect_vec();
    let crossed = essential(&family.relaxed().constraints(), &stops[0].crossed);
    let crossed = crossed
        .iter()
        .map(|face| face.scaled(family.symbols()))
        .collect();
    // Where the weakest statement fails, no proof stands in a test's way.
    let points = stops
        .iter()
        .rev()
        .flat_map(|stop| points_past(family, stop));
    let points = at
        .cloned()
        .into_iter()
        .chain(points.take_while(|_| at.is_none()));
    let mut diverges = None;
    for terms in points
        .unique()
        .take(MAX_POINTS)
        .filter_map(|point| Terms::new(family, point))
    {
        match terms.test(&rays) {
            Ok(test) => {
                audit_test(family, &test)?;
                return Ok(LowDegreeCheck::Refuted(test.into(), crossed));
            }
            Err(term) => diverges = diverges.or(term),
        }
    }
    let reason = stops.swap_remove(0).reason;
    Ok(LowDegreeCheck::Open {
        reason,
        crossed,
        diverges,
    })
}

/// Points strictly past each face: well past it if the assumptions allow that.
fn points_past<'a>(family: &'a Family, stop: &'a Unproved) -> impl Iterator<Item = Point> + 'a {
    stop.crossed.iter().flat_map(move |face| {
        let margins = [Rational::ZERO, Rational::new(1, 4)].into_iter();
        margins.filter_map(move |margin| {
            let past = stop.case.with(Constraint::positive(
                &face.exponent - Polynomial::from(margin),
            ));
            admitted_point(family, &past.ok()?)
        })
    })
}
