//! The commands. Each reads its input, makes one call of the library, and shows the result.

use super::options::{
    DOCUMENT, FamilyArgument, FamilyOption, STANDARD_INPUT, ShapeArguments, formats, standard_input,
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
        family: FamilyArgument,
        #[command(flatten)]
        options: CheckOptions,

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
    Verify {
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

        #[command(flatten)]
        family: FamilyOption,
    },

    /// Find all parameters for which the conditions hold
    #[command(args = formats(DOCUMENT), after_help = "Example:\n  shapeproof region sparse-pca")]
    Region {
        #[command(flatten)]
        family: FamilyArgument,
        #[command(flatten)]
        options: RegionOptions,
    },

    /// Analyse a family at one SoS degree, by Johnson blocks
    #[command(args = formats(DOCUMENT), after_help = "Example:\n  shapeproof blocks mpw --degree 4")]
    Blocks {
        #[command(flatten)]
        family: FamilyArgument,
        #[command(flatten)]
        options: BlocksOptions,
    },

    /// Print the exact coefficient matrices of a family, or decide conditions 1-3 on them
    #[command(args = formats(DOCUMENT), after_help = "Examples:
  shapeproof matrices communities --separator 2
  shapeproof matrices planted-clique --tau \"a b | a-b | a b\"
  shapeproof matrices fixed-size --decide")]
    Matrices {
        #[command(flatten)]
        family: FamilyArgument,
        #[command(flatten)]
        options: MatricesOptions,
    },

    /// Test lemmas on all small shapes, and try to prove them
    #[command(args = formats(DOCUMENT), after_help = "Example:\n  shapeproof test lemmas.toml")]
    Test {
        /// Lemma files, or folders of them [default: the built-in rules]
        #[arg(value_name = "PATH")]
        paths: Vec<PathBuf>,
        #[command(flatten)]
        options: TestOptions,

        /// Write the proofs and counterexamples to this file, for `verify`
        #[arg(long, value_name = "FILE", conflicts_with = "shard")]
        certificate: Option<PathBuf>,

        #[command(flatten)]
        family: FamilyOption,
    },

    /// List the intersection patterns of three shapes
    #[command(args = formats(DOCUMENT))]
    #[command(after_help = "Example:\n  shapeproof patterns 'u | u-w |' '| |' 'u | u-w |'")]
    Patterns {
        #[command(flatten)]
        options: PatternsOptions,
        #[command(flatten)]
        family: FamilyOption,
    },

    /// Show the separators, parts and norm bound of a shape
    #[command(args = formats(DOCUMENT), after_help = "Example:\n  shapeproof shape 'u | u-w w-v | v'")]
    Shape {
        /// The shape, as 'LEFT | MIDDLE | RIGHT'; the quotes keep the bars from the shell
        shape: String,
        #[command(flatten)]
        options: ShapeOptions,
        #[command(flatten)]
        family: FamilyOption,
    },

    /// Expand a product of graph matrices exactly
    #[command(args = formats(DOCUMENT))]
    #[command(after_help = "Example:\n  shapeproof multiply 'u | u-v | v' 'u | u-v | v'")]
    Multiply {
        /// Shapes, or matrix expressions such as "M('u | u-v | v') - 2*M('u | | u')"
        #[arg(required = true, value_name = "FACTOR")]
        factors: Vec<String>,
        #[command(flatten)]
        conventions: Conventions,
        #[command(flatten)]
        family: FamilyOption,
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
        conventions: Conventions,
        #[command(flatten)]
        family: FamilyOption,
    },

    /// List or count the shapes of one size
    #[command(args = formats(DOCUMENT), after_help = "Example:
  shapeproof enumerate --left 2 --right 1 --vertices 4 --class left")]
    Enumerate {
        #[command(flatten)]
        options: EnumerateOptions,
        #[command(flatten)]
        family: FamilyOption,
    },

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
    Table {
        #[command(flatten)]
        shapes: ShapeArguments,
        #[command(flatten)]
        options: TableOptions,
        #[command(flatten)]
        family: FamilyOption,
    },

    /// Draw shapes, as TikZ or SVG
    #[command(args = formats(&[Format::Latex, Format::Svg]), after_help = "Example:
  shapeproof draw 'a b | a-w b-w w-c | c' --parts --output shape.svg")]
    Draw {
        #[command(flatten)]
        shapes: ShapeArguments,
        #[command(flatten)]
        options: DrawOptions,
        #[command(flatten)]
        family: FamilyOption,
    },

    /// Write a whole document: verdicts, witnesses, region, phase diagram and proofs
    #[command(args = formats(&[Format::Latex, Format::Html, Format::Svg]), after_help = "Examples:
  shapeproof report tensor-pca --output tensor-pca.html
  shapeproof report sparse-pca --axes k,m --at \"lambda = 1\" --output phases.svg")]
    Report {
        #[command(flatten)]
        family: FamilyArgument,
        #[command(flatten)]
        options: ReportOptions,
    },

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

