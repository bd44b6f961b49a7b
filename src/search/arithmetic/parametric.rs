//! Proofs by cases, for systems that are linear once some symbols, the parameters, are fixed.
//!
//! At one point of the parameters a linear program gives a counterexample or multipliers. As
//! formulas in the parameters, those multipliers work wherever they keep their signs. The proof
//! splits on each sign that the facts leave open, and starts afresh on the other side.

use super::combination::{MAX_WORK, conclude, vanishing};
use super::multipliers::solve;
use super::point::{Effort, guess};
use super::products::{Product, singles};
use super::prover::{Answer, plain_proof, settle};
use super::system::{Symbols, Values, linked, mask, parameters, restrict, symbols, symbols_of};
use crate::kernel::arithmetic::{Proof, Term, absurdity, negation};
use crate::number::{Constraint, Polynomial, Rational, Relation};
use itertools::Itertools;

/// The most cases that one search opens.
const MAX_CASES: usize = 1500;

/// The most facts that one branch gains, which keeps proofs shallow enough to be read back.
const MAX_DEPTH: usize = 40;

pub(super) fn by_cases(goal: &Constraint, facts: &[Constraint], nesting: usize) -> Answer<Values> {
    let system = [facts, &[negation(goal)]].concat();
    let parameters = widen(parameters(&system), &system);
    let Some(nesting) = nesting
        .checked_sub(1)
        .filter(|_| parameters != symbols(&system))
    else {
        return Answer::Unknown;
    };
    let deepest = facts.len() + MAX_DEPTH;
    let mut search = Search {
        goal,
        parameters,
        nesting,
        deepest,
        cases: 0,
    };
    match search.case(facts.to_vec()) {
        Ok(proof) => Answer::Proved(proof),
        Err(Some(values)) => Answer::Counterexample(values),
        Err(None) => Answer::Unknown,
    }
}

/// Adds the symbols that linear facts tie to the parameters, unless no product would be left.
fn widen(parameters: Symbols, system: &[Constraint]) -> Symbols {
    let (linear, curved): (Vec<_>, Vec<_>) =
        system.iter().partition(|f| f.polynomial.degree() <= 1);
    let wide = linked(parameters.clone(), linear.into_iter());
    if curved
        .into_iter()
        .all(|fact| symbols_of(fact).is_subset(&wide))
    {
        parameters
    } else {
        wide
    }
}

/// A proof, or else a counterexample if one was found.
type Attempt = Result<Proof, Option<Values>>;

struct Search<'a> {
    goal: &'a Constraint,
    parameters: Symbols,
    nesting: usize,
    deepest: usize,
    cases: usize,
}

/// A term of a contradiction: a fact times a polynomial times some claims about the parameters.
struct Draft {
    /// Its position, or `None` for 1 > 0.
    fact: Option<usize>,
    multiplier: Polynomial,
    claims: Vec<Constraint>,
}

/// Stands for the position of the goal's negation, which is known only once all claims are made.
const DENIAL: usize = usize::MAX;

