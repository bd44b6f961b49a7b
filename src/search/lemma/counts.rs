//! Chooses the classes and facts for a proof by counting, and the way to add them up.

use crate::kernel::arithmetic::Cases;
use crate::kernel::counting::CountingError;
use crate::kernel::lemma::{Context, Counts, Predicates, Quantity, Rule, Step, Values};
use crate::number::{Constraint, NumberError, Polynomial, Symbol};
use crate::search::arithmetic::{Regime, linear_proof, prove_for_whole};
use crate::search::counting::tally;
use indexmap::IndexMap;
use itertools::Itertools;

/// The most splits on counts, one within another.
const MAX_SPLITS: usize = 4;

/// Facts that tell more classes apart are brought in only while the system has no more constraints than this.
const MAX_WIDENED: usize = 300;

/// Unless the claim calls for them, splits and products are tried on no more constraints than this.
const MAX_SEARCHED: usize = 150;

/// The search for a proof that one literal of a branch is false.
pub(super) struct Search<'a> {
    pub context: Context<'a>,
    pub literal: usize,
    pub case: &'a Regime,
    /// Whether it may fail for want of the sign of a polynomial in the parameters.
    pub may_ask: bool,
}

/// A step if one was found, or else perhaps the polynomial on whose sign to split.
type Attempt = Result<Option<Step>, Polynomial>;

