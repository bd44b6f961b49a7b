//! A statement's predicates, quantities and rules, evaluated on one instance.

use super::rows::{Row, link};
use crate::kernel::lemma::{
    Amount, Definition, Minimum, Network, Paths, Predicates, Quantity, Rule, Set, Statement,
    VertexAmount,
};
use crate::language::{Binding, Class, Evaluator, Expr, Variable};
use crate::number::{Point, Polynomial, Rational, Symbol};
use crate::shape::{Edge, Shape, Vertex, VertexSet};
use itertools::Itertools;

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
                let mut shape = evaluator.shape(shape, bindings).ok()?;
                if *transposed {
                    shape = shape.transpose();
                }
                let image = |vertex: Vertex| {
                    if let Some(Binding::Pattern(pattern)) = row.pattern.map(|own| bindings[own]) {
                        types.extend(pattern.shape().types().skip(types.len() - start));
                        return Some(start + pattern.images()[place].get(vertex)?);
                    }
                    let position = shape.left().vertices().position(|own| own == vertex);
                    if let Some(position) = position.filter(|_| place > 0) {
                        let (last, images) = laid.last()?;
                        return Some(images[last.right().vertices().nth(position)?]);
                    }
                    types.push(shape.type_of(vertex));
                    Some(types.len() - 1)
                };
                let images = shape.vertices().iter().map(image).collect::<Option<_>>()?;
                laid.push((shape, images));
            }
        }
        let blank = Shape::new(&types, [], [], []).ok()?;
        let (mut parts, mut edges) = (Vec::new(), Vec::new());
        for (number, (shape, images)) in laid.iter().enumerate() {
            let [u, v] = [shape.left(), shape.right()]
                .map(|index| index.iter().map(|(vertex, power)| (images[vertex], power)));
            let moved = shape
                .edges()
                .iter()
                .map(|own| own.mapped(|end| images[end]));
            let part = Shape::new(&types, moved, u, v).ok()?;
            edges.extend(part.edges().iter().map(|edge| (*edge, number, 0)));
            parts.push(part);
        }
        let mut concrete = Self {
            statement,
            evaluator,
            edges,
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
                    let shape = evaluator.shape(&link(of, false).0, bindings).ok()?;
                    concrete.carried(set, &shape, vertices, network)?
                }
                definition => concrete.vertices_by(definition)?,
            };
            for vertex in members.iter() {
                concrete.vertices[vertex] |= 1 << number;
            }
            for place in 0..concrete.edges.len() {
                let holds = concrete.edge_meets(place, &predicate.definition);
                concrete.edges[place].2 |= Predicates::from(holds) << number;
            }
        }
        Some(concrete)
    }

    fn members(&self, set: &Set) -> VertexSet {
        let classes = self.vertices.iter();
        classes.positions(|class| set.contains(*class)).collect()
    }

    /// The edges of a set that belong to one of some parts.
    fn edges_of(&self, set: &Set, parts: impl Fn(&usize) -> bool) -> Vec<Edge> {
        let own =
            (self.edges.iter()).filter(|(_, part, class)| parts(part) && set.contains(*class));
        own.map(|(edge, ..)| *edge).collect()
    }

    fn edges(&self, set: &Set) -> Vec<Edge> {
        self.edges_of(set, |_| true)
    }

    fn graph(&self, edges: &Set) -> Option<Shape> {
        self.blank.with_edges(self.edges(edges)).ok()
    }

    fn reach(&self, Paths { start, edges, stop }: &Paths) -> Option<VertexSet> {
        let graph = self.graph(edges)?;
        Some(graph.reach(self.members(start), self.members(stop)))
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
        let power = VertexAmount::power(indices.into());
        let entries = |edges: &mut dyn Iterator<Item = Edge>| edges.sorted().collect_vec();
        let wanted = entries(&mut place.edges().iter().copied());
        let maps = self.members(vertices).iter().permutations(count);
        let mut maps = maps.take_while(|_| count <= MAX_MATCHED);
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
            Definition::Ends(edges) => ends(&self.edges(edges)),
            Definition::Reach(paths) => self.reach(paths)?,
            Definition::Leftmost(network) => {
                let weights = self.evaluator.weights();
                self.network(network)?.leftmost(weights).ok()?
            }
            Definition::Having(set, Amount::OfVertex(amount), values) => {
                let has = |vertex: &Vertex| values.contains(self.amount(*vertex, amount));
                self.members(set).iter().filter(has).collect()
            }
            _ => VertexSet::EMPTY,
        })
    }

    fn edge_meets(&self, place: usize, definition: &Definition) -> bool {
        let (edge, _, class) = &self.edges[place];
        let copies = |part: &usize| {
            let all = self.parts[*part].edges().iter();
            all.filter(|other| other.same_entry(edge)).count()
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

    fn amount(&self, vertex: Vertex, amount: &VertexAmount) -> i64 {
        let edges = self.edges_of(&amount.among, |part| amount.parts.contains(part));
        let degree = edges
            .iter()
            .map(|edge| edge.label() * edge.ends().filter(|end| *end == vertex).count() as u32);
        let holding = (amount.indices.iter()).filter(|own| own.0.contains(self.vertices[vertex]));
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
        for (quantity, symbol) in
            (self.statement.quantities.iter()).zip(self.statement.parameters..)
        {
            let value = match quantity {
                Quantity::Count(set) => self.members(set).len().into(),
                Quantity::Weight(set) => point.evaluate(&self.weight(self.members(set))),
                Quantity::Total(set, amount) => {
                    let each = self.members(set).iter().map(|own| self.amount(own, amount));
                    each.sum::<i64>().into()
                }
                Quantity::Edges {
                    part,
                    among,
                    kind,
                    labels,
                } => {
                    let edges = self.edges_of(among, |own| own == part);
                    let edges = edges.iter().filter(|edge| edge.kind() == *kind);
                    let each = edges.map(|edge| if *labels { edge.label() } else { 1 });
                    each.sum::<u32>().into()
                }
                Quantity::Components { vertices, edges } => {
                    let (graph, members) = (self.graph(edges)?, self.members(vertices));
                    let own = graph.components().filter(|own| own.intersects(members));
                    own.count().into()
                }
                Quantity::Half(polynomial) => {
                    (values.evaluate(polynomial) * Rational::HALF).floor()
                }
                Quantity::Written(number, _) => {
                    let value = self.evaluator.number(&written[*number], bindings).ok()?;
                    value.as_rational()?.clone()
                }
            };
            values.set(Symbol(symbol), value);
        }
        Some(values)
    }

    fn weight(&self, set: VertexSet) -> Polynomial {
        self.evaluator.weights().weight(&self.blank.counts(set))
    }

    /// Whether the vertices and edges are as the statement's types, kinds and parts describe them.
    pub(crate) fn is_described(&self, point: &Point) -> bool {
        let (statement, blank) = (self.statement, &self.blank);
        let weighs = |vertex: Vertex| {
            let stated = &statement.weights[blank.type_of(vertex)];
            point.evaluate(&self.weight(VertexSet::single(vertex))) == point.evaluate(stated)
        };
        let fits = |(edge, part, class): &(Edge, usize, Predicates)| {
            let kind = &statement.kinds[edge.kind()];
            let ends = edge.ends().map(|end| blank.type_of(end));
            ends.sorted().eq(kind.ends.iter().copied().sorted())
                && (kind.has_labels || edge.label() == 1)
                && statement.parts[*part].edges.contains(*class)
        };
        blank.vertices().iter().all(weighs) && self.edges.iter().all(fits)
    }

    pub(crate) fn obeys(&self, rule: &Rule) -> bool {
        let each = |edges: &Set, test: &dyn Fn(VertexSet) -> bool| {
            self.edges(edges).iter().all(|edge| test(edge.vertices()))
        };
        match rule {
            Rule::NoVertex(set) => self.members(set).is_empty(),
            Rule::NoEdge(edges) => self.edges(edges).is_empty(),
            Rule::Ends { edges, within } => each(edges, &|own| own.is_subset(self.members(within))),
            Rule::Meets { edges, some } => each(edges, &|own| own.intersects(self.members(some))),
            Rule::Touched {
                vertices,
                edges,
                parts,
            } => {
                let own = self.edges_of(edges, |part| parts.contains(part));
                self.members(vertices).is_subset(ends(&own))
            }
            Rule::Spreads { edges, from, to } => each(edges, &|own| {
                !own.intersects(self.members(from)) || own.is_subset(self.members(to))
            }),
            Rule::Reached(set, paths) => {
                (self.reach(paths)).is_some_and(|reached| self.members(set).is_subset(reached))
            }
            Rule::Each(set, Amount::Label, values) => {
                (self.edges(set).iter()).all(|edge| values.contains(edge.label().into()))
            }
            Rule::Each(set, Amount::OfVertex(amount), values) => {
                (self.members(set).iter()).all(|own| values.contains(self.amount(own, amount)))
            }
        }
    }

    pub(crate) fn is_minimum(&self, minimum: &Minimum) -> bool {
        self.network(&minimum.network).is_some_and(|network| {
            let all = network.minimum_separators(self.evaluator.weights());
            let (all, avoided) = (all.flatten().collect_vec(), self.members(&minimum.avoided));
            all.contains(&self.members(&minimum.separator))
                && !all.iter().any(|own| own.intersects(avoided))
        })
    }
}

fn ends(edges: &[Edge]) -> VertexSet {
    edges.iter().flat_map(Edge::vertices).collect()
}
