//! The verdict on each condition, and on the family.

use super::family_document;
use super::witness::{advice, face_formula, witness_document, witness_json, witness_text};
use crate::analysis::conditions::{Check, Degree, Outcome};
use crate::analysis::matrix;
use crate::family::Family;
use crate::kernel::Verdict;
use crate::kernel::conditions::{Rejection, Requirement, Verified};
use crate::number::Formula;
use crate::render::jobs::matrix::{
    merge_conditions, outcome_json, outcome_text, point_text, reach_document,
};
use crate::render::{Document, Math, Text, json, prose, strong, tex, text};
use itertools::Itertools;
use serde_json::{Value as Json, json};

pub(super) fn title(condition: Requirement) -> String {
    match condition {
        Requirement::Truncation => "Truncation".to_owned(),
        _ => format!("Condition {condition}"),
    }
}

fn proved_text(condition: Requirement) -> Text {
    prose(match condition {
        Requirement::Semidefinite => "each $H_U$ is a Gram matrix",
        Requirement::Middle => r"every middle shape $\tau$ decays with its size",
        Requirement::Gamma => r"every $\gamma$ decays with its size",
        Requirement::Truncation => "large shapes are negligible",
    })
}

fn why_open(family: &Family, reason: &Rejection) -> Text {
    match reason {
        Rejection::Unpaid(_) => text!["the counting facts give no proof, and no witness was found"],
        Rejection::NoProductForm(crate::family::product::Obstacle::Open(sign)) => {
            text![
                "the assumptions leave the sign of ",
                family.symbols().polynomial_formula(sign),
                " open"
            ]
        }
        reason => Text::message(reason.to_string()),
    }
}

fn line(family: &Family, condition: Requirement, outcome: &Outcome) -> (String, Text) {
    let detail = match outcome {
        Outcome::Proved(_) => proved_text(condition),
        Outcome::Refuted(witness, _) => witness_text(family, witness),
        Outcome::Open(_, Some(matrices)) => outcome_text(family, matrices),
        Outcome::Open(reason, None) => why_open(family, reason),
    };
    (
        title(condition),
        text![strong(outcome.verdict()), ": ", detail],
    )
}

fn meaning(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Proved => {
            "the sufficient conditions of Potechin and Rajendran hold for shapes of every size and all allowed parameters."
        }
        Verdict::Refuted => {
            "a sufficient condition of Potechin and Rajendran fails. The moment matrix may still be positive semidefinite."
        }
        Verdict::Bounded => {
            "the sufficient conditions of Potechin and Rajendran hold on the small matrices examined. That is no proof."
        }
        _ => "the sufficient conditions of Potechin and Rajendran were neither proved nor refuted.",
    }
}

/// The family, a line for each condition, and the evidence against it.
pub fn check_document(family: &Family, check: &Check, degree: Option<&Degree>) -> Document {
    let outcomes = || Requirement::ALL.into_iter().zip(&check.outcomes);
    let form = check.outcomes[0]
        .proved()
        .and_then(|proved| proved.cases().first())
        .map(|(_, argument)| &argument.form);
    let mut document = Document::titled(family.title());
    document.append(family_document(family, form));
    document.fields(outcomes().map(|(condition, outcome)| line(family, condition, outcome)));
    document.paragraph(text![
        strong(check.verdict()),
        ": ",
        meaning(check.verdict())
    ]);
    if let Some(degree) = degree {
        document.paragraph(degree_text(family, degree));
    }
    let mendable = check
        .crossed
        .iter()
        .filter(|face| face.exponent.as_rational().is_none());
    let faces = Text::join(mendable.map(|face| face_formula(family, face)), " and ");
    if !faces.is_empty() {
        document.paragraph(text![
            "A proof by counting needs ",
            faces,
            ", which the assumptions do not give."
        ]);
    }
    for advice in check.crossed.iter().filter_map(|face| advice(family, face)) {
        document.paragraph(advice);
    }
    // Truncation falls only with condition 3, by the same sequence.
    for (condition, outcome) in
        outcomes().filter(|(condition, _)| *condition != Requirement::Truncation)
    {
        if let Outcome::Refuted(witness, face) = outcome {
            let mut body = witness_document(family, witness);
            if let Some(face) = face
                .as_ref()
                .filter(|face| face.exponent.as_rational().is_none())
                .filter(|face| face.exponent.as_rational().is_none())
            {
                body.paragraph(text![
                    "Assuming ",
                    face_formula(family, &face.scaled(family.symbols())),
                    " would mend this."
                ]);
            }
            document.section(format!("{} fails", title(condition)), body);
        }
    }
    if let Some(survey) = check.survey.as_ref().filter(|survey| {
        survey
            .outcomes
            .iter()
            .any(|o| matches!(o, matrix::Outcome::Bounded(_)))
    }) {
        document.append(reach_document(family, survey));
    }
    document
}

