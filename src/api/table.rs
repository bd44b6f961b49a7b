//! The `table` job.

use super::answer::{Described, Page};
use super::{Control, Family, Format, Result, ShapeList};
use crate::analysis::table::{Column, Growing, ShapeTable};
use crate::language::{Span, Text};
use crate::render::TableLabel;
use crate::render::jobs::table::{document, grid, json};
use itertools::Itertools;
use serde::Serialize;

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
        let label = options.label.as_deref().map(|label| {
            let read = match options.caption {
                Some(_) => label.parse(),
                None => Err("a table has a label only if it has a caption"),
            };
            read.map_err(|why| Span::whole("--label", label).error(why))
        });
        let label = label.transpose()?;
        shapes.read(options.group, control, |span| {
            growing.add(span.clone())?;
            if growing.table.rows.len() > MAX_ROWS {
                let error = span.error(format!("a table can have at most {MAX_ROWS} rows"));
                let hint = "--group gives one row to each class of shapes";
                return Err(error.with_hint(hint).into());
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

    fn write_to(&self, page: Page) -> Result<()> {
        let (caption, label) = (self.caption.clone(), self.label.clone());
        match page.format {
            Format::Csv => Ok(grid(&self.table).write_csv(page.out)?),
            _ => page.show(&document(&self.table, caption, label)),
        }
    }
}
