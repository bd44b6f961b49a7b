//! The `enumerate` job.

use super::answer::{Described, Page};
use super::{Answer, Class, Control, Error, ErrorKind, Family, Format, Result, Shard, Width};
use crate::analysis::enumerate::{Chunk, Search, SearchError};
use crate::analysis::run::Stamp;
use crate::kernel::arithmetic::Case;
use crate::language::Text;
use crate::number::Constraint;
use crate::render::Document;
use crate::render::jobs::shape::listing::{self, Listing};
use crate::render::json::joined;
use crate::search::arithmetic::MayBeOpen;
use crate::shape::{EnumerationError, Query};
use itertools::Itertools;
use serde::Serialize;
use serde_json::{Value as Json, json};
use std::io::{self, Write};

/// The most shapes that are drawn in one document.
const MAX_DRAWN: u64 = 10_000;

/// The most shapes that a result holds in memory.
const MAX_HELD: u64 = 2_000_000;

/// Which shapes to enumerate.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct EnumerateOptions {
    /// U: a size, or a side as in a shape, such as 'u^2 s:sample'
    #[cfg_attr(feature = "cli", arg(long, value_name = "A"))]
    pub left: String,

    /// V, likewise
    #[cfg_attr(feature = "cli", arg(long, value_name = "B"))]
    pub right: String,

    /// The exact number of vertices
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub vertices: usize,

    /// A bound on the sum of the labels; Gaussian input and the class `shape` need one
    #[cfg_attr(feature = "cli", arg(long, value_name = "L"))]
    pub max_labels: Option<u32>,

    /// The class; `shape` includes improper shapes
    #[cfg_attr(
        feature = "cli",
        arg(long, default_value = "proper", ignore_case = true)
    )]
    pub class: Class,

    /// Keep only the shapes for which this holds, such as "count(leftmost) == 1"
    #[cfg_attr(
        feature = "cli",
        arg(long = "where", value_name = "EXPR", allow_hyphen_values = true)
    )]
    #[serde(rename = "where")]
    pub filter: Option<String>,

    /// Print only the number of shapes
    #[cfg_attr(feature = "cli", arg(long))]
    pub count: bool,

    /// Do part I of K; `merge` combines the JSON results
    #[cfg_attr(feature = "cli", arg(long, value_name = "I/K"))]
    pub shard: Option<Shard>,
}

impl EnumerateOptions {
    pub(super) fn search<'a>(&self, family: &'a Family) -> Result<Search<'a>> {
        let (family, scope) = (family.inner(), family.inner().scope());
        let query = Query {
            left: scope.side(&Text::new("--left", &self.left))?,
            right: scope.side(&Text::new("--right", &self.right))?,
            vertices: self.vertices,
            class: self.class,
            max_labels: self.max_labels,
            max_copies: None,
        };
        let filter = self.filter.as_ref().map(|own| Text::new("--where", own));
        Ok(Search {
            family,
            query,
            filter: filter.map(|own| scope.filter(&own)).transpose()?,
            shard: self.shard.unwrap_or_default(),
        })
    }

    /// The keys of the JSON that follow the shapes: why it is incomplete, and what `merge` needs.
    fn notes(&self, search: &Search, stopped: Option<&Error>, chunks: &[(u64, u64)]) -> Json {
        let (family, query, mut notes) = (search.family, &search.query, json!({}));
        if let Some(error) = stopped {
            notes["incomplete"] = error.message().into();
        }
        if let Some(shard) = self.shard {
            if !self.count {
                notes["chunks"] = json!(chunks);
            }
            let job = json!({
                "family": family.identity(),
                "left": query.left.notation(family.model()),
                "right": query.right.notation(family.model()),
                "vertices": query.vertices,
                "max-labels": query.max_labels,
                "class": query.class.name(),
                "where": search.filter.as_ref().map(|filter| filter.span().text()),
                "count": self.count,
            });
            notes["shard"] = json!(Stamp::new("enumerate", shard, stopped.is_none(), job));
        }
        notes
    }

    /// Notes the rank and size of a chunk, by which shards are merged.
    fn note(&self, chunks: &mut Vec<(u64, u64)>, chunk: &Chunk) {
        if self.shard.is_some() && chunk.count > 0 {
            chunks.push((chunk.rank, chunk.count));
        }
    }
}

/// The shapes of one size, or their number, in each case that the assumptions leave open.
pub struct Enumeration {
    family: Family,
    counts: Vec<Case<u64>>,
    /// One shape on each line, unless only the number was asked for.
    listed: Option<Vec<Case<String>>>,
    notes: Json,
}

impl Family {
    /// Lists or counts the shapes of one size, on all threads.
    ///
    /// For a listing too long to hold, use [`shapes`](Self::shapes) or [`enumerate_to`](Self::enumerate_to).
    pub fn enumerate(&self, options: &EnumerateOptions, control: &Control) -> Result<Enumeration> {
        let held = self.held(options, control, MAX_HELD)?;
        held.ok_or_else(|| {
            Error::new(format!(
                "at most {MAX_HELD} shapes can be held at once; count them, or take them one at a time"
            ))
        })
    }

