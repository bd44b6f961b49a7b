//! `shapeproof table`.

use crate::analysis::table::{Column, ShapeTable};
use crate::cli::options::FamilyOption;
use crate::cli::shapes::ShapeList;
use crate::cli::{Error, Output, Status};
use crate::language::Text;
use crate::render::jobs::table::{document, grid, json};

/// The most rows of one table.
const MAX_ROWS: usize = 50_000;

/// Tabulate the separators, norm bounds and coefficients of shapes
#[derive(clap::Args)]
#[command(after_help = "Example:
  shapeproof enumerate --left 1 --right 1 --vertices 3 | shapeproof table --family denser-subgraph --sort")]
pub struct Args {
    #[command(flatten)]
    shapes: ShapeList,

    /// Add a column, such as "count(edges)" or "is_middle"
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    column: Vec<String>,

    /// Put the largest product first; without a coefficient, the largest norm
    #[arg(long)]
    sort: bool,

    /// Give one row, with a count, to shapes that have the same exponents and columns
    #[arg(long)]
    group: bool,

    #[command(flatten)]
    family: FamilyOption,

    /// The form of the table; LaTeX is a fragment for \input [default: text]
    #[arg(long, ignore_case = true, display_order = 90)]
    format: Option<Format>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    #[value(alias = "tex")]
    Latex,
    #[value(alias = "md")]
    Markdown,
    Html,
    Csv,
}

pub fn run(args: Args, out: &mut Output) -> Result<Status, Error> {
    let (family, regime) = args.family.load()?;
    let column = |column: &String| Column::read(&family, &Text::new("--column", column));
    let columns = args.column.iter().map(column).collect::<Result<_, _>>()?;
    let mut table = ShapeTable::new(&family, &regime, columns, args.group);
    args.shapes.read(&family, |shape, span| {
        table.add(shape, span).map_err(|error| {
            Error::from(error.explain(family.symbols()))
                .hint(format!("this is for the shape `{}`", span.text()))
        })?;
        if table.rows.len() > MAX_ROWS {
            let error = span.error(format!("a table can have at most {MAX_ROWS} rows"));
            return Err(Error::from(error).hint("--group gives one row to each class of shapes"));
        }
        Ok(())
    })?;
    let table = if args.sort { table.sorted() } else { table };
    let text = match out.format(args.format).unwrap_or(Format::Text) {
        Format::Text => document(&table).to_text(),
        Format::Json => serde_json::to_string_pretty(&json(&table))? + "\n",
        Format::Latex => document(&table).to_latex(),
        Format::Markdown => document(&table).to_markdown(),
        Format::Html => document(&table).to_html(),
        Format::Csv => grid(&table).to_csv()?,
    };
    out.print(&text)?;
    Ok(Status::Done)
}
