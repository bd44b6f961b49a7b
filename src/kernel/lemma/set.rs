//! Sets of vertices, or of edges, described without reference to any one shape.

use std::ops::{BitAnd, BitOr, Not, Sub};

/// The marks that a vertex or an edge carries, one bit each.
pub type Marks = u64;

/// A Boolean combination of marks.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Set {
    Mark(u32),
    Complement(Box<Set>),
    Intersection(Vec<Set>),
    Union(Vec<Set>),
}

impl Set {
    pub const EMPTY: Set = Set::Union(Vec::new());
    pub const ALL: Set = Set::Intersection(Vec::new());

    /// Whether whatever carries exactly `marks` is a member.
    pub fn contains(&self, marks: Marks) -> bool {
        match self {
            Set::Mark(mark) => marks >> mark & 1 == 1,
            Set::Complement(set) => !set.contains(marks),
            Set::Intersection(sets) => sets.iter().all(|set| set.contains(marks)),
            Set::Union(sets) => sets.iter().any(|set| set.contains(marks)),
        }
    }

    /// The marks on which membership may depend.
    pub fn marks(&self) -> Marks {
        match self {
            Set::Mark(mark) => 1 << mark,
            Set::Complement(set) => set.marks(),
            Set::Intersection(sets) | Set::Union(sets) => marks_of(sets),
        }
    }

    pub fn union<'a>(sets: impl IntoIterator<Item = &'a Set>) -> Set {
        match <[Set; 1]>::try_from(sets.into_iter().cloned().collect::<Vec<_>>()) {
            Ok([only]) => only,
            Err(sets) => Set::Union(sets),
        }
    }
}

pub fn marks_of<'a>(sets: impl IntoIterator<Item = &'a Set>) -> Marks {
    sets.into_iter().fold(0, |marks, set| marks | set.marks())
}

impl Not for &Set {
    type Output = Set;
    fn not(self) -> Set {
        Set::Complement(Box::new(self.clone()))
    }
}

impl BitAnd for &Set {
    type Output = Set;
    fn bitand(self, other: &Set) -> Set {
        Set::Intersection(vec![self.clone(), other.clone()])
    }
}

impl BitOr for &Set {
    type Output = Set;
    fn bitor(self, other: &Set) -> Set {
        Set::Union(vec![self.clone(), other.clone()])
    }
}

impl Sub for &Set {
    type Output = Set;
    fn sub(self, other: &Set) -> Set {
        Set::Intersection(vec![self.clone(), !other])
    }
}
