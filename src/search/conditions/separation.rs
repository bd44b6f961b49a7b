//! Finds the large terms of the squared advantage at a point, and a test among them.

use super::Face;
use super::plans::{Plan, Prices, Unit};
use crate::family::Family;
use crate::kernel::conditions::{Margins, Separates, Test, Transfer, check_test};
use crate::kernel::counting::{Piece, Role};
use crate::kernel::form::ProductForm;
use crate::kernel::{Coefficient, Subject};
use crate::number::{Point, Rational};
use crate::shape::Shape;
use itertools::Itertools;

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
    point: Point,
    form: ProductForm,
    transfer: Transfer,
}

impl<'a> Terms<'a> {
    pub(crate) fn new(family: &'a Family, point: Point) -> Option<Self> {
        let form = family.product_form(Coefficient::Planted, &point).ok()?;
        let transfer = Transfer::new(family.model(), &form, false, &point).ok()?;
        Some(Self {
            family,
            point,
            form,
            transfer,
        })
    }

    /// The units along `faces`, and those of dense shapes of each kind.
    fn units(&self, faces: &[Face]) -> Vec<Unit> {
        let dense = self
            .family
            .model()
            .kinds
            .iter()
            .enumerate()
            .filter(|(id, _)| self.form.is_live(self.family.model(), *id))
            .flat_map(|(id, kind)| {
                let cap = self.form.couplings[id].factor.cap();
                (1..=if kind.input.has_labels() { cap } else { 1 })
                    .map(move |label| Unit::edge(id, label))
            });
        let excess = |&place: &usize| self.point.evaluate(&faces[place].exponent);
        let furthest = (0..faces.len())
            .k_largest_by_key(MAX_FACES, excess)
            .sorted();
        let units = furthest.filter_map(|place| Unit::of(&faces[place], &self.point));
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
        let prices = Prices::new(&self.form, &self.transfer, &self.point);
        let mut plans = Vec::new();
        for unit in units {
            let mut alike = rustc_hash::FxHashMap::default();
            let all =
                (1..=most).flat_map(|times| unit.plans(model, times, Role::Interior, MAX_HUBS));
            let all = all.filter(|plan| {
                prices
                    .exponent(plan, Piece::Middle)
                    .is_some_and(|own| test(&own))
            });
            let few = all.filter(|plan| {
                let types = plan
                    .vertices
                    .iter()
                    .map(|own| own.vertex_type)
                    .collect_vec();
                let seen: &mut usize = alike.entry(types).or_default();
                *seen += 1;
                *seen <= MAX_ALIKE
            });
            plans.extend(few.take(MAX_PLANS));
        }
        let size = |plan: &Plan| plan.size().0 + plan.size().1 as usize;
        let plans = plans
            .into_iter()
            .unique()
            .sorted_by_key(size)
            .take(MAX_PLANS);
        let shapes = plans.flat_map(|plan| plan.shapes(model));
        shapes
            .filter(|shape| shape.components().count() == 1)
            .filter_map(|shape| self.term(shape))
    }

    fn term(&self, shape: Shape) -> Option<Diverges> {
        let model = self.family.model();
        let mean = self
            .form
            .coefficient(model, &shape)
            .ok()?
            .checked_div(&self.form.constant)
            .ok()?;
        let mean = mean.growth(&self.point).ok()??;
        let weight: crate::number::Polynomial =
            shape.types().map(|t| model.types[t].weight.clone()).sum();
        let exponent = self.point.evaluate(&(weight + &mean + &mean));
        Some(Diverges {
            point: self.point.clone(),
            shape,
            exponent,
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
        let (model, mut first) = (self.family.model(), None);
        let units = self.units(faces);
        let terms = rounds
            .iter()
            .flat_map(|&most| self.along(&units, most, Rational::is_positive));
        for term in terms
            .filter(|term| term.exponent.is_positive())
            .unique_by(|term| term.shape.clone())
        {
            let margins = Margins::new(model, &self.form, &term.shape, &self.point);
            let test = Test {
                point: self.point.clone(),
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
        let small = self
            .along(&self.units(faces), FEW_TIMES, |_| true)
            .filter(|term| term.shape.vertex_count() <= 6);
        let small = small
            .take(4 * number)
            .unique_by(|term| term.shape.canonical());
        small
            .sorted_by_key(|term| -&term.exponent)
            .take(number)
            .collect()
    }

    /// A shape along `face` whose term does not tend to 0.
    pub(crate) fn on_face(&self, face: &Face) -> Option<Diverges> {
        let mut terms = self.along(&[Unit::of(face, &self.point)?], FEW_TIMES, |own| {
            !own.is_negative()
        });
        terms.find(|term| !term.exponent.is_negative())
    }

    /// A sequence of blocks along `face` whose terms do not decay with their size.
    pub(crate) fn sequence(
        &self,
        face: &Face,
    ) -> Option<(usize, crate::kernel::conditions::Growth)> {
        let model = self.family.model();
        let (kind, growths) = Unit::of(face, &self.point)?.growths(model)?;
        let mut growths = growths.into_iter();
        let holds = |rate: Option<Rational>| rate.is_some_and(|rate| !rate.is_negative());
        Some((
            kind,
            growths.find(|own| {
                own.rate(model, &self.form, kind, &self.point)
                    .is_ok_and(holds)
            })?,
        ))
    }
}
