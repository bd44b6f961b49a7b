//! The verdicts of `test` as a table, and then what a reader should know of single lemmas.

use super::Tested;
use crate::analysis::lemma::{Explained, Found, MAX_COPIES, Outcome, Shown, Size, explain};
use crate::family::Expectation;
use crate::kernel::Verdict;
use crate::kernel::lemma::Ground;
use crate::language::{Class, Expr, Node, Scope};
use crate::number::Constraint;
use crate::reader::lemma::{Instance, Proved, Written};
use crate::render::{Document, Math, Picture, Table, Text, code, prose, text};
use crate::shape::algebra::Matrix;
use itertools::Itertools;

/// With `all_details`, every lemma has a section; without, those that are not as expected.
pub(crate) fn document(tested: &[Tested], all_details: bool) -> Document {
    let mut document = Document::new();
    for lemmas in tested.chunk_by(|a, b| std::ptr::eq(a.file, b.file)) {
        let mut part = Document::new();
        part.table(table(lemmas));
        for lemma in lemmas
            .iter()
            .filter(|lemma| all_details || !lemma.is_as_expected())
        {
            part.section(
                text![lemma.written.lemma.name.as_str(), ": ", verdict(lemma)],
                details(lemma),
            );
        }
        match lemmas.len() == tested.len() {
            true => document.append(part),
            false => document.section(code(lemmas[0].file.name()), part),
        };
    }
    document.paragraph(summary(tested));
    document
}

fn table(lemmas: &[Tested]) -> Table {
    let has_sources = lemmas
        .iter()
        .any(|lemma| lemma.written.lemma.source.is_some());
    let columns = if has_sources { 4 } else { 3 };
    let mut table = Table::new(
        ["verdict", "instances", "lemma", "source"]
            .into_iter()
            .take(columns),
    );
    for tested in lemmas {
        let lemma = tested.written.lemma;
        let cells = [
            verdict(tested),
            tested.outcome.counts().instances.to_string(),
            lemma.name.clone(),
        ];
        table.row(cells.into_iter().chain(lemma.source.clone()));
    }
    table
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
    let counts = verdicts.map(|verdict| {
        (
            tested
                .iter()
                .filter(|t| t.outcome.verdict() == verdict)
                .count(),
            verdict,
        )
    });
    let counts = counts
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, verdict)| format!("{count} {verdict}"))
        .join(", ");
    match tested
        .iter()
        .filter(|lemma| !lemma.is_as_expected())
        .count()
    {
        0 => format!("{counts}: all as expected."),
        failed => format!("{counts}: {failed} not as expected."),
    }
}

pub(super) fn details(tested: &Tested) -> Document {
    let Tested {
        written, outcome, ..
    } = tested;
    let mut document = Document::new();
    if let Some(Found { what, when }) = outcome.examples.failing.first() {
        if !written.lemma.variables.is_empty() {
            document.paragraph("The smallest counterexample:");
        }
        document.append(instance(*written, what.instance(), when));
        return document;
    }
    if let Some(proved) = &outcome.proved {
        document.paragraph(grounds(proved));
    } else if let Some(unsettled) = outcome.unsettled() {
        document.paragraph(text![
            "One instance cannot be settled: ",
            unsettled.reason.as_str(),
            "."
        ]);
        document.append(instance(*written, &unsettled.instance, &[]));
    } else if let Some(why) = &outcome.why_not_proved {
        document.paragraph(Text::message(format!("No proof was found: {why}.")));
    } else if outcome.verdict() == Verdict::Vacuous {
        let missed = match &outcome.unmet {
            Some(premise) => text![
                "the hypotheses and the premise ",
                code(premise.text.split_whitespace().join(" "))
            ],
            None => text!["the hypotheses"],
        };
        let advice = prose("If only larger shapes do, raise `max_vertices`.");
        document.paragraph(text![
            "Nothing that was searched meets ",
            missed,
            ". ",
            advice
        ]);
    }
    if !written.lemma.variables.is_empty() {
        document.paragraph(searched(*written, outcome));
    }
    if let Some(cut) = outcome.cut {
        document.paragraph(format!("The search ended early: {cut}."));
    }
    document.append(tight(*written, outcome));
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
    let means = cuts.into_iter().chain(facts).join(", and ");
    text![
        "Proved for every size, from ",
        if means.is_empty() {
            "the definitions"
        } else {
            &means
        },
        "."
    ]
}

/// Sizes in words, with neighbours that share a bound on the labels taken together.
fn sizes(sizes: &[Size]) -> String {
    let runs = sizes
        .chunk_by(|a, b| a.max_labels == b.max_labels)
        .filter_map(|run| {
            let last = run.last()?;
            let reach = if run.len() == 1 && last.vertices > 0 {
                ""
            } else {
                "up to "
            };
            let labels = last
                .max_labels
                .map_or_else(String::new, |most| format!(" with labels ≤ {most}"));
            Some(format!(
                "{reach}{} {}{labels}",
                last.vertices,
                if last.vertices == 1 {
                    "vertex"
                } else {
                    "vertices"
                }
            ))
        });
    // Without a vertex there is no label to bound.
    let runs = runs.skip(usize::from(
        matches!(sizes, [a, b, ..] if a.max_labels != b.max_labels),
    ));
    Some(runs.collect_vec().join(", "))
        .filter(|words| !words.is_empty())
        .unwrap_or_else(|| "no size".to_owned())
}

