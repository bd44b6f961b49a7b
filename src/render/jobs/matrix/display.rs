//! The matrices that `matrices` prints.

use super::parts::{entries, notations, point_text, rows_table, shape_text, write_matrix};
use crate::analysis::matrix::Matrices;
use crate::family::Family;
use crate::kernel::matrix::Condition;
use crate::render::{Document, json, tex, text};
use itertools::Itertools;
use serde_json::{Value as Json, json};

pub(crate) fn matrices_document(family: &Family, all: &[Matrices]) -> Document {
    let mut document = Document::titled(family.title());
    for matrices in all {
        let mut body = Document::new();
        if let Some(point) = &matrices.point {
            body.paragraph(text![
                "The assumptions leave these matrices open. At ",
                point_text(family, point),
                ":"
            ]);
        }
        body.table(rows_table(family, &matrices.rows, &[]));
        write_matrix(&mut body, family, &Condition::Semidefinite, &matrices.gram);
        if let Some(((matrix, norm), shape)) = matrices
            .other
            .as_ref()
            .zip(shape_text(family, &matrices.condition))
        {
            let norm = family.symbols().power_formula(norm);
            body.paragraph(text![
                "For ",
                shape,
                ", whose norm factor is ",
                tex!("B = #", norm),
                ":"
            ]);
            write_matrix(&mut body, family, &matrices.condition, matrix);
        }
        let heading = match matrices.separator.is_empty() {
            true => text!["The empty separator"],
            false => text![
                "Separator ",
                crate::render::code(matrices.separator.notation(family.model()))
            ],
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
            "point": matrices.point.as_ref().map(|point| json::point(family.symbols(), point)),
            "rows": notations(family, &matrices.rows),
            "H_U": entries(family, &matrices.gram),
        });
        if let Some(((matrix, norm), shape)) =
            matrices.other.as_ref().zip(matrices.condition.shape())
        {
            let name = if matrices.condition.number() == 2 {
                "tau"
            } else {
                "gamma"
            };
            object[name] = shape.notation(family.model()).into();
            object["norm"] = json::monomial(family.symbols(), norm);
            object[format!("H_{name}")] = entries(family, matrix);
        }
        object
    };
    json!({ "matrices": all.iter().map(one).collect_vec() })
}
