//! The `enumerate` job.

use super::answer::{Described, put, serialize_as_json};
use super::{Answer, Class, Control, Error, ErrorKind, Family, Format, Result, Shard, Width};
use crate::analysis::enumerate::{Chunk, Search, SearchError};
use crate::analysis::run::Stamp;
use crate::kernel::arithmetic::Case;
use crate::language::Text;
use crate::number::Constraint;
use crate::render::Document;
use crate::render::jobs::shape::listing::{self, JsonListing, Listing, TextListing};
use crate::search::arithmetic::MayBeOpen;
use crate::shape::{EnumerationError, NamedShape, Query};
use itertools::Itertools;
use serde::{Serialize, Serializer};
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

    fn stamp(&self, search: &Search, finished: bool) -> Option<Stamp> {
        let (
            Search {
                family,
                query,
                filter,
                ..
            },
            shard,
        ) = (search, self.shard?);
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
            ("count", json!(self.count)),
        ];
        Some(Stamp::new(
            "enumerate",
            (shard.index(), shard.of()),
            finished,
            job,
        ))
    }
}

/// The shapes of one size, or their number, in each case that the assumptions leave open.
pub struct Enumeration {
    family: Family,
    stamp: Option<Stamp>,
    counts: Vec<Case<u64>>,
    /// For each case, the rank, size and lines of each chunk, unless only the number was asked for.
    chunks: Option<Vec<Vec<(u64, u64, String)>>>,
}

impl Family {
    /// Lists or counts the shapes of one size, on all threads.
    ///
    /// For a listing too long to hold, use [`shapes`](Self::shapes) or [`enumerate_to`](Self::enumerate_to).
    pub fn enumerate(&self, options: &EnumerateOptions, control: &Control) -> Result<Enumeration> {
        let past = || {
            Error::new(format!(
                "at most {MAX_HELD} shapes can be held at once; count them, or take them one at a time"
            ))
        };
        self.held(options, control, (MAX_HELD, past))
    }

    fn held(
        &self,
        options: &EnumerateOptions,
        control: &Control,
        (most, past): (u64, fn() -> Error),
    ) -> Result<Enumeration> {
        let (regime, search) = (self.regime()?, options.search(self)?);
        let explained = |error| explain(error, self.inner());
        let (mut counts, mut chunks, mut total) = (Vec::new(), Vec::new(), 0);
        if options.count {
            counts = search.count(regime, control).map_err(explained)?;
        } else {
            for (when, case) in search.cases(regime, control).map_err(explained)? {
                let mut own = Vec::new();
                let count = search.list(&case, control, &mut |chunk| {
                    total += chunk.count;
                    own.push((chunk.rank, chunk.count, chunk.lines.to_owned()));
                    if total > most {
                        Err(io::ErrorKind::OutOfMemory.into())
                    } else {
                        Ok(())
                    }
                });
                counts.push((
                    when,
                    count.map_err(|error| {
                        if total > most {
                            past()
                        } else {
                            explained(error)
                        }
                    })?,
                ));
                chunks.push(own);
            }
        }
        let (stamp, chunks) = (
            options.stamp(&search, true),
            (!options.count).then_some(chunks),
        );
        Ok(Enumeration {
            family: self.clone(),
            stamp,
            counts,
            chunks,
        })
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
        let (regime, search, symbols) = (
            self.regime()?,
            options.search(self)?,
            self.inner().symbols(),
        );
        let listing: &mut dyn Listing = match format {
            Format::Text if !options.count => &mut TextListing(symbols, out),
            Format::Json if !options.count => {
                &mut JsonListing::new(symbols, out, options.shard.is_some())
            }
            _ => {
                return match self.held(options, control, (MAX_DRAWN, too_many_to_draw)) {
                    Err(error) if error.kind() == ErrorKind::Stopped && format == Format::Json => {
                        let mut json = json!({ "incomplete": error.message() });
                        if let Some(stamp) = options.stamp(&search, false) {
                            json["shard"] = json!(stamp);
                        }
                        put(out, format_args!("{json:#}\n")).and(Err(error))
                    }
                    held => held?.write(format, width, out),
                };
            }
        };
        let explained = |error| explain(error, self.inner());
        let cases = search.cases(regime, control).map_err(explained)?;
        for (when, case) in &cases {
            listing.begin_case((cases.len() > 1).then_some(when))?;
            let listed = search.list(case, control, &mut |chunk| listing.chunk(chunk));
            match listed.map_err(explained) {
                Err(error) if error.kind() == ErrorKind::Stopped => {
                    listing.end_case()?;
                    listing.end(
                        Some(error.message()),
                        options.stamp(&search, false).as_ref(),
                    )?;
                    return Err(error);
                }
                listed => listed.and_then(|_| Ok(listing.end_case()?))?,
            }
        }
        Ok(listing.end(None, options.stamp(&search, true).as_ref())?)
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
        self.counts
            .iter()
            .map(|(_, count)| *count)
            .all_equal_value()
            .ok()
    }

