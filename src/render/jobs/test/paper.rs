//! Lemmas as a paper states them: each as mathematics, and then its proof or its counterexample.

use super::{Tested, document, letter, proof};
use crate::analysis::lemma::{Found, Shown, explain};
use crate::family::{Family, Lemma};
use crate::kernel::Verdict;
use crate::language::{Class, Expr, Measure, Node, Scope};
use crate::number::{Constraint, Formula, Operator};
use crate::reader::lemma::{Instance, Written};
use crate::render::{Document, Math, Picture, Text, code, emphasis, tex, text};
use itertools::Itertools;

/// The lemmas that are proved, for a reader who knows the expression language.
pub(crate) fn proofs(tested: &[Tested]) -> Document {
    let proved = tested.iter().filter(|own| own.outcome.proved.is_some());
    stated(&proved.collect_vec(), |_| Text::default())
}

pub(crate) fn paper(tested: &[Tested]) -> Document {
    stated(&tested.iter().collect_vec(), notation)
}

fn stated(tested: &[&Tested], notation: fn(&[&Tested]) -> Text) -> Document {
    let mut whole = Document::new();
    for lemmas in tested.chunk_by(|a, b| std::ptr::eq(a.file, b.file)) {
        let mut part = Document::new();
        part.paragraph(text![assumptions(&lemmas[0].file.family), notation(lemmas)]);
        part.legend(lemmas[0].written.scope().model());
        lemmas.iter().for_each(|lemma| state(&mut part, lemma));
        match lemmas.len() == tested.len() {
            true => whole.append(part),
            false => whole.section(code(lemmas[0].file.name()), part),
        };
    }
    whole
}

fn assumptions(family: &Family) -> Text {
    let (scope, all) = (family.scope(), family.assumptions().iter());
    let assumed = all.filter(|own| own.origin.is_written());
    let assumed = Text::listed(assumed.map(|own| scope.formula(&own.comparison)));
    let assumed = (!assumed.is_empty()).then(|| text![", and let ", assumed]);
    let first = Formula::name(&scope.symbols().parameters()[0]);
    text!["Let ", first, " be large", assumed.unwrap_or_default(), "."]
}

/// What the symbols in some lemmas of one file mean.
fn notation(lemmas: &[&Tested]) -> Text {
    let (written, scope) = (lemmas[0].written, lemmas[0].written.scope());
    let first = Formula::name(&scope.symbols().parameters()[0]);
    let [shape, set, isolated] =
        ["αβξ", "SXY", "IJZ"].map(|own| Formula::name(letter(written, own)));
    let of = |function| Formula::call(function, [shape.clone()]);
    let weight = |set: &Formula| Formula::call("weight", [set.clone()]);
    let weights = match &scope.model().types[..] {
        [only] if only.weight == 1.into() => text![Formula::call("count", [set.clone()])],
        types => {
            let each = types.iter().map(|own| {
                text![
                    scope.symbols().polynomial_formula(&own.weight),
                    " for each ",
                    code(&own.name)
                ]
            });
            text!["the sum of ", Text::listed(each), " in it"]
        }
    };
    let mentions = |test: &dyn Fn(&Node) -> bool| {
        lemmas
            .iter()
            .any(|own| !own.written.find(&|part| test(part.node())).is_empty())
    };
    let norm = mentions(&|node| matches!(node, Node::Measure(Measure::Norm, _))).then(|| {
        let terms = [
            weight(&of("vertices")),
            weight(&set).negated_if(true),
            weight(&isolated),
        ];
        let bound = first
            .clone()
            .power(Formula::sum(terms).over(Formula::number(2)));
        text![
            " We write ",
            of("norm"),
            " for the norm bound without its logarithms. For dense input it is ",
            bound,
            ", where, once repeated edges are deleted, ",
            &set,
            " is a minimum separator and ",
            isolated,
            " holds the vertices that have no edge and are in neither index."
        ]
    });
    let reach = mentions(&|node| matches!(node, Node::Reach { .. })).then(|| {
        let reach = Formula::call("reach", [of("U"), set.clone()]);
        text![
            " The set ",
            reach,
            " holds what paths from ",
            of("U"),
            " reach, up to their first vertex in ",
            &set,
            "."
        ]
    });
    text![
        " A shape ",
        &shape,
        " has the vertices ",
        of("vertices"),
        ", the edges ",
        of("edges"),
        " and the indices ",
        of("U"),
        " and ",
        of("V"),
        ". The degree of a vertex is the sum of the labels of its edges. The weight ",
        weight(&set),
        " of a set is ",
        weights,
        ".",
        norm.unwrap_or_default(),
        reach.unwrap_or_default()
    ]
}

/// Only what is proved is called a lemma.
fn state(document: &mut Document, tested: &Tested) {
    let (lemma, scope) = (tested.written.lemma, tested.written.scope());
    let name = Text::join(std::iter::once(&lemma.name).chain(&lemma.source), "; ");
    let setting = Setting { scope, lemma };
    let (outcome, claim) = (tested.outcome, setting.claim());
    if let Some(proved) = &outcome.proved {
        let proof = proof::proof(tested.written, proved).unwrap_or_default();
        document.statement("Lemma", name, claim).proof(proof);
    } else if let Some(Found { what, when }) = outcome.examples.failing.first() {
        let refutation = setting.refutation(tested.written, what.instance(), when);
        document
            .statement("False claim", name, claim)
            .append(refutation.led_by(emphasis("Refutation.")));
    } else {
        let (kind, lead) = match outcome.verdict() {
            Verdict::Bounded => ("Conjecture", "Not proved, and no counterexample was found."),
            _ => ("Open claim", "Neither proved nor refuted."),
        };
        let mut details = Document::new();
        match outcome.verdict() {
            Verdict::Bounded => details.paragraph(document::searched(tested.written, outcome)),
            _ => details.append(document::details(tested)),
        };
        document
            .statement(kind, name, claim)
            .append(details.led_by(emphasis(lead)));
    }
}

