//! The `merge` job.

use super::answer::{Described, put, serialize_as_json};
use super::{Error, Format, Result, Status, Tests, Verdict, Width};
use crate::analysis::conditions::{merge_checks, merge_surveys};
use crate::analysis::run::{Stamp, complete_set};
use crate::render::jobs::shape::listing;
use crate::render::{Document, Table};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use std::io::Write;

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

    fn document(&self, format: Format) -> Result<Document> {
        self.summary.document(format)
    }

    fn write_own(
        &self,
        format: Format,
        _: Option<&Width>,
        out: &mut dyn Write,
    ) -> Option<Result<()>> {
        let (Format::Text, Summary::Shapes { count, shapes }) = (format, &self.summary) else {
            return None;
        };
        Some(match shapes {
            Some(shapes) => shapes
                .iter()
                .try_for_each(|shape| put(out, format_args!("{shape}\n"))),
            None => put(out, format_args!("{count}\n")),
        })
    }

    fn ending(&self) -> Status {
        self.summary.status()
    }
}

serialize_as_json!(Merged);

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
        let name = if earlier == 0 {
            name.to_string()
        } else {
            format!("result {} of {name}", earlier + 1)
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

impl Summary {
    fn status(&self) -> Status {
        match self {
            Self::Lemmas(tests) => tests.ending(),
            Self::Conditions { verdict, .. } => Status::from(*verdict),
            Self::Shapes { .. } => Status::Done,
        }
    }

    fn document(&self, format: Format) -> Result<Document> {
        let mut document = Document::new();
        let (table, findings) = match self {
            Self::Shapes { count, shapes } => {
                document.verbatim(
                    shapes
                        .as_ref()
                        .map_or_else(|| count.to_string(), |shapes| shapes.join("\n")),
                );
                return Ok(document);
            }
            Self::Lemmas(tests) => return tests.document(format),
            Self::Conditions { conditions, .. } => {
                let mut table = Table::new(["condition", "verdict"]);
                for condition in conditions {
                    table.row([condition.name.clone(), condition.verdict.to_string()]);
                }
                (table, conditions)
            }
        };
        document.table(table);
        for finding in findings {
            if let Some(witness) = &finding.witness {
                document
                    .paragraph(format!("What refutes {}:", finding.name))
                    .verbatim(format!("{witness:#}"));
            }
        }
        Ok(document)
    }
}
