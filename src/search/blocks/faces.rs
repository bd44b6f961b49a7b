//! Irredundant lists of inequalities.

use crate::number::{Constraint, NumberError, Order};
use crate::search::arithmetic::{Regime, RegimeError};

/// The regime of some facts, or `None` if they contradict each other.
pub fn regime_of(
    facts: impl IntoIterator<Item = Constraint>,
) -> Result<Option<Regime>, NumberError> {
    match Regime::new(facts.into_iter().collect()) {
        Ok(regime) => Ok(Some(regime)),
        Err(RegimeError::Contradictory(_)) => Ok(None),
        Err(RegimeError::Undecided) => Err(NumberError::Inexact(
            "whether a region with curved faces is empty",
        )),
    }
}

/// Some of `candidates` that imply the others, given `context`, and of which none can be spared.
/// Earlier ones are preferred. If they contradict each other, so do those that are returned.
pub fn irredundant(
    context: &[Constraint],
    candidates: impl IntoIterator<Item = Constraint>,
) -> Result<Vec<Constraint>, NumberError> {
    let within = |chosen: &[Constraint]| regime_of(context.iter().chain(chosen).cloned());
    let (mut kept, mut regime) = (Vec::new(), within(&[])?);
    for candidate in candidates {
        if regime
            .as_ref()
            .is_some_and(|regime| !regime.implies(&candidate))
        {
            kept.push(candidate);
            regime = within(&kept)?;
        }
    }
    for place in (0..kept.len()).rev() {
        let candidate = kept.remove(place);
        if within(&kept)?.is_some_and(|others| !others.implies(&candidate)) {
            kept.insert(place, candidate);
        }
    }
    Ok(kept)
}
