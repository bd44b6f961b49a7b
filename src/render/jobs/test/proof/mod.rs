//! The proof of a lemma, as an author would write it from the certificate that the kernel checked.

mod counts;
mod cubes;
mod cuts;
mod sets;

use crate::kernel::lemma::{Branch, Cuts, Predicates, Set, Step};
use crate::number::{Constraint, Order, Polynomial};
use crate::reader::lemma::{Proved, Written};
use crate::render::proof::{CaseNumber, Notation, signs_document};
use crate::render::{Document, Text, text};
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
        for (branch, step) in case.statement.branches.iter().zip(steps) {
            if !ways.iter().any(|earlier| earlier.covers(branch)) {
                ways.push(Way::new(written, &sets, branch, step, facts, &order)?);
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
    written: Written<'a>,
    sets: &'a Sets<'a>,
    branch: &'a Branch,
    step: &'a Step,
    /// What is known of the parameters, and an order that follows from it.
    assumed: &'a [Constraint],
    order: &'a dyn Order,
    /// The branch, without what the step does not use. A literal or a minimum keeps its position.
    used: Branch,
    /// The positions, among the minima of the branch and its statement, of those that a cut is weighed against.
    weighed: Vec<usize>,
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

fn blank() -> Constraint {
    Constraint::non_negative(Polynomial::ZERO)
}

impl<'a> Way<'a> {
    fn new(
        written: Written<'a>,
        sets: &'a Sets,
        branch: &'a Branch,
        step: &'a Step,
        assumed: &'a [Constraint],
        order: &'a dyn Order,
    ) -> Option<Self> {
        let mut way = Self {
            written,
            sets,
            branch,
            step,
            assumed,
            order,
            used: branch.clone(),
            weighed: Vec::new(),
        };
        match step {
            Step::Cuts(proof) => way.trim_for_cuts(proof),
            Step::Counts(proof) => way.trim_for_counts(proof)?,
            Step::Tally(proof) => way.trim_for_counts(proof)?,
        }
        Some(way)
    }

    /// Without each literal and rule, and what each minimum avoids, if the rest `suffices`.
    fn trimmed(&self, suffices: impl Fn(&Branch) -> bool) -> Branch {
        let mut used = self.used.clone();
        let mut attempt = |change: &dyn Fn(&mut Branch)| {
            let mut less = used.clone();
            change(&mut less);
            if suffices(&less) {
                used = less;
            }
        };
        for position in (0..self.branch.rules.len()).rev() {
            attempt(&|own| drop(own.rules.remove(position)));
        }
        for position in 0..self.branch.minima.len() {
            attempt(&|own| own.minima[position].avoided = Set::EMPTY);
        }
        for position in 0..self.branch.literals.len() {
            attempt(&|own| own.literals[position] = blank());
        }
        used
    }

    fn literals(&self) -> impl Iterator<Item = (usize, &Constraint)> {
        let all = self.used.literals.iter().enumerate();
        all.filter(|(_, own)| **own != blank())
    }

    /// The positions in the branch of the minima that are used.
    fn minima(&self) -> impl Iterator<Item = usize> {
        let first = self.sets.statement.minima.len();
        (0..self.used.minima.len()).filter(move |own| {
            self.used.minima[*own].avoided != Set::EMPTY || self.weighed.contains(&(first + own))
        })
    }

    /// Whether another branch has all that the step uses, so that it is part of this case.
    fn covers(&self, other: &Branch) -> bool {
        self.literals().all(|(_, own)| other.literals.contains(own))
            && self
                .minima()
                .all(|own| other.minima.contains(&self.branch.minima[own]))
            && self.used.rules.iter().all(|own| other.rules.contains(own))
            && self.used.facts.iter().all(|own| other.facts.contains(own))
    }

    /// The classes that a branch leaves, told apart by `kept`.
    fn classes(&self, branch: &Branch, kept: Predicates) -> Option<Vec<Predicates>> {
        let cuts = Cuts::new(self.sets.statement, branch, kept, self.order).ok()?;
        Some(self.sets.real(cuts.classes()))
    }

    /// The sets that each literal of `branch` shows to be empty, unless that is all it says.
    fn emptied(&self, branch: &Branch, kept: Predicates, labels: &[Text]) -> Option<Document> {
        let (mut so_far, mut document) = (branch.clone(), Document::new());
        so_far.literals.clear();
        let Some(mut before) = self.classes(&so_far, kept) else {
            return Some(document);
        };
        for (literal, label) in branch.literals.iter().zip(labels) {
            so_far.literals.push(literal.clone());
            let after = self.classes(&so_far, kept)?;
            if after.len() < before.len() && literal.polynomial.terms().len() > 1 {
                let emptiness = self.sets.only(&before, &after);
                document.paragraph(text![
                    "Comparing the sides of (",
                    label.clone(),
                    ") vertex by vertex shows that ",
                    emptiness,
                    "."
                ]);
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
        let mut labels = vec![Text::default(); self.branch.literals.len()];
        for (position, literal) in self.literals() {
            labels[position] = facts.add(self.sets.comparison(literal).into());
        }
        document.paragraph(lead).fields(facts.0.clone());
        document.append(match self.step {
            Step::Cuts(proof) => self.by_cuts(proof, &facts, &labels)?,
            Step::Counts(proof) => self.by_counts(proof, facts, &labels, number)?,
            Step::Tally(proof) => self.by_counts(proof, facts, &labels, number)?,
        });
        Some(document)
    }
}
