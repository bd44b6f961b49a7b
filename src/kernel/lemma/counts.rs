//! Proofs by counting: a branch as constraints on the numbers of vertices and edges of each class.

use super::super::arithmetic::{self, Case, Cases, Proof, whole};
use super::super::counting::{self, Claim, Cost, Count, Fact, Leaf, Part, Tally};
use super::variables::{Group, Variable, Variables};
use super::{Amount, Context, Predicates, Rejection, Rule, Values};
use crate::number::{Constraint, Polynomial, Symbol};
use indexmap::IndexMap;
use itertools::{Itertools, chain};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::iter::{repeat, zip};

/// Past this many variables that the constraints tell apart, the arithmetic is not attempted.
const MAX_VARIABLES: usize = 640;

/// Shows that the denial of one of a branch's literals follows from the others.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CountProof<T = Proof> {
    pub literal: usize,
    /// Some of the branch's facts.
    pub facts: Vec<usize>,
    /// Whether to write a sum of odd or of even amounts as an equation.
    pub parity: bool,
    /// Splits on counts, each side [rounded](Counts::rounded), and in each case a sum of facts:
    /// written out, or as a [`Tally`], which shows that its multipliers exist.
    pub cases: Cases<T>,
}

/// A branch as a system of constraints, in which every symbol but the parameters is whole.
pub(crate) struct Counts {
    /// The literal that is aimed at, the facts that are taken, and whether parities are equations.
    pub literal: usize,
    facts: Vec<usize>,
    parity: bool,
    /// The denial of the literal.
    pub goal: Constraint,
    /// The literals, with that one blanked out; the assumptions; what the rules say; the facts; and
    /// that no variable is negative.
    pub constraints: Vec<Constraint>,
    /// Why each of them holds.
    pub sources: Vec<Source>,
    /// What each symbol of the constraints is the sum of, in classes that `kept` tells apart.
    pub sums: IndexMap<Symbol, Vec<Variable>>,
    pub groups: Vec<Group>,
    pub kept: Predicates,
    parameters: u32,
}

/// A proof by counting that has been checked.
pub(crate) struct Counted<'a> {
    pub counts: Counts,
    pub leaves: Leaves<'a>,
    /// The positions of the constraints that it cites.
    pub cited: BTreeSet<usize>,
    /// All else that it writes down.
    pub written: Vec<Polynomial>,
}

/// The cases of the counts, each with its sum of facts.
pub(crate) enum Leaves<'a> {
    /// Each has the sides of its splits, not yet rounded.
    Sums(Vec<Case<&'a Proof>>),
    Tallies(Claim<()>, Vec<Leaf>),
}

/// Why a constraint on the variables holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    /// By its position in the branch.
    Literal(usize),
    Assumed,
    /// It defines a variable.
    Sum,
    /// Each vertex of a class has one of some edges.
    Touched,
    Rule(Rule),
    /// The degrees in a group of edges add up to its labels.
    Handshake,
    /// The amount of each member of a class is among all these values.
    Each(Amount, Vec<Values>),
    /// By its position in the statement.
    Fact(usize),
    /// A variable is not negative.
    Sign,
}

