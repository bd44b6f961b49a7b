//! The order in which the ways to a proof or a counterexample are tried, cheapest first.

use super::combination::{MAX_WORK, combine, combine_within};
use super::parametric;
use super::point::{Effort, guess};
use super::products::{Allowed, products, singles};
use super::system::{Values, essential, is_linear, linked, mask, parameters, symbols_of};
use crate::kernel::arithmetic::{Proof, Term, absurdity, negation};
use crate::number::{Constraint, Point, Polynomial, Relation};

/// Whether a goal follows from some facts.
#[derive(Clone, Debug)]
pub(crate) enum Answer<P = Point> {
    Proved(Proof),
    /// A point that meets the facts and not the goal.
    Counterexample(P),
    /// From [`decide`], possible only with products of symbols.
    Unknown,
}

/// A proof that `goal` holds wherever all `facts` do.
pub(crate) fn prove(goal: &Constraint, facts: &[Constraint]) -> Option<Proof> {
    attempt(goal, facts, NESTING).proof()
}

/// A proof that only adds up multiples of the facts.
pub(crate) fn linear_proof(goal: &Constraint, facts: &[Constraint]) -> Option<Proof> {
    combine(&singles(&[facts, &[negation(goal)]].concat()), facts.len())
}

/// A proof that no point meets all `facts`.
pub(crate) fn prove_empty(facts: &[Constraint]) -> Option<Proof> {
    prove(&absurdity(), facts)
}

/// Like [`prove`], but tells a false goal from a failed search.
pub(crate) fn decide(goal: &Constraint, facts: &[Constraint]) -> Answer {
    match settle(goal, facts, NESTING) {
        Answer::Proved(proof) => Answer::Proved(proof),
        Answer::Counterexample(values) => Answer::Counterexample(Point::from_iter(values)),
        Answer::Unknown => Answer::Unknown,
    }
}

impl<P> Answer<P> {
    pub(super) fn proof(self) -> Option<Proof> {
        match self {
            Self::Proved(proof) => Some(proof),
            _ => None,
        }
    }
}

/// How often a search by cases may call itself for a claim about its own parameters.
pub(super) const NESTING: usize = 3;

pub(super) fn settle(goal: &Constraint, facts: &[Constraint], nesting: usize) -> Answer<Values> {
    match attempt(goal, facts, nesting) {
        Answer::Unknown if goal.relation != Relation::Zero => {
            guess(&[facts, &[negation(goal)]].concat(), Effort::Thorough)
                .map_or(Answer::Unknown, Answer::Counterexample)
        }
        answer => answer,
    }
}

/// Every way to a proof, without the long search for a counterexample.
fn attempt(goal: &Constraint, facts: &[Constraint], nesting: usize) -> Answer<Values> {
    if goal.relation == Relation::Zero {
        return settle_equality(&goal.polynomial, facts, nesting);
    }
    let system = [facts, &[negation(goal)]].concat();
    if let Some(proof) = plain_proof(&system) {
        return Answer::Proved(proof);
    }
    // It is false, and only some callers want a point that shows it.
    if is_linear(&system) {
        return Answer::Unknown;
    }
    if let Some(values) = guess(&system, Effort::Glance) {
        return Answer::Counterexample(values);
    }
    let relevant = relevant(&system);
    // Once one set of products has been too hard, larger ones will be too.
    let mut work = MAX_WORK;
    let mut graded = |usable, extra| {
        let allowed = Allowed::graded(&relevant, parameters(&relevant), extra);
        let products = (work > 0).then(|| products(&relevant, usable, &allowed))??;
        combine_within(&products, facts.len(), &mut work)
    };
    if let Some(proof) = graded(facts.len(), [0, 0]) {
        return Answer::Proved(proof);
    }
    match parametric::by_cases(goal, facts, nesting) {
        Answer::Unknown => {}
        answer => return answer,
    }
    let mut degrees = [[0, 0], [1, 0], [0, 1], [1, 1], [2, 0]].into_iter();
    degrees
        .find_map(|extra| graded(system.len(), extra))
        .map_or(Answer::Unknown, Answer::Proved)
}

/// A proof with no monomials but the divisors of those in `system`, whose last constraint is the
/// goal's negation. For a linear system it exists whenever the goal follows.
pub(super) fn plain_proof(system: &[Constraint]) -> Option<Proof> {
    let denial = system.len() - 1;
    combine(&singles(system), denial).or_else(|| {
        let relevant = (!is_linear(system)).then(|| relevant(system))?;
        let products = products(&relevant, denial, &Allowed::divisors(&relevant))?;
        combine(&products, denial)
    })
}

/// Masks the facts that have no bearing on the last one.
fn relevant(system: &[Constraint]) -> Vec<Constraint> {
    let system = essential(system);
    let start = system.last().map(symbols_of).unwrap_or_default();
    if start.is_empty() {
        return system;
    }
    let reached = linked(start, system.iter());
    mask(&system, |fact| symbols_of(fact).is_subset(&reached))
}

/// From p ≥ 0 and -p ≥ 0, the sum p² + p·(-p) = 0 contradicts p² > 0.
fn settle_equality(
    polynomial: &Polynomial,
    facts: &[Constraint],
    nesting: usize,
) -> Answer<Values> {
    let next = facts.len();
    let mut halves = Vec::new();
    let mut known = facts.to_vec();
    for claim in [polynomial.clone(), -polynomial].map(Constraint::non_negative) {
        let proof = match settle(&claim, &known, nesting) {
            Answer::Proved(proof) => proof,
            answer => return answer,
        };
        if let Proof::Combination(terms) = &proof
            && terms
                .iter()
                .all(|t| t.facts.iter().any(|&i| known[i].relation == Relation::Zero))
            && halves.is_empty()
        {
            return Answer::Proved(proof);
        }
        known.push(Constraint::BLANK);
        halves.push((claim, proof));
    }
    let terms = [vec![next, next + 1], vec![next + 2]].map(|facts| Term::new(1, facts));
    let have = |then, (claim, proof)| Proof::have(claim, proof, then);
    let last = Proof::Contradiction(terms.into());
    Answer::Proved(halves.into_iter().rfold(last, have))
}