pub(super) fn searched(written: Written, outcome: &Outcome) -> String {
    let has = |test: fn(&Class) -> bool| {
        written
            .lemma
            .variables
            .iter()
            .any(|variable| test(&variable.class))
    };
    let together = sizes(&outcome.levels.iter().map(|(size, _)| *size).collect_vec());
    let each = outcome
        .each
        .iter()
        .map(|(name, own)| (name, sizes(own)))
        .chunk_by(|(_, own)| own.clone());
    let each = each
        .into_iter()
        .map(|(own, alike)| format!("{}: {own}", alike.map(|(name, _)| name).join(", ")));
    let mut bounds = each.collect_vec();
    if has(Class::is_shape) {
        bounds.insert(
            0,
            if bounds.is_empty() {
                together
            } else {
                format!("in all {together}")
            },
        );
    }
    bounds.extend(
        has(|class| *class == Class::Shape)
            .then(|| format!("up to {MAX_COPIES} copies of an edge")),
    );
    bounds.extend(
        (outcome.largest_power > 1).then(|| format!("powers up to {}", outcome.largest_power)),
    );
    bounds.extend(
        outcome
            .largest_natural
            .map(|most| format!("numbers up to {most}")),
    );
    format!(
        "Searched: {}.",
        if bounds.is_empty() {
            "every instance".to_owned()
        } else {
            bounds.join("; ")
        }
    )
}

fn tight(written: Written, outcome: &Outcome) -> Document {
    let (mut document, count) = (Document::new(), outcome.counts().tight);
    if count == 0 || written.lemma.variables.is_empty() {
        return document;
    }
    let names = written
        .lemma
        .variables
        .iter()
        .map(|variable| code(&variable.name));
    let mut table = Table::new(names.chain(["both sides".into()]));
    for Found { what, when } in outcome.examples.tight.iter() {
        let Explained {
            variables, sides, ..
        } = explain(written, what);
        let value = sides
            .first()
            .map(|(_, value)| shown(written.scope(), value))
            .unwrap_or_default();
        let value = match parameters(written, what, when) {
            Some(point) => text![value, " at ", point],
            None => value,
        };
        table.row(
            variables
                .iter()
                .map(|(_, value)| shown(written.scope(), value))
                .chain([value]),
        );
    }
    document
        .paragraph(format!("Tight in {count} of them, the smallest being:"))
        .table(table);
    document
}

fn instance(written: Written, instance: &Instance, when: &[Constraint]) -> Document {
    let (scope, mut document) = (written.scope(), Document::new());
    let Explained {
        variables,
        sides,
        difference,
    } = explain(written, instance);
    let variables = variables
        .iter()
        .map(|(name, value)| (Math::name(name).into(), value));
    let sides = sides.iter().filter(|_| difference.is_none());
    let values =
        variables.chain(sides.map(|(written, value)| (code(super::spelling(written)), value)));
    let values = values.map(|(name, value)| (name, shown(scope, value)));
    let point =
        parameters(written, instance, when).filter(|_| difference.is_none() || !when.is_empty());
    document.fields(values.chain(point.map(|point| ("at".into(), point))));
    if let Some(difference) = &difference {
        document.sum("left − right", terms(scope, difference));
    }
    document
}

/// The point, and the case that it was taken from, if they can matter.
pub(super) fn parameters(
    written: Written,
    instance: &Instance,
    when: &[Constraint],
) -> Option<Text> {
    let (symbols, types) = (written.scope().symbols(), &written.scope().model().types);
    let has_open_weights = types
        .iter()
        .any(|vertex_type| vertex_type.weight.as_rational().is_none());
    let is_name = |expr: &Expr| matches!(expr.node(), Node::Parameter(_) | Node::Constant(_));
    if !has_open_weights && written.find(&is_name).is_empty() {
        return None;
    }
    let point = Text::point(symbols, &instance.point);
    symbols.all().next().map(|_| match when {
        [] => point,
        _ => text![
            point,
            " (in the case ",
            Text::conjunction(symbols, when),
            ")"
        ],
    })
}

pub(super) fn shown(scope: &Scope, value: &Shown) -> Text {
    match value {
        Shown::Number(number) => scope.symbols().formula(number).into(),
        Shown::Shape(shape) => Picture::named(scope.model(), shape).into(),
        Shown::Matrix(matrix) => Text::sum(terms(scope, matrix)),
        Shown::Set(names) => Math::set(names.iter().map(String::as_str)).into(),
        Shown::Truth(truth) => truth.to_string().into(),
        Shown::Words(words) => code(words),
    }
}

pub(super) fn terms(scope: &Scope, matrix: &Matrix) -> Vec<Text> {
    let terms = matrix.terms().map(|(shape, coefficient)| {
        text![
            super::multiple(scope, coefficient, "M".to_owned()),
            Picture::new(scope.model(), &shape)
        ]
    });
    terms.collect()
}
