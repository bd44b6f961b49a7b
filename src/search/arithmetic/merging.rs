//! Case distinctions as an author would state them.

use super::redundancy::{follows, irredundant};
use super::{MayBeOpen, Regime, prove_empty};
use crate::kernel::arithmetic::Case;
use crate::number::{Constraint, Relation};
use itertools::{Itertools, chain};
use rustc_hash::FxHashMap;

/// Merges many lists of cases of one regime. Lists often split alike, so each way to merge them is
/// found once.
pub(crate) struct Merger<'a> {
    regime: &'a Regime,
    plans: FxHashMap<Vec<Case<usize>>, Vec<Case<usize>>>,
}

impl<'a> Merger<'a> {
    pub(crate) fn new(regime: &'a Regime) -> Self {
        let plans = FxHashMap::default();
        Self { regime, plans }
    }

    /// See [`Regime::merged_cases`].
    pub(crate) fn cases<T: PartialEq, E: MayBeOpen>(
        &mut self,
        evaluate: impl FnMut(&Regime) -> Result<T, E>,
    ) -> Result<Vec<Case<T>>, E> {
        let cases = self.regime.cases(evaluate)?;
        let plan = self.plans.entry(outline(&cases));
        let plan = plan.or_insert_with_key(|outline| self.regime.merging(outline));
        Ok(follow(plan, cases))
    }
}

impl Regime {
    /// As [`Regime::cases`], but cases with equal results are one wherever a list of comparisons
    /// describes their union, and no list holds a comparison that the rest imply.
    pub(crate) fn merged_cases<T: PartialEq, E: MayBeOpen>(
        &self,
        evaluate: impl FnMut(&Regime) -> Result<T, E>,
    ) -> Result<Vec<Case<T>>, E> {
        Merger::new(self).cases(evaluate)
    }

    /// The merged cases, each with the position of a case that has its result.
    fn merging(&self, cases: &[Case<usize>]) -> Vec<Case<usize>> {
        let mut merged = Vec::new();
        for first in cases.iter().map(|case| case.1).unique() {
            let (own, others): (Vec<_>, Vec<_>) =
                (0..cases.len()).partition(|own| cases[*own].1 == first);
            let when = |&own: &usize| &cases[own].0[..];
            let hull = (own.len() > 1).then(|| self.hull(&own.iter().map(when).collect_vec()));
            let excludes_others = |hull: &Vec<Constraint>| {
                let mut others = others.iter().map(when);
                others.all(|when| prove_empty(&[self.facts(), hull, when].concat()).is_some())
            };
            match hull.filter(excludes_others) {
                Some(hull) => merged.push((hull, first)),
                None => merged.extend(own.into_iter().map(|own| (cases[own].0.clone(), own))),
            }
        }
        let shortened = |(when, own)| (irredundant(self.facts(), when), own);
        merged.into_iter().map(shortened).collect()
    }

    /// Those comparisons of the cases, as they are or weakened, that hold in every one of them.
    fn hull(&self, cases: &[&[Constraint]]) -> Vec<Constraint> {
        let weakenings = |constraint: &Constraint| {
            let polynomial = &constraint.polynomial;
            let turned = (constraint.relation == Relation::Zero).then(|| -polynomial);
            let weak = chain(turned, [polynomial.clone()]).map(Constraint::non_negative);
            chain([constraint.clone()], weak)
        };
        let holds = |goal: &Constraint| {
            (cases.iter()).all(|when| follows(goal, &[self.facts(), when].concat()))
        };
        let candidates = cases.iter().copied().flatten().flat_map(weakenings);
        candidates.unique().filter(holds).collect()
    }
}

/// The cases, each with the position of the first that has an equal result.
fn outline<T: PartialEq>(cases: &[Case<T>]) -> Vec<Case<usize>> {
    let first = |value: &T| cases.iter().take_while(|case| case.1 != *value).count();
    cases
        .iter()
        .map(|(when, value)| (when.clone(), first(value)))
        .collect()
}

fn follow<T>(plan: &[Case<usize>], cases: Vec<Case<T>>) -> Vec<Case<T>> {
    let mut values = cases.into_iter().map(|case| Some(case.1)).collect_vec();
    plan.iter()
        .filter_map(|(when, i)| Some((when.clone(), values[*i].take()?)))
        .collect()
}
