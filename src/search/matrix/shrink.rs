//! From rows on which a condition fails to a checked refutation on as few of them as possible.

use super::compare::Instance;
use crate::family::{Coefficients, Family};
use crate::kernel::matrix::{Condition, Refutation, Refuted, check};
use crate::language::Evaluator;
use crate::linear::{Fuel, SparseVector};
use crate::number::{NoAssumptions, Point, Value};
use crate::shape::Shape;
use itertools::Itertools;

/// All sets of rows of one size are tried only while they are no more than this.
const MAX_SUBSETS: usize = 3000;

/// The work that may go into the search of small sets, and into each other elimination.
const FUEL: u64 = 5_000_000;

/// A refutation of `condition` at `point`, on the fewest of `rows` that can be found.
///
/// `None` shows nothing: the condition may hold on these rows, or the kernel may refuse the rows
/// or the point. The point should come from [`admissible`](super::admissible).
pub(crate) fn refute(
    family: &Family,
    point: &Point,
    condition: &Condition,
    rows: &[Shape],
) -> Option<Refuted> {
    let coefficients = Coefficients {
        evaluator: Evaluator::new(family.scope(), point),
        lambda: family.lambda().ok()?,
    };
    let instance = Instance {
        condition: condition.number(),
        gram: coefficients.matrix(&Condition::Semidefinite, rows).ok()?,
        other: condition.shape().map_or(Some(Vec::new()), |_| {
            coefficients.matrix(condition, rows).ok()
        })?,
        norm: condition.least_norm(family.model(), point).ok()??,
    };
    let instance = instance.cleared(&Fuel::new(FUEL)).ok()?;
    let levelled = instance.levelled();
    let chosen = fewest(levelled.as_ref().unwrap_or(&instance), rows.len())?;
    let vectors = instance.failure(&chosen, &Fuel::new(FUEL)).ok()??;
    let (model, symbols) = (family.model(), family.symbols());
    let attempt = |simplify: fn(&Value) -> Option<Value>| {
        let written = |vector| {
            let entries = normalised(vector, chosen.len())?.into_iter();
            entries
                .map(|entry| Some(symbols.formula(&simplify(&entry)?).to_string()))
                .collect()
        };
        let refutation = Refutation {
            point: point.clone(),
            condition: condition.with(|shape| shape.notation(model)),
            rows: chosen
                .iter()
                .map(|&row| rows[row].notation(model))
                .collect(),
            vectors: vectors.iter().map(written).collect::<Option<_>>()?,
        };
        check(family, &refutation).ok()
    };
    attempt(leading_term).or_else(|| attempt(|entry| Some(entry.clone())))
}

/// Tries all small sets of rows, smallest first; failing that, drops rows one at a time.
fn fewest(instance: &Instance, count: usize) -> Option<Vec<usize>> {
    let fails = |rows: &[usize], fuel: &Fuel| matches!(instance.failure(rows, fuel), Ok(Some(_)));
    let shared = Fuel::new(FUEL);
    let sizes = (1..=count).map(|size| (0..count).combinations(size));
    let affordable = sizes.take_while(|sets| sets.size_hint().0 <= MAX_SUBSETS);
    if let Some(rows) = affordable.flatten().find(|rows| fails(rows, &shared)) {
        return Some(rows);
    }
    let all = (0..count).collect_vec();
    let vectors = instance.failure(&all, &Fuel::new(FUEL)).ok()??;
    let used = vectors.iter().flatten().filter(|own| !own.1.is_zero());
    let mut rows = used.map(|(row, _)| *row).sorted().dedup().collect_vec();
    for place in (0..rows.len()).rev() {
        let dropped = rows.remove(place);
        if !fails(&rows, &Fuel::new(FUEL)) {
            rows.insert(place, dropped);
        }
    }
    Some(rows)
}

/// The vector in full, scaled so that its last non-zero entry tends to 1.
fn normalised(vector: &SparseVector<Value>, length: usize) -> Option<Vec<Value>> {
    let last = vector
        .iter()
        .map(|(_, entry)| entry)
        .rfind(|entry| !entry.is_zero())?;
    let scale = leading_term(last)?.recip().ok()?;
    let mut dense = vec![Value::ZERO; length];
    for (row, entry) in vector {
        dense[*row] = entry.checked_mul(&scale).ok()?;
    }
    Some(dense)
}

fn leading_term(value: &Value) -> Option<Value> {
    let term = value.leading_term(&NoAssumptions).ok()?;
    Some(term.map_or(Value::ZERO, |(coefficient, growth)| {
        coefficient * Value::power_of_n(growth)
    }))
}