fn degree_text(family: &Family, degree: &Degree) -> Text {
    let n = || Math::name(&family.symbols().parameters()[0]);
    text![
        "At ",
        point_text(family, &degree.point),
        ", the papers' constants (unconfirmed) allow ",
        tex!("D_V = D_E = #^C", n()),
        " for ",
        tex!("C < #", Formula::number(degree.truncation.clone())),
        ", and so SoS degree ",
        tex!("#^c", n()),
        " for ",
        tex!("c < #", Formula::number(degree.sos.clone())),
        ".",
    ]
}

fn condition_json(
    family: &Family,
    number: usize,
    condition: Requirement,
    outcome: &Outcome,
) -> Json {
    let mut object = json!({ "name": condition, "verdict": outcome.verdict(), "witness": null });
    match outcome {
        Outcome::Proved(proved) => {
            let tallies = proved
                .cases()
                .iter()
                .filter_map(|(_, argument)| argument.tally.as_ref());
            object["facts"] = tallies
                .flat_map(|tally| &tally.facts)
                .unique()
                .cloned()
                .collect();
        }
        Outcome::Refuted(witness, face) => {
            object["witness"] = witness_json(family, witness);
            object["witness"]["mend"] = face
                .as_ref()
                .map(|face| face_formula(family, &face.scaled(family.symbols())).to_string())
                .into();
        }
        Outcome::Open(_, Some(matrices)) => object = outcome_json(family, number, matrices),
        Outcome::Open(reason, None) => object["reason"] = reason.to_string().into(),
    }
    object
}

pub fn check_json(family: &Family, check: &Check, degree: Option<&Degree>) -> Json {
    let symbols = family.symbols();
    let conditions = (1..).zip(Requirement::ALL).zip(&check.outcomes);
    let crossed = check.crossed.iter().map(|face| {
        json!({ "monomial": json::monomial(symbols, &face.exponent), "inequality": face_formula(family, face).to_string() })
    });
    json!({
        "family": family.title(),
        "verdict": check.verdict(),
        "conditions": conditions.map(|((number, condition), outcome)| condition_json(family, number, condition, outcome)).collect_vec(),
        "coefficient": family.lambda().ok().map(|lambda| family.scope().formula(lambda).to_string()),
        "crossed": crossed.collect_vec(),
        "degree": degree.map(|degree| json!({ "point": json::point(symbols, &degree.point), "truncation": degree.truncation, "sos": degree.sos })),
        "reach": check.survey.as_ref().map(|survey| survey.reach),
        "points": check.survey.as_ref().map(|survey| survey.points.iter().map(|point| json::point(symbols, point)).collect_vec()),
    })
}

/// The JSON of a whole check, from that of all its shards, each with its survey's `ranks`.
pub fn merge(parts: Vec<Json>) -> Result<Json, serde_json::Error> {
    merge_conditions(parts, Check::overall)
}

pub fn verified_document(family: &Family, result: &Result<Verified, Rejection>) -> Document {
    let mut document = Document::new();
    match result {
        Ok(verified) => document.paragraph(text![
            "The certificate is valid. ",
            strong(verified.verdict()),
            ": ",
            meaning(verified.verdict())
        ]),
        Err(rejection) => document.paragraph(text![
            "The certificate is ",
            strong("rejected"),
            ": ",
            Text::message(why_rejected(rejection)),
            "."
        ]),
    };
    if let Ok(Verified::Refuted(witness)) = result {
        document.paragraph(text![
            title(witness.refutes()[0]),
            " fails ",
            witness_text(family, witness),
            "."
        ]);
    }
    document
}

fn why_rejected(rejection: &Rejection) -> String {
    match rejection {
        Rejection::OtherFamily => format!("{rejection}, or for other --set and --assume options"),
        _ => rejection.to_string(),
    }
}

/// A rejected certificate leaves the family undecided.
pub fn verified_json(result: &Result<Verified, Rejection>) -> Json {
    match result {
        Ok(verified) => json!({ "verdict": verified.verdict(), "valid": true }),
        Err(rejection) => {
            json!({ "verdict": Verdict::Undecided, "valid": false, "reason": why_rejected(rejection) })
        }
    }
}
