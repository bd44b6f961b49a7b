//! Cases by which separator is the lightest. A flow would split on every pair of sizes that it compares.

use crate::kernel::arithmetic::Case;
use crate::language::Diagnostic;
use crate::search::arithmetic::{MayBeOpen, Regime, RegimeError, irredundant};
use crate::shape::{Model, Shape, TypeCounts, VertexSet, Weights};
use itertools::{Itertools, iproduct};

/// The most separators that are compared in one component, and the most cases that are listed.
const MAX_SEPARATORS: usize = 5000;
const MAX_CONTENDERS: usize = 200;
const MAX_CASES: usize = 64;

pub(crate) fn too_many_cases() -> Diagnostic {
    Diagnostic::new(format!(
        "the assumptions leave more than {MAX_CASES} cases for the minimum separator"
    ))
    .with_hint("order the sizes of the types with --assume; `shape` gives the norm as one maximum")
}

/// For each component of α − (U ∩ V), the counts of those of its separators that may be lightest.
pub(super) fn contenders(shape: &Shape, weights: &Weights) -> Option<Vec<Vec<TypeCounts>>> {
    let of_component = |component: VertexSet| {
        let separators = shape.minimal_separators(component, MAX_SEPARATORS)?;
        unbeaten(separators.into_iter().map(|set| shape.counts(set)), weights)
    };
    shape
        .components_without(shape.shared())
        .map(of_component)
        .collect()
}

/// Those that no other is known to be lighter than.
fn unbeaten(all: impl Iterator<Item = TypeCounts>, weights: &Weights) -> Option<Vec<TypeCounts>> {
    let is_at_most =
        |a: &TypeCounts, b: &TypeCounts| weights.compare(a, b).is_ok_and(|order| order.is_le());
    let mut kept: Vec<TypeCounts> = Vec::new();
    for counts in all.unique() {
        if !kept.iter().any(|known| is_at_most(known, &counts)) {
            kept.retain(|known| !is_at_most(&counts, known));
            kept.push(counts);
        }
        if kept.len() > MAX_CONTENDERS {
            return None;
        }
    }
    Some(kept)
}

/// The counts that a minimum separator may have outside U ∩ V, unless they are too many to list.
fn totals(contenders: &[Vec<TypeCounts>], weights: &Weights) -> Option<Vec<TypeCounts>> {
    let mut totals = vec![TypeCounts::default()];
    for more in contenders {
        let sums = iproduct!(totals, more).map(|(mut total, counts)| {
            total += counts;
            total
        });
        totals = unbeaten(sums, weights).filter(|totals| totals.len() <= MAX_CASES)?;
    }
    Some(totals)
}

/// Runs `evaluate` for each separator that can be the lightest, and in any further cases that it
/// needs. It gives `None` if those separators are too many.
///
/// If they cannot be compared, or a case can be neither shown nor excluded, `evaluate` makes all the splits.
pub(crate) fn by_separator<T: PartialEq, E: MayBeOpen>(
    shape: &Shape,
    model: &Model,
    regime: &Regime,
    evaluate: &impl Fn(&Regime) -> Result<T, E>,
) -> Option<Result<Vec<Case<T>>, E>> {
    let unaided = || Some(regime.merged_cases(evaluate));
    let weights = Weights::new(model, regime);
    let Some(contenders) = contenders(shape, &weights) else {
        return unaided();
    };
    let mut totals = totals(&contenders, &weights)?;
    totals.sort_by_key(|counts| (0..model.types.len()).map(|t| counts.get(t)).collect_vec());
    if totals.len() == 1 {
        return unaided();
    }
    let mut cases = Vec::new();
    for counts in &totals {
        let lighter = |other| weights.lighter(counts, other);
        let when = totals.iter().filter_map(lighter).collect_vec();
        let case = match Regime::new([regime.facts(), &when].concat()) {
            Ok(case) => case,
            Err(RegimeError::Contradictory(_)) => continue,
            Err(RegimeError::Undecided) => return unaided(),
        };
        let finer = match case.merged_cases(evaluate) {
            Ok(finer) => finer,
            Err(error) => return Some(Err(error)),
        };
        for (more, value) in finer {
            let when = irredundant(regime.facts(), [&when[..], &more].concat());
            cases.push((when, value));
        }
    }
    Some(Ok(cases))
}
