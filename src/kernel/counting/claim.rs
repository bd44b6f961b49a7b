//! The claim that an exponent is at most −δ·size, and its proofs.
//!
//! The exponent is at most Σ cost·count. Adding multiples of the facts, which are not negative,
//! must leave no count with a positive coefficient, and those in the size with negative ones. The
//! least ratio is then a δ.

use super::{Count, CountingError, Counts, Obligations, Part, Piece, Step};
use crate::kernel::arithmetic::{Cases, whole};
use crate::number::{Constraint, Formula, Order, Polynomial, Rational, Relation, Symbol};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// A fact of `rules/counting.toml`, with the types or the kind that it is taken for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct FactName {
    pub fact: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub of: Option<String>,
}

/// What is known of the counts of every shape that a claim speaks of.
#[derive(Clone, Debug)]
pub(crate) struct Fact {
    pub name: FactName,
    pub constraint: Constraint,
    /// The counts that it shows to be 0.
    pub zeros: Vec<Count>,
    /// Whether it compares weights.
    pub weighs: bool,
    /// As it is written, if it comes from the file.
    pub written: Option<Formula>,
}

impl Fact {
    pub(crate) fn new(fact: &str, of: Option<String>, constraint: Constraint) -> Self {
        let fact = fact.to_owned();
        Self {
            name: FactName { fact, of },
            constraint,
            zeros: Vec::new(),
            weighs: false,
            written: None,
        }
    }

    pub(crate) fn named(
        known: &[Arc<Self>],
        names: &[FactName],
    ) -> Result<Vec<Arc<Self>>, CountingError> {
        let named = |name: &FactName| {
            let fact = known.iter().find(|fact| fact.name == *name).cloned();
            fact.ok_or_else(|| CountingError::UnknownFact(name.fact.clone()))
        };
        names.iter().map(named).collect()
    }
}

/// What one unit of a count may add to the exponent. A count with several costs adds the largest,
/// and a count with none is 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Cost {
    pub count: Count,
    pub exponent: Polynomial,
    /// Whether the count is part of the size.
    pub strict: bool,
}

/// For some δ > 0, all counts that meet the facts have an exponent of at most −δ·size.
#[derive(Clone, Debug)]
pub(crate) struct Claim<P = Piece> {
    pub piece: P,
    pub counts: Counts,
    pub costs: Vec<Cost>,
    pub facts: Vec<Arc<Fact>>,
}

/// The facts that are added to the exponent, and the steps that show multipliers for them to exist.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Tally {
    pub facts: Vec<FactName>,
    pub steps: Vec<Step>,
}

/// One checked case of the counts.
#[derive(Clone, Debug)]
pub(crate) struct Leaf {
    pub when: Vec<Constraint>,
    /// The facts that were added, each as a linear form.
    pub facts: Vec<Arc<Fact>>,
    pub steps: Vec<Step>,
}

impl<P> Claim<P> {
    /// The facts as linear forms in the counts, in the case `when`. An equation there may make a
    /// product of counts linear, and since one component is counted, 1 is the count of components.
    pub(crate) fn facts_when(&self, when: &[Constraint]) -> Result<Vec<Arc<Fact>>, CountingError> {
        let is_count = |symbol| !matches!(self.counts.count(symbol), None | Some(Count::Exponent));
        let is_on_counts = |side: &Constraint| {
            side.polynomial.degree() == 1 && side.polynomial.symbols().into_iter().all(is_count)
        };
        let is_whole = self.counts.part == Part::Whole;
        if !when.is_empty() && (is_whole || !when.iter().all(is_on_counts)) {
            return Err(CountingError::BadSplit);
        }
        let cases = (1..).zip(when).map(|(number, side): (usize, _)| {
            let mut side = whole(side, is_count);
            if side.truth() == Some(false) {
                side = Constraint::non_negative((-1).into());
            }
            Arc::new(Fact::new("Case", Some(number.to_string()), side))
        });
        let equations = when.iter().filter(|side| side.relation == Relation::Zero);
        let solved = equations.filter_map(|side| {
            let symbol = *side.polynomial.symbols().first()?;
            let (slope, rest) = side.polynomial.split(symbol);
            let value = rest.scaled(&(-Rational::ONE / slope.as_rational()?));
            Some((symbol, value))
        });
        let solved = solved.collect_vec();
        let linear = |mut fact: Arc<Fact>| {
            let mut form = fact.constraint.polynomial.clone();
            for (symbol, value) in &solved {
                if self.counts.degree(&form) > 1 {
                    form = form.substitute(|own| (own == *symbol).then(|| value.clone()));
                }
            }
            let constant = form.substitute(|own| self.counts.count(own).map(|_| Polynomial::ZERO));
            if self.counts.degree(&form) > 1 || is_whole && !constant.is_zero() {
                return None;
            }
            let polynomial = &form - &constant + constant * self.counts.of(Count::Components);
            if polynomial != fact.constraint.polynomial {
                Arc::make_mut(&mut fact).constraint.polynomial = polynomial;
            }
            Some(fact)
        };
        let all = cases.chain(self.facts.iter().cloned());
        Ok(all.filter_map(linear).collect())
    }

    /// What multipliers for `facts` must meet: one obligation for each cost, in order, and then
    /// that no inequality is subtracted.
    pub(crate) fn obligations(&self, facts: &[Arc<Fact>]) -> Obligations {
        let first = self.counts.unused();
        let multipliers = || (first.0..).map(Symbol).map(Polynomial::from).zip(facts);
        let added: Polynomial = multipliers()
            .map(|(multiplier, fact)| multiplier * &fact.constraint.polynomial)
            .sum();
        let share = |count| self.counts.symbol(count).map(|own| added.split(own).0);
        let times_cost = share(Count::Exponent).unwrap_or_default() + Polynomial::from(1);
        let costs = self.costs.iter().map(|cost| {
            let margin = -(&times_cost * &cost.exponent + share(cost.count).unwrap_or_default());
            Constraint::inequality(margin, cost.strict)
        });
        let signs = multipliers()
            .filter(|(_, fact)| fact.constraint.relation != Relation::Zero)
            .map(|(multiplier, _)| Constraint::non_negative(multiplier));
        Obligations {
            first,
            lines: costs.chain(signs).collect(),
        }
    }

    /// Checks a tally for each case of the counts.
    pub(crate) fn check(
        &self,
        proof: &Cases<Tally>,
        order: &dyn Order,
    ) -> Result<Vec<Leaf>, CountingError> {
        let check = |(when, tally): (Vec<Constraint>, &Tally)| {
            let facts = Fact::named(&self.facts_when(&when)?, &tally.facts)?;
            let mut obligations = self.obligations(&facts);
            for step in &tally.steps {
                obligations.apply(step, order)?;
            }
            if !obligations.lines.is_empty() {
                return Err(CountingError::Unfinished);
            }
            let steps = tally.steps.clone();
            Ok(Leaf { when, facts, steps })
        };
        proof.check(&[])?.into_iter().map(check).collect()
    }
}
