//! A statement's predicates, quantities and rules, evaluated on one instance.

use super::rows::{Row, link};
use crate::kernel::lemma::{
    Amount, Definition, Minimum, Network, Predicates, Quantity, Rule, Set, Statement,
};
use crate::language::{Binding, Class, Evaluator, Expr, Variable};
use crate::number::{Point, Rational, Symbol};
use crate::shape::{Edge, Shape, Vertex, VertexSet};
use itertools::Itertools;
use petgraph::unionfind::UnionFind;

/// A separator is carried over to where its shape lies by trying all maps, of up to so many vertices.
const MAX_MATCHED: usize = 7;

/// The shapes of an instance, laid out as its statement says.
pub(crate) struct Concrete<'a> {
    statement: &'a Statement,
    evaluator: &'a Evaluator<'a>,
    /// Each part, on all the vertices.
    parts: Vec<Shape>,
    /// The vertices alone.
    blank: Shape,
    /// The class of each vertex.
    vertices: Vec<Predicates>,
    /// Each edge, with its part and its class.
    edges: Vec<(Edge, usize, Predicates)>,
}

impl<'a> Concrete<'a> {
    /// `None` if the instance is too large, or its shapes do not compose.
    pub(crate) fn new(
        statement: &'a Statement,
        rows: &[Row],
        variables: &[Variable],
        evaluator: &'a Evaluator,
        bindings: &[Binding],
    ) -> Option<Self> {
        let (mut types, mut laid) = (Vec::new(), Vec::<(Shape, Vec<Vertex>)>::new());
        for row in rows {
            let start = types.len();
            for (place, (shape, transposed)) in row.links.iter().enumerate() {
                let shape = evaluator.shape(shape, bindings).ok()?;
                let shape = if *transposed {
                    shape.transpose()
                } else {
                    shape
                };
                let image = |vertex: Vertex| {
                    if let Some(Binding::Pattern(pattern)) = row.pattern.map(|own| bindings[own]) {
                        types.extend(pattern.shape().types().skip(types.len() - start));
                        return Some(start + pattern.images()[place].get(vertex)?);
                    }
                    match shape
                        .left()
                        .vertices()
                        .position(|own| own == vertex)
                        .filter(|_| place > 0)
                    {
                        Some(position) => laid.last().and_then(|(last, images)| {
                            Some(images[last.right().vertices().nth(position)?])
                        }),
                        None => {
                            types.push(shape.type_of(vertex));
                            Some(types.len() - 1)
                        }
                    }
                };
                let images = shape.vertices().iter().map(image).collect::<Option<_>>()?;
                laid.push((shape, images));
            }
        }
        let blank = Shape::new(&types, [], [], []).ok()?;
        let moved = |(shape, images): &(Shape, Vec<Vertex>)| {
            let [u, v] = [shape.left(), shape.right()]
                .map(|index| index.iter().map(|(vertex, power)| (images[vertex], power)));
            Shape::new(
                &types,
                shape
                    .edges()
                    .iter()
                    .map(|edge| edge.mapped(|end| images[end])),
                u,
                v,
            )
            .ok()
        };
        let parts: Vec<_> = laid.iter().map(moved).collect::<Option<_>>()?;
        let edges = parts
            .iter()
            .enumerate()
            .flat_map(|(part, shape)| shape.edges().iter().map(move |edge| (*edge, part, 0)));
        let mut concrete = Self {
            statement,
            evaluator,
            edges: edges.collect(),
            parts,
            blank,
            vertices: vec![0; types.len()],
        };
        for (number, predicate) in statement.predicates.iter().enumerate() {
            let members = match &predicate.definition {
                Definition::Vertices(part) => laid[*part].1.iter().copied().collect(),
                Definition::Separator {
                    variable,
                    vertices,
                    network,
                } => {
                    let (Class::Separator(of), Binding::Separator(set)) =
                        (&variables[*variable].class, bindings[*variable])
                    else {
                        return None;
                    };
                    concrete.carried(
                        set,
                        &evaluator.shape(&link(of, false).0, bindings).ok()?,
                        vertices,
                        network,
                    )?
                }
                definition => concrete.vertices_by(definition)?,
            };
            members
                .iter()
                .for_each(|vertex| concrete.vertices[vertex] |= 1 << number);
            for place in 0..concrete.edges.len() {
                let holds = concrete.edge_meets(place, &predicate.definition);
                concrete.edges[place].2 |= Predicates::from(holds) << number;
            }
        }
        Some(concrete)
    }

    fn members(&self, set: &Set) -> VertexSet {
        self.vertices
            .iter()
            .positions(|class| set.contains(*class))
            .collect()
    }

    /// The edges of a set, each with its part.
    fn edges_in<'s>(&'s self, set: &'s Set) -> impl Iterator<Item = (Edge, usize)> + 's {
        self.edges
            .iter()
            .filter(|(.., class)| set.contains(*class))
            .map(|(edge, part, _)| (*edge, *part))
    }