    fn list(&self, listing: &mut dyn Listing) -> io::Result<()> {
        for ((when, _), chunks) in self.counts.iter().zip(self.chunks.iter().flatten()) {
            listing.begin_case((self.counts.len() > 1).then_some(when))?;
            for &(rank, count, ref lines) in chunks {
                listing.chunk(Chunk { rank, count, lines })?;
            }
            listing.end_case()?;
        }
        listing.end(None, self.stamp.as_ref())
    }
}

/// The JSON of a listing has one writer, so it is read back from that.
struct AsListed<'a>(&'a Enumeration);

impl Serialize for AsListed<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (Self(all), mut bytes) = (self, Vec::new());
        let symbols = all.family.inner().symbols();
        let json: Json = if all.chunks.is_some() {
            let listed = all.list(&mut JsonListing::new(
                symbols,
                &mut bytes,
                all.stamp.is_some(),
            ));
            listed
                .and_then(|()| Ok(serde_json::from_slice(&bytes)?))
                .map_err(serde::ser::Error::custom)?
        } else {
            let mut json = listing::counts_json(symbols, &all.counts);
            if let Some(stamp) = &all.stamp {
                json["shard"] = json!(stamp);
            }
            json
        };
        json.serialize(serializer)
    }
}

impl Described for Enumeration {
    fn json(&self) -> impl Serialize {
        AsListed(self)
    }

    fn document(&self, _: Format) -> Result<Document> {
        let family = self.family.inner();
        let Some(chunks) = &self.chunks else {
            return Ok(listing::counts_document(family.symbols(), &self.counts));
        };
        if self.counts.iter().map(|(_, count)| count).sum::<u64>() > MAX_DRAWN {
            return Err(too_many_to_draw());
        }
        let mut cases = Vec::new();
        for ((when, _), chunks) in self.counts.iter().zip(chunks) {
            let lines = chunks.iter().flat_map(|(_, _, lines)| lines.lines());
            let shapes = lines.map(|line| NamedShape::parse(line, family.model()));
            cases.push((when.clone(), shapes.try_collect().map_err(Error::new)?));
        }
        Ok(listing::document(family, &cases))
    }

    fn write_own(
        &self,
        format: Format,
        _: Option<&Width>,
        out: &mut dyn Write,
    ) -> Option<Result<()>> {
        let (symbols, mut bytes) = (self.family.inner().symbols(), Vec::new());
        (format == Format::Text).then(|| match self.chunks {
            None => put(out, listing::counts_text(symbols, &self.counts)),
            Some(_) => Ok(self
                .list(&mut TextListing(symbols, &mut bytes))
                .and_then(|()| out.write_all(&bytes))?),
        })
    }
}

serialize_as_json!(Enumeration);

pub(super) fn explain(error: SearchError, family: &crate::family::Family) -> Error {
    if let Some(open) = error.open() {
        let comparison = family
            .symbols()
            .constraint_formula(&Constraint::positive(open.clone()));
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
