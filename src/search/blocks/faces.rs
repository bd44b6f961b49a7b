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
    let mut orders = 0..MAX_ORDERS;
    let too_many = NumberError::Inexact("a choice among so many orders of the parameters");
    let cases = regime.cases(|case| {
        let added = &case.facts()[regime.facts().len()..];
        if !added.iter().all(Constraint::is_strict) {
            return Ok(None);
        }
        orders.next().ok_or(too_many.clone())?;
        match evaluate(case) {
            Err(error) if error.open().is_none_or(|sign| symbols.has_log(sign)) => Err(error),
            result => Ok(Some(result)),
        }
    })?;
    cases.into_iter().filter_map(|(_, own)| own).collect()
}
