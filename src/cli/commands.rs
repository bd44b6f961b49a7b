//! The commands. Each reads its input, makes one call of the library, and shows the result.

use super::options::{
    DOCUMENT, InFamily, OfFamily, OfShapes, STANDARD_INPUT, formats, standard_input,
};
use super::{Cli, Output};
use crate::api::{
    BlocksOptions, CheckOptions, Conventions, DrawOptions, EnumerateOptions, Error, Family, Format,
    Lemmas, MatricesOptions, MomentsOptions, PatternsOptions, RegionOptions, ReportOptions, Result,
    ShapeOptions, Shard, Status, TableOptions, TestOptions, Tests, merge, read_file,
};
use clap::CommandFactory;
use std::path::PathBuf;

const MAX_CERTIFICATE_BYTES: u64 = 64 << 20;

/// The most bytes of all the shards together, which are held in memory.
const MAX_SHARD_BYTES: u64 = 256 << 20;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Prove or refute the sufficient conditions for a family
    #[command(args = formats(DOCUMENT), after_help = "Examples:
  shapeproof check tensor-pca
  shapeproof check my-family.toml --proof --certificate proof.json
  shapeproof check sparse-wigner --at \"k = n^(1/2)\" --at \"lambda = n^(1/4)\"")]
    Check {
        #[command(flatten)]
        job: OfFamily<CheckOptions>,

        /// Write the evidence for a proved or refuted verdict to this file, for `verify`
        #[arg(long, value_name = "FILE")]
        certificate: Option<PathBuf>,

        /// Write the arithmetic obligations to this file, as SMT-LIB
        #[arg(long, value_name = "FILE")]
        smtlib: Option<PathBuf>,
    },

    /// Recheck a certificate, with no search
    #[command(args = formats(DOCUMENT), after_help = "Example:
  shapeproof check tensor-pca --certificate proof.json
  shapeproof verify tensor-pca proof.json
  shapeproof test lemmas.toml --certificate lemmas.json
  shapeproof verify lemmas.toml lemmas.json")]
    Verify(InFamily<VerifyArguments>),

    /// Find all parameters for which the conditions hold
    #[command(args = formats(DOCUMENT), after_help = "Example:\n  shapeproof region sparse-pca")]
    Region(OfFamily<RegionOptions>),

    /// Analyse a family at one SoS degree, by Johnson blocks
    #[command(args = formats(DOCUMENT), after_help = "Example:\n  shapeproof blocks mpw --degree 4")]
    Blocks(OfFamily<BlocksOptions>),

    /// Print the exact coefficient matrices of a family, or decide conditions 1-3 on them
    #[command(args = formats(DOCUMENT), after_help = "Examples:
  shapeproof matrices communities --separator 2
  shapeproof matrices planted-clique --tau \"a b | a-b | a b\"
  shapeproof matrices fixed-size --decide")]
    Matrices(OfFamily<MatricesOptions>),

    /// Test lemmas on all small shapes, and try to prove them
    #[command(args = formats(DOCUMENT), after_help = "Example:\n  shapeproof test lemmas.toml")]
    Test(InFamily<TestArguments>),

    /// List the intersection patterns of three shapes
    #[command(args = formats(DOCUMENT))]
    #[command(after_help = "Example:\n  shapeproof patterns 'u | u-w |' '| |' 'u | u-w |'")]
    Patterns(InFamily<PatternsOptions>),

    /// Show the separators, parts and norm bound of a shape
    #[command(args = formats(DOCUMENT), after_help = "Example:\n  shapeproof shape 'u | u-w w-v | v'")]
    Shape {
        /// The shape, as 'LEFT | MIDDLE | RIGHT'; the quotes keep the bars from the shell
        shape: String,
        #[command(flatten)]
        job: InFamily<ShapeOptions>,
    },

    /// Expand a product of graph matrices exactly
    #[command(args = formats(DOCUMENT))]
    #[command(after_help = "Example:\n  shapeproof multiply 'u | u-v | v' 'u | u-v | v'")]
    Multiply {
        /// Shapes, or matrix expressions such as "M('u | u-v | v') - 2*M('u | | u')"
        #[arg(required = true, value_name = "FACTOR")]
        factors: Vec<String>,
        #[command(flatten)]
        job: InFamily<Conventions>,
    },

    /// Find the exact moments E tr((M M^T)^q) of a matrix, beside what its norm bound predicts
    #[command(args = formats(DOCUMENT))]
    #[command(after_help = "Example:\n  shapeproof moments 'a b | a-c b-c b-d | c d' --up-to 4")]
    Moments {
        /// A shape, or a matrix expression such as "M('u | u-v | v')^2 - n*M('u | | u')"
        #[arg(value_name = "SHAPE")]
        matrix: String,
        #[command(flatten)]
        options: MomentsOptions,
        #[command(flatten)]
        job: InFamily<Conventions>,
    },

    /// List or count the shapes of one size
    #[command(args = formats(DOCUMENT), after_help = "Example:
  shapeproof enumerate --left 2 --right 1 --vertices 4 --class left")]
    Enumerate(InFamily<EnumerateOptions>),

    /// Combine the results of shards
    #[command(args = formats(DOCUMENT), after_help = "Example:\n  shapeproof merge shard-*.json")]
    Merge {
        /// The JSON results of all K runs with --shard I/K, in any order [default: standard input]
        #[arg(value_name = "FILE")]
        files: Vec<PathBuf>,
    },

    /// Tabulate the separators, norm bounds and coefficients of shapes
    #[command(args = formats(&[DOCUMENT, &[Format::Csv]].concat()), after_help = "Example:
  shapeproof enumerate --left 1 --right 1 --vertices 3 | shapeproof table --family denser-subgraph --sort")]
    Table(OfShapes<TableOptions>),

    /// Draw shapes, as TikZ or SVG
    #[command(args = formats(&[Format::Latex, Format::Svg]), after_help = "Example:
  shapeproof draw 'a b | a-w b-w w-c | c' --parts --output shape.svg")]
    Draw(OfShapes<DrawOptions>),

    /// Write a whole document: verdicts, witnesses, region, phase diagram and proofs
    #[command(args = formats(&[Format::Latex, Format::Html, Format::Svg]), after_help = "Examples:
  shapeproof report tensor-pca --output tensor-pca.html
  shapeproof report sparse-pca --axes k,m --at \"lambda = 1\" --output phases.svg")]
    Report(OfFamily<ReportOptions>),

    /// Print a starter file, or a built-in family
    #[command(after_help = "Examples:
  shapeproof new > my-family.toml
  shapeproof new sparse-pca > my-family.toml")]
    New {
        /// A built-in family to start from
        name: Option<String>,

        /// List the names of the built-in families instead
        #[arg(long, conflicts_with = "name")]
        list: bool,
    },

    /// Print a script that makes a shell complete commands and options
    #[command(after_help = "Example:\n  source <(shapeproof completions bash)")]
    Completions {
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

#[derive(clap::Args)]
pub(crate) struct VerifyArguments {
    /// The family that was checked, or the lemma file that was tested
    file: String,

    /// A file that `check` or `test` wrote with --certificate, and the same --set and --assume
    certificate: PathBuf,

    /// Accept only a certificate of `check --low-degree`
    #[arg(long)]
    low_degree: bool,

    /// For lemmas: only those whose name or source holds this text
    #[arg(long, value_name = "TEXT")]
    only: Option<String>,
}

#[derive(clap::Args)]
pub(crate) struct TestArguments {
    /// Lemma files, or folders of them [default: the built-in rules]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    options: TestOptions,

    /// Write the proofs and counterexamples to this file, for `verify`
    #[arg(long, value_name = "FILE", conflicts_with = "shard")]
    certificate: Option<PathBuf>,
}

impl Command {
    pub(crate) fn run(self, out: &mut Output) -> Result<Status> {
        let control = &out.control();
        match self {
            Self::Check {
                job,
                certificate,
                smtlib,
            } => {
                refuse_shard_in_words(job.options.shard, out)?;
                let certificate = out.beside(certificate, "json")?;
                let smtlib = out.beside(smtlib, "smt2")?;
                let check = job.load()?.check_with(&job.options, control)?;
                let why_not = format!("the verdict is {}", check.verdict());
                out.certify(certificate, || check.certificate(), &why_not)?;
                if let Some(file) = smtlib {
                    match check.smtlib() {
                        none if none.is_empty() => out.note(
                            "no SMT-LIB file was written, since the verdict rests on no comparison",
                        ),
                        script => out.save(file, &script)?,
                    }
                }
                out.show(check)
            }
            Self::Verify(job) => verify(&job, out),
            Self::Region(job) => out.show(job.load()?.region_with(&job.options, control)?),
            Self::Blocks(job) => out.show(job.load()?.blocks(&job.options, control)?),
            Self::Matrices(job) => {
                refuse_shard_in_words(job.options.shard, out)?;
                out.show(job.load()?.matrices(&job.options, control)?)
            }
            Self::Test(job) => test(&job, out),
            Self::Patterns(job) => out.show(job.load()?.patterns(&job.options)?),
            Self::Shape { shape, job } => {
                out.show(job.load()?.shape(&shape)?.describe(&job.options)?)
            }
            Self::Multiply { factors, job } => {
                out.show(job.load()?.multiply(&factors, job.options, control)?)
            }
            Self::Moments {
                matrix,
                options,
                job,
            } => out.show(
                job.load()?
                    .moments(&matrix, &options, job.options, control)?,
            ),
            Self::Enumerate(job) => {
                let (family, format, width) = (job.load()?, out.format, out.width.clone());
                family.enumerate_to(&job.options, control, (format, width.as_ref()), out)?;
                Ok(Status::Done)
            }
            Self::Merge { files } => {
                files.iter().try_for_each(|file| out.spare(file))?;
                out.show(merge(&shards(&files)?)?)
            }
            Self::Table(job) => out.show(job.give(Family::table, control)?),
            Self::Draw(job) => out.show(job.give(Family::draw, control)?),
            Self::Report(mut job) => {
                job.options.diagram |= out.format == Format::Svg;
                out.show(job.load()?.report(&job.options, control)?)
            }
            Self::New { list: true, .. } => {
                out.print(&(Family::built_in_names().join("\n") + "\n"))
            }
            Self::New { name, .. } => {
                out.spare_all()?;
                out.print(Family::starter(name.as_deref())?)
            }
            Self::Completions { shell } => {
                // The generator panics when a write fails, so it writes to memory.
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "shapeproof", &mut script);
                out.print(&String::from_utf8_lossy(&script))
            }
        }
    }
}

