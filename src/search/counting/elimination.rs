//! Eliminates the multipliers of some facts, and drops what is redundant on the way.

use super::Ray;
use crate::kernel::arithmetic::Proof;
use crate::kernel::counting::{Claim, Cost, Count, CountingError, Fact, Obligations, Step, Tally};
use crate::number::{Constraint, Order, Polynomial, Rational, Symbol};
use crate::search::arithmetic::{Regime, linear_proof};
use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::rc::Rc;
use std::sync::Arc;

/// The multipliers in one obligation, each with what is known of its coefficient.
type Held = SmallVec<[(Symbol, bool, bool); 6]>;

/// An obligation is compared with sums of others only while they are no more than this.
const MAX_COMPARED: usize = 96;

/// The costs that an obligation adds up.
enum Origin {
    /// One of the first obligations, by position. Those after the costs add up none.
    First(usize),
    Sum(Vec<(Rc<Origin>, Polynomial)>),
}

struct Elimination<'a> {
    regime: &'a Regime,
    obligations: Obligations,
    origins: Vec<Rc<Origin>>,
    steps: Vec<Step>,
    open: Vec<(Constraint, Rc<Origin>)>,
}

/// Goes on from `start`, whose facts are among `known`. The tally is a proof if no ray is open.
pub(super) fn eliminate<P>(
    claim: &Claim<P>,
    known: &[Arc<Fact>],
    start: Tally,
    regime: &Regime,
) -> Result<(Tally, Vec<Ray>), CountingError> {
    let mut obligations = claim.obligations(&Fact::named(known, &start.facts)?);
    for step in &start.steps {
        obligations.apply(step, regime)?;
    }
    let origins = (0..obligations.lines.len()).map(Origin::First);
    let mut state = Elimination {
        origins: origins.map(Rc::new).collect(),
        steps: start.steps,
        open: Vec::new(),
        obligations,
        regime,
    };
    state.prune(0);
    while let Some(position) = state.cheapest() {
        let sources = state.obligations.eliminate(position, regime)?;
        state.steps.push(Step::Eliminate(position));
        let kept = sources.iter().take_while(|own| own.len() == 1).count();
        let part = |(line, times): (usize, _)| (state.origins[line].clone(), times);
        let origins = sources.into_iter().map(|source| match &source[..] {
            [(only, _)] => state.origins[*only].clone(),
            _ => Rc::new(Origin::Sum(source.into_iter().map(part).collect())),
        });
        state.origins = origins.collect();
        state.prune(kept);
    }
    // An obligation is kept if its multiplier's coefficient is 0 in this regime, and may have no other.
    state.prune(0);
    let open = state.open.into_iter();
    let open = open.unique_by(|(needs, _)| (needs.polynomial.normalised(), needs.relation));
    let rays = open.map(|(needs, origin)| {
        let mut counts = IndexMap::new();
        origin.add_to(&mut counts, &claim.costs, &1.into());
        let counts = counts.into_iter().collect();
        Ray { needs, counts }
    });
    let (facts, steps) = (start.facts, state.steps);
    Ok((Tally { facts, steps }, rays.collect()))
}

impl Origin {
    fn add_to(&self, counts: &mut IndexMap<Count, Polynomial>, costs: &[Cost], times: &Polynomial) {
        match self {
            Self::First(place) => {
                let Some(cost) = costs.get(*place) else {
                    return;
                };
                *counts.entry(cost.count).or_default() += times;
                *counts.entry(Count::Exponent).or_default() += times * &cost.exponent;
            }
            Self::Sum(parts) => parts
                .iter()
                .for_each(|(part, own)| part.add_to(counts, costs, &(own * times))),
        }
    }
}

impl Elimination<'_> {
    /// The terms of a line that hold a multiplier, which is their last symbol: it, whether the
    /// term is positive, and whether parameters multiply it.
    fn multipliers(&self, line: &Constraint) -> Held {
        let terms = line.polynomial.terms().iter();
        let terms = terms.filter_map(|(product, times)| {
            let last = *product.symbols().last()?;
            Some((last, times.is_positive(), product.degree() > 1))
        });
        let first = self.obligations.first;
        terms.filter(|(last, ..)| *last >= first).collect()
    }

    /// The multiplier whose elimination adds the fewest obligations. Those with parameters come last.
    fn cheapest(&self) -> Option<u32> {
        let mut uses: IndexMap<Symbol, (bool, [i64; 2])> = IndexMap::new();
        let lines = self.obligations.lines.iter();
        for (symbol, is_lower, has_parameter) in lines.flat_map(|line| self.multipliers(line)) {
            let own = uses.entry(symbol).or_default();
            own.0 |= has_parameter;
            own.1[usize::from(is_lower)] += 1;
        }
        let (symbol, _) = uses
            .iter()
            .min_by_key(|(_, (late, [a, b]))| (*late, a * b - a - b))?;
        Some(symbol.0 - self.obligations.first.0)
    }

    /// Takes out the obligations from `start` on that need no multiplier or follow from others. Of
    /// two that say the same, the earlier stays, and it has the simpler counts.
    fn prune(&mut self, start: usize) {
        let lines = self.obligations.lines.iter();
        let mut held = lines.map(|line| self.multipliers(line)).collect_vec();
        let key = |line: &Constraint| (line.polynomial.normalised(), line.relation);
        let lines = self.obligations.lines.iter().map(key);
        let first: FxHashMap<_, _> = lines.zip(0..held.len()).rev().collect();
        let mut open = Vec::new();
        for place in (start..held.len()).rev() {
            let lines = &self.obligations.lines;
            let line = &lines[place];
            let twin = first[&key(line)];
            let times = line.polynomial.ratio_to(&lines[twin].polynomial);
            let by = match times.filter(|_| twin < place) {
                Some(times) => Some(vec![(twin, times)]),
                None if held[place].is_empty() => self.regime.implies(line).then(Vec::new),
                None => self.sum_of_others(place, &held),
            };
            match by {
                Some(by) => self.steps.push(Step::Drop(place, by)),
                None if held[place].is_empty() => {
                    open.push((line.clone(), self.origins[place].clone()))
                }
                None => continue,
            }
            self.obligations.lines.remove(place);
            self.origins.remove(place);
            held.remove(place);
        }
        self.open.extend(open.into_iter().rev());
    }

    /// Multiples of other obligations, in no other multipliers, that give one with the assumptions.
    fn sum_of_others(&self, place: usize, held: &[Held]) -> Option<Vec<(usize, Rational)>> {
        let (lines, own) = (&self.obligations.lines, &held[place]);
        let fits = |other: &usize| {
            let is_own = |term: &(Symbol, _, _)| own.iter().any(|own| own.0 == term.0);
            *other != place && !held[*other].is_empty() && held[*other].iter().all(is_own)
        };
        let others = (0..lines.len()).filter(fits);
        let others = others.take(MAX_COMPARED + 1).collect_vec();
        let is_covered = |term| others.iter().any(|&other| held[other].contains(term));
        if others.len() > MAX_COMPARED || !own.iter().all(is_covered) {
            return None;
        }
        let facts = others.iter().map(|&other| &lines[other]);
        let facts = facts.chain(self.regime.facts()).cloned().collect_vec();
        let Proof::Combination(terms) = linear_proof(&lines[place], &facts)? else {
            return None;
        };
        let used = terms.iter().filter_map(|term| {
            let other = others.get(*term.facts.first()?)?;
            Some((*other, term.multiplier.as_rational()?))
        });
        Some(used.collect())
    }
}
