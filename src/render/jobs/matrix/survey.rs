//! What a survey of exact matrices found.

use super::parts::{picture, point_text};
use super::refuted::{refuted_document, refuted_json, refuted_text};
use crate::analysis::matrix::{Bound, Obstacle, Outcome, Reach, Survey};
use crate::family::Family;
use crate::kernel::Verdict;
use crate::render::{Document, Text, json, prose, strong, text};
use itertools::Itertools;
use serde_json::{Value as Json, json};

fn obstacle_text(family: &Family, obstacle: &Obstacle) -> Text {
    match obstacle {
        Obstacle::BiasedInput => prose(
            "these matrices use the norms of dense input, so only `check` speaks of an input whose $p$ tends to 0 or 1",
        ),
        Obstacle::NoPoint => text!["no point was found that meets the assumptions"],
        Obstacle::NotInvariant(shapes) => text![
            "the coefficient must not change under transposing or reordering an index, but differs on ",
            Text::join(shapes.iter().map(|shape| picture(family, shape)), " and "),
        ],
        Obstacle::NoValue(shape, error) => text![
            "the coefficient of ",
            picture(family, shape),
            " has no exact value: ",
            error.to_string()
        ],
        Obstacle::Number(error) => text![error.to_string()],
        Obstacle::Unconfirmed => {
            text!["a matrix seems to fail, but the kernel confirmed no refutation"]
        }
        Obstacle::Condition1Fails => text!["not examined further, since condition 1 fails"],
        Obstacle::Stopped(stopped) => text![stopped.to_string()],
    }
}

fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

/// What follows the verdict of one condition, in one line.
pub(crate) fn outcome_text(family: &Family, outcome: &Outcome) -> Text {
    match outcome {
        Outcome::Refuted(refuted) => refuted_text(family, refuted),
        Outcome::Undecided(obstacle) => obstacle_text(family, obstacle),
        Outcome::Bounded(Bound {
            vertices,
            instances,
            cut_short,
        }) => {
            let (matrices, vertices) = (
                counted(*instances, "matrix", "matrices"),
                counted(*vertices, "vertex", "vertices"),
            );
            let why = cut_short
                .as_ref()
                .map(|obstacle| text!["; beyond that, ", obstacle_text(family, obstacle)]);
            text![
                format!("no failure in {matrices}, up to {vertices}"),
                why.unwrap_or_default()
            ]
        }
    }
}

/// The sizes and points to which a bounded verdict is confined.
pub(crate) fn reach_document(family: &Family, survey: &Survey) -> Document {
    let Reach {
        vertices,
        separator,
        labels,
        powers,
    } = survey.reach;
    let mut document = Document::new();
    document.paragraph(format!(
        "The exact matrices have rows of up to {} and total label {labels}, with separators of up to {separator} \
         and powers raised by up to {powers}. They were taken at:",
        counted(vertices, "vertex", "vertices")
    ));
    document.list(survey.points.iter().map(|point| point_text(family, point)));
    let too_large = |outcome: &Outcome| {
        matches!(
            outcome,
            Outcome::Bounded(Bound {
                cut_short: Some(Obstacle::Number(_)),
                ..
            })
        )
    };
    if survey.outcomes.iter().any(too_large) {
        document.paragraph(prose("Giving `--max-vertices` lifts the default limit on work; fixing a simple point with `--assume` lessens the work."));
    }
    document
}

pub(crate) fn survey_document(family: &Family, survey: &Survey) -> Document {
    let mut document = Document::titled(family.title());
    let line = |(number, outcome): (usize, &Outcome)| {
        (
            format!("Condition {number}"),
            text![
                strong(outcome.verdict()),
                ": ",
                outcome_text(family, outcome)
            ],
        )
    };
    document.fields((1..).zip(&survey.outcomes).map(line));
    for (number, outcome) in (1..).zip(&survey.outcomes) {
        if let Outcome::Refuted(refuted) = outcome {
            document.section(
                format!("Condition {number} fails"),
                refuted_document(family, refuted),
            );
        }
    }
    if survey
        .outcomes
        .iter()
        .any(|outcome| outcome.verdict() == Verdict::Bounded)
    {
        document.append(reach_document(family, survey));
    }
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
    let reason = obstacle.map(|own| obstacle_text(family, own).to_string());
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
        "points": survey.points.iter().map(|point| json::point(family.symbols(), point)).collect_vec(),
    })
}
