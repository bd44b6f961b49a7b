//! Short descriptions of some classes among others.

use crate::kernel::lemma::{Predicates, Set};
use itertools::Itertools;

/// The classes that agree with `class` on the predicates `asked`.
#[derive(Clone, Copy)]
struct Cube {
    class: Predicates,
    asked: Predicates,
}

impl Cube {
    fn holds(self, class: Predicates) -> bool {
        (class ^ self.class) & self.asked == 0
    }

    fn predicates(self) -> impl Iterator<Item = usize> {
        (0..Predicates::BITS as usize).filter(move |own| self.asked >> own & 1 == 1)
    }

    /// With as few questions as keep all `others` out, and so as to hold many of `members`.
    fn widened(self, members: &[Predicates], others: &[Predicates]) -> Self {
        let without = |predicate: usize| Self {
            asked: self.asked & !(1 << predicate),
            ..self
        };
        let wider = self.predicates().map(|own| (without(own), own));
        let wider = wider.filter(|(cube, _)| !others.iter().any(|class| cube.holds(*class)));
        // It is easier to read what holds a vertex than what does not.
        let best = wider.max_by_key(|(cube, own)| (cube.count(members), !self.class >> own & 1));
        best.map_or(self, |(cube, _)| cube.widened(members, others))
    }

    fn count(self, classes: &[Predicates]) -> usize {
        classes.iter().filter(|class| self.holds(**class)).count()
    }

    fn set(self) -> Set {
        let factor = |own: usize| match self.class >> own & 1 {
            1 => Set::Predicate(own),
            _ => !&Set::Predicate(own),
        };
        Set::Intersection(self.predicates().map(factor).collect())
    }
}

/// The members of one class, as far as the predicates `asked` tell.
pub(super) fn exactly(class: Predicates, asked: Predicates) -> Set {
    Cube { class, asked }.set()
}

/// A few intersections that together hold the `members` of `all` the classes, and no other of these.
pub(super) fn cover(all: &[Predicates], members: &[Predicates]) -> Vec<Set> {
    let (mut left, others): (Vec<_>, Vec<_>) = all.iter().partition(|own| members.contains(own));
    let asked = all.iter().fold(0, |asked, own| asked | (own ^ all[0]));
    let mut cubes = Vec::new();
    while let Some(&class) = left.first() {
        let cube = Cube { class, asked }.widened(&left, &others);
        left.retain(|own| !cube.holds(*own));
        cubes.push(cube);
    }
    // A later cube may have made an earlier one needless.
    for position in (0..cubes.len()).rev() {
        let cube = cubes.remove(position);
        let mut own = members.iter().filter(|class| cube.holds(**class));
        if !own.all(|class| cubes.iter().any(|other| other.holds(*class))) {
            cubes.insert(position, cube);
        }
    }
    cubes.into_iter().map(Cube::set).collect_vec()
}
