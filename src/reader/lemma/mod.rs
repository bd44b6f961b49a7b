//! Reads a lemma, for all instances at once, into a [`Statement`] of the ways in which it could fail.
//!
//! Sets of vertices become [`Set`]s, their sizes become quantities, and each question that depends
//! on the instance is answered both ways. A part that cannot be read is a question like any other.

mod agreement;
mod comparisons;
mod concrete;
mod conditions;
mod domain;
mod equations;
mod error;
mod factors;
mod facts;
mod folds;
mod instance;
mod layout;
mod literals;
mod matrices;
mod numbers;
mod path;
mod placed;
mod premises;
mod products;
mod properties;
mod proved;
mod rows;
mod sets;
mod truth;
mod written;

pub(crate) use error::LemmaError;
pub(crate) use factors::{Factors, Logarithms, is_norm, is_power_by_weight};
pub(crate) use instance::{Instance, Member, belongs, fits_model, separator_clause};
pub(crate) use premises::Premise;
pub use proved::Refuted;
pub(crate) use proved::{Certificate, Proved};
pub(crate) use written::{Link, Written, links, reversed};

use crate::family::{Family, Lemma};
use crate::kernel::lemma::{Branch, Ground, Quantity, Statement};
use crate::language::{Class, Expr, Property, Scope};
use crate::number::{Constraint, Order, Polynomial, Symbol, Value};
use crate::shape::KindId;
use error::{Failure, Read};
use indexmap::{IndexMap, IndexSet};
use layout::Layout;
use path::{Path, Question};
use placed::Placed;
use rows::Row;
use rustc_hash::FxHashMap;

/// A lemma with more paths than this is not read.
const MAX_PATHS: usize = 2000;

/// A statement, with what it takes to [test](Self::test) it against its text.
#[derive(Clone)]
pub(crate) struct Translation<'a> {
    pub statement: Statement,
    /// What was read on each of the statement's branches.
    pub failing: Vec<Way>,
    /// The ways on which a hypothesis is false or the claim is true.
    pub passing: Vec<(Branch, Way)>,
    written: Written<'a>,
    /// The lemma after substitutions.
    pub lemma: Lemma,
    rows: Vec<Row>,
    /// The quantities that are expressions of the lemma.
    expressions: Vec<Expr>,
}

/// The values that parts of a lemma were read to have, on one path through it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Way {
    pub truths: Vec<(Expr, bool)>,
    pub numbers: Vec<(Expr, Value)>,
    /// The last part that could not be read.
    pub unread: Option<Expr>,
}

impl<'a> Translation<'a> {
    /// Reads a lemma at the parameters that `order` stands for, with some counting `facts`.
    pub(crate) fn new(
        written: Written<'a>,
        logarithms: Logarithms,
        facts: &[Lemma],
        order: &dyn Order,
    ) -> Result<Self, LemmaError> {
        let scope = written.scope();
        let norms = written.find(&factors::is_norm);
        for kind in scope.model().kinds.iter().filter(|_| !norms.is_empty()) {
            // On a tie, 1 − p may be as small as any power of n, and so no norm is known.
            let bias = kind.input.bias(order).map_err(Failure::from)?;
            // The p-biased bound is no sum over vertices, and a shape with a repeated edge has none.
            if norms.iter().any(|norm| norm.uses_variables()) && order.decide(&bias)?.is_gt() {
                return Err(LemmaError::TooLarge);
            }
        }
        let has_exact_weights = written.has_exact_weights();
        let holds_a_size = written.names_a_size() || written.hides_a_size();
        if logarithms == Logarithms::Exact && holds_a_size && !has_exact_weights {
            // One symbol would stand for a parameter's logarithm and for a weight that is not it.
            return Err(LemmaError::TooLarge);
        }
        let path = Path::new(order, scope.symbols().unused());
        let lemma = equations::substituted(written.lemma);
        let mut reader = Reader {
            family: written.family,
            scope,
            lemma: &lemma,
            path: &path,
            logarithms,
            has_exact_weights,
            unnamed_factors: 0,
            layout: Layout::new(scope)?,
            quantities: FxHashMap::default(),
            expressions: IndexSet::new(),
            factorials: FxHashMap::default(),
            facts: IndexMap::new(),
            rows: Vec::new(),
            counted: Vec::new(),
            twins: Vec::new(),
            copies: 1,
            copy: 0,
            subject: None,
            kind: 0,
            now: Walk::default(),
        };
        reader.lay_out(Written {
            lemma: &lemma,
            ..written
        })?;
        let (declared, mut walks) = (reader.now.clone(), Vec::new());
        for paths in 1.. {
            reader.now = declared.clone();
            if reader.walk()? {
                walks.push(std::mem::take(&mut reader.now));
            }
            match path.advance() {
                Some(false) => break,
                Some(true) if paths < MAX_PATHS => {}
                _ => return Err(LemmaError::TooLarge),
            }
        }
        reader.add_facts(&mut walks, facts)?;
        let (failing, passing): (Vec<_>, Vec<_>) = walks.into_iter().partition(|walk| walk.fails);
        let parts = |walk: Walk| (walk.branch, walk.way);
        let (branches, failing) = failing.into_iter().map(parts).unzip();
        Ok(Self {
            statement: Statement {
                branches,
                facts: reader.facts.into_iter().collect(),
                ..reader.layout.statement
            },
            failing,
            passing: passing.into_iter().map(parts).collect(),
            rows: reader.rows,
            expressions: reader.expressions.into_iter().collect(),
            written,
            lemma,
        })
    }
}

