//! The shapes of a statement laid on one set of vertices, and the marks that describe them.
//!
//! Each mark comes with the rules that define it, so a rule here holds in every instance.

use super::classes::{Classes, Rule};
use super::set::{Marks, Set, marks_of};

/// The statement needs more marks than a class has bits.
#[derive(Debug)]
pub struct OutOfMarks;

/// Edges, with the vertices that a cut must keep apart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network {
    pub sources: Set,
    pub edges: Set,
    pub sinks: Set,
}

impl Network {
    fn reversed(&self) -> Self {
        Self {
            sources: self.sinks.clone(),
            edges: self.edges.clone(),
            sinks: self.sources.clone(),
        }
    }
}

/// No cut of `network` is lighter than `separator`, and none as light meets `avoided`.
/// Ties in weight are broken by type counts (PR Remark 7.52).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Minimum {
    /// The fact in words, for whoever reads the proof.
    pub name: String,
    pub network: Network,
    pub separator: Set,
    pub avoided: Set,
}

impl Minimum {
    pub fn marks(&self) -> Marks {
        let Network { sources, sinks, .. } = &self.network;
        marks_of([sources, sinks, &self.separator, &self.avoided])
    }
}

/// A shape, as sets of the common vertices and edges.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Term {
    pub vertices: Set,
    pub u: Set,
    pub v: Set,
    pub edges: Set,
    /// The edges of multiplicity one, which are those that the norm bound sees.
    pub single: Set,
    /// The parts whose edges make up the shape's; `None` for a piece cut out of a shape.
    pub parts: Option<Vec<usize>>,
}

impl Term {
    pub fn transposed(mut self) -> Self {
        std::mem::swap(&mut self.u, &mut self.v);
        self
    }

    pub fn interior(&self) -> Set {
        &self.vertices - &(&self.u | &self.v)
    }

    pub fn network(&self, edges: &Set) -> Network {
        Network {
            sources: self.u.clone(),
            edges: edges.clone(),
            sinks: self.v.clone(),
        }
    }

    /// The shape that `parts` make together, in order.
    pub fn glued(parts: &[Term]) -> Option<Self> {
        let (first, last) = (parts.first()?, parts.last()?);
        if parts.len() == 1 {
            return Some(first.clone());
        }
        let alone = |i: usize| &parts[i].single - &Set::union(others(parts, i).map(|p| &p.edges));
        let indices: Option<Vec<_>> = parts.iter().map(|part| part.parts.clone()).collect();
        Some(Self {
            vertices: Set::union(parts.iter().map(|part| &part.vertices)),
            u: first.u.clone(),
            v: last.v.clone(),
            edges: Set::union(parts.iter().map(|part| &part.edges)),
            single: Set::Union((0..parts.len()).map(alone).collect()),
            parts: Some(indices?.concat()),
        })
    }
}

pub fn others(parts: &[Term], but: usize) -> impl Iterator<Item = &Term> {
    parts[..but].iter().chain(&parts[but + 1..])
}

/// What a derived mark stands for, so that the same set always gets the same mark.
#[derive(Clone, PartialEq, Eq)]
enum Definition {
    Touched(Set),
    Reach(Set, Set, Set),
    Leftmost(Network),
    LeftEdges(Network),
}

/// The marks of one statement, and what is known of them.
#[derive(Default)]
pub struct Layout {
    /// For each vertex mark, the marks without which it says nothing.
    needs: Vec<Marks>,
    edge_marks: u32,
    /// The marks that every proof keeps: those of the parts' vertices and indices.
    basic: Marks,
    defined: Vec<(Definition, Set)>,
    rules: Vec<Rule>,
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

    fn mark(&mut self, needs: Marks) -> Result<Set, OutOfMarks> {
        self.needs.push(needs);
        nth_mark(self.needs.len() as u32 - 1)
    }

    fn edge_mark(&mut self) -> Result<Set, OutOfMarks> {
        self.edge_marks += 1;
        nth_mark(self.edge_marks - 1)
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
        let edges = self.edge_mark()?;
        let single = if repeats {
            self.edge_mark()?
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
            parts: Some(vec![self.parts.len()]),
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

    /// What lies before the leftmost minimum separator, with the edges that end there
    /// (PR Definition 7.58).
    pub fn left_part(&mut self, name: &str, term: &Term) -> Result<Term, OutOfMarks> {
        let network = term.network(&term.edges);
        let separator = self.leftmost(name, term, &term.edges)?;
        let vertices = self.reach(&term.u, &term.edges, &separator)?;
        let edges = self.define(Definition::LeftEdges(network), |layout| {
            let edges = layout.edge_mark()?;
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
            parts: None,
        })
    }

    /// What the left and right parts leave, between their separators.
    pub fn middle_part(&mut self, name: &str, term: &Term) -> Result<Term, OutOfMarks> {
        let left = self.left_part(name, term)?;
        let right = self.left_part(name, &term.clone().transposed())?;
        let outside = &(&left.vertices - &left.v) | &(&right.vertices - &right.v);
        let edges = &term.edges - &(&left.edges | &right.edges);
        Ok(Term {
            vertices: &term.vertices - &outside,
            u: left.v,
            v: right.v,
            single: &term.single & &edges,
            edges,
            parts: None,
        })
    }

    pub fn type_marks(&self) -> Marks {
        marks_of(&self.types)
    }

    /// `marks`, the basic marks, and all that they need.
    pub fn kept(&self, marks: Marks) -> Marks {
        let kept = marks | self.basic;
        let needed = (self.needs.iter().zip(0..Marks::BITS))
            .filter(|(_, mark)| kept >> mark & 1 == 1)
            .fold(kept, |all, (needs, _)| all | needs);
        if needed == kept {
            kept
        } else {
            self.kept(needed)
        }
    }

    /// The classes that `marks` tell apart, where the rules `assumed` hold as well.
    pub fn classes<'a>(&'a self, marks: Marks, assumed: &'a [Rule]) -> Option<Classes<'a>> {
        let edge_marks = (0..self.edge_marks.min(Marks::BITS)).fold(0, |all, mark| all | 1 << mark);
        let rules = self.rules.iter().chain(assumed);
        Classes::new(rules, self.kept(marks), edge_marks)
    }
}

fn nth_mark(mark: u32) -> Result<Set, OutOfMarks> {
    (mark < Marks::BITS)
        .then_some(Set::Mark(mark))
        .ok_or(OutOfMarks)
}