impl Search<'_> {
    /// Tries the facts that need no further classes; then those that do, together or else each by
    /// itself; and last those that multiply counts.
    pub(super) fn contradict(&self, goes_on: &dyn Fn() -> bool) -> Attempt {
        let Some(first) = self.counts(0, false, false) else {
            return Ok(None);
        };
        let (is_plain, all) = (self.is_plain(), &first.constraints);
        let unweighed = self.unweighed(&first);
        let sum = |system: &Vec<_>| self.sum(&first, system.clone(), 0);
        let mut step = is_plain.then(|| sum(&unweighed)).flatten();
        if step.is_none() && !(is_plain && unweighed == *all) {
            let mut systems = [&unweighed, all].into_iter().unique().skip(is_plain.into());
            step = self.tally(&first)?.or_else(|| systems.find_map(sum));
        }
        if step.is_some() || all.len() > MAX_WIDENED {
            return Ok(step);
        }
        let is_called_for = self.asks_parity() || self.literals().any(|own| self.multiplies(own));
        for counts in self.wider_counts().take_while(|_| goes_on()) {
            let system = self.unweighed(&counts);
            let tallied = if is_plain { None } else { self.tally(&counts)? };
            let step = tallied.or_else(|| match is_called_for || system.len() <= MAX_SEARCHED {
                true => self.sum(&counts, system, if is_plain { MAX_SPLITS } else { 0 }),
                false => linear_proof(&counts.goal, &system)
                    .map(|proof| Step::Counts(counts.proof(Cases::Case(proof)))),
            });
            if step.is_some() {
                return Ok(step);
            }
        }
        Ok(None)
    }

    fn wider_counts(&self) -> impl Iterator<Item = Counts> {
        let (statement, branch, kept) = (self.context.statement, self.context.branch, self.kept());
        let mut by_ground = IndexMap::<_, Predicates>::new();
        let mut facts = branch.facts.iter().map(|fact| &statement.facts[*fact]);
        for (fact, ground) in facts.clone() {
            let more = statement.predicates_in(fact) & !kept;
            if more != 0 {
                *by_ground.entry(ground).or_default() |= more;
            }
        }
        let widened = |more| {
            let counts = self.counts(more, false, true);
            counts.filter(|own| own.constraints.len() <= MAX_WIDENED)
        };
        let is_odd = |rule: &Rule| matches!(rule, Rule::Each(.., Values::Odd));
        let narrow = (self.asks_parity() || statement.rules.iter().any(is_odd)).then_some(0);
        let together = widened(by_ground.values().fold(0, |all, own| all | own));
        let apart = (together.is_none()).then(|| [0].into_iter().chain(by_ground.into_values()));
        let products = self.is_plain() && facts.any(|(fact, _)| self.multiplies(fact));
        itertools::chain!(
            narrow.into_iter().filter_map(widened),
            together,
            apart.into_iter().flatten().unique().filter_map(widened),
            std::iter::once_with(move || products.then(|| self.counts(0, true, false))?).flatten(),
        )
    }

    /// With the facts that need no predicates but the branch's own and `more`.
    fn counts(&self, more: Predicates, products: bool, parity: bool) -> Option<Counts> {
        let (statement, kept) = (self.context.statement, self.kept() | more);
        let is_components = |own: &Quantity| matches!(own, Quantity::Components { .. });
        let components = parity || self.literals().any(|own| self.has(own, is_components));
        // Every fact that is not needed makes a search among products larger.
        let facts = self.context.branch.facts.iter().copied().filter(|fact| {
            let fact = &statement.facts[*fact].0;
            (components || !self.has(fact, is_components))
                && (products || !self.multiplies(fact))
                && statement.predicates_in(fact) & !kept == 0
        });
        Counts::new(self.context, self.literal, &facts.collect_vec(), parity).ok()
    }

    /// The search of `check`, which finds multipliers that depend on the parameters.
    fn tally(&self, counts: &Counts) -> Attempt {
        let Ok(mut claim) = counts.claim() else {
            return Ok(None);
        };
        claim.facts.sort_by_key(|own| self.weighs(&own.constraint));
        let may_ask = self.may_ask && !self.is_plain();
        match tally(&claim, self.case) {
            Ok(found) if found.open.is_empty() => Ok(Some(Step::Tally(counts.proof(found.proof)))),
            Err(CountingError::Number(NumberError::Open(on))) if may_ask => Err(on),
            _ => Ok(None),
        }
    }

    /// The arithmetic prover, which also multiplies facts, and rounds.
    fn sum(&self, counts: &Counts, system: Vec<Constraint>, depth: usize) -> Option<Step> {
        let first = Symbol(self.context.statement.parameters);
        let cases = prove_for_whole(&counts.goal, system, first, depth)?;
        Some(Step::Counts(counts.proof(cases)))
    }

    /// Each constraint that weighs counts by parameters multiplies the cases of a sum that is
    /// written out, and few proofs need any but the literals.
    fn unweighed(&self, counts: &Counts) -> Vec<Constraint> {
        let mut constraints = counts.constraints.clone();
        let facts = constraints[self.literals().len()..].iter_mut();
        for fact in facts.filter(|fact| self.weighs(fact)) {
            *fact = Constraint::BLANK;
        }
        constraints
    }

    fn literals(&self) -> std::slice::Iter<'_, Constraint> {
        self.context.branch.literals.iter()
    }

    /// The predicates by which every system tells classes apart.
    fn kept(&self) -> Predicates {
        let statement = self.context.statement;
        let own = self.literals().map(|own| statement.predicates_in(own));
        let counted = self.context.branch.counted | statement.types();
        statement.kept(own.fold(counted, |all, own| all | own))
    }

    fn is_plain(&self) -> bool {
        !self.literals().any(|own| self.weighs(own))
    }

    fn asks_parity(&self) -> bool {
        self.literals()
            .any(|own| self.has(own, |own| matches!(own, Quantity::Half(_))))
    }

    fn has(&self, constraint: &Constraint, test: fn(&Quantity) -> bool) -> bool {
        let mut symbols = constraint.polynomial.symbols().into_iter();
        symbols.any(|own| self.context.statement.quantity(own).is_some_and(test))
    }

    /// For each term, how many of its factors are counts, and how many are not.
    fn factors(&self, constraint: &Constraint) -> impl Iterator<Item = (usize, usize)> {
        let first = self.context.statement.parameters;
        constraint.polynomial.terms().iter().map(move |(term, _)| {
            let others = term.symbols().partition_point(|own| own.0 < first);
            (term.degree() - others, others)
        })
    }

    fn multiplies(&self, constraint: &Constraint) -> bool {
        self.factors(constraint).any(|(counts, _)| counts > 1)
    }

    fn weighs(&self, constraint: &Constraint) -> bool {
        self.factors(constraint)
            .any(|(counts, others)| counts > 0 && others > 0)
    }
}
