//! A table of shapes with their exponent bounds.

use crate::analysis::table::{Bounds, Cell, Column, Row, ShapeTable};
use crate::family::Family;
use crate::kernel::arithmetic::Case;
use crate::number::{Formula, Polynomial};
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

/// The headings that a further column could be mistaken for.
const OWN: [&str; 7] = [
    "shape",
    "example",
    "shapes",
    "when",
    "separator",
    "coefficient",
    "product",
];

/// Those that say something about this table, with their headings.
fn columns(table: &ShapeTable) -> (Vec<Field>, Vec<Text>) {
    let (has_coefficient, is_grouped) = (table.family.lambda().is_ok(), table.is_grouped);
    let has_cases = table.rows.iter().any(|row| row.cases.len() > 1);
    let fixed = [
        (Field::Name, "name", table.has_names),
        (Field::Shape, "shape", !is_grouped),
        (Field::Shape, "example", is_grouped),
        (Field::Count, "shapes", is_grouped),
        (Field::When, "when", has_cases),
        (Field::Separator, "separator", !is_grouped),
        (Field::Norm, "norm", true),
        (Field::Coefficient, "coefficient", has_coefficient),
        (Field::Product, "product", has_coefficient),
    ];
    let fixed = fixed.map(|(field, name, shown)| shown.then(|| (field, name.into())));
    // A column that is asked for again is shown once.
    let extra = (0..).zip(&table.columns).unique_by(|own| own.1.name());
    let extra = extra.filter(|own| own.1.name() != "norm").map(|(i, own)| {
        let name = Math::from(table.family.scope().formula(&own.0)).spelled(own.name());
        let mark = OWN.contains(&own.name()).then_some(" (column)");
        (Field::Extra(i), text![name, mark])
    });
    fixed.into_iter().flatten().chain(extra).unzip()
}

/// A row, with its name and its shape.
type Entry<'a> = (&'a Row, &'a (Option<String>, NamedShape));

fn cell(family: &Family, entry: Entry, (when, bounds): &Case<Bounds>, column: Field) -> Text {
    let ((row, (name, shape)), model) = (entry, family.model());
    let known = |formula: Option<Formula>| formula.map_or_else(|| "n/a".into(), Text::from);
    let comparison = |own| family.symbols().constraint_formula(own);
    let coefficient = bounds.coefficient.as_ref();
    match column {
        Field::Name => name.as_deref().map(Math::name).into(),
        Field::Shape => Picture::named(model, shape)
            .marking(bounds.separator)
            .into(),
        Field::Count => row.count.into(),
        Field::When if when.is_empty() => "always".into(),
        Field::When => Text::join(when.iter().map(comparison), ", "),
        Field::Separator => Math::set(shape.names_of(bounds.separator)).into(),
        Field::Norm => known(bounds.norm.as_ref().map(|own| family.power(own))),
        Field::Coefficient => known(coefficient.map(|own| family.value(own))),
        Field::Product if coefficient.is_some_and(|own| own.is_zero()) => tex!("0").into(),
        Field::Product => known(bounds.product().map(|own| family.power(&own))),
        Field::Extra(i) => match &bounds.columns[i] {
            Cell::Number(value) => family.value(value).into(),
            Cell::Truth(truth) => truth.to_string().into(),
            Cell::Vertices(names) => Math::set(names.iter().map(String::as_str)).into(),
            Cell::Shape(shape) => family.picture(shape),
        },
    }
}

/// A line for each case of each row.
pub(crate) fn grid(table: &ShapeTable) -> Table {
    let (columns, header) = columns(table);
    let (family, rows) = (table.family.clone(), table.rows.clone());
    Table::new(header).ending_in(rows.len(), move |i| {
        let entry = (&rows[i], &rows[i].shape(&family));
        let line =
            |case| Vec::from_iter(columns.iter().map(|&own| cell(&family, entry, case, own)));
        rows[i].cases.iter().map(line).collect()
    })
}

pub(crate) fn document(
    table: &ShapeTable,
    caption: Option<String>,
    label: Option<TableLabel>,
) -> Document {
    let mut document = Document::from(grid(table).captioned(caption, label));
    document.legend(table.family.model());
    let mut cases = table.rows.iter().flat_map(|row| row.cases.iter());
    if cases.any(|(_, bounds)| bounds.is_biased) {
        document.paragraph(prose!("The norms are the $p$-biased upper bounds cited from arXiv:2111.09250, and are unconfirmed."));
    }
    if let Some(point) = &table.sorted_at {
        document.paragraph(prose!("Sorted at #.", table.family.point_text(point)));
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
    let family = &table.family;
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
        let case = |bounds: &Bounds| bounds_json(table, &shape, bounds);
        json::joined(object, json::cases(family.symbols(), &row.cases, case))
    };
    Whole {
        rows: json::List(table.rows.len(), row),
        sorted_at: table.sorted_at.as_ref().map(|own| family.point_json(own)),
    }
}

fn bounds_json(table: &ShapeTable, shape: &NamedShape, bounds: &Bounds) -> Json {
    let symbols = table.family.symbols();
    let monomial = |exponent: &Polynomial| json::monomial(symbols, exponent);
    let column = |(column, cell): (&Column, &Cell)| {
        let value = match cell {
            Cell::Number(value) => json!(symbols.formula(value)),
            Cell::Truth(truth) => json!(truth),
            Cell::Vertices(names) => json!(names),
            Cell::Shape(shape) => json!(shape.notation(table.family.model())),
        };
        (column.name().to_owned(), value)
    };
    json!({
        "separator": shape.names_of(bounds.separator),
        "norm": bounds.norm.as_ref().map(monomial),
        "coefficient": bounds.coefficient.as_ref().map(|c| symbols.formula(c)),
        "product": bounds.product().as_ref().map(monomial),
        "columns": table.columns.iter().zip(&bounds.columns).map(column).collect::<Json>(),
    })
}
