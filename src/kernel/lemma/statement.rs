//! What a lemma says, as data: a formula over the numbers of vertices and edges of each class.
//!
//! The lemma's shapes, its *parts*, are laid on one set of vertices. *Predicates* name sets of
//! these vertices and of the parts' edges, and the *class* of a vertex or an edge is the set of
//! predicates that hold of it. The statement is that nothing which obeys the [rules](Rule) takes
//! any of the [branches](Branch), each of which is one way for the lemma to fail.

use super::set::{Predicates, Set, predicates_of};
use crate::number::{Constraint, Polynomial, Symbol};
use crate::shape::{KindId, TypeId};

/// A lemma, for all instances at once, in one case of the parameters.
#[derive(Clone, Debug, Default)]
pub(crate) struct Statement {
    /// The weight of each type of vertex. Predicate t holds of the vertices of type t.
    pub weights: Vec<Polynomial>,
    pub kinds: Vec<Kind>,
    pub parts: Vec<Part>,
    pub predicates: Vec<Predicate>,
    /// The predicates by which every proof tells classes apart.
    pub basic: Predicates,
    pub rules: Vec<Rule>,
    pub minima: Vec<Minimum>,
    /// How many symbols belong to parameters and constants. The next ones are the `quantities`.
    pub parameters: u32,
    pub quantities: Vec<Quantity>,
    /// Constraints on the quantities. Each branch lists those that hold on it.
    pub facts: Vec<(Constraint, Ground)>,
    pub branches: Vec<Branch>,
}

/// What is known of the instances that take one way through a lemma.
#[derive(Clone, Debug, Default)]
pub(crate) struct Branch {
    /// Inequalities in the quantities, which say that the hypotheses hold and the claim does not.
    pub literals: Vec<Constraint>,
    /// How many of them there were when the claim had been read.
    pub claimed: usize,
    pub rules: Vec<Rule>,
    pub minima: Vec<Minimum>,
    /// Positions in [`Statement::facts`].
    pub facts: Vec<usize>,
    /// The predicates by which a proof by counting tells classes apart, beside those that it speaks of.
    pub counted: Predicates,
}

/// A kind of edge.
#[derive(Clone, Debug)]
pub(crate) struct Kind {
    pub ends: Vec<TypeId>,
    /// Whether a label may exceed 1.
    pub has_labels: bool,
}

/// One of the shapes that are laid out. Each edge belongs to one part.
#[derive(Clone, Debug)]
pub(crate) struct Part {
    pub name: String,
    /// Holds of its edges, and of those of other parts that repeat one of them.
    pub edges: Set,
}

#[derive(Clone, Debug)]
pub(crate) struct Predicate {
    pub definition: Definition,
    /// The predicates that its rules depend on.
    pub needs: Predicates,
}

/// What a predicate stands for. This is for readers and tests: a proof uses only the rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Definition {
    Type(TypeId),
    /// The vertices of the part with this number, its U, its V, and its edges.
    Vertices(usize),
    U(usize),
    V(usize),
    Edges(usize),
    /// The edges that a part has exactly once.
    Single(usize),
    /// The ends of some edges.
    Ends(Set),
    /// The edges that have all their ends in a set.
    Within(Set),
    /// Those of some edges that have an end in a set.
    Meeting {
        edges: Set,
        vertices: Set,
    },
    /// What some paths reach, the vertices at which they stop included.
    Reach(Paths),
    /// The leftmost minimum separator (PR Definition 7.53).
    Leftmost(Network),
    /// The lemma's variable with this number, a separator of the shape on these vertices.
    Separator {
        variable: usize,
        vertices: Set,
        network: Network,
    },
    /// The members of a set whose amount has one of some values.
    Having(Set, Amount, Values),
}

/// Something true of every instance. Edges that repeat one another are of one class, but for the
/// predicates on their labels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Rule {
    NoVertex(Set),
    NoEdge(Set),
    /// Every end of one of `edges` lies in `within`.
    Ends {
        edges: Set,
        within: Set,
    },
    /// Each of `edges` has an end in `some`.
    Meets {
        edges: Set,
        some: Set,
    },
    /// Each of `vertices` is an end of one of `edges` that belongs to one of `parts`.
    Touched {
        vertices: Set,
        edges: Set,
        parts: Vec<usize>,
    },
    /// If one of `edges` has an end in `from`, all its ends lie in `to`.
    Spreads {
        edges: Set,
        from: Set,
        to: Set,
    },
    /// Each vertex of the set ends one of the paths.
    Reached(Set, Paths),
    /// The amount of each member of the set has one of the values.
    Each(Set, Amount, Values),
}

/// A whole number that each edge, or each vertex, has.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Amount {
    Label,
    OfVertex(VertexAmount),
}

/// The degree in those edges of `parts` that are `among` a set, plus the powers in `indices`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct VertexAmount {
    pub parts: Vec<usize>,
    pub among: Set,
    /// With each index goes whether a power in it may exceed 1.
    pub indices: Vec<(Set, bool)>,
}

/// The paths along `edges` from `start` that do not pass through `stop`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Paths {
    pub start: Set,
    pub edges: Set,
    pub stop: Set,
}

/// A set of whole numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Values {
    AtLeast(i64),
    Below(i64),
    Odd,
    Even,
    Except(Vec<i64>),
}

/// Edges, with the vertices that a cut must keep apart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Network {
    pub sources: Set,
    pub edges: Set,
    pub sinks: Set,
}

/// `separator` is a minimum separator of `network`, and none of those meets `avoided`.
/// Ties in weight are broken by type counts (PR Remark 7.52).
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Minimum {
    /// The separator in words, for whoever reads the proof.
    pub name: String,
    pub network: Network,
    pub separator: Set,
    pub avoided: Set,
}

