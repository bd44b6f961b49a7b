//! The statement that the kernel proved of a lemma, in full, with the means for each branch.

use super::Tested;
use crate::kernel::lemma::{
    Amount, Branch, Definition, Ground, Minimum, Network, Predicates, ProvedCase, Quantity, Rule,
    Set, Statement, Step, Values,
};
use crate::language::Scope;
use crate::number::{Constraint, Symbol, Symbols};
use crate::render::{Document, Math, Text, code, tex, text};
use itertools::Itertools;

/// A section for each lemma that is proved.
pub(crate) fn statements(tested: &[Tested]) -> Document {
    let mut document = Document::new();
    for lemma in tested {
        let name = lemma.written.lemma.name.as_str();
        document.section(text!["What is proved of “", name, "”"], proof(lemma));
    }
    document
}

/// It is empty if the lemma is not proved.
pub(super) fn proof(
    Tested {
        written, outcome, ..
    }: &Tested,
) -> Document {
    let (scope, mut body) = (written.scope(), Document::new());
    let Some(proved) = &outcome.proved else {
        return body;
    };
    let assumed = proved.certificate().logarithms.assumed(written.family);
    for case in proved.theorem().cases() {
        let known = [&assumed[..], &case.when].concat();
        if !known.is_empty() {
            body.paragraph(text![
                "Let ",
                Text::conjunction(scope.symbols(), &known),
                "."
            ]);
        }
        let variables = written.lemma.variables.iter().map(|own| &own.name[..]);
        body.append(Words::new(variables.collect(), scope, case).document());
    }
    body
}

/// Puts the parts of one statement into words. Sets are written as in the language.
struct Words<'a> {
    variables: Vec<&'a str>,
    scope: &'a Scope,
    case: &'a ProvedCase,
    statement: &'a Statement,
    /// The family's symbols, and then x1, x2, ... for the quantities.
    symbols: Symbols,
}

impl<'a> Words<'a> {
    fn new(variables: Vec<&'a str>, scope: &'a Scope, case: &'a ProvedCase) -> Self {
        let mut symbols = scope.symbols().clone();
        let names = (1..)
            .map(|number| format!("x{number}"))
            .filter(|name| scope.symbols().find(name).is_none());
        for name in names.take(case.statement.quantities.len()) {
            symbols.add(name);
        }
        Self {
            variables,
            scope,
            case,
            statement: &case.statement,
            symbols,
        }
    }

    /// Each branch, with its step and the facts which that cites.
    fn branches(
        &self,
    ) -> impl Iterator<Item = (&'a Branch, &'a Step, Vec<&'a (Constraint, Ground)>)> {
        let statement = self.statement;
        statement
            .branches
            .iter()
            .zip(&self.case.steps)
            .map(move |(branch, (step, grounds))| {
                let offered = if let Step::Counts(proof) = step {
                    &proof.facts[..]
                } else {
                    &[]
                };
                let facts = offered.iter().map(|fact| &statement.facts[*fact]);
                (
                    branch,
                    step,
                    facts
                        .filter(|(_, ground)| grounds.contains(ground))
                        .collect(),
                )
            })
    }

    /// The predicates of the lemma itself, and those of the facts that some step is given.
    fn shown(&self) -> Predicates {
        let statement = self.statement;
        let mut shown = statement.basic | statement.types();
        for (branch, step, _) in self.branches() {
            let mut constraints = branch.literals.iter().collect_vec();
            match step {
                Step::Cuts(proof) => {
                    shown |= proof.predicates.iter().fold(0, |all, own| all | 1 << own)
                }
                Step::Counts(proof) => {
                    shown |= branch.counted;
                    constraints.extend(proof.facts.iter().map(|fact| &statement.facts[*fact].0));
                }
            }
            let each = constraints
                .into_iter()
                .map(|own| statement.predicates_in(own));
            let each = each.chain(branch.rules.iter().map(Rule::predicates));
            shown = each
                .chain(
                    statement
                        .minima_on(branch)
                        .into_iter()
                        .map(Minimum::predicates),
                )
                .fold(shown, |all, own| all | own);
        }
        statement.kept(shown)
    }

