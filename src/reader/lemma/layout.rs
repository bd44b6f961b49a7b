//! The shapes of a lemma laid on one set of vertices, and the predicates that describe them.
//!
//! Each predicate comes with the rules that define it, so a rule here holds in every instance.

use super::placed::Placed;
use super::{Failure, Read};
use crate::kernel::lemma::{
    Amount, Definition, Kind, Minimum, Network, Part, Paths, Predicate, Predicates, Rule, Set,
    Statement, Values, predicates_of,
};
use crate::language::Scope;

/// A statement as it grows.
pub(crate) struct Layout {
    pub statement: Statement,
    pub parts: Vec<Placed>,
}

impl Layout {
    pub(crate) fn new(scope: &Scope) -> Read<Self> {
        let model = scope.model();
        let kinds = model.kinds.iter().map(|kind| Kind {
            ends: kind.ends.clone(),
            has_labels: kind.input.has_labels(),
        });
        let statement = Statement {
            weights: model.types.iter().map(|t| t.weight.clone()).collect(),
            kinds: kinds.collect(),
            parameters: scope.symbols().unused().0,
            ..Statement::default()
        };
        let mut layout = Self {
            statement,
            parts: Vec::new(),
        };
        for t in 0..model.types.len() {
            let earlier = Set::Union((0..t).map(Set::Predicate).collect());
            layout.define(Definition::Type(t), (1 << model.types.len()) - 1, |own| {
                let apart = (t > 0).then(|| own & &earlier);
                let whole = (t + 1 == model.types.len()).then(|| !&(&earlier | own));
                apart.into_iter().chain(whole).map(Rule::NoVertex).collect()
            })?;
        }
        Ok(layout)
    }

    /// The predicate with this definition. If it is new, `rules` gives what is known of it.
    fn define(
        &mut self,
        definition: Definition,
        needs: Predicates,
        rules: impl FnOnce(&Set) -> Vec<Rule>,
    ) -> Read<Set> {
        if let Some(known) = self.find(&definition) {
            return Ok(known);
        }
        let predicates = &mut self.statement.predicates;
        if predicates.len() == Predicates::BITS as usize {
            return Err(Failure::Unreadable);
        }
        let set = Set::Predicate(predicates.len());
        predicates.push(Predicate { definition, needs });
        self.statement.rules.extend(rules(&set));
        Ok(set)
    }

    fn find(&self, definition: &Definition) -> Option<Set> {
        let mut predicates = self.statement.predicates.iter();
        predicates
            .position(|own| own.definition == *definition)
            .map(Set::Predicate)
    }

    pub(crate) fn has_labels(&self) -> bool {
        self.statement.kinds.iter().any(|kind| kind.has_labels)
    }

    pub(crate) fn no_vertex(&mut self, set: Set) {
        let rule = Rule::NoVertex(set);
        if rule != Rule::NoVertex(Set::EMPTY) && !self.statement.rules.contains(&rule) {
            self.statement.rules.push(rule);
        }
    }

    /// Adds shapes glued in a row, each V to the next U, apart from all shapes added before.
    /// Unless they `overlap`, they have no other vertex in common (PR Definition 7.46).
    /// Each has a name, and may or may not repeat an edge.
    pub(crate) fn chain(
        &mut self,
        shapes: Vec<(String, bool)>,
        overlap: bool,
    ) -> Read<Vec<Placed>> {
        let elsewhere = Set::union(self.parts.iter().map(|part| &part.vertices));
        let mut chain: Vec<Placed> = Vec::new();
        for (name, repeats) in shapes {
            let part = self.part(name, chain.last().map(|before| before.v.clone()), repeats)?;
            self.no_vertex(&part.vertices & &elsewhere);
            if !overlap {
                let before = Set::union(chain.iter().map(|part| &part.vertices));
                self.no_vertex(&(&part.vertices & &before) - &part.u);
            }
            chain.push(part);
        }
        Ok(chain)
    }