impl Search<'_> {
    fn about_parameters(&self, facts: &[Constraint]) -> Vec<Constraint> {
        mask(facts, |fact| symbols_of(fact).is_subset(&self.parameters))
    }

    fn case(&mut self, facts: Vec<Constraint>) -> Attempt {
        self.cases += 1;
        if self.cases > MAX_CASES || facts.len() > self.deepest {
            return Err(None);
        }
        let known = self.about_parameters(&facts);
        let found = guess(&known, Effort::Inner);
        let mut point = match found.map_or_else(
            || settle(&absurdity(), &known, self.nesting),
            Answer::Counterexample,
        ) {
            Answer::Counterexample(point) => point,
            Answer::Proved(proof) => return Ok(from_absurdity(proof, facts.len())),
            Answer::Unknown => return Err(None),
        };
        for &symbol in &self.parameters {
            point.entry(symbol).or_insert(Rational::ONE);
        }
        let system = [&facts[..], &[negation(self.goal)]].concat();
        if self.cases > 1
            && let Some(proof) = plain_proof(&system)
        {
            return Ok(proof);
        }
        let drafts = self.drafts(&system, point)?;
        let claims = drafts.iter().flat_map(|own| own.claims.clone()).unique();
        self.establish(facts, &claims.collect_vec(), &drafts)
    }

    /// The contradiction that refutes `system` at a point, as it reads near that point.
    fn drafts(
        &self,
        system: &[Constraint],
        mut point: Values,
    ) -> Result<Vec<Draft>, Option<Values>> {
        let linear = Vec::from_iter(system.iter().map(|fact| restrict(fact, &point)));
        let all = singles(&linear);
        let Some(sum) = vanishing(&all, &mut { MAX_WORK }) else {
            point.extend(guess(&linear, Effort::Glance).ok_or(None)?);
            return Err(Some(point));
        };
        // A fact by its position, or `None` for 1 > 0.
        let one = Constraint::positive(Rational::ONE.into());
        let constraint = |index: Option<usize>| index.map_or(&one, |index| &system[index]);
        let is_strict = |index: &Option<usize>| constraint(*index).is_strict();
        let position = |product: &Product| product.term.facts.first().copied();
        let mut used = sum.iter().map(|(own, _)| position(own)).collect_vec();
        let strict = used.iter().copied().filter(is_strict).max().ok_or(None)?;
        let denial = Some(system.len() - 1);
        // The anchor has the multiplier 1, and the others add up to its negative.
        let anchor = if used.contains(&denial) {
            denial
        } else {
            strict
        };
        used.retain(|&index| index != anchor);
        let spare = all.iter().map(position).filter(|&index| index != anchor);
        let columns = used.iter().copied().chain(spare).unique().collect_vec();
        let polynomial = |&index: &Option<usize>| &constraint(index).polynomial;
        let polynomials = columns.iter().map(polynomial).collect_vec();
        let (target, at) = (-polynomial(&anchor), (&self.parameters, &point));
        let solved = solve(&polynomials, used.len(), &target, at).ok_or(None)?;
        let denominators = solved.iter().map(|(_, _, denominator)| denominator);
        let denominators = denominators.filter(|d| d.degree() > 0).unique();
        let denominators = denominators.cloned().collect_vec();
        if denominators.len() > 6 {
            return Err(None);
        }
        let solved = solved
            .into_iter()
            .map(|(own, up, down)| (columns[own], up, down));
        let draft = |(index, mut multiplier, denominator): (_, Polynomial, Polynomial)| {
            let others = denominators.iter().filter(|own| **own != denominator);
            let mut claims = others.cloned().map(Constraint::positive).collect_vec();
            // A multiplier that is not a number, and whose sign matters, becomes one more claim.
            if multiplier.degree() > 0 && constraint(index).relation != Relation::Zero {
                let must_count = index == strict && !is_strict(&anchor);
                claims.push(Constraint::inequality(multiplier, must_count));
                multiplier = 1.into();
            }
            Draft {
                fact: if index == denial { Some(DENIAL) } else { index },
                multiplier,
                claims,
            }
        };
        let all = solved.chain([(anchor, 1.into(), 1.into())]);
        Ok(all.map(draft).collect())
    }

    /// Gains each claim as a fact, by a proof or by a split, and then adds up the drafts.
    fn establish(
        &mut self,
        facts: Vec<Constraint>,
        claims: &[Constraint],
        drafts: &[Draft],
    ) -> Attempt {
        let Some((claim, claims)) = claims.split_first() else {
            let terms: Option<_> = drafts.iter().map(|draft| draft.term(&facts)).collect();
            return Ok(conclude(terms.ok_or(None)?, facts.len()));
        };
        if locate(claim, &facts).is_some() {
            return self.establish(facts, claims, drafts);
        }
        let with = |fact: Constraint| [&facts[..], &[fact]].concat();
        let answer = settle(claim, &self.about_parameters(&facts), self.nesting);
        let then = self.establish(with(claim.clone()), claims, drafts)?;
        if let Some(proof) = answer.proof() {
            return Ok(Proof::have(claim.clone(), proof, then));
        }
        let otherwise = self.case(with(negation(claim)))?;
        let (on, non_negative, negative) = match claim.is_strict() {
            true => (-&claim.polynomial, otherwise, then),
            false => (claim.polynomial.clone(), then, otherwise),
        };
        Ok(Proof::Split {
            on,
            non_negative: Box::new(non_negative),
            negative: Box::new(negative),
        })
    }
}

/// A fact that gives `claim` when multiplied by a positive number, and that number.
fn locate(claim: &Constraint, facts: &[Constraint]) -> Option<(usize, Rational)> {
    facts.iter().enumerate().find_map(|(index, fact)| {
        let suffices = fact.is_strict() || !claim.is_strict();
        let ratio = claim.polynomial.ratio_to(&fact.polynomial)?;
        (suffices && ratio.is_positive()).then_some((index, ratio))
    })
}

impl Draft {
    fn term(&self, facts: &[Constraint]) -> Option<Term> {
        let position = self
            .fact
            .map(|own| if own == DENIAL { facts.len() } else { own });
        let mut term = Term::new(self.multiplier.clone(), Vec::from_iter(position));
        for claim in &self.claims {
            let (index, ratio) = locate(claim, facts)?;
            term.facts.push(index);
            term.multiplier = term.multiplier.scaled(&ratio);
        }
        Some(term)
    }
}

/// A proof of any goal from a proof that the first `facts` facts are contradictory.
fn from_absurdity(proof: Proof, facts: usize) -> Proof {
    let absurd = Proof::Contradiction(vec![Term::new(1, vec![facts])]);
    match proof {
        Proof::Contradiction(_) => proof,
        _ => Proof::have(absurdity(), proof, absurd),
    }
}