    fn graph(&self, edges: &Set) -> Option<Shape> {
        self.blank
            .with_edges(self.edges_in(edges).map(|(edge, _)| edge))
            .ok()
    }

    fn network(&self, network: &Network) -> Option<Shape> {
        let [u, v] = [&network.sources, &network.sinks]
            .map(|side| self.members(side).iter().map(|vertex| (vertex, 1)));
        self.graph(&network.edges)?.with_indices(u, v).ok()
    }

    /// The image of `set` under some isomorphism from `shape` to its place in the layout.
    fn carried(
        &self,
        set: VertexSet,
        shape: &Shape,
        vertices: &Set,
        network: &Network,
    ) -> Option<VertexSet> {
        let (place, count) = (self.network(network)?, shape.vertex_count());
        let indices = [&network.sources, &network.sinks].map(|index| (index.clone(), true));
        let power = Amount::OfVertex {
            parts: Vec::new(),
            among: Set::ALL,
            indices: indices.into(),
        };
        let entries = |edges: &mut dyn Iterator<Item = Edge>| edges.sorted().collect_vec();
        let wanted = entries(&mut place.edges().iter().copied());
        let mut maps = self
            .members(vertices)
            .iter()
            .permutations(count)
            .take_while(|_| count <= MAX_MATCHED);
        maps.find_map(|map| {
            let image =
                |set: VertexSet| set.iter().map(|vertex| map[vertex]).collect::<VertexSet>();
            let keeps = |vertex: Vertex| {
                shape.type_of(vertex) == place.type_of(map[vertex])
                    && shape.power(vertex) as i64 == self.amount(map[vertex], &power)
            };
            let fits = (image(shape.u()), image(shape.v())) == (place.u(), place.v())
                && (0..count).all(keeps)
                && entries(&mut shape.edges().iter().map(|edge| edge.mapped(|end| map[end])))
                    == wanted;
            fits.then(|| image(set))
        })
    }

    fn vertices_by(&self, definition: &Definition) -> Option<VertexSet> {
        Some(match definition {
            Definition::Type(t) => self.blank.of_type(*t),
            Definition::U(part) => self.parts[*part].u(),
            Definition::V(part) => self.parts[*part].v(),
            Definition::Ends(edges) => self
                .edges_in(edges)
                .flat_map(|(edge, _)| edge.vertices())
                .collect(),
            Definition::Reach { start, edges, stop } => self
                .graph(edges)?
                .reach(self.members(start), self.members(stop)),
            Definition::Leftmost(network) => self
                .network(network)?
                .leftmost(self.evaluator.weights())
                .ok()?,
            Definition::Having(set, amount, values) if !definition.is_of_edges() => self
                .members(set)
                .iter()
                .filter(|vertex| values.contains(self.amount(*vertex, amount)))
                .collect(),
            _ => VertexSet::EMPTY,
        })
    }

    fn edge_meets(&self, place: usize, definition: &Definition) -> bool {
        let (edge, _, class) = &self.edges[place];
        let copies = |part: &usize| {
            self.parts[*part]
                .edges()
                .iter()
                .filter(|other| other.same_entry(edge))
                .count()
        };
        match definition {
            Definition::Edges(part) => copies(part) > 0,
            Definition::Single(part) => copies(part) == 1,
            Definition::Within(set) => edge.vertices().is_subset(self.members(set)),
            Definition::Meeting { edges, vertices } => {
                edges.contains(*class) && edge.vertices().intersects(self.members(vertices))
            }
            Definition::Having(set, Amount::Label, values) => {
                set.contains(*class) && values.contains(edge.label().into())
            }
            _ => false,
        }
    }

    fn amount(&self, vertex: Vertex, amount: &Amount) -> i64 {
        let Amount::OfVertex {
            parts,
            among,
            indices,
        } = amount
        else {
            return 0;
        };
        let edges = self
            .edges_in(among)
            .filter(|(_, part)| parts.contains(part));
        let degree = edges.map(|(edge, _)| {
            edge.label() * edge.ends().filter(|end| *end == vertex).count() as u32
        });
        let holding = indices
            .iter()
            .filter(|(index, _)| index.contains(self.vertices[vertex]));
        let powers = holding.map(|(index, has_powers)| match index {
            Set::Predicate(own) if *has_powers => {
                match self.statement.predicates[*own].definition {
                    Definition::U(part) => self.parts[part].left().power(vertex),
                    Definition::V(part) => self.parts[part].right().power(vertex),
                    _ => 1,
                }
            }
            _ => 1,
        });
        degree.chain(powers).map(i64::from).sum()
    }

