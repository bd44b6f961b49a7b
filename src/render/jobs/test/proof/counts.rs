//! A proof by counting: the counts that it tells apart, each fact in these counts, and their sum.

use super::cubes::cover;
use super::sets::Sets;
use super::{Facts, Way};
use crate::kernel::arithmetic::{Case, Proof};
use crate::kernel::counting::{Claim, Count, Leaf};
use crate::kernel::lemma::{
    Amount, Counted, Counts, Ground, Leaves, Predicates, Set, Source, Values, Variable, merge_alike,
};
use crate::number::{Constraint, Formula, Order, Polynomial, Symbol, Symbols};
use crate::render::proof::{CaseNumber, Notation, multipliers, origin, proof_document};
use crate::render::{Document, Text, prose, tex, text};
use indexmap::IndexMap;
use itertools::{Either, Itertools, chain};
use std::collections::BTreeSet;

/// The variables that a proof tells apart, each with all that it stands for.
struct Names<'a> {
    sets: &'a Sets<'a>,
    counts: &'a Counts,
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
    fn new(sets: &'a Sets, counted: &'a Counted) -> Self {
        let (counts, cited) = (&counted.counts, counted.cited.iter());
        let stated = cited.filter(|own| counts.sources[**own] != Source::Sign);
        let stated = chain(stated.map(|own| &counts.constraints[*own]), [&counts.goal]);
        let written = counted.written.iter().cloned().map(Constraint::zero);
        let mut rows = stated.cloned().chain(written).collect_vec();
        let first = sets.statement.parameters;
        let last = counts.sums.keys().max().map_or(0, |own| own.0);
        let alike = merge_alike(&mut rows, (first..=last).map(Symbol).collect(), first);
        let occurring = rows.iter().flat_map(|own| own.polynomial.symbols());
        let occurring: BTreeSet<_> = occurring.collect();
        let alike = alike.iter().filter(|own| occurring.contains(&own[0]));
        let sums = alike.map(|all| {
            (
                all[0],
                all.iter().flat_map(|own| &counts.sums[own]).collect(),
            )
        });
        let letter = sets.letter("xyz");
        let other = sets.letter(if letter == "x" { "ywab" } else { "wab" });
        Self {
            sets,
            counts,
            letter,
            sums: sums.collect(),
            multipliers: match &counted.leaves {
                Leaves::Sums(_) => None,
                Leaves::Tallies(claim, _) => Some((claim.counts.unused(), other)),
            },
        }
    }

    /// What a sum of variables counts, among these classes. `None` if only an equation says so.
    fn meaning(&self, sum: &[&Variable], classes: &[Predicates]) -> Option<Formula> {
        let (sets, counts) = (self.sets, self.counts);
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
                Variable::Degrees(_, number, is_excess) => sets.sum(
                    vertices(),
                    false,
                    sets.degree(&group(number)),
                    is_excess.into(),
                ),
                Variable::Powers(_, index) => sets.sum(vertices(), false, sets.power(&index), 1),
                Variable::Edges(number, kind) => {
                    Formula::call("count", [sets.of_kind(&group(number), kind)])
                }
                Variable::Labels(number, kind) => {
                    let edges = sets.of_kind(&group(number), kind);
                    sets.sum(edges, true, sets.amount(&Amount::Label), 1)
                }
                Variable::Quantity(symbol) => sets.unknown(symbol)?,
                Variable::Defined(_) => return None,
            })
        });
        terms.collect::<Option<Vec<_>>>().map(Formula::sum)
    }

    /// Sums that are written out. `reasons` are the words by which each constraint is cited.
    fn sums(&self, cases: &[Case<&Proof>], reasons: &[Text], number: &CaseNumber) -> Document {
        let (counts, mut document) = (self.counts, Document::new());
        for (position, (sides, proof)) in cases.iter().enumerate() {
            let number = number.part(position, cases.len());
            let mut known = counts.constraints.clone();
            let sides = sides.iter().map(|side| {
                let rounded = counts.rounded(side);
                let means = text![
                    ", which for whole numbers means ",
                    self.comparison(&rounded)
                ];
                let means = (rounded != *side).then_some(means);
                known.push(rounded);
                text![self.comparison(side), means]
            });
            let sides = Text::join(sides, "; ");
            document.paragraph(match sides.is_empty() {
                true => text!["Therefore"],
                false => number.heading(text![sides, "."]),
            });
            let mut reasons = reasons.to_vec();
            reasons.resize(known.len(), number.cited());
            document.append(proof_document(
                &counts.goal,
                &known,
                &reasons,
                proof,
                self,
                &number,
            ));
        }
        document
    }

    /// Sums whose multipliers are shown to exist.
    fn tallies(
        &self,
        (claim, leaves): (&Claim<()>, &[Leaf]),
        order: &dyn Order,
        reasons: &[Text],
        number: &CaseNumber,
    ) -> Document {
        let (goal, mut document) = (&self.counts.goal, Document::new());
        let one = claim.counts.symbol(Count::Components);
        let formula = |own: &Polynomial| {
            self.formula(&own.substitute(|own| (Some(own) == one).then(|| 1.into())))
        };
        let gap = formula(&-&goal.polynomial);
        for (position, leaf) in leaves.iter().enumerate() {
            let number = number.part(position, leaves.len());
            if !leaf.when.is_empty() {
                let sides = leaf.when.iter().map(|side| self.comparison(side));
                document.paragraph(number.heading(text![Text::join(sides, "; "), "."]));
            }
            let terms = (claim.counts.unused().0..).zip(&leaf.facts);
            let terms = terms.map(|(multiplier, fact)| {
                let factors =
                    [&Symbol(multiplier).into(), &fact.constraint.polynomial].map(formula);
                let reason = Counts::position(fact)
                    .map_or_else(|| number.cited(), |own| reasons[own].clone());
                text![Formula::product(factors), ", by ", reason]
            });
            if leaf.facts.is_empty() {
                document.paragraph(prose!("Consider #.", gap.clone()));
            } else {
                document
                    .paragraph(prose!("To # add these terms, none of which is negative:", gap.clone()))
                    .list(terms)
                    .paragraph("Choose the multipliers in this order, each as small as its bounds allow, or a little larger where a bound is strict.")
                    .list(multipliers(claim, leaf, order, &formula));
            }
            let constant = match goal.is_strict() {
                true => "is negative",
                false => "is not positive",
            };
            document.paragraph(format!("By the comparisons of parameters below, no count then has a positive coefficient, and the constant term {constant}."));
        }
        document
    }
}

