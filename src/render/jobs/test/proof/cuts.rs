//! A proof by cuts: their table, why each is a separator, and the inequality vertex by vertex.

use super::cubes::{cover, exactly};
use super::sets::Sets;
use super::{Facts, Way};
use crate::kernel::lemma::{
    Branch, Colour, Context, CutProof, Cuts, Form, Minimum, Predicates, Quantity, Rule, Set,
    Statement, Table as Cut,
};
use crate::number::{Constraint, Formula, Operator, Polynomial, Symbol};
use crate::render::proof::Notation;
use crate::render::{Document, Table, Text, prose, text};
use indexmap::IndexMap;
use itertools::{Itertools, chain};
use std::iter::zip;
use std::sync::LazyLock;

/// A table with more rows than this has rows for its colours alone, with several values in each.
const MOST_ROWS: usize = 20;

/// A cut with its name and its colour for each class.
struct Named<'a> {
    name: Formula,
    minimum: &'a Minimum,
    colours: IndexMap<Predicates, Colour>,
}

/// Writes one proof, as its classes are narrowed down.
struct Writer<'a> {
    sets: &'a Sets<'a>,
    /// That of the part of the branch which the proof uses.
    context: Context<'a>,
    kept: Predicates,
    known: Cuts<'a>,
    /// How many cuts have names.
    named: usize,
    document: Document,
}

impl Way<'_> {
    /// `labels` are those of the literals among the `facts`.
    pub(super) fn by_cuts(
        &self,
        proof: &CutProof,
        facts: &Facts,
        labels: &[Text],
    ) -> Option<Document> {
        let (statement, context) = (self.sets.statement, self.context.with(&self.used));
        let kept = statement.kept(proof.predicates.iter().fold(0, |all, own| all | 1 << own));
        let literal = context.combined(proof.literal, proof.helper.as_ref());
        let literal = literal.ok()?;
        // A literal that fails vertex by vertex need not first show some classes to be empty.
        let mut direct = self.used.clone();
        direct.literals[proof.literal] = Constraint::BLANK;
        let fails_directly = || {
            let known = Cuts::new(context.with(&direct), kept).ok()?;
            Some(losers(&known, &Form::new(statement, &-&literal.polynomial)?).is_empty())
        };
        let is_direct = proof.minima().next().is_none() && fails_directly() == Some(true);
        let branch = if is_direct { &direct } else { &self.used };
        let mut writer = Writer {
            sets: self.sets,
            context,
            kept,
            known: Cuts::new(context.with(branch), kept).ok()?,
            named: 0,
            document: self.emptied(branch, kept, labels)?,
        };
        for cuts in &proof.squeezes {
            writer.squeeze(cuts)?;
        }
        let mut aim = prose!("(#)", labels[proof.literal].clone());
        let others = facts.labels().filter(|own| **own != aim.to_string());
        let others = others
            .map(Text::from)
            .chain((!writer.document.blocks.is_empty()).then(|| "the above".into()));
        let grounds = Text::listed([text!["the definitions"]].into_iter().chain(others));
        if let Some((multiplier, other)) = &proof.helper {
            let sum = prose!(
                "# plus # times (#)",
                aim,
                self.sets.formula(multiplier),
                labels[*other].clone()
            );
            aim = text![sum, ", which is ", self.sets.comparison(&literal)];
        }
        writer.contradict(&literal, &proof.cuts, grounds, aim)?;
        Some(writer.document)
    }
}

impl<'a> Writer<'a> {
    fn size(&self, set: Formula) -> Formula {
        let is_weighted = self.sets.statement.weights.len() > 1;
        Formula::call(if is_weighted { "weight" } else { "count" }, [set])
    }

    fn minimum(&self, cut: &Named) -> Formula {
        self.size(self.sets.vertices(&cut.minimum.separator))
    }

