//! The points, rows and matrices that these results share.

use crate::family::Family;
use crate::kernel::matrix::Condition;
use crate::number::{Point, Value};
use crate::render::{Document, Math, Picture, Table, Text, prose, tex, text};
use crate::shape::Shape;
use itertools::Itertools;
use serde_json::Value as Json;

/// A matrix with more rows is shown one entry to a line.
const MAX_WIDTH: usize = 8;

pub(super) fn picture(family: &Family, shape: &Shape) -> Text {
    Picture::new(family.model(), shape).into()
}

pub(super) fn formula(family: &Family, value: &Value) -> Math {
    family.symbols().formula(value).into()
}

pub(crate) fn point_text(family: &Family, point: &Point) -> Text {
    Text::point(family.symbols(), point)
}

fn matrix_name(condition: &Condition) -> Math {
    match condition {
        Condition::Semidefinite => tex!("H_U"),
        Condition::Middle(_) => tex!(r"H_\tau"),
        Condition::Gamma(_) => tex!(r"H^\gamma"),
    }
}

/// `τ = ...` or `γ = ...`.
pub(super) fn shape_text(family: &Family, condition: &Condition) -> Option<Text> {
    let name = if condition.number() == 2 {
        tex!(r"\tau")
    } else {
        tex!(r"\gamma")
    };
    Some(text![name, " = ", picture(family, condition.shape()?)])
}

pub(super) fn rows_table(family: &Family, rows: &[Shape], vectors: &[Vec<Value>]) -> Table {
    let names = [tex!("x"), tex!("y")]
        .into_iter()
        .take(vectors.len())
        .map(Text::from);
    let mut table = Table::new(
        [text!["row"], prose(r"left shape $\sigma$")]
            .into_iter()
            .chain(names),
    );
    for (index, row) in rows.iter().enumerate() {
        let entries = vectors
            .iter()
            .map(|vector| formula(family, &vector[index]).into());
        table.row(
            [text![index + 1], picture(family, row)]
                .into_iter()
                .chain(entries),
        );
    }
    table
}

pub(super) fn write_matrix(
    document: &mut Document,
    family: &Family,
    condition: &Condition,
    matrix: &[Vec<Value>],
) {
    let name = matrix_name(condition);
    if matrix.len() <= MAX_WIDTH {
        let rows = matrix
            .iter()
            .map(|row| row.iter().map(|entry| formula(family, entry)));
        document.matrix(tex!("# =", name), rows);
        return;
    }
    let symmetric = (0..matrix.len())
        .tuple_combinations()
        .all(|(i, j)| matrix[i][j] == matrix[j][i]);
    let mut table = Table::new([text!["row"], text!["column"], text![name.clone()]]);
    for (i, j) in (0..matrix.len()).cartesian_product(0..matrix.len()) {
        if !matrix[i][j].is_zero() && (i <= j || !symmetric) {
            table.row([
                text![i + 1],
                text![j + 1],
                text![formula(family, &matrix[i][j])],
            ]);
        }
    }
    let which = if symmetric {
        " is symmetric. From the diagonal on, its non-zero entries are:"
    } else {
        " has these non-zero entries:"
    };
    document.paragraph(text![name, which]).table(table);
}

pub(super) fn notations(family: &Family, shapes: &[Shape]) -> Json {
    shapes
        .iter()
        .map(|shape| shape.notation(family.model()))
        .collect()
}

pub(super) fn entries(family: &Family, matrix: &[Vec<Value>]) -> Json {
    let row = |row: &Vec<Value>| -> Json {
        row.iter()
            .map(|entry| family.symbols().formula(entry).to_string())
            .collect()
    };
    matrix.iter().map(row).collect()
}