impl Command {
    pub(crate) fn run(self, out: &mut Output) -> Result<Status> {
        let control = &out.control();
        match self {
            Self::Check {
                family,
                options,
                certificate,
                smtlib,
            } => {
                refuse_shard_in_words(options.shard, out)?;
                let (certificate, smtlib) = (
                    out.beside(certificate, "json")?,
                    out.beside(smtlib, "smt2")?,
                );
                let check = family.load()?.check_with(&options, control)?;
                match certificate.map(|file| (file, check.certificate())) {
                    Some((file, Some(text))) => out.save(file, &text)?,
                    Some(_) => out.note(format!(
                        "no certificate was written, since the verdict is {}",
                        check.verdict()
                    )),
                    None => {}
                }
                if let Some(file) = smtlib {
                    out.save(file, &check.smtlib())?;
                }
                out.show(check)
            }
            Self::Verify {
                file,
                certificate,
                low_degree,
                only,
                family,
            } => {
                out.spare(&certificate)?;
                let (name, text) = (
                    certificate.display().to_string(),
                    read_file(&certificate, MAX_CERTIFICATE_BYTES)?,
                );
                let lemmas =
                    || Lemmas::load_with(&[&file], family.family.as_deref(), &family.overrides);
                let is_of_lemmas =
                    Lemmas::is_certificate(&text) || only.is_some() || family.family.is_some();
                match (!is_of_lemmas).then(|| Family::load_with(Some(&file), &family.overrides)) {
                    Some(Ok(family)) => {
                        let result = family.verify(&name, &text)?;
                        out.show(if low_degree {
                            result.about_low_degree()
                        } else {
                            result
                        })
                    }
                    Some(Err(error)) if lemmas().is_err() => Err(error),
                    _ => {
                        let lemmas = lemmas()?;
                        lemmas.sources().try_for_each(|source| out.spare(source))?;
                        out.show(lemmas.verify(&name, &text, only.as_deref())?)
                    }
                }
            }
            Self::Region { family, options } => {
                out.show(family.load()?.region_with(&options, control)?)
            }
            Self::Blocks { family, options } => out.show(family.load()?.blocks(&options, control)?),
            Self::Matrices { family, options } => {
                refuse_shard_in_words(options.shard, out)?;
                out.show(family.load()?.matrices(&options, control)?)
            }
            Self::Test {
                paths,
                options,
                certificate,
                family,
            } => {
                let lemmas =
                    Lemmas::load_with(&paths, family.family.as_deref(), &family.overrides)?;
                lemmas.sources().try_for_each(|source| out.spare(source))?;
                if options.shard.is_some() {
                    out.format = Format::Json;
                }
                let certificate = out.beside(certificate, "json")?;
                let show = |out: &mut Output, tests: Tests| {
                    match certificate.map(|file| (file, tests.certificate())) {
                        Some((file, Some(text))) => out.save(file, &text)?,
                        Some(_) => out.note(
                            "no certificate was written, since no lemma is proved or refuted",
                        ),
                        None => {}
                    }
                    out.show(tests)
                };
                let run = lemmas.prepare(&options)?;
                let tests = out.unless_overdue(
                    || run.run(control),
                    |out, reason| show(out, run.so_far(reason)),
                )?;
                show(out, tests)
            }
            Self::Patterns { options, family } => out.show(family.load()?.patterns(&options)?),
            Self::Shape {
                shape,
                options,
                family,
            } => out.show(family.load()?.shape(&shape)?.describe(&options)?),
            Self::Multiply {
                factors,
                conventions,
                family,
            } => out.show(family.load()?.multiply(&factors, conventions, control)?),
            Self::Moments {
                matrix,
                options,
                conventions,
                family,
            } => out.show(
                family
                    .load()?
                    .moments(&matrix, &options, conventions, control)?,
            ),
            Self::Enumerate { options, family } => {
                let (format, width) = (out.format, out.width.clone());
                family
                    .load()?
                    .enumerate_to(&options, control, (format, width.as_ref()), out)?;
                Ok(Status::Done)
            }
            Self::Merge { files } => {
                files.iter().try_for_each(|file| out.spare(file))?;
                out.show(merge(&shards(&files)?)?)
            }
            Self::Table {
                shapes,
                options,
                family,
            } => {
                let family = family.load()?;
                out.show(shapes.give(|shapes| family.table(shapes, &options, control))?)
            }
            Self::Draw {
                shapes,
                options,
                family,
            } => {
                let family = family.load()?;
                out.show(shapes.give(|shapes| family.draw(shapes, &options, control))?)
            }
            Self::Report {
                family,
                mut options,
            } => {
                options.diagram |= out.format == Format::Svg;
                out.show(family.load()?.report(&options, control)?)
            }
            Self::New { list: true, .. } => {
                out.print(&(Family::built_in_names().join("\n") + "\n"))
            }
            Self::New { name, .. } => out.print(Family::starter(name.as_deref())?),
            Self::Completions { shell } => {
                // The generator panics when a write fails, so it writes to memory.
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "shapeproof", &mut script);
                out.print(&String::from_utf8_lossy(&script))
            }
        }
    }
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
        return Ok(vec![(
            STANDARD_INPUT.to_owned(),
            standard_input(MAX_SHARD_BYTES, missing)?,
        )]);
    }
    let mut total = 0;
    let read = |path: &PathBuf| {
        let text = read_file(path, MAX_SHARD_BYTES)?;
        total += text.len() as u64;
        if total > MAX_SHARD_BYTES {
            return Err(Error::new(format!(
                "the shards are larger than the limit of {} MiB",
                MAX_SHARD_BYTES >> 20
            ))
            .with_hint("merge the results of --count, and keep so long a listing as text"));
        }
        Ok((path.display().to_string(), text))
    };
    files.iter().map(read).collect()
}
