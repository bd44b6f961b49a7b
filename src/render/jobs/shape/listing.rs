//! The results of `enumerate`. A listing may be far larger than memory, so it is written as it comes.

use crate::family::Family;
use crate::kernel::arithmetic::Case;
use crate::number::Constraint;
use crate::render::{Document, Picture, Table, Text, json, text};
use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value as Json, json};
use std::io::{self, Write};

/// The bare count, or a line for each case.
pub(crate) fn counts(family: &Family, cases: &[Case<u64>]) -> Vec<Text> {
    let line = |(when, count): &Case<u64>| text![*count, " when ", family.when_text(when)];
    match cases {
        [(_, count)] => vec![text![*count]],
        _ => cases.iter().map(line).collect(),
    }
}

pub(crate) fn counts_json(family: &Family, cases: &[Case<u64>]) -> Json {
    json::cases(family.symbols(), cases, |count| json!({ "count": count }))
}

/// Each case has one shape on each line.
pub(crate) fn to_json(family: &Family, cases: &[Case<String>]) -> Json {
    json::cases(
        family.symbols(),
        cases,
        |lines| json!({ "shapes": lines.lines().collect_vec(), "count": lines.lines().count() }),
    )
}

/// A table of pictures for each case.
pub(crate) fn document(family: &Family, cases: &[Case<String>]) -> Document {
    let mut document = Document::new();
    document.cases(family.symbols(), cases, |lines| {
        let mut table = Table::new(["", "shape"]);
        for (line, number) in lines.lines().zip(1u64..) {
            table.row([text![number], Picture::of_notation(family.model(), line)]);
        }
        table.into()
    });
    document.legend(family.model());
    document
}

/// Writes a listing while it is being found.
///
/// As JSON it is that of [`to_json`], laid out as serde_json would. As text it has one shape on each
/// line, and all else is a comment, which the readers of shapes skip.
pub(crate) struct Listing<'a, W> {
    family: &'a Family,
    out: W,
    is_json: bool,
    has_cases: bool,
    /// The shapes of the present case so far, once one has begun.
    count: Option<u64>,
}

impl<'a, W: Write> Listing<'a, W> {
    pub(crate) fn new(family: &'a Family, out: W, is_json: bool, cases: usize) -> Self {
        Self {
            family,
            out,
            is_json,
            has_cases: cases > 1,
            count: None,
        }
    }

    /// What starts a line that has a key of a case.
    fn indent(&self) -> &'static str {
        if self.has_cases { "\n      " } else { "\n  " }
    }

    /// Ends any case before it.
    pub(crate) fn begin_case(&mut self, when: &[Constraint]) -> io::Result<()> {
        let (indent, family) = (self.indent(), self.family);
        let start = match (self.is_json, self.has_cases) {
            (false, false) => return Ok(()),
            (false, true) => return writeln!(self.out, "# when {}", family.when_text(when)),
            (true, false) => "{".to_owned(),
            (true, true) => {
                let before = self.end_of_case().unwrap_or("{\n  \"cases\": [".into());
                let comma = if self.count.is_some() { "," } else { "" };
                let when = field("when", &family.when_json(when), indent);
                format!("{before}{comma}\n    {{{when},")
            }
        };
        self.count = Some(0);
        write!(self.out, "{start}{indent}\"shapes\": [")
    }

    /// Adds one shape from each line.
    pub(crate) fn shapes(&mut self, lines: &str) -> io::Result<()> {
        let (indent, Some(count)) = (self.indent(), &mut self.count) else {
            return self.out.write_all(lines.as_bytes());
        };
        for line in lines.lines() {
            write!(self.out, "{}{indent}  ", if *count == 0 { "" } else { "," })?;
            serde_json::to_writer(&mut self.out, line)?;
            *count += 1;
        }
        Ok(())
    }

    fn end_of_case(&self) -> Option<String> {
        let (count, indent) = (self.count?, self.indent());
        let before = if count > 0 { indent } else { "" };
        let after = if self.has_cases { "\n    }" } else { "" };
        Some(format!("{before}],{indent}\"count\": {count}{after}"))
    }

    /// JSON ends with the keys of `notes`. Text shows only the key `incomplete`.
    pub(crate) fn end(mut self, notes: &Json) -> io::Result<()> {
        let Some(end) = self.end_of_case() else {
            let reason = notes["incomplete"].as_str();
            return reason.map_or(Ok(()), |own| writeln!(self.out, "# incomplete: {own}"));
        };
        write!(
            self.out,
            "{end}{}",
            if self.has_cases { "\n  ]" } else { "" }
        )?;
        for (key, value) in notes.as_object().into_iter().flatten() {
            write!(self.out, ",{}", field(key, value, "\n  "))?;
        }
        writeln!(self.out, "\n}}")
    }
}

fn field(key: &str, value: &Json, indent: &str) -> String {
    format!("\n\"{key}\": {value:#}").replace('\n', indent)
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
        for (rank, size) in part.chunks {
            chunks.push((rank, shapes.by_ref().take(size).collect_vec()));
        }
    }
    if !is_listing {
        return Ok(json!({ "count": count }));
    }
    chunks.sort_by_key(|chunk| chunk.0);
    let shapes = chunks.into_iter().flat_map(|chunk| chunk.1).collect_vec();
    if shapes.len() as u64 != count {
        return Err(damaged());
    }
    Ok(json!({ "shapes": shapes, "count": count }))
}
