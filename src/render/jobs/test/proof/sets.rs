//! The sets and quantities of a statement as formulas. A set gets a name when it is first written,
//! so a proof defines only those that it uses.

use super::super::letter;
use super::cubes::cover;
use crate::kernel::lemma::{
    Amount, Context, Cuts, Definition, Minimum, Network, Paths, Predicates, Quantity, Rule, Set,
    Statement, Values, VertexAmount,
};
use crate::number::{Formula, Operator, Symbol, Symbols};
use crate::reader::lemma::Written;
use crate::render::proof::Notation;
use crate::render::{Document, Text, prose, text};
use indexmap::IndexMap;
use itertools::Itertools;
use std::cell::RefCell;

pub(super) struct Sets<'a> {
    pub written: Written<'a>,
    pub statement: &'a Statement,
    /// The name and the meaning of each set so far, after those that its meaning speaks of.
    named: RefCell<IndexMap<Set, (String, Text)>>,
}

impl Notation for Sets<'_> {
    fn symbols(&self) -> &Symbols {
        self.written.scope().symbols()
    }

    /// The symbol after the last quantity is the weight of one vertex.
    fn unknown(&self, symbol: Symbol) -> Option<Formula> {
        let Some(quantity) = self.statement.quantity(symbol) else {
            return Some(Formula::call("weight", [self.member(false)]));
        };
        Some(match quantity {
            Quantity::Count(set) | Quantity::Weight(set) if *set == Set::EMPTY => return None,
            Quantity::Count(set) => Formula::call("count", [self.vertices(set)]),
            Quantity::Weight(set) => Formula::call("weight", [self.vertices(set)]),
            Quantity::Total(set, amount) => {
                self.sum(self.vertices(set), false, self.of_vertex(amount), 0)
            }
            Quantity::Edges {
                part,
                among,
                kind,
                labels,
            } => {
                let edges = self.of_kind(&(&self.statement.parts[*part].edges & among), *kind);
                match labels {
                    true => self.sum(edges, true, self.amount(&Amount::Label), 0),
                    false => Formula::call("count", [edges]),
                }
            }
            Quantity::Components { vertices, edges } => {
                Formula::call("components", [self.vertices(vertices), self.edges(edges)])
            }
            Quantity::Half(of) => {
                Formula::call("floor", [self.formula(of).over(Formula::number(2))])
            }
            Quantity::Written(_, words) => Formula::name(words),
        })
    }
}

impl<'a> Sets<'a> {
    pub(super) fn new(written: Written<'a>, statement: &'a Statement) -> Self {
        let named = RefCell::default();
        Self {
            written,
            statement,
            named,
        }
    }

    pub(super) fn letter(&self, letters: &str) -> String {
        letter(self.written, letters)
    }

    /// One vertex, or one edge.
    fn member(&self, is_edge: bool) -> Formula {
        Formula::name(self.letter(if is_edge { "ef" } else { "vu" }))
    }

    /// The vertices of all parts, or their edges.
    pub(super) fn universe(&self, of_edges: bool) -> Set {
        let all = self.statement.predicates.iter();
        let whole = all.positions(|own| match own.definition {
            Definition::Vertices(_) => !of_edges,
            Definition::Edges(_) => of_edges,
            _ => false,
        });
        Set::union(&whole.map(Set::Predicate).collect_vec())
    }

    pub(super) fn vertices(&self, set: &Set) -> Formula {
        self.set(set, &self.universe(false))
    }

    pub(super) fn edges(&self, set: &Set) -> Formula {
        self.set(set, &self.universe(true))
    }

    pub(super) fn of_kind(&self, edges: &Set, kind: usize) -> Formula {
        match &self.written.scope().model().kinds[..] {
            [_] => self.edges(edges),
            kinds => {
                (self.edges(edges)).infix(Operator::Intersection, Formula::name(&kinds[kind].name))
            }
        }
    }

