//! The verdict on each condition, and on the family.

use super::family_document;
use super::low_degree::{low_degree_json, summary};
use super::witness::{
    advice, crossed_json, face_string, face_text, needs_text, witness_document, witness_json,
    witness_text,
};
use crate::analysis::conditions::{Check, Degree, Outcome};
use crate::analysis::matrix;
use crate::family::Family;
use crate::kernel::Verdict;
use crate::kernel::conditions::{Goal, Rejection, Requirement};
use crate::kernel::counting::CountingError;
use crate::number::{Formula, NumberError};
use crate::render::jobs::matrix::{outcome_json, outcome_text, point_text, reach_document};
use crate::render::{Document, Math, Text, json, prose, strong, tex, text};
use crate::search::conditions::Face;
use itertools::Itertools;
use serde_json::{Value as Json, json};

const SPARSE: &str = "with sparse input, the bound that pays for the largest entry of each edge gives no proof. It can be far above the true norm, and no shape was found that fails with the true norm";

pub(super) fn title(goal: impl Into<Goal>) -> String {
    match goal.into() {
        Goal::Condition(Requirement::Truncation) => "Truncation".to_owned(),
        Goal::Condition(condition) => format!("Condition {condition}"),
        Goal::LowDegree(_) => "Low degree".to_owned(),
    }
}

fn is_sparse(check: &Check, reason: &Rejection) -> bool {
    check.is_sparse && matches!(reason, Rejection::Counting(CountingError::Unpaid(_)))
}

fn proved_text(condition: Requirement) -> Text {
    prose(match condition {
        Requirement::Semidefinite => "each $H_U$ is a Gram matrix",
        Requirement::Middle => r"every middle shape $\tau$ decays with its size",
        Requirement::Gamma => r"every $\gamma$ decays with its size",
        Requirement::Truncation => "large shapes are negligible",
    })
}

pub(super) fn why_open(family: &Family, reason: &Rejection) -> Text {
    match reason {
        Rejection::Counting(CountingError::Unpaid(_)) => {
            text!["the counting facts give no proof, and no witness was found"]
        }
        Rejection::Number(NumberError::Open(sign)) => {
            text![
                "the assumptions leave the sign of ",
                family.symbols().polynomial_formula(sign),
                " open"
            ]
        }
        Rejection::Number(NumberError::Tie) => prose(
            "the terms of a sum may cancel. Keep them apart, as `p <= 1/2` does for `1 - p`, and run each case by itself",
        ),
        reason => Text::message(reason.to_string()),
    }
}

fn line(
    family: &Family,
    check: &Check,
    condition: Requirement,
    outcome: &Outcome,
) -> (String, Text) {
    let detail = match outcome {
        Outcome::Proved(_) => proved_text(condition),
        Outcome::Refuted(witness, _) => witness_text(family, witness),
        Outcome::Open(_, Some(matrices)) => outcome_text(family, matrices),
        Outcome::Open(reason, None) if is_sparse(check, reason) => SPARSE.into(),
        Outcome::Open(reason, None) => why_open(family, reason),
    };
    (
        title(condition),
        text![strong(outcome.verdict()), ": ", detail],
    )
}

