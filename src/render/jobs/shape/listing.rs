//! The results of `enumerate`. A listing may be far larger than memory, so it is written as it comes.

use crate::analysis::enumerate::Chunk;
use crate::analysis::run::Stamp;
use crate::family::Family;
use crate::kernel::arithmetic::Case;
use crate::number::{Constraint, Symbols};
use crate::render::{Document, Picture, Table, Text, json, text};
use crate::shape::NamedShape;
use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value as Json, json};
use std::io::{self, Write};

fn condition(symbols: &Symbols, when: &[Constraint]) -> String {
    when.iter()
        .map(|c| symbols.constraint_formula(c))
        .join(" and ")
}

/// The bare count, or a line for each case.
pub(crate) fn counts_text(symbols: &Symbols, cases: &[Case<u64>]) -> String {
    match cases {
        [(_, count)] => format!("{count}\n"),
        _ => cases
            .iter()
            .map(|(when, count)| format!("{count} when {}\n", condition(symbols, when)))
            .collect(),
    }
}

pub(crate) fn counts_json(symbols: &Symbols, cases: &[Case<u64>]) -> Json {
    json::cases(
        symbols,
        cases
            .iter()
            .map(|(when, count)| (&when[..], json!({ "count": count }))),
    )
}

pub(crate) fn counts_document(symbols: &Symbols, cases: &[Case<u64>]) -> Document {
    let mut document = Document::new();
    if let [(_, count)] = cases {
        document.paragraph(text![*count]);
    } else {
        document.list(
            cases
                .iter()
                .map(|(when, count)| text![*count, " when ", Text::conjunction(symbols, when)]),
        );
    }
    document
}

/// A table of pictures for each case.
pub(crate) fn document(family: &Family, cases: &[Case<Vec<NamedShape>>]) -> Document {
    let mut document = Document::new();
    document.cases(family.symbols(), cases, |shapes| {
        let mut table = Table::new(["", "shape"]);
        for (shape, number) in shapes.iter().zip(1u64..) {
            table.row([text![number], Picture::named(family.model(), shape).into()]);
        }
        let mut body = Document::new();
        body.table(table);
        body
    });
    document.legend(family.model());
    document
}

/// A way to write a listing while it is being found.
pub(crate) trait Listing: Send {
    /// `when` is given if there are several cases.
    fn begin_case(&mut self, when: Option<&[Constraint]>) -> io::Result<()>;

    fn chunk(&mut self, chunk: Chunk) -> io::Result<()>;

    fn end_case(&mut self) -> io::Result<()>;

    /// `stopped` says why the listing is incomplete, if it is.
    fn end(&mut self, stopped: Option<&str>, stamp: Option<&Stamp>) -> io::Result<()>;
}

/// One shape on each line. All else is a comment, which the readers of shapes skip.
pub(crate) struct TextListing<'a, W>(pub &'a Symbols, pub W);

impl<W: Write + Send> Listing for TextListing<'_, W> {
    fn begin_case(&mut self, when: Option<&[Constraint]>) -> io::Result<()> {
        when.map_or(Ok(()), |when| {
            writeln!(self.1, "# when {}", condition(self.0, when))
        })
    }

    fn chunk(&mut self, chunk: Chunk) -> io::Result<()> {
        self.1.write_all(chunk.lines.as_bytes())
    }

    fn end_case(&mut self) -> io::Result<()> {
        Ok(())
    }

    fn end(&mut self, stopped: Option<&str>, _: Option<&Stamp>) -> io::Result<()> {
        stopped.map_or(Ok(()), |reason| writeln!(self.1, "# incomplete: {reason}"))
    }
}

/// `{"shapes": [...], "count": N}`, or `{"cases": [...]}` of these, laid out as serde_json would.
pub(crate) struct JsonListing<'a, W> {
    symbols: &'a Symbols,
    out: W,
    /// The indentation of the present case's keys.
    indent: &'static str,
    count: u64,
    /// For a shard, the rank and size of each chunk, by which shards are merged.
    chunks: Option<Vec<(u64, u64)>>,
}