struct Setting<'a> {
    scope: &'a Scope,
    lemma: &'a Lemma,
}

impl Setting<'_> {
    fn formula(&self, expr: &Expr) -> Formula {
        self.scope.formula_with(expr, &self.lemma.variables)
    }

    fn set(&self, formula: &Formula) -> Math {
        Math::to_base(formula, Some(&self.scope.symbols().parameters()[0]))
    }

    fn pictured(&self, math: Math) -> Text {
        Text::with_pictures(&math, &|notation| {
            Picture::of_notation(self.scope.model(), notation)
        })
    }

    fn refutation(&self, written: Written, instance: &Instance, when: &[Constraint]) -> Document {
        let (explained, mut document) = (explain(written, instance), Document::new());
        let is_needed = explained.difference.is_none() || !when.is_empty();
        let point = document::parameters(written, instance, when).filter(|_| is_needed);
        let point = point.map(|point| text![" at ", point]).unwrap_or_default();
        let equation = |left: Text, value: &Shown| match value {
            Shown::Truth(truth) => text!["“", left, format!("” is {truth}")],
            _ => text![left, tex!("="), document::shown(self.scope, value)],
        };
        if explained.variables.is_empty() {
            document.paragraph(text!["The claim fails", point, ":"]);
        } else {
            document.paragraph(text!["The smallest counterexample", point, " is"]);
            for (name, value) in &explained.variables {
                document.equation(equation(Math::name(name).into(), value));
            }
            document.paragraph("For it:");
        }
        if let Some(difference) = &explained.difference {
            document.sum("left − right", document::terms(self.scope, difference));
            return document;
        }
        for (side, value) in &explained.sides {
            document.equation(equation(
                self.pictured(self.set(&self.formula(side))),
                value,
            ));
        }
        document
    }

    fn claim(&self) -> Document {
        let (lemma, mut document) = (self.lemma, Document::new());
        let declared = lemma
            .variables
            .chunk_by(|a, b| a.class == b.class)
            .map(|alike| {
                let names = alike.iter().map(|variable| Math::name(&variable.name));
                text![
                    Text::listed(names),
                    " be ",
                    self.class(&alike[0].class, alike.len() > 1)
                ]
            });
        let hypotheses = lemma
            .hypotheses
            .iter()
            .flat_map(|hypothesis| conjuncts(self.formula(hypothesis)));
        let hypotheses = hypotheses.map(|hypothesis| self.set(&hypothesis));
        let sentences = [
            ("Let ", Text::listed(declared)),
            ("Suppose that ", Text::listed(hypotheses)),
        ];
        let sentences = sentences.into_iter().filter(|(_, words)| !words.is_empty());
        let premises: Text = sentences
            .map(|(lead, words)| text![lead, words, ". "])
            .collect();
        document.paragraph(match premises.is_empty() {
            true => text!["We have"],
            false => text![premises, "Then"],
        });
        let parts = conjuncts(self.formula(&lemma.claim));
        let parts = Text::listed(parts.iter().map(|part| self.pictured(self.set(part))));
        document.equation(text![parts, tex!(".")]);
        document
    }

    fn class(&self, class: &Class, is_plural: bool) -> Text {
        let noun = |article: &str, noun: &str| match is_plural {
            true => format!("{noun}s"),
            false => format!("{article} {noun}"),
        };
        let shape = |expr: &Expr| self.set(&self.formula(expr));
        let on = |[left, middle, right]: &[Expr; 3]| {
            let right = Formula::call("transpose", [self.formula(right)]);
            text![
                " of ",
                Text::listed([shape(left), shape(middle), self.set(&right)])
            ]
        };
        match class {
            Class::Shape => text![noun("a", "shape"), " (perhaps improper)"],
            Class::Proper => noun("a", "proper shape").into(),
            Class::Left => noun("a", "left shape").into(),
            Class::Middle => noun("a", "middle shape").into(),
            Class::Gamma => text![
                noun("a", "non-trivial left shape"),
                " with multilinear indices"
            ],
            Class::Pattern(parts) => text![noun("an", "intersection pattern"), on(parts)],
            Class::Overlap(parts) => text![
                noun("an", "intersection pattern"),
                on(parts),
                " without the separator clause"
            ],
            Class::Separator(of) => text![noun("a", "separator"), " of ", shape(of)],
            Class::Natural => noun("a", "non-negative integer").into(),
            Class::Type => noun("a", "vertex type").into(),
            Class::Kind => noun("an", "edge kind").into(),
        }
    }
}

fn conjuncts(formula: Formula) -> Vec<Formula> {
    match formula {
        Formula::Infix(a, Operator::And, b) => {
            [*a, *b].into_iter().flat_map(conjuncts).collect_vec()
        }
        other => vec![other],
    }
}