fn verify(job: &InFamily<VerifyArguments>, out: &mut Output) -> Result<Status> {
    let (asked, only) = (&job.options, job.options.only.as_deref());
    out.spare(&asked.certificate)?;
    out.spare(&asked.file)?;
    let name = asked.certificate.display().to_string();
    let text = read_file(&asked.certificate, MAX_CERTIFICATE_BYTES)?;
    let is_of_lemmas = Lemmas::is_certificate(&text) || only.is_some() || job.family.is_some();
    match (!is_of_lemmas).then(|| Family::load_with(Some(&asked.file), &job.overrides)) {
        Some(Ok(family)) if asked.low_degree => {
            out.show(family.verify(&name, &text)?.about_low_degree())
        }
        Some(Ok(family)) => out.show(family.verify(&name, &text)?),
        Some(Err(error)) if job.lemmas(&[&asked.file]).is_err() => Err(error),
        _ => {
            let lemmas = job.lemmas(&[&asked.file])?;
            lemmas.sources().try_for_each(|source| out.spare(source))?;
            out.show(lemmas.verify(&name, &text, only)?)
        }
    }
}

fn test(job: &InFamily<TestArguments>, out: &mut Output) -> Result<Status> {
    let (asked, lemmas) = (&job.options, job.lemmas(&job.options.paths)?);
    lemmas.sources().try_for_each(|source| out.spare(source))?;
    if asked.options.shard.is_some() {
        out.format = Format::Json;
    }
    let certificate = out.beside(asked.certificate.clone(), "json")?;
    let show = |out: &mut Output, tests: Tests| {
        let why_not = "no lemma is proved or refuted";
        out.certify(certificate, || tests.certificate(), why_not)?;
        out.show(tests)
    };
    let (run, control) = (lemmas.prepare(&asked.options)?, out.control());
    let so_far = |out: &mut Output, reason| show(out, run.so_far(reason));
    let tests = out.unless_overdue(|| run.run(&control), so_far)?;
    show(out, tests)
}