    fn part(&mut self, name: String, u: Option<Set>, repeats: bool) -> Read<Placed> {
        let (number, none) = (self.parts.len(), |_: &Set| Vec::new());
        let vertices = self.define(Definition::Vertices(number), 0, none)?;
        let u = u.map_or_else(|| self.define(Definition::U(number), 0, none), Ok)?;
        let v = self.define(Definition::V(number), 0, none)?;
        self.statement.basic |= predicates_of([&vertices, &u, &v]);
        self.no_vertex(&u - &vertices);
        self.no_vertex(&v - &vertices);
        let edges = self.define(Definition::Edges(number), 0, |own| {
            vec![ends(own, &vertices)]
        })?;
        let single = match repeats {
            true => self.define(Definition::Single(number), 0, |own| {
                vec![Rule::NoEdge(own - &edges)]
            })?,
            false => edges.clone(),
        };
        self.statement.parts.push(Part {
            name,
            edges: edges.clone(),
        });
        let part = Placed {
            vertices,
            u,
            v,
            edges,
            single,
            parts: vec![number],
            is_piece: false,
            powered: [true; 2],
        };
        self.parts.push(part.clone());
        Ok(part)
    }

    /// The ends of some of a shape's `edges`.
    pub(crate) fn ends(&mut self, shape: &Placed, edges: &Set) -> Read<Set> {
        self.define(Definition::Ends(edges.clone()), 0, |own| {
            vec![ends(edges, own), touched(own, edges, shape)]
        })
    }

    /// The edges that have all their ends in `vertices`.
    pub(crate) fn within(&mut self, vertices: &Set) -> Read<Set> {
        let definition = Definition::Within(vertices.clone());
        self.define(definition, vertices.predicates(), |own| {
            vec![ends(own, vertices), meets(&!own, &!vertices)]
        })
    }

    /// What paths from `start` reach, the vertices of `stop` at which they end included.
    pub(crate) fn reach(&mut self, start: &Set, edges: &Set, stop: &Set) -> Read<Set> {
        let paths = Paths::new(start, edges, stop);
        let needs = predicates_of([start, stop]);
        self.define(Definition::Reach(paths.clone()), needs, |own| {
            let spreads = Rule::Spreads {
                edges: edges.clone(),
                from: own - stop,
                to: own.clone(),
            };
            let reached = Rule::Reached(own.clone(), paths);
            vec![Rule::NoVertex(start - own), spreads, reached]
        })
    }

    /// The separator of `shape` that is this variable (PR Definition 7.49).
    pub(crate) fn separator(&mut self, variable: usize, shape: &Placed) -> Read<Set> {
        let (vertices, network) = (shape.vertices.clone(), shape.network(&shape.edges));
        let definition = Definition::Separator {
            variable,
            vertices,
            network: network.clone(),
        };
        Ok(self.separating(definition, &shape.vertices, &network)?.0)
    }

    /// A separator of `network` among `vertices`, and what paths from the sources reach of it and before it.
    fn separating(
        &mut self,
        definition: Definition,
        vertices: &Set,
        network: &Network,
    ) -> Read<(Set, Set)> {
        let needs = predicates_of([vertices, &network.sinks]);
        let separator = self.define(definition, needs, |own| {
            vec![Rule::NoVertex(own - vertices)]
        })?;
        let reached = self.reach(&network.sources, &network.edges, &separator)?;
        let number = separator.predicates().ilog2() as usize;
        self.statement.predicates[number].needs |= reached.predicates();
        self.no_vertex(&(&reached - &separator) & &network.sinks);
        Ok((separator, reached))
    }

