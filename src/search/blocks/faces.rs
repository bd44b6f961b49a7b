//! Open regions of the parameters, as lists of inequalities.

use crate::number::{Constraint, NumberError, Order, Symbols};
use crate::search::arithmetic::{MayBeOpen, Regime, RegimeError, irredundant};

/// The most orders of the parameters that [`strict_cases`] tries.
const MAX_ORDERS: usize = 256;

/// The regime of some facts, or `None` if they contradict each other.
pub(crate) fn regime_of(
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
pub(crate) fn faces_among(
    context: &[Constraint],
    candidates: impl IntoIterator<Item = Constraint>,
) -> Result<Vec<Constraint>, NumberError> {
    let within = |chosen: &[Constraint]| regime_of(context.iter().chain(chosen).cloned());
    // There are many candidates and few faces, so most are dismissed by one regime's memory.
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
    Ok(irredundant(context, kept))
}

/// Runs `evaluate` in each strict order of the parameters that it needs. A region is open, so ties
/// lie on its faces or outside it. An open sign of constants is left to the caller.
pub(crate) fn strict_cases<T, E: MayBeOpen + From<NumberError>>(
    regime: &Regime,
    symbols: &Symbols,
    mut evaluate: impl FnMut(&Regime) -> Result<T, E>,
) -> Result<Vec<T>, E> {
    let (mut found, mut waiting) = (Vec::new(), vec![regime.clone()]);
    for _ in 0..MAX_ORDERS {
        let Some(regime) = waiting.pop() else {
            return Ok(found);
        };
        let error = match evaluate(&regime) {
            Ok(result) => {
                found.push(result);
                continue;
            }
            Err(error) => error,
        };
        let is_of_parameters = |sign: &&_| symbols.has_log(sign) && regime.sign(sign).is_none();
        let Some(sign) = error.open().filter(is_of_parameters) else {
            return Err(error);
        };
        for side in [-sign, sign.clone()].map(Constraint::positive) {
            waiting.extend(regime_of(regime.facts().iter().cloned().chain([side]))?);
        }
    }
    Err(NumberError::Inexact("a choice among so many orders of the parameters").into())
}
