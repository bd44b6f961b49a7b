//! What a survey of exact matrices found.

use super::refuted::{refuted_document, refuted_json, refuted_text};
use crate::analysis::matrix::{Obstacle, Outcome, Survey};
use crate::family::Family;
use crate::kernel::Verdict;
use crate::render::jobs::words::counted;
use crate::render::{Document, Text, prose, strong, text};
use itertools::Itertools;
use serde_json::{Value as Json, json};

fn obstacle_text(family: &Family, obstacle: &Obstacle) -> Text {
    match obstacle {
        Obstacle::BiasedInput => prose!(
            "these matrices use the norms of dense input, so only `check` speaks of an input whose $p$ tends to 0 or 1",
        ),
        Obstacle::NoPoint => text!["no point was found that meets the assumptions"],
        Obstacle::NotInvariant(shapes) => text![
            "the coefficient must not change under transposing or reordering an index, but differs on ",
            Text::join(shapes.iter().map(|shape| family.picture(shape)), " and "),
        ],
        Obstacle::NoValue(shape, error) => prose!(
            "the coefficient of # has no exact value: #",
            family.picture(shape),
            error.to_string()
        ),
        Obstacle::Number(error) => text![error.to_string()],
        Obstacle::Unconfirmed => {
            text!["a matrix seems to fail, but the kernel confirmed no refutation"]
        }
        Obstacle::Condition1Fails => text!["not examined further, since condition 1 fails"],
        Obstacle::Stopped(stopped) => text![stopped.to_string()],
    }
}

/// What follows the verdict of one condition, in one line.
pub(crate) fn outcome_text(family: &Family, outcome: &Outcome) -> Text {
    match outcome {
        Outcome::Refuted(refuted) => refuted_text(family, refuted),
        Outcome::Undecided(obstacle) => obstacle_text(family, obstacle),
        Outcome::Bounded(bound) => {
            let matrices = counted(bound.instances, "matrix", "matrices");
            let vertices = counted(bound.vertices, "vertex", "vertices");
            let why = |obstacle| text!["; beyond that, ", obstacle_text(family, obstacle)];
            let why = bound.cut_short.as_ref().map(why);
            prose!("no failure in #, up to ##", matrices, vertices, why)
        }
    }
}

/// The sizes and points to which a bounded verdict is confined, if there is one.
pub(crate) fn reach_document(family: &Family, survey: &Survey) -> Document {
    let (mut document, reach) = (Document::new(), survey.reach);
    let bounds = survey.outcomes.iter().filter_map(|outcome| match outcome {
        Outcome::Bounded(bound) => Some(&bound.cut_short),
        _ => None,
    });
    if bounds.clone().next().is_none() {
        return document;
    }
    document.paragraph(prose!(
        "The exact matrices have rows of up to # and total label #, with separators of up to # and powers raised by up to #. They were taken at:",
        counted(reach.vertices, "vertex", "vertices"),
        reach.labels,
        reach.separator,
        reach.powers
    ));
    document.list(survey.points.iter().map(|point| family.point_text(point)));
    if bounds
        .flatten()
        .any(|own| matches!(own, Obstacle::Number(_)))
    {
        document.paragraph(prose!("Giving `--max-vertices` lifts the default limit on work; fixing a simple point with `--assume` lessens the work."));
    }
    document
}

pub(crate) fn survey_document(family: &Family, survey: &Survey) -> Document {
    let mut document = Document::titled(family.title());
    let line = |(number, outcome): (usize, &Outcome)| {
        let found = text![
            strong(outcome.verdict()),
            ": ",
            outcome_text(family, outcome)
        ];
        (format!("Condition {number}"), found)
    };
    document.fields((1..).zip(&survey.outcomes).map(line));
    for (number, outcome) in (1..).zip(&survey.outcomes) {
        if let Outcome::Refuted(refuted) = outcome {
            let body = refuted_document(family, refuted);
            document.section(format!("Condition {number} fails"), body);
        }
    }
    document.append(reach_document(family, survey));
    if survey.verdict() == Verdict::Refuted {
        document.legend(family.model());
    }
    document.avoiding(family.symbols())
}

/// The entry of `conditions` for one outcome: `name`, `verdict`, `witness`, `vertices`, `reason`.
pub(crate) fn outcome_json(family: &Family, number: usize, outcome: &Outcome) -> Json {
    let (witness, vertices, obstacle) = match outcome {
        Outcome::Refuted(refuted) => (Some(refuted_json(family, refuted)), None, None),
        Outcome::Bounded(bound) => (None, Some(bound.vertices), bound.cut_short.as_ref()),
        Outcome::Undecided(obstacle) => (None, None, Some(obstacle)),
    };
    let reason = obstacle.map(|own| obstacle_text(family, own));
    json!({ "name": number.to_string(), "verdict": outcome.verdict(), "witness": witness, "vertices": vertices, "reason": reason })
}

pub(crate) fn survey_json(family: &Family, survey: &Survey) -> Json {
    let conditions = (1..)
        .zip(&survey.outcomes)
        .map(|(number, outcome)| outcome_json(family, number, outcome));
    json!({
        "verdict": survey.verdict(),
        "conditions": conditions.collect_vec(),
        "reach": survey.reach,
        "points": survey.points.iter().map(|point| family.point_json(point)).collect_vec(),
    })
}
