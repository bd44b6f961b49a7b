//! Reads a lemma, for all instances at once, into the ways in which it could fail.
//!
//! Sets of vertices become [`Set`]s, their sizes become unknowns, and each question that depends
//! on the instance is answered both ways. A part that cannot be read is a question like any other.

mod comparisons;
mod conditions;
mod domain;
mod equations;
mod folds;
mod literals;
mod matrices;
mod numbers;
mod path;
mod products;
mod properties;
mod rows;
mod sets;
mod truth;

use super::amounts::Amount;
use super::classes::Rule;
use super::factors::Logarithms;
use super::layout::{Layout, OutOfMarks};
use super::set::Set;
use super::term::{Minimum, Term};
use super::{LemmaError, Statement};
use crate::family::Lemma;
use crate::language::{Class, EvalError, Expr, Measure, Node, Property, Scope};
use crate::number::{Constraint, NumberError, Order, Polynomial, Symbol};
use crate::shape::KindId;
use indexmap::IndexSet;
use path::{Path, Question};
use rows::Row;
use rustc_hash::FxHashMap;

/// A statement with more paths than this is not read.
const MAX_PATHS: usize = 2000;

/// A quantity that depends on the instance. None is negative.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Unknown {
    Count(Set),
    /// Only in a model with several types. With one, a weight is a multiple of a count.
    Weight(Set),
    /// The sum over `vertices` of their degrees in those edges of a part that are `among` a set.
    Degrees {
        part: usize,
        among: Set,
        vertices: Set,
    },
    /// The sum over `vertices` of their powers in an index.
    Powers {
        index: Set,
        vertices: Set,
    },
    Edges {
        part: usize,
        among: Set,
        kind: KindId,
    },
    Labels {
        part: usize,
        among: Set,
        kind: KindId,
    },
    /// The natural number that is this variable.
    Natural(usize),
    /// A product of factorials, over the members of a set that meet some conditions.
    Factorials(Expr, Vec<Expr>, Expr),
}

/// The degrees and powers that some vertices of a shape cannot have.
#[derive(Clone, Debug)]
pub struct Barred {
    pub vertices: Set,
    /// If powers are no part of it, `pairs` gives each as 0.
    pub amount: Amount,
    pub pairs: Vec<(u32, u32)>,
}

/// What is known of the instances that take one path.
#[derive(Clone, Debug, Default)]
pub struct Branch {
    /// Inequalities in the unknowns, the latest question last.
    pub literals: Vec<Constraint>,
    /// How many of them there were when the claim had been read.
    pub claimed: usize,
    pub rules: Vec<Rule>,
    /// Sets that have a vertex.
    pub inhabited: Vec<Set>,
    pub minima: Vec<Minimum>,
    pub properties: Vec<(Term, Property)>,
    pub barred: Vec<Barred>,
    /// Each part that has no edge of a kind in some set.
    pub absent: Vec<(usize, Set, KindId)>,
}

/// A lemma as it was read: it is true if no instance takes any of the `branches`.
pub struct Reading<'a> {
    pub statement: Statement<'a>,
    pub layout: Layout,
    unknowns: IndexSet<Unknown>,
    /// Each part, and then each piece whose edges are counted, with the ends of its edges.
    pub(super) counted: Vec<(Term, Set)>,
    /// The pieces whose edges are counted.
    pieces: Vec<Term>,
    /// Pairs of places at which one shape is laid out.
    pub(super) twins: Vec<[Term; 2]>,
    pub branches: Vec<Branch>,
}

impl<'a> Reading<'a> {
    /// Reads a statement at the parameters that `order` stands for.
    pub fn new(
        statement: Statement<'a>,
        logarithms: Logarithms,
        order: &dyn Order,
    ) -> Result<Self, LemmaError> {
        let scope = statement.scope();
        // The p-biased bound is no sum over vertices, and a shape with a repeated edge has none.
        let is_norm = |expr: &Expr| matches!(expr.node(), Node::Measure(Measure::Norm, _));
        if statement
            .find(&is_norm)
            .into_iter()
            .any(Expr::uses_variables)
        {
            for kind in &scope.model().kinds {
                if !kind.input.sparsity(order)?.is_zero() {
                    return Err(LemmaError::TooLarge);
                }
            }
        }
        let has_exact_weights = statement.has_exact_weights();
        if logarithms == Logarithms::Exact && statement.names_a_size() && !has_exact_weights {
            // One symbol would stand for a parameter's logarithm and for a weight that is not it.
            return Err(LemmaError::TooLarge);
        }
        let path = Path::new(order, scope.symbols().unused());
        let lemma = equations::substituted(statement.lemma);
        let mut reader = Reader {
            reading: Self {
                statement,
                layout: Layout::new(scope.model().types.len()).map_err(Failure::from)?,
                unknowns: IndexSet::new(),
                counted: Vec::new(),
                pieces: Vec::new(),
                twins: Vec::new(),
                branches: Vec::new(),
            },
            scope,
            lemma: &lemma,
            path: &path,
            logarithms,
            has_exact_weights,
            unnamed_factors: 0,
            in_claim: false,
            rows: Vec::new(),
            copies: 1,
            copy: 0,
            separators: Vec::new(),
            branch: Branch::default(),
            answers: FxHashMap::default(),
            denied: Vec::new(),
            summands: 0,
            sorts: Vec::new(),
        };
        reader.lay_out()?;
        let declared = reader.branch.clone();
        for _ in 0..MAX_PATHS {
            reader.branch = declared.clone();
            reader.walk()?;
            if !path.advance().ok_or(LemmaError::Malformed)? {
                return reader.reading.finished();
            }
        }
        Err(LemmaError::TooLarge)
    }

