//! The counts of a shape: its vertices by type, role and degree, and its edges by kind and label.

use crate::number::{Point, Polynomial, Rational, Symbol};
use crate::shape::{KindId, Shape, TypeId, Vertex};
use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::FxBuildHasher;

/// Which of U and V hold a vertex.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Role {
    /// Neither. It covers the floating vertices too, unless those have classes of their own.
    Interior,
    /// U only.
    Left,
    /// V only.
    Right,
    Shared,
    /// Neither, and no vertex of its component is in one.
    Floating,
}

impl Role {
    pub(crate) fn of(shape: &Shape, vertex: Vertex) -> Self {
        match (shape.u().contains(vertex), shape.v().contains(vertex)) {
            (false, false) => Self::Interior,
            (true, false) => Self::Left,
            (false, true) => Self::Right,
            (true, true) => Self::Shared,
        }
    }

    pub(crate) fn in_u(self) -> bool {
        matches!(self, Self::Left | Self::Shared)
    }

    pub(crate) fn in_v(self) -> bool {
        matches!(self, Self::Right | Self::Shared)
    }

    /// The number of indices that hold the vertex, which is also its least power.
    pub(crate) fn indices(self) -> u32 {
        u32::from(self.in_u()) + u32::from(self.in_v())
    }
}

/// Vertices of one type and role, or edges of one kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Sort {
    Vertex(TypeId, Role),
    Edge(KindId),
}

/// The members of a sort whose degree or label is `amount`, or if `open`, at least that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Class {
    pub sort: Sort,
    pub amount: u32,
    pub open: bool,
}

impl Sort {
    /// One class for each amount from `least` to `cap`, the last of them open.
    pub(crate) fn classes(self, least: u32, cap: u32) -> impl Iterator<Item = Class> {
        (least..=cap).map(move |amount| Class {
            sort: self,
            amount,
            open: amount == cap,
        })
    }
}

/// A number that a shape determines. All but the last are non-negative integers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Count {
    Members(Class),
    /// The total degree or label of an open class, beyond its amount for each member.
    Excess(Class),
    /// The total power of a class of index vertices, beyond 1 for each index that holds a member.
    Powers(Class),
    /// The total degree of a class of vertices in one kind of edge.
    DegreeIn(Class, KindId),
    /// One that the statement of a lemma defines.
    Numbered(u32),
    Components,
    /// The sum of the costs of the other counts.
    Exponent,
}

impl Count {
    pub(crate) fn class(self) -> Option<Class> {
        match self {
            Self::Members(class) | Self::Excess(class) | Self::Powers(class) => Some(class),
            Self::DegreeIn(class, _) => Some(class),
            _ => None,
        }
    }
}

/// The shapes that a condition speaks of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Piece {
    Middle,
    Gamma,
}

/// What is counted: a whole shape, or one component, which is a shape of the same class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Part {
    Whole,
    /// A component that meets both U and V.
    Spanning,
    /// A component that meets U alone.
    Hanging,
    /// A component that meets neither.
    Floating,
}

/// Counts with a symbol for each. Their classes partition the vertices and edges of a shape.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Counts {
    first: Symbol,
    all: IndexSet<Count, FxBuildHasher>,
    pub(crate) part: Part,
}

impl Counts {
    /// The symbols run from `first` on, and so follow those of the parameters.
    pub(crate) fn new(first: Symbol, part: Part, all: impl IntoIterator<Item = Count>) -> Self {
        let all = all.into_iter().collect();
        Self { first, all, part }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Symbol, Count)> + '_ {
        (self.first.0..).map(Symbol).zip(self.all.iter().copied())
    }

    pub(crate) fn classes(&self) -> impl Iterator<Item = Class> + '_ {
        self.all.iter().filter_map(|count| count.class()).dedup()
    }

    /// The first symbol that is neither a parameter's nor a count's.
    pub(crate) fn unused(&self) -> Symbol {
        Symbol(self.first.0 + self.all.len() as u32)
    }

    pub(crate) fn count(&self, symbol: Symbol) -> Option<Count> {
        let place = symbol.0.checked_sub(self.first.0)?;
        self.all.get_index(place as usize).copied()
    }

    /// The symbol of a count, unless the count is always 0.
    pub(crate) fn symbol(&self, count: Count) -> Option<Symbol> {
        Some(Symbol(self.first.0 + self.all.get_index_of(&count)? as u32))
    }

    pub(crate) fn of(&self, count: Count) -> Polynomial {
        self.symbol(count).map_or(Polynomial::ZERO, Into::into)
    }

    /// The number of members of the sorts that pass `test`.
    pub(crate) fn members(&self, test: impl Fn(Sort) -> bool) -> Polynomial {
        let classes = self.classes().filter(|class| test(class.sort));
        classes.map(|class| self.of(Count::Members(class))).sum()
    }

    /// The highest number of counts that are multiplied in one term.
    pub(crate) fn degree(&self, polynomial: &Polynomial) -> usize {
        let counts = |symbols: &[Symbol]| symbols.iter().filter(|s| **s >= self.first).count();
        let terms = polynomial.terms().iter();
        terms.map(|t| counts(t.0.symbols())).max().unwrap_or(0)
    }

    /// `point`, with the members, excesses and components of one shape.
    pub(crate) fn take(&self, shape: &Shape, point: &Point) -> Point {
        let floating = shape.vertices() - shape.reach(shape.u() | shape.v(), Default::default());
        let tells_floating = self
            .classes()
            .any(|class| matches!(class.sort, Sort::Vertex(_, Role::Floating)));
        let vertices = shape.vertices().iter().map(|v| {
            let role = match tells_floating && floating.contains(v) {
                true => Role::Floating,
                false => Role::of(shape, v),
            };
            (Sort::Vertex(shape.type_of(v), role), shape.degree(v))
        });
        let edges = shape.edges().iter();
        let edges = edges.map(|edge| (Sort::Edge(edge.kind()), u64::from(edge.label())));
        let members = vertices.chain(edges).collect_vec();
        let mut point = point.clone();
        for (symbol, count) in self.iter() {
            let beyond = |class: Class| {
                let own = members.iter().filter(move |(sort, _)| *sort == class.sort);
                let beyond = own.filter_map(move |(_, all)| all.checked_sub(class.amount.into()));
                beyond.filter(move |beyond| class.open || *beyond == 0)
            };
            let value = match count {
                Count::Members(class) => Rational::from(beyond(class).count()),
                Count::Excess(class) => beyond(class).sum::<u64>().into(),
                Count::Components => shape.components().count().into(),
                _ => continue,
            };
            point.set(symbol, value);
        }
        point
    }
}