const TOP: &str = "  ";
const IN_CASE: &str = "      ";

impl<'a, W: Write> JsonListing<'a, W> {
    pub(crate) fn new(symbols: &'a Symbols, out: W, is_shard: bool) -> Self {
        Self {
            symbols,
            out,
            indent: "",
            count: 0,
            chunks: is_shard.then(Vec::new),
        }
    }

    fn field(&mut self, key: &str, value: &Json) -> io::Result<()> {
        let line = format!("\n\"{key}\": {value:#}");
        self.out
            .write_all(line.replace('\n', &format!("\n{}", self.indent)).as_bytes())
    }
}

impl<W: Write + Send> Listing for JsonListing<'_, W> {
    fn begin_case(&mut self, when: Option<&[Constraint]>) -> io::Result<()> {
        let is_first = self.indent.is_empty();
        self.count = 0;
        if let Some(when) = when {
            write!(
                self.out,
                "{}\n    {{",
                if is_first { "{\n  \"cases\": [" } else { "," }
            )?;
            self.indent = IN_CASE;
            self.field("when", &json::when(self.symbols, when))?;
            write!(self.out, ",")?;
        } else {
            self.indent = TOP;
            write!(self.out, "{{")?;
        }
        write!(self.out, "\n{}\"shapes\": [", self.indent)
    }

    fn chunk(&mut self, chunk: Chunk) -> io::Result<()> {
        if let Some(chunks) = self.chunks.as_mut().filter(|_| chunk.count > 0) {
            chunks.push((chunk.rank, chunk.count));
        }
        for line in chunk.lines.lines() {
            write!(
                self.out,
                "{}\n{}  ",
                if self.count == 0 { "" } else { "," },
                self.indent
            )?;
            serde_json::to_writer(&mut self.out, line)?;
            self.count += 1;
        }
        Ok(())
    }

    fn end_case(&mut self) -> io::Result<()> {
        if self.count > 0 {
            write!(self.out, "\n{}", self.indent)?;
        }
        write!(self.out, "],")?;
        self.field("count", &self.count.into())?;
        if self.indent == IN_CASE {
            write!(self.out, "\n    }}")
        } else {
            Ok(())
        }
    }

    fn end(&mut self, stopped: Option<&str>, stamp: Option<&Stamp>) -> io::Result<()> {
        if std::mem::replace(&mut self.indent, TOP) == IN_CASE {
            write!(self.out, "\n  ]")?;
        }
        let extras = [
            ("incomplete", stopped.map(Json::from)),
            ("chunks", self.chunks.take().map(|chunks| json!(chunks))),
            ("shard", stamp.map(|stamp| json!(stamp))),
        ];
        for (key, value) in extras {
            if let Some(value) = value {
                write!(self.out, ",")?;
                self.field(key, &value)?;
            }
        }
        writeln!(self.out, "\n}}")
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Part {
    count: u64,
    shapes: Option<Vec<String>>,
    #[serde(default)]
    chunks: Vec<(u64, usize)>,
}

/// The result of the whole job, from those of all its shards.
pub(crate) fn merge(parts: Vec<Json>) -> Result<Json, serde_json::Error> {
    let damaged = || serde::de::Error::custom("a shard's shapes do not match its counts");
    let (mut count, mut chunks, mut is_listing) = (0u64, Vec::new(), false);
    for part in parts {
        let part: Part = serde_json::from_value(part)?;
        count = count.checked_add(part.count).ok_or_else(damaged)?;
        is_listing |= part.shapes.is_some();
        let mut shapes = part.shapes.into_iter().flatten();
        chunks.extend(
            part.chunks
                .iter()
                .map(|&(rank, size)| (rank, shapes.by_ref().take(size).collect_vec())),
        );
    }
    if !is_listing {
        return Ok(json!({ "count": count }));
    }
    let shapes = chunks
        .into_iter()
        .sorted_by_key(|chunk| chunk.0)
        .flat_map(|chunk| chunk.1)
        .collect_vec();
    if shapes.len() as u64 != count {
        return Err(damaged());
    }
    Ok(json!({ "shapes": shapes, "count": count }))
}
