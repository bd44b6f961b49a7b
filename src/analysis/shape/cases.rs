//! States each case by what matters to the answer, and not by what the flow happened to compare.

use super::Structure;
use crate::kernel::arithmetic::Case;
use crate::search::arithmetic::{Regime, irredundant};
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
            Some(_) => return cases,
        }
    }
    let case = |(counts, structure): &(TypeCounts, &Structure)| {
        let when = winners
            .iter()
            .filter_map(|(other, _)| weights.lighter(counts, other));
        (
            irredundant(regime.facts(), when.collect()),
            (*structure).clone(),
        )
    };
    winners.iter().map(case).collect()
}
