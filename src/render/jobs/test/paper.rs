//! Lemmas as a paper states them: each as mathematics, and then its proof or its counterexample.

use super::{Tested, by_file, document, letter, proof};
use crate::analysis::lemma::{Found, Shown, explain};
use crate::family::{Family, Lemma};
use crate::kernel::Verdict;
use crate::language::{Class, Expr, MatrixFunction, Node, Scope};
use crate::number::{Constraint, Formula, Operator};
use crate::reader::lemma::{Instance, Written, is_norm};
use crate::render::{Document, Math, Picture, Text, code, emphasis, prose, tex, text};
use crate::shape::algebra::{Basis, SumOver};
use itertools::Itertools;

/// The lemmas that are proved, for a reader who knows the expression language.
pub(crate) fn proofs(tested: &[Tested]) -> Document {
    let proved = tested.iter().filter(|own| own.outcome.proved.is_some());
    stated(&proved.copied().collect_vec(), |_| Text::default())
}

pub(crate) fn paper(tested: &[Tested]) -> Document {
    stated(tested, notation)
}

fn stated(tested: &[Tested], notation: fn(&[Tested]) -> Text) -> Document {
    by_file(tested, |lemmas| {
        let family = &lemmas[0].file.family;
        let mut part = Document::from(text![assumptions(family), notation(lemmas)]);
        part.legend(family.model());
        lemmas.iter().for_each(|lemma| state(&mut part, lemma));
        part
    })
}

fn assumptions(family: &Family) -> Text {
    let (scope, all) = (family.scope(), family.assumptions().iter());
    let assumed = all.filter(|own| own.origin.is_written());
    let assumed = Text::listed(assumed.map(|own| scope.formula(&own.comparison)));
    prose!(
        "Let # be large#.",
        family.large(),
        assumed.between(", and let ", "")
    )
}

/// What the symbols in some lemmas of one file mean.
fn notation(lemmas: &[Tested]) -> Text {
    let (written, scope) = (lemmas[0].written, lemmas[0].written.scope());
    let [shape, set, isolated] =
        ["αβξ", "SXY", "IJZ"].map(|own| Formula::name(letter(written, own)));
    let of = |function| Formula::call(function, [shape.clone()]);
    let weight = |set: &Formula| Formula::call("weight", [set.clone()]);
    let weights = match &scope.model().types[..] {
        [only] if only.weight == 1.into() => text![Formula::call("count", [set.clone()])],
        types => {
            let each = types.iter().map(|own| {
                let weight = scope.symbols().polynomial_formula(&own.weight);
                text![weight, " for each ", code(&own.name)]
            });
            prose!("the sum of # in it", Text::listed(each))
        }
    };
    let mentions = |test: &dyn Fn(&Expr) -> bool| {
        let mut all = lemmas.iter();
        all.any(|own| !own.written.find(test).is_empty())
    };
    let mut types = scope.model().types.iter();
    let limits = types.any(|own| scope.symbols().has_log(&own.weight)).then(|| {
        prose!(
            " Each logarithm stands for its limit, except in the norms and powers of a statement that compares a size other than #.",
            written.family.large()
        )
    });
    let matrices = mentions(&|part| matches!(part.node(), Node::Matrix(_))).then(|| {
        let terms = match scope.sum_over {
            SumOver::Ribbons => "ribbons",
            SumOver::Maps => "injective maps",
        };
        let basis = match scope.basis {
            Basis::Monic => "monic",
            Basis::Orthonormal => "orthonormal",
        };
        let has_labels = scope.model().kinds.iter().any(|own| own.input.has_labels());
        let basis = has_labels.then(|| format!(", with {basis} Hermite polynomials"));
        prose!(
            " The graph matrix # is a sum over ##.",
            of("M"),
            terms,
            basis
        )
    });
    let is_of_matrix =
        |part: &Expr| matches!(part.node(), Node::OfMatrices(MatrixFunction::Norm, _));
    let of_sum = mentions(&is_of_matrix).then_some(
        " The norm of any other matrix is the largest such bound among its terms, each times the leading product of parameters in its coefficient, without the number in front.",
    );
    let norm = mentions(&is_norm).then(|| {
        let terms = [
            weight(&of("vertices")),
            weight(&set).negated_if(true),
            weight(&isolated),
        ];
        let exponent = Formula::sum(terms).over(Formula::number(2));
        let bound = written.family.large().power(exponent);
        prose!(
            " We write # for the norm bound without its logarithms. For dense input it is #, where, once repeated edges are deleted, # is a minimum separator and # holds the vertices that have no edge and are in neither index.",
            of("norm"),
            bound,
            &set,
            isolated
        )
    });
    let reach = mentions(&|part| matches!(part.node(), Node::Reach { .. })).then(|| {
        let reach = Formula::call("reach", [of("U"), set.clone()]);
        prose!(
            " The set # holds what paths from # reach, up to their first vertex in #.",
            reach,
            of("U"),
            &set
        )
    });
    prose!(
        " A shape # has the vertices #, the edges # and the indices # and #. The degree of a vertex is the sum of the labels of its edges. The weight # of a set is #.#####",
        &shape,
        of("vertices"),
        of("edges"),
        of("U"),
        of("V"),
        weight(&set),
        weights,
        limits,
        matrices,
        norm,
        of_sum,
        reach
    )
}

