//! A proof by counting: the counts that it tells apart, each fact in these counts, and their sum.

use super::cubes::cover;
use super::sets::Sets;
use super::{Facts, Way, blank};
use crate::kernel::arithmetic::{Cases, Proof};
use crate::kernel::counting::{Count, Tally};
use crate::kernel::lemma::{
    Amount, CountProof, Counts, Ground, Predicates, Set, Source, Values, Variable, merge_alike,
};
use crate::number::{Constraint, Formula, Order, Polynomial, Relation, Symbol, Symbols};
use crate::render::proof::{CaseNumber, Notation, multipliers, origin, proof_document};
use crate::render::{Document, Text, tex, text};
use indexmap::IndexMap;
use itertools::{Either, Itertools};
use std::collections::BTreeSet;

/// The constraints that a proof cites, and all else that it writes down.
#[derive(Default)]
pub(super) struct Cited {
    positions: BTreeSet<usize>,
    written: Vec<Polynomial>,
}

/// A way of adding up facts.
pub(super) trait Sum: Sized {
    fn cited(cases: &Cases<Self>, counts: &Counts, order: &dyn Order) -> Option<Cited>;

    /// With the names go the words by which each constraint is cited.
    fn document(
        cases: &Cases<Self>,
        counts: &Counts,
        order: &dyn Order,
        names: (&Names, Vec<Text>),
        number: &CaseNumber,
    ) -> Option<Document>;
}

impl Sum for Proof {
    fn cited(cases: &Cases<Self>, counts: &Counts, _: &dyn Order) -> Option<Cited> {
        let mut cited = Cited::default();
        for (known, proof) in cases.check(&counts.constraints).ok()? {
            let sides = known.into_iter().skip(counts.constraints.len());
            cited.written.extend(sides.map(|side| side.polynomial));
            cited.add(proof);
        }
        cited.positions.split_off(&counts.constraints.len());
        Some(cited)
    }

    fn document(
        cases: &Cases<Self>,
        counts: &Counts,
        _: &dyn Order,
        (names, mut reasons): (&Names, Vec<Text>),
        number: &CaseNumber,
    ) -> Option<Document> {
        let mut document = Document::new();
        let cases = cases.check(&counts.constraints).ok()?;
        let count = cases.len();
        for (position, (mut known, proof)) in cases.into_iter().enumerate() {
            let number = number.part(position, count);
            let sides = known[counts.constraints.len()..].iter_mut().map(|side| {
                let written = Text::from(names.comparison(side));
                match counts.rounded(side) {
                    rounded if rounded == *side => written,
                    rounded => {
                        *side = rounded;
                        text![
                            written,
                            ", which for whole numbers means ",
                            names.comparison(side)
                        ]
                    }
                }
            });
            let sides = Text::join(sides, "; ");
            document.paragraph(match sides.is_empty() {
                true => text!["Therefore"],
                false => number.heading(text![sides, "."]),
            });
            reasons.truncate(counts.constraints.len());
            reasons.resize(known.len(), number.cited());
            document.append(proof_document(
                &counts.goal,
                &known,
                &reasons,
                proof,
                names,
                &number,
            ));
        }
        Some(document)
    }
}

impl Sum for Tally {
    fn cited(cases: &Cases<Self>, counts: &Counts, order: &dyn Order) -> Option<Cited> {
        let leaves = counts.claim().ok()?.check(cases, order).ok()?;
        let (facts, sides) = (
            leaves.iter().flat_map(|own| &own.facts),
            leaves.iter().flat_map(|own| &own.when),
        );
        Some(Cited {
            positions: facts.filter_map(|own| Counts::position(own)).collect(),
            written: sides.map(|side| side.polynomial.clone()).collect(),
        })
    }

