//! The verdicts of `test` as a table, and then what a reader should know of single lemmas.

use super::{Tested, by_file, spelling};
use crate::analysis::lemma::{Found, MAX_COPIES, Outcome, Shown, Size, explain};
use crate::family::Expectation;
use crate::kernel::Verdict;
use crate::kernel::lemma::Ground;
use crate::language::{Class, Expr, Measure, Node, Scope};
use crate::number::Constraint;
use crate::reader::lemma::{Instance, Proved, Written};
use crate::render::jobs::words::counted;
use crate::render::{Document, Math, Picture, Table, Text, code, prose, tex, text};
use crate::shape::algebra::Matrix;
use crate::shape::{EdgeKind, IndexMode, Input};
use itertools::Itertools;

/// With `all_details`, every lemma has a section; without, those that are not as expected.
pub(crate) fn document(tested: &[Tested], all_details: bool) -> Document {
    let mut document = by_file(tested, |lemmas| {
        let mut part = Document::from(table(lemmas));
        for own in lemmas
            .iter()
            .filter(|own| all_details || !own.is_as_expected())
        {
            let heading = format!("{}: {}", own.written.lemma.name, verdict(own));
            part.section(heading, details(own));
        }
        part
    });
    document.paragraph(summary(tested));
    document
}

fn table(lemmas: &[Tested]) -> Table {
    let has_sources = lemmas.iter().any(|own| own.written.lemma.source.is_some());
    let mut table = Table::new(["verdict", "instances", "lemma", "source"]);
    for tested in lemmas {
        let (lemma, count) = (tested.written.lemma, tested.outcome.counts().instances);
        let cells = [verdict(tested), count.to_string(), lemma.name.clone()];
        table.row(cells.into_iter().chain(lemma.source.clone()));
    }
    table.only(&[true, true, true, has_sources])
}

fn verdict(tested: &Tested) -> String {
    let verdict = tested.outcome.verdict();
    match (tested.is_as_expected(), tested.written.lemma.expect) {
        (true, Expectation::Refuted) => format!("{verdict}, as expected"),
        (true, _) => verdict.to_string(),
        (false, Expectation::Holds) => format!("{verdict} (FAILED)"),
        (false, Expectation::Proved) => format!("{verdict} (FAILED: expected proved)"),
        (false, Expectation::Refuted) => format!("{verdict} (FAILED: expected refuted)"),
    }
}

fn summary(tested: &[Tested]) -> String {
    let verdicts = [
        Verdict::Proved,
        Verdict::Bounded,
        Verdict::Refuted,
        Verdict::Undecided,
        Verdict::Vacuous,
    ];
    let counts = verdicts.into_iter().filter_map(|verdict| {
        let alike = tested.iter().filter(|own| own.outcome.verdict() == verdict);
        let count = alike.count();
        (count > 0).then(|| format!("{count} {verdict}"))
    });
    let counts = counts.format(", ");
    match tested.iter().filter(|own| !own.is_as_expected()).count() {
        0 => format!("{counts}: all as expected."),
        failed => format!("{counts}: {failed} not as expected."),
    }
}

pub(super) fn details(tested: &Tested) -> Document {
    let (written, outcome, mut document) = (tested.written, tested.outcome, Document::new());
    if let Some(Found { what, when }) = outcome.examples.failing.first() {
        if !written.lemma.variables.is_empty() {
            document.paragraph("The smallest counterexample:");
        }
        document.append(instance(written, what.instance(), when));
        return document;
    }
    if let Some(proved) = &outcome.proved {
        document.paragraph(grounds(proved));
    } else if let Some(unsettled) = outcome.unsettled() {
        document.paragraph(prose!(
            "One instance cannot be settled: #.",
            unsettled.reason.as_str()
        ));
        document.append(instance(written, &unsettled.instance, &[]));
    } else if let Some(why) = &outcome.why_not_proved {
        document.paragraph(Text::message(format!("No proof was found: {why}.")));
    } else if outcome.verdict() == Verdict::Vacuous {
        let premise = |text: &str| code(text.split_whitespace().join(" "));
        document.paragraph(prose!(
            "Nothing that was searched meets the hypotheses#. If only larger shapes do, raise `max_vertices`.",
            outcome.unmet.as_ref().map(|own| text![" and the premise ", premise(&own.text)])
        ));
    }
    if !written.lemma.variables.is_empty() {
        document.paragraph(searched(written, outcome));
    }
    if let Some(cut) = outcome.cut {
        document.paragraph(format!("The search ended early: {cut}."));
    }
    document.append(tight(written, outcome));
    document
}

