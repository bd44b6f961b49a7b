//! A proof that the separator in a shape's norm bound is minimum.

use crate::kernel::arithmetic::Case;
use crate::kernel::separator::{Flow, FlowError, Minimum};
use crate::number::NumberError;
use crate::search::arithmetic::{Regime, RegimeError};
use crate::shape::{Model, Shape, Weights};
use itertools::Itertools;

/// Why [`prove_minimum`] has no proof.
#[derive(Debug, thiserror::Error)]
pub(crate) enum MinimumError {
    #[error(transparent)]
    Number(#[from] NumberError),
    #[error(transparent)]
    Case(#[from] RegimeError),
    #[error("the proof of the separator was not accepted: {0}")]
    Rejected(#[from] FlowError),
}

/// The leftmost minimum separator with paths of the same weight, in each case that the paths need.
///
/// Repeated edges are deleted first, as they are for the norm bound.
pub(crate) fn prove_minimum(
    model: &Model,
    regime: &Regime,
    shape: &Shape,
) -> Result<Vec<Case<Minimum>>, MinimumError> {
    let shape = &shape.without_repeated_edges();
    let flows = regime.merged_cases(|case| {
        let weights = Weights::new(model, case);
        let paths = shape.greatest_flow(&weights)?.into_iter();
        Ok::<_, NumberError>(Flow {
            separator: shape.leftmost(&weights)?,
            paths: paths
                .map(|(path, amount)| (path, weights.weight(&amount)))
                .collect(),
        })
    })?;
    let weights = model.types.iter().map(|t| t.weight.clone()).collect_vec();
    let check = |(when, flow): Case<Flow>| {
        let case = Regime::new([regime.facts(), &when].concat())?;
        let (_, signs) = case.record(|order| flow.check(shape, &weights, order));
        Ok((
            when,
            Minimum::check(shape, &weights, case.facts(), flow, &signs)?,
        ))
    };
    flows.into_iter().map(check).collect()
}