impl Counts {
    /// The system in which some of the branch's `facts` are to contradict a `literal`.
    pub(crate) fn new(
        context: Context,
        literal: usize,
        facts: &[usize],
        parity: bool,
    ) -> Result<Self, Rejection> {
        let (statement, branch) = (context.statement, context.branch);
        if literal >= branch.literals.len() || !facts.iter().all(|f| branch.facts.contains(f)) {
            return Err(Rejection::Malformed);
        }
        let taken = facts.iter().map(|fact| &statement.facts[*fact].0);
        let stated = branch.literals.iter().chain(taken).collect_vec();
        let wanted = stated.iter().fold(branch.counted, |all, own| {
            all | statement.predicates_in(own)
        });
        let mut variables = Variables::new(context, wanted)?;
        let symbols = stated.iter().flat_map(|own| own.polynomial.symbols());
        let mut values: IndexMap<_, _> = (symbols.unique())
            .filter_map(|symbol| Some((symbol, variables.value(symbol)?)))
            .collect();
        let multiplied = multiplied(stated.iter().copied(), statement.parameters);
        let sums = name_sums(&mut values, &multiplied, &mut variables);
        let value = |symbol| values.get(&symbol).cloned();
        let mut stated = (stated.iter())
            .map(|own| Constraint::new(own.polynomial.substitute(value), own.relation))
            .collect_vec();
        let taken = stated.split_off(branch.literals.len());
        let (mut constraints, mut sources): (Vec<_>, Vec<_>) = chain!(
            zip(stated, (0..).map(Source::Literal)),
            zip(context.assumed.to_vec(), repeat(Source::Assumed)),
            zip(sums, repeat(Source::Sum)),
            variables.constraints(parity),
            zip(taken, facts.iter().copied().map(Source::Fact)),
        )
        .unzip();
        let remaining = merge_alike(&mut constraints, variables.symbols(), statement.parameters);
        if remaining.len() > MAX_VARIABLES {
            return Err(Rejection::TooLarge);
        }
        let mut sums = IndexMap::new();
        for alike in remaining {
            constraints.push(Constraint::non_negative(alike[0].into()));
            sources.push(Source::Sign);
            let meaning =
                |own: &Symbol| variables.variables[(own.0 - statement.parameters) as usize].clone();
            sums.insert(alike[0], alike.iter().map(meaning).collect());
        }
        let denied = std::mem::replace(&mut constraints[literal], Constraint::BLANK);
        Ok(Self {
            literal,
            facts: facts.to_vec(),
            parity,
            goal: denied.negated().ok_or(Rejection::Malformed)?,
            constraints,
            sources,
            sums,
            groups: variables.groups,
            kept: variables.kept,
            parameters: statement.parameters,
        })
    }

    pub(crate) fn proof<T>(&self, cases: Cases<T>) -> CountProof<T> {
        CountProof {
            literal: self.literal,
            facts: self.facts.clone(),
            parity: self.parity,
            cases,
        }
    }

    /// One side of a split, made as strong as the variables' being whole allows.
    pub(crate) fn rounded(&self, side: &Constraint) -> Constraint {
        whole(side, |symbol| symbol.0 >= self.parameters)
    }

    /// The goal in the calculus of `check`. Each fact has its position for a name. An instance is
    /// taken as one component, so that the number of these carries the constant terms.
    pub(crate) fn claim(&self) -> Result<Claim<()>, Rejection> {
        let last = self.sums.keys().max();
        let numbered = self.parameters..last.map_or(self.parameters, |own| own.0 + 1);
        let all = numbered.map(Count::Numbered).chain([Count::Components]);
        let counts = counting::Counts::new(Symbol(self.parameters), Part::Spanning, all);
        let (mut rest, mut costs) = (-&self.goal.polynomial, Vec::new());
        if counts.degree(&rest) > 1 {
            return Err(Rejection::NotLinear);
        }
        let cost = |count, exponent, strict| Cost {
            count,
            exponent,
            strict,
        };
        for &variable in self.sums.keys() {
            let exponent;
            (exponent, rest) = rest.split(variable);
            costs.push(cost(Count::Numbered(variable.0), exponent, false));
        }
        costs.push(cost(Count::Components, rest, self.goal.is_strict()));
        let facts = zip(&self.constraints, &self.sources).enumerate();
        let facts =
            facts.filter(|(_, (_, source))| !matches!(source, Source::Assumed | Source::Sign));
        let facts = facts
            .map(|(position, (own, _))| Fact::new(&position.to_string(), None, own.clone()).into());
        Ok(Claim {
            piece: (),
            counts,
            costs,
            facts: facts.collect(),
        })
    }

    /// Where a fact of the [claim](Self::claim) is among the constraints, unless it is one side of a split.
    pub(crate) fn position(fact: &Fact) -> Option<usize> {
        fact.name.fact.parse().ok()
    }
}

impl Counted<'_> {
    /// The facts of the statement that it cites.
    pub(crate) fn facts(&self) -> impl Iterator<Item = usize> {
        let sources = self.cited.iter().map(|own| &self.counts.sources[*own]);
        sources.filter_map(|source| match source {
            Source::Fact(fact) => Some(*fact),
            _ => None,
        })
    }
}

impl CountProof<Tally> {
    pub(super) fn check(&self, context: Context) -> Result<Counted<'_>, Rejection> {
        let counts = Counts::new(context, self.literal, &self.facts, self.parity)?;
        let claim = counts.claim()?;
        let leaves = claim.check(&self.cases, context.order)?;
        let facts = leaves.iter().flat_map(|leaf| &leaf.facts);
        let sides = leaves.iter().flat_map(|leaf| &leaf.when);
        Ok(Counted {
            counts,
            cited: facts.filter_map(|own| Counts::position(own)).collect(),
            written: sides.map(|side| side.polynomial.clone()).collect(),
            leaves: Leaves::Tallies(claim, leaves),
        })
    }
}

