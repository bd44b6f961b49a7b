//! Finds the tally that proves a claim about counts, or the directions in which the claim fails. It
//! serves `check`, `region` and lemmas alike.
//!
//! It knows no fact by name. It eliminates the multipliers of the facts that it has so far, looks
//! at the counts behind each obligation that stays open, and brings in a fact that they break. If
//! they break none, but no small component has them, it splits on a count.

mod elimination;

use super::arithmetic::{Regime, linear_proof};
use super::split::{Turn, by_count, split};
use crate::kernel::arithmetic::{Cases, Proof};
use crate::kernel::counting::{Claim, Count, CountingError, Counts, Fact, Part, Sort, Step, Tally};
use crate::number::{Constraint, Order, Polynomial, Rational, Relation, Symbol};
use elimination::eliminate;
use itertools::{Itertools, chain};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;
use std::sync::Arc;

/// The most splits on counts for one claim.
const MAX_SPLITS: usize = 120;

/// Counts that meet the facts, and the comparison that their exponent needs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Ray {
    pub needs: Constraint,
    /// Up to a common factor.
    pub counts: Vec<(Count, Polynomial)>,
}

/// The claim holds just where the rays' comparisons do. With no ray, `proof` proves it.
#[derive(Clone, Debug)]
pub(crate) struct Tallied {
    pub proof: Cases<Tally>,
    pub open: Vec<Ray>,
}

pub(crate) fn tally<P>(claim: &Claim<P>, regime: &Regime) -> Result<Tallied, CountingError> {
    let mut search = Search {
        claim,
        regime,
        open: Vec::new(),
        splits: 0,
    };
    let proof = split(&Case::default(), &mut |case| search.work(case))?;
    let open = search.open;
    Ok(Tallied { proof, open })
}

/// The tally that goes on from `start` with no other fact.
pub(crate) fn complete(
    claim: &Claim,
    regime: &Regime,
    start: Tally,
) -> Result<Tallied, CountingError> {
    let (tally, open) = eliminate(claim, &claim.facts_when(&[])?, start, regime)?;
    let proof = Cases::Case(tally);
    Ok(Tallied { proof, open })
}

/// What is known of the counts in one case, and the facts that a wider one has brought in.
type Case = (Vec<Constraint>, Tally);

struct Search<'a, P> {
    claim: &'a Claim<P>,
    regime: &'a Regime,
    open: Vec<Ray>,
    splits: usize,
}

impl Ray {
    pub(crate) fn count(&self, count: Count) -> Option<&Polynomial> {
        let own = self.counts.iter().find(|(own, _)| *own == count);
        own.map(|(_, amount)| amount)
    }

    fn amounts(&self, counts: &Counts) -> impl Iterator<Item = (Symbol, &Polynomial)> {
        (self.counts.iter()).filter_map(|(count, amount)| Some((counts.symbol(*count)?, amount)))
    }
}