    fn document(
        cases: &Cases<Self>,
        counts: &Counts,
        order: &dyn Order,
        (names, reasons): (&Names, Vec<Text>),
        number: &CaseNumber,
    ) -> Option<Document> {
        let (claim, mut document) = (counts.claim().ok()?, Document::new());
        let (first, one) = (
            claim.counts.unused(),
            claim.counts.symbol(Count::Components),
        );
        let names = Names {
            multipliers: Some((
                first,
                names
                    .sets
                    .letter(if names.letter == "x" { "ywab" } else { "wab" }),
            )),
            ..names.clone()
        };
        let formula = |own: &Polynomial| {
            names.formula(&own.substitute(|own| (Some(own) == one).then(|| 1.into())))
        };
        let (leaves, gap) = (
            claim.check(cases, order).ok()?,
            formula(&-&counts.goal.polynomial),
        );
        for (position, leaf) in leaves.iter().enumerate() {
            let number = number.part(position, leaves.len());
            if !leaf.when.is_empty() {
                let sides = leaf.when.iter().map(|side| names.comparison(side));
                document.paragraph(number.heading(text![Text::join(sides, "; "), "."]));
            }
            let terms = (first.0..).zip(&leaf.facts).map(|(multiplier, fact)| {
                let factors =
                    [&Symbol(multiplier).into(), &fact.constraint.polynomial].map(formula);
                let reason = Counts::position(fact)
                    .map_or_else(|| number.cited(), |own| reasons[own].clone());
                text![Formula::product(factors), ", by ", reason]
            });
            if leaf.facts.is_empty() {
                document.paragraph(text!["Consider ", gap.clone(), "."]);
            } else {
                document
                    .paragraph(text!["To ", gap.clone(), " add these terms, none of which is negative:"])
                    .list(terms)
                    .paragraph("Choose the multipliers in this order, each as small as its bounds allow, or a little larger where a bound is strict.")
                    .list(multipliers(&claim, leaf, order, &formula));
            }
            let constant = match counts.goal.relation {
                Relation::Positive => "is negative",
                _ => "is not positive",
            };
            document.paragraph(format!("By the comparisons of parameters below, no count then has a positive coefficient, and the constant term {constant}."));
        }
        Some(document)
    }
}

impl Cited {
    fn add(&mut self, proof: &Proof) {
        let (polynomial, parts) = match proof {
            Proof::Combination(terms) | Proof::Contradiction(terms) => {
                for term in terms {
                    self.positions.extend(&term.facts);
                    self.written
                        .extend(term.square.iter().chain([&term.multiplier]).cloned());
                }
                return;
            }
            Proof::Split {
                on,
                non_negative,
                negative,
            } => (on, [non_negative, negative]),
            Proof::Have { claim, proof, then } => (&claim.polynomial, [proof, then]),
        };
        self.written.push(polynomial.clone());
        parts.into_iter().for_each(|part| self.add(part));
    }
}

/// The variables that a proof tells apart, each with all that it stands for.
#[derive(Clone)]
pub(super) struct Names<'a> {
    sets: &'a Sets<'a>,
    letter: String,
    sums: IndexMap<Symbol, Vec<&'a Variable>>,
    /// The first symbol that is a multiplier, and their letter.
    multipliers: Option<(Symbol, String)>,
}

impl Notation for Names<'_> {
    fn symbols(&self) -> &Symbols {
        self.sets.symbols()
    }

    fn unknown(&self, symbol: Symbol) -> Option<Formula> {
        if let Some((first, letter)) = self.multipliers.as_ref().filter(|own| own.0 <= symbol) {
            return Some(Formula::name(format!("{letter}{}", symbol.0 - first.0 + 1)));
        }
        let number = self.sums.get_index_of(&symbol)? + 1;
        Some(Formula::name(format!("{}{number}", self.letter)))
    }
}

