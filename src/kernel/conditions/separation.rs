//! Tests: shapes whose count tells the planted distribution from the null one.
//!
//! The count f = M_α has the mean 0 and a variance of order n^w(α) under the null input, and a
//! planted mean of order n^w(α)·λ_α. Its planted variance is a sum over the ways in which two copies
//! of α share some vertices S ≠ ∅, and some units of label among them. By Cauchy-Schwarz, it is
//! enough to bound the terms in which both copies share the same part of α.

use super::transfer::Profile;
use super::{Rejection, Transfer};
use crate::kernel::form::{Measure, ProductForm, Semiring, Table, contract};
use crate::kernel::subject::check_point;
use crate::kernel::{Coefficient, Subject};
use crate::number::{NumberError, Point, Polynomial, Rational, Value};
use crate::shape::{Edge, Model, Shape, VertexSet};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// The most vertices and units of label in a shape whose overlaps are all taken exactly.
const MAX_EXACT: u64 = 8;

/// The claim that the count of a shape separates the two distributions at a point.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Test {
    pub point: Point,
    pub shape: String,
}

/// A test that has passed [`check_test`], which alone can make one.
#[derive(Clone, Debug)]
pub(crate) struct Separates {
    test: Test,
    shape: Shape,
    form: ProductForm,
    margins: Margins,
}

/// The exponents of the two variances over the squared planted mean.
#[derive(Clone, Debug)]
pub(crate) struct Margins {
    pub null: Rational,
    /// An upper bound.
    pub planted: Rational,
}

impl Separates {
    pub(crate) fn test(&self) -> &Test {
        &self.test
    }

    pub(crate) fn shape(&self) -> &Shape {
        &self.shape
    }

    pub(crate) fn form(&self) -> &ProductForm {
        &self.form
    }

    pub(crate) fn margins(&self) -> &Margins {
        &self.margins
    }
}

/// Checks a test against the family alone.
pub(crate) fn check_test(family: &dyn Subject, test: &Test) -> Result<Separates, Rejection> {
    check_point(family, &test.point)?;
    let shape = family.read_shape(&test.shape).ok_or(Rejection::BadTest)?;
    let form = family.product_form(Coefficient::Planted, &test.point)?;
    let margins = Margins::new(family.model(), &form, &shape, &test.point)?;
    if !margins.null.is_negative() || !margins.planted.is_negative() {
        return Err(Rejection::NoSeparation);
    }
    let test = test.clone();
    Ok(Separates {
        test,
        shape,
        form,
        margins,
    })
}

fn exponent(value: &Value, point: &Point) -> Result<Option<Rational>, NumberError> {
    Ok(value.growth(point)?.map(|growth| point.evaluate(&growth)))
}

fn weight(model: &Model, shape: &Shape, set: VertexSet, point: &Point) -> Rational {
    let weights = set.iter().map(|v| &model.types[shape.type_of(v)].weight);
    weights.map(|weight| point.evaluate(weight)).sum()
}

impl Margins {
    pub(crate) fn new(
        model: &Model,
        form: &ProductForm,
        shape: &Shape,
        point: &Point,
    ) -> Result<Self, Rejection> {
        let form = &ProductForm {
            constant: Value::ONE,
            ..form.clone()
        };
        let fits = shape.is_proper() && shape.interior() == shape.vertices();
        if !fits || shape.components().count() != 1 {
            return Err(Rejection::BadTest);
        }
        let mean = exponent(&form.coefficient(model, shape)?, point)?.ok_or(Rejection::BadTest)?;
        let transfer = Transfer::new(model, form, false, point)?;
        let overlaps = Overlaps::new(model, &transfer, point)?;
        // Several plantings at one vertex are bounded like one measure, unless it is likely to be in many.
        let is_crowded = |own: &Vec<Line>| {
            own.iter()
                .any(|l| (&l.0 + &overlaps.component).is_positive())
        };
        let is_signed = form.priors.iter().any(|prior| prior.measure().is_none());
        let worst =
            match !form.rank.is_one() && (is_signed || overlaps.types.iter().any(is_crowded)) {
                true => exact_overlaps(&overlaps, form, shape)?,
                false => overlaps.largest(form, shape)?,
            };
        let square = &mean + &mean;
        Ok(Self {
            null: -(weight(model, shape, shape.vertices(), point) + &square),
            planted: worst.ok_or(Rejection::BadTest)? - square,
        })
    }
}