    fn document(&self) -> Document {
        let (statement, shown, mut document) = (self.statement, self.shown(), Document::new());
        if statement.branches.is_empty() {
            document.paragraph(
                "The claim is true on every way through the lemma, so nothing is left to rule out.",
            );
            return document;
        }
        let mut part = |lead: &str, items: Vec<Text>| {
            if !items.is_empty() {
                document.paragraph(lead).list(items);
            }
        };
        let predicates = (0..statement.predicates.len()).filter(|own| shown >> own & 1 == 1);
        let rules = statement
            .rules
            .iter()
            .filter(|rule| rule.predicates() & !shown == 0 && !statement.parts.is_empty());
        part(
            "The shapes lie on one set of vertices. These sets have names:",
            predicates.filter_map(|own| self.definition(own)).collect(),
        );
        part(
            "In every instance:",
            rules
                .map(|rule| self.rule(rule))
                .chain(statement.minima.iter().map(|own| self.minimum(own)))
                .collect(),
        );
        let constraints = self.branches().flat_map(|(branch, _, facts)| {
            branch
                .literals
                .iter()
                .chain(facts.into_iter().map(|(fact, _)| fact))
        });
        let mut symbols: std::collections::BTreeSet<Symbol> = constraints
            .flat_map(|own| own.polynomial.symbols())
            .collect();
        for (quantity, symbol) in statement
            .quantities
            .iter()
            .zip(statement.parameters..statement.parameters + statement.quantities.len() as u32)
            .rev()
        {
            if let (Quantity::Half(of), true) = (quantity, symbols.contains(&Symbol(symbol))) {
                symbols.extend(of.symbols());
            }
        }
        let quantities = symbols.into_iter().filter_map(|symbol| {
            Some(text![
                self.symbols.polynomial_formula(&symbol.into()),
                " is ",
                self.quantity(statement.quantity(symbol)?)
            ])
        });
        part(
            "None of these numbers is negative, and all but weights are whole:",
            quantities.collect(),
        );
        for ((branch, step, facts), number) in self.branches().zip(1..) {
            let literals = branch
                .literals
                .iter()
                .map(|own| self.symbols.inequality_formula(own).into());
            let facts = facts.into_iter().map(|(fact, ground)| {
                let reason = match ground {
                    Ground::Definition(of) => format!(", by the definition of {of}"),
                    Ground::Fact(name) | Ground::Cut(name) => format!(", by “{name}”"),
                };
                text![self.symbols.inequality_formula(fact), reason]
            });
            let rules = branch.rules.iter().map(|rule| self.rule(rule));
            let all = rules
                .chain(branch.minima.iter().map(|own| self.minimum(own)))
                .chain(facts)
                .chain(literals);
            let lead = format!(
                "Way {number} of {} for the lemma to fail. No instance has all of these:",
                statement.branches.len()
            );
            document
                .paragraph(lead)
                .list(all)
                .paragraph(self.step(branch, step));
        }
        document
    }

    fn step(&self, branch: &Branch, step: &Step) -> Text {
        let Step::Cuts(proof) = step else {
            return "A sum of multiples of these, written in the numbers of vertices and edges of each class, is absurd.".into();
        };
        let minima = self.statement.minima_on(branch);
        let cuts = proof.cuts.iter().map(|(multiplier, table)| {
            let (name, classes) = (&minima[table.minimum].name, table.colours.len());
            text![
                self.symbols.polynomial_formula(multiplier),
                format!(
                    " times a cut that is no lighter than {name} (a table of {classes} classes)"
                )
            ]
        });
        text![
            if proof.squeezes.is_empty() {
                ""
            } else {
                "Some classes of vertex are empty, or a cut would be lighter than a minimum separator. "
            },
            "The inequality ",
            self.symbols
                .inequality_formula(&branch.literals[proof.literal]),
            proof
                .helper
                .iter()
                .map(|(multiplier, other)| {
                    text![
                        ", plus ",
                        self.symbols.polynomial_formula(multiplier),
                        " times ",
                        self.symbols.inequality_formula(&branch.literals[*other]),
                        ","
                    ]
                })
                .collect::<Text>(),
            " is contradicted vertex by vertex",
            if proof.cuts.is_empty() { "" } else { ", with " },
            Text::join(cuts, ", and "),
            "."
        ]
    }

    /// A shape that is laid out several times has a prime for each earlier place.
    fn part(&self, part: usize) -> String {
        let (earlier, own) = self.statement.parts.split_at(part);
        own[0].name.clone()
            + &"'".repeat(
                earlier
                    .iter()
                    .filter(|other| other.name == own[0].name)
                    .count(),
            )
    }