pub(super) fn meaning(verdict: Verdict) -> &'static str {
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
pub(crate) fn check_document(family: &Family, check: &Check, degree: Option<&Degree>) -> Document {
    let outcomes = || Requirement::ALL.into_iter().zip(&check.outcomes);
    let form = check.outcomes[0]
        .proved()
        .and_then(|proved| proved.cases().iter().exactly_one().ok())
        .map(|(_, argument)| &argument.form);
    let mut document = Document::titled(family.title());
    document.append(family_document(family, form));
    document.fields(outcomes().map(|(condition, outcome)| line(family, check, condition, outcome)));
    document.paragraph(text![
        strong(check.verdict()),
        ": ",
        meaning(check.verdict())
    ]);
    if let Some(degree) = degree {
        document.paragraph(degree_text(family, degree));
    }
    let has_witness = |face: &Face| {
        let is_on = |own: &Outcome| matches!(own, Outcome::Refuted(_, Some(own)) if own.grows() == face.grows());
        check.outcomes.iter().any(is_on)
    };
    let connected = check.holds_if_connected.then(|| prose(
        r"Floating components are the only obstacle: with `--connected` the conditions are proved. That sets the coefficient to 0 on every shape with a component that meets neither index. It changes the moment matrix, but not the planted problem, and the bound is then one for refutation, not for detection.",
    ));
    let advice = check
        .crossed
        .iter()
        .unique_by(|face| (face.exponent.as_rational().is_some(), face.grows()));
    let advice = advice.filter_map(|face| self::advice(family, face, has_witness(face)));
    for paragraph in needs_text(family, &check.crossed)
        .into_iter()
        .chain(connected)
        .chain(advice)
    {
        document.paragraph(paragraph);
    }
    if let Some(result) = check
        .low_degree_at_witness
        .as_ref()
        .or(check.low_degree.as_ref())
    {
        let place = if check.low_degree_at_witness.is_some() {
            "at the point of the witness"
        } else {
            "under these assumptions"
        };
        document.paragraph(text![
            "Low-degree polynomials, ",
            place,
            ": ",
            summary(family, result),
            "."
        ]);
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
            {
                body.paragraph(text![
                    "Assuming ",
                    face_text(family, &face.scaled(family.symbols())),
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
    document.avoiding(family.symbols())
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
    check: &Check,
    number: usize,
    condition: Requirement,
    outcome: &Outcome,
) -> Json {
    let mut object = json!({ "name": condition, "verdict": outcome.verdict(), "witness": null });
    match outcome {
        Outcome::Proved(proved) => {
            let claims = proved
                .cases()
                .iter()
                .flat_map(|(_, argument)| &argument.claims);
            let facts = claims.flat_map(|(claim, leaves)| {
                let emptying = claim.facts.iter().filter(|fact| !fact.zeros.is_empty());
                leaves.iter().flat_map(|leaf| &leaf.facts).chain(emptying)
            });
            let names = facts
                .filter(|fact| fact.written.is_some())
                .map(|fact| &fact.name.fact);
            object["facts"] = names.unique().cloned().collect();
        }
        Outcome::Refuted(witness, face) => {
            object["witness"] = witness_json(family, witness);
            object["witness"]["mend"] = face
                .as_ref()
                .filter(|face| face.exponent.as_rational().is_none())
                .map(|face| face_string(family, &face.scaled(family.symbols())))
                .into();
            let is_first = check
                .outcomes
                .iter()
                .position(|own| own.witness().is_some())
                == Some(number - 1);
            let polynomials = check.low_degree_at_witness.as_ref().filter(|_| is_first);
            object["witness"]["low_degree"] = json!(polynomials.map(|own| own.verdict()));
        }
        Outcome::Open(_, Some(matrices)) => object = outcome_json(family, number, matrices),
        Outcome::Open(reason, None) if is_sparse(check, reason) => object["reason"] = SPARSE.into(),
        Outcome::Open(reason, None) => object["reason"] = reason.to_string().into(),
    }
    object
}

pub(crate) fn check_json(family: &Family, check: &Check, degree: Option<&Degree>) -> Json {
    let symbols = family.symbols();
    let conditions = (1..).zip(Requirement::ALL).zip(&check.outcomes);
    json!({
        "family": family.title(),
        "verdict": check.verdict(),
        "conditions": conditions.map(|((number, condition), outcome)| condition_json(family, check, number, condition, outcome)).collect_vec(),
        "coefficient": family.lambda().ok().map(|lambda| family.scope().formula(lambda).to_string()),
        "crossed": crossed_json(family, &check.crossed),
        "holds_if_connected": check.holds_if_connected,
        "low_degree": check.low_degree.as_ref().map(|own| low_degree_json(family, own)),
        "degree": degree.map(|degree| json!({ "point": json::point(symbols, &degree.point), "truncation": degree.truncation, "sos": degree.sos })),
        "reach": check.survey.as_ref().map(|survey| survey.reach),
        "points": check.survey.as_ref().map(|survey| survey.points.iter().map(|point| json::point(symbols, point)).collect_vec()),
    })
}