/// a + b·j.
type Line = (Rational, Rational);

/// The largest exponent of a term that shares no vertex, and of one that shares some. `None` is −∞.
#[derive(Clone)]
struct Largest([Option<Rational>; 2]);

impl Semiring for Largest {
    fn one() -> Self {
        Self([Some(Rational::ZERO), None])
    }

    fn plus(&self, other: &Self) -> Result<Self, NumberError> {
        Ok(Self(
            [0, 1].map(|i| self.0[i].clone().max(other.0[i].clone())),
        ))
    }

    fn times(&self, other: &Self) -> Result<Self, NumberError> {
        let sum = |i: usize, j: usize| Some(self.0[i].as_ref()? + other.0[j].as_ref()?);
        Ok(Self([sum(0, 0), sum(0, 1).max(sum(1, 0)).max(sum(1, 1))]))
    }
}

/// Convex bounds on the moments and the edges' factors, at one point.
struct Overlaps<'a> {
    model: &'a Model,
    transfer: &'a Transfer,
    point: &'a Point,
    types: Vec<Vec<Line>>,
    kinds: Vec<Vec<Line>>,
    /// For each kind, the exponent of b in χ² = 1 + bχ.
    skews: Vec<Rational>,
    component: Rational,
}

/// The states of a vertex: not shared; shared, with all its labels cancelled; or shared, and bounded
/// by one of its lines.
const APART: usize = 0;
const CANCELLED: usize = 1;
const LINES: usize = 2;

impl<'a> Overlaps<'a> {
    fn new(
        model: &'a Model,
        transfer: &'a Transfer,
        point: &'a Point,
    ) -> Result<Self, NumberError> {
        let lines = |profile: &Profile| {
            let later = profile.later.iter();
            let mut lines = later
                .map(|(a, b)| (point.evaluate(a), point.evaluate(b)))
                .collect_vec();
            for (bounds, j) in profile
                .first
                .iter()
                .zip((1..).map(|j: i64| Rational::from(j)))
            {
                for bound in bounds.iter().map(|bound| point.evaluate(bound)) {
                    if lines.iter().all(|(a, b)| a + b * &j < bound) {
                        let slope = lines.first().map_or_else(|| &bound / &j, |l| l.1.clone());
                        lines.push((bound - &slope * &j, slope));
                    }
                }
            }
            lines.into_iter().unique().collect_vec()
        };
        let skews = model.kinds.iter().map(|kind| kind.input.bias(point));
        Ok(Self {
            types: transfer
                .types
                .iter()
                .map(|own| lines(&own.degrees))
                .collect(),
            kinds: transfer
                .kinds
                .iter()
                .map(|own| lines(&own.labels))
                .collect(),
            skews: skews
                .map_ok(|bias| point.evaluate(&bias) * Rational::HALF)
                .try_collect()?,
            component: point.evaluate(&transfer.component).max(Rational::ZERO),
            model,
            transfer,
            point,
        })
    }

    fn bound(&self, bounds: Vec<Polynomial>) -> Option<Rational> {
        bounds.iter().map(|bound| self.point.evaluate(bound)).max()
    }

    /// The largest exponent of n^(−w(S))·λ, over the unions of two copies. Each component of a union
    /// holds a shared vertex that is not cancelled, and is charged to it.
    fn largest(&self, form: &ProductForm, shape: &Shape) -> Result<Option<Rational>, NumberError> {
        let states = shape
            .types()
            .map(|t| LINES + self.types[t].len())
            .collect_vec();
        let vertices = shape.vertices().iter().map(|v| {
            let (t, degree) = (shape.type_of(v), shape.degree(v));
            let weight = self.point.evaluate(&self.model.types[t].weight);
            // The transfer bound has given the size of a vector to the edges.
            let is_vector = form.priors[t].measure().is_some_and(Measure::is_of_vectors);
            let apart = match form.is_scalar() && !is_vector {
                true => exponent(&form.priors[t].moment(degree)?, self.point)?,
                false => self.bound(self.transfer.types[t].degrees.at(degree)),
            };
            let masses = self.types[t].iter().map(|(mass, _)| mass + &self.component);
            let masses = masses.collect_vec();
            let cancelled = masses.iter().cloned().fold(Rational::ZERO, Rational::max);
            Table::new(VertexSet::single(v), &states, |chosen| {
                Ok(Largest(match chosen[v] {
                    APART => [apart.as_ref().map(|each| each + each), None],
                    CANCELLED => [None, Some(&cancelled - &weight)],
                    state => [None, Some(&masses[state - LINES] - &weight)],
                }))
            })
        });
        let edges = shape.edges().iter().map(|edge| {
            let entry = |chosen: &mut [usize]| Ok(Largest([self.edge(shape, edge, chosen), None]));
            Table::new(edge.vertices(), &states, entry)
        });
        let Largest([_, shared]) = contract(&states, vertices.chain(edges).try_collect()?)?;
        Ok(shared)
    }

