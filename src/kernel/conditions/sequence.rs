//! Refutations by a growing sequence of shapes, along which exponent/size does not stay below 0.
//!
//! The shapes are blocks of one kind of edge, whose total label outgrows their number of vertices.
//! Every degree in a block is even, so no moment cancels, and the moment of order j is the largest
//! scale to the power j, up to a factor that the vertices' number bounds. The exponent for each
//! unit of label then tends to that of the edges' factor times the ends' largest scales.

use super::{Rejection, unbiased_form};
use crate::family::Family;
use crate::family::product::{EdgeFactor, Measure};
use crate::kernel::matrix::{self, Condition, Place};
use crate::number::{NumberError, Point, Rational, Value};
use crate::shape::{KindId, Shape, Weights};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// How the N-th block is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Growth {
    /// 2N vertices for each end, and all edges that take one of each, with this label.
    Complete { label: u32 },
    /// One edge, with label 2N.
    Label,
}

/// The claim that a sequence of blocks breaks a condition.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sequence {
    pub point: Point,
    pub kind: String,
    pub growth: Growth,
    /// Without a row, the blocks are middle shapes with empty indices, against condition 2. A row
    /// σ has one vertex in V: with such a vertex as U and an empty V the blocks are γ, against
    /// condition 3, and the left shapes σ∘γ are against truncation.
    pub row: Option<String>,
}

/// A sequence that has passed [`check_sequence`], which alone can make one.
#[derive(Clone, Debug)]
pub struct Unbounded {
    sequence: Sequence,
    kind: KindId,
    row: Option<Shape>,
    rate: Rational,
}

impl Unbounded {
    pub fn sequence(&self) -> &Sequence {
        &self.sequence
    }

    pub fn kind(&self) -> KindId {
        self.kind
    }

    pub fn row(&self) -> Option<&Shape> {
        self.row.as_ref()
    }

    /// The limit of exponent/size, which is not negative.
    pub fn rate(&self) -> &Rational {
        &self.rate
    }
}

/// Checks a sequence against the family alone.
pub fn check_sequence(family: &Family, sequence: &Sequence) -> Result<Unbounded, Rejection> {
    let model = family.model();
    let point = &matrix::check_point(family, &sequence.point)?;
    let form = unbiased_form(family, point)?;
    let kind = model
        .kind_named(&sequence.kind)
        .ok_or(Rejection::BadSequence)?;
    let ends = &model.kinds[kind].ends;
    let mut rate = edge_rate(&form.edges[kind], ends.len(), sequence.growth, point)?
        .ok_or(Rejection::BadSequence)?;
    for &end in ends {
        rate += largest_scale(&form.measures[end], point)?.ok_or(Rejection::BadSequence)?;
    }
    let row = sequence.row.as_ref().map(|row| {
        let rows = matrix::read_rows(
            std::slice::from_ref(row),
            &Condition::Semidefinite,
            model,
            &Weights::new(model, point),
        )?;
        let row = rows.into_iter().next().ok_or(Rejection::BadSequence)?;
        let vertex = row
            .v()
            .iter()
            .exactly_one()
            .map_err(|_| Rejection::BadSequence)?;
        let order = row.degree(vertex) + u64::from(row.left().power(vertex));
        let square = row
            .compose(&row.transpose())
            .map_err(|_| Rejection::BadSequence)?;
        let fits = ends.contains(&row.type_of(vertex))
            && (order.is_multiple_of(2) || is_positive(&form.measures[row.type_of(vertex)], point))
            && family
                .coefficient(&square, point)
                .is_ok_and(|diagonal| diagonal.sign(point).is_ok_and(|sign| sign.is_ne()));
        fits.then_some(row).ok_or(Rejection::BadSequence)
    });
    let row = row.transpose()?;
    if rate.is_negative() {
        return Err(Rejection::DecayingSequence);
    }
    Ok(Unbounded {
        sequence: sequence.clone(),
        kind,
        row,
        rate,
    })
}

/// The largest exponent among the values that are not 0.
fn largest(
    values: impl IntoIterator<Item = Value>,
    point: &Place,
) -> Result<Option<Rational>, NumberError> {
    let growths = values.into_iter().map(|value| value.growth(point));
    growths
        .flatten_ok()
        .map_ok(|growth| point.evaluate(&growth))
        .process_results(|growths| growths.max())
}

fn largest_scale(measure: &Measure, point: &Place) -> Result<Option<Rational>, NumberError> {
    let present = measure
        .atoms
        .iter()
        .filter(|atom| atom.mass.sign(point).is_ok_and(|sign| sign.is_gt()));
    largest(present.map(|atom| atom.scale.clone()), point)
}

/// Whether odd moments are as large as even ones.
fn is_positive(measure: &Measure, point: &Place) -> bool {
    measure
        .atoms
        .iter()
        .all(|atom| !atom.gaussian && atom.scale.sign(point).is_ok_and(|sign| sign.is_gt()))
}

/// The exponent of the edges' factor for each unit of label, unless it may vanish.
fn edge_rate(
    factor: &EdgeFactor,
    arity: usize,
    growth: Growth,
    point: &Place,
) -> Result<Option<Rational>, NumberError> {
    match growth {
        Growth::Complete { label } => {
            // With one end, the edges would not outnumber the vertices.
            let value = label
                .checked_sub(1)
                .and_then(|at| factor.first.get(at as usize))
                .filter(|_| arity > 1);
            Ok(largest(value.cloned(), point)?.map(|exponent| exponent / Rational::from(label)))
        }
        Growth::Label => {
            // The sign of each progression at even labels, which is the same at all of them.
            let steps = factor.first.len() as i64 + 1;
            let signs = factor.later.iter().map(|later| {
                later
                    .ratio
                    .powi(steps)?
                    .checked_mul(&later.first)?
                    .sign(point)
            });
            let signs: Vec<_> = signs.try_collect()?;
            let agree = signs
                .iter()
                .all_equal_value()
                .is_ok_and(|sign| sign.is_ne());
            largest(
                factor
                    .later
                    .iter()
                    .filter(|_| agree)
                    .map(|later| later.ratio.clone()),
                point,
            )
        }
    }
}
