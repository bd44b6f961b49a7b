//! The `test` job.

mod certificate;

pub use certificate::LemmaVerification;

use super::answer::{Described, Page};
use super::{Control, Error, Family, Format, Overrides, Result, Shard, Status, Stopped, Verdict};
use crate::analysis::lemma::{self, Cut, Outcome, Share};
use crate::analysis::run::Stamp;
use crate::family::{Inputs, LemmaFile};
use crate::language::Source;
use crate::reader::lemma::{LemmaError, Written};
use crate::render::jobs::test::{Tested, document, paper, proofs, to_json};
use crate::search::arithmetic::Regime;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

/// What [`Lemmas::test_with`] is asked.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct TestOptions {
    /// Test only the lemmas whose name or source holds this text
    #[cfg_attr(feature = "cli", arg(long, value_name = "TEXT"))]
    pub only: Option<String>,

    /// Search up to this many vertices in each shape, whatever the lemmas say
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub max_vertices: Option<u8>,

    /// Search up to this sum of labels in each shape, whatever the lemmas say
    #[cfg_attr(feature = "cli", arg(long, value_name = "L"))]
    pub max_labels: Option<u16>,

    /// Explain every lemma, even when there are several files
    #[cfg_attr(feature = "cli", arg(long))]
    pub details: bool,

    /// Write out in full the statement that is proved of each lemma
    #[cfg_attr(feature = "cli", arg(long))]
    pub proof: bool,

    /// Do part I of K of the search, and print JSON for `merge`
    #[cfg_attr(feature = "cli", arg(long, value_name = "I/K"))]
    pub shard: Option<Shard>,
}

impl TestOptions {
    fn only(text: Option<&str>) -> Self {
        Self {
            only: text.map(str::to_owned),
            ..Self::default()
        }
    }
}

/// One or more lemma files.
#[derive(Clone, Debug)]
pub struct Lemmas(Vec<LemmaFile>);

/// How each of some lemmas stands.
pub struct Tests {
    files: Vec<LemmaFile>,
    options: TestOptions,
    /// For the lemmas of each file in turn.
    outcomes: Vec<Outcome>,
}

/// A test of some lemmas, which may be under way.
pub struct TestRun {
    files: Vec<LemmaFile>,
    options: TestOptions,
    /// How each lemma stands, and whether the work on it is done.
    so_far: Mutex<Vec<(Outcome, bool)>>,
}

impl TestRun {
    /// Does the work. If it is stopped, it reports what it finished.
    pub fn run(&self, control: &Control) -> Result<Tests> {
        let outcomes = each_lemma(&self.files, |number, written, regime| {
            let note = |outcome: &Outcome, is_done| {
                let mut all = self.so_far.lock().unwrap_or_else(PoisonError::into_inner);
                all[number] = (outcome.clone(), is_done);
            };
            // The lemmas that one shard searches alone go to each in turn.
            let shard = self.options.shard.unwrap_or_default();
            let shard = shard.rotated(number as u64);
            let outcome = lemma::test(written, regime, shard, control, &|own| note(own, false));
            let outcome = outcome.map_err(|error| internal(written, &error))?;
            note(&outcome, true);
            Ok(outcome)
        })?;
        Ok(self.with(outcomes))
    }

    /// What has been found by now, with the rest marked as stopped for this reason. It does not wait
    /// for [`run`](Self::run), which may be slow to stop.
    pub fn so_far(&self, reason: Stopped) -> Tests {
        let all = self.so_far.lock().unwrap_or_else(PoisonError::into_inner);
        let outcomes = all.iter().cloned().map(|(mut outcome, is_done)| {
            if !is_done {
                outcome.cut = Some(reason.into());
            }
            outcome
        });
        self.with(outcomes.collect())
    }

    fn with(&self, outcomes: Vec<Outcome>) -> Tests {
        Tests {
            files: self.files.clone(),
            options: self.options.clone(),
            outcomes,
        }
    }
}

impl Lemmas {
    /// Reads the text of a lemma file.
    pub fn parse(text: &str) -> Result<Self> {
        Self::parse_with("lemmas", text, &Overrides::default())
    }

    /// Reads the text of a lemma file, which errors call `name`, with changes.
    pub fn parse_with(name: &str, text: &str, overrides: &Overrides) -> Result<Self> {
        Ok(Self(vec![LemmaFile::parse(name, text, overrides)?]))
    }

