//! Proofs that a goal holds at every real point that meets some facts.

use crate::number::{Constraint, Polynomial, Relation};
use serde::{Deserialize, Serialize};

/// A proof of a goal from a list of facts. A step that gains a fact appends it to the list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Proof {
    /// The terms add up to the goal's polynomial.
    Combination(Vec<Term>),
    /// With the goal's [`negation`] as a further fact, the terms add up to 0, yet one is positive.
    Contradiction(Vec<Term>),
    /// The goal holds where `on ≥ 0`, and where `-on > 0`.
    Split {
        on: Polynomial,
        non_negative: Box<Proof>,
        negative: Box<Proof>,
    },
    /// `proof` shows `claim`, which `then` may use to show the goal.
    Have {
        claim: Constraint,
        proof: Box<Proof>,
        then: Box<Proof>,
    },
}

/// `multiplier · square² ·` the product of some facts' polynomials. The empty product is 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Term {
    /// A non-negative number, or any polynomial if one of the facts is an equality.
    pub multiplier: Polynomial,
    /// Positions in the list of facts.
    pub facts: Vec<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub square: Option<Polynomial>,
}

/// Why a [`Proof`] does not prove its goal.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum ProofError {
    #[error("the proof uses fact {0}, which does not exist")]
    NoSuchFact(usize),
    #[error("an inequality is multiplied by something other than a non-negative number")]
    BadMultiplier,
    #[error("the terms do not add up to the goal")]
    NotAnIdentity,
    #[error("the goal is strict, but no term is known to be positive")]
    NotStrict,
    #[error("the goal is an equality, but a term is not known to be zero")]
    NotAnEquality,
    #[error("a product in the proof is too large to expand")]
    TooLarge,
}

/// What holds exactly where `constraint` does not.
pub(crate) fn negation(constraint: &Constraint) -> Constraint {
    let polynomial = &constraint.polynomial;
    constraint
        .negated()
        .unwrap_or_else(|| Constraint::positive(polynomial * polynomial))
}

/// The goal 0 > 0, which follows only from facts that no point meets.
pub(crate) fn absurdity() -> Constraint {
    Constraint::positive(Polynomial::ZERO)
}

/// Checks that `goal` holds at every real point where all `facts` do.
pub(crate) fn check(
    goal: &Constraint,
    facts: &[Constraint],
    proof: &Proof,
) -> Result<(), ProofError> {
    let with = |fact: Constraint| [facts, &[fact]].concat();
    match proof {
        Proof::Combination(terms) => check_sum(goal, facts, terms),
        Proof::Contradiction(terms) => {
            if goal.relation == Relation::Zero {
                goal.polynomial
                    .checked_mul(&goal.polynomial)
                    .or(Err(ProofError::TooLarge))?;
            }
            check_sum(&absurdity(), &with(negation(goal)), terms)
        }
        Proof::Split {
            on,
            non_negative,
            negative,
        } => {
            let side = Constraint::non_negative(on.clone());
            check(goal, &with(negation(&side)), negative)?;
            check(goal, &with(side), non_negative)
        }
        Proof::Have { claim, proof, then } => {
            check(claim, facts, proof)?;
            check(goal, &with(claim.clone()), then)
        }
    }
}

/// Checks that no real point meets all `facts`.
pub(crate) fn check_empty(facts: &[Constraint], proof: &Proof) -> Result<(), ProofError> {
    check(&absurdity(), facts, proof)
}

fn check_sum(goal: &Constraint, facts: &[Constraint], terms: &[Term]) -> Result<(), ProofError> {
    let mut sum = Polynomial::ZERO;
    let mut relations = Vec::new();
    for term in terms {
        let product = term.expand(facts)?;
        sum = &sum + &product.polynomial;
        relations.push(product.relation);
    }
    if sum != goal.polynomial {
        return Err(ProofError::NotAnIdentity);
    }
    match goal.relation {
        Relation::Positive if !relations.contains(&Relation::Positive) => {
            Err(ProofError::NotStrict)
        }
        Relation::Zero if relations.iter().any(|&relation| relation != Relation::Zero) => {
            Err(ProofError::NotAnEquality)
        }
        _ => Ok(()),
    }
}

impl Proof {
    pub(crate) fn have(claim: Constraint, proof: Proof, then: Proof) -> Self {
        let (proof, then) = (Box::new(proof), Box::new(then));
        Self::Have { claim, proof, then }
    }

    /// Lists the terms of its sums, and the polynomials of the facts that its steps gain.
    pub(crate) fn visit<'a>(&'a self, terms: &mut Vec<&'a Term>, gained: &mut Vec<&'a Polynomial>) {
        let (fact, parts) = match self {
            Self::Combination(own) | Self::Contradiction(own) => return terms.extend(own),
            Self::Split {
                on,
                non_negative,
                negative,
            } => (on, [non_negative, negative]),
            Self::Have { claim, proof, then } => (&claim.polynomial, [proof, then]),
        };
        gained.push(fact);
        for part in parts {
            part.visit(terms, gained);
        }
    }
}

impl Term {
    pub(crate) fn new(multiplier: impl Into<Polynomial>, facts: Vec<usize>) -> Self {
        Self {
            multiplier: multiplier.into(),
            facts,
            square: None,
        }
    }

    /// The term as a polynomial, with what the facts say about its sign.
    fn expand(&self, facts: &[Constraint]) -> Result<Constraint, ProofError> {
        let fact = |&index: &usize| facts.get(index).ok_or(ProofError::NoSuchFact(index));
        let used = self.facts.iter().map(fact).collect::<Result<Vec<_>, _>>()?;
        let relation = self.relation(&used)?;
        let mut factors = vec![&self.multiplier];
        factors.extend(used.iter().map(|fact| &fact.polynomial));
        factors.extend(self.square.iter().chain(&self.square));
        let mut factors = factors.into_iter();
        let product = factors.try_fold(Polynomial::from(1), |product, factor| {
            product.checked_mul(factor)
        });
        let polynomial = product.or(Err(ProofError::TooLarge))?;
        Ok(Constraint::new(polynomial, relation))
    }

    fn relation(&self, used: &[&Constraint]) -> Result<Relation, ProofError> {
        if used.iter().any(|fact| fact.relation == Relation::Zero) {
            return Ok(Relation::Zero);
        }
        let multiplier = self
            .multiplier
            .as_rational()
            .filter(|number| !number.is_negative());
        let strict = multiplier.ok_or(ProofError::BadMultiplier)?.is_positive()
            && self.square.is_none()
            && used.iter().all(|fact| fact.is_strict());
        Ok(if strict {
            Relation::Positive
        } else {
            Relation::NonNegative
        })
    }
}