    /// What both copies of an edge add, with their share in the moments at the shared ends.
    fn edge(&self, shape: &Shape, edge: &Edge, chosen: &[usize]) -> Option<Rational> {
        let (kind, label) = (edge.kind(), u64::from(edge.label()));
        let lines = edge
            .ends()
            .filter_map(|v| self.types[shape.type_of(v)].get(chosen[v].checked_sub(LINES)?));
        let slope: Rational = lines.map(|(_, slope)| slope.clone()).sum();
        let has = |state| edge.ends().any(|v| chosen[v] == state);
        let one = self.bound(self.transfer.kinds[kind].labels.at(label))?;
        let one = one + &slope * Rational::from(label);
        let kept = (!has(CANCELLED)).then(|| &one + &one);
        if has(APART) {
            return kept;
        }
        // The copies may be one entry. Its terms are convex in the label that is left, so the
        // largest has all of it or the least.
        let own = self.kinds[kind].iter();
        if self.model.kinds[kind].input.has_labels() {
            let whole = own
                .clone()
                .map(|(a, b)| a + (b + &slope) * Rational::from(2 * label));
            let none = own
                .map(|(a, _)| a.clone())
                .fold(Rational::ZERO, Rational::max);
            kept.max(whole.max().filter(|_| !has(CANCELLED)))
                .max(Some(none))
        } else {
            let stays = (!has(CANCELLED)).then(|| one + &self.skews[kind]);
            kept.max(stays).max(Some(Rational::ZERO))
        }
    }
}

/// The same from the exact coefficient of each union. Shared entries may also stay, each as b·mean.
/// By Cauchy-Schwarz, those means give at most the geometric mean of the terms with and without them.
fn exact_overlaps(
    overlaps: &Overlaps,
    form: &ProductForm,
    shape: &Shape,
) -> Result<Option<Rational>, Rejection> {
    let (model, point, count) = (overlaps.model, overlaps.point, shape.vertex_count());
    if !form.planted || count as u64 + shape.labels() > MAX_EXACT {
        return Err(Rejection::NoSeparation);
    }
    let types = shape.types().chain(shape.types()).collect_vec();
    let mut worst = None;
    for shared in shape.vertices().subsets().filter(|set| !set.is_empty()) {
        let left = shape
            .edges()
            .iter()
            .map(|edge| match edge.vertices().is_subset(shared) {
                true => 0..=edge.label(),
                false => edge.label()..=edge.label(),
            });
        let mut terms = Vec::new();
        for labels in left.multi_cartesian_product() {
            let edges = shape
                .edges()
                .iter()
                .zip(labels.iter().copied())
                .filter(|(_, label)| *label > 0);
            let copy = |v| if shared.contains(v) { v } else { v + count };
            let edges = edges.map(|(edge, label)| edge.with_label(label));
            let union = Shape::new(&types, edges.flat_map(|e| [e, e.mapped(copy)]), [], []);
            let mean = form.coefficient(model, &union.or(Err(Rejection::BadTest))?)?;
            let term = exponent(&mean, point)?.map(|e| e - weight(model, shape, shared, point));
            terms.extend(term.map(|term| (labels, term)));
        }
        for ((fewer, low), (more, high)) in terms.iter().cartesian_product(&terms) {
            let changes = itertools::izip!(shape.edges(), fewer, more).filter(|(_, a, b)| a != b);
            let skews =
                changes.map(|(edge, a, b)| (a < b).then(|| overlaps.skews[edge.kind()].clone()));
            let term = skews
                .sum::<Option<Rational>>()
                .map(|skews| skews + (low + high) * Rational::HALF);
            worst = worst.max(term);
        }
    }
    Ok(worst)
}