    /// Reads the text of a lemma file as statements about `family`, whatever family it names.
    pub fn parse_for(family: &Family, name: &str, text: &str) -> Result<Self> {
        let file = LemmaFile::parse_for(family.inner(), name, text)?;
        Ok(Self(vec![file]))
    }

    /// Reads a lemma file, a folder of them, or a built-in file such as `counting`.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::load_with(&[path], None, &Overrides::default())
    }

    /// Reads files and folders, or the built-in rules if there are none. `family` is as `--family`.
    pub fn load_with(
        paths: &[impl AsRef<Path>],
        family: Option<&str>,
        overrides: &Overrides,
    ) -> Result<Self> {
        Ok(Self(LemmaFile::load_all(paths, family, overrides)?))
    }

    /// As [`load_with`](Self::load_with), for a family that is already read.
    pub fn load_for(
        family: &Family,
        paths: &[impl AsRef<Path>],
        overrides: &Overrides,
    ) -> Result<Self> {
        let source = Source::new(family.inner().source().name(), family.text());
        let overrides = family.overrides_and(overrides);
        Ok(Self(LemmaFile::load_for(paths, Some(source), &overrides)?))
    }

    /// The names and texts of the built-in lemma files.
    pub fn built_in() -> Vec<(&'static str, &'static str)> {
        crate::family::built_in_rules()
    }

    /// The paths or names of all that was read, families included.
    pub fn sources(&self) -> impl Iterator<Item = &str> {
        self.0
            .iter()
            .flat_map(|file| [file.name(), file.family.source().name()])
    }

    /// Tests each lemma on all small shapes, and tries to prove it.
    pub fn test(&self) -> Result<Tests> {
        self.test_with(&TestOptions::default(), &Control::default())
    }

    /// As [`test`](Self::test), with options. If it is stopped, it reports what it finished.
    pub fn test_with(&self, options: &TestOptions, control: &Control) -> Result<Tests> {
        self.prepare(options)?.run(control)
    }

    /// The work of [`test_with`](Self::test_with), as a value that another thread can ask for its results so far.
    pub fn prepare(&self, options: &TestOptions) -> Result<TestRun> {
        let files = self.chosen(options)?;
        let lemmas = files.iter().flat_map(|file| &file.lemmas);
        Ok(TestRun {
            so_far: Mutex::new(lemmas.map(|_| (Outcome::default(), false)).collect()),
            files,
            options: options.clone(),
        })
    }

    /// The files, with only the lemmas asked for, under the bounds asked for.
    fn chosen(&self, options: &TestOptions) -> Result<Vec<LemmaFile>> {
        let mut files = self.0.clone();
        let wanted = options.only.as_deref().unwrap_or_default().to_lowercase();
        for file in &mut files {
            file.lemmas.retain(|lemma| {
                let mut texts = lemma.source.iter().chain([&lemma.name]);
                texts.any(|text| text.to_lowercase().contains(&wanted))
            });
            for lemma in &mut file.lemmas {
                lemma.max_vertices = options.max_vertices.map(usize::from).or(lemma.max_vertices);
                lemma.max_labels = options.max_labels.map(usize::from).or(lemma.max_labels);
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
}

/// Does some work on each lemma of some files, which are numbered from 0.
fn each_lemma<T>(
    files: &[LemmaFile],
    mut work: impl FnMut(usize, Written, &Regime) -> Result<T>,
) -> Result<Vec<T>> {
    let regimes = files.iter().map(|file| super::family::regime(&file.family));
    let regimes: Vec<_> = regimes.try_collect()?;
    let mut results = Vec::new();
    for (LemmaFile { family, lemmas, .. }, regime) in files.iter().zip(&regimes) {
        for lemma in lemmas {
            results.push(work(results.len(), Written { family, lemma }, regime)?);
        }
    }
    Ok(results)
}

fn internal(written: Written, error: &LemmaError) -> Error {
    Error::new(format!("internal error on `{}`: {error}", written.lemma.name))
        .with_hint("this is a fault of shapeproof, and says nothing about the lemma; please report it, with the file")
}

/// What a shard holds for `merge`, which reads nothing else of it.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ForMerge {
    inputs: Vec<Inputs>,
    only: Option<String>,
    lemmas: Vec<Share>,
}

fn was_stopped(outcome: &Outcome) -> bool {
    matches!(outcome.cut, Some(Cut::Stopped(_)))
}

impl Tests {
    /// The result of a whole run, from the JSON of all its shards.
    pub(super) fn merge(shards: Vec<Json>) -> Result<Self> {
        let damaged = |why: &dyn std::fmt::Display| {
            Error::new(format!("these shards of `test` are damaged: {why}"))
        };
        let shards = shards
            .iter()
            .map(|shard| ForMerge::deserialize(&shard["for_merge"]));
        let shards: Vec<_> = shards.try_collect().map_err(|error| damaged(&error))?;
        let options = |shard: &ForMerge| TestOptions::only(shard.only.as_deref());
        let read = |shard: &ForMerge| {
            Lemmas(shard.inputs.iter().map(Inputs::read).try_collect()?).chosen(&options(shard))
        };
        let identity = |files: &[LemmaFile]| files.iter().map(LemmaFile::identity).collect_vec();
        let (first, files) = (&shards[0], read(&shards[0])?);
        for shard in &shards {
            let is_same =
                shard.inputs == first.inputs || identity(&read(shard)?) == identity(&files);
            if !is_same
                || shard.only != first.only
                || shard.lemmas.len() != files.iter().map(|file| file.lemmas.len()).sum::<usize>()
            {
                return Err(damaged(&"they have different lemmas"));
            }
        }
        let outcomes = each_lemma(&files, |number, written, regime| {
            let shares = shards.iter().map(|own| &own.lemmas[number]).collect_vec();
            lemma::merge(&shares, written, regime).map_err(|error| match error {
                LemmaError::Mismatch(_) => internal(written, &error),
                _ => damaged(&format!(
                    "their evidence on `{}` is rejected: {error}",
                    written.lemma.name
                )),
            })
        })?;
        Ok(Self {
            files,
            options: options(first),
            outcomes,
        })
    }

    /// The name of each lemma, with its verdict.
    pub fn verdicts(&self) -> Vec<(&str, Verdict)> {
        let lemmas = self.files.iter().flat_map(|file| &file.lemmas);
        let verdicts = self.outcomes.iter().map(Outcome::verdict);
        lemmas.map(|lemma| &lemma.name[..]).zip(verdicts).collect()
    }

    fn tested(&self) -> Vec<Tested<'_>> {
        let (mut tested, mut outcomes) = (Vec::new(), self.outcomes.iter());
        for file @ LemmaFile { family, lemmas, .. } in &self.files {
            tested.extend(
                lemmas
                    .iter()
                    .zip(&mut outcomes)
                    .map(|(lemma, outcome)| Tested {
                        file,
                        written: Written { family, lemma },
                        outcome,
                    }),
            );
        }
        tested
    }
}