impl<'a> Names<'a> {
    /// Variables that are alike in all that is cited are one count.
    fn new(sets: &'a Sets, counts: &'a Counts, cited: &Cited) -> Self {
        let stated = cited
            .positions
            .iter()
            .filter(|own| counts.sources[**own] != Source::Sign);
        let mut rows = (stated
            .map(|own| &counts.constraints[*own])
            .chain([&counts.goal])
            .cloned())
        .chain(cited.written.iter().cloned().map(Constraint::zero))
        .collect_vec();
        let first = sets.statement.parameters;
        let last = counts.sums.keys().max().map_or(0, |own| own.0);
        let alike = merge_alike(&mut rows, (first..=last).map(Symbol).collect(), first);
        let occurring: BTreeSet<_> = rows
            .iter()
            .flat_map(|own| own.polynomial.symbols())
            .collect();
        let sums = alike
            .iter()
            .filter(|own| occurring.contains(&own[0]))
            .map(|alike| {
                let parts = alike.iter().flat_map(|own| &counts.sums[own]);
                (alike[0], parts.collect())
            });
        Self {
            sets,
            letter: sets.letter("xyz"),
            sums: sums.collect(),
            multipliers: None,
        }
    }

    /// What a sum of variables counts, among these classes. `None` if only an equation says so.
    fn meaning(
        &self,
        sum: &[&Variable],
        counts: &Counts,
        classes: &[Predicates],
    ) -> Option<Formula> {
        let sets = self.sets;
        let group = |number: usize| {
            let (own, seen) = (&counts.groups[number], counts.kept);
            let of_part = counts.groups.iter().filter(|other| other.part == own.part);
            let all = of_part.map(|other| other.classes[0] & seen).collect_vec();
            &sets.statement.parts[own.part].edges
                & &Set::union(&cover(&all, &[own.classes[0] & seen]))
        };
        // Those that differ only in their class are one term.
        let mut terms = IndexMap::<_, Vec<_>>::new();
        for mut variable in sum.iter().copied().cloned() {
            let class = match &mut variable {
                Variable::Vertices(class)
                | Variable::Degrees(class, ..)
                | Variable::Powers(class, _) => std::mem::take(class),
                _ => 0,
            };
            terms.entry(variable).or_default().push(class);
        }
        let terms = terms.into_iter().map(|(variable, members)| {
            let vertices = || sets.vertices(&Set::union(&cover(classes, &members)));
            Some(match variable {
                Variable::Vertices(_) => Formula::call("count", [vertices()]),
                Variable::Degrees(_, number, is_excess) => sets.sum_of(
                    vertices(),
                    false,
                    sets.degree(&group(number)),
                    is_excess.into(),
                ),
                Variable::Powers(_, index) => sets.sum_of(vertices(), false, sets.power(&index), 1),
                Variable::Edges(number, kind) => {
                    Formula::call("count", [sets.of_kind(&group(number), kind)])
                }
                Variable::Labels(number, kind) => {
                    sets.sum(sets.of_kind(&group(number), kind), &Amount::Label, 1)
                }
                Variable::Quantity(symbol) => sets.unknown(symbol)?,
                Variable::Defined(_) => return None,
            })
        });
        terms.collect::<Option<Vec<_>>>().map(Formula::sum)
    }
}