/// Only what is proved is called a lemma.
fn state(document: &mut Document, tested: &Tested) {
    let (lemma, scope) = (tested.written.lemma, tested.written.scope());
    let name = Text::join(std::iter::once(&lemma.name).chain(&lemma.source), "; ");
    let grows = |part: &Expr| {
        matches!(part.node(), Node::Parameter(_))
            || is_norm(part)
            || matches!(part.node(), Node::OfMatrices(MatrixFunction::Trace, _))
    };
    let is_asymptotic = !lemma.variables.is_empty() && !tested.written.find(&grows).is_empty();
    let large = is_asymptotic.then(|| tested.written.family.large());
    let setting = Setting {
        scope,
        lemma,
        large,
    };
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
        let (kind, lead, details) = match outcome.verdict() {
            Verdict::Bounded => (
                "Conjecture",
                "Not proved, and no counterexample was found.",
                text![document::searched(tested.written, outcome)].into(),
            ),
            _ => (
                "Open claim",
                "Neither proved nor refuted.",
                document::details(tested),
            ),
        };
        document.statement(kind, name, claim);
        document.append(details.led_by(emphasis(lead)));
    }
}

struct Setting<'a> {
    scope: &'a Scope,
    lemma: &'a Lemma,
    /// The first parameter, if how large it must be may depend on the instance.
    large: Option<Formula>,
}

impl Setting<'_> {
    fn formula(&self, expr: &Expr) -> Formula {
        self.scope.formula_with(expr, &self.lemma.variables)
    }

    fn set(&self, formula: &Formula) -> Math {
        Math::to_base(formula, Some(&self.scope.symbols().parameters()[0]))
    }

    fn pictured(&self, formula: &Formula) -> Text {
        Text::with_pictures(&self.set(formula), &|notation| {
            Picture::of_notation(self.scope.model(), notation)
        })
    }

    fn refutation(&self, written: Written, instance: &Instance, when: &[Constraint]) -> Document {
        let (explained, mut document) = (explain(written, instance), Document::new());
        let is_needed = !explained.is_identity || !when.is_empty();
        let point = is_needed.then(|| document::parameters(written, instance, when));
        let point = Text::from(point).between(" at ", "");
        let equation = |left: Text, value: &Shown| match value {
            Shown::Truth(truth) => text!["“", left, format!("” is {truth}")],
            _ => text![left, tex!("="), document::shown(self.scope, value)],
        };
        if explained.variables.is_empty() {
            document.paragraph(prose!("The claim fails#:", point));
        } else {
            document.paragraph(prose!("The smallest counterexample# is", point));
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
            let side = self.pictured(&self.formula(side));
            document.equation(equation(side, value));
        }
        document
    }

    fn claim(&self) -> Document {
        let (lemma, mut document) = (self.lemma, Document::new());
        let declared = lemma.variables.chunk_by(|a, b| a.class == b.class);
        let declared = declared.map(|alike| {
            let names = Text::listed(alike.iter().map(|variable| Math::name(&variable.name)));
            text![names, " be ", self.class(&alike[0].class, alike.len() > 1)]
        });
        let hypotheses = lemma.hypotheses.iter().map(|own| self.formula(own));
        let hypotheses = hypotheses.flat_map(conjuncts).map(|own| self.set(&own));
        let premises = text![
            Text::listed(declared).between("Let ", ". "),
            Text::listed(hypotheses).between("Suppose that ", ". ")
        ];
        document.paragraph(match (premises.is_empty(), &self.large) {
            (true, _) => text!["We have"],
            (false, None) => text![premises, "Then"],
            (false, Some(n)) => prose!("#Then, for all large #,", premises, n),
        });
        let parts = conjuncts(self.formula(&lemma.claim));
        let parts = Text::listed(parts.iter().map(|part| self.pictured(part)));
        document.equation(text![parts, tex!(".")]);
        document
    }

    fn class(&self, class: &Class, is_plural: bool) -> Text {
        let noun = |article: &str, noun: &str| match is_plural {
            true => format!("{noun}s"),
            false => format!("{article} {noun}"),
        };
        let shape = |expr: &Expr| self.set(&self.formula(expr));
        let pattern = |[left, middle, right]: &[Expr; 3]| {
            let right = Formula::call("transpose", [self.formula(right)]);
            let shapes = Text::listed([shape(left), shape(middle), self.set(&right)]);
            text![noun("an", "intersection pattern"), " of ", shapes]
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
            Class::Pattern(parts) => pattern(parts),
            Class::Overlap(parts) => text![pattern(parts), " without the separator clause"],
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