fn grounds(proved: &Proved) -> Text {
    let (mut cuts, mut facts) = (Vec::new(), Vec::new());
    for ground in proved.grounds() {
        match ground {
            Ground::Cut(name) => cuts.push(name.as_str()),
            Ground::Definition(_) => {}
            Ground::Fact(name) => facts.push(format!("“{name}”")),
        }
    }
    let cuts = (!cuts.is_empty())
        .then(|| format!("tables of cuts that weigh no less than {}", cuts.join(", ")));
    let facts = (!facts.is_empty()).then(|| format!("the counting facts {}", facts.join(", ")));
    let means = cuts
        .into_iter()
        .chain(facts)
        .reduce(|a, b| a + ", and " + &b);
    let means = means.as_deref().unwrap_or("the definitions");
    prose!("Proved for every size, from #.", means)
}

/// Sizes in words, with neighbours that share a bound on the labels taken together.
fn sizes(sizes: &[Size]) -> String {
    let runs = sizes.chunk_by(|a, b| a.max_labels == b.max_labels);
    let runs = runs.map(|run| {
        let last = run[run.len() - 1];
        let is_one_size = run.len() == 1 && last.vertices > 0;
        let reach = if is_one_size { "" } else { "up to " };
        let vertices = counted(last.vertices, "vertex", "vertices");
        let labels = last.max_labels.map(|most| format!(" with labels ≤ {most}"));
        format!("{reach}{vertices}{}", labels.unwrap_or_default())
    });
    match sizes {
        [] => "no size".to_owned(),
        // Without a vertex there is no label to bound.
        [a, b, ..] if a.max_labels != b.max_labels => runs.skip(1).join(", "),
        _ => runs.format(", ").to_string(),
    }
}

pub(super) fn searched(written: Written, outcome: &Outcome) -> String {
    let classes = || written.lemma.variables.iter().map(|own| &own.class);
    let each = outcome.each.iter().map(|(name, own)| (name, sizes(own)));
    let mut bounds = Vec::new();
    if classes().any(Class::is_shape) {
        let together = sizes(&outcome.levels.iter().map(|(size, _)| *size).collect_vec());
        let lead = if each.len() == 0 { "" } else { "in all " };
        bounds.push(format!("{lead}{together}"));
    }
    for (own, alike) in &each.chunk_by(|(_, own)| own.clone()) {
        bounds.push(format!("{}: {own}", alike.map(|(name, _)| name).join(", ")));
    }
    if classes().contains(&Class::Shape) {
        bounds.push(format!("up to {MAX_COPIES} copies of an edge"));
    }
    let mut types = written.scope().model().types.iter();
    if classes().any(Class::is_shape) && types.any(|own| own.index == IndexMode::Powers) {
        bounds.push(format!("powers up to {}", outcome.largest_power));
    }
    if let Some(most) = outcome.largest_natural {
        bounds.push(format!("numbers up to {most}"));
    }
    match bounds.is_empty() {
        true => "Searched: every instance.".to_owned(),
        false => format!("Searched: {}.", bounds.join("; ")),
    }
}

