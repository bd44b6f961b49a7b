//! An arithmetic proof as a mathematician would write it: sums of facts, and cases.

use super::{Document, Text, tex, text};
use crate::kernel::arithmetic::{Proof, Term, absurdity, negation};
use crate::number::{Constraint, Formula, Relation, Symbols};
use itertools::Itertools;

/// A checked proof in words. `reasons` says where each of `facts` comes from; it may be shorter.
pub(crate) fn proof_document(
    goal: &Constraint,
    facts: &[Constraint],
    reasons: &[Text],
    proof: &Proof,
    symbols: &Symbols,
) -> Document {
    let reasons = reasons
        .iter()
        .cloned()
        .chain(std::iter::repeat(Text::default()));
    let mut writer = Writer {
        symbols,
        facts: facts.iter().cloned().zip(reasons).collect(),
        document: Document::new(),
    };
    writer.step(goal, proof, "");
    writer.document
}

struct Writer<'a> {
    symbols: &'a Symbols,
    facts: Vec<(Constraint, Text)>,
    document: Document,
}

impl Writer<'_> {
    fn statement(&self, constraint: &Constraint) -> Formula {
        self.symbols.inequality_formula(constraint)
    }

    fn assuming(&mut self, fact: Constraint, reason: Text, write: impl FnOnce(&mut Self)) {
        self.facts.push((fact, reason));
        write(self);
        self.facts.pop();
    }

    /// `case` numbers the case that the step is in, such as `1.2`.
    fn step(&mut self, goal: &Constraint, proof: &Proof, case: &str) {
        match proof {
            Proof::Combination(terms) => self.sum(goal, terms),
            Proof::Contradiction(terms) => self.contradiction(goal, terms),
            Proof::Have { claim, proof, then } => {
                let first = match *claim == absurdity() {
                    true => text!["This case is empty."],
                    false => text!["First, ", self.statement(claim), "."],
                };
                self.document.paragraph(first);
                self.step(claim, proof, case);
                if *claim != absurdity() {
                    self.assuming(claim.clone(), "shown above".into(), |writer| {
                        writer.step(goal, then, case)
                    });
                }
            }
            Proof::Split {
                on,
                non_negative,
                negative,
            } => {
                let side = Constraint::non_negative(on.clone());
                for (number, side, proof) in [
                    (1, side.clone(), non_negative),
                    (2, negation(&side), negative),
                ] {
                    let case = format!("{case}{}{number}", if case.is_empty() { "" } else { "." });
                    let heading = text![
                        super::emphasis(format!("Case {case}:")),
                        " ",
                        self.statement(&side),
                        "."
                    ];
                    self.document.paragraph(heading);
                    self.assuming(side, format!("case {case}").into(), |writer| {
                        writer.step(goal, proof, &case)
                    });
                }
            }
        }
    }

    fn contradiction(&mut self, goal: &Constraint, terms: &[Term]) {
        let denial = negation(goal);
        if terms
            .iter()
            .any(|term| term.facts.contains(&self.facts.len()))
        {
            self.document
                .paragraph(text!["Suppose instead that ", self.statement(&denial), "."]);
        }
        self.assuming(denial, "supposed".into(), |writer| {
            writer.sum(&absurdity(), terms)
        });
    }

    fn sum(&mut self, goal: &Constraint, terms: &[Term]) {
        let mut left = Text::from(self.symbols.polynomial_formula(&goal.polynomial));
        let mut operator = tex!("=");
        let lines = terms.iter().map(|term| {
            let sign = std::mem::replace(&mut operator, tex!("+"));
            [
                std::mem::take(&mut left),
                text![sign, self.product(term)],
                self.reason(term),
            ]
        });
        let lines: Vec<_> = lines.collect();
        let conclusion = match goal.relation {
            _ if *goal == absurdity() => {
                text!["No term is negative and one is positive, which is absurd."]
            }
            Relation::Positive => text![
                "No term is negative and one is positive, so ",
                self.statement(goal),
                "."
            ],
            Relation::NonNegative if terms.is_empty() => text!["The two sides are equal."],
            Relation::NonNegative => text!["No term is negative, so ", self.statement(goal), "."],
            Relation::Zero => text!["Each term is zero, so ", self.statement(goal), "."],
        };
        self.document.aligned(lines).paragraph(conclusion);
    }

    fn used<'a>(&'a self, term: &'a Term) -> impl Iterator<Item = &'a (Constraint, Text)> {
        term.facts.iter().filter_map(|&index| self.facts.get(index))
    }

    fn product(&self, term: &Term) -> Text {
        let formula = |polynomial| self.symbols.polynomial_formula(polynomial);
        let facts = self
            .used(term)
            .map(|(fact, _)| tex!("(#)", &formula(&fact.polynomial)));
        let square = term.square.iter().map(|base| tex!("(#)^2", &formula(base)));
        let multiplier = match term.multiplier.as_rational() {
            Some(number)
                if number.is_one() && (!term.facts.is_empty() || term.square.is_some()) =>
            {
                None
            }
            Some(number) if number.is_positive() => Some(tex!("#", &formula(&term.multiplier))),
            _ => Some(tex!("(#)", &formula(&term.multiplier))),
        };
        Text::join(
            multiplier.into_iter().chain(facts).chain(square),
            tex!(r"\cdot"),
        )
    }

    fn reason(&self, term: &Term) -> Text {
        let reasons = self
            .used(term)
            .dedup_by(|a, b| a.0 == b.0)
            .map(|(_, reason)| reason.clone());
        let square = term.square.as_ref().map(|_| Text::from("a square"));
        Text::join(
            reasons.chain(square).filter(|reason| !reason.is_empty()),
            "; ",
        )
    }
}
