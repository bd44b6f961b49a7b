//! The matrices that `matrices` prints.

use super::parts::{entries, matrix_document, notations, rows_table, shape_text};
use crate::analysis::matrix::Matrices;
use crate::family::Family;
use crate::kernel::matrix::Condition;
use crate::render::{Document, code, prose, tex, text};
use itertools::Itertools;
use serde_json::{Value as Json, json};

pub(crate) fn matrices_document(family: &Family, all: &[Matrices]) -> Document {
    let mut document = Document::titled(family.title());
    for matrices in all {
        let (condition, mut body) = (&matrices.condition, Document::new());
        if let Some(point) = matrices.point.as_ref().map(|own| family.point_text(own)) {
            body.paragraph(prose!(
                "The assumptions leave these matrices open. At #:",
                point
            ));
        }
        body.table(rows_table(family, &matrices.rows, &[]));
        body.append(matrix_document(
            family,
            &Condition::Semidefinite,
            &matrices.gram,
        ));
        if let Some((matrix, norm)) = &matrices.other {
            let (shape, norm) = (shape_text(family, condition), family.power(norm));
            body.paragraph(prose!(
                "For #, whose norm factor on dense input is #:",
                shape,
                tex!("B = #", norm)
            ));
            body.append(matrix_document(family, condition, matrix));
        }
        let heading = match &matrices.separator {
            side if side.is_empty() => text!["The empty separator"],
            side => text!["Separator ", code(side.notation(family.model()))],
        };
        document.section(heading, body);
    }
    document.legend(family.model());
    document.avoiding(family.symbols())
}

pub(crate) fn matrices_json(family: &Family, all: &[Matrices]) -> Json {
    let one = |matrices: &Matrices| {
        let mut object = json!({
            "separator": matrices.separator.notation(family.model()),
            "point": matrices.point.as_ref().map(|point| family.point_json(point)),
            "rows": notations(family, &matrices.rows),
            "H_U": entries(family, &matrices.gram),
        });
        if let Some(((matrix, norm), shape)) =
            matrices.other.as_ref().zip(matrices.condition.shape())
        {
            let is_middle = matches!(matrices.condition, Condition::Middle(_));
            let name = if is_middle { "tau" } else { "gamma" };
            object[name] = shape.notation(family.model()).into();
            object["norm"] = family.power_json(norm);
            object[format!("H_{name}")] = json!(entries(family, matrix));
        }
        object
    };
    json!({ "matrices": all.iter().map(one).collect_vec() })
}
