//! Conditions 1-3 for any family, by exact matrices on small shapes at a few points.

mod display;
mod outcome;
mod plan;
mod stage;

pub(crate) use crate::search::matrix::Reach;
pub(crate) use display::{Matrices, MatricesError, Selection, matrices};
pub(crate) use outcome::{Obstacle, Outcome, Rank, Survey};
pub(crate) use plan::Options;

use crate::analysis::run::Control;
use crate::family::Family;
use crate::language::Diagnostic;
use crate::number::{Constraint, Order};
use crate::search::arithmetic::Regime;
use crate::search::matrix::test_points;
use outcome::Ledger;

/// Examines conditions 1-3 on all small shapes, smallest first, at an inner point of the regime
/// and near its faces. Nothing that it returns is a proof.
///
/// It is an error if the family has no coefficient, or one that is undefined on some shape.
pub(crate) fn survey(
    family: &Family,
    regime: &Regime,
    options: &Options,
    control: &Control,
) -> Result<Survey, Diagnostic> {
    let lambda = family.lambda()?;
    if !has_balanced_input(family, regime) {
        return Ok(Survey::undecided(options.reach(), Obstacle::BiasedInput));
    }
    let points = test_points(family, regime);
    if points.is_empty() {
        return Ok(Survey::undecided(options.reach(), Obstacle::NoPoint));
    }
    let groups = plan::groups(family, lambda, regime, &points, options.reach().vertices);
    // On a thread of the pool, the many short parallel steps need not each wake another.
    let reach = rayon::scope(|_| options.choose(family.model(), &groups));
    let mut ledger = Ledger::new(family);
    for vertices in 0..=reach.vertices {
        let stage = stage::Stage {
            model: family.model(),
            groups: &groups,
            reach: Reach { vertices, ..reach },
            options,
            control,
        };
        ledger.close(vertices, rayon::scope(|_| stage.run(ledger.open())))?;
        if !ledger.open()[0] {
            break;
        }
    }
    Ok(ledger.finish(reach, points.clone()))
}

/// Whether no input has a bias that is a power of n anywhere in the regime.
fn has_balanced_input(family: &Family, regime: &Regime) -> bool {
    let balanced = |case: &Regime| {
        family.model().kinds.iter().try_fold(true, |so_far, kind| {
            let bias = kind.input.bias(case);
            bias.map(|bias| so_far && case.implies(&Constraint::zero(bias)))
        })
    };
    let cases = regime.cases(balanced);
    cases.is_ok_and(|cases| cases.iter().all(|(_, balanced)| *balanced))
}
