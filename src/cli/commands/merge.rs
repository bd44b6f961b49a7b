//! `shapeproof merge`.

use crate::analysis::run::{Stamp, complete_set};
use crate::cli::options::{Format, FormatOption};
use crate::cli::{Error, Output, Status};
use crate::family::{Expectation, read_file, read_text};
use crate::kernel::Verdict;
use crate::render::jobs::{check, matrix, shape::listing, test};
use crate::render::{Document, Table};
use serde::Deserialize;
use serde_json::Value as Json;
use std::io::IsTerminal;
use std::path::PathBuf;

/// The most bytes of all the shards together, which are held in memory.
const MAX_BYTES: u64 = 256 << 20;

/// Combine the results of shards
#[derive(clap::Args)]
#[command(after_help = "Example:\n  shapeproof merge shard-*.json")]
pub struct Args {
    /// The JSON results of all K runs with --shard I/K, in any order [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    #[command(flatten)]
    format: FormatOption,
}

/// A result with its stamp, under the name that messages give it.
type Shard = (String, Stamp, Json);

pub fn run(args: Args, out: &mut Output) -> Result<Status, Error> {
    args.files.iter().try_for_each(|file| out.spare(file))?;
    let (command, parts) = complete_set(read_all(&args.files)?)?;
    let damaged = |error| Error::new(format!("these shards of `{command}` are damaged: {error}"));
    let merged = match command.as_str() {
        "enumerate" => listing::merge(parts),
        "test" => test::merge(parts),
        "check" => check::merge(parts),
        "matrices" => matrix::merge(parts),
        _ => return Err(Error::new(format!("`{command}` has no shards"))),
    };
    let merged = merged.map_err(damaged)?;
    let summary = Summary::deserialize(&merged).map_err(damaged)?;
    match &summary {
        Summary::Shapes { count, shapes } if args.format.chosen(out) == Format::Text => {
            match shapes {
                Some(shapes) => shapes
                    .iter()
                    .try_for_each(|shape| out.print(&format!("{shape}\n")))?,
                None => out.print(&format!("{count}\n"))?,
            }
        }
        _ => out.report(&args.format, || &merged, || summary.document())?,
    }
    Ok(summary.status())
}

fn read_all(files: &[PathBuf]) -> Result<Vec<Shard>, Error> {
    let mut room = MAX_BYTES;
    if files.is_empty() {
        if std::io::stdin().is_terminal() {
            return Err(Error::new("no shards were given")
                .hint("name their files, as in `shapeproof merge shard-*.json`"));
        }
        return read(
            "standard input",
            &read_text("standard input", std::io::stdin(), MAX_BYTES)?,
            &mut room,
        );
    }
    let mut shards = Vec::new();
    for path in files {
        shards.extend(read(
            &path.display().to_string(),
            &read_file(path, MAX_BYTES)?,
            &mut room,
        )?);
    }
    Ok(shards)
}

/// The results in one file, which may hold several in a row.
fn read(name: &str, text: &str, room: &mut u64) -> Result<Vec<Shard>, Error> {
    *room = room.checked_sub(text.len() as u64).ok_or_else(|| {
        Error::new(format!(
            "the shards are larger than the limit of {} MiB",
            MAX_BYTES >> 20
        ))
        .hint("merge the results of --count, and keep so long a listing as text")
    })?;
    let not_a_shard = |why: String| {
        Error::new(format!("{name} is not the result of a shard: {why}"))
            .hint("run each shard to its end, with --shard I/K --format json")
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
    Lemmas {
        lemmas: Vec<Finding>,
    },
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
    #[serde(default)]
    expect: Expectation,
    #[serde(default)]
    instances: u64,
    #[serde(alias = "counterexample")]
    witness: Option<Json>,
}

impl Finding {
    fn is_as_expected(&self) -> bool {
        self.expect.is_met_by(self.verdict)
    }
}

impl Summary {
    fn status(&self) -> Status {
        match self {
            Self::Lemmas { lemmas } if !lemmas.iter().all(Finding::is_as_expected) => {
                Status::Failed
            }
            Self::Conditions { verdict, .. } => Status::from(*verdict),
            Self::Lemmas { .. } | Self::Shapes { .. } => Status::Done,
        }
    }

    fn document(&self) -> Document {
        let mut document = Document::new();
        let (table, findings) = match self {
            Self::Shapes { count, shapes } => {
                document.verbatim(
                    shapes
                        .as_ref()
                        .map_or_else(|| count.to_string(), |shapes| shapes.join("\n")),
                );
                return document;
            }
            Self::Lemmas { lemmas } => {
                let mut table = Table::new(["lemma", "verdict", "as expected", "instances"]);
                for lemma in lemmas {
                    let expected = if lemma.is_as_expected() { "yes" } else { "no" };
                    table.row([
                        lemma.name.clone(),
                        lemma.verdict.to_string(),
                        expected.to_owned(),
                        lemma.instances.to_string(),
                    ]);
                }
                (table, lemmas)
            }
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
        document
    }
}
