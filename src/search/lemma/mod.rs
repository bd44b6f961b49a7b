//! Looks for a proof of a lemma at every size.

mod colouring;
mod cuts;

use super::arithmetic::{self, MayBeOpen, Regime};
use crate::kernel::arithmetic::Signs;
use crate::kernel::lemma::{
    Branch, Certificate, Counting, Factors, LemmaError, Logarithms, Reading, Statement, Step,
};
use crate::number::{Constraint, Polynomial};
use itertools::Itertools;

/// How many of a branch's last literals, and of its claim's, a proof may aim at.
const LITERALS_TRIED: usize = 3;

/// A certificate for [`Proved::check`](crate::kernel::lemma::Proved::check), if one is found.
pub fn prove(statement: Statement) -> Option<Certificate> {
    prove_while(statement, &|| true)
}

/// The same, giving up when `goes_on` is false. It is asked before each branch of each case.
pub fn prove_while(statement: Statement, goes_on: &dyn Fn() -> bool) -> Option<Certificate> {
    let readings: &[_] = match statement.factors() {
        Factors::Absent => &[Logarithms::Limits],
        _ if statement.names_a_size() => &[Logarithms::Exact, Logarithms::Limits],
        _ => &[Logarithms::Limits, Logarithms::Exact],
    };
    readings.iter().find_map(|&logarithms| {
        let regime = Regime::new(logarithms.assumed(statement.family)).ok()?;
        let cases = regime.case_tree(|case| prove_case(statement, logarithms, case, goes_on));
        Some(Certificate {
            logarithms,
            cases: cases.ok()?,
        })
    })
}

enum Failure {
    Open(Polynomial),
    NotFound,
}

impl MayBeOpen for Failure {
    fn open(&self) -> Option<&Polynomial> {
        match self {
            Self::Open(polynomial) => Some(polynomial),
            Self::NotFound => None,
        }
    }
}

impl From<LemmaError> for Failure {
    fn from(error: LemmaError) -> Self {
        match error {
            LemmaError::Open(polynomial) => Self::Open(polynomial),
            _ => Self::NotFound,
        }
    }
}

fn prove_case(
    statement: Statement,
    logarithms: Logarithms,
    case: &Regime,
    goes_on: &dyn Fn() -> bool,
) -> Result<(Signs, Vec<Step>), Failure> {
    let (steps, signs) = case.record(|order| {
        let reading = Reading::new(statement, logarithms, order)?;
        let steps = reading
            .branches
            .iter()
            .map(|branch| goes_on().then(|| step(&reading, branch, case))?);
        let steps = steps.collect::<Option<Vec<_>>>().ok_or(Failure::NotFound)?;
        // Checking here records the signs that the kernel will ask for.
        reading.check(&steps, case.facts(), order)?;
        Ok::<_, Failure>(steps)
    });
    Ok((signs, steps?))
}

fn step(reading: &Reading, branch: &Branch, case: &Regime) -> Option<Step> {
    let last = |end: usize| {
        (0..end.min(branch.literals.len()))
            .rev()
            .take(LITERALS_TRIED)
    };
    let mut literals = last(usize::MAX).chain(last(branch.claimed)).unique();
    let by_cuts = literals
        .clone()
        .find_map(|literal| cuts::contradict(reading, branch, literal, case));
    by_cuts.map(Step::Cuts).or_else(|| {
        // The arithmetic sees all literals at once, so one aim is as good as another.
        let literal = literals.next()?;
        let (goal, facts) = Counting::new(reading, branch, case.facts(), case)
            .ok()?
            .split(literal)?;
        let simpler = without_weights(reading, branch, &facts);
        let proof = [&simpler, &facts]
            .into_iter()
            .dedup()
            .find_map(|facts| arithmetic::prove(&goal, facts))?;
        Some(Step::Counts { literal, proof })
    })
}

/// The facts with those that weigh counts by parameters blanked out, but for the literals. Few
/// proofs need them, and each multiplies the cases that the arithmetic goes through.
fn without_weights(reading: &Reading, branch: &Branch, facts: &[Constraint]) -> Vec<Constraint> {
    let first_count = reading.statement.scope().symbols().unused();
    let weighs = |fact: &Constraint| {
        fact.polynomial.degree() > 1 && fact.polynomial.symbols().last() >= Some(&first_count)
    };
    let kept = |(position, fact): (usize, &Constraint)| match position >= branch.literals.len()
        && weighs(fact)
    {
        true => Constraint::non_negative(Polynomial::ZERO),
        false => fact.clone(),
    };
    facts.iter().enumerate().map(kept).collect()
}