    /// `None` if it would hold more than `most` shapes.
    fn held(
        &self,
        options: &EnumerateOptions,
        control: &Control,
        most: u64,
    ) -> Result<Option<Enumeration>> {
        let (regime, search) = (self.regime()?, options.search(self)?);
        let explained = |error| explain(error, self.inner());
        let (mut counts, mut listed, mut chunks, mut total) = (vec![], vec![], vec![], 0);
        if options.count {
            counts = search.count(regime, control).map_err(explained)?;
        } else {
            for (when, case) in search.cases(regime, control).map_err(explained)? {
                let mut lines = String::new();
                let count = search.list(&case, control, &mut |chunk| {
                    options.note(&mut chunks, &chunk);
                    lines += chunk.lines;
                    total += chunk.count;
                    (total <= most)
                        .then_some(())
                        .ok_or(io::ErrorKind::OutOfMemory.into())
                });
                if total > most {
                    return Ok(None);
                }
                counts.push((when.clone(), count.map_err(explained)?));
                listed.push((when, lines));
            }
        }
        Ok(Some(Enumeration {
            family: self.clone(),
            counts,
            listed: (!options.count).then_some(listed),
            notes: options.notes(&search, None, &chunks),
        }))
    }

    /// Writes what [`enumerate`](Self::enumerate) finds. Text and JSON are written as they are found.
    ///
    /// If it is stopped, they end by saying that they are incomplete, and the error follows.
    pub fn enumerate_to(
        &self,
        options: &EnumerateOptions,
        control: &Control,
        (format, width): (Format, Option<&Width>),
        out: &mut (dyn Write + Send),
    ) -> Result<()> {
        let (regime, search) = (self.regime()?, options.search(self)?);
        if options.count || !matches!(format, Format::Text | Format::Json) {
            return match self.held(options, control, MAX_DRAWN) {
                Err(error) if error.kind() == ErrorKind::Stopped && format == Format::Json => {
                    writeln!(out, "{:#}", options.notes(&search, Some(&error), &[]))?;
                    Err(error)
                }
                held => held?
                    .ok_or_else(too_many_to_draw)?
                    .write(format, width, out),
            };
        }
        let explained = |error| explain(error, self.inner());
        let cases = search.cases(regime, control).map_err(explained)?;
        let mut listing = Listing::new(self.inner(), out, format == Format::Json, cases.len());
        let mut chunks = Vec::new();
        let listed = cases.iter().try_for_each(|(when, case)| {
            listing.begin_case(when)?;
            let count = search.list(case, control, &mut |chunk| {
                options.note(&mut chunks, &chunk);
                listing.shapes(chunk.lines)
            });
            count.map(drop).map_err(explained)
        });
        let error = listed.as_ref().err();
        if error.is_none_or(|error| error.kind() == ErrorKind::Stopped) {
            listing.end(&options.notes(&search, error, &chunks))?;
        }
        listed
    }
}

fn too_many_to_draw() -> Error {
    Error::new(format!(
        "at most {MAX_DRAWN} shapes can be drawn; list them as text or JSON"
    ))
}

impl Enumeration {
    /// The number of shapes, unless it depends on a comparison that the assumptions leave open.
    pub fn count(&self) -> Option<u64> {
        self.counts.iter().map(|own| own.1).all_equal_value().ok()
    }
}

impl Described for Enumeration {
    fn json(&self) -> impl Serialize {
        let found = match &self.listed {
            Some(cases) => listing::to_json(self.family.inner(), cases),
            None => listing::counts_json(self.family.inner(), &self.counts),
        };
        joined(found, self.notes.clone())
    }

    fn write_to(&self, page: Page) -> Result<()> {
        let (family, is_text) = (self.family.inner(), page.format == Format::Text);
        let Some(cases) = &self.listed else {
            return match &listing::counts(family, &self.counts)[..] {
                lines if is_text => page.put(format_args!("{}\n", lines.iter().format("\n"))),
                [only] => page.show(&only.clone().into()),
                lines => page.show(Document::new().list(lines.to_vec())),
            };
        };
        if is_text {
            let mut listing = Listing::new(family, page.out, false, cases.len());
            for (when, lines) in cases {
                listing.begin_case(when)?;
                listing.shapes(lines)?;
            }
            Ok(())
        } else if self.counts.iter().map(|own| own.1).sum::<u64>() > MAX_DRAWN {
            Err(too_many_to_draw())
        } else {
            page.show(&listing::document(family, cases))
        }
    }
}

pub(super) fn explain(error: SearchError, family: &crate::family::Family) -> Error {
    if let Some(open) = error.open() {
        let comparison = Constraint::positive(open.clone());
        let comparison = family.symbols().constraint_formula(&comparison);
        let error = Error::new(format!(
            "the result depends on whether {comparison}, which the assumptions leave open"
        ));
        return error.with_hint("settle it with --assume; a shard is never split into cases, and other runs into only so many");
    }
    match error {
        SearchError::Filter(error) => error.explain(family.symbols()).into(),
        SearchError::Output(error) => error.into(),
        SearchError::Stopped { .. } => Error::of_kind(ErrorKind::Stopped, error),
        SearchError::Enumeration(EnumerationError::Unbounded) => {
            Error::new(error).with_hint("bound their sum, as in --max-labels 4")
        }
        SearchError::Enumeration(EnumerationError::TooLarge(_)) => {
            Error::new(error).with_hint("ask for fewer vertices, or a lower --max-labels")
        }
        SearchError::Enumeration(_) => Error::new(error),
    }
}
