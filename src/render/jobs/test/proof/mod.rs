//! The proof of a lemma, as an author would write it from the certificate that the kernel checked.

mod counts;
mod cubes;
mod cuts;
mod sets;

use crate::kernel::lemma::{Branch, Checked, Context, Predicates, Set, Step};
use crate::number::Constraint;
use crate::reader::lemma::{Proved, Written};
use crate::render::proof::{CaseNumber, Notation, signs_document};
use crate::render::{Document, Text, prose, text};
use itertools::Itertools;
use sets::Sets;

/// The kernel has made each of the steps that can fail here, so this is never `None`.
pub(super) fn proof(written: Written, proved: &Proved) -> Option<Document> {
    let (certificate, mut document) = (proved.certificate(), Document::new());
    let assumed = certificate.logarithms.assumed(written.family);
    let cases = certificate.cases.check(&assumed).ok()?;
    let all = cases.iter().zip(proved.theorem().cases()).enumerate();
    for (position, ((facts, (signs, steps)), case)) in all {
        let number = CaseNumber::default().part(position, cases.len());
        if cases.len() > 1 {
            let when = Text::conjunction(written.scope().symbols(), &case.when);
            document.paragraph(number.heading(text![when, "."]));
        }
        let (sets, order) = (
            Sets::new(written, &case.statement),
            signs.check(facts).ok()?,
        );
        let mut ways: Vec<Way> = Vec::new();
        for (context, step) in case.statement.contexts(facts, &order).zip(steps) {
            if !ways.iter().any(|earlier| earlier.covers(context.branch)) {
                ways.push(Way::new(&sets, context, step)?);
            }
        }
        let mut body = Document::new();
        match ways.len() {
            0 => body.paragraph(
                "Once the definitions are written out, no case is left in which the claim fails.",
            ),
            1 => &mut body,
            count => body.paragraph(format!(
                "Suppose that the lemma fails. Written out, that gives one of {count} cases."
            )),
        };
        for (position, way) in ways.iter().enumerate() {
            let number = number.part(position, ways.len());
            let lead = match ways.len() {
                1 => text!["Suppose that the lemma fails. Written out, that gives the following."],
                _ => number.heading("the following hold."),
            };
            body.append(way.document(lead, &number)?);
        }
        if !ways.is_empty() {
            document.append(sets.definitions());
            body.append(signs_document(written.family, facts, &[], signs));
        }
        document.append(body);
    }
    Some(document)
}

/// One way for the lemma to fail, and the step that rules it out.
struct Way<'a> {
    sets: &'a Sets<'a>,
    context: Context<'a>,
    step: Checked<'a>,
    /// The branch, without what the step does not use. A literal or a minimum keeps its position.
    used: Branch,
}

/// Facts with labels, by which a proof cites them.
#[derive(Default)]
struct Facts(Vec<(String, Text)>);

impl Facts {
    fn add(&mut self, fact: Text) -> Text {
        let label = format!("F{}", self.0.len() + 1);
        self.0.push((format!("({label})"), fact));
        label.into()
    }

    fn labels(&self) -> impl Iterator<Item = &String> {
        self.0.iter().map(|(label, _)| label)
    }
}

impl<'a> Way<'a> {
    fn new(sets: &'a Sets, context: Context<'a>, step: &'a Step) -> Option<Self> {
        let (step, mut used) = (context.check(step).ok()?, context.branch.clone());
        match &step {
            Checked::Cuts(proof) => {
                used.facts.clear();
                trim(&mut used, |less| proof.check(context.with(less)).is_ok());
            }
            // A sum uses the literals and facts that it cites, and whatever rules a class out.
            Checked::Counts(counted) => {
                used.facts.retain(|own| counted.facts().contains(own));
                let is_needed = |own| own == counted.counts.literal || counted.cited.contains(&own);
                let classes =
                    |branch: &Branch| sets.classes(context.with(branch), counted.counts.kept);
                let all = classes(context.branch);
                trim(&mut used, |less| {
                    let mut blanked = less
                        .literals
                        .iter()
                        .positions(|own| *own == Constraint::BLANK);
                    !blanked.any(is_needed) && classes(less) == all
                });
            }
        }
        Some(Self {
            sets,
            context,
            step,
            used,
        })
    }