    fn name(&self, predicate: usize) -> String {
        let definition = &self.statement.predicates[predicate].definition;
        let (word, part) = match definition {
            Definition::Type(t) => return self.scope.model().types[*t].name.clone(),
            Definition::Vertices(part) => ("vertices", part),
            Definition::U(part) => ("U", part),
            Definition::V(part) => ("V", part),
            Definition::Edges(part) => ("edges", part),
            _ => {
                return format!(
                    "{}{predicate}",
                    if definition.is_of_edges() { 'E' } else { 'S' }
                );
            }
        };
        format!("{word}({})", self.part(*part))
    }

    fn spelled(&self, set: &Set) -> String {
        let inner = |set: &Set| match set {
            Set::Intersection(all) | Set::Union(all) if all.len() > 1 => {
                format!("({})", self.spelled(set))
            }
            _ => self.spelled(set),
        };
        match set {
            _ if *set == Set::ALL => "everything".to_owned(),
            _ if *set == Set::EMPTY => "nothing".to_owned(),
            Set::Predicate(predicate) => self.name(*predicate),
            Set::Complement(set) => format!("not {}", inner(set)),
            Set::Intersection(all) => all.iter().map(inner).join(" & ").replace("& not ", "- "),
            Set::Union(all) => all.iter().map(inner).join(" | "),
        }
    }

    fn set(&self, set: &Set) -> Text {
        self.typeset(set).spelled(self.spelled(set)).into()
    }

    fn typeset(&self, set: &Set) -> Math {
        let inner = |set: &Set| match set {
            Set::Intersection(all) | Set::Union(all) if all.len() > 1 => {
                tex!("(#)", self.typeset(set))
            }
            _ => self.typeset(set),
        };
        let meet = |before: Math, set: &Set| match set {
            Set::Complement(set) => tex!(r"# \setminus #", before, inner(set)),
            _ => tex!(r"# \cap #", before, inner(set)),
        };
        match set {
            _ if *set == Set::EMPTY => tex!(r"\emptyset"),
            Set::Predicate(predicate) => {
                let part = |part: &usize| {
                    let name = self.part(*part);
                    let transposed = name
                        .strip_prefix("transpose(")
                        .and_then(|rest| rest.strip_suffix(')'));
                    transposed
                        .map_or_else(|| Math::name(&name), |of| tex!(r"#^\top", Math::name(of)))
                };
                match &self.statement.predicates[*predicate].definition {
                    Definition::Vertices(of) => tex!("V(#)", part(of)),
                    Definition::Edges(of) => tex!("E(#)", part(of)),
                    Definition::U(of) => tex!("U_#", part(of)),
                    Definition::V(of) => tex!("V_#", part(of)),
                    _ => Math::name(&self.name(*predicate)),
                }
            }
            Set::Complement(set) => tex!(r"#^{\mathrm{c}}", inner(set)),
            Set::Intersection(all) if let [first, rest @ ..] = &all[..] => {
                rest.iter().fold(inner(first), meet)
            }
            Set::Union(all) if let [first, rest @ ..] = &all[..] => {
                rest.iter().fold(inner(first), |before, set| {
                    tex!(r"# \cup #", before, inner(set))
                })
            }
            _ => tex!(r"\text{everything}"),
        }
    }

    fn network(
        &self,
        Network {
            sources,
            edges,
            sinks,
        }: &Network,
    ) -> Text {
        text![
            self.set(sources),
            " from ",
            self.set(sinks),
            " along ",
            self.set(edges)
        ]
    }

    fn definition(&self, predicate: usize) -> Option<Text> {
        let meaning = match &self.statement.predicates[predicate].definition {
            Definition::Single(part) => text![
                "the edges that ",
                Math::name(&self.part(*part)),
                " has exactly once"
            ],
            Definition::Ends(edges) => text!["the ends of ", self.set(edges)],
            Definition::Within(set) => text!["the edges with all ends in ", self.set(set)],
            Definition::Meeting { edges, vertices } => text![
                "the edges of ",
                self.set(edges),
                " with an end in ",
                self.set(vertices)
            ],
            Definition::Reach { start, edges, stop } => text![
                "the vertices that are reached",
                self.paths(start, edges, stop)
            ],
            Definition::Leftmost(network) => text![
                "the leftmost minimum set that separates ",
                self.network(network)
            ],
            Definition::Separator {
                variable, network, ..
            } => text![
                Math::name(self.variables[*variable]),
                ", which separates ",
                self.network(network)
            ],
            Definition::Having(set, amount, values) => text![
                "the members of ",
                self.set(set),
                " whose ",
                self.amount(amount),
                is(values)
            ],
            _ => return None,
        };
        Some(text![self.set(&Set::Predicate(predicate)), ": ", meaning])
    }

