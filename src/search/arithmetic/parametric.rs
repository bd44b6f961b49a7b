//! Proofs by cases, for systems that are linear once some symbols, the parameters, are fixed.
//!
//! At one point of the parameters a linear program gives a counterexample or multipliers. As
//! formulas in the parameters, those multipliers work wherever they keep their signs. The proof
//! splits on each sign that the facts leave open, and starts afresh on the other side.

use super::combination::{conclude, vanishing};
use super::multipliers::{Multiplier, solve};
use super::point::{Effort, guess};
use super::products::singles;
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
    fact: Option<Fact>,
    multiplier: Polynomial,
    claims: Vec<Constraint>,
}

/// The goal's negation has no position until all claims have been made.
#[derive(Clone, Copy, PartialEq)]
enum Fact {
    Given(usize),
    Denial,
}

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
        let claims = drafts
            .iter()
            .flat_map(|draft| &draft.claims)
            .unique()
            .cloned();
        self.establish(facts, &claims.collect_vec(), &drafts)
    }

    /// The contradiction that refutes `system` at a point, as it reads near that point.
    fn drafts(
        &self,
        system: &[Constraint],
        mut point: Values,
    ) -> Result<Vec<Draft>, Option<Values>> {
        let linear = system
            .iter()
            .map(|fact| restrict(fact, &point))
            .collect_vec();
        let all = singles(&linear);
        let Some(sum) = vanishing(&all) else {
            point.extend(guess(&linear, Effort::Glance).ok_or(None)?);
            return Err(Some(point));
        };
        // A fact by its position, or `None` for 1 > 0.
        let one = Constraint::positive(Rational::ONE.into());
        let constraint = |index: Option<usize>| index.map_or(&one, |index| &system[index]);
        let is_strict = |index: &Option<usize>| constraint(*index).relation == Relation::Positive;
        let mut used = sum
            .iter()
            .map(|(p, _)| p.term.facts.first().copied())
            .collect_vec();
        let strict = used.iter().copied().filter(is_strict).max().ok_or(None)?;
        let denial = Some(system.len() - 1);
        let anchor = if used.contains(&denial) {
            denial
        } else {
            strict
        };
        used.retain(|&index| index != anchor);
        let spare = all
            .iter()
            .map(|product| product.term.facts.first().copied());
        let columns = used
            .iter()
            .copied()
            .chain(spare)
            .filter(|&index| index != anchor);
        let columns = columns.unique().collect_vec();
        let polynomials = columns
            .iter()
            .map(|&index| &constraint(index).polynomial)
            .collect_vec();
        let target = -&constraint(anchor).polynomial;
        let multipliers = solve(
            &polynomials,
            used.len(),
            &target,
            (&self.parameters, &point),
        )
        .ok_or(None)?;
        let unit = Multiplier {
            index: columns.len(),
            numerator: one.polynomial.clone(),
            denominator: one.polynomial.clone(),
        };
        let denominators = multipliers.iter().map(|multiplier| &multiplier.denominator);
        let denominators = denominators
            .filter(|d| d.degree() > 0)
            .unique()
            .collect_vec();
        let draft = |multiplier: &Multiplier| {
            let index = columns.get(multiplier.index).copied().unwrap_or(anchor);
            let fact = index.map(|i| {
                if index == denial {
                    Fact::Denial
                } else {
                    Fact::Given(i)
                }
            });
            let others = denominators
                .iter()
                .filter(|&&d| d != &multiplier.denominator);
            let claims = others.map(|&d| Constraint::positive(d.clone())).collect();
            let needs = match constraint(index).relation {
                Relation::Zero => None,
                _ if index == strict && !is_strict(&anchor) => Some(Relation::Positive),
                _ => Some(Relation::NonNegative),
            };
            Draft::new(fact, multiplier.numerator.clone(), needs, claims)
        };
        if denominators.len() > 6 {
            return Err(None);
        }
        Ok(multipliers.iter().chain([&unit]).map(draft).collect())
    }

    /// Gains each claim as a fact, by a proof or by a split, and then adds up the drafts.
    fn establish(
        &mut self,
        facts: Vec<Constraint>,
        claims: &[Constraint],
        drafts: &[Draft],
    ) -> Attempt {
        let Some((claim, claims)) = claims.split_first() else {
            let terms = drafts
                .iter()
                .map(|draft| draft.term(&facts))
                .collect::<Option<_>>();
            return Ok(conclude(terms.ok_or(None)?, facts.len()));
        };
        if locate(claim, &facts).is_some() {
            return self.establish(facts, claims, drafts);
        }
        let with = |fact: Constraint| [&facts[..], &[fact]].concat();
        let answer = settle(claim, &self.about_parameters(&facts), self.nesting);
        let then = Box::new(self.establish(with(claim.clone()), claims, drafts)?);
        if let Some(proof) = answer.proof() {
            return Ok(Proof::Have {
                claim: claim.clone(),
                proof: Box::new(proof),
                then,
            });
        }
        let otherwise = Box::new(self.case(with(negation(claim)))?);
        Ok(if claim.relation == Relation::Positive {
            Proof::Split {
                on: -&claim.polynomial,
                non_negative: otherwise,
                negative: then,
            }
        } else {
            Proof::Split {
                on: claim.polynomial.clone(),
                non_negative: then,
                negative: otherwise,
            }
        })
    }
}

/// A fact that gives `claim` when multiplied by a positive number, and that number.
fn locate(claim: &Constraint, facts: &[Constraint]) -> Option<(usize, Rational)> {
    facts.iter().enumerate().find_map(|(index, fact)| {
        let suffices = fact.relation == Relation::Positive || claim.relation != Relation::Positive;
        let ratio = claim.polynomial.ratio_to(&fact.polynomial)?;
        (suffices && ratio.is_positive()).then_some((index, ratio))
    })
}

impl Draft {
    /// A multiplier that is not a number, and whose sign matters, becomes one more claim.
    fn new(
        fact: Option<Fact>,
        multiplier: Polynomial,
        needs: Option<Relation>,
        mut claims: Vec<Constraint>,
    ) -> Self {
        match needs.filter(|_| multiplier.degree() > 0) {
            Some(relation) => {
                claims.push(Constraint {
                    polynomial: multiplier,
                    relation,
                });
                Self {
                    fact,
                    multiplier: Rational::ONE.into(),
                    claims,
                }
            }
            None => Self {
                fact,
                multiplier,
                claims,
            },
        }
    }

    fn term(&self, facts: &[Constraint]) -> Option<Term> {
        let position = |fact| match fact {
            Fact::Given(index) => index,
            Fact::Denial => facts.len(),
        };
        let mut term = Term {
            multiplier: self.multiplier.clone(),
            facts: self.fact.map(position).into_iter().collect(),
            square: None,
        };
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
    let absurd = Term {
        multiplier: Rational::ONE.into(),
        facts: vec![facts],
        square: None,
    };
    match proof {
        Proof::Contradiction(_) => proof,
        _ => Proof::Have {
            claim: absurdity(),
            proof: Box::new(proof),
            then: Box::new(Proof::Contradiction(vec![absurd])),
        },
    }
}