    /// What a symbol stands for, unless it is the family's own.
    pub fn unknown(&self, symbol: Symbol) -> Option<&Unknown> {
        let first = self.statement.scope().symbols().unused();
        self.unknowns
            .get_index(symbol.0.checked_sub(first.0)? as usize)
    }

    /// The ends of a counted shape's edges, part by part.
    pub(super) fn ends_of(&self, shape: &Term) -> Vec<&Set> {
        let is_within = |other: &Term| match shape.is_piece {
            true => other == shape,
            false => !other.is_piece && shape.parts.contains(&other.parts[0]),
        };
        let within = self.counted.iter().filter(|(other, _)| is_within(other));
        within.map(|(_, ends)| ends).collect()
    }

    fn finished(mut self) -> Result<Self, LemmaError> {
        for shape in [self.layout.parts.clone(), self.pieces.clone()].concat() {
            let ends = self.layout.touched(&shape.edges).map_err(Failure::from)?;
            // The rules on edges imply this, but too late to keep the list of classes short.
            self.layout
                .rules
                .push(Rule::NoVertex(&ends - &shape.vertices));
            self.counted.push((shape, ends));
        }
        Ok(self)
    }
}

/// Why an expression has no reading.
#[derive(Debug)]
enum Failure {
    Open(Polynomial),
    Unreadable,
    /// A part of the claim may have no value on this path.
    NoValue,
}

impl From<NumberError> for Failure {
    fn from(error: NumberError) -> Self {
        match error {
            NumberError::Open(polynomial) => Self::Open(polynomial),
            _ => Self::Unreadable,
        }
    }
}

impl From<EvalError> for Failure {
    fn from(error: EvalError) -> Self {
        error.open().cloned().map_or(Self::Unreadable, Self::Open)
    }
}

impl From<OutOfMarks> for Failure {
    fn from(_: OutOfMarks) -> Self {
        Self::Unreadable
    }
}

impl From<Failure> for LemmaError {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Open(polynomial) => Self::Open(polynomial),
            Failure::Unreadable | Failure::NoValue => Self::TooLarge,
        }
    }
}

type Read<T> = Result<T, Failure>;

struct Reader<'a, 'p> {
    reading: Reading<'a>,
    scope: &'a Scope,
    /// The statement's lemma, after substitutions.
    lemma: &'p Lemma,
    path: &'p Path<'p>,
    logarithms: Logarithms,
    has_exact_weights: bool,
    /// How many unknown factors exact weights have brought in.
    unnamed_factors: u32,
    /// Whether the hypotheses are behind. From there on, a part without a value is a failure.
    in_claim: bool,
    rows: Vec<Row>,
    /// The most places at which one shape is laid out, and the one now in use.
    copies: usize,
    copy: usize,
    /// Each separator variable, at each place of its shape.
    separators: Vec<((usize, Term), Set)>,
    branch: Branch,
    /// The answers given on this path to questions that could not be read.
    answers: FxHashMap<Expr, bool>,
    /// The properties that shapes are taken not to have on this path.
    denied: Vec<(Expr, Property)>,
    /// How many terms the sums over members have had on this path.
    summands: usize,
    /// For each variable that is a type or a kind, which it is on this path.
    sorts: Vec<usize>,
}

impl Reader<'_, '_> {
    /// Follows the current path, and keeps it if it meets the hypotheses and not the claim.
    fn walk(&mut self) -> Read<()> {
        let (lemma, model) = (self.lemma, self.scope.model());
        self.answers.clear();
        self.denied.clear();
        self.summands = 0;
        self.in_claim = false;
        self.sorts = (lemma.variables.iter())
            .map(|variable| match variable.class {
                Class::Type => self.path.choose(Question::Sort, model.types.len()),
                Class::Kind => self.path.choose(Question::Sort, model.kinds.len()),
                _ => 0,
            })
            .collect();
        for hypothesis in &lemma.hypotheses {
            if !self.truth(hypothesis)? {
                return Ok(());
            }
        }
        self.in_claim = true;
        let holds = match self.truth(&lemma.claim) {
            Err(Failure::NoValue) => false,
            read => read?,
        };
        self.branch.claimed = self.path.literals().len();
        if !holds && self.denials_may_hold()? {
            self.note_literals()?;
            self.reading.branches.push(std::mem::take(&mut self.branch));
        }
        Ok(())
    }

    /// Lets proofs by counting speak of a shape's edges. Those of a part always can.
    fn make_countable(&mut self, shape: &Term) {
        if shape.is_piece && !self.reading.pieces.contains(shape) {
            self.reading.pieces.push(shape.clone());
        }
    }

    fn symbol(&mut self, unknown: Unknown) -> Symbol {
        let (position, _) = self.reading.unknowns.insert_full(unknown);
        Symbol(self.scope.symbols().unused().0 + position as u32)
    }

    fn unknown(&mut self, unknown: Unknown) -> Polynomial {
        self.symbol(unknown).into()
    }

    /// Reads something at each place of the shapes that it speaks of.
    fn at_each_copy<T>(&mut self, mut read: impl FnMut(&mut Self) -> Read<T>) -> Read<Vec<T>> {
        let outer = self.copy;
        let all = (0..self.copies).map(|copy| {
            self.copy = copy;
            read(self)
        });
        let all = all.collect();
        self.copy = outer;
        all
    }
}