fn tight(written: Written, outcome: &Outcome) -> Document {
    let (mut document, count) = (Document::new(), outcome.counts().tight);
    if count == 0 || written.lemma.variables.is_empty() {
        return document;
    }
    let names = written.lemma.variables.iter().map(|own| code(&own.name));
    let mut table = Table::new(names.chain(["both sides".into()]));
    for Found { what, when } in outcome.examples.tight.iter() {
        let (explained, scope) = (explain(written, what), written.scope());
        let values = explained.variables.iter().map(|own| shown(scope, &own.1));
        let side = explained.sides.first().map(|own| shown(scope, &own.1));
        let point = parameters(written, what, when).between(" at ", "");
        table.row(values.chain([text![side, point]]));
    }
    document
        .paragraph(format!("Tight in {count} of them, the smallest being:"))
        .table(table);
    document
}

fn instance(written: Written, instance: &Instance, when: &[Constraint]) -> Document {
    let (scope, explained) = (written.scope(), explain(written, instance));
    let (mut document, mut fields) = (Document::new(), Vec::new());
    for (name, value) in &explained.variables {
        fields.push((Math::name(name).into(), shown(scope, value)));
    }
    // An instance that is left unsettled may lie in a case for which no point was found.
    if !written.family.admits(&instance.point) {
        document.fields(fields);
        return document;
    }
    let has_sides = explained.difference.is_none();
    for (side, value) in explained
        .owners
        .iter()
        .chain(explained.sides.iter().filter(|_| has_sides))
    {
        fields.push((code(spelling(written, side)), shown(scope, value)));
    }
    let point = parameters(written, instance, when);
    if !point.is_empty() && (!explained.is_identity || !when.is_empty()) {
        fields.push(("at".into(), point));
    }
    document.fields(fields);
    if let Some(difference) = &explained.difference {
        document.sum("left − right", terms(scope, difference));
    }
    document
}

/// The point, and the case that it was taken from, if they can matter.
pub(super) fn parameters(written: Written, instance: &Instance, when: &[Constraint]) -> Text {
    let (family, types) = (written.family, &written.family.model().types);
    let has_open_weights = types.iter().any(|own| own.weight.as_rational().is_none());
    let is_name = |expr: &Expr| matches!(expr.node(), Node::Parameter(_) | Node::Constant(_));
    let is_biased =
        |kind: &EdgeKind| matches!(&kind.input, Input::Bernoulli(p) if p.as_rational().is_none());
    let reads_input = |expr: &Expr| {
        matches!(
            expr.node(),
            Node::Measure(Measure::Norm | Measure::BiasedNorm, _) | Node::Matrix(_)
        )
    };
    let has_open_input =
        family.model().kinds.iter().any(is_biased) && !written.find(&reads_input).is_empty();
    let is_used = has_open_weights || has_open_input || !written.find(&is_name).is_empty();
    if !is_used || family.symbols().all().next().is_none() {
        return Text::default();
    }
    let case = family
        .when_text(when)
        .then(family.in_powers(when))
        .between(" (in the case ", ")");
    text![family.point_text(&instance.point), case]
}

pub(super) fn shown(scope: &Scope, value: &Shown) -> Text {
    match value {
        Shown::Number(number) => scope.symbols().formula(number).into(),
        Shown::Shape(shape) => Picture::named(scope.model(), shape).into(),
        Shown::Matrix(matrix) => {
            let plus = |sum: Text, mut term: Text| sum.then(term.take_sign()).then(term);
            let sum = terms(scope, matrix).into_iter().reduce(plus);
            sum.unwrap_or_else(|| tex!("0").into())
        }
        Shown::Set(names) => Math::set(names.iter().map(String::as_str)).into(),
        Shown::Truth(truth) => truth.to_string().into(),
        Shown::Words(words) => code(words),
    }
}

pub(super) fn terms(scope: &Scope, matrix: &Matrix) -> Vec<Text> {
    let terms = matrix.terms().map(|(shape, coefficient)| {
        let multiple = super::multiple(scope, coefficient, "M".to_owned());
        text![multiple, Picture::new(scope.model(), &shape)]
    });
    terms.collect()
}
