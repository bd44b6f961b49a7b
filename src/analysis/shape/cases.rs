//! States each case by what matters to the answer, and not by what the flow happened to compare.

use super::Structure;
use crate::kernel::arithmetic::Case;
use crate::number::Constraint;
use crate::search::arithmetic::{Regime, prove};
use crate::shape::{Shape, TypeCounts, Weights};

/// Where the minimum separator's type counts settle everything, gives one case to each: the one in
/// which those counts are lighter than the others'.
pub fn simplified(
    cases: Vec<Case<Structure>>,
    shape: &Shape,
    weights: &Weights,
    regime: &Regime,
) -> Vec<Case<Structure>> {
    let mut winners: Vec<(TypeCounts, &Structure)> = Vec::new();
    for (_, structure) in &cases {
        let counts = shape.counts(structure.parts.leftmost);
        match winners.iter().find(|(known, _)| *known == counts) {
            None => winners.push((counts, structure)),
            Some((_, known)) if *known == structure => {}
            Some(_) => {
                return cases
                    .into_iter()
                    .map(|(when, structure)| (irredundant(when, regime), structure))
                    .collect();
            }
        }
    }
    let case = |(counts, structure): &(TypeCounts, &Structure)| {
        let when = winners
            .iter()
            .filter_map(|(other, _)| weights.lighter(counts, other));
        (irredundant(when.collect(), regime), (*structure).clone())
    };
    winners.iter().map(case).collect()
}

/// Drops each constraint that follows from the regime and the others.
fn irredundant(mut when: Vec<Constraint>, regime: &Regime) -> Vec<Constraint> {
    for position in (0..when.len()).rev() {
        let constraint = when.remove(position);
        if prove(&constraint, &[regime.facts(), &when].concat()).is_none() {
            when.insert(position, constraint);
        }
    }
    when
}
