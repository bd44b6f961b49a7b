//! The fixed-degree analysis by Johnson blocks (HKP).
//!
//! The calculation is exact, but the kernel does not check it: no result here is a certified one.

mod case;
mod error;
mod moments;

pub(crate) use crate::search::blocks::{
    Bounds, Completion, Face, Leading, MAX_HALF_DEGREE, Obstruction, OutOfScope, Scheme, Shortfall,
    Square, Term,
};
pub(crate) use case::Case;
pub(crate) use error::BlocksError;

use super::run::Control;
use crate::family::Family;
use crate::number::{NumberError, Order, Value};
use crate::search::arithmetic::Regime;
use crate::search::blocks::{faces_among, regime_of, strict_cases};
use itertools::Itertools;
use moments::Moments;

/// When a family's matrix on d-subsets is PSD with high probability.
#[derive(Clone, Debug)]
pub(crate) struct Blocks {
    /// The size of a row, which is half the SoS degree.
    pub d: usize,
    /// The dimensions of V_0..V_d.
    pub dimensions: Vec<Value>,
    /// Most often there is one. The first is one whose region holds the most others.
    pub cases: Vec<Case>,
    /// Faces within which the matrix is PSD, for all constants that the assumptions allow.
    pub region: Vec<Face>,
    /// Whether no parameters meet those faces.
    pub is_empty: bool,
}

/// Analyses a family at SoS degree 2d.
///
/// The assumptions on parameters only choose the leading terms; they remove no other face.
pub(crate) fn blocks(
    family: &Family,
    regime: &Regime,
    d: usize,
    control: &Control,
) -> Result<Blocks, BlocksError> {
    let scheme = Scheme {
        model: family.model(),
        d,
    };
    let moments = Moments::new(family, scheme, control)?;
    let by_constants = regime.cases(|case| {
        best_first(strict_cases(case, family.symbols(), |order| {
            control.check()?;
            Case::new(&moments, order, regime)
        })?)
    })?;
    let region = common_region(by_constants.iter().map(|(_, cases)| &cases[0]))?;
    let is_empty = regime_of(region.iter().map(|face| face.constraint.clone()))?.is_none()
        || by_constants.iter().any(|(_, cases)| cases[0].is_empty());
    let cases = widest_first(by_constants.into_iter().flat_map(|own| own.1).collect());
    let dimensions = (0..=d).map(|j| scheme.dimension(j)).try_collect()?;
    Ok(Blocks {
        d,
        dimensions,
        cases,
        region,
        is_empty,
    })
}

/// Sorts by how many regions each holds. Regions that no shape bounds are corners of little interest.
fn widest_first(cases: Vec<Case>) -> Vec<Case> {
    let holds = |outer: &Case, inner: &Case| {
        let region = inner.bounds().region.as_ref();
        region.is_none_or(|region| outer.constraints().all(|face| region.implies(face)))
    };
    let rank = |case: &Case| {
        let held = cases.iter().filter(|other| holds(case, other)).count();
        (case.is_empty(), !case.is_bound(), std::cmp::Reverse(held))
    };
    let ranked = cases.iter().map(rank).collect_vec().into_iter().zip(cases);
    ranked.sorted_by_key(|own| own.0).map(|own| own.1).collect()
}

/// The distinct regions that are not empty, or else one that is. Those that shapes bound come first.
fn best_first(mut cases: Vec<Case>) -> Result<Vec<Case>, BlocksError> {
    cases.sort_by_key(|case| (case.is_empty(), !case.is_bound()));
    if cases.is_empty() {
        return Err(NumberError::Tie.into());
    }
    let useful = cases.iter().filter(|case| !case.is_empty()).count().max(1);
    let faces = |case: &Case| case.constraints().cloned().sorted().collect_vec();
    Ok(cases.into_iter().take(useful).unique_by(faces).collect())
}

/// The intersection of regions. A face is tight only if it is so in each.
fn common_region<'a>(
    cases: impl Iterator<Item = &'a Case> + Clone,
) -> Result<Vec<Face>, NumberError> {
    if let Ok(only) = cases.clone().exactly_one() {
        return Ok(only.faces.clone());
    }
    let faces = || cases.clone().flat_map(|case| &case.faces);
    let given = cases
        .clone()
        .flat_map(|case| case.given.clone())
        .unique()
        .collect_vec();
    let kept = faces_among(&given, faces().map(|face| face.constraint.clone()))?;
    let common = |face: &Face| {
        let is_tight =
            |other: &Face| other.constraint == face.constraint && other.obstruction.is_some();
        let everywhere = cases.clone().all(|case| case.faces.iter().any(is_tight));
        Face {
            obstruction: face.obstruction.clone().filter(|_| everywhere),
            ..face.clone()
        }
    };
    Ok(kept
        .iter()
        .filter_map(|kept| faces().find(|face| face.constraint == *kept))
        .map(common)
        .collect())
}
