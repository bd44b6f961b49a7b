//! The shapes of a statement laid on one set of vertices, and the marks that describe them.
//!
//! Each mark comes with the rules that define it, so a rule here holds in every instance.

use super::amounts::Test;
use super::classes::{Classes, Rule};
use super::set::{Marks, Set, marks_of};
use super::term::{Minimum, Network, Term};

/// The statement needs more marks than a class has bits.
#[derive(Debug)]
pub struct OutOfMarks;

/// What a derived mark stands for, so that the same set always gets the same mark.
#[derive(Clone, PartialEq, Eq)]
enum Definition {
    Touched(Set),
    Reach(Set, Set, Set),
    Leftmost(Network),
    LeftEdges(Network, Set),
    Within(Set),
}

/// The marks of one statement, and what is known of them.
#[derive(Default)]
pub struct Layout {
    /// For each vertex mark, the marks without which it says nothing.
    needs: Vec<Marks>,
    /// For each edge mark, the vertex marks that its rules speak of.
    edge_needs: Vec<Marks>,
    /// The marks that every proof keeps: those of the parts' vertices and indices.
    basic: Marks,
    defined: Vec<(Definition, Set)>,
    pub(super) rules: Vec<Rule>,
    pub(super) tests: Vec<Test>,
    pub(super) types: Vec<Set>,
    pub(super) parts: Vec<Term>,
    pub(super) minima: Vec<Minimum>,
}

impl Layout {
    pub fn new(types: usize) -> Result<Self, OutOfMarks> {
        let mut layout = Self::default();
        for _ in 0..types {
            let mark = layout.mark(0)?;
            let earlier = Set::union(&layout.types);
            layout.rules.push(Rule::NoVertex(&mark & &earlier));
            layout.types.push(mark);
        }
        let all = layout.type_marks();
        layout.needs.fill(all);
        layout
            .rules
            .push(Rule::NoVertex(!&Set::union(&layout.types)));
        Ok(layout)
    }

    pub(super) fn mark(&mut self, needs: Marks) -> Result<Set, OutOfMarks> {
        self.needs.push(needs);
        nth_mark(self.needs.len() as u32 - 1)
    }

    pub(super) fn edge_mark(&mut self, needs: Marks) -> Result<Set, OutOfMarks> {
        self.edge_needs.push(needs);
        nth_mark(self.edge_needs.len() as u32 - 1)
    }

    fn define(
        &mut self,
        definition: Definition,
        make: impl FnOnce(&mut Self) -> Result<Set, OutOfMarks>,
    ) -> Result<Set, OutOfMarks> {
        if let Some((_, set)) = self.defined.iter().find(|(d, _)| *d == definition) {
            return Ok(set.clone());
        }
        let set = make(self)?;
        self.defined.push((definition, set.clone()));
        Ok(set)
    }

    /// Adds shapes glued in a row, each V to the next U, apart from all shapes added before.
    /// Unless they `overlap`, they have no other vertex in common (PR Definition 7.46).
    pub fn chain(&mut self, repeats: &[bool], overlap: bool) -> Result<Vec<Term>, OutOfMarks> {
        let elsewhere = Set::union(self.parts.iter().map(|part| &part.vertices));
        let mut chain: Vec<Term> = Vec::new();
        for &repeats in repeats {
            let part = self.part(chain.last().map(|before| before.v.clone()), repeats)?;
            self.rules.push(Rule::NoVertex(&part.vertices & &elsewhere));
            if !overlap {
                let before = Set::union(chain.iter().map(|part| &part.vertices));
                let common = &part.vertices & &before;
                self.rules.push(Rule::NoVertex(&common - &part.u));
            }
            chain.push(part);
        }
        Ok(chain)
    }

    fn part(&mut self, u: Option<Set>, repeats: bool) -> Result<Term, OutOfMarks> {
        let vertices = self.mark(0)?;
        let u = u.map_or_else(|| self.mark(0), Ok)?;
        let v = self.mark(0)?;
        self.basic |= marks_of([&vertices, &u, &v]);
        self.rules.push(Rule::NoVertex(&u - &vertices));
        self.rules.push(Rule::NoVertex(&v - &vertices));
        let edges = self.edge_mark(0)?;
        let single = if repeats {
            self.edge_mark(0)?
        } else {
            edges.clone()
        };
        self.rules.push(Rule::NoEdge(&single - &edges));
        self.rules.push(Rule::Ends {
            edges: edges.clone(),
            within: vertices.clone(),
        });
        let part = Term {
            vertices,
            u,
            v,
            edges,
            single,
            parts: vec![self.parts.len()],
            is_piece: false,
            powered: [true; 2],
        };
        self.parts.push(part.clone());
        Ok(part)
    }

    /// The ends of `edges`.
    pub fn touched(&mut self, edges: &Set) -> Result<Set, OutOfMarks> {
        self.define(Definition::Touched(edges.clone()), |layout| {
            let ends = layout.mark(0)?;
            layout.rules.push(Rule::Ends {
                edges: edges.clone(),
                within: ends.clone(),
            });
            layout.rules.push(Rule::Touched {
                vertices: ends.clone(),
                edges: edges.clone(),
            });
            Ok(ends)
        })
    }

    /// The edges that have all their ends in `vertices`.
    pub fn within(&mut self, vertices: &Set) -> Result<Set, OutOfMarks> {
        self.define(Definition::Within(vertices.clone()), |layout| {
            let edges = layout.edge_mark(vertices.marks())?;
            layout.rules.push(Rule::Ends {
                edges: edges.clone(),
                within: vertices.clone(),
            });
            layout.rules.push(Rule::Meets {
                edges: !&edges,
                some: !vertices,
            });
            Ok(edges)
        })
    }