    fn name(&mut self, cut: &Cut) -> Named<'a> {
        self.named += 1;
        let classes = self.known.classes().iter().copied();
        Named {
            name: Formula::name(format!("{}{}", self.sets.letter("CXJ"), self.named)),
            minimum: self.context.minima()[cut.minimum],
            colours: classes.zip(cut.colours.iter().copied()).collect(),
        }
    }

    /// The classes of `known`, told apart by their types too.
    fn typed(&self, known: &Cuts) -> Vec<Predicates> {
        let all = self.sets.real(known.classes()).into_iter();
        let all = all.cartesian_product(0..self.sets.statement.weights.len());
        let possible = all.filter(|(class, t)| (class | !self.kept) >> t & 1 == 1);
        possible.map(|(class, t)| class | 1 << t).collect()
    }

    /// The colours of the cuts and one more column, with as few rows as will do.
    fn table(&mut self, cuts: &[Named], heading: Text, value: impl Fn(Predicates) -> Formula) {
        let (classes, kept) = (self.typed(&self.known), self.kept);
        let colours = |class: Predicates| {
            let each = cuts.iter().map(|cut| match cut.colours[&(class & kept)] {
                Colour::Left => "left",
                Colour::In => "in",
                Colour::Right => "right",
            });
            each.collect_vec()
        };
        let rows = |by_value: bool| {
            let mut alike = IndexMap::<_, Vec<_>>::new();
            for &class in classes.iter().sorted_by_key(|class| colours(**class)) {
                let key = (colours(class), by_value.then(|| value(class)));
                alike.entry(key).or_default().push(class);
            }
            let sets = alike.values().flat_map(|members| cover(&classes, members));
            sets.collect_vec()
        };
        let rows = Some(rows(true))
            .filter(|own| own.len() <= MOST_ROWS || cuts.is_empty())
            .unwrap_or_else(|| rows(false));
        let names = cuts.iter().map(|cut| Text::from(&cut.name));
        let mut table = Table::new(chain!([text!["vertices"]], names, [heading]));
        for set in rows {
            let members = classes.iter().copied().filter(|class| set.contains(*class));
            let members = members.collect_vec();
            let values = members.iter().map(|class| value(*class)).unique();
            let values = Text::join(values.sorted_by_key(Formula::to_string), ", ");
            let cells = colours(members[0]).into_iter().map(Text::from);
            table.row(chain!([self.sets.vertices(&set).into()], cells, [values]));
        }
        if !cuts.is_empty() {
            let names = Text::listed(cuts.iter().map(|cut| &cut.name));
            self.document.paragraph(prose!("The table defines #: each vertex has a row, and lies in the set, left of it or right of it.", names));
        }
        self.document.table(table);
        for cut in cuts {
            let separation = self.separation(cut);
            self.document.paragraph(separation);
        }
    }

    /// Why a cut is a separator, and so is no lighter than a minimum one.
    fn separation(&self, cut: &Named) -> Text {
        let (sets, network) = (self.sets, &cut.minimum.network);
        let rules = self.against_crossing(cut);
        let since = Text::listed(rules.iter().map(|own| sets.rule(own))).between(", since ", "");
        let [sources, sinks] = [&network.sources, &network.sinks].map(|own| sets.vertices(own));
        let (name, edges) = (&cut.name, sets.edges(&network.edges));
        let bound = (self.size(name.clone())).infix(Operator::AtLeast, self.minimum(cut));
        text![
            prose!("No vertex of # is right of #, ", sources, name),
            prose!("and none of # is left of it. ", sinks),
            prose!("No edge of # joins left to right#. ", edges, since),
            prose!("So # is a separator, and #.", name, bound)
        ]
    }

    /// The rules on edges without which one might join left to right.
    fn against_crossing(&self, cut: &Named) -> Vec<Rule> {
        let (statement, sets) = (self.context.statement, self.sets);
        let all = chain(&statement.rules, &self.context.branch.rules).cloned();
        let seen = all.filter(|own| own.predicates() & !(self.kept | statement.basic) == 0);
        let of_parts = sets.universe(true).predicates() | sets.universe(false).predicates();
        let (mut needed, mut rules) = seen.partition::<Vec<_>, _>(|own| {
            // That the edges of a part lie in it goes without saying.
            let is_evident = own.predicates() & !of_parts == 0;
            matches!(own, Rule::Ends { .. } | Rule::Spreads { .. }) && !is_evident
        });
        // The classes are given, so that leaving a rule out does not bring others back.
        let of_vertices = self.kept & !statement.edge_predicates();
        let classes = cut.colours.keys().map(|class| exactly(*class, of_vertices));
        rules.retain(|own| !matches!(own, Rule::Reached(..) | Rule::Touched { .. }));
        rules.push(Rule::NoVertex(!&Set::Union(classes.collect())));
        let (mut statement, universe) = (statement.clone(), sets.universe(false));
        let mut suffices = |needed: &[Rule]| {
            statement.rules = [&rules, needed].concat();
            let known = self.alone(&statement, self.kept)?;
            let is = |colour, position: usize| {
                let class = known.classes()[position];
                universe.contains(class) && cut.colours.get(&class) == Some(&colour)
            };
            let joins = known.wiring(cut.minimum).ok()?.joins;
            let mut from_left = (0..joins.len())
                .filter(|own| is(Colour::Left, *own))
                .flat_map(|own| &joins[own]);
            Some(!from_left.any(|to| is(Colour::Right, *to)))
        };
        for position in (0..needed.len()).rev() {
            let rule = needed.remove(position);
            if suffices(&needed) != Some(true) {
                needed.insert(position, rule);
            }
        }
        needed
    }

    /// The classes that the rules of a statement leave, with no help from a branch.
    fn alone<'s>(&'s self, statement: &'s Statement, kept: Predicates) -> Option<Cuts<'s>> {
        static NONE: LazyLock<Branch> = LazyLock::new(Branch::default);
        let context = self.context.with(&NONE);
        Cuts::new(
            Context {
                statement,
                ..context
            },
            kept,
        )
        .ok()
    }

    fn squeeze(&mut self, tables: &[Cut]) -> Option<()> {
        let sets = self.sets;
        let cuts = tables.iter().map(|cut| self.name(cut)).collect_vec();
        let own = Formula::sum(cuts.iter().map(|cut| self.size(cut.name.clone())));
        let least = Formula::sum(cuts.iter().map(|cut| self.minimum(cut)));
        self.table(&cuts, "times".into(), |class| {
            let holding = cuts
                .iter()
                .filter(|cut| cut.minimum.separator.contains(class));
            Formula::number(holding.count())
        });
        let before = sets.real(self.known.classes());
        self.known.squeeze(tables).ok()?;
        let gone = (before.iter()).filter(|class| !self.known.classes().contains(class));
        let avoided = cuts.iter().filter(|cut| {
            let mut inside = gone.clone().filter(|own| cut.colours[*own] == Colour::In);
            inside.any(|class| cut.minimum.avoided.contains(*class))
        });
        let avoided = avoided.map(|cut| {
            prose!(
                " Being a minimum separator, # misses #.",
                &cut.name,
                sets.vertices(&cut.minimum.avoided)
            )
        });
        let bound = own.infix(Operator::AtMost, least);
        self.document.paragraph(text![
            prose!(
                "The last column says how often a vertex counts on the right of #. ",
                bound
            ),
            "None counts more often on the left, so this holds, and with equality at each vertex.",
            avoided.collect::<Text>(),
            prose!(" So #.", sets.only(&before, self.known.classes()))
        ]);
        Some(())
    }

    /// `grounds` say why classes are empty, and `aim` cites the literal.
    fn contradict(
        &mut self,
        literal: &Constraint,
        cuts: &[(Polynomial, Cut)],
        grounds: Text,
        aim: Text,
    ) -> Option<()> {
        let (statement, sets) = (self.sets.statement, self.sets);
        let constant = literal
            .polynomial
            .substitute(|own| sets.is_unknown(own).then_some(Polynomial::ZERO));
        let gain = constant - &literal.polynomial;
        let multipliers = cuts.iter().map(|(times, _)| times).collect_vec();
        let cuts = cuts.iter().map(|(_, cut)| self.name(cut)).collect_vec();
        let minima = zip(multipliers.clone(), cuts.iter().map(|cut| cut.minimum));
        let form = statement.with_minima(&Form::new(statement, &gain)?, minima);
        let symbols = gain.symbols().into_iter();
        let quantities = symbols.filter_map(|own| sets.unknown(own).and(statement.quantity(own)));
        let quantities = quantities.collect_vec();
        let is_of_vertices =
            |own: &&Quantity| matches!(own, Quantity::Count(_) | Quantity::Weight(_));
        let others = match quantities.iter().all(is_of_vertices) {
            true => "",
            false => " Its other terms are not negative.",
        };
        if cuts.is_empty() && form.coefficients().all(|own| own.as_rational().is_some()) {
            let losing = self.losing(&form).map(|set| sets.vertices(&set));
            let words = match (losing, &quantities[..]) {
                (_, []) => prose!("But # is false.", aim),
                (Some(set), [_]) => {
                    prose!("By #, # is empty. This contradicts #.", grounds, set, aim)
                }
                (losing, _) => {
                    let losing = losing.map(|set| {
                        prose!(", unless it lies in #, which is empty by #", set, grounds)
                    });
                    prose!(
                        "No vertex adds a negative amount to ##.# This contradicts #.",
                        sets.formula(&gain),
                        losing,
                        others,
                        aim
                    )
                }
            };
            self.document.paragraph(words);
            return Some(());
        }
        // Where all is measured by weight, one row serves for all types.
        let is_count = |own: &&Quantity| matches!(own, Quantity::Count(_));
        let is_weighed = statement.weights.len() > 1 && !quantities.iter().any(is_count);
        let any_weight = Symbol(statement.parameters + statement.quantities.len() as u32).into();
        let share = |class: Predicates| {
            let own = &statement.weights[class.trailing_zeros() as usize];
            sets.formula(&form.at(class, if is_weighed { &any_weight } else { own }))
        };
        self.table(&cuts, "adds".into(), share);
        let times = |size: &dyn Fn(&Named) -> Formula| {
            let terms = multipliers.iter().zip(&cuts);
            terms
                .map(|(times, cut)| Formula::product([sets.formula(times), size(cut)]))
                .collect_vec()
        };
        // A minimum that the literal speaks of joins its term there.
        let (mut merged, mut more) = (gain, Vec::new());
        for ((times, cut), term) in zip(&multipliers, &cuts).zip(times(&|cut| self.minimum(cut))) {
            let is_minimum = |own: &Symbol| {
                sets.is_unknown(*own) && sets.unknown(*own) == Some(self.minimum(cut))
            };
            match merged.symbols().into_iter().find(is_minimum) {
                Some(symbol) => merged += *times * Polynomial::from(symbol),
                None => more.push(term),
            }
        }
        let [gains, losses] = sets.sides(&merged);
        let losses = losses.into_iter().map(|own| own.negated_if(true));
        let right = Formula::sum(chain!(gains, more, losses));
        let left = Formula::sum(times(&|cut| self.size(cut.name.clone())));
        let hence = match cuts.len() {
            0 => " This",
            1 => " With the bound on the cut, this",
            _ => " With the bounds on the cuts, this",
        };
        self.document
            .paragraph("The last column gives what a vertex adds to the right side of")
            .equation(text![
                left.infix(Operator::AtMost, right),
                crate::render::tex!(".")
            ])
            .paragraph(prose!(
                "None adds more to the left side.## contradicts #.",
                others,
                hence,
                aim
            ));
        Some(())
    }

    /// The vertices that would take from `form`, if only inclusions between sets were known.
    fn losing(&self, form: &Form) -> Option<Set> {
        let mut statement = self.context.statement.clone();
        let seen = form.predicates() | statement.basic | statement.types();
        let is_plain =
            |own: &Rule| matches!(own, Rule::NoVertex(_)) && own.predicates() & !seen == 0;
        statement.rules.retain(is_plain);
        statement.minima.clear();
        for predicate in &mut statement.predicates {
            predicate.needs = 0;
        }
        let known = self.alone(&statement, seen)?;
        let (all, losing) = (
            self.sets.real(known.classes()),
            self.sets.real(&losers(&known, form)),
        );
        (!losing.is_empty()).then(|| Set::union(&cover(&all, &losing)))
    }
}

/// The classes whose vertices may take from `form`.
fn losers(known: &Cuts, form: &Form) -> Vec<Predicates> {
    let classes = known.classes().iter().enumerate();
    let losing = classes.filter(|(own, _)| !known.affords(form, *own, &Polynomial::ZERO));
    losing.map(|(_, class)| *class).collect()
}
