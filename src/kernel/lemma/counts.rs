//! Proofs by counting: a branch as constraints on the number of vertices of each class.

use super::super::arithmetic::{self, Proof};
use super::LemmaError;
use super::layout::Term;
use super::reading::{Barred, Branch, Reading, Unknown};
use super::set::{Marks, Set, marks_of};
use crate::number::{Constraint, Polynomial, Product, Rational, Relation, Symbol};
use crate::shape::KindId;
use indexmap::IndexSet;
use itertools::Itertools;
use num_integer::Integer;

/// Past this many classes, the arithmetic is not attempted.
const MAX_CLASSES: usize = 160;

/// A quantity that is not negative. Sums of degrees, powers and labels are each at least the
/// number of their terms, so only the excess needs a variable.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Variable {
    Vertices(Marks),
    ExtraDegree(Marks, usize),
    ExtraPower(Marks, Set),
    Edges(usize, KindId),
    ExtraLabels(usize, KindId),
    Kept(Symbol),
}

/// A branch as a system of constraints.
pub struct Counting {
    /// The branch's literals, and then what is known beside them.
    constraints: Vec<Constraint>,
    /// The names of the constraints that are counting facts, with their positions.
    names: Vec<(usize, String)>,
    literals: usize,
}

/// Writes quantities of a branch's shapes in the variables.
pub(super) struct Tally<'a> {
    pub reading: &'a Reading<'a>,
    classes: Vec<Marks>,
    variables: IndexSet<Variable>,
}

impl Counting {
    /// `assumed` speaks of the parameters and constants.
    pub fn new(
        reading: &Reading,
        branch: &Branch,
        assumed: &[Constraint],
    ) -> Result<Self, LemmaError> {
        let kept = reading.layout.kept(marks_needed(reading, branch));
        let classes = reading
            .layout
            .classes(kept, &branch.rules)
            .filter(|c| c.vertices().len() <= MAX_CLASSES);
        let classes = classes.ok_or(LemmaError::TooLarge)?.vertices().to_vec();
        let mut tally = Tally {
            reading,
            classes,
            variables: IndexSet::new(),
        };
        let mut constraints = branch
            .literals
            .iter()
            .map(|l| tally.translate(&rounded(reading, l)))
            .collect_vec();
        let literals = constraints.len();
        constraints.extend_from_slice(assumed);
        for minimum in reading
            .minima(branch)
            .into_iter()
            .filter(|m| m.separator.marks() & !kept == 0)
        {
            for side in [&minimum.network.sources, &minimum.network.sinks]
                .into_iter()
                .filter(|s| s.marks() & !kept == 0)
            {
                constraints.push(Constraint::non_negative(
                    tally.weight(side) - tally.weight(&minimum.separator),
                ));
            }
        }
        for barred in &branch.barred {
            constraints.extend(tally.least_degrees(barred));
        }
        let mut names = Vec::new();
        for (fact, name) in tally.facts(branch)? {
            names.push((constraints.len(), name));
            constraints.push(fact);
        }
        let variables = merge_alike(
            &mut constraints,
            (0..tally.variables.len()).map(|i| tally.symbol(i)),
        );
        constraints.extend(
            variables
                .into_iter()
                .map(|variable| Constraint::non_negative(variable.into())),
        );
        Ok(Self {
            constraints,
            names,
            literals,
        })
    }

    /// The denial of one literal, and all the other constraints.
    pub fn split(&self, literal: usize) -> Option<(Constraint, Vec<Constraint>)> {
        let mut facts = self.constraints.clone();
        let goal = self.constraints[..self.literals].get(literal)?.negated()?;
        facts[literal] = Constraint::non_negative(Polynomial::ZERO);
        Some((goal, facts))
    }

    /// Checks a proof, and returns the names of the counting facts that it used.
    pub(super) fn check(&self, literal: usize, proof: &Proof) -> Result<Vec<String>, LemmaError> {
        let (goal, facts) = self.split(literal).ok_or(LemmaError::Malformed)?;
        arithmetic::check(&goal, &facts, proof)?;
        let used = facts_used(proof);
        let names = self
            .names
            .iter()
            .filter(|(position, _)| used.contains(position));
        Ok(names.map(|(_, name)| name.clone()).collect())
    }
}

