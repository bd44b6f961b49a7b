//! The finitely many classes of vertex that shapes of any size can have, and which an edge can join.
//!
//! A vertex's class is the set of its marks. The lists err on one side only: every vertex of every
//! instance has a listed class, and any two ends of any edge are listed as joinable.

use super::set::{Marks, Set, marks_of};
use itertools::Itertools;

/// Past this many classes no proof is attempted.
const MAX_CLASSES: usize = 2000;

/// Something true of every instance. Edges that repeat one another have the same marks, but for
/// those of their labels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rule {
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
    /// Each of `vertices` is an end of one of `edges`.
    Touched {
        vertices: Set,
        edges: Set,
    },
    /// If one of `edges` has an end in `from`, all its ends lie in `to`.
    Spreads {
        edges: Set,
        from: Set,
        to: Set,
    },
    /// Each of `vertices` ends a path along `edges` from `start` that does not pass through `stop`.
    Reached {
        vertices: Set,
        start: Set,
        edges: Set,
        stop: Set,
    },
}

impl Rule {
    fn vertex_marks(&self) -> Marks {
        match self {
            Rule::NoEdge(_) => 0,
            Rule::NoVertex(set)
            | Rule::Ends { within: set, .. }
            | Rule::Meets { some: set, .. }
            | Rule::Touched { vertices: set, .. } => set.marks(),
            Rule::Spreads { from, to, .. } => marks_of([from, to]),
            Rule::Reached {
                vertices,
                start,
                stop,
                ..
            } => marks_of([vertices, start, stop]),
        }
    }
}

/// What the rules ask of the ends of the edges that carry one set of marks.
struct EdgeClass<'a> {
    marks: Marks,
    within: Vec<&'a Set>,
    meets: Vec<&'a Set>,
    spreads: Vec<(&'a Set, &'a Set)>,
}

impl<'a> EdgeClass<'a> {
    fn new(marks: Marks, rules: &[&'a Rule]) -> Self {
        let (mut within, mut meets, mut spreads) = (Vec::new(), Vec::new(), Vec::new());
        for rule in rules {
            match rule {
                Rule::Ends { edges, within: set } if edges.contains(marks) => within.push(set),
                Rule::Meets { edges, some } if edges.contains(marks) => meets.push(some),
                Rule::Spreads { edges, from, to } if edges.contains(marks) => {
                    spreads.push((from, to));
                }
                _ => {}
            }
        }
        // Forgetting a rule only lets more classes be joined.
        spreads.truncate(u64::BITS as usize);
        Self {
            marks,
            within,
            meets,
            spreads,
        }
    }

    fn may_end_at(&self, class: Marks) -> bool {
        self.within.iter().all(|set| set.contains(class))
    }

    /// Whether there are ends for it, and any two that it must have may be joined.
    fn may_exist(&self, classes: &[Marks]) -> bool {
        let ends_in = |set: &&Set| {
            let members = classes.iter().filter(|class| set.contains(**class));
            members
                .filter_map(|class| self.end(*class))
                .unique()
                .collect_vec()
        };
        let ends = self.meets.iter().map(ends_in).collect_vec();
        let mut pairs = ends.iter().cartesian_product(&ends);
        classes.iter().any(|class| self.may_end_at(*class))
            && pairs.all(|(a, b)| a.iter().cartesian_product(b).any(|(a, b)| may_join(*a, *b)))
    }

    /// For a possible end, the spreading rules that it sets off and those that it would break.
    fn end(&self, class: Marks) -> Option<(u64, u64)> {
        self.may_end_at(class).then(|| {
            self.spreads
                .iter()
                .fold((0, 0), |(off, broken), (from, to)| {
                    (
                        off << 1 | u64::from(from.contains(class)),
                        broken << 1 | u64::from(!to.contains(class)),
                    )
                })
        })
    }
}

/// Whether two [ends](EdgeClass::end) together set off no rule that they break.
fn may_join((a_sets_off, a_breaks): (u64, u64), (b_sets_off, b_breaks): (u64, u64)) -> bool {
    (a_sets_off | b_sets_off) & (a_breaks | b_breaks) == 0
}

/// The classes of vertex and of edge that some rules allow.
pub struct Classes<'a> {
    vertices: Vec<Marks>,
    edges: Vec<EdgeClass<'a>>,
    rules: Vec<&'a Rule>,
}

impl<'a> Classes<'a> {
    /// The classes told apart by the marks `kept`. Rules about other marks are forgotten.
    pub(super) fn new(
        rules: impl Iterator<Item = &'a Rule>,
        kept: Marks,
        edge_marks: Marks,
    ) -> Option<Self> {
        let rules: Vec<_> = rules
            .filter(|rule| rule.vertex_marks() & !kept == 0)
            .collect();
        let (mut no_vertex, mut no_edge) = (Vec::new(), Vec::new());
        for rule in &rules {
            match rule {
                Rule::NoVertex(set) => no_vertex.push(set),
                Rule::NoEdge(set) => no_edge.push(set),
                _ => {}
            }
        }
        let mut classes = Self {
            vertices: markings(kept, &no_vertex)?,
            edges: (markings(edge_marks, &no_edge)?.into_iter())
                .map(|marks| EdgeClass::new(marks, &rules))
                .collect(),
            rules,
        };
        classes.prune();
        Some(classes)
    }

