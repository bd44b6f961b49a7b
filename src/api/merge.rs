//! The `merge` job.

use super::answer::{Described, Page};
use super::{Error, Format, Result, Status, Tests, Verdict};
use crate::analysis::conditions::{merge_checks, merge_surveys};
use crate::analysis::run::{Stamp, complete_set};
use crate::render::jobs::shape::listing;
use crate::render::{Document, Table};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

/// A result with its stamp, under the name that messages give it.
type Shard = (String, Stamp, Json);

/// The result of a whole job, from its shards. Its JSON is that of the unsharded run.
pub struct Merged {
    json: Json,
    summary: Summary,
}

/// Combines the JSON of all the shards of a job. Each text comes after its name, and may hold several.
pub fn merge(texts: &[(impl AsRef<str>, impl AsRef<str>)]) -> Result<Merged> {
    let shards = texts
        .iter()
        .map(|(name, text)| read(name.as_ref(), text.as_ref()));
    let (command, parts) = complete_set(shards.flatten_ok().try_collect()?).map_err(Error::new)?;
    let damaged = |error| Error::new(format!("these shards of `{command}` are damaged: {error}"));
    let merged = match command.as_str() {
        "enumerate" => listing::merge(parts),
        "test" => {
            let tests = Tests::merge(parts)?;
            return Ok(Merged {
                json: serde_json::to_value(&tests).map_err(damaged)?,
                summary: Summary::Lemmas(tests),
            });
        }
        "check" => merge_checks(parts),
        "matrices" => merge_surveys(parts),
        _ => return Err(Error::new(format!("`{command}` has no shards"))),
    };
    let json = merged.map_err(damaged)?;
    let summary = Summary::deserialize(&json).map_err(damaged)?;
    Ok(Merged { json, summary })
}

impl Described for Merged {
    fn json(&self) -> impl Serialize {
        &self.json
    }

    fn write_to(&self, page: Page) -> Result<()> {
        match &self.summary {
            Summary::Lemmas(tests) => tests.write_to(page),
            Summary::Conditions { conditions, .. } => page.show(&document(conditions)),
            Summary::Shapes { count, shapes } => {
                let count = [count.to_string()];
                let lines = shapes.as_deref().unwrap_or(&count);
                match page.format {
                    Format::Text => Ok(lines
                        .iter()
                        .try_for_each(|own| writeln!(page.out, "{own}"))?),
                    _ => page.show(Document::new().verbatim(lines.join("\n"))),
                }
            }
        }
    }

    fn ending(&self) -> Status {
        match &self.summary {
            Summary::Lemmas(tests) => tests.ending(),
            Summary::Conditions { verdict, .. } => Status::from(*verdict),
            Summary::Shapes { .. } => Status::Done,
        }
    }
}

/// The results in one file, which may hold several in a row.
fn read(name: &str, text: &str) -> Result<Vec<Shard>> {
    let not_a_shard = |why: String| {
        Error::new(format!("{name} is not the result of a shard: {why}"))
            .with_hint("run each shard to its end, with --shard I/K --format json")
    };
    let mut shards = Vec::new();
    // Files that were joined keep their byte order marks, at the start of a line.
    let files = text
        .split("\n\u{feff}")
        .map(serde_json::Deserializer::from_str);
    let results = files.flat_map(|file| file.into_iter::<serde_json::Map<_, _>>());
    for (earlier, result) in results.enumerate() {
        let mut result = result.map_err(|error| not_a_shard(error.to_string()))?;
        let stamp = result
            .shift_remove("shard")
            .ok_or_else(|| not_a_shard("it has no key `shard`".to_owned()))?;
        let stamp = Stamp::deserialize(stamp).map_err(|error| not_a_shard(error.to_string()))?;
        let name = match earlier {
            0 => name.to_owned(),
            _ => format!("result {} of {name}", earlier + 1),
        };
        shards.push((name, stamp, result.into()));
    }
    if shards.is_empty() {
        return Err(not_a_shard("it is empty".to_owned()));
    }
    Ok(shards)
}

/// What the exit status and the formats other than JSON take from a merged result.
#[derive(Deserialize)]
#[serde(untagged)]
enum Summary {
    #[serde(skip)]
    Lemmas(Tests),
    Conditions {
        verdict: Verdict,
        conditions: Vec<Finding>,
    },
    Shapes {
        count: u64,
        shapes: Option<Vec<String>>,
    },
}

#[derive(Deserialize)]
struct Finding {
    name: String,
    verdict: Verdict,
    witness: Option<Json>,
}

fn document(conditions: &[Finding]) -> Document {
    let (mut table, mut witnesses) = (Table::new(["condition", "verdict"]), Document::new());
    for own in conditions {
        table.row([own.name.clone(), own.verdict.to_string()]);
        if let Some(witness) = &own.witness {
            witnesses.paragraph(format!("What refutes {}:", own.name));
            witnesses.verbatim(format!("{witness:#}"));
        }
    }
    std::mem::take(Document::from(table).append(witnesses))
}