    fn literals(&self) -> impl Iterator<Item = (usize, &Constraint)> {
        let all = self.used.literals.iter().enumerate();
        all.filter(|(_, own)| **own != Constraint::BLANK)
    }

    /// The positions in the branch of the minima that are used.
    fn minima(&self) -> impl Iterator<Item = usize> {
        let first = self.sets.statement.minima.len();
        let is_weighed = move |own: usize| matches!(self.step, Checked::Cuts(proof) if proof.minima().contains(&(first + own)));
        (0..self.used.minima.len())
            .filter(move |own| self.used.minima[*own].avoided != Set::EMPTY || is_weighed(*own))
    }

    /// Whether another branch has all that the step uses, so that it is part of this case.
    fn covers(&self, other: &Branch) -> bool {
        let minima = &self.context.branch.minima;
        self.literals().all(|(_, own)| other.literals.contains(own))
            && self.minima().all(|own| other.minima.contains(&minima[own]))
            && self.used.rules.iter().all(|own| other.rules.contains(own))
            && self.used.facts.iter().all(|own| other.facts.contains(own))
    }

    /// The sets that each literal of `branch` shows to be empty, unless that is all it says.
    fn emptied(&self, branch: &Branch, kept: Predicates, labels: &[Text]) -> Option<Document> {
        let (mut so_far, mut document) = (branch.clone(), Document::new());
        so_far.literals.clear();
        let classes = |branch: &Branch| self.sets.classes(self.context.with(branch), kept);
        let Some(mut before) = classes(&so_far) else {
            return Some(document);
        };
        for (literal, label) in branch.literals.iter().zip(labels) {
            so_far.literals.push(literal.clone());
            let after = classes(&so_far)?;
            if after.len() < before.len() && literal.polynomial.terms().len() > 1 {
                let emptiness = self.sets.only(&before, &after);
                document.paragraph(prose!(
                    "Comparing the sides of (#) vertex by vertex shows that #.",
                    label.clone(),
                    emptiness
                ));
            }
            before = after;
        }
        Some(document)
    }

    fn document(&self, lead: Text, number: &CaseNumber) -> Option<Document> {
        let (mut facts, mut document) = (Facts::default(), Document::new());
        let rules = self.used.rules.iter().map(|own| self.sets.rule(own));
        let minima = self
            .minima()
            .map(|own| self.sets.minimum(&self.used.minima[own]));
        for fact in rules.chain(minima).unique_by(Text::to_string) {
            facts.add(fact);
        }
        let mut labels = vec![Text::default(); self.used.literals.len()];
        for (position, literal) in self.literals() {
            labels[position] = facts.add(self.sets.comparison(literal).into());
        }
        document.paragraph(lead).fields(facts.0.clone());
        document.append(match &self.step {
            Checked::Cuts(proof) => self.by_cuts(proof, &facts, &labels)?,
            Checked::Counts(counted) => self.by_counts(counted, facts, &labels, number)?,
        });
        Some(document)
    }
}

/// Takes out each rule, what each minimum avoids, and each literal, if the rest `suffices`.
fn trim(branch: &mut Branch, suffices: impl Fn(&Branch) -> bool) {
    let (rules, minima) = (branch.rules.len(), branch.minima.len());
    let literals = branch.literals.len();
    let mut attempt = |change: &dyn Fn(&mut Branch)| {
        let mut less = branch.clone();
        change(&mut less);
        if suffices(&less) {
            *branch = less;
        }
    };
    for position in (0..rules).rev() {
        attempt(&|own| drop(own.rules.remove(position)));
    }
    for position in 0..minima {
        attempt(&|own| own.minima[position].avoided = Set::EMPTY);
    }
    for position in 0..literals {
        attempt(&|own| own.literals[position] = Constraint::BLANK);
    }
}