/// Variables that have one coefficient in every constraint occur only through their sum, so the
/// first can stand for it. Returns the variables that remain.
fn merge_alike(
    constraints: &mut [Constraint],
    variables: impl Iterator<Item = Symbol>,
) -> Vec<Symbol> {
    let variables = variables.collect_vec();
    let is_variable = |symbol: &Symbol| variables.binary_search(symbol).is_ok();
    let mut products = constraints
        .iter()
        .flat_map(|constraint| constraint.polynomial.terms());
    if products.any(|(product, _)| {
        product
            .symbols()
            .iter()
            .filter(|symbol| is_variable(symbol))
            .count()
            > 1
    }) {
        return variables;
    }
    let column = |variable: &Symbol| {
        constraints
            .iter()
            .map(|c| c.polynomial.split(*variable).0)
            .collect_vec()
    };
    let kept = variables.iter().copied().unique_by(column).collect_vec();
    let value =
        |symbol| (is_variable(&symbol) && !kept.contains(&symbol)).then_some(Polynomial::ZERO);
    constraints
        .iter_mut()
        .for_each(|constraint| constraint.polynomial = constraint.polynomial.substitute(value));
    kept
}

/// The positions of the facts that a proof cites.
fn facts_used(proof: &Proof) -> Vec<usize> {
    match proof {
        Proof::Combination(terms) | Proof::Contradiction(terms) => {
            terms.iter().flat_map(|term| term.facts.clone()).collect()
        }
        Proof::Split {
            non_negative: a,
            negative: b,
            ..
        }
        | Proof::Have {
            proof: a, then: b, ..
        } => [facts_used(a), facts_used(b)].concat(),
    }
}

fn marks_needed(reading: &Reading, branch: &Branch) -> Marks {
    let symbols = branch
        .literals
        .iter()
        .flat_map(|literal| literal.polynomial.symbols());
    let measured = symbols.filter_map(|symbol| match reading.unknown(symbol)? {
        Unknown::Count(vertices)
        | Unknown::Weight(vertices)
        | Unknown::Degrees { vertices, .. }
        | Unknown::Powers { vertices, .. } => Some(vertices),
        _ => None,
    });
    let barred = branch.barred.iter().map(|barred| &barred.vertices);
    marks_of(measured.chain(barred).chain(&reading.touched)) | reading.layout.type_marks()
}

/// A literal in whole numbers alone, made as strong as their being whole allows.
fn rounded(reading: &Reading, literal: &Constraint) -> Constraint {
    let is_whole = |symbol| !matches!(reading.unknown(symbol), None | Some(Unknown::Weight(_)));
    let constant = literal.polynomial.constant_term();
    let varying = &literal.polynomial - Polynomial::from(constant.clone());
    if varying.is_zero() || !varying.symbols().into_iter().all(is_whole) {
        return literal.clone();
    }
    let coefficients = varying
        .terms()
        .iter()
        .map(|(_, c): &(Product, Rational)| (c.numerator(), c.denominator()));
    let (gcd, lcm) = coefficients.fold((0.into(), 1.into()), |(g, l), (a, b)| {
        (a.gcd(&g), b.lcm(&l))
    });
    let scale = Rational::from(lcm) / Rational::from(gcd);
    let bound = -(constant * &scale);
    let least = if literal.relation == Relation::Positive {
        bound.floor() + Rational::ONE
    } else {
        bound.ceil()
    };
    Constraint::non_negative(varying.scaled(&scale) - Polynomial::from(least))
}