impl Described for Tests {
    fn json(&self) -> impl Serialize {
        let options = &self.options;
        let mut json = to_json(&self.tested());
        if let Some(shard) = options.shard {
            let job = json!({
                "lemma files": self.files.iter().map(LemmaFile::identity).collect_vec(),
                "choice of lemmas": options.only,
                "bounds": (options.max_vertices, options.max_labels),
            });
            let finished = !self.outcomes.iter().any(was_stopped);
            json["for_merge"] = json!(ForMerge {
                inputs: self.files.iter().map(LemmaFile::inputs).collect(),
                only: options.only.clone(),
                lemmas: self.outcomes.iter().map(Share::from).collect(),
            });
            json["shard"] = json!(Stamp::new("test", shard, finished, job));
        }
        json
    }

    fn write_to(&self, page: Page) -> Result<()> {
        let tested = self.tested();
        if page.format == Format::Latex {
            return page.show(&paper(&tested));
        }
        let mut document = document(&tested, self.options.details || self.files.len() == 1);
        if self.options.proof {
            document.append(proofs(&tested));
        }
        page.show(&document)
    }

    /// A shard has seen too little to fail, and so has a search that was stopped while it was open.
    fn ending(&self) -> Status {
        let has_failed = |lemma: &Tested| {
            let is_open = !matches!(lemma.outcome.verdict(), Verdict::Proved | Verdict::Refuted);
            !(lemma.is_as_expected() || is_open && was_stopped(lemma.outcome))
        };
        if self.options.shard.is_none() && self.tested().iter().any(has_failed) {
            return Status::Failed;
        }
        Status::Open.unless(!self.outcomes.iter().any(was_stopped))
    }
}
