//! The finitely many classes of vertex that shapes of any size can have, and which an edge can join.
//!
//! The lists err on one side only: every vertex of every
//! instance has a listed class, and any two ends of any edge are listed as joinable.

use super::set::{Predicates, Set};
use super::{Context, Paths, Rule};
use itertools::Itertools;

/// Past this many classes no proof is attempted.
const MAX_CLASSES: usize = 2000;

/// What the rules ask of the ends of the edges of one class.
struct EdgeClass<'a> {
    class: Predicates,
    within: Vec<&'a Set>,
    meets: Vec<&'a Set>,
    spreads: Vec<(&'a Set, &'a Set)>,
}

impl<'a> EdgeClass<'a> {
    fn new(class: Predicates, rules: &[&'a Rule]) -> Self {
        let (mut within, mut meets, mut spreads) = (Vec::new(), Vec::new(), Vec::new());
        for rule in rules {
            match rule {
                Rule::Ends { edges, within: set } if edges.contains(class) => within.push(set),
                Rule::Meets { edges, some } if edges.contains(class) => meets.push(some),
                Rule::Spreads { edges, from, to } if edges.contains(class) => {
                    spreads.push((from, to));
                }
                _ => {}
            }
        }
        // Forgetting a rule only lets more classes be joined.
        spreads.truncate(u64::BITS as usize);
        Self {
            class,
            within,
            meets,
            spreads,
        }
    }

    fn may_end_at(&self, class: Predicates) -> bool {
        self.within.iter().all(|set| set.contains(class))
    }

    /// Whether there are ends for it, and any two that it must have may be joined.
    fn may_exist(&self, classes: &[Predicates]) -> bool {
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
    fn end(&self, class: Predicates) -> Option<(u64, u64)> {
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
pub(crate) struct Classes<'a> {
    vertices: Vec<Predicates>,
    edges: Vec<EdgeClass<'a>>,
    rules: Vec<&'a Rule>,
}

impl<'a> Classes<'a> {
    /// The classes of a branch, told apart by the predicates `kept` and the basic ones. Rules about
    /// others are forgotten.
    pub(super) fn new(context: Context<'a>, kept: Predicates) -> Option<Self> {
        let statement = context.statement;
        let (kept, of_edges) = (kept | statement.basic, statement.edge_predicates());
        let rules = statement.rules.iter().chain(&context.branch.rules);
        let rules = rules
            .filter(|rule| rule.predicates() & !kept == 0)
            .collect_vec();
        let (mut no_vertex, mut no_edge) = (Vec::new(), Vec::new());
        for rule in &rules {
            match rule {
                Rule::NoVertex(set) => no_vertex.push(set),
                Rule::NoEdge(set) => no_edge.push(set),
                _ => {}
            }
        }
        let mut classes = Self {
            vertices: subsets(kept & !of_edges, &no_vertex)?,
            edges: (subsets(kept & of_edges, &no_edge)?.into_iter())
                .map(|predicates| EdgeClass::new(predicates, &rules))
                .collect(),
            rules,
        };
        classes.prune();
        Some(classes)
    }

    pub(crate) fn vertices(&self) -> &[Predicates] {
        &self.vertices
    }

    /// The rules that speak only of the predicates that were kept.
    pub(super) fn rules(&self) -> &[&'a Rule] {
        &self.rules
    }

    /// The classes that one of `edges` may have.
    pub(super) fn edges(&self, edges: &Set) -> Vec<Predicates> {
        self.edge_classes(edges).map(|edge| edge.class).collect()
    }

    /// Whether an edge of one of these classes may end at a vertex of `class`.
    pub(super) fn may_end_at(&self, of_edges: &[Predicates], class: Predicates) -> bool {
        let mut edges = self.edges.iter();
        edges.any(|edge| of_edges.contains(&edge.class) && edge.may_end_at(class))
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
                    Rule::Touched {
                        vertices, edges, ..
                    } => (vertices, self.ends(edges)),
                    Rule::Reached(vertices, paths) => (vertices, self.reach(paths)),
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
    pub(crate) fn members(&self, set: &Set) -> Vec<bool> {
        self.vertices.iter().map(|c| set.contains(*c)).collect()
    }

    fn edge_classes(&self, edges: &Set) -> impl Iterator<Item = &EdgeClass<'a>> {
        self.edges.iter().filter(|edge| edges.contains(edge.class))
    }

    /// For each class, whether one of `edges` may end there.
    fn ends(&self, edges: &Set) -> Vec<bool> {
        let possible = |class| self.edge_classes(edges).any(|edge| edge.may_end_at(class));
        self.vertices.iter().map(|class| possible(*class)).collect()
    }

    fn reach(&self, Paths { start, edges, stop }: &Paths) -> Vec<bool> {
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
    pub(crate) fn joins(&self, edges: &Set) -> Vec<Vec<usize>> {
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

/// Every subset of `predicates` that lies in none of the `empty` sets.
fn subsets(predicates: Predicates, empty: &[&Set]) -> Option<Vec<Predicates>> {
    let mut found = vec![0];
    for predicate in (0..Predicates::BITS).filter(|predicate| predicates >> predicate & 1 == 1) {
        // A set is tested as soon as its last predicate is chosen.
        let decided: Vec<_> = (empty.iter())
            .filter(|set| set.predicates() >> predicate == 1)
            .collect();
        found = (found.iter())
            .flat_map(|earlier| [*earlier, earlier | 1 << predicate])
            .filter(|subset| !decided.iter().any(|set| set.contains(*subset)))
            .collect();
        if found.len() > MAX_CLASSES {
            return None;
        }
    }
    Some(found)
}
