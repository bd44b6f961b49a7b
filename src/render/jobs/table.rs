//! A table of shapes with their exponent bounds.

use crate::analysis::table::{Bounds, Cell, Column, Row, ShapeTable};
use crate::family::Family;
use crate::kernel::arithmetic::Case;
use crate::number::Polynomial;
use crate::render::{Document, Math, Picture, Table, TableLabel, Text, json, prose, tex, text};
use crate::shape::NamedShape;
use itertools::Itertools;
use serde::Serialize;
use serde_json::{Value as Json, json};

#[derive(Clone, Copy, PartialEq)]
enum Field {
    Name,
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
        (Field::Name, table.has_names),
        (Field::Shape, true),
        (Field::Count, table.is_grouped),
        (
            Field::When,
            table.rows.iter().any(|row| row.cases.len() > 1),
        ),
        (Field::Separator, !table.is_grouped),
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
        Field::Name => "name".into(),
        Field::Shape if table.is_grouped => "example".into(),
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

/// A row, with its name and its shape.
type Entry<'a> = (&'a Row, &'a (Option<String>, NamedShape));

fn cell(
    family: &Family,
    (row, (name, shape)): Entry,
    (when, bounds): &Case<Bounds>,
    column: Field,
) -> Text {
    let (symbols, model) = (family.symbols(), family.model());
    let power = |exponent: &Polynomial| symbols.power_formula(exponent).into();
    let is_zero = bounds.coefficient.as_ref().is_some_and(|c| c.is_zero());
    let cell: Option<Text> = match column {
        Field::Name => Some(
            name.as_deref()
                .map(Math::name)
                .map_or_else(Text::default, Text::from),
        ),
        Field::Shape => Some(
            Picture::named(model, shape)
                .marking(bounds.separator)
                .into(),
        ),
        Field::Count => Some(row.count.into()),
        Field::When if when.is_empty() => Some("always".into()),
        Field::When => Some(Text::join(
            when.iter().map(|c| symbols.constraint_formula(c)),
            ", ",
        )),
        Field::Separator => Some(Math::set(shape.names_of(bounds.separator)).into()),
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
pub(crate) fn grid(table: &ShapeTable) -> Table {
    let columns = columns(table);
    let header = Table::new(columns.iter().map(|&column| heading(table, column)));
    let (family, rows) = (table.family.clone(), table.rows.clone());
    header.ending_in(rows.len(), move |i| {
        let entry = (&rows[i], &rows[i].shape(&family));
        let line = |case| {
            columns
                .iter()
                .map(|&column| cell(&family, entry, case, column))
                .collect()
        };
        rows[i].cases.iter().map(line).collect()
    })
}

pub(crate) fn document(
    table: &ShapeTable,
    caption: Option<String>,
    label: Option<TableLabel>,
) -> Document {
    let mut document = Document::new();
    document
        .table(grid(table).captioned(caption, label))
        .legend(table.family.model());
    if table
        .rows
        .iter()
        .flat_map(|row| row.cases.iter())
        .any(|(_, bounds)| bounds.is_biased)
    {
        document.paragraph(prose("The norms are the $p$-biased upper bounds cited from arXiv:2111.09250, and are unconfirmed."));
    }
    if let Some(point) = &table.sorted_at {
        document.paragraph(text![
            "Sorted at ",
            Text::point(table.family.symbols(), point),
            "."
        ]);
    }
    document
}

pub(crate) fn json(table: &ShapeTable) -> impl Serialize {
    #[derive(Serialize)]
    struct Whole<T> {
        rows: T,
        #[serde(skip_serializing_if = "Option::is_none")]
        sorted_at: Option<Json>,
    }
    let (symbols, count) = (table.family.symbols(), table.rows.len());
    let sorted_at = table
        .sorted_at
        .as_ref()
        .map(|point| json::point(symbols, point));
    let row = move |i: usize| {
        let (row, mut object) = (&table.rows[i], json!({}));
        let (name, shape) = row.shape(&table.family);
        if table.has_names {
            object["name"] = name.into();
        }
        object["shape"] = shape.notation(table.family.model()).into();
        if table.is_grouped {
            object["count"] = row.count.into();
        }
        let cases = row
            .cases
            .iter()
            .map(|(when, bounds)| (&when[..], bounds_json(table, &shape, bounds)));
        if let (Some(object), Json::Object(cases)) =
            (object.as_object_mut(), json::cases(symbols, cases))
        {
            object.extend(cases);
        }
        object
    };
    Whole {
        rows: json::List(count, row),
        sorted_at,
    }
}

fn bounds_json(table: &ShapeTable, shape: &NamedShape, bounds: &Bounds) -> Json {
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
        "separator": shape.names_of(bounds.separator),
        "norm": bounds.norm.as_ref().map(monomial),
        "coefficient": bounds.coefficient.as_ref().map(|c| symbols.formula(c).to_string()),
        "product": bounds.product().as_ref().map(monomial),
        "columns": table.columns.iter().zip(&bounds.columns).map(column).collect::<Json>(),
    })
}
