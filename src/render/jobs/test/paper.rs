//! Lemmas as a paper states them: each as mathematics, and then its proof or its counterexample.

use super::{Tested, document, statement};
use crate::family::{Lemma, Origin};
use crate::kernel::Verdict;
use crate::language::{Class, Expr, Scope};
use crate::number::{Formula, Operator};
use crate::render::{Document, Math, Text, code, emphasis, prose, tex, text};
use itertools::Itertools;

pub(crate) fn paper(tested: &[Tested]) -> Document {
    let mut whole = Document::new();
    for lemmas in tested.chunk_by(|a, b| std::ptr::eq(a.file, b.file)) {
        let mut part = Document::new();
        part.paragraph(setting(&lemmas[0]));
        part.legend(lemmas[0].written.scope().model());
        lemmas.iter().for_each(|lemma| state(&mut part, lemma));
        match lemmas.len() == tested.len() {
            true => whole.append(part),
            false => whole.section(code(lemmas[0].file.name()), part),
        };
    }
    whole
}

fn setting(Tested { file, .. }: &Tested) -> Text {
    let (family, scope) = (&file.family, file.family.scope());
    let assumed = family
        .assumptions()
        .iter()
        .filter(|assumption| assumption.origin != Origin::Size);
    let assumed = Text::join(
        assumed.map(|assumption| scope.formula(&assumption.comparison)),
        ", ",
    );
    let first = Math::name(&scope.symbols().parameters()[0]);
    let notation = prose(
        r"A shape $\alpha$ has the vertices $V(\alpha)$, the edges $E(\alpha)$ and the indices $U_\alpha$ and $V_\alpha$. The weight of a set $S$ is $w(S)$, and $\|M_\alpha\|$ stands for the norm bound without its logarithms.",
    );
    match assumed.is_empty() {
        true => text!["Let ", first, " be large. ", notation],
        false => text![
            "Let ",
            first,
            " be large, and let ",
            assumed,
            ". ",
            notation
        ],
    }
}

/// Only what is proved is called a lemma.
fn state(document: &mut Document, tested: &Tested) {
    let (lemma, scope) = (tested.written.lemma, tested.written.scope());
    let name = Text::join(std::iter::once(&lemma.name).chain(&lemma.source), "; ");
    let claim = Setting { scope, lemma }.claim();
    let (kind, lead) = match tested.outcome.verdict() {
        Verdict::Proved => {
            let mut proof = Document::new();
            proof.paragraph(
                tested
                    .outcome
                    .proved
                    .iter()
                    .map(document::grounds)
                    .collect::<Text>(),
            );
            proof.append(statement::proof(tested));
            document.statement("Lemma", name, claim).proof(proof);
            return;
        }
        Verdict::Refuted => ("False claim", "Refutation."),
        Verdict::Bounded => ("Conjecture", "Not proved, and no counterexample was found."),
        _ => ("Open claim", "Neither proved nor refuted."),
    };
    document
        .statement(kind, name, claim)
        .append(document::details(tested).led_by(emphasis(lead)));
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

    fn claim(&self) -> Document {
        let (lemma, mut document) = (self.lemma, Document::new());
        let declared = lemma
            .variables
            .chunk_by(|a, b| a.class == b.class)
            .map(|alike| {
                let names = alike
                    .iter()
                    .map(|variable| Math::name(&variable.name).into());
                text![
                    listed(names.collect()),
                    " be ",
                    self.class(&alike[0].class, alike.len() > 1)
                ]
            });
        let hypotheses = lemma
            .hypotheses
            .iter()
            .flat_map(|hypothesis| conjuncts(self.formula(hypothesis)));
        let hypotheses = hypotheses.map(|hypothesis| self.set(&hypothesis).into());
        let sentences = [
            ("Let ", listed(declared.collect())),
            ("Suppose that ", listed(hypotheses.collect())),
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
        for (part, place) in parts.iter().zip(1..) {
            let (math, stop) = (
                self.set(part),
                if place == parts.len() {
                    tex!(".")
                } else {
                    tex!(",")
                },
            );
            let draw =
                |notation: &str| crate::render::Picture::of_notation(self.scope.model(), notation);
            document.equation(Text::with_pictures(&tex!("##", math, stop), &draw));
        }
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
                listed(vec![
                    shape(left).into(),
                    shape(middle).into(),
                    self.set(&right).into()
                ])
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

/// "a, b and c".
fn listed(mut items: Vec<Text>) -> Text {
    match items.pop() {
        Some(last) if !items.is_empty() => text![Text::join(items, ", "), " and ", last],
        only => only.unwrap_or_default(),
    }
}
