//! Checks that multiples of the counting facts bound a condition's exponent by −δ·size.
//!
//! The exponent is at most Σ cost·count. Adding multiples of the facts, which are not negative,
//! must leave no count with a positive coefficient. Other multiples bound the size by some of the
//! counts, and those must be left with negative coefficients. The least ratio is then a δ.

use super::{Piece, Rejection, Transfer};
use crate::family::Family;
use crate::family::product::{Census, Count, Role, Sort};
use crate::kernel::counting::{self, Fact};
use crate::language::Class;
use crate::number::{Constraint, NumberError, Order, Polynomial, Rational, Relation, Symbol};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// The most choices among multipliers' candidates that one count may need.
const MAX_CHOICES: usize = 1 << 14;

/// A counting fact, times the largest of some polynomials.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Multiple {
    pub fact: String,
    /// The name of the type that the fact is taken for.
    #[serde(default, rename = "type", skip_serializing_if = "Option::is_none")]
    pub vertex_type: Option<String>,
    pub times_largest_of: Vec<Polynomial>,
}

/// What to add to the exponent, and what to add to the size.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Multipliers {
    pub exponent: Vec<Multiple>,
    pub size: Vec<Multiple>,
}

/// The counts of a family's middle shapes or its γ, and the facts that they obey.
pub struct Counting<'a> {
    family: &'a Family,
    pub piece: Piece,
    pub census: Census<'a>,
    pub facts: Vec<Fact>,
}

/// A checked bound on the exponent.
#[derive(Clone, Debug)]
pub struct Tally {
    /// One for each count that can be positive.
    pub lines: Vec<Line>,
    pub multipliers: Multipliers,
    /// The names of the facts that it uses.
    pub facts: Vec<String>,
}

/// One count's part in a [`Tally`].
#[derive(Clone, Debug)]
pub struct Line {
    pub count: Count,
    /// The largest of these bounds its coefficient in the exponent.
    pub costs: Vec<Polynomial>,
    /// The largest of these bounds its coefficient once the facts are added.
    pub remainders: Vec<Polynomial>,
    /// Whether the remainders are negative, not only at most 0.
    pub strict: bool,
}

impl<'a> Counting<'a> {
    pub fn new(family: &'a Family, piece: Piece, label_cap: u32) -> Result<Self, Rejection> {
        let census = Census::with_caps(family.scope(), 2, label_cap);
        let class = if piece == Piece::Middle {
            Class::Middle
        } else {
            Class::Gamma
        };
        let facts = counting::facts(family, &census, &class)?;
        Ok(Self {
            family,
            piece,
            census,
            facts,
        })
    }

    /// The counts that can be positive, with their symbols and costs.
    pub fn costs(&self, transfer: &Transfer) -> Vec<(Symbol, Count, Vec<Polynomial>)> {
        let possible = self
            .census
            .counts()
            .filter(|(_, count)| !self.facts.iter().any(|fact| fact.zeros.contains(count)));
        let costs =
            possible.map(|(symbol, count)| (symbol, count, transfer.costs(self.piece, count)));
        costs.filter(|(.., costs)| !costs.is_empty()).collect()
    }

    /// The total label plus the vertices outside U ∩ V.
    pub fn size(&self) -> Polynomial {
        let unshared = self
            .census
            .classes()
            .filter(|c| matches!(c.sort, Sort::Vertex(_, role) if role != Role::Shared));
        self.census.labels()
            + unshared
                .map(|class| self.census.of_count(Count::Members(class)))
                .sum::<Polynomial>()
    }

    pub fn fact(&self, multiple: &Multiple) -> Option<&Fact> {
        let name = |t: usize| &self.family.model().types[t].name;
        let mut facts = self.facts.iter();
        facts.find(|fact| {
            fact.name == multiple.fact
                && fact.vertex_type.map(name) == multiple.vertex_type.as_ref()
        })
    }

