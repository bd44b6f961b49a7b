//! The quantities of a branch's shapes, written in variables that are not negative.

use super::LemmaError;
use super::amounts::Amount;
use super::classes::Classes;
use super::cuts::Cutting;
use super::reading::{Branch, Reading, Unknown};
use super::set::{Marks, Set, marks_of};
use super::term::Term;
use crate::number::{Constraint, Order, Polynomial, Symbol};
use crate::shape::KindId;
use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::FxHashMap;

/// Past this many classes, or this many strands, the arithmetic is not attempted.
const MAX_CLASSES: usize = 640;
const MAX_STRANDS: usize = 24;

/// Sums of degrees, powers and labels are each at least the number of their terms, so only the
/// excess needs a variable. The numbers are those of strands.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Variable {
    Vertices(Marks),
    ExtraDegree(Marks, usize),
    ExtraPower(Marks, Set),
    Edges(usize, KindId),
    ExtraLabels(usize, KindId),
    Kept(Symbol),
}

/// The edges of one part that nothing counted on the branch tells apart.
#[derive(Clone)]
pub(super) struct Strand {
    pub number: usize,
    pub part: usize,
    /// The marks that they may have.
    pub markings: Vec<Marks>,
}

impl Strand {
    pub fn lies_in(&self, edges: &Set) -> bool {
        self.markings.iter().all(|marks| edges.contains(*marks))
    }
}

pub(super) struct Tally<'a> {
    pub reading: &'a Reading<'a>,
    pub branch: &'a Branch,
    pub classes: Classes<'a>,
    /// The marks by which classes are told apart, and those by which strands are.
    pub kept: Marks,
    pub edge_marks: Marks,
    pub strands: Vec<Strand>,
    /// For each class, the strands that may end there.
    ends: FxHashMap<Marks, Vec<usize>>,
    variables: IndexSet<Variable>,
}

/// The marks of vertices, and those of edges, that a branch's literals and pieces speak of.
fn marks_needed(reading: &Reading, branch: &Branch) -> (Marks, Marks) {
    let symbols = branch.literals.iter().flat_map(|l| l.polynomial.symbols());
    let mut vertices = branch
        .barred
        .iter()
        .map(|barred| &barred.vertices)
        .collect_vec();
    let mut edges = Vec::new();
    for (shape, ends) in &reading.counted {
        vertices.extend([&shape.vertices, &shape.u, &shape.v, ends]);
        edges.extend(shape.is_piece.then_some(&shape.edges));
    }
    for unknown in symbols.filter_map(|symbol| reading.unknown(symbol)) {
        match unknown {
            Unknown::Count(set) | Unknown::Weight(set) | Unknown::Powers { vertices: set, .. } => {
                vertices.push(set)
            }
            Unknown::Degrees {
                among,
                vertices: set,
                ..
            } => {
                vertices.push(set);
                edges.push(among);
            }
            Unknown::Edges { among, .. } | Unknown::Labels { among, .. } => edges.push(among),
            Unknown::Natural(_) | Unknown::Factorials(..) => {}
        }
    }
    let (layout, edges) = (&reading.layout, marks_of(edges));
    (
        marks_of(vertices) | layout.behind(edges) | layout.type_marks(),
        edges,
    )
}

impl<'a> Tally<'a> {
    pub fn new(
        reading: &'a Reading,
        branch: &'a Branch,
        order: &'a dyn Order,
    ) -> Result<Self, LemmaError> {
        let (marks, edge_marks) = marks_needed(reading, branch);
        let Cutting { classes, kept, .. } = Cutting::new(reading, branch, marks, order)?;
        let mut strands = Vec::new();
        for (part, term) in reading.layout.parts.iter().enumerate() {
            let mut markings = classes.edges(&term.edges);
            markings.sort_by_key(|marks| marks & edge_marks);
            for alike in markings.chunk_by(|a, b| a & edge_marks == b & edge_marks) {
                strands.push(Strand {
                    number: strands.len(),
                    part,
                    markings: alike.to_vec(),
                });
            }
        }
        if classes.vertices().len() > MAX_CLASSES || strands.len() > MAX_STRANDS {
            return Err(LemmaError::TooLarge);
        }
        let ends = classes.vertices().iter().map(|&class| {
            let may_end = |strand: &Strand| classes.may_end_at(&strand.markings, class);
            (class, strands.iter().positions(may_end).collect())
        });
        let ends = ends.collect();
        Ok(Self {
            reading,
            branch,
            classes,
            kept,
            edge_marks,
            strands,
            ends,
            variables: IndexSet::new(),
        })
    }

    fn symbol(&self, position: usize) -> Symbol {
        Symbol(self.reading.statement.scope().symbols().unused().0 + position as u32)
    }

    /// The variables so far, in order.
    pub fn symbols(&self) -> impl Iterator<Item = Symbol> {
        (0..self.variables.len()).map(|position| self.symbol(position))
    }

    fn variable(&mut self, variable: Variable) -> Polynomial {
        let (position, _) = self.variables.insert_full(variable);
        self.symbol(position).into()
    }

    pub fn classes_in(&self, set: &Set) -> Vec<Marks> {
        let all = self.classes.vertices().iter().copied();
        all.filter(|class| set.contains(*class)).collect()
    }