impl Way<'_> {
    fn counts<T>(&self, proof: &CountProof<T>) -> Option<Counts> {
        Counts::new(
            self.sets.statement,
            self.branch,
            proof,
            self.assumed,
            self.order,
        )
        .ok()
    }

    /// A sum uses the literals and facts that it cites, and whatever rules a class out.
    pub(super) fn trim_for_counts<T: Sum>(&mut self, proof: &CountProof<T>) -> Option<()> {
        let counts = self.counts(proof)?;
        let cited = T::cited(&proof.cases, &counts, self.order)?.positions;
        let is_cited = |source: Source| cited.iter().any(|own| counts.sources[*own] == source);
        self.used.facts.retain(|own| is_cited(Source::Fact(*own)));
        let classes = self.classes(self.branch, counts.kept);
        self.used = self.trimmed(|less| {
            let mut blanked = less.literals.iter().positions(|own| *own == blank());
            !blanked.any(|own| own == proof.literal || is_cited(Source::Literal(own)))
                && self.classes(less, counts.kept) == classes
        });
        Some(())
    }

    /// `labels` are those of the literals among the `facts` so far.
    pub(super) fn by_counts<T: Sum>(
        &self,
        proof: &CountProof<T>,
        mut facts: Facts,
        labels: &[Text],
        number: &CaseNumber,
    ) -> Option<Document> {
        let counts = self.counts(proof)?;
        let mut document = self.emptied(&self.used, counts.kept, labels)?;
        let cited = T::cited(&proof.cases, &counts, self.order)?;
        let names = Names::new(self.sets, &counts, &cited);
        let classes = self.classes(self.branch, counts.kept)?;
        let (meanings, defined): (Vec<_>, Vec<_>) =
            names.sums.iter().partition_map(|(symbol, sum)| {
                let name = names.formula(&(*symbol).into());
                match names.meaning(sum, &counts, &classes) {
                    Some(meaning) => Either::Left((name, text![tex!("="), meaning])),
                    None => Either::Right(name),
                }
            });
        if !meanings.is_empty() {
            document
                .paragraph("These counts are whole, and none is negative:")
                .fields(meanings);
        }
        if !defined.is_empty() {
            let defined = Text::listed(defined);
            document.paragraph(text![
                "The same holds of ",
                defined,
                ", which the equations below define."
            ]);
        }

        let mut reasons = vec![Text::default(); counts.constraints.len()];
        let denial = names.comparison(&counts.goal.negated()?);
        let mut restated = vec![(format!("({})", labels[proof.literal]), denial.into())];
        let (known, mut last) = (facts.0.len(), None);
        for &position in &cited.positions {
            let constraint = &counts.constraints[position];
            let in_counts = names.comparison(constraint);
            reasons[position] = match &counts.sources[position] {
                Source::Sign => continue,
                Source::Literal(own) if *own == proof.literal => continue,
                Source::Assumed => origin(self.written.family, constraint),
                Source::Literal(own) => {
                    restated.push((format!("({})", labels[*own]), in_counts.into()));
                    labels[*own].clone()
                }
                source => {
                    let reason = self.reason(source);
                    let words = Some(reason.to_string());
                    let is_repeated = std::mem::replace(&mut last, words.clone()) == words;
                    facts.add(text![
                        if is_repeated {
                            "Likewise ".into()
                        } else {
                            reason
                        },
                        in_counts,
                        "."
                    ])
                }
            };
        }
        restated.extend(facts.0.split_off(known));
        document
            .paragraph("In these counts we have:")
            .fields(restated);

        document.append(T::document(
            &proof.cases,
            &counts,
            self.order,
            (&names, reasons),
            number,
        )?);
        document.paragraph(text![
            "This contradicts (",
            labels[proof.literal].clone(),
            ")."
        ]);
        Some(document)
    }

    /// The words that lead up to a fact in the counts.
    fn reason(&self, source: &Source) -> Text {
        let sets = self.sets;
        match source {
            Source::Fact(position) => {
                let (fact, ground) = &sets.statement.facts[*position];
                let reason = match ground {
                    Ground::Definition(of) => format!("By the definition of {of}, "),
                    Ground::Fact(name) | Ground::Cut(name) => format!("{name}: "),
                };
                text![reason, sets.comparison(fact), ", that is, "]
            }
            Source::Touched => text!["Each of these vertices has one of these edges, so "],
            Source::Rule(rule) => text!["Since ", sets.rule(rule), ", "],
            Source::Handshake => text!["Degrees add up to labels, so "],
            Source::Each(amount, values) => {
                // The last bound is the one that all the others give.
                let is_bound = |own: &&Values| matches!(own, Values::AtLeast(_) | Values::Below(_));
                let others = values.iter().filter(|own| !is_bound(own));
                let all = others
                    .chain(values.last())
                    .unique_by(|own| sets.condition(amount, own));
                let all = all.map(|own| sets.condition(amount, own));
                text![
                    if *amount == Amount::Label {
                        "For the edges"
                    } else {
                        "For the vertices"
                    },
                    " counted here ",
                    Text::listed(all),
                    ", so "
                ]
            }
            _ => text!["Define "],
        }
    }
}
