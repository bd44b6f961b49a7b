//! The finer points of the kernel, each with evidence that it accepts and a near miss that it does not.

mod bounds;
mod claims;
mod counting;
mod equations;
mod evidence;
mod premises;
mod rules;
mod separation;
mod sequences;
mod values;

use crate::lemmas::{family, state, written};
use shapeproof::search::lemma::prove;

/// Asks the prover alone, so that no counterexample of the search shields the kernel.
fn has_proof(model: &str, forall: &str, hypotheses: &str, claim: &str) -> bool {
    prove(written(&state(
        &family(model),
        forall,
        hypotheses,
        claim,
        "",
    )))
    .is_some()
}
