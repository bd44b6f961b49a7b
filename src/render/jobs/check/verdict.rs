//! The verdict on each condition, and on the family.

use super::family_document;
use super::low_degree::{low_degree_json, summary};
use super::witness::{
    advice, crossed_json, face_text, needs_text, witness_document, witness_json, witness_text,
};
use crate::analysis::conditions::{Check, Degree, Outcome};
use crate::family::Family;
use crate::kernel::Verdict;
use crate::kernel::conditions::{Goal, Rejection, Requirement};
use crate::kernel::counting::CountingError;
use crate::number::{Formula, NumberError};
use crate::render::jobs::matrix::{outcome_json, outcome_text, reach_document};
use crate::render::{Document, Text, prose, strong, tex, text};
use crate::search::conditions::Face;
use itertools::Itertools;
use serde_json::{Value as Json, json};

const SPARSE: &str = "with sparse input, the bound that pays for the largest entry of each edge gives no proof. It can be far above the true norm, and no shape was found that fails with the true norm";

const CONNECTED: &str = "Floating components are the only obstacle: with `--connected` the conditions are proved. That sets the coefficient to 0 on every shape with a component that meets neither index. It changes the moment matrix, but not the planted problem, and the bound is then one for refutation, not for detection.";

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
    prose!(match condition {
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
            prose!(
                "the assumptions leave the sign of # open",
                family.symbols().polynomial_formula(sign)
            )
        }
        Rejection::Number(NumberError::Tie) => prose!(
            "the terms of a sum may cancel. Keep them apart, as `p <= 1/2` does for `1 - p`, and run each case by itself",
        ),
        reason => Text::message(reason.to_string()),
    }
}

fn detail(family: &Family, check: &Check, condition: Requirement, outcome: &Outcome) -> Text {
    match outcome {
        Outcome::Proved(_) => proved_text(condition),
        Outcome::Refuted(witness, _) => witness_text(family, witness),
        Outcome::Open(_, Some(matrices)) => outcome_text(family, matrices),
        Outcome::Open(reason, None) if is_sparse(check, reason) => SPARSE.into(),
        Outcome::Open(reason, None) => why_open(family, reason),
    }
}

/// The comparison that would mend a failure on this face, if there is one.
fn mend(family: &Family, face: Option<&Face>) -> Option<Text> {
    let face = face.filter(|face| face.exponent.as_rational().is_none())?;
    Some(face_text(family, &face.scaled(family.symbols())))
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
    let gram = check.outcomes[0].proved();
    let only = gram.and_then(|proved| proved.cases().iter().exactly_one().ok());
    let lines = outcomes().map(|(condition, outcome)| {
        let detail = detail(family, check, condition, outcome);
        (
            title(condition),
            text![strong(outcome.verdict()), ": ", detail],
        )
    });
    let (verdict, mut document) = (check.verdict(), Document::titled(family.title()));
    document
        .append(family_document(family, only.map(|(_, own)| &own.form)))
        .fields(lines)
        .paragraph(text![strong(verdict), ": ", meaning(verdict)])
        .paragraph(degree.map(|degree| degree_text(family, degree)))
        .paragraph(needs_text(family, &check.crossed))
        .paragraph(check.holds_if_connected.then(|| prose!(CONNECTED)));
    let has_witness = |face: &Face| {
        let is_on = |own: &Outcome| matches!(own, Outcome::Refuted(_, Some(own)) if own.grows() == face.grows());
        check.outcomes.iter().any(is_on)
    };
    let cause = |face: &&Face| (face.exponent.as_rational().is_some(), face.grows());
    for face in check.crossed.iter().unique_by(cause) {
        document.paragraph(advice(family, face, has_witness(face)));
    }
    let polynomials = match &check.low_degree_at_witness {
        Some(result) => Some(("at the point of the witness", result)),
        None => check
            .low_degree
            .as_ref()
            .map(|own| ("under these assumptions", own)),
    };
    if let Some((place, result)) = polynomials {
        let found = summary(family, result);
        document.paragraph(prose!("Low-degree polynomials, #: #.", place, found));
    }
    // Truncation falls only with condition 3, by the same sequence.
    for (condition, outcome) in outcomes().filter(|own| own.0 != Requirement::Truncation) {
        if let Outcome::Refuted(witness, face) = outcome {
            let mut body = witness_document(family, witness);
            let mend = mend(family, face.as_ref());
            body.paragraph(
                mend.map(|own| prose!("To mend this, a proof by counting needs #.", own)),
            );
            document.section(format!("{} fails", title(condition)), body);
        }
    }
    if let Some(survey) = &check.survey {
        document.append(reach_document(family, survey));
    }
    document.avoiding(family.symbols())
}

fn degree_text(family: &Family, degree: &Degree) -> Text {
    prose!(
        "At #, the papers' constants (unconfirmed) allow # for #, and so SoS degree # for #.",
        family.point_text(&degree.point),
        tex!("D_V = D_E = #^C", family.large()),
        tex!("C < #", Formula::number(degree.truncation.clone())),
        tex!("#^c", family.large()),
        tex!("c < #", Formula::number(degree.sos.clone())),
    )
}

fn condition_json(family: &Family, check: &Check, place: usize) -> Json {
    let (condition, outcome) = (Requirement::ALL[place], &check.outcomes[place]);
    let mut object = json!({ "name": condition, "verdict": outcome.verdict(), "witness": null });
    match outcome {
        Outcome::Proved(proved) => {
            let claims = proved.cases().iter().flat_map(|(_, own)| &own.claims);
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
            object["witness"]["mend"] = json!(mend(family, face.as_ref()));
            let mut earlier = check.outcomes[..place].iter();
            let is_first = earlier.all(|own| own.witness().is_none());
            let polynomials = check.low_degree_at_witness.as_ref().filter(|_| is_first);
            object["witness"]["low_degree"] = json!(polynomials.map(|own| own.verdict()));
        }
        Outcome::Open(_, Some(matrices)) => object = outcome_json(family, place + 1, matrices),
        Outcome::Open(reason, None) if is_sparse(check, reason) => object["reason"] = SPARSE.into(),
        Outcome::Open(reason, None) => object["reason"] = reason.to_string().into(),
    }
    object
}

pub(crate) fn check_json(family: &Family, check: &Check, degree: Option<&Degree>) -> Json {
    let conditions = (0..check.outcomes.len()).map(|place| condition_json(family, check, place));
    json!({
        "family": family.title(),
        "verdict": check.verdict(),
        "conditions": conditions.collect_vec(),
        "coefficient": family.lambda().ok().map(|lambda| family.scope().formula(lambda)),
        "crossed": crossed_json(family, &check.crossed),
        "holds_if_connected": check.holds_if_connected,
        "low_degree": check.low_degree.as_ref().map(|own| low_degree_json(family, own)),
        "degree": degree.map(|degree| json!({ "point": family.point_json(&degree.point), "truncation": degree.truncation, "sos": degree.sos })),
        "reach": check.survey.as_ref().map(|survey| survey.reach),
        "points": check.survey.as_ref().map(|survey| survey.points.iter().map(|point| family.point_json(point)).collect_vec()),
    })
}