impl CountProof {
    pub(super) fn check(&self, context: Context) -> Result<Counted<'_>, Rejection> {
        let counts = Counts::new(context, self.literal, &self.facts, self.parity)?;
        let (given, mut terms, mut gained) = (counts.constraints.len(), Vec::new(), Vec::new());
        let mut leaves = Vec::new();
        for (mut known, proof) in self.cases.check(&counts.constraints)? {
            let sides = known.split_off(given);
            known.extend(sides.iter().map(|side| counts.rounded(side)));
            arithmetic::check(&counts.goal, &known, proof)?;
            proof.visit(&mut terms, &mut gained);
            leaves.push((sides, proof));
        }
        let cited = terms.iter().flat_map(|term| &term.facts);
        let sides = leaves.iter().flat_map(|(sides, _)| sides);
        gained.extend(sides.map(|side| &side.polynomial));
        gained.extend((terms.iter()).flat_map(|term| chain([&term.multiplier], &term.square)));
        Ok(Counted {
            counts,
            cited: cited.copied().filter(|own| *own < given).collect(),
            written: gained.into_iter().cloned().collect(),
            leaves: Leaves::Sums(leaves),
        })
    }
}

/// The symbols from `first` on that some constraint multiplies by another such.
fn multiplied<'a>(
    constraints: impl Iterator<Item = &'a Constraint>,
    first: u32,
) -> BTreeSet<Symbol> {
    let terms = constraints.flat_map(|own| own.polynomial.terms());
    let unknowns =
        terms.map(|(product, _)| product.symbols().iter().filter(|symbol| symbol.0 >= first));
    unknowns
        .filter(|symbols| symbols.clone().count() > 1)
        .flatten()
        .copied()
        .collect()
}

/// So that products stay short, variables that the `multiplied` quantities hold only through their
/// sum give way there to one for that sum. Returns the equations that define the new variables.
fn name_sums(
    values: &mut IndexMap<Symbol, Polynomial>,
    multiplied: &BTreeSet<Symbol>,
    variables: &mut Variables,
) -> Vec<Constraint> {
    let mut alike = IndexMap::<_, Vec<_>>::new();
    for variable in variables.symbols() {
        let column = multiplied
            .iter()
            .map(|quantity| values[quantity].split(variable).0);
        alike
            .entry(column.collect_vec())
            .or_default()
            .push(variable);
    }
    alike.retain(|column, group| group.len() > 1 && !column.iter().all(Polynomial::is_zero));
    let mut equations = Vec::new();
    for (column, group) in alike {
        let gap = variables.fresh() - group.into_iter().map(Polynomial::from).sum::<Polynomial>();
        for (quantity, coefficient) in multiplied.iter().zip(column) {
            values[quantity] += coefficient * &gap;
        }
        equations.push(Constraint::zero(gap));
    }
    equations
}

/// Variables that have one coefficient in every constraint occur only through their sum, so the
/// first can stand for it. Returns the variables, which are all those from `first` on, in such groups.
pub(crate) fn merge_alike(
    constraints: &mut [Constraint],
    variables: Vec<Symbol>,
    first: u32,
) -> Vec<Vec<Symbol>> {
    let multiplied = multiplied(constraints.iter(), first);
    let mut columns = vec![Vec::new(); variables.len()];
    for (row, constraint) in constraints.iter().enumerate() {
        for (product, coefficient) in constraint.polynomial.terms() {
            for &variable in product.symbols().iter().filter(|symbol| symbol.0 >= first) {
                let entry = (row, product.without(variable), coefficient.clone());
                columns[(variable.0 - first) as usize].push(entry);
            }
        }
    }
    let column = |own: &Symbol| (multiplied.get(own), &columns[(own.0 - first) as usize]);
    let mut alike = IndexMap::<_, Vec<_>>::new();
    for variable in variables {
        alike.entry(column(&variable)).or_default().push(variable);
    }
    let kept = alike.values().map(|own| own[0]).collect_vec();
    let value = |symbol: Symbol| {
        (symbol.0 >= first && kept.binary_search(&symbol).is_err()).then_some(Polynomial::ZERO)
    };
    for constraint in constraints {
        constraint.polynomial = constraint.polynomial.substitute(value);
    }
    alike.into_values().collect()
}
