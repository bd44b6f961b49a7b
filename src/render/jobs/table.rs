//! A table of shapes with their exponent bounds.

use crate::analysis::table::{Bounds, Cell, Column, Row, ShapeTable};
use crate::kernel::arithmetic::Case;
use crate::number::Polynomial;
use crate::render::{Document, Math, Picture, Table, Text, json, prose, tex, text};
use itertools::Itertools;
use serde_json::{Value as Json, json};

#[derive(Clone, Copy, PartialEq)]
enum Field {
    Shape,
    Count,
    When,
    Separator,
    Norm,
    Coefficient,
    Product,
    Extra(usize),
}

/// Those that say something about this table.
fn columns(table: &ShapeTable) -> Vec<Field> {
    let has_coefficient = table.family.lambda().is_ok();
    let fixed = [
        (Field::Shape, true),
        (Field::Count, table.is_grouped()),
        (
            Field::When,
            table.rows.iter().any(|row| row.cases.len() > 1),
        ),
        (Field::Separator, !table.is_grouped()),
        (Field::Norm, true),
        (Field::Coefficient, has_coefficient),
        (Field::Product, has_coefficient),
    ];
    let fixed = fixed
        .into_iter()
        .filter_map(|(column, shown)| shown.then_some(column));
    // A column that is asked for again is shown once.
    let extra = (0..table.columns.len()).filter(|&i| table.columns[i].name() != "norm");
    let extra = extra.unique_by(|&i| table.columns[i].name());
    fixed.chain(extra.map(Field::Extra)).collect()
}

fn heading(table: &ShapeTable, column: Field) -> Text {
    match column {
        Field::Shape if table.is_grouped() => "example".into(),
        Field::Shape => "shape".into(),
        Field::Count => "shapes".into(),
        Field::When => "when".into(),
        Field::Separator => "separator".into(),
        Field::Norm => "norm".into(),
        Field::Coefficient => "coefficient".into(),
        Field::Product => "product".into(),
        Field::Extra(i) => {
            let column = &table.columns[i];
            let name = Math::from(table.family.scope().formula(&column.0)).spelled(column.name());
            let own = [
                "shape",
                "example",
                "shapes",
                "when",
                "separator",
                "coefficient",
                "product",
            ];
            match own.contains(&column.name()) {
                true => text![name, " (column)"],
                false => name.into(),
            }
        }
    }
}

fn cell(table: &ShapeTable, row: &Row, (when, bounds): &Case<Bounds>, column: Field) -> Text {
    let (symbols, model) = (table.family.symbols(), table.family.model());
    let power = |exponent: &Polynomial| symbols.power_formula(exponent).into();
    let is_zero = bounds.coefficient.as_ref().is_some_and(|c| c.is_zero());
    let cell: Option<Text> = match column {
        Field::Shape => Some(
            Picture::named(model, &row.shape)
                .marking(bounds.separator)
                .into(),
        ),
        Field::Count => Some(row.count.into()),
        Field::When if when.is_empty() => Some("always".into()),
        Field::When => Some(Text::join(
            when.iter().map(|c| symbols.constraint_formula(c)),
            ", ",
        )),
        Field::Separator => Some(Math::set(row.shape.names_of(bounds.separator)).into()),
        Field::Norm => bounds.norm.as_ref().map(power),
        Field::Coefficient => bounds
            .coefficient
            .as_ref()
            .map(|c| symbols.formula(c).into()),
        Field::Product if is_zero => Some(tex!("0").into()),
        Field::Product => bounds.product().as_ref().map(power),
        Field::Extra(i) => Some(match &bounds.columns[i] {
            Cell::Number(value) => symbols.formula(value).into(),
            Cell::Truth(truth) => truth.to_string().into(),
            Cell::Vertices(names) => Math::set(names.iter().map(String::as_str)).into(),
            Cell::Shape(shape) => Picture::new(model, shape).into(),
        }),
    };
    cell.unwrap_or_else(|| "n/a".into())
}

/// A line for each case of each row.
pub fn grid(table: &ShapeTable) -> Table {
    let columns = columns(table);
    let mut grid = Table::new(columns.iter().map(|&column| heading(table, column)));
    for row in &table.rows {
        for case in &row.cases {
            grid.row(columns.iter().map(|&column| cell(table, row, case, column)));
        }
    }
    grid
}

pub fn document(table: &ShapeTable) -> Document {
    let mut document = Document::new();
    document.table(grid(table)).legend(table.family.model());
    if table
        .rows
        .iter()
        .flat_map(|row| &row.cases)
        .any(|(_, bounds)| bounds.is_biased)
    {
        document.paragraph(prose("The norms are the $p$-biased upper bounds cited from arXiv:2111.09250, and are unconfirmed."));
    }
    if let Some(point) = &table.sorted_at {
        let values = table.family.symbols().point_values(point).into_iter();
        let values = values.map(|(name, value)| tex!("# = #", Math::name(name), value));
        document.paragraph(text!["Sorted at ", Text::join(values, ", "), "."]);
    }
    document
}

pub fn json(table: &ShapeTable) -> Json {
    let symbols = table.family.symbols();
    let row = |row: &Row| {
        let mut object = json!({ "shape": row.shape.notation(table.family.model()) });
        if table.is_grouped() {
            object["count"] = row.count.into();
        }
        let cases = row
            .cases
            .iter()
            .map(|(when, bounds)| (&when[..], bounds_json(table, row, bounds)));
        if let (Some(object), Json::Object(cases)) =
            (object.as_object_mut(), json::cases(symbols, cases))
        {
            object.extend(cases);
        }
        object
    };
    let mut object = json!({ "rows": table.rows.iter().map(row).collect::<Json>() });
    if let Some(point) = &table.sorted_at {
        object["sorted_at"] = json::point(symbols, point);
    }
    object
}

fn bounds_json(table: &ShapeTable, row: &Row, bounds: &Bounds) -> Json {
    let symbols = table.family.symbols();
    let monomial = |exponent: &Polynomial| json::monomial(symbols, exponent);
    let column = |(column, cell): (&Column, &Cell)| {
        let value = match cell {
            Cell::Number(value) => json!(symbols.formula(value).to_string()),
            Cell::Truth(truth) => json!(truth),
            Cell::Vertices(names) => json!(names),
            Cell::Shape(shape) => json!(shape.notation(table.family.model())),
        };
        (column.name().to_owned(), value)
    };
    json!({
        "separator": row.shape.names_of(bounds.separator),
        "norm": bounds.norm.as_ref().map(monomial),
        "coefficient": bounds.coefficient.as_ref().map(|c| symbols.formula(c).to_string()),
        "product": bounds.product().as_ref().map(monomial),
        "columns": table.columns.iter().zip(&bounds.columns).map(column).collect::<Json>(),
    })
}