/// A number that depends on the instance. None is negative, and all but weights are whole.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Quantity {
    Count(Set),
    /// Only in a model with several types. With one, a weight is a multiple of a count.
    Weight(Set),
    /// The sum of an amount over a set of vertices.
    Total(Set, VertexAmount),
    /// The number of a part's edges of one kind that are `among` a set, or the sum of their labels.
    Edges {
        part: usize,
        among: Set,
        kind: KindId,
        labels: bool,
    },
    /// Of the rest a proof knows only what the literals and the facts say.
    Components {
        vertices: Set,
        edges: Set,
    },
    /// Half of a polynomial in earlier quantities, rounded down.
    Half(Polynomial),
    /// An expression of the lemma, by number and in words.
    Written(usize, String),
}

/// What a proof rests on, beside the assumptions.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Ground {
    /// A cut, found as a table, is no lighter than the separator of this name.
    Cut(String),
    /// The counting fact of this name.
    Fact(String),
    /// The definition of this.
    Definition(&'static str),
}

impl Statement {
    /// What a symbol stands for, unless it is a parameter or a constant.
    pub(crate) fn quantity(&self, symbol: Symbol) -> Option<&Quantity> {
        self.quantities
            .get(symbol.0.checked_sub(self.parameters)? as usize)
    }

    pub(crate) fn types(&self) -> Predicates {
        self.select(|definition| matches!(definition, Definition::Type(_)))
    }

    pub(crate) fn edge_predicates(&self) -> Predicates {
        self.select(Definition::is_of_edges)
    }

    pub(crate) fn select(&self, test: impl Fn(&Definition) -> bool) -> Predicates {
        let numbers = (0..self.predicates.len()).filter(|p| test(&self.predicates[*p].definition));
        numbers.fold(0, |all, predicate| all | 1 << predicate)
    }

    /// `wanted`, the basic predicates of vertices, and all that these depend on.
    pub(crate) fn kept(&self, wanted: Predicates) -> Predicates {
        let kept = wanted | self.basic & !self.edge_predicates();
        let numbered = self.predicates.iter().enumerate();
        let needed = (numbered.filter(|(p, _)| kept >> p & 1 == 1))
            .fold(kept, |all, (_, own)| all | own.needs);
        if needed == kept {
            kept
        } else {
            self.kept(needed)
        }
    }

    /// The predicates that a constraint's quantities speak of.
    pub(crate) fn predicates_in(&self, constraint: &Constraint) -> Predicates {
        let symbols = constraint.polynomial.symbols().into_iter();
        let each = symbols.filter_map(|symbol| match self.quantity(symbol)? {
            Quantity::Count(set) | Quantity::Weight(set) | Quantity::Edges { among: set, .. } => {
                Some(set.predicates())
            }
            Quantity::Total(set, amount) => Some(set.predicates() | amount.predicates()),
            _ => None,
        });
        each.fold(0, |all, own| all | own)
    }
}

impl Definition {
    pub(crate) fn is_of_edges(&self) -> bool {
        use Definition::{Edges, Having, Meeting, Single, Within};
        matches!(
            self,
            Edges(_) | Single(_) | Within(_) | Meeting { .. } | Having(_, Amount::Label, _)
        )
    }
}

impl Rule {
    pub(crate) fn predicates(&self) -> Predicates {
        match self {
            Self::NoVertex(set) | Self::NoEdge(set) => set.predicates(),
            Self::Ends { edges, within: set }
            | Self::Meets { edges, some: set }
            | Self::Touched {
                edges,
                vertices: set,
                ..
            } => predicates_of([edges, set]),
            Self::Spreads { edges, from, to } => predicates_of([edges, from, to]),
            Self::Reached(vertices, Paths { start, edges, stop }) => {
                predicates_of([vertices, start, edges, stop])
            }
            Self::Each(set, Amount::Label, _) => set.predicates(),
            Self::Each(set, Amount::OfVertex(amount), _) => set.predicates() | amount.predicates(),
        }
    }
}

impl VertexAmount {
    pub(crate) fn degree(parts: Vec<usize>, among: Set) -> Self {
        Self {
            parts,
            among,
            indices: Vec::new(),
        }
    }

    pub(crate) fn power(indices: Vec<(Set, bool)>) -> Self {
        let none = Self::degree(Vec::new(), Set::ALL);
        Self { indices, ..none }
    }

    fn predicates(&self) -> Predicates {
        let indices = self.indices.iter().map(|(index, _)| index);
        predicates_of(indices.chain([&self.among]))
    }
}

impl Paths {
    pub(crate) fn new(start: &Set, edges: &Set, stop: &Set) -> Self {
        let [start, edges, stop] = [start, edges, stop].map(Set::clone);
        Self { start, edges, stop }
    }
}

impl Values {
    pub(crate) fn contains(&self, number: i64) -> bool {
        match self {
            Self::AtLeast(bound) => number >= *bound,
            Self::Below(bound) => number < *bound,
            Self::Odd => number % 2 != 0,
            Self::Even => number % 2 == 0,
            Self::Except(numbers) => !numbers.contains(&number),
        }
    }
}

impl Network {
    pub(crate) fn reversed(&self) -> Self {
        Self {
            sources: self.sinks.clone(),
            edges: self.edges.clone(),
            sinks: self.sources.clone(),
        }
    }
}

impl Minimum {
    pub(crate) fn predicates(&self) -> Predicates {
        let Network { sources, sinks, .. } = &self.network;
        predicates_of([sources, sinks, &self.separator, &self.avoided])
    }
}