impl Way<'_> {
    /// `labels` are those of the literals among the `facts` so far.
    pub(super) fn by_counts(
        &self,
        counted: &Counted,
        mut facts: Facts,
        labels: &[Text],
        number: &CaseNumber,
    ) -> Option<Document> {
        let (counts, names) = (&counted.counts, Names::new(self.sets, counted));
        let mut document = self.emptied(&self.used, counts.kept, labels)?;
        let classes = self.sets.classes(self.context, counts.kept)?;
        let (meanings, defined): (Vec<_>, Vec<_>) =
            names.sums.iter().partition_map(|(symbol, sum)| {
                let name = names.formula(&(*symbol).into());
                match names.meaning(sum, &classes) {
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
            document.paragraph(prose!(
                "The same holds of #, which the equations below define.",
                defined
            ));
        }

        let mut reasons = vec![Text::default(); counts.constraints.len()];
        let denial = names.comparison(&counts.goal.negated()?);
        let mut restated = vec![(format!("({})", labels[counts.literal]), denial.into())];
        let (known, mut last) = (facts.0.len(), None);
        for &position in &counted.cited {
            let constraint = &counts.constraints[position];
            let in_counts = names.comparison(constraint);
            reasons[position] = match &counts.sources[position] {
                Source::Sign => continue,
                Source::Literal(own) if *own == counts.literal => continue,
                Source::Assumed => origin(self.sets.written.family, constraint),
                Source::Literal(own) => {
                    restated.push((format!("({})", labels[*own]), in_counts.into()));
                    labels[*own].clone()
                }
                source => {
                    let reason = self.reason(source);
                    let words = Some(reason.to_string());
                    let is_repeated = std::mem::replace(&mut last, words.clone()) == words;
                    let reason = if is_repeated {
                        text!["Likewise "]
                    } else {
                        reason
                    };
                    facts.add(text![reason, in_counts, "."])
                }
            };
        }
        restated.extend(facts.0.split_off(known));
        document
            .paragraph("In these counts we have:")
            .fields(restated);

        document.append(match &counted.leaves {
            Leaves::Sums(cases) => names.sums(cases, &reasons, number),
            Leaves::Tallies(claim, leaves) => {
                names.tallies((claim, leaves), self.context.order, &reasons, number)
            }
        });
        document.paragraph(format!("This contradicts ({}).", labels[counts.literal]));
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
            Source::Rule(rule) => prose!("Since #, ", sets.rule(rule)),
            Source::Handshake => text!["Degrees add up to labels, so "],
            Source::Each(amount, values) => {
                // The last bound is the one that all the others give.
                let is_bound = |own: &&Values| matches!(own, Values::AtLeast(_) | Values::Below(_));
                let others = values.iter().filter(|own| !is_bound(own));
                let all = others.chain(values.last());
                let all = Text::listed(all.map(|own| sets.condition(amount, own)).unique());
                let members = match amount {
                    Amount::Label => "edges",
                    Amount::OfVertex(_) => "vertices",
                };
                prose!("For the # counted here #, so ", members, all)
            }
            _ => text!["Define "],
        }
    }
}