impl<P> Search<'_, P> {
    fn work(&mut self, (when, start): &Case) -> Result<Turn<Case, Tally>, CountingError> {
        let mut start = start.clone();
        let known = self.claim.facts_when(when)?;
        let (tally, open) = loop {
            let (tally, open) = eliminate(self.claim, &known, start.clone(), self.regime)?;
            let is_spare = |fact: &&Arc<Fact>| !start.facts.contains(&fact.name);
            let spare = known.iter().filter(is_spare).collect_vec();
            let broken = open.iter().filter_map(|ray| {
                let amounts = ray.amounts(&self.claim.counts).collect();
                spare.iter().find(|fact| self.breaks(&amounts, fact))
            });
            let broken = broken.unique_by(|fact| Arc::as_ptr(fact)).collect_vec();
            if broken.is_empty() {
                break (tally, open);
            }
            for fact in broken {
                // B weighs one boundary alone, and a quarter of a fact that compares the two spreads
                // that evenly. Eliminating its multiplier would multiply the weights with the costs.
                let quarter = Step::Set(start.facts.len() as u32, Rational::new(1, 4).into());
                start.steps.extend(fact.weighs.then_some(quarter));
                start.facts.push(fact.name.clone());
            }
        };
        let Some(on) = self.split(when, &open) else {
            self.open.extend(open);
            return Ok(Turn::Done(tally));
        };
        self.splits += 1;
        // Small components come first, since their rays often imply those of larger ones.
        Ok(by_count(-on, |side| {
            ([when, &[side][..]].concat(), start.clone())
        }))
    }

    fn breaks(&self, amounts: &FxHashMap<Symbol, &Polynomial>, fact: &Fact) -> bool {
        // The symbols of the counts come last, and the fact is linear in them.
        let (polynomial, relation) = (&fact.constraint.polynomial, fact.constraint.relation);
        let terms = polynomial.terms().iter().filter_map(|(product, times)| {
            let symbol = *product.symbols().last()?;
            let amount = *amounts.get(&symbol)?;
            Some(Polynomial::term(product.without(symbol)?, times.clone()) * amount)
        });
        !self.regime.implies(&Constraint::new(terms.sum(), relation))
    }

    /// What to split on, if an open ray is no small component's and does not follow from the others.
    fn split(&self, when: &[Constraint], open: &[Ray]) -> Option<Polynomial> {
        if self.claim.counts.part != Part::Floating || self.splits >= MAX_SPLITS || open.is_empty()
        {
            return None;
        }
        let counts = &self.claim.counts;
        let sorts = counts.classes().map(|class| class.sort).dedup();
        let sorts = sorts.sorted_by_key(|sort| matches!(sort, Sort::Vertex(..)));
        let totals = sorts.map(|sort| (sort, counts.members(|own| own == sort)));
        let totals = totals.collect_vec();
        let facts = self.claim.facts.iter().map(|fact| &fact.constraint);
        let products = facts.filter(|fact| counts.degree(&fact.polynomial) > 1);
        let products = products
            .map(|fact| (fact, fact.polynomial.symbols()))
            .collect_vec();
        let (mut real, mut unreal) = (Vec::new(), Vec::new());
        for ray in open {
            match self.exclude(when, ray, &totals, &products) {
                Some(on) => unreal.push((ray, on)),
                None => real.push(ray),
            }
        }
        let real = real.into_iter().chain(&self.open).map(|ray| &ray.needs);
        // A comparison that never holds would imply all the others, which are still worth knowing.
        let real = real.filter(|needs| needs.truth().is_none());
        let known = chain(self.regime.facts(), real).cloned().collect_vec();
        let mut unreal = unreal.into_iter();
        unreal.find_map(|(ray, on)| match linear_proof(&ray.needs, &known) {
            Some(Proof::Combination(_)) => None,
            _ => Some(on),
        })
    }

    /// A split that leaves out the counts of a ray, if one component cannot have them: a number of
    /// edges or vertices is a fraction, or they break a fact that is not linear.
    fn exclude(
        &self,
        when: &[Constraint],
        ray: &Ray,
        totals: &[(Sort, Polynomial)],
        products: &[(&Constraint, BTreeSet<Symbol>)],
    ) -> Option<Polynomial> {
        let counts = &self.claim.counts;
        let components = ray.count(Count::Components)?.as_rational()?;
        let mut amounts = FxHashMap::default();
        for (symbol, amount) in ray.amounts(counts) {
            match amount.as_rational() {
                Some(amount) => drop(amounts.insert(symbol, amount / &components)),
                None if counts.count(symbol) == Some(Count::Exponent) => {}
                None => return None,
            }
        }
        let value = |symbol: Symbol| amounts.get(&symbol).cloned().unwrap_or_default();
        let is_split = |total: &Polynomial, relation: Option<Relation>| {
            when.iter().any(|side| {
                relation.is_none_or(|own| own == side.relation)
                    && side.polynomial.symbols() == total.symbols()
            })
        };
        // A product over many types has thousands of terms, and a ray has the counts of few.
        let occurs = |own: &Symbol| amounts.contains_key(own) || counts.count(*own).is_none();
        let broken = products.iter().find(|(fact, _)| {
            let terms = fact.polynomial.terms().iter();
            let terms = terms.filter(|(product, _)| product.symbols().iter().all(occurs));
            Polynomial::from_iter(terms.cloned())
                .substitute(|own| counts.count(own).map(|_| value(own).into()))
                .as_rational()
                .is_some_and(|number| !fact.relation.allows(number.sign()))
        });
        let total = if let Some((_, symbols)) = broken {
            let own = (totals.iter()).filter(|(_, total)| !total.symbols().is_disjoint(symbols));
            let (edges, vertices): (Vec<_>, Vec<_>) =
                own.partition(|(sort, _)| matches!(sort, Sort::Edge(_)));
            // Knowing one kind of edge that is there keeps the other kinds out of the cases.
            if let Some((_, total)) = edges.iter().find(|(_, total)| !is_split(total, None)) {
                return Some(total.clone());
            }
            let vertices = vertices.into_iter().map(|(_, total)| total);
            let free = vertices.filter(|total| !is_split(total, Some(Relation::Zero)));
            free.min_by_key(|total| total.evaluate(value))?
        } else {
            let mut totals = totals.iter().map(|(_, total)| total);
            totals.find(|total| !total.evaluate(value).is_integer())?
        };
        Some(total - Polynomial::from(total.evaluate(value).ceil()))
    }
}
