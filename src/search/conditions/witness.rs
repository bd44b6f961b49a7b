//! Finds the witness that a condition fails at a point on or past a face.

use super::Face;
use super::plans::{Plan, Prices, Unit};
use super::rows::{Effort, Rows};
use crate::family::Family;
use crate::kernel::Coefficient;
use crate::kernel::conditions::{Sequence, Witness, check_sequence};
use crate::kernel::counting::{Piece, Role};
use crate::kernel::matrix::{Breach, Condition};
use crate::search::arithmetic::Regime;
use crate::search::matrix::{admitted_point, refute};
use crate::shape::Shape;
use itertools::{Itertools, iproduct};

/// How many units of a ray a shape may have.
const MULTIPLES: [usize; 11] = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 64];

/// The most plans along one ray that are wired, and the most shapes whose rows are tried.
const MAX_PLANS: usize = 24;
const MAX_TRIES: usize = 4;

/// A family at one point of its parameters.
pub(crate) struct Site<'a> {
    family: &'a Family,
    prices: Prices,
}

impl<'a> Site<'a> {
    /// At an inner point of `regime` that meets the assumptions as they are written.
    pub(crate) fn new(family: &'a Family, regime: &Regime) -> Option<Self> {
        let point = admitted_point(family, regime)?;
        let prices = Prices::new(family, Coefficient::Moments, point)?;
        Some(Self { family, prices })
    }

    fn rows(&self) -> Rows<'_> {
        Rows::new(self.family.model(), &self.prices.form, &self.prices.point)
    }

    /// A lone vertex that breaks condition 3, as one with a dense prior does.
    pub(crate) fn lone_vertex(&self) -> Option<Witness> {
        let (types, rows) = (self.family.model().types.len(), self.rows());
        let mut lone = (0..types).filter_map(|t| Shape::new(&[t], [], [(0, 1)], []).ok());
        lone.find_map(|shape| self.expose(&rows, Condition::Gamma(shape), Effort::Quick))
    }

    fn expose(&self, rows: &Rows, condition: Condition, effort: Effort) -> Option<Witness> {
        let mut sets = rows.exposing(condition.shape()?, effort);
        sets.find_map(|rows| refute(self.family, &self.prices.point, &condition, &rows))
            .map(Witness::Rows)
    }

    /// The smallest τ or γ along `face` that is found to break its condition, with its size.
    pub(crate) fn shape_witness(
        &self,
        face: &Face,
        effort: Effort,
    ) -> Option<((usize, u64), Witness)> {
        let (model, prices, rows) = (self.family.model(), &self.prices, self.rows());
        let (unit, piece) = (Unit::of(face, &prices.point)?, face.piece);
        let is_centred = prices.form.couplings.iter().any(|own| own.centred);
        let plans = MULTIPLES.into_iter().flat_map(|times| {
            let with = |hubs| {
                let roles = [hubs, Role::Interior].into_iter();
                roles.flat_map(|hubs| unit.plans(model, times, hubs, 2))
            };
            let middle = || with(Role::Shared).flat_map(Plan::with_boundaries);
            let mut plans = match piece {
                Piece::Gamma => with(Role::Left).map(Plan::hanging).collect_vec(),
                Piece::Middle if is_centred => middle().map(Plan::with_reference).collect(),
                Piece::Middle => middle().collect(),
            };
            plans.retain(|plan| (prices.exponent(plan, piece)).is_some_and(|e| !e.is_negative()));
            plans.into_iter().unique().sorted_by_key(Plan::size)
        });
        let is_piece = |shape: &Shape| {
            let floats = shape.reach(shape.u() | shape.v(), Default::default()) != shape.vertices();
            match piece {
                _ if floats && prices.form.connected => false,
                Piece::Middle => !shape.is_trivial() && shape.is_middle(&rows.weights) == Ok(true),
                Piece::Gamma => shape.is_gamma(&rows.weights) == Ok(true),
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

    /// Whether a witness fails because of `face`, and not only because of another.
    pub(crate) fn is_due_to(&self, face: &Face, witness: &Witness) -> bool {
        match witness {
            Witness::Rows(refuted)
                if let Breach::Outweighs {
                    exponent: Some(exponent),
                    ..
                } = refuted.breach()
                    && let Some(shape) = refuted.condition().shape() =>
            {
                self.prices.is_due_to(face, shape, exponent)
            }
            Witness::Rows(_) => true,
            Witness::Sequence(blocks) => self.prices.follows(face, blocks.rate()),
        }
    }

    /// A sequence of blocks along `face` that breaks the condition on `piece`.
    pub(crate) fn sequence_witness(&self, face: &Face, piece: Piece) -> Option<Witness> {
        let (model, point, rows) = (self.family.model(), &self.prices.point, self.rows());
        let (kind, growths) = Unit::of(face, point)?.growths(model)?;
        let stems = iproduct!(
            [(1, false), (2, true)],
            model.kinds[kind].ends.iter().unique()
        );
        let stems = stems.filter_map(|((least, parity), &t)| rows.stem(t, least, parity));
        let rows = match piece {
            Piece::Middle => vec![None],
            Piece::Gamma if face.spreads().is_empty() => {
                stems.map(|own| Some(own.notation(model))).collect()
            }
            Piece::Gamma => Vec::new(),
        };
        let sequences = iproduct!(growths, rows).map(|(growth, row)| Sequence {
            point: point.clone(),
            kind: model.kinds[kind].name.clone(),
            growth,
            row,
        });
        let mut checked = sequences.flat_map(|own| check_sequence(self.family, &own));
        checked.next().map(Witness::Sequence)
    }
}
