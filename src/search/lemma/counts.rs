//! Chooses the classes and facts for a proof by counting, which the counting search then adds up.

use crate::kernel::arithmetic::Cases;
use crate::kernel::counting::CountingError;
use crate::kernel::lemma::{
    Branch, CountProof, Counts, Predicates, Quantity, Rule, Statement, Step, Values,
};
use crate::number::{Constraint, NumberError, Polynomial, Symbol};
use crate::search::arithmetic::{Regime, linear_proof};
use crate::search::counting::{sum_of_facts, tally};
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
    pub statement: &'a Statement,
    pub branch: &'a Branch,
    pub literal: usize,
    pub case: &'a Regime,
    /// Whether it may fail for want of the sign of a polynomial in the parameters.
    pub may_ask: bool,
}

/// Some of a branch's facts, and the system that they give.
struct Draft {
    facts: Vec<usize>,
    parity: bool,
    counts: Counts,
}

/// A step if one was found, or else perhaps the polynomial on whose sign to split.
type Attempt = Result<Option<Step>, Polynomial>;

impl Search<'_> {
    /// Tries the facts that need no further classes; then those that do, together or else each by
    /// itself; and last those that multiply counts.
    pub(super) fn contradict(&self, goes_on: &dyn Fn() -> bool) -> Attempt {
        let Some(first) = self.draft(0, false, false) else {
            return Ok(None);
        };
        let (is_plain, all) = (self.is_plain(), &first.counts.constraints);
        let unweighed = self.unweighed(&first);
        let mut step = is_plain
            .then(|| self.sum(&first, unweighed.clone(), 0))
            .flatten();
        if step.is_none() && !(is_plain && unweighed == *all) {
            let mut systems = [&unweighed, all].into_iter().unique().skip(is_plain.into());
            let sum = || systems.find_map(|system| self.sum(&first, system.clone(), 0));
            step = self.tally(&first)?.or_else(sum);
        }
        if step.is_some() || all.len() > MAX_WIDENED {
            return Ok(step);
        }
        let is_called_for = self.asks_parity() || self.literals().any(|own| self.multiplies(own));
        for draft in self.wider_drafts().take_while(|_| goes_on()) {
            let system = self.unweighed(&draft);
            let tallied = if is_plain { None } else { self.tally(&draft)? };
            let step = tallied.or_else(|| match is_called_for || system.len() <= MAX_SEARCHED {
                true => self.sum(&draft, system, if is_plain { MAX_SPLITS } else { 0 }),
                false => linear_proof(&draft.counts.goal, &system)
                    .map(|proof| Step::Counts(self.proof(&draft, Cases::Case(proof)))),
            });
            if step.is_some() {
                return Ok(step);
            }
        }
        Ok(None)
    }

    fn wider_drafts(&self) -> impl Iterator<Item = Draft> {
        let (statement, kept) = (self.statement, self.kept());
        let mut by_ground = IndexMap::<_, Predicates>::new();
        let facts = self.branch.facts.iter().map(|fact| &statement.facts[*fact]);
        for (fact, ground) in facts.clone() {
            let more = statement.predicates_in(fact) & !kept;
            if more != 0 {
                *by_ground.entry(ground).or_default() |= more;
            }
        }
        let widened = |more| {
            let draft = self.draft(more, false, true);
            draft.filter(|own| own.counts.constraints.len() <= MAX_WIDENED)
        };
        let is_odd = |rule: &Rule| matches!(rule, Rule::Each(.., Values::Odd));
        let narrow = (self.asks_parity() || statement.rules.iter().any(is_odd)).then_some(0);
        let together = widened(by_ground.values().fold(0, |all, own| all | own));
        let apart = together
            .is_none()
            .then(|| [0].into_iter().chain(by_ground.into_values()));
        let has_products = self.is_plain() && { facts }.any(|(fact, _)| self.multiplies(fact));
        itertools::chain!(
            narrow.into_iter().filter_map(widened),
            together,
            apart.into_iter().flatten().unique().filter_map(widened),
            has_products
                .then_some(0)
                .into_iter()
                .filter_map(|more| self.draft(more, true, false)),
        )
    }

    /// With the facts that need no predicates but the branch's own and `more`.
    fn draft(&self, more: Predicates, products: bool, parity: bool) -> Option<Draft> {
        let (statement, kept) = (self.statement, self.kept() | more);
        let is_components = |own: &Quantity| matches!(own, Quantity::Components { .. });
        let components = parity || self.literals().any(|own| self.has(own, is_components));
        // Every fact that is not needed makes a search among products larger.
        let is_wanted = |fact: &usize| {
            let fact = &statement.facts[*fact].0;
            (components || !self.has(fact, is_components))
                && (products || !self.multiplies(fact))
                && statement.predicates_in(fact) & !kept == 0
        };
        let proof = CountProof {
            literal: self.literal,
            facts: self
                .branch
                .facts
                .iter()
                .copied()
                .filter(is_wanted)
                .collect(),
            parity,
            cases: Cases::Case(()),
        };
        let counts = Counts::new(statement, self.branch, &proof, self.case.facts(), self.case);
        Some(Draft {
            counts: counts.ok()?,
            facts: proof.facts,
            parity,
        })
    }

    /// The search of `check`, which finds multipliers that depend on the parameters.
    fn tally(&self, draft: &Draft) -> Attempt {
        let Ok(mut claim) = draft.counts.claim() else {
            return Ok(None);
        };
        claim
            .facts
            .sort_by_key(|fact| self.weighs(&fact.constraint));
        match tally(&claim, self.case) {
            Ok(found) if found.open.is_empty() => {
                Ok(Some(Step::Tally(self.proof(draft, found.proof))))
            }
            Err(CountingError::Number(NumberError::Open(on)))
                if self.may_ask && !self.is_plain() =>
            {
                Err(on)
            }
            _ => Ok(None),
        }
    }

    fn sum(&self, draft: &Draft, system: Vec<Constraint>, depth: usize) -> Option<Step> {
        let first = Symbol(self.statement.parameters);
        let cases = sum_of_facts(&draft.counts.goal, system, first, depth)?;
        Some(Step::Counts(self.proof(draft, cases)))
    }

    fn proof<T>(&self, draft: &Draft, cases: Cases<T>) -> CountProof<T> {
        CountProof {
            literal: self.literal,
            facts: draft.facts.clone(),
            parity: draft.parity,
            cases,
        }
    }

    /// Each constraint that weighs counts by parameters multiplies the cases of a sum that is
    /// written out, and few proofs need any but the literals.
    fn unweighed(&self, draft: &Draft) -> Vec<Constraint> {
        let mut constraints = draft.counts.constraints.clone();
        let facts = constraints[self.branch.literals.len()..].iter_mut();
        for fact in facts.filter(|fact| self.weighs(fact)) {
            *fact = Constraint::non_negative(Polynomial::ZERO);
        }
        constraints
    }

    fn literals(&self) -> impl Iterator<Item = &Constraint> {
        self.branch.literals.iter()
    }

    /// The predicates by which every draft tells classes apart.
    fn kept(&self) -> Predicates {
        let own = self.literals().map(|own| self.statement.predicates_in(own));
        let counted = self.branch.counted | self.statement.types();
        self.statement.kept(own.fold(counted, |all, own| all | own))
    }

    fn is_plain(&self) -> bool {
        !self.literals().any(|own| self.weighs(own))
    }

    fn asks_parity(&self) -> bool {
        self.literals()
            .any(|own| self.has(own, |own| matches!(own, Quantity::Half(_))))
    }

    fn has(&self, constraint: &Constraint, test: fn(&Quantity) -> bool) -> bool {
        let symbols = constraint.polynomial.symbols().into_iter();
        symbols
            .filter_map(|own| self.statement.quantity(own))
            .any(test)
    }

    /// For each term, how many of its factors are counts, and how many are not.
    fn factors(&self, constraint: &Constraint) -> impl Iterator<Item = (usize, usize)> {
        constraint.polynomial.terms().iter().map(|(product, _)| {
            let others = product
                .symbols()
                .partition_point(|own| own.0 < self.statement.parameters);
            (product.degree() - others, others)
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