    fn set(&self, set: &Set, universe: &Set) -> Formula {
        let fold = |sets: &[&Set], operator| {
            let each = sets.iter().map(|own| self.set(own, universe));
            each.reduce(|a, b| a.infix(operator, b))
        };
        match set {
            Set::Predicate(predicate) => self.predicate(*predicate),
            Set::Union(all) => {
                let union = || {
                    fold(&all.iter().collect_vec(), Operator::Union)
                        .unwrap_or(Formula::name("nothing"))
                };
                let of_edges = set.predicates() & self.statement.edge_predicates();
                if of_edges != 0 && all.iter().any(|own| !matches!(own, Set::Predicate(_))) {
                    self.name(set, "EG", || union().into())
                } else if set == universe && of_edges == 0 && all.len() > 2 {
                    self.name(set, "WZ", || union().into())
                } else {
                    union()
                }
            }
            _ => {
                let (mut within, mut outside) = (Vec::new(), Vec::new());
                factors(set, &mut within, &mut outside);
                let is_only_type =
                    |own: &Set| self.statement.weights.len() == 1 && *own == Set::Predicate(0);
                within.retain(|own| *own != universe && !is_only_type(own));
                let within = fold(&within, Operator::Intersection)
                    .unwrap_or_else(|| self.set(universe, universe));
                let outside = fold(&outside, Operator::Union).into_iter();
                outside.fold(within, |a, b| a.infix(Operator::Difference, b))
            }
        }
    }

    fn name(&self, set: &Set, letters: &str, meaning: impl FnOnce() -> Text) -> Formula {
        if !self.named.borrow().contains_key(set) {
            let (meaning, letter) = (meaning(), self.letter(letters));
            let mut named = self.named.borrow_mut();
            let alike = named.values().filter(|(name, _)| name.starts_with(&letter));
            let name = format!("{letter}{}", alike.count() + 1);
            named.insert(set.clone(), (name, meaning));
        }
        Formula::name(&self.named.borrow()[set].0)
    }

    /// A shape that is laid out several times has a prime for each earlier place.
    fn part(&self, part: usize) -> Formula {
        let stem = |part: usize| {
            let name = &self.statement.parts[part].name;
            let transposed = name
                .strip_prefix("transpose(")
                .and_then(|rest| rest.strip_suffix(')'));
            (transposed.unwrap_or(name), transposed.is_some())
        };
        let (name, is_transposed) = stem(part);
        let earlier = (0..part).filter(|other| stem(*other).0 == name).count();
        let name = Formula::name(name.to_owned() + &"'".repeat(earlier));
        match is_transposed {
            true => Formula::call("transpose", [name]),
            false => name,
        }
    }

    fn predicate(&self, predicate: usize) -> Formula {
        let own = &Set::Predicate(predicate);
        let of = |function, part: &usize| Formula::call(function, [self.part(*part)]);
        match &self.statement.predicates[predicate].definition {
            Definition::Type(t) => Formula::name(&self.written.scope().model().types[*t].name),
            Definition::Vertices(part) => of("vertices", part),
            Definition::U(part) => of("U", part),
            Definition::V(part) => of("V", part),
            Definition::Edges(part) => of("edges", part),
            Definition::Separator { variable, .. } => {
                Formula::name(&self.written.lemma.variables[*variable].name)
            }
            Definition::Single(part) => self.name(own, "EG", || {
                prose!("the edges that # has exactly once", self.part(*part))
            }),
            Definition::Within(set) => self.name(own, "EG", || {
                text!["the edges with all their ends in ", self.vertices(set)]
            }),
            Definition::Meeting { edges, vertices } => self.name(own, "EG", || {
                prose!(
                    "the edges of # with an end in #",
                    self.edges(edges),
                    self.vertices(vertices)
                )
            }),
            Definition::Ends(edges) => self.name(own, "NA", || {
                text!["the ends of the edges of ", self.edges(edges)]
            }),
            Definition::Reach(paths) => self.name(own, "RQ", || {
                text!["the vertices that are reached", self.paths(paths)]
            }),
            Definition::Leftmost(network) => self.name(own, "SKY", || {
                let sources = self.vertices(&network.sources);
                prose!(
                    "the minimum separator# that is nearest to #",
                    self.network(network),
                    sources
                )
            }),
            Definition::Having(set, amount, values) => {
                let letters = if *amount == Amount::Label { "EG" } else { "DO" };
                self.name(own, letters, || {
                    let (member, condition) = self.having(set, amount, values);
                    prose!("the # for which #", member, condition)
                })
            }
        }
    }

