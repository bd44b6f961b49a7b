//! Finds the witness that a condition fails at a point on or past a face.

use super::Face;
use super::plans::{Plan, Prices, Unit};
use super::rows::{Effort, Rows, Wanted};
use crate::family::Family;
use crate::kernel::conditions::{Sequence, Transfer, Witness, check_sequence};
use crate::kernel::counting::{Piece, Role};
use crate::kernel::form::ProductForm;
use crate::kernel::matrix::Condition;
use crate::kernel::{Coefficient, Subject};
use crate::number::Point;
use crate::search::arithmetic::Regime;
use crate::search::matrix::{admitted_point, refute};
use crate::shape::{Shape, Weights};
use itertools::Itertools;

/// How many units of a ray a shape may have.
const MULTIPLES: [usize; 11] = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 64];

/// The most plans along one ray that are wired, and the most shapes whose rows are tried.
const MAX_PLANS: usize = 24;
const MAX_TRIES: usize = 4;

/// A family at one point of its parameters.
pub(crate) struct Site<'a> {
    family: &'a Family,
    point: Point,
    form: ProductForm,
    transfer: Transfer,
}

impl<'a> Site<'a> {
    /// At an inner point of `regime` that meets the assumptions as they are written.
    pub(crate) fn new(family: &'a Family, regime: &Regime) -> Option<Self> {
        let point = admitted_point(family, regime)?;
        let form = family.product_form(Coefficient::Moments, &point).ok()?;
        let transfer = Transfer::new(family.model(), &form, true, &point).ok()?;
        Some(Self {
            family,
            point,
            form,
            transfer,
        })
    }

    /// The smallest τ or γ along `face` that is found to break its condition, with its size.
    pub(crate) fn shape_witness(
        &self,
        face: &Face,
        effort: Effort,
    ) -> Option<((usize, u64), Witness)> {
        self.along(&Unit::of(face, &self.point)?, face.piece, effort)
    }

    /// A lone vertex that breaks condition 3, as one with a dense prior does.
    pub(crate) fn lone_vertex(&self) -> Option<Witness> {
        let model = self.family.model();
        let weights = Weights::new(model, &self.point);
        let rows = Rows::new(model, &self.form, &weights);
        let mut lone =
            (0..model.types.len()).filter_map(|t| Shape::new(&[t], [], [(0, 1)], []).ok());
        lone.find_map(|shape| self.expose(&rows, Condition::Gamma(shape), Effort::Quick))
    }

    fn expose(&self, rows: &Rows, condition: Condition, effort: Effort) -> Option<Witness> {
        let mut sets = rows.exposing(condition.shape()?, effort);
        sets.find_map(|rows| refute(self.family, &self.point, &condition, &rows))
            .map(Witness::Rows)
    }

    fn along(&self, unit: &Unit, piece: Piece, effort: Effort) -> Option<((usize, u64), Witness)> {
        let (model, is_centred) = (
            self.family.model(),
            self.form.couplings.iter().any(|own| own.centred),
        );
        let weights = Weights::new(model, &self.point);
        let rows = Rows::new(model, &self.form, &weights);
        let prices = Prices::new(&self.form, &self.transfer, &self.point);
        let plans = MULTIPLES.into_iter().flat_map(|times| {
            let with = |hubs| unit.plans(model, times, hubs, 2).into_iter();
            let plans = match piece {
                Piece::Gamma => with(Role::Left)
                    .chain(with(Role::Interior))
                    .map(Plan::hanging)
                    .collect_vec(),
                Piece::Middle => with(Role::Shared)
                    .chain(with(Role::Interior))
                    .flat_map(Plan::with_boundaries)
                    .collect(),
            };
            let fails = |plan: &Plan| {
                prices
                    .exponent(plan, piece)
                    .is_some_and(|own| !own.is_negative())
            };
            let plans = plans
                .into_iter()
                .map(|plan| match is_centred && piece == Piece::Middle {
                    true => plan.with_reference(),
                    false => plan,
                });
            plans.filter(fails).unique().sorted_by_key(Plan::size)
        });
        let is_piece = |shape: &Shape| {
            let floats = shape.reach(shape.u() | shape.v(), Default::default()) != shape.vertices();
            match piece {
                _ if floats && self.form.connected => false,
                Piece::Middle => !shape.is_trivial() && shape.is_middle(&weights) == Ok(true),
                Piece::Gamma => shape.is_gamma(&weights) == Ok(true),
            }
        };
        let shapes = plans.take(MAX_PLANS).flat_map(|plan| plan.shapes(model));
        shapes.filter(is_piece).take(MAX_TRIES).find_map(|shape| {
            let size = (shape.vertex_count(), shape.labels());
            let condition = match piece {
                Piece::Middle => Condition::Middle(shape),
                Piece::Gamma => Condition::Gamma(shape),
            };
            Some((size, self.expose(&rows, condition, effort)?))
        })
    }

    /// A sequence of blocks along `face` that breaks the condition on `piece`.
    pub(crate) fn sequence_witness(&self, face: &Face, piece: Piece) -> Option<Witness> {
        let model = self.family.model();
        let (kind, growths) = Unit::of(face, &self.point)?.growths(model)?;
        let weights = Weights::new(model, &self.point);
        let rows = Rows::new(model, &self.form, &weights);
        let wanted = [(1, false), (2, true)].map(|(least, parity)| Wanted { least, parity });
        let stems = wanted
            .into_iter()
            .cartesian_product(model.kinds[kind].ends.iter().unique());
        let stems = stems.filter_map(|(wanted, &t)| rows.stem(t, wanted));
        let rows = match piece {
            Piece::Middle => vec![None],
            Piece::Gamma if face.spreads().is_empty() => {
                stems.map(|own| Some(own.notation(model))).collect()
            }
            Piece::Gamma => Vec::new(),
        };
        growths
            .into_iter()
            .cartesian_product(rows)
            .find_map(|(growth, row)| {
                let kind = model.kinds[kind].name.clone();
                let sequence = Sequence {
                    point: self.point.clone(),
                    kind,
                    growth,
                    row,
                };
                check_sequence(self.family, &sequence)
                    .ok()
                    .map(Witness::Sequence)
            })
    }
}