    pub fn check(
        &self,
        transfer: &Transfer,
        multipliers: &Multipliers,
        order: &dyn Order,
    ) -> Result<Tally, Rejection> {
        let (exponent, size) = (
            self.added(&multipliers.exponent, order)?,
            self.added(&multipliers.size, order)?,
        );
        let (whole_size, mut lines) = (self.size(), Vec::new());
        for (symbol, count, costs) in self.costs(transfer) {
            let in_size = [whole_size.split(symbol).0];
            let strict = remainders(&in_size, symbol, &size, Relation::NonNegative, order).is_err();
            let relation = if strict {
                Relation::Positive
            } else {
                Relation::NonNegative
            };
            let remainders = remainders(&costs, symbol, &exponent, relation, order)?;
            lines.push(Line {
                count,
                costs,
                remainders,
                strict,
            });
        }
        let emptying = self
            .facts
            .iter()
            .filter(|fact| !fact.zeros.is_empty())
            .map(|fact| &fact.name);
        let added = multipliers
            .exponent
            .iter()
            .chain(&multipliers.size)
            .map(|multiple| &multiple.fact);
        Ok(Tally {
            lines,
            multipliers: multipliers.clone(),
            facts: added.chain(emptying).unique().cloned().collect(),
        })
    }

    /// The facts' polynomials with their multipliers, once each product is known not to be negative.
    fn added<'b>(
        &'b self,
        multiples: &'b [Multiple],
        order: &dyn Order,
    ) -> Result<Vec<Added<'b>>, Rejection> {
        let own = |candidate: &Polynomial| {
            candidate.symbols().last() < Some(&self.family.symbols().unused())
        };
        let checked = multiples.iter().map(|multiple| {
            let fact = self
                .fact(multiple)
                .ok_or_else(|| Rejection::UnknownFact(multiple.fact.clone()))?;
            let candidates = &multiple.times_largest_of[..];
            let mut allowed = candidates.iter().map(|candidate| {
                fact.constraint.relation == Relation::Zero
                    || order.implies(&Constraint::non_negative(candidate.clone()))
            });
            // The sign of a fact's coefficient decides how the largest candidate is bounded.
            let is_plain = candidates.len() == 1 || fact.constraint.polynomial.degree() <= 1;
            if !(is_plain && candidates.iter().all(own) && allowed.any(|allowed| allowed)) {
                return Err(Rejection::BadMultiplier(multiple.fact.clone()));
            }
            Ok(Added {
                fact: &fact.constraint.polynomial,
                candidates,
            })
        });
        checked.collect()
    }
}

struct Added<'a> {
    fact: &'a Polynomial,
    candidates: &'a [Polynomial],
}

/// Bounds on a count's coefficient in `costs` plus the facts, each shown to be negative or at most 0.
///
/// A multiplier is one of its candidates and at least all of them. So where the count's coefficient
/// in the fact is negative, any one candidate or mean of two gives a bound, and elsewhere all must
/// be tried.
fn remainders(
    costs: &[Polynomial],
    symbol: Symbol,
    added: &[Added],
    relation: Relation,
    order: &dyn Order,
) -> Result<Vec<Polynomial>, Rejection> {
    let (mut all, mut any) = (costs.to_vec(), vec![Polynomial::ZERO]);
    for Added { fact, candidates } in added {
        let (coefficient, _) = fact.split(symbol);
        let mut terms: Vec<_> = candidates
            .iter()
            .map(|c| c.checked_mul(&coefficient))
            .try_collect()?;
        if coefficient
            .as_rational()
            .is_some_and(|number| number.is_negative())
        {
            terms.extend(
                sums(&terms, &terms)?
                    .iter()
                    .map(|sum| sum.scaled(&Rational::HALF)),
            );
            any = sums(&any, &terms)?;
        } else {
            all = sums(&all, &terms)?;
        }
    }
    let claim = |remainder: &Polynomial| Constraint {
        polynomial: -remainder,
        relation,
    };
    let paid = |sum: &Polynomial| {
        let mut remainders = any
            .iter()
            .map(|payment| sum + payment)
            .sorted_by_key(Polynomial::degree);
        remainders
            .find(|remainder| order.implies(&claim(remainder)))
            .ok_or_else(|| Rejection::Unpaid(claim(&(sum + &any[0]))))
    };
    all.iter()
        .map(paid)
        .process_results(|remainders| remainders.unique().collect())
}

/// Each sum of one of `left` and one of `right`, once.
fn sums(left: &[Polynomial], right: &[Polynomial]) -> Result<Vec<Polynomial>, NumberError> {
    if left.len() * right.len() > MAX_CHOICES {
        return Err(NumberError::TooLarge(
            "the number of choices among multipliers",
        ));
    }
    Ok(left
        .iter()
        .cartesian_product(right)
        .map(|(a, b)| a + b)
        .unique()
        .collect())
}
