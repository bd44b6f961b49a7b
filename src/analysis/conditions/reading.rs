//! What is checked of the reading of a family, outside the kernel.

use crate::family::Family;
use crate::kernel::Coefficient;
use crate::kernel::conditions::{Argument, Goal, Proof, Proved, Separates, Witness};
use crate::language::Diagnostic;
use crate::number::Order;
use crate::search::arithmetic::Regime;
use crate::search::conditions::Prover;
use crate::search::matrix::admitted_point;
use itertools::Itertools;

/// A file's formula and its priors must agree in every case of `regime`.
pub(crate) fn check_agreement(family: &Family, regime: &Regime) -> Result<(), Diagnostic> {
    let (Some(formula), Some(_)) = (family.formula(), family.planted()) else {
        return Ok(());
    };
    let error = |message| formula.span().error(message);
    let cases = regime
        .cases(|case| family.disagreement(case))
        .map_err(|reason| {
            error("the coefficient cannot be compared with the priors and signals")
                .with_hint(format!("{reason}; keep only one of the two"))
        })?;
    let Some((when, how)) = cases.into_iter().find_map(|(when, how)| Some((when, how?))) else {
        return Ok(());
    };
    let when = when
        .iter()
        .map(|own| family.symbols().constraint_formula(own))
        .join(" and ");
    let hint = if when.is_empty() {
        how
    } else {
        format!("where {when}, {how}")
    };
    Err(error("the coefficient disagrees with the priors and signals").with_hint(hint))
}

/// A prover for `regime`. Its proofs show a point, so that none is vacuous.
pub(super) fn prover<'a>(family: &'a Family, regime: &'a Regime) -> Result<Prover<'a>, Diagnostic> {
    let point = admitted_point(family, regime).ok_or_else(|| {
        Diagnostic::new("no point was found that meets the assumptions as they are written")
            .with_hint("if they can be met, fix a parameter with `--assume`")
    })?;
    Ok(Prover::new(family, regime, point))
}

/// Tests the statements of some theorems against the family's text, in each of their cases.
pub(crate) fn audit<'a>(
    family: &Family,
    theorems: impl IntoIterator<Item = &'a Proved>,
) -> Result<(), Diagnostic> {
    let cases = theorems.into_iter().flat_map(|proved| {
        let of = match proved.proof().condition {
            Goal::Condition(_) => Coefficient::Moments,
            Goal::LowDegree(_) => Coefficient::Planted,
        };
        proved
            .cases()
            .iter()
            .map(move |(facts, argument)| (of, facts, proved.proof(), argument))
    });
    let cases: Vec<(_, _, &Proof, &Argument)> = cases.collect();
    for (
        place,
        (
            of,
            facts,
            Proof {
                point, condition, ..
            },
            argument,
        ),
    ) in cases.iter().enumerate()
    {
        let is_alike =
            |other: &&(_, _, _, &Argument)| other.1 == *facts && other.3.form == argument.form;
        if cases[..place].iter().any(|other| is_alike(&other)) {
            continue;
        }
        let claims = cases.iter().filter(is_alike).flat_map(|own| &own.3.claims);
        let claims = claims.map(|(claim, _)| claim).collect_vec();
        // A case that could be neither exhibited nor excluded has no instance to try.
        let Ok(regime) = Regime::new(facts.to_vec()) else {
            continue;
        };
        let is_inside = facts.iter().all(|fact| point.implies(fact));
        let Some(point) = &is_inside
            .then(|| point.clone())
            .or_else(|| admitted_point(family, &regime))
            .or_else(|| {
                regime
                    .point()
                    .filter(|own| family.is_in_range(own))
                    .cloned()
            })
        else {
            continue;
        };
        family.audit(*of, &argument.form, &claims, &[], (&regime, point))?;
        // Those costs are not the file's, but the ones that are left once the rare values are gone.
        if !matches!(condition, Goal::LowDegree(goal) if goal.without_rare_values) {
            family.audit_costs(*of, &argument.form, &claims, point)?;
        }
    }
    Ok(())
}

/// A witness on rows takes λ from the text itself, and a sequence from the product form.
pub(super) fn audit_witness(family: &Family, witness: &Witness) -> Result<(), Diagnostic> {
    let Witness::Sequence(sequence) = witness else {
        return Ok(());
    };
    let point = witness.point();
    family.audit(
        Coefficient::Moments,
        sequence.form(),
        &[],
        &[],
        (point, point),
    )
}

pub(super) fn audit_test(family: &Family, test: &Separates) -> Result<(), Diagnostic> {
    let (point, shape) = (&test.test().point, std::slice::from_ref(test.shape()));
    family.audit(
        Coefficient::Planted,
        test.form(),
        &[],
        shape,
        (point, point),
    )
}
