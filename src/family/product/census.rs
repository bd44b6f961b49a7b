//! The counts of a shape: its vertices by type, role and degree, and its edges by kind and label.

use crate::language::Scope;
use crate::number::{Point, Rational, Symbol};
use crate::shape::{KindId, Shape, TypeId, Vertex};
use itertools::Itertools;

/// Which of U and V hold a vertex.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Interior,
    /// U only.
    Left,
    /// V only.
    Right,
    Shared,
}

impl Role {
    pub const ALL: [Self; 4] = [Self::Interior, Self::Left, Self::Right, Self::Shared];

    pub fn of(shape: &Shape, vertex: Vertex) -> Self {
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
    pub fn indices(self) -> u32 {
        u32::from(self.in_u()) + u32::from(self.in_v())
    }
}

/// Vertices of one type and role, or edges of one kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sort {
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

/// A non-negative integer that a shape determines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Count {
    Members(Class),
    /// The total degree or label of an open class, beyond its amount for each member.
    Excess(Class),
    /// The total power of a class of index vertices, beyond 1 for each index that holds a member.
    Powers(Class),
}

impl Count {
    pub fn class(self) -> Class {
        match self {
            Self::Members(class) | Self::Excess(class) | Self::Powers(class) => class,
        }
    }
}

/// Classes that partition the vertices and edges of a shape, with a symbol for each count.
#[derive(Clone)]
pub struct Census<'a> {
    pub(super) scope: &'a Scope,
    counts: Vec<Count>,
}

impl<'a> Census<'a> {
    /// Tells degrees and labels apart below `cap`, which is at least 1.
    pub fn new(scope: &'a Scope, cap: u32) -> Self {
        Self::with_caps(scope, cap, cap)
    }

    pub(crate) fn with_caps(scope: &'a Scope, degree_cap: u32, label_cap: u32) -> Self {
        let sorts = (0..scope.model().types.len()).cartesian_product(Role::ALL);
        let vertices = sorts.flat_map(|(t, role)| classes(Sort::Vertex(t, role), 0, degree_cap));
        Self::of(scope, vertices, label_cap, |_| true)
    }

    /// `has_powers` says of which types the powers can exceed 1.
    pub(super) fn of(
        scope: &'a Scope,
        vertices: impl Iterator<Item = Class>,
        label_cap: u32,
        has_powers: impl Fn(TypeId) -> bool,
    ) -> Self {
        let edges = scope
            .model()
            .kinds
            .iter()
            .enumerate()
            .flat_map(|(id, kind)| {
                let labelled = kind.input.has_labels();
                let all = classes(Sort::Edge(id), 1, if labelled { label_cap } else { 2 });
                all.filter(move |class| labelled || !class.open)
            });
        let counts = vertices.chain(edges).flat_map(|class| {
            let powers = matches!(class.sort, Sort::Vertex(t, role) if role != Role::Interior && has_powers(t));
            let excess = class.open.then_some(Count::Excess(class));
            [Some(Count::Members(class)), excess, powers.then_some(Count::Powers(class))]
        });
        Self {
            scope,
            counts: counts.flatten().collect(),
        }
    }

    /// Each count with its symbol. They follow the family's own symbols.
    pub fn counts(&self) -> impl Iterator<Item = (Symbol, Count)> + '_ {
        (self.scope.symbols().unused().0..)
            .map(Symbol)
            .zip(self.counts.iter().copied())
    }

    pub fn classes(&self) -> impl Iterator<Item = Class> + '_ {
        self.counts.iter().map(|count| count.class()).dedup()
    }

    /// The count that `symbol` stands for, unless it is one of the family's.
    pub fn count(&self, symbol: Symbol) -> Option<Count> {
        let place = symbol.0.checked_sub(self.scope.symbols().unused().0)?;
        self.counts.get(place as usize).copied()
    }

    /// The symbol of a count, unless the count is always 0.
    pub fn symbol(&self, count: Count) -> Option<Symbol> {
        self.counts()
            .find(|(_, own)| *own == count)
            .map(|(symbol, _)| symbol)
    }

    /// The counts of one shape.
    pub fn take(&self, shape: &Shape) -> Point {
        let vertices = shape.vertices().iter().map(|v| {
            let role = Role::of(shape, v);
            let powers = shape.power(v) - u64::from(role.indices());
            (
                Sort::Vertex(shape.type_of(v), role),
                shape.degree(v),
                powers,
            )
        });
        let edges = shape
            .edges()
            .iter()
            .map(|e| (Sort::Edge(e.kind()), u64::from(e.label()), 0));
        let members = vertices.chain(edges).collect_vec();
        let tally = |count: Count| -> u64 {
            let Class { sort, amount, open } = count.class();
            let amount = u64::from(amount);
            let own = members
                .iter()
                .filter(|m| m.0 == sort && (m.1 == amount || open && m.1 > amount));
            own.map(|&(_, total, powers)| match count {
                Count::Members(_) => 1,
                Count::Excess(_) => total - amount,
                Count::Powers(_) => powers,
            })
            .sum()
        };
        self.counts()
            .map(|(symbol, count)| (symbol, Rational::from(tally(count))))
            .collect()
    }
}

/// One class for each amount from `least` to `cap`, the last of them open.
pub(super) fn classes(sort: Sort, least: u32, cap: u32) -> impl Iterator<Item = Class> {
    (least..=cap).map(move |amount| Class {
        sort,
        amount,
        open: amount == cap,
    })
}