    /// What paths from `start` reach, the vertices of `stop` at which they end included.
    pub fn reach(&mut self, start: &Set, edges: &Set, stop: &Set) -> Result<Set, OutOfMarks> {
        let definition = Definition::Reach(start.clone(), edges.clone(), stop.clone());
        self.define(definition, |layout| {
            let reached = layout.mark(marks_of([start, stop]))?;
            layout.rules.push(Rule::NoVertex(start - &reached));
            layout.rules.push(Rule::Spreads {
                edges: edges.clone(),
                from: &reached - stop,
                to: reached.clone(),
            });
            layout.rules.push(Rule::Reached {
                vertices: reached.clone(),
                start: start.clone(),
                edges: edges.clone(),
                stop: stop.clone(),
            });
            Ok(reached)
        })
    }

    /// Some separator of `network` among `vertices` (PR Definition 7.49).
    pub fn separator(&mut self, vertices: &Set, network: &Network) -> Result<Set, OutOfMarks> {
        let position = self.needs.len();
        let separator = self.mark(marks_of([vertices, &network.sinks]))?;
        self.rules.push(Rule::NoVertex(&separator - vertices));
        let before = self.before(&separator, network)?;
        self.needs[position] |= before.marks();
        self.rules.push(Rule::NoVertex(&before & &network.sinks));
        Ok(separator)
    }

    /// The vertices on the sources' side of a separator.
    fn before(&mut self, separator: &Set, network: &Network) -> Result<Set, OutOfMarks> {
        Ok(&self.reach(&network.sources, &network.edges, separator)? - separator)
    }

    /// The leftmost minimum separator: no minimum separator has a vertex before it
    /// (PR Definition 7.53). The rightmost is the leftmost of the transpose.
    pub fn leftmost(&mut self, name: &str, term: &Term, edges: &Set) -> Result<Set, OutOfMarks> {
        let network = term.network(edges);
        self.define(Definition::Leftmost(network.clone()), |layout| {
            let separator = layout.separator(&term.vertices, &network)?;
            let avoided = layout.before(&separator, &network)?;
            // Without a vertex that is not reached, it would still separate.
            let reached = layout.reach(&network.sources, edges, &separator)?;
            layout.rules.push(Rule::NoVertex(&separator - &reached));
            let opposite = network.reversed();
            for other in layout.minima.iter().filter(|m| m.network == opposite) {
                layout
                    .rules
                    .push(Rule::NoVertex(&separator & &other.avoided));
                layout
                    .rules
                    .push(Rule::NoVertex(&other.separator & &avoided));
            }
            layout.minima.push(Minimum {
                name: format!("a minimum separator of {name}"),
                network,
                separator: separator.clone(),
                avoided,
            });
            Ok(separator)
        })
    }

    /// What lies before a `separator`, with the edges that end there. That is the left part, if the
    /// separator is the leftmost minimum one (PR Definition 7.58).
    pub fn left_part(&mut self, term: &Term, separator: Set) -> Result<Term, OutOfMarks> {
        let definition = Definition::LeftEdges(term.network(&term.edges), separator.clone());
        let vertices = &self.reach(&term.u, &term.edges, &separator)? | &separator;
        let edges = self.define(definition, |layout| {
            let edges = layout.edge_mark(marks_of([&vertices, &separator]))?;
            layout.rules.push(Rule::Meets {
                edges: edges.clone(),
                some: &vertices - &separator,
            });
            layout.rules.push(Rule::NoEdge(&edges - &term.edges));
            layout.rules.push(Rule::Ends {
                edges: edges.clone(),
                within: vertices.clone(),
            });
            layout.rules.push(Rule::Ends {
                edges: &term.edges - &edges,
                within: !&(&vertices - &separator),
            });
            Ok(edges)
        })?;
        Ok(Term {
            vertices,
            u: term.u.clone(),
            v: separator,
            single: &term.single & &edges,
            edges,
            parts: term.parts.clone(),
            is_piece: true,
            powered: [term.powered[0], false],
        })
    }

    pub fn type_marks(&self) -> Marks {
        marks_of(&self.types)
    }

    /// The vertex marks that give these edge marks their meaning.
    pub fn behind(&self, edge_marks: Marks) -> Marks {
        needed(&self.edge_needs, edge_marks)
    }

    /// `marks`, the basic marks, and all that they need.
    pub fn kept(&self, marks: Marks) -> Marks {
        let kept = marks | self.basic;
        let needed = kept | needed(&self.needs, kept);
        if needed == kept {
            kept
        } else {
            self.kept(needed)
        }
    }

    /// The classes that `marks` tell apart, where the rules `assumed` hold as well.
    pub fn classes<'a>(&'a self, marks: Marks, assumed: &'a [Rule]) -> Option<Classes<'a>> {
        let edge_marks = (0..Marks::BITS)
            .take(self.edge_needs.len())
            .fold(0, |all, mark| all | 1 << mark);
        let rules = self.rules.iter().chain(assumed);
        Classes::new(rules, self.kept(marks), edge_marks)
    }
}

fn needed(needs: &[Marks], marks: Marks) -> Marks {
    (needs.iter().zip(0..Marks::BITS))
        .filter(|(_, mark)| marks >> mark & 1 == 1)
        .fold(0, |all, (needs, _)| all | needs)
}

fn nth_mark(mark: u32) -> Result<Set, OutOfMarks> {
    (mark < Marks::BITS)
        .then_some(Set::Mark(mark))
        .ok_or(OutOfMarks)
}