    fn paths(&self, start: &Set, edges: &Set, stop: &Set) -> Text {
        let stop = (*stop != Set::EMPTY).then(|| text![", stopping at ", self.set(stop)]);
        text![
            " from ",
            self.set(start),
            " along ",
            self.set(edges),
            stop.unwrap_or_default()
        ]
    }

    fn amount(&self, amount: &Amount) -> Text {
        let Amount::OfVertex {
            parts,
            among,
            indices,
        } = amount
        else {
            return "label".into();
        };
        let degrees = parts.iter().map(|part| {
            text![
                "degree in ",
                self.set(&(&self.statement.parts[*part].edges & among))
            ]
        });
        Text::join(
            degrees.chain(
                indices
                    .iter()
                    .map(|(index, _)| text!["power in ", self.set(index)]),
            ),
            " plus ",
        )
    }

    /// As mathematics, that A ∖ B is empty reads A ⊆ B.
    fn emptiness(&self, member: &str, set: &Set) -> Text {
        let math = match set {
            Set::Intersection(both) if let [small, Set::Complement(large)] = &both[..] => {
                tex!(r"# \subseteq #", self.typeset(small), self.typeset(large))
            }
            Set::Complement(all) => tex!(
                "##",
                Math::words(&format!("every {member} is in ")),
                self.typeset(all)
            ),
            _ => tex!(r"# = \emptyset", self.typeset(set)),
        };
        math.spelled(format!("no {member} is in {}", self.spelled(set)))
            .into()
    }

    fn rule(&self, rule: &Rule) -> Text {
        match rule {
            Rule::NoVertex(set) => self.emptiness("vertex", set),
            Rule::NoEdge(set) => self.emptiness("edge", set),
            Rule::Ends { edges, within } => text![
                "all ends of ",
                self.set(edges),
                " are in ",
                self.set(within)
            ],
            Rule::Meets { edges, some } => text![
                "each edge of ",
                self.set(edges),
                " has an end in ",
                self.set(some)
            ],
            Rule::Touched {
                vertices, edges, ..
            } => text![
                "each vertex of ",
                self.set(vertices),
                " is an end of ",
                self.set(edges)
            ],
            Rule::Spreads { edges, from, to } => text![
                "an edge of ",
                self.set(edges),
                " with an end in ",
                self.set(from),
                " has all ends in ",
                self.set(to)
            ],
            Rule::Reached {
                vertices,
                start,
                edges,
                stop,
            } => text![
                "each vertex of ",
                self.set(vertices),
                " is reached",
                self.paths(start, edges, stop)
            ],
            Rule::Each(set, amount, values) => text![
                "in ",
                self.set(set),
                " each ",
                self.amount(amount),
                is(values)
            ],
        }
    }

    fn minimum(
        &self,
        Minimum {
            network,
            separator,
            avoided,
            ..
        }: &Minimum,
    ) -> Text {
        let avoided = (*avoided != Set::EMPTY)
            .then(|| text![", and none of those meets ", self.set(avoided)]);
        text![
            self.set(separator),
            " is a minimum set that separates ",
            self.network(network),
            avoided.unwrap_or_default()
        ]
    }

    fn quantity(&self, quantity: &Quantity) -> Text {
        match quantity {
            Quantity::Count(set) => text!["the number of vertices in ", self.set(set)],
            Quantity::Weight(set) => text!["the weight of ", self.set(set)],
            Quantity::Total(set, amount) => text![
                "the sum over ",
                self.set(set),
                " of the ",
                self.amount(amount)
            ],
            Quantity::Edges {
                part,
                among,
                kind,
                labels,
            } => text![
                if *labels {
                    "the sum of the labels of the "
                } else {
                    "the number of "
                },
                "edges of kind ",
                code(&self.scope.model().kinds[*kind].name),
                " in ",
                self.set(&(&self.statement.parts[*part].edges & among))
            ],
            Quantity::Components { vertices, edges } => text![
                "the number of components of ",
                self.set(vertices),
                " along ",
                self.set(edges)
            ],
            Quantity::Half(of) => text![
                "half of ",
                self.symbols.polynomial_formula(of),
                ", rounded down"
            ],
            Quantity::Written(_, words) => code(words),
        }
    }
}

fn is(values: &Values) -> String {
    match values {
        Values::AtLeast(bound) => format!(" is at least {bound}"),
        Values::Below(bound) => format!(" is less than {bound}"),
        Values::Odd => " is odd".to_owned(),
        Values::Even => " is even".to_owned(),
        Values::Except(numbers) => format!(" is not in {{{}}}", numbers.iter().join(", ")),
    }
}
