//! Sets of vertices, or of edges, described without reference to any one shape.

use std::ops::{BitAnd, BitOr, Not, Sub};

/// Some of a statement's predicates, one bit each. Those that hold of a vertex or an edge are its class.
pub(crate) type Predicates = u128;

/// A Boolean combination of predicates.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Set {
    Predicate(usize),
    Complement(Box<Set>),
    Intersection(Vec<Set>),
    Union(Vec<Set>),
}

impl Set {
    pub(crate) const EMPTY: Set = Set::Union(Vec::new());
    pub(crate) const ALL: Set = Set::Intersection(Vec::new());

    /// Whether the vertices or edges of a class are members.
    pub(crate) fn contains(&self, class: Predicates) -> bool {
        match self {
            Set::Predicate(predicate) => class >> predicate & 1 == 1,
            Set::Complement(set) => !set.contains(class),
            Set::Intersection(sets) => sets.iter().all(|set| set.contains(class)),
            Set::Union(sets) => sets.iter().any(|set| set.contains(class)),
        }
    }

    /// The predicates on which membership may depend.
    pub(crate) fn predicates(&self) -> Predicates {
        match self {
            Set::Predicate(predicate) => 1 << predicate,
            Set::Complement(set) => set.predicates(),
            Set::Intersection(sets) | Set::Union(sets) => predicates_of(sets),
        }
    }

    pub(crate) fn union<'a>(sets: impl IntoIterator<Item = &'a Set>) -> Set {
        match <[Set; 1]>::try_from(sets.into_iter().cloned().collect::<Vec<_>>()) {
            Ok([only]) => only,
            Err(sets) => Set::Union(sets),
        }
    }
}

pub(crate) fn predicates_of<'a>(sets: impl IntoIterator<Item = &'a Set>) -> Predicates {
    sets.into_iter()
        .fold(0, |predicates, set| predicates | set.predicates())
}

impl Not for &Set {
    type Output = Set;
    fn not(self) -> Set {
        match self {
            Set::Complement(set) => Set::clone(set),
            _ if *self == Set::ALL => Set::EMPTY,
            _ if *self == Set::EMPTY => Set::ALL,
            _ => Set::Complement(Box::new(self.clone())),
        }
    }
}

impl BitAnd for &Set {
    type Output = Set;
    fn bitand(self, other: &Set) -> Set {
        match [self, other] {
            [a, b] | [b, a] if *a == Set::ALL || *b == Set::EMPTY => b.clone(),
            _ => Set::Intersection(vec![self.clone(), other.clone()]),
        }
    }
}

impl BitOr for &Set {
    type Output = Set;
    fn bitor(self, other: &Set) -> Set {
        match [self, other] {
            [a, b] | [b, a] if *a == Set::EMPTY || *b == Set::ALL => b.clone(),
            _ => Set::Union(vec![self.clone(), other.clone()]),
        }
    }
}

impl Sub for &Set {
    type Output = Set;
    fn sub(self, other: &Set) -> Set {
        self & &!other
    }
}