    /// How the shapes lie, and the sets that have been given names.
    pub(super) fn definitions(&self) -> Document {
        let (statement, mut document) = (self.statement, Document::new());
        let parts = (0..statement.parts.len()).map(|part| self.part(part));
        let has_own_u = |part: &usize| {
            let mut all = statement.predicates.iter();
            all.any(|own| own.definition == Definition::U(*part))
        };
        let glued = (1..parts.len())
            .filter(|part| !has_own_u(part))
            .map(|part| {
                let u = Formula::call("U", [self.part(part)]);
                text![u.infix(Operator::Equal, Formula::call("V", [self.part(part - 1)]))]
            });
        let of_parts = |set: &Set| set.predicates() & !statement.basic == 0;
        let whole = self.universe(false).predicates();
        let apart = statement.rules.iter().filter(|rule| {
            matches!(rule, Rule::NoVertex(set) if of_parts(set) && (set.predicates() & whole).count_ones() > 1)
        });
        let layout = glued.chain(apart.map(|rule| self.rule(rule))).collect_vec();
        let mut lead = Text::default();
        if !layout.is_empty() {
            lead = prose!(
                "Lay # on one set of vertices, so that #. ",
                Text::listed(parts),
                Text::listed(layout)
            );
        }
        let named = self.named.borrow();
        let named = named
            .values()
            .map(|(name, meaning)| (Formula::name(name), meaning.clone()));
        match named.len() {
            0 if lead.is_empty() => &mut document,
            0 => document.paragraph(lead),
            _ => document
                .paragraph(text![lead, "We use these sets."])
                .fields(named),
        };
        document
    }

    pub(super) fn network(&self, network: &Network) -> Text {
        let [sources, sinks] = [&network.sources, &network.sinks].map(|own| self.vertices(own));
        prose!(
            " of # from # in #",
            sources,
            sinks,
            self.edges(&network.edges)
        )
    }

    fn paths(&self, Paths { start, edges, stop }: &Paths) -> Text {
        let stop = (*stop != Set::EMPTY).then(|| {
            prose!(
                " by a path that meets # at most at its end",
                self.vertices(stop)
            )
        });
        prose!(
            " from # in ##",
            self.vertices(start),
            self.edges(edges),
            stop
        )
    }

    /// The amount of one member.
    pub(super) fn amount(&self, amount: &Amount) -> Formula {
        match amount {
            Amount::Label => Formula::call("label", [self.member(true)]),
            Amount::OfVertex(amount) => self.of_vertex(amount),
        }
    }

    fn of_vertex(&self, amount: &VertexAmount) -> Formula {
        let parts = amount.parts.iter().map(|own| &self.statement.parts[*own]);
        let degrees = parts.map(|part| self.degree(&(&part.edges & &amount.among)));
        Formula::sum(degrees.chain(amount.indices.iter().map(|own| self.power(&own.0))))
    }

    pub(super) fn degree(&self, edges: &Set) -> Formula {
        let edges = Some(self.edges(edges)).filter(|own| *own != self.edges(&Set::ALL));
        Formula::call("deg", [self.member(false)].into_iter().chain(edges))
    }

    pub(super) fn power(&self, index: &Set) -> Formula {
        Formula::call("power", [self.member(false), self.vertices(index)])
    }

    /// The sum over a set of what each member's `term` exceeds a number by.
    pub(super) fn sum(&self, set: Formula, of_edges: bool, term: Formula, less: u8) -> Formula {
        Formula::Over {
            function: "sum".to_owned(),
            variable: self.member(of_edges).to_string(),
            set: Box::new(set),
            body: Box::new(Formula::sum([term, Formula::number(-i64::from(less))])),
        }
    }

    /// "v in a set", and the condition on its amount.
    fn having(&self, set: &Set, amount: &Amount, values: &Values) -> (Text, Formula) {
        let is_edge = *amount == Amount::Label;
        let set = self.set(set, &self.universe(is_edge));
        let member = text![self.member(is_edge), " in ", set];
        (member, self.condition(amount, values))
    }