    /// `point` with the value of each quantity. `written` lists those that are expressions of the lemma.
    pub(crate) fn values(
        &self,
        point: &Point,
        written: &[Expr],
        bindings: &[Binding],
    ) -> Option<Point> {
        let mut values = point.clone();
        for (quantity, symbol) in self
            .statement
            .quantities
            .iter()
            .zip(self.statement.parameters..)
        {
            let value = match quantity {
                Quantity::Count(set) => self.members(set).len().into(),
                Quantity::Weight(set) => point.evaluate(
                    &self
                        .evaluator
                        .weights()
                        .weight(&self.blank.counts(self.members(set))),
                ),
                Quantity::Total(set, amount) => self
                    .members(set)
                    .iter()
                    .map(|vertex| self.amount(vertex, amount))
                    .sum::<i64>()
                    .into(),
                Quantity::Edges {
                    part,
                    among,
                    kind,
                    labels,
                } => {
                    let edges = self
                        .edges_in(among)
                        .filter(|(edge, own)| own == part && edge.kind() == *kind);
                    edges
                        .map(|(edge, _)| if *labels { edge.label() } else { 1 })
                        .sum::<u32>()
                        .into()
                }
                Quantity::Components { vertices, edges } => {
                    let mut forest = UnionFind::new(self.vertices.len());
                    for (a, b) in self
                        .edges_in(edges)
                        .flat_map(|(edge, _)| edge.ends().tuple_windows().collect_vec())
                    {
                        forest.union(a, b);
                    }
                    self.members(vertices)
                        .iter()
                        .unique_by(|vertex| forest.find(*vertex))
                        .count()
                        .into()
                }
                Quantity::Half(polynomial) => {
                    (values.evaluate(polynomial) * Rational::HALF).floor()
                }
                Quantity::Written(number, _) => self
                    .evaluator
                    .number(&written[*number], bindings)
                    .ok()?
                    .as_rational()?
                    .clone(),
            };
            values.set(Symbol(symbol), value);
        }
        Some(values)
    }

    /// Whether the vertices and edges are as the statement's types, kinds and parts describe them.
    pub(crate) fn is_described(&self, point: &Point) -> bool {
        let Statement {
            weights,
            kinds,
            parts,
            ..
        } = self.statement;
        let weighs = |vertex: Vertex| {
            let own = self
                .evaluator
                .weights()
                .weight(&self.blank.counts([vertex].into_iter().collect()));
            point
                .evaluate(&(own - &weights[self.blank.type_of(vertex)]))
                .is_zero()
        };
        let fits = |(edge, part, class): &(Edge, usize, Predicates)| {
            let (kind, ends) = (
                &kinds[edge.kind()],
                edge.ends().map(|end| self.blank.type_of(end)),
            );
            ends.sorted().eq(kind.ends.iter().copied().sorted())
                && (kind.has_labels || edge.label() == 1)
                && parts[*part].edges.contains(*class)
        };
        self.blank.vertices().iter().all(weighs) && self.edges.iter().all(fits)
    }

    pub(crate) fn obeys(&self, rule: &Rule) -> bool {
        let each = |edges: &Set, test: &dyn Fn(Edge) -> bool| {
            self.edges_in(edges).all(|(edge, _)| test(edge))
        };
        match rule {
            Rule::NoVertex(set) => self.members(set).is_empty(),
            Rule::NoEdge(edges) => each(edges, &|_| false),
            Rule::Ends { edges, within } => each(edges, &|edge| {
                edge.vertices().is_subset(self.members(within))
            }),
            Rule::Meets { edges, some } => each(edges, &|edge| {
                edge.vertices().intersects(self.members(some))
            }),
            Rule::Touched {
                vertices,
                edges,
                parts,
            } => {
                let own = self
                    .edges_in(edges)
                    .filter(|(_, part)| parts.contains(part));
                self.members(vertices)
                    .is_subset(own.flat_map(|(edge, _)| edge.vertices()).collect())
            }
            Rule::Spreads { edges, from, to } => each(edges, &|edge| {
                !edge.vertices().intersects(self.members(from))
                    || edge.vertices().is_subset(self.members(to))
            }),
            Rule::Reached {
                vertices,
                start,
                edges,
                stop,
            } => (self.graph(edges)).is_some_and(|graph| {
                self.members(vertices)
                    .is_subset(graph.reach(self.members(start), self.members(stop)))
            }),
            Rule::Each(edges, Amount::Label, values) => {
                each(edges, &|edge| values.contains(edge.label().into()))
            }
            Rule::Each(set, amount, values) => self
                .members(set)
                .iter()
                .all(|vertex| values.contains(self.amount(vertex, amount))),
        }
    }

    pub(crate) fn is_minimum(&self, minimum: &Minimum) -> bool {
        self.network(&minimum.network).is_some_and(|network| {
            let all = network
                .minimum_separators(self.evaluator.weights())
                .flatten()
                .collect_vec();
            all.contains(&self.members(&minimum.separator))
                && !all
                    .iter()
                    .any(|own| own.intersects(self.members(&minimum.avoided)))
        })
    }
}