fn refuse_shard_in_words(shard: Option<Shard>, out: &Output) -> Result<()> {
    if shard.is_some() && out.format != Format::Json {
        return Err(Error::new("the result of one shard is only of use as JSON")
            .with_hint("add --format json, and combine the shards with `shapeproof merge`"));
    }
    Ok(())
}

/// The name and the text of each file, or else of standard input.
fn shards(files: &[PathBuf]) -> Result<Vec<(String, String)>> {
    if files.is_empty() {
        let missing = Error::new("no shards were given")
            .with_hint("name their files, as in `shapeproof merge shard-*.json`");
        let text = standard_input(MAX_SHARD_BYTES, missing)?;
        return Ok(vec![(STANDARD_INPUT.to_owned(), text)]);
    }
    let mut total = 0;
    let read = |path: &PathBuf| {
        let text = read_file(path, MAX_SHARD_BYTES)?;
        total += text.len() as u64;
        if total > MAX_SHARD_BYTES {
            let limit = MAX_SHARD_BYTES >> 20;
            let message = format!("the shards are larger than the limit of {limit} MiB");
            let hint = "merge the results of --count, and keep so long a listing as text";
            return Err(Error::new(message).with_hint(hint));
        }
        Ok((path.display().to_string(), text))
    };
    files.iter().map(read).collect()
}
