//! `shapeproof enumerate`.

use crate::analysis::enumerate::{Search, SearchError};
use crate::analysis::run::{Control, Stamp};
use crate::cli::options::{FamilyOption, Format, FormatOption};
use crate::cli::{Error, Output, Status};
use crate::family::Family;
use crate::language::Text;
use crate::render::jobs::shape::listing::{self, JsonListing, Listing, TextListing};
use crate::search::arithmetic::{MayBeOpen, Regime};
use crate::shape::{Class, EnumerationError, NamedShape, Query, Shard};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::json;
use std::io;

/// The most shapes that are drawn in one document.
const MAX_DRAWN: u64 = 10_000;

/// List or count the shapes of one size
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  shapeproof enumerate --left 2 --right 1 --vertices 4 --class left"
)]
pub struct Args {
    /// U: a size, or a side as in a shape, such as 'u^2 s:sample'
    #[arg(long, value_name = "A")]
    left: String,

    /// V, likewise
    #[arg(long, value_name = "B")]
    right: String,

    /// The exact number of vertices
    #[arg(long, value_name = "N")]
    vertices: usize,

    /// A bound on the sum of the labels; Gaussian input and the class `shape` need one
    #[arg(long, value_name = "L")]
    max_labels: Option<u32>,

    /// The class; `shape` includes improper shapes
    #[arg(long, default_value = "proper", ignore_case = true, value_parser = classes())]
    class: Class,

    /// Keep only the shapes for which this holds, such as "count(leftmost) == 1"
    #[arg(long = "where", value_name = "EXPR", allow_hyphen_values = true)]
    filter: Option<String>,

    /// Print only the number of shapes
    #[arg(long)]
    count: bool,

    /// Do part I of K; `merge` combines the JSON results
    #[arg(long, value_name = "I/K")]
    shard: Option<Shard>,

    #[command(flatten)]
    family: FamilyOption,

    #[command(flatten)]
    format: FormatOption,
}

fn classes() -> impl TypedValueParser<Value = Class> {
    let names = PossibleValuesParser::new(Class::ALL.map(Class::name));
    names.try_map(|name| Class::named(&name.to_lowercase()).ok_or("no such class"))
}

pub fn run(args: Args, out: &mut Output) -> Result<Status, Error> {
    let (family, regime) = args.family.load()?;
    let job = Job {
        search: args.search(&family)?,
        regime: &regime,
        args: &args,
    };
    let (symbols, format) = (family.symbols(), args.format.chosen(out));
    let control = &out.control();
    let result = match format {
        _ if args.count => job.count(control, out),
        Format::Text => job.list(control, &mut TextListing(symbols, &mut *out)),
        Format::Json => job.list(
            control,
            &mut JsonListing::new(symbols, &mut *out, args.shard.is_some()),
        ),
        Format::Latex | Format::Markdown | Format::Html => job.draw(control, out),
    };
    match result {
        Ok(()) => Ok(Status::Done),
        Err(Failure::Other(error)) => Err(error),
        Err(Failure::Search(stopped @ SearchError::Stopped { .. })) => {
            out.note(format!("incomplete: {stopped}"));
            Ok(Status::Open)
        }
        Err(Failure::Search(error)) => Err(explain(error, &family)),
    }
}

impl Args {
    fn search<'a>(&self, family: &'a Family) -> Result<Search<'a>, Error> {
        let scope = family.scope();
        let query = Query {
            left: scope.side(&Text::new("--left", &self.left))?,
            right: scope.side(&Text::new("--right", &self.right))?,
            vertices: self.vertices,
            class: self.class,
            max_labels: self.max_labels,
            max_copies: None,
        };
        let filter = self
            .filter
            .as_ref()
            .map(|filter| scope.filter(&Text::new("--where", filter)));
        Ok(Search {
            family,
            query,
            filter: filter.transpose()?,
            shard: self.shard.unwrap_or_default(),
        })
    }
}

enum Failure {
    Search(SearchError),
    Other(Error),
}

impl<E: Into<SearchError>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::Search(error.into())
    }
}

struct Job<'a> {
    search: Search<'a>,
    regime: &'a Regime,
    args: &'a Args,
}

