//! `shapeproof test`.

use crate::analysis::lemma::{self, Cut};
use crate::analysis::run::Stamp;
use crate::cli::options::{FamilyOption, FormatOption};
use crate::cli::{Error, Output, Status, load};
use crate::family::LemmaFile;
use crate::kernel::Verdict;
use crate::kernel::lemma::Statement;
use crate::render::jobs::test::{Tested, document, to_json};
use crate::shape::Shard;
use itertools::Itertools;
use serde_json::json;
use std::path::PathBuf;

/// Test lemmas on all small shapes, and try to prove them
#[derive(clap::Args)]
#[command(after_help = "Example:\n  shapeproof test lemmas.toml")]
pub struct Args {
    /// Lemma files, or folders of them [default: the built-in rules]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// Test only the lemmas whose name or source holds this text
    #[arg(long, value_name = "TEXT")]
    only: Option<String>,

    /// Search up to this many vertices in each shape, whatever the lemmas say
    #[arg(long, value_name = "N")]
    max_vertices: Option<u8>,

    /// Search up to this sum of labels in each shape, whatever the lemmas say
    #[arg(long, value_name = "L")]
    max_labels: Option<u16>,

    /// Explain every lemma, even when there are several files
    #[arg(long)]
    details: bool,

    /// Do part I of K of the search, and print JSON for `merge`
    #[arg(long, value_name = "I/K")]
    shard: Option<Shard>,

    #[command(flatten)]
    family: FamilyOption,

    #[command(flatten)]
    format: FormatOption,
}

pub fn run(args: Args, out: &mut Output) -> Result<Status, Error> {
    let files = files(&args)?;
    let regimes: Vec<_> = files
        .iter()
        .map(|file| load::regime(&file.family))
        .try_collect()?;
    for file in &files {
        out.spare(file.name())?;
        out.spare(file.family.source().name())?;
    }
    let control = &out.control();
    let mut tested = Vec::new();
    for (file, regime) in files.iter().zip(&regimes) {
        for lemma in &file.lemmas {
            let statement = Statement {
                family: &file.family,
                lemma,
            };
            // The lemmas that one shard searches alone go to each in turn.
            let shard = args.shard.unwrap_or_default().rotated(tested.len() as u64);
            tested.push(Tested {
                file,
                statement,
                outcome: lemma::test(statement, regime, shard, control),
            });
        }
    }
    if let Some(shard) = args.shard {
        return report_shard(&args, shard, &files, &tested, out);
    }
    out.report(
        &args.format,
        || to_json(&tested, false),
        || document(&tested, args.details || files.len() == 1),
    )?;
    // A lemma whose search was stopped has not failed for that.
    let has_failed = |lemma: &Tested| {
        let is_open = !matches!(lemma.outcome.verdict(), Verdict::Proved | Verdict::Refuted);
        let was_stopped = matches!(lemma.outcome.cut, Some(Cut::Stopped(_)));
        !(lemma.is_as_expected() || is_open && was_stopped)
    };
    Ok(match tested.iter().any(has_failed) {
        true => Status::Failed,
        false => Status::Done,
    })
}

/// The files, with only the lemmas asked for, under the bounds asked for.
fn files(args: &Args) -> Result<Vec<LemmaFile>, Error> {
    let mut files = LemmaFile::load_all(
        &args.paths,
        args.family.family.as_deref(),
        &args.family.changes.overrides(),
    )?;
    let wanted = args.only.as_deref().unwrap_or_default().to_lowercase();
    for file in &mut files {
        file.lemmas.retain(|lemma| {
            lemma
                .source
                .iter()
                .chain([&lemma.name])
                .any(|text| text.to_lowercase().contains(&wanted))
        });
        for lemma in &mut file.lemmas {
            lemma.max_vertices = args.max_vertices.map(usize::from).or(lemma.max_vertices);
            lemma.max_labels = args.max_labels.map(usize::from).or(lemma.max_labels);
        }
    }
    files.retain(|file| !file.lemmas.is_empty());
    if files.is_empty() {
        return Err(Error::new(format!(
            "no lemma has `{wanted}` in its name or source"
        )));
    }
    Ok(files)
}

/// A shard has seen too little for a verdict, so its status only tells whether it finished.
fn report_shard(
    args: &Args,
    shard: Shard,
    files: &[LemmaFile],
    tested: &[Tested],
    out: &mut Output,
) -> Result<Status, Error> {
    let finished = !tested
        .iter()
        .any(|lemma| matches!(lemma.outcome.cut, Some(Cut::Stopped(_))));
    let job = [
        (
            "lemma files",
            files.iter().map(LemmaFile::identity).collect(),
        ),
        ("choice of lemmas", json!(args.only)),
        (
            "bounds",
            json!([args.max_vertices.map(u16::from), args.max_labels]),
        ),
    ];
    let mut result = to_json(tested, true);
    result["shard"] = json!(Stamp::new(
        "test",
        (shard.index(), shard.of()),
        finished,
        job
    ));
    out.print(&(serde_json::to_string_pretty(&result)? + "\n"))?;
    Ok(if finished { Status::Done } else { Status::Open })
}
