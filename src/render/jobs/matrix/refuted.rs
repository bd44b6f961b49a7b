//! A refutation on exact matrices.

use super::parts::{entries, matrix_document, notations, rows_table, shape_text};
use crate::family::{Coefficients, Family};
use crate::kernel::matrix::{Breach, Condition, Refuted};
use crate::language::Evaluator;
use crate::number::{Point, Value};
use crate::render::{Document, Math, Text, prose, tex, text};
use itertools::Itertools;
use serde_json::{Value as Json, json};

/// A refutation in one line: its shape, or else its rows, and its point.
pub(crate) fn refuted_text(family: &Family, refuted: &Refuted) -> Text {
    let rows = refuted.rows().iter().map(|row| family.picture(row));
    let culprit = match shape_text(family, refuted.condition()) {
        Some(shape) => text!["by ", shape],
        None => text!["on ", Text::join(rows, " and ")],
    };
    text![culprit, ", at ", family.point_text(refuted.point())]
}

/// A refutation in full: the rows, the matrices on them, the vectors, and the inequality that fails.
pub(crate) fn refuted_document(family: &Family, refuted: &Refuted) -> Document {
    let (point, condition) = (refuted.point(), refuted.condition());
    let shape = shape_text(family, condition).map(|shape| text![shape, " and "]);
    let lead = prose!("At #, take #these rows:", family.point_text(point), shape);
    let mut document = Document::from(lead);
    document.table(rows_table(family, refuted.rows(), refuted.vectors()));
    if let Ok(lambda) = family.lambda() {
        let coefficients = Coefficients {
            evaluator: Evaluator::new(family.scope(), point),
            lambda,
        };
        for condition in [&Condition::Semidefinite, condition].into_iter().dedup() {
            if let Ok(matrix) = coefficients.matrix(condition, refuted.rows()) {
                document.append(matrix_document(family, condition, &matrix));
            }
        }
    }
    document.paragraph(breach_text(family, refuted));
    document
}

/// A value by its leading term, if it has more than one.
fn leading(family: &Family, point: &Point, value: &Value) -> Math {
    match value.leading_term(point) {
        Ok(Some((coefficient, growth))) if !value.is_single_term() => {
            let term = coefficient * Value::power_of_n(growth);
            tex!(r"\sim #", family.value(&term))
        }
        _ => tex!("= #", family.value(value)),
    }
}

fn breach_text(family: &Family, refuted: &Refuted) -> Text {
    let is = |value| leading(family, refuted.point(), value);
    let (excess, bound) = match refuted.breach() {
        Breach::Negative(form) => {
            return prose!(
                "Then #, which is negative.",
                tex!(r"x^T H_U\,x #", is(form))
            );
        }
        Breach::Outweighs { excess, bound, .. } if refuted.condition().number() == 2 => (
            tex!(r"B(\tau)^2\,(x^T H_\tau\,y)^2 #", is(excess)),
            tex!(r"(x^T H_U\,x)\,(y^T H_U\,y) #", is(bound)),
        ),
        Breach::Outweighs { excess, bound, .. } => (
            tex!(r"B(\gamma)^2\,x^T H^\gamma\,x #", is(excess)),
            tex!(r"x^T H_U\,x #", is(bound)),
        ),
    };
    prose!(
        "Then #, which would have to be smaller by a power than #.",
        excess,
        bound
    )
}

pub(crate) fn refuted_json(family: &Family, refuted: &Refuted) -> Json {
    let exponent = match refuted.breach() {
        Breach::Negative(_) => &None,
        Breach::Outweighs { exponent, .. } => exponent,
    };
    json!({
        "point": family.point_json(refuted.point()),
        "shape": refuted.condition().shape().map(|shape| shape.notation(family.model())),
        "rows": notations(family, refuted.rows()),
        "vectors": entries(family, refuted.vectors()),
        "exponent": exponent,
    })
}
