//! Refutations by a growing sequence of shapes, along which exponent/size does not stay below 0.
//!
//! The shapes are blocks of one kind of edge, whose total label outgrows their number of vertices.
//! Every degree in a block is even, so no moment cancels, and the moment of order j is the largest
//! scale to the power j, up to a factor that the vertices' number bounds. The exponent for each
//! unit of label then tends to that of the edges' factor times the ends' largest scales. In a grid
//! some ends keep a fixed degree, and add their exact moment instead.

use super::{Rejection, Requirement, statement};
use crate::kernel::Subject;
use crate::kernel::form::{Measure, ProductForm, Series};
use crate::kernel::matrix::{self, Condition};
use crate::kernel::subject::check_point;
use crate::number::{NumberError, Point, Rational, Value};
use crate::shape::{KindId, Model, Shape, Weights};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// How the N-th block is made.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Growth {
    /// 2N vertices for each end, and all edges that take one of each, with this label.
    Complete { label: u32 },
    /// One edge, with label 2N.
    Label,
    /// The edges are the points of a grid with one direction for each end, and its lines are the
    /// vertices. A line has this many points, or 2N for `None`.
    Grid { label: u32, lines: Vec<Option<u32>> },
}

/// The claim that a sequence of blocks breaks a condition.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Sequence {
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
pub(crate) struct Unbounded {
    sequence: Sequence,
    kind: KindId,
    row: Option<Shape>,
    rate: Rational,
    form: ProductForm,
}

impl Unbounded {
    pub(crate) fn sequence(&self) -> &Sequence {
        &self.sequence
    }

    pub(crate) fn kind(&self) -> KindId {
        self.kind
    }

    pub(crate) fn row(&self) -> Option<&Shape> {
        self.row.as_ref()
    }

    pub(crate) fn form(&self) -> &ProductForm {
        &self.form
    }

    /// The limit of exponent/size, which is not negative.
    pub(crate) fn rate(&self) -> &Rational {
        &self.rate
    }
}

/// Checks a sequence against the family alone.
pub(crate) fn check_sequence(
    family: &dyn Subject,
    sequence: &Sequence,
) -> Result<Unbounded, Rejection> {
    let (model, point) = (family.model(), &sequence.point);
    check_point(family, point)?;
    let form = statement(family, Requirement::Semidefinite.into(), point)?;
    let kind = model
        .kind_named(&sequence.kind)
        .ok_or(Rejection::BadSequence)?;
    // Sparse input holds no large block, so its norm is smaller.
    if point
        .evaluate(&model.kinds[kind].input.bias(point)?)
        .is_positive()
    {
        return Err(matrix::RefutationError::TooSparse.into());
    }
    let rate = sequence.growth.rate(model, &form, kind, point)?;
    let rate = rate.ok_or(Rejection::BadSequence)?;
    let row = match (&sequence.row, &sequence.growth) {
        (None, _) if !form.connected => None,
        (Some(row), Growth::Complete { .. } | Growth::Label) => {
            Some(check_row(family, &form, kind, row, point).ok_or(Rejection::BadSequence)?)
        }
        _ => return Err(Rejection::BadSequence),
    };
    if rate.is_negative() {
        return Err(Rejection::DecayingSequence);
    }
    let sequence = sequence.clone();
    Ok(Unbounded {
        sequence,
        kind,
        row,
        rate,
        form,
    })
}

/// The row, if a block of this kind can hang from its V with a coefficient that does not cancel.
fn check_row(
    family: &dyn Subject,
    form: &ProductForm,
    kind: KindId,
    row: &str,
    point: &Point,
) -> Option<Shape> {
    let weights = Weights::new(family.model(), point);
    let rows = matrix::read_rows(
        family,
        &[row.to_owned()],
        &Condition::Semidefinite,
        &weights,
    );
    let row = rows.ok()?.pop()?;
    let vertex = row.v().iter().exactly_one().ok()?;
    let (t, order) = (
        row.type_of(vertex),
        row.degree(vertex) + u64::from(row.left().power(vertex)),
    );
    let diagonal = family
        .lambda_at(&row.compose(&row.transpose()).ok()?, point)
        .ok()?;
    let fits = family.model().kinds[kind].ends.contains(&t)
        && (order.is_multiple_of(2) || is_positive(form.priors[t].measure()?, point))
        && diagonal.sign(point).ok()?.is_ne();
    fits.then_some(row)
}

