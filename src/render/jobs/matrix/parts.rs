//! The rows and matrices that these results share.

use crate::family::Family;
use crate::kernel::matrix::Condition;
use crate::number::{Formula, Value};
use crate::render::{Document, Math, Table, Text, prose, tex, text};
use crate::shape::Shape;
use itertools::Itertools;

/// A matrix with more rows is shown one entry to a line.
const MAX_WIDTH: usize = 8;

fn matrix_name(condition: &Condition) -> Math {
    match condition {
        Condition::Semidefinite => tex!("H_U"),
        Condition::Middle(_) => tex!(r"H_\tau"),
        Condition::Gamma(_) => tex!(r"H^\gamma"),
    }
}

/// `τ = ...` or `γ = ...`.
pub(super) fn shape_text(family: &Family, condition: &Condition) -> Option<Text> {
    match condition {
        Condition::Semidefinite => None,
        Condition::Middle(tau) => Some(prose!(r"$\tau$ = #", family.picture(tau))),
        Condition::Gamma(gamma) => Some(prose!(r"$\gamma$ = #", family.picture(gamma))),
    }
}

pub(super) fn rows_table(family: &Family, rows: &[Shape], vectors: &[Vec<Value>]) -> Table {
    let header = ["row", r"left shape $\sigma$", "$x$", "$y$"].map(|own| prose!(own));
    let mut table = Table::new(header.into_iter().take(2 + vectors.len()));
    for (index, row) in rows.iter().enumerate() {
        let mut cells = vec![text![index + 1], family.picture(row)];
        cells.extend(vectors.iter().map(|own| family.value(&own[index]).into()));
        table.row(cells);
    }
    table
}

pub(super) fn matrix_document(family: &Family, of: &Condition, matrix: &[Vec<Value>]) -> Document {
    let (name, places, mut document) = (matrix_name(of), 0..matrix.len(), Document::new());
    if matrix.len() <= MAX_WIDTH {
        document.matrix(tex!("# =", name), entries(family, matrix));
        return document;
    }
    let mut pairs = places.clone().tuple_combinations();
    let symmetric = pairs.all(|(i, j)| matrix[i][j] == matrix[j][i]);
    let mut table = Table::new([text!["row"], text!["column"], text![name.clone()]]);
    for (i, j) in places.clone().cartesian_product(places) {
        if !matrix[i][j].is_zero() && (i <= j || !symmetric) {
            table.row([
                text![i + 1],
                text![j + 1],
                family.value(&matrix[i][j]).into(),
            ]);
        }
    }
    let which = match symmetric {
        true => " is symmetric. From the diagonal on, its non-zero entries are:",
        false => " has these non-zero entries:",
    };
    document.paragraph(text![name, which]).table(table);
    document
}

pub(super) fn notations(family: &Family, shapes: &[Shape]) -> Vec<String> {
    shapes.iter().map(|shape| family.notation(shape)).collect()
}

pub(super) fn entries(family: &Family, matrix: &[Vec<Value>]) -> Vec<Vec<Formula>> {
    let row = |row: &Vec<Value>| row.iter().map(|entry| family.value(entry)).collect();
    matrix.iter().map(row).collect()
}