    /// The strands of some parts that lie in `among`, which must not tell a strand's edges apart.
    fn strands_in(&self, parts: &[usize], among: &Set) -> Vec<Strand> {
        let is_in = |strand: &&Strand| parts.contains(&strand.part) && strand.lies_in(among);
        self.strands.iter().filter(is_in).cloned().collect()
    }

    pub fn strands_of(&self, shape: &Term) -> Vec<Strand> {
        self.strands_in(&shape.parts, &shape.share())
    }

    pub fn members(&mut self, class: Marks) -> Polynomial {
        self.variable(Variable::Vertices(class))
    }

    pub fn count(&mut self, set: &Set) -> Polynomial {
        self.classes_in(set)
            .into_iter()
            .map(|class| self.members(class))
            .sum()
    }

    pub fn weight(&mut self, set: &Set) -> Polynomial {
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

    /// The degrees of a class in some strands. Where a strand may end, each vertex has an edge of
    /// its part, and so of the strand itself if no other of that part may end there.
    pub fn degree(&mut self, class: Marks, strands: &[Strand]) -> Polynomial {
        let (ending, mut sum) = (self.ends[&class].clone(), Polynomial::ZERO);
        for strand in strands
            .iter()
            .filter(|strand| ending.contains(&strand.number))
        {
            if ending
                .iter()
                .filter(|other| self.strands[**other].part == strand.part)
                .count()
                == 1
            {
                sum += self.members(class);
            }
            sum += self.variable(Variable::ExtraDegree(class, strand.number));
        }
        sum
    }

    pub fn degrees(&mut self, set: &Set, strands: &[Strand]) -> Polynomial {
        self.classes_in(set)
            .into_iter()
            .map(|class| self.degree(class, strands))
            .sum()
    }

    fn power(&mut self, class: Marks, (index, is_powered): (&Set, bool)) -> Polynomial {
        match (index.contains(class), is_powered) {
            (true, true) => {
                self.members(class) + self.variable(Variable::ExtraPower(class, index.clone()))
            }
            (true, false) => self.members(class),
            (false, _) => Polynomial::ZERO,
        }
    }

    pub fn powers(&mut self, set: &Set, index: (&Set, bool)) -> Polynomial {
        self.classes_in(set)
            .into_iter()
            .map(|class| self.power(class, index))
            .sum()
    }

    /// The sum of an amount of vertices over a class, and the least that each vertex adds to it.
    pub fn order(&mut self, class: Marks, amount: &Amount) -> Option<(Polynomial, [u32; 2])> {
        let Amount::Order {
            shape,
            degree,
            power,
        } = amount
        else {
            return None;
        };
        let (mut sum, mut least) = (Polynomial::ZERO, [0, 0]);
        if *degree {
            sum += self.degree(class, &self.strands_of(shape));
            let ends = self.reading.ends_of(shape);
            least[0] = ends.iter().filter(|ends| ends.contains(class)).count() as u32;
        }
        for index in shape.indices().into_iter().filter(|_| *power) {
            sum += self.power(class, index);
            least[1] += u32::from(index.0.contains(class));
        }
        Some((sum, least))
    }

    /// The number of a strand's edges of one kind, or the sum of their labels.
    pub fn edges(&mut self, strand: &Strand, kind: KindId, labelled: bool) -> Polynomial {
        let is_absent = |(part, among, of): &(usize, Set, KindId)| {
            (*part, *of) == (strand.part, kind) && strand.lies_in(among)
        };
        if self.branch.absent.iter().any(is_absent) {
            return Polynomial::ZERO;
        }
        let edges = self.variable(Variable::Edges(strand.number, kind));
        match labelled
            && self.reading.statement.scope().model().kinds[kind]
                .input
                .has_labels()
        {
            true => edges + self.variable(Variable::ExtraLabels(strand.number, kind)),
            false => edges,
        }
    }

    pub fn all_edges(&mut self, strands: &[Strand], kind: KindId, labelled: bool) -> Polynomial {
        strands
            .iter()
            .map(|strand| self.edges(strand, kind, labelled))
            .sum()
    }

    pub fn translate(&mut self, literal: &Constraint) -> Constraint {
        let reading = self.reading;
        let values = literal
            .polynomial
            .symbols()
            .into_iter()
            .filter_map(|symbol| {
                let value = match reading.unknown(symbol)? {
                    Unknown::Count(set) => self.count(set),
                    Unknown::Weight(set) => self.weight(set),
                    Unknown::Degrees {
                        part,
                        among,
                        vertices,
                    } => self.degrees(vertices, &self.strands_in(&[*part], among)),
                    Unknown::Powers { index, vertices } => self.powers(vertices, (index, true)),
                    Unknown::Edges { part, among, kind } => {
                        self.all_edges(&self.strands_in(&[*part], among), *kind, false)
                    }
                    Unknown::Labels { part, among, kind } => {
                        self.all_edges(&self.strands_in(&[*part], among), *kind, true)
                    }
                    Unknown::Natural(_) | Unknown::Factorials(..) => {
                        self.variable(Variable::Kept(symbol))
                    }
                };
                Some((symbol, value))
            });
        let values: FxHashMap<_, _> = values.collect();
        Constraint {
            polynomial: literal
                .polynomial
                .substitute(|symbol| values.get(&symbol).cloned()),
            relation: literal.relation,
        }
    }
}
