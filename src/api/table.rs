//! The `table` job.

use super::answer::{Described, serialize_as_json};
use super::{Control, Error, Family, Format, Result, ShapeList, Width};
use crate::analysis::table::{Column, Growing, ShapeTable};
use crate::language::{Span, Text};
use crate::render::jobs::table::{document, grid, json};
use crate::render::{Document, TableLabel};
use itertools::Itertools;
use serde::Serialize;
use std::io::Write;

/// The most rows of one table.
const MAX_ROWS: usize = 50_000;

/// What [`Family::table`] is asked.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct TableOptions {
    /// Add a column, such as "count(edges)" or "is_middle"
    #[cfg_attr(
        feature = "cli",
        arg(long, value_name = "EXPR", allow_hyphen_values = true)
    )]
    pub column: Vec<String>,

    /// Put the largest product first; without a coefficient, the largest norm
    #[cfg_attr(feature = "cli", arg(long))]
    pub sort: bool,

    /// Give one row, with a count, to shapes that have the same exponents and columns
    #[cfg_attr(feature = "cli", arg(long))]
    pub group: bool,

    /// Put this text above the table; in LaTeX, as a numbered caption
    #[cfg_attr(feature = "cli", arg(long, value_name = "TEXT"))]
    pub caption: Option<String>,

    /// What \ref calls the captioned table, such as tab:shapes
    #[cfg_attr(feature = "cli", arg(long, value_name = "KEY"))]
    pub label: Option<String>,
}

/// The separators, norm bounds and coefficients of some shapes.
pub struct Table {
    pub(super) table: ShapeTable,
    caption: Option<String>,
    label: Option<TableLabel>,
}

impl Family {
    /// Tabulates shapes, a row for each.
    pub fn table(
        &self,
        shapes: ShapeList,
        options: &TableOptions,
        control: &Control,
    ) -> Result<Table> {
        let (family, regime) = (self.inner(), self.regime()?);
        let column = |column: &String| Column::read(family, &Text::new("--column", column));
        let columns = options.column.iter().map(column).try_collect()?;
        let mut growing = Growing::new(family, regime, columns, options.group);
        let label =
            options.label.as_deref().map(|label| match options.caption {
                Some(_) => label
                    .parse()
                    .map_err(|why: &str| Span::whole("--label", label).error(why)),
                None => Err(Span::whole("--label", label)
                    .error("a table has a label only if it has a caption")),
            });
        let label = label.transpose()?;
        shapes.read(control, |span| {
            growing.add(span.clone())?;
            if growing.table.rows.len() > MAX_ROWS {
                let error = span.error(format!("a table can have at most {MAX_ROWS} rows"));
                return Err(
                    Error::from(error).with_hint("--group gives one row to each class of shapes")
                );
            }
            Ok(())
        })?;
        let mut table = growing.table;
        if options.sort {
            table.sort(regime);
        }
        Ok(Table {
            table,
            caption: options.caption.clone(),
            label,
        })
    }
}

impl Described for Table {
    fn json(&self) -> impl Serialize {
        json(&self.table)
    }

    fn document(&self, _: Format) -> Result<Document> {
        Ok(document(
            &self.table,
            self.caption.clone(),
            self.label.clone(),
        ))
    }

    fn write_own(
        &self,
        format: Format,
        _: Option<&Width>,
        out: &mut dyn Write,
    ) -> Option<Result<()>> {
        (format == Format::Csv).then(|| Ok(grid(&self.table).write_csv(out)?))
    }
}

serialize_as_json!(Table);