impl Job<'_> {
    fn count(&self, control: &Control, out: &mut Output) -> Result<(), Failure> {
        let symbols = self.search.family.symbols();
        let counted = self.search.count(self.regime, control);
        let mut json = match (&counted, self.args.format.chosen(out)) {
            (Ok(cases), Format::Json) => listing::counts_json(symbols, cases),
            (Err(stopped @ SearchError::Stopped { .. }), Format::Json) => {
                json!({ "incomplete": stopped.to_string() })
            }
            (Ok(cases), Format::Text) => {
                return out
                    .print(&listing::counts_text(symbols, cases))
                    .map_err(Failure::Other);
            }
            _ => {
                let document = listing::counts_document(symbols, &counted?);
                return out
                    .report(&self.args.format, || (), || document)
                    .map_err(Failure::Other);
            }
        };
        if let Some(stamp) = self.stamp(counted.is_ok()) {
            json["shard"] = json!(stamp);
        }
        out.print(&format!("{json:#}\n")).map_err(Failure::Other)?;
        Ok(counted.map(drop)?)
    }

    fn list(&self, control: &Control, listing: &mut dyn Listing) -> Result<(), Failure> {
        let cases = self.search.cases(self.regime, control)?;
        for (when, case) in &cases {
            listing.begin_case((cases.len() > 1).then_some(when))?;
            let stopped = match self
                .search
                .list(case, control, &mut |chunk| listing.chunk(chunk))
            {
                Err(stopped @ SearchError::Stopped { .. }) => Some(stopped),
                listed => listed.map(|_| None)?,
            };
            listing.end_case()?;
            if let Some(stopped) = stopped {
                listing.end(Some(&stopped.to_string()), self.stamp(false).as_ref())?;
                return Err(stopped.into());
            }
        }
        Ok(listing.end(None, self.stamp(true).as_ref())?)
    }

    fn draw(&self, control: &Control, out: &mut Output) -> Result<(), Failure> {
        let family = self.search.family;
        let (mut drawn, mut total) = (Vec::new(), 0);
        for (when, case) in self.search.cases(self.regime, control)? {
            let mut shapes = Vec::new();
            self.search.list(&case, control, &mut |chunk| {
                total += chunk.count;
                if total > MAX_DRAWN {
                    return Err(io::Error::other(format!(
                        "at most {MAX_DRAWN} shapes can be drawn; list them as text or JSON"
                    )));
                }
                chunk.lines.lines().try_for_each(|line| {
                    shapes.push(NamedShape::parse(line, family.model()).map_err(io::Error::other)?);
                    Ok(())
                })
            })?;
            drawn.push((when, shapes));
        }
        out.report(
            &self.args.format,
            || (),
            || listing::document(family, &drawn),
        )
        .map_err(Failure::Other)
    }

    fn stamp(&self, finished: bool) -> Option<Stamp> {
        let (
            Search {
                family,
                query,
                filter,
                ..
            },
            shard,
        ) = (&self.search, self.args.shard?);
        let job = [
            ("family", family.identity()),
            ("left", json!(query.left.notation(family.model()))),
            ("right", json!(query.right.notation(family.model()))),
            ("vertices", json!(query.vertices)),
            ("max-labels", json!(query.max_labels)),
            ("class", json!(query.class.name())),
            (
                "where",
                json!(filter.as_ref().map(|filter| filter.span().text())),
            ),
            ("count", json!(self.args.count)),
        ];
        Some(Stamp::new(
            "enumerate",
            (shard.index(), shard.of()),
            finished,
            job,
        ))
    }
}

fn explain(error: SearchError, family: &Family) -> Error {
    if let Some(open) = error.open() {
        let comparison = family
            .symbols()
            .constraint_formula(&crate::number::Constraint::positive(open.clone()));
        let error = Error::new(format!(
            "the result depends on whether {comparison}, which the assumptions leave open"
        ));
        return error.hint("settle it with --assume; a shard is never split into cases, and other runs into only so many");
    }
    match error {
        SearchError::Filter(error) => error.explain(family.symbols()).into(),
        SearchError::Output(error) => error.into(),
        SearchError::Enumeration(error @ EnumerationError::Unbounded) => {
            Error::from(error).hint("bound their sum, as in --max-labels 4")
        }
        SearchError::Enumeration(error @ EnumerationError::TooLarge(_)) => {
            Error::from(error).hint("ask for fewer vertices, or a lower --max-labels")
        }
        error => error.into(),
    }
}