    pub(super) fn condition(&self, amount: &Amount, values: &Values) -> Formula {
        let compared = |operator, number: &i64| {
            self.amount(amount)
                .infix(operator, Formula::number(*number))
        };
        match values {
            Values::AtLeast(bound) => compared(Operator::AtLeast, bound),
            Values::Below(bound) => compared(Operator::Less, bound),
            Values::Odd => Formula::call("odd", [self.amount(amount)]),
            Values::Even => Formula::call("even", [self.amount(amount)]),
            Values::Except(numbers) => {
                (numbers.iter().map(|own| compared(Operator::NotEqual, own)))
                    .reduce(|a, b| a.infix(Operator::And, b))
                    .unwrap_or(Formula::name("true"))
            }
        }
    }

    fn emptiness(&self, set: &Set, universe: &Set) -> Text {
        match self.set(set, universe) {
            Formula::Infix(small, Operator::Difference, large) => {
                text![*small, " lies in ", *large]
            }
            set => text![set, " is empty"],
        }
    }

    pub(super) fn rule(&self, rule: &Rule) -> Text {
        let edge = |edges: &Set| text!["each edge of ", self.edges(edges)];
        let vertex = |vertices: &Set| text!["each vertex of ", self.vertices(vertices)];
        match rule {
            Rule::NoVertex(set) => self.emptiness(set, &self.universe(false)),
            Rule::NoEdge(set) => self.emptiness(set, &self.universe(true)),
            Rule::Ends { edges, within } => {
                text![edge(edges), " has all its ends in ", self.vertices(within)]
            }
            Rule::Meets { edges, some } => {
                text![edge(edges), " has an end in ", self.vertices(some)]
            }
            Rule::Touched {
                vertices, edges, ..
            } => text![vertex(vertices), " has an edge in ", self.edges(edges)],
            Rule::Spreads { edges, from, to } => prose!(
                "# with an end in # has all its ends in #",
                edge(edges),
                self.vertices(from),
                self.vertices(to)
            ),
            Rule::Reached(set, paths) => text![vertex(set), " is reached", self.paths(paths)],
            Rule::Each(set, amount, values) => {
                let (member, condition) = self.having(set, amount, values);
                text![condition, " for each ", member]
            }
        }
    }

    pub(super) fn minimum(&self, minimum: &Minimum) -> Text {
        let avoided = (minimum.avoided != Set::EMPTY).then(|| {
            text![
                ", and no minimum separator meets ",
                self.vertices(&minimum.avoided)
            ]
        });
        text![
            self.vertices(&minimum.separator),
            " is a minimum separator",
            self.network(&minimum.network),
            avoided
        ]
    }

    /// That no vertex has one of the classes `before`, except those `after`.
    pub(super) fn only(&self, before: &[Predicates], after: &[Predicates]) -> Text {
        let gone = before.iter().copied().filter(|own| !after.contains(own));
        let gone = Set::union(&cover(before, &gone.collect_vec()));
        self.rule(&Rule::NoVertex(gone))
    }

    /// The classes that a branch leaves, told apart by `kept`.
    pub(super) fn classes(&self, context: Context, kept: Predicates) -> Option<Vec<Predicates>> {
        Some(self.real(Cuts::new(context, kept).ok()?.classes()))
    }

    /// Those of `classes` that lie in some part.
    pub(super) fn real(&self, classes: &[Predicates]) -> Vec<Predicates> {
        let universe = self.universe(false);
        let real = classes.iter().filter(|class| universe.contains(**class));
        real.copied().collect()
    }
}

/// Takes an intersection apart, into the sets that hold its members and those that do not.
fn factors<'s>(set: &'s Set, within: &mut Vec<&'s Set>, outside: &mut Vec<&'s Set>) {
    match set {
        Set::Intersection(all) => all.iter().for_each(|own| factors(own, within, outside)),
        Set::Complement(other) if !outside.contains(&&**other) => outside.push(other),
        Set::Complement(_) => {}
        _ if !within.contains(&set) => within.push(set),
        _ => {}
    }
}
