//! Finds the witness that a condition fails at a point on or past a face.

use super::pieces::{along, size};
use super::rows::{Rows, Wanted};
use super::{Ray, Use};
use crate::family::Family;
use crate::family::product::{Census, ProductForm};
use crate::kernel::conditions::{
    Growth, Piece, Sequence, Transfer, Witness, check_sequence, unbiased_form,
};
use crate::kernel::matrix::Condition;
use crate::number::{Point, Rational};
use crate::search::arithmetic::{Regime, off_zero};
use crate::search::matrix::{admissible, refute};
use crate::shape::{Shape, Weights};
use itertools::Itertools;

/// The most shapes along one ray whose rows are tried.
const MAX_TRIES: usize = 4;

/// A family at one point of its parameters.
pub struct Site<'a> {
    family: &'a Family,
    point: Point,
    form: ProductForm,
    transfer: Transfer,
}

impl<'a> Site<'a> {
    /// At an inner point of `regime`, if constant factors make it meet the assumptions as written.
    pub fn new(family: &'a Family, regime: Regime) -> Option<Self> {
        let point = off_zero(family.symbols(), regime.facts(), regime.point()?);
        let point = admissible(family, &point)?;
        let form = unbiased_form(family, &point).ok()?;
        let transfer = Transfer::new(family.model(), &form, &point).ok()?;
        Some(Self {
            family,
            point,
            form,
            transfer,
        })
    }

    /// The smallest τ or γ along `ray` that is found to break its condition, with its size.
    pub(crate) fn shape_witness(&self, ray: &Ray, piece: Piece) -> Option<((usize, u64), Witness)> {
        let model = self.family.model();
        let weights = Weights::new(model, &self.point);
        let rows = Rows::new(model, &self.form, &weights);
        let census = Census::with_caps(self.family.scope(), 2, self.form.label_cap);
        let is_piece = |shape: &Shape| match piece {
            Piece::Middle => !shape.is_trivial() && shape.is_middle(&weights) == Ok(true),
            Piece::Gamma => shape.is_gamma(&weights) == Ok(true),
        };
        let fails = |shape: &Shape| {
            self.exponent(&census, shape, piece)
                .is_some_and(|exponent| !exponent.is_negative())
        };
        let mut candidates = along(model, ray, piece)
            .into_iter()
            .filter(is_piece)
            .filter(fails)
            .take(MAX_TRIES);
        candidates.find_map(|shape| {
            let condition = if piece == Piece::Middle {
                Condition::Middle(shape.clone())
            } else {
                Condition::Gamma(shape.clone())
            };
            let refuted = rows
                .exposing(&shape)
                .find_map(|rows| refute(self.family, &self.point, &condition, &rows))?;
            Some((size(&shape), Witness::Rows(refuted)))
        })
    }

    /// The transfer bound on a shape's exponent, unless its matrix is 0.
    fn exponent(&self, census: &Census, shape: &Shape, piece: Piece) -> Option<Rational> {
        let taken = census.take(shape);
        let present = census
            .counts()
            .filter(|(symbol, _)| !taken.get(*symbol).is_zero());
        let terms = present.map(|(symbol, count)| {
            let costs = self.transfer.costs(piece, count);
            Some(costs.iter().map(|cost| self.point.evaluate(cost)).max()? * taken.get(symbol))
        });
        terms.sum()
    }

    /// A sequence of blocks along `ray` that breaks the condition on `piece`.
    pub(crate) fn sequence_witness(&self, ray: &Ray, piece: Piece) -> Option<Witness> {
        let Ray::Edges { kind, label, uses } = ray else {
            return None;
        };
        if uses.iter().any(|(_, how)| *how != Use::Shared) {
            return None;
        }
        let model = self.family.model();
        let weights = Weights::new(model, &self.point);
        let rows = Rows::new(model, &self.form, &weights);
        let wanted = [
            Wanted {
                least: 1,
                parity: false,
            },
            Wanted {
                least: 2,
                parity: true,
            },
        ];
        let stems = wanted
            .into_iter()
            .cartesian_product(uses)
            .filter_map(|(wanted, (t, _))| rows.stem(*t, wanted));
        let rows = if piece == Piece::Middle {
            vec![None]
        } else {
            stems.map(|stem| Some(stem.notation(model))).collect()
        };
        let complete = label.map(|label| Growth::Complete { label });
        let growths = complete.into_iter().chain([Growth::Label]);
        growths.cartesian_product(rows).find_map(|(growth, row)| {
            let sequence = Sequence {
                point: self.point.clone(),
                kind: model.kinds[*kind].name.clone(),
                growth,
                row,
            };
            check_sequence(self.family, &sequence)
                .ok()
                .map(Witness::Sequence)
        })
    }
}