    /// The leftmost minimum separator: no minimum separator has a vertex before it
    /// (PR Definition 7.53). The rightmost is the leftmost of the transpose.
    pub(crate) fn leftmost(&mut self, name: &str, shape: &Placed, edges: &Set) -> Read<Set> {
        let network = shape.network(edges);
        let definition = Definition::Leftmost(network.clone());
        if let Some(known) = self.find(&definition) {
            return Ok(known);
        }
        let (separator, reached) = self.separating(definition, &shape.vertices, &network)?;
        let avoided = &reached - &separator;
        // Without a vertex that is not reached, it would still separate.
        self.no_vertex(&separator - &reached);
        for other in self.statement.minima.clone() {
            if other.network == network.reversed() {
                self.no_vertex(&separator & &other.avoided);
                self.no_vertex(&other.separator & &avoided);
            }
        }
        self.statement.minima.push(Minimum {
            name: format!("a minimum separator of {name}"),
            network,
            separator: separator.clone(),
            avoided,
        });
        Ok(separator)
    }

    /// What lies before a `separator`, with the edges that end there. That is the left part, if the
    /// separator is the leftmost minimum one (PR Definition 7.58).
    pub(crate) fn left_part(&mut self, shape: &Placed, separator: Set) -> Read<Placed> {
        let vertices = &self.reach(&shape.u, &shape.edges, &separator)? | &separator;
        let before = &vertices - &separator;
        let definition = Definition::Meeting {
            edges: shape.edges.clone(),
            vertices: before.clone(),
        };
        let edges = self.define(definition, before.predicates(), |own| {
            vec![
                meets(own, &before),
                Rule::NoEdge(own - &shape.edges),
                ends(own, &vertices),
                ends(&(&shape.edges - own), &!&before),
            ]
        })?;
        Ok(Placed {
            vertices,
            u: shape.u.clone(),
            v: separator,
            single: &shape.single & &edges,
            edges,
            parts: shape.parts.clone(),
            is_piece: true,
            powered: [shape.powered[0], false],
        })
    }

    /// The members of `domain` whose amount is at least `bound`, or without a bound is odd.
    pub(crate) fn having(&mut self, domain: &Set, amount: Amount, bound: Option<i64>) -> Read<Set> {
        let (values, otherwise) = match bound {
            Some(bound) => (Values::AtLeast(bound), Values::Below(bound)),
            None => (Values::Odd, Values::Even),
        };
        let none = match amount {
            Amount::Label => Rule::NoEdge,
            Amount::OfVertex(_) => Rule::NoVertex,
        };
        let earlier = self.statement.predicates.clone();
        let definition = Definition::Having(domain.clone(), amount.clone(), values.clone());
        self.define(definition, domain.predicates(), |own| {
            let mut rules = vec![
                none(own - domain),
                Rule::Each(own.clone(), amount.clone(), values.clone()),
                Rule::Each(domain - own, amount.clone(), otherwise),
            ];
            let follows = |a: &Values, b: &Values| match (a, b) {
                (Values::AtLeast(high), Values::AtLeast(low)) => high >= low,
                _ => a == b,
            };
            for (other, predicate) in earlier.iter().enumerate() {
                if let Definition::Having(its_domain, its_amount, its_values) =
                    &predicate.definition
                    && *its_amount == amount
                {
                    let other = Set::Predicate(other);
                    if follows(its_values, &values) {
                        rules.push(none(&(&other & domain) - own));
                    }
                    if follows(&values, its_values) {
                        rules.push(none(&(own & its_domain) - &other));
                    }
                }
            }
            rules
        })
    }
}

fn ends(edges: &Set, within: &Set) -> Rule {
    let (edges, within) = (edges.clone(), within.clone());
    Rule::Ends { edges, within }
}

pub(super) fn meets(edges: &Set, some: &Set) -> Rule {
    let (edges, some) = (edges.clone(), some.clone());
    Rule::Meets { edges, some }
}

pub(super) fn touched(vertices: &Set, edges: &Set, shape: &Placed) -> Rule {
    Rule::Touched {
        vertices: vertices.clone(),
        edges: edges.clone(),
        parts: shape.parts.clone(),
    }
}