struct Reader<'a, 'p> {
    family: &'a Family,
    scope: &'a Scope,
    /// The lemma after substitutions, or later a counting fact.
    lemma: &'p Lemma,
    path: &'p Path<'p>,
    logarithms: Logarithms,
    has_exact_weights: bool,
    /// How many unknown factors exact weights have brought in.
    unnamed_factors: u32,
    layout: Layout,
    quantities: FxHashMap<Quantity, Symbol>,
    expressions: IndexSet<Expr>,
    /// Each product of factorials: its set, the conditions on the members, and the factor.
    factorials: FxHashMap<Symbol, (Expr, Vec<Expr>, Expr)>,
    facts: IndexMap<Constraint, Ground>,
    rows: Vec<Row>,
    /// The shapes, beside the parts, of which the counting facts are said.
    counted: Vec<Placed>,
    /// Pairs of places at which one shape is laid out.
    twins: Vec<[Placed; 2]>,
    /// The most places at which one shape is laid out, and the one now in use.
    copies: usize,
    copy: usize,
    /// While a counting fact is read, the shape of which it is said.
    subject: Option<Placed>,
    /// While a condition on an edge is read, the kind of that edge.
    kind: KindId,
    now: Walk,
}

/// What is known on one path.
#[derive(Clone, Default)]
struct Walk {
    branch: Branch,
    way: Way,
    /// Whether the hypotheses are behind. From there on, a part without a value is a failure.
    in_claim: bool,
    fails: bool,
    /// The properties that shapes are taken to have, and not to have.
    properties: Vec<(Placed, Property)>,
    denied: Vec<(Expr, Property)>,
    /// How many terms the sums over members have had.
    summands: usize,
    /// For each variable that is a type or a kind, those that it stands for.
    sorts: Vec<Vec<usize>>,
}

impl Reader<'_, '_> {
    /// Follows the current path, and tells whether an instance might.
    fn walk(&mut self) -> Read<bool> {
        let (lemma, model) = (self.lemma, self.scope.model());
        self.now.sorts = (lemma.variables.iter())
            .map(|variable| match variable.class {
                Class::Type => vec![self.path.choose(Question::Sort, model.types.len())],
                Class::Kind => vec![self.path.choose(Question::Sort, model.kinds.len())],
                _ => Vec::new(),
            })
            .collect();
        self.now.in_claim = self.none_is(false, &lemma.hypotheses)?;
        self.now.fails = self.now.in_claim
            && match self.truth(&lemma.claim) {
                Err(Failure::NoValue) => true,
                read => !read?,
            };
        self.now.branch.claimed = self.path.literals().len();
        if self.now.fails && !self.denials_may_hold()? {
            return Ok(false);
        }
        self.note_literals()?;
        Ok(true)
    }

    /// Lets proofs by counting speak of a shape's edges. Those of a part always can.
    fn count_edges_of(&mut self, shape: &Placed) {
        if shape.is_piece {
            self.count_all_of(shape);
        }
    }

    /// Has the counting facts said of a shape as a whole.
    fn count_all_of(&mut self, shape: &Placed) {
        if !self.counted.contains(shape) && !self.layout.parts.contains(shape) {
            self.counted.push(shape.clone());
        }
    }

    fn symbol(&mut self, quantity: Quantity) -> Symbol {
        let statement = &mut self.layout.statement;
        *self
            .quantities
            .entry(quantity)
            .or_insert_with_key(|quantity| {
                statement.quantities.push(quantity.clone());
                Symbol(statement.parameters + statement.quantities.len() as u32 - 1)
            })
    }

    fn quantity(&mut self, quantity: Quantity) -> Polynomial {
        self.symbol(quantity).into()
    }

    /// The symbol for an expression that is a whole number, not negative, and not read further.
    fn opaque(&mut self, number: Expr, name: String) -> Symbol {
        let (position, _) = self.expressions.insert_full(number);
        self.symbol(Quantity::Written(position, name))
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
