//! Finds the large terms of the squared advantage at a point, and a test among them.

use super::Face;
use super::plans::{Plan, Prices, Unit};
use crate::family::Family;
use crate::kernel::Coefficient;
use crate::kernel::conditions::{Growth, Margins, Separates, Test, check_test};
use crate::kernel::counting::{Piece, Role};
use crate::number::{Point, Polynomial, Rational};
use crate::shape::{KindId, Shape};
use itertools::Itertools;
use rustc_hash::FxHashMap;

/// The most units of a ray in a shape, and the most hubs of one type.
const MAX_TIMES: usize = 60;
const FEW_TIMES: usize = 4;
const MAX_HUBS: usize = 9;

/// The most plans that are wired in the search for a test, and for each choice of hubs along a ray.
const MAX_PLANS: usize = 60;
const MAX_ALIKE: usize = 3;

/// The most faces that are followed: those that the point is furthest past.
const MAX_FACES: usize = 32;

/// A term of the squared advantage: the number of ribbons of a shape, times its squared coefficient.
#[derive(Clone, Debug)]
pub(crate) struct Diverges {
    pub point: Point,
    pub shape: Shape,
    /// The power of n in the term.
    pub exponent: Rational,
}

/// The terms of the squared advantage at one point.
pub(crate) struct Terms<'a> {
    family: &'a Family,
    prices: Prices,
}

impl<'a> Terms<'a> {
    pub(crate) fn new(family: &'a Family, point: Point) -> Option<Self> {
        let prices = Prices::new(family, Coefficient::Planted, point)?;
        Some(Self { family, prices })
    }

    /// The units along `faces`, and those of dense shapes of each kind.
    fn units(&self, faces: &[Face]) -> Vec<Unit> {
        let (model, Prices { form, point, .. }) = (self.family.model(), &self.prices);
        let live = (0..model.kinds.len()).filter(|id| form.is_live(model, *id));
        let dense = live.flat_map(|id| {
            let (cap, input) = (form.couplings[id].factor.cap(), &model.kinds[id].input);
            (1..=if input.has_labels() { cap } else { 1 }).map(move |label| Unit::edge(id, label))
        });
        let excess = |&place: &usize| point.evaluate(&faces[place].exponent);
        let furthest = (0..faces.len()).k_largest_by_key(MAX_FACES, excess);
        let units = (furthest.sorted()).filter_map(|place| Unit::of(&faces[place], point));
        units.chain(dense).unique().collect()
    }

    /// The connected shapes of up to `most` of some unit, whose term may have an exponent that
    /// passes `test`. Small ones come first.
    fn along(
        &self,
        units: &[Unit],
        most: usize,
        test: fn(&Rational) -> bool,
    ) -> impl Iterator<Item = Diverges> + use<'_, 'a> {
        let model = self.family.model();
        let passes =
            |plan: &Plan| (self.prices.exponent(plan, Piece::Middle)).is_some_and(|own| test(&own));
        let plans = units.iter().flat_map(|unit| {
            let mut alike = FxHashMap::<_, usize>::default();
            let all = (1..=most)
                .flat_map(move |times| unit.plans(model, times, Role::Interior, MAX_HUBS));
            let few = all.filter(passes).filter(move |plan| {
                let seen = alike.entry(plan.types()).or_default();
                *seen += 1;
                *seen <= MAX_ALIKE
            });
            few.take(MAX_PLANS)
        });
        let size = |plan: &Plan| plan.size().0 + plan.size().1 as usize;
        let plans = plans.unique().sorted_by_key(size).take(MAX_PLANS);
        let shapes = plans.flat_map(|plan| plan.shapes(model));
        shapes
            .filter(|shape| shape.components().count() == 1)
            .filter_map(|shape| self.term(shape))
    }

    fn term(&self, shape: Shape) -> Option<Diverges> {
        let (model, Prices { form, point, .. }) = (self.family.model(), &self.prices);
        let mean = form.coefficient(model, &shape).ok()?;
        let mean = mean
            .checked_div(&form.constant)
            .ok()?
            .growth(point)
            .ok()??;
        let weight: Polynomial = shape.types().map(|t| model.types[t].weight.clone()).sum();
        Some(Diverges {
            point: point.clone(),
            shape,
            exponent: point.evaluate(&(weight + &mean + &mean)),
        })
    }

    /// A test; or else the smallest term that was found to diverge, if any was.
    pub(crate) fn test(&self, faces: &[Face]) -> Result<Separates, Option<Box<Diverges>>> {
        // Most tests are small, and there are many large plans.
        self.test_among(faces, &[FEW_TIMES, MAX_TIMES])
    }

    pub(crate) fn small_test(&self, faces: &[Face]) -> Option<Separates> {
        self.test_among(faces, &[FEW_TIMES, 10]).ok()
    }

    fn test_among(
        &self,
        faces: &[Face],
        rounds: &[usize],
    ) -> Result<Separates, Option<Box<Diverges>>> {
        let (model, Prices { form, point, .. }) = (self.family.model(), &self.prices);
        let (units, mut first) = (self.units(faces), None);
        let terms =
            (rounds.iter()).flat_map(|&most| self.along(&units, most, Rational::is_positive));
        let terms = terms.filter(|term| term.exponent.is_positive());
        for term in terms.unique_by(|term| term.shape.clone()) {
            let margins = Margins::new(model, form, &term.shape, point);
            let test = Test {
                point: point.clone(),
                shape: term.shape.notation(model),
            };
            if margins.is_ok_and(|margins| margins.planted.is_negative())
                && let Ok(separates) = check_test(self.family, &test)
            {
                return Ok(separates);
            }
            first.get_or_insert(Box::new(term));
        }
        Err(first)
    }

    /// The largest terms among the small shapes along `faces`, largest first.
    pub(crate) fn largest(&self, faces: &[Face], number: usize) -> Vec<Diverges> {
        self.along(&self.units(faces), FEW_TIMES, |_| true)
            .filter(|term| term.shape.vertex_count() <= 6)
            .take(4 * number)
            .unique_by(|term| term.shape.canonical())
            .sorted_by_key(|term| -&term.exponent)
            .take(number)
            .collect()
    }

    /// A shape along `face` whose term does not tend to 0.
    pub(crate) fn on_face(&self, face: &Face) -> Option<Diverges> {
        let unit = Unit::of(face, &self.prices.point)?;
        let mut terms = self.along(&[unit], FEW_TIMES, |own| !own.is_negative());
        terms.find(|term| {
            let half = &term.exponent * Rational::HALF;
            (half.is_positive() || half.is_zero() && term.point.has_constant_factors())
                && self.prices.is_due_to(face, &term.shape, &half)
        })
    }

    /// A sequence of blocks along `face` whose terms do not decay with their size.
    pub(crate) fn sequence(&self, face: &Face) -> Option<(KindId, Growth)> {
        let (model, Prices { form, point, .. }) = (self.family.model(), &self.prices);
        let (kind, growths) = Unit::of(face, point)?.growths(model)?;
        let growth = growths.into_iter().find(|own| {
            let rate = own.rate(model, form, kind, point);
            matches!(rate, Ok(Some(rate)) if !rate.is_negative() && self.prices.follows(face, &rate))
        });
        Some((kind, growth?))
    }
}