impl Tally<'_> {
    fn symbol(&self, position: usize) -> Symbol {
        Symbol(self.reading.statement.scope().symbols().unused().0 + position as u32)
    }

    fn variable(&mut self, variable: Variable) -> Polynomial {
        let (position, _) = self.variables.insert_full(variable);
        self.symbol(position).into()
    }

    fn sum(
        &mut self,
        set: &Set,
        mut term: impl FnMut(&mut Self, Marks) -> Polynomial,
    ) -> Polynomial {
        let classes = self
            .classes
            .iter()
            .copied()
            .filter(|class| set.contains(*class))
            .collect_vec();
        classes.into_iter().map(|class| term(self, class)).sum()
    }

    fn members(&mut self, class: Marks) -> Polynomial {
        self.variable(Variable::Vertices(class))
    }

    pub fn count(&mut self, set: &Set) -> Polynomial {
        self.sum(set, Self::members)
    }

    fn weight(&mut self, set: &Set) -> Polynomial {
        let reading = self.reading;
        let types = reading
            .layout
            .types
            .iter()
            .zip(&reading.statement.scope().model().types);
        types
            .map(|(mark, vertex_type)| &vertex_type.weight * self.count(&(set & mark)))
            .sum()
    }

    fn degree(&mut self, class: Marks, parts: &[usize]) -> Polynomial {
        let parts = parts
            .iter()
            .filter(|part| self.reading.touched[**part].contains(class))
            .collect_vec();
        parts
            .into_iter()
            .map(|part| self.members(class) + self.variable(Variable::ExtraDegree(class, *part)))
            .sum()
    }

    pub fn degrees(&mut self, set: &Set, parts: &[usize]) -> Polynomial {
        self.sum(set, |tally, class| tally.degree(class, parts))
    }

    fn power(&mut self, class: Marks, index: &Set) -> Polynomial {
        match index.contains(class) {
            true => self.members(class) + self.variable(Variable::ExtraPower(class, index.clone())),
            false => Polynomial::ZERO,
        }
    }

    pub fn powers(&mut self, set: &Set, index: &Set) -> Polynomial {
        self.sum(set, |tally, class| tally.power(class, index))
    }

    pub fn edges(&mut self, part: usize, kind: KindId) -> Polynomial {
        self.variable(Variable::Edges(part, kind))
    }

    pub fn labels(&mut self, part: usize, kind: KindId) -> Polynomial {
        match self.reading.statement.scope().model().kinds[kind]
            .input
            .has_labels()
        {
            true => self.edges(part, kind) + self.variable(Variable::ExtraLabels(part, kind)),
            false => self.edges(part, kind),
        }
    }

    fn translate(&mut self, literal: &Constraint) -> Constraint {
        let reading = self.reading;
        let values = literal
            .polynomial
            .symbols()
            .into_iter()
            .filter_map(|symbol| {
                let value = match reading.unknown(symbol)? {
                    Unknown::Count(set) => self.count(set),
                    Unknown::Weight(set) => self.weight(set),
                    Unknown::Degrees { part, vertices } => self.degrees(vertices, &[*part]),
                    Unknown::Powers { index, vertices } => self.powers(vertices, index),
                    Unknown::Edges { part, kind } => self.edges(*part, *kind),
                    Unknown::Labels { part, kind } => self.labels(*part, *kind),
                    Unknown::Natural(_) | Unknown::Factorials(..) => {
                        self.variable(Variable::Kept(symbol))
                    }
                };
                Some((symbol, value))
            });
        let values: rustc_hash::FxHashMap<_, _> = values.collect();
        let polynomial = literal
            .polynomial
            .substitute(|symbol| values.get(&symbol).cloned());
        Constraint {
            polynomial,
            relation: literal.relation,
        }
    }

    /// For each class, the least that a vertex's degree, or its degree and power together, can be.
    fn least_degrees(&mut self, barred: &Barred) -> Vec<Constraint> {
        let Term {
            u,
            v,
            parts: Some(parts),
            ..
        } = &barred.shape
        else {
            return Vec::new();
        };
        let indices = if barred.with_power {
            vec![u, v]
        } else {
            Vec::new()
        };
        let classes = self
            .classes
            .iter()
            .copied()
            .filter(|class| barred.vertices.contains(*class))
            .collect_vec();
        let bound = |class: Marks| {
            let touching = parts
                .iter()
                .filter(|part| self.reading.touched[**part].contains(class))
                .count() as u32;
            let holding = indices.iter().filter(|index| index.contains(class)).count() as u32;
            let fits = |amount: u32, terms: u32| amount >= terms && (terms > 0 || amount == 0);
            let is_possible = |total: u32| {
                (0..=total).any(|d| {
                    fits(d, touching)
                        && fits(total - d, holding)
                        && !barred.pairs.contains(&(d, total - d))
                })
            };
            // With no edge and no power, only the total 0 is possible; any larger bound empties the class.
            let least = (0..=barred.pairs.len() as u32 + touching + holding)
                .find(|total| is_possible(*total))
                .unwrap_or(1);
            let powers: Polynomial = indices.iter().map(|index| self.power(class, index)).sum();
            let total = self.degree(class, parts) + powers;
            Constraint::non_negative(total - self.members(class).scaled(&least.into()))
        };
        classes.into_iter().map(bound).collect()
    }
}