impl Growth {
    /// The limit of exponent/size along the blocks, unless they do not exist or λ may vanish on them.
    pub(crate) fn rate(
        &self,
        model: &Model,
        form: &ProductForm,
        kind: KindId,
        point: &Point,
    ) -> Result<Option<Rational>, NumberError> {
        let (own, factor) = (&model.kinds[kind], &form.couplings[kind].factor);
        let growing = vec![None; own.ends.len()];
        let (label, lines) = match self {
            Self::Complete { label } => (Some(*label), &growing),
            Self::Grid { label, lines } => (Some(*label), lines),
            Self::Label => (None, &growing),
        };
        // With one end, two edges of one line would be the same entry.
        let exists = lines.len() == own.ends.len()
            && (own.input.has_labels() || label == Some(1))
            && (label.is_none() || lines.len() > 1 || lines[0] == Some(1))
            && label != Some(0)
            && !lines.contains(&Some(0));
        if !exists || !form.is_scalar() {
            return Ok(None);
        }
        let mut parts = vec![match label {
            Some(label) => {
                largest([factor.at(label.into())?], point)?.map(|e| e / Rational::from(label))
            }
            None => label_rate(factor, point)?,
        }];
        let mut size = Rational::ONE;
        for (&t, line) in own.ends.iter().zip(lines) {
            parts.push(match (line.zip(label), form.priors[t].measure()) {
                (Some((points, label)), _) => {
                    let degree = u64::from(points) * u64::from(label);
                    let norm = point.evaluate(&model.types[t].weight) * Rational::HALF;
                    size += Rational::ONE / Rational::from(degree);
                    let moment = largest([form.priors[t].moment(degree)?], point)?;
                    moment.map(|moment| (moment + norm) / Rational::from(degree))
                }
                (None, Some(measure)) => largest_scale(measure, point)?,
                (None, None) => None,
            });
        }
        // The factor for each component must not be small.
        let groups = largest([form.groups.clone()], point)?.filter(|e| !e.is_negative());
        Ok(groups
            .and(parts.into_iter().sum::<Option<Rational>>())
            .map(|rate| rate / size))
    }
}

/// The largest exponent among the values that are not 0.
fn largest(
    values: impl IntoIterator<Item = Value>,
    point: &Point,
) -> Result<Option<Rational>, NumberError> {
    let growths = values.into_iter().map(|value| value.growth(point));
    growths
        .flatten_ok()
        .map_ok(|growth| point.evaluate(&growth))
        .process_results(|growths| growths.max())
}

fn largest_scale(measure: &Measure, point: &Point) -> Result<Option<Rational>, NumberError> {
    let atoms = measure.atoms.iter();
    let present = atoms.filter(|atom| atom.mass.sign(point).is_ok_and(|sign| sign.is_gt()));
    largest(present.map(|atom| atom.coordinate(0)), point)
}

/// Whether odd moments are as large as even ones.
fn is_positive(measure: &Measure, point: &Point) -> bool {
    let mut atoms = measure.atoms.iter();
    atoms.all(|atom| !atom.gaussian && atom.coordinate(0).sign(point).is_ok_and(|s| s.is_gt()))
}

/// The exponent of ψ for each unit of a large even label, unless it may vanish.
fn label_rate(factor: &Series, point: &Point) -> Result<Option<Rational>, NumberError> {
    // The sign of each progression at even labels, which is the same at all of them.
    let signs = factor.later.iter().map(|later| {
        let step = later.ratio.powi(factor.cap().into())?;
        let is_plain = later
            .specials
            .iter()
            .all(|(special, _)| special.is_positive());
        Ok(Some(step.checked_mul(&later.first)?.sign(point)?).filter(|s| is_plain && s.is_ne()))
    });
    let signs: Vec<_> = signs.collect::<Result<_, NumberError>>()?;
    let agree = signs.iter().all_equal_value().is_ok_and(Option::is_some);
    let ratios = factor.later.iter().map(|later| later.ratio.clone());
    largest(ratios.filter(|_| agree), point)
}