    pub fn vertices(&self) -> &[Marks] {
        &self.vertices
    }

    /// The rules that speak only of the marks that were kept.
    pub(super) fn rules(&self) -> &[&'a Rule] {
        &self.rules
    }

    /// The marks that one of `edges` may have.
    pub(super) fn edges(&self, edges: &Set) -> Vec<Marks> {
        self.edge_classes(edges).map(|edge| edge.marks).collect()
    }

    /// Whether an edge with one of these markings may end at a class.
    pub(super) fn may_end_at(&self, markings: &[Marks], class: Marks) -> bool {
        let mut edges = self.edges.iter();
        edges.any(|edge| markings.contains(&edge.marks) && edge.may_end_at(class))
    }

    /// Drops the classes at the positions shown to be empty, and those that depended on them.
    pub(super) fn remove(&mut self, empty: impl Fn(usize) -> bool) {
        self.retain(|position| !empty(position));
        self.prune();
    }

    fn retain(&mut self, keep: impl Fn(usize) -> bool) {
        let kept = self.vertices.iter().enumerate().filter(|(i, _)| keep(*i));
        self.vertices = kept.map(|(_, class)| *class).collect();
    }

    fn prune(&mut self) {
        loop {
            let before = self.vertices.len();
            self.edges.retain(|edge| edge.may_exist(&self.vertices));
            for rule in self.rules.clone() {
                let (vertices, possible) = match rule {
                    Rule::Touched { vertices, edges } => (vertices, self.ends(edges)),
                    Rule::Reached {
                        vertices,
                        start,
                        edges,
                        stop,
                    } => (vertices, self.reach(start, edges, stop)),
                    _ => continue,
                };
                let bound = self.members(vertices);
                self.retain(|position| possible[position] || !bound[position]);
            }
            if self.vertices.len() == before {
                return;
            }
        }
    }

    /// For each class, whether it lies in `set`.
    pub fn members(&self, set: &Set) -> Vec<bool> {
        self.vertices.iter().map(|c| set.contains(*c)).collect()
    }

    fn edge_classes(&self, edges: &Set) -> impl Iterator<Item = &EdgeClass<'a>> {
        self.edges.iter().filter(|edge| edges.contains(edge.marks))
    }

    /// For each class, whether one of `edges` may end there.
    fn ends(&self, edges: &Set) -> Vec<bool> {
        let possible = |class| self.edge_classes(edges).any(|edge| edge.may_end_at(class));
        self.vertices.iter().map(|class| possible(*class)).collect()
    }

    fn reach(&self, start: &Set, edges: &Set, stop: &Set) -> Vec<bool> {
        let joins = self.joins(edges);
        let mut reached = self.members(start);
        let mut pending: Vec<_> = (0..reached.len()).filter(|i| reached[*i]).collect();
        while let Some(from) = pending.pop() {
            if stop.contains(self.vertices[from]) {
                continue;
            }
            for &to in &joins[from] {
                if !std::mem::replace(&mut reached[to], true) {
                    pending.push(to);
                }
            }
        }
        reached
    }

    /// For each class, the classes with which it may share one of `edges`.
    pub fn joins(&self, edges: &Set) -> Vec<Vec<usize>> {
        let count = self.vertices.len();
        let mut joined = vec![vec![false; count]; count];
        for edge in self.edge_classes(edges) {
            let ends: Vec<_> = (self.vertices.iter().enumerate())
                .filter_map(|(position, class)| Some((position, edge.end(*class)?)))
                .collect();
            for &(a, first) in &ends {
                for &(b, second) in &ends {
                    joined[a][b] |= may_join(first, second);
                }
            }
        }
        let positions = |row: Vec<bool>| (0..count).filter(|b| row[*b]).collect();
        joined.into_iter().map(positions).collect()
    }
}

/// Every subset of `marks` that lies in none of the `empty` sets.
fn markings(marks: Marks, empty: &[&Set]) -> Option<Vec<Marks>> {
    let mut found = vec![0];
    for mark in (0..Marks::BITS).filter(|mark| marks >> mark & 1 == 1) {
        // A set is tested as soon as its last mark is chosen.
        let decided: Vec<_> = (empty.iter())
            .filter(|set| set.marks() >> mark == 1)
            .collect();
        found = (found.iter())
            .flat_map(|earlier| [*earlier, earlier | 1 << mark])
            .filter(|marking| !decided.iter().any(|set| set.contains(*marking)))
            .collect();
        if found.len() > MAX_CLASSES {
            return None;
        }
    }
    Some(found)
}
