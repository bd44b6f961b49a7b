//! `shapeproof matrices`.

use crate::analysis::matrix::{
    Matrices, MatricesError, Options, Reach, Selection, Survey, matrices, survey,
};
use crate::analysis::run::Stamp;
use crate::cli::options::{FamilyArgument, Format, FormatOption};
use crate::cli::{Error, Output, Status};
use crate::family::Family;
use crate::kernel::matrix::Condition;
use crate::language::Text;
use crate::render::jobs::matrix::{matrices_document, matrices_json, survey_document, survey_json};
use crate::search::arithmetic::Regime;
use crate::shape::{Shard, Side};
use clap::builder::RangedU64ValueParser;
use itertools::Itertools;
use serde_json::{Value as Json, json};

/// Print the exact coefficient matrices of a family, or decide conditions 1-3 on them
#[derive(clap::Args)]
#[command(after_help = "Examples:
  shapeproof matrices communities --separator 2
  shapeproof matrices planted-clique --tau \"a b | a-b | a b\"
  shapeproof matrices fixed-size --decide")]
pub struct Args {
    #[command(flatten)]
    family: FamilyArgument,

    /// Print H_U for this index U alone: a size, or a side as in a shape
    #[arg(long, value_name = "U", group = "matrix")]
    separator: Option<String>,

    /// Print H_U and H_τ for this middle shape
    #[arg(long, value_name = "SHAPE", group = "matrix")]
    tau: Option<String>,

    /// Print H_U and H^γ for this γ
    #[arg(long, value_name = "SHAPE", group = "matrix")]
    gamma: Option<String>,

    /// Take this left shape as a row, instead of all small ones; may be repeated
    #[arg(long, value_name = "SHAPE", conflicts_with_all = ["decide", "ReachOptions"])]
    row: Vec<String>,

    /// Decide conditions 1-3 on all small matrices, instead of printing any
    #[arg(long, group = "matrix")]
    decide: bool,

    #[command(flatten)]
    reach: ReachOptions,

    /// Do only share I of K of --decide, as JSON for `shapeproof merge`
    #[arg(long, value_name = "I/K", requires = "decide")]
    shard: Option<Shard>,

    #[command(flatten)]
    format: FormatOption,
}

// How far exact matrices reach. It carries no doc comment, which clap would show as help.
#[derive(clap::Args)]
pub struct ReachOptions {
    /// The most vertices in a row of the exact matrices [default for deciding: 4]
    #[arg(long, value_name = "N", value_parser = up_to::<usize>(8))]
    max_vertices: Option<usize>,

    /// The most vertices in their separators [default for deciding: 3]
    #[arg(long, value_name = "N", value_parser = up_to::<usize>(8))]
    max_separator: Option<usize>,

    /// The largest total label of a row [default for deciding: up to 6, by the model's size]
    #[arg(long, value_name = "L", value_parser = up_to::<u32>(64))]
    max_labels: Option<u32>,

    /// By how much the powers in a row's index may exceed 1, in total [default for deciding: 1]
    #[arg(long, value_name = "P", value_parser = up_to::<u32>(16))]
    extra_powers: Option<u32>,
}

fn up_to<T: TryFrom<u64>>(most: u64) -> RangedU64ValueParser<T> {
    RangedU64ValueParser::new().range(..=most)
}

impl ReachOptions {
    pub fn options(&self) -> Options {
        Options {
            vertices: self.max_vertices,
            separator: self.max_separator,
            labels: self.max_labels,
            powers: self.extra_powers,
            shard: None,
        }
    }

    /// The options of a run that may be one shard, and will be printed in this format.
    pub fn sharded(&self, shard: Option<Shard>, format: Format) -> Result<Options, Error> {
        if shard.is_some() && format != Format::Json {
            return Err(Error::new("the result of one shard is only of use as JSON")
                .hint("add --format json, and combine the shards with `shapeproof merge`"));
        }
        Ok(Options {
            shard,
            ..self.options()
        })
    }

    /// The rows that are printed for a separator: by default few enough to read.
    fn printed(&self, separator: &Side) -> Reach {
        let vertices = self.max_vertices.unwrap_or(separator.len() + 1);
        Reach {
            vertices,
            separator: separator.len(),
            labels: self.max_labels.unwrap_or(2),
            powers: self.extra_powers.unwrap_or(0),
        }
    }
}

pub fn run(args: Args, out: &mut Output) -> Result<Status, Error> {
    let (family, regime) = args.family.load()?;
    family.lambda()?;
    if args.decide {
        return decide(&args, &family, &regime, out);
    }
    let all = selected(&args, &family, &regime)?;
    out.report(
        &args.format,
        || matrices_json(&family, &all),
        || matrices_document(&family, &all),
    )?;
    Ok(Status::Done)
}

fn selected(args: &Args, family: &Family, regime: &Regime) -> Result<Vec<Matrices>, Error> {
    let shape = |option, text: &String| {
        family
            .scope()
            .shape(&Text::new(option, text))
            .map(|named| named.shape)
    };
    let rows: Vec<_> = args
        .row
        .iter()
        .map(|row| shape("--row", row))
        .try_collect()?;
    let condition = match (&args.tau, &args.gamma) {
        (Some(tau), _) => Condition::Middle(shape("--tau", tau)?),
        (_, Some(gamma)) => Condition::Gamma(shape("--gamma", gamma)?),
        _ => Condition::Semidefinite,
    };
    let named = args
        .separator
        .as_ref()
        .map(|side| family.scope().side(&Text::new("--separator", side)))
        .transpose()?;
    let implied = condition
        .shape()
        .map(|shape| shape.left())
        .or(rows.first().map(|row| row.right()));
    let take = |separator: Side| {
        let reach = args.reach.printed(&separator);
        matrices(
            family,
            regime,
            &Selection {
                condition: condition.clone(),
                separator,
                rows: rows.clone(),
                reach,
            },
        )
    };
    let all = match named.or(implied.map(|index| index.side())) {
        Some(separator) => take(separator).map(|matrices| vec![matrices]),
        None => {
            let all =
                Side::multilinear(family.model(), args.reach.max_separator.unwrap_or(1)).map(take);
            all.filter(|matrices| !matches!(matrices, Err(MatricesError::NoRows)))
                .collect()
        }
    };
    all.map_err(|error| match error {
        MatricesError::Evaluation(error) => error.explain(family.symbols()).into(),
        MatricesError::TooManyRows => Error::from(error)
            .hint("lower --max-vertices or --max-labels, or choose rows with --row"),
        MatricesError::NoRows => Error::from(error).hint("raise --max-vertices or --max-labels"),
        error => error.into(),
    })
}

fn decide(
    args: &Args,
    family: &Family,
    regime: &Regime,
    out: &mut Output,
) -> Result<Status, Error> {
    let options = args.reach.sharded(args.shard, args.format.chosen(out))?;
    let survey = survey(family, regime, &options, &out.control())?;
    let json = || {
        let json = survey_json(family, &survey);
        stamped(json, "matrices", family, &options, Some(&survey), None)
    };
    out.report(&args.format, json, || survey_document(family, &survey))?;
    Ok(survey.verdict().into())
}

/// A result with what `merge` needs, if it is that of a shard. It may depend on one `more` option.
pub fn stamped(
    mut json: Json,
    command: &str,
    family: &Family,
    options: &Options,
    survey: Option<&Survey>,
    more: Option<(&str, Json)>,
) -> Json {
    let Some(shard) = options.shard else {
        return json;
    };
    let bounds = json!([
        options.vertices,
        options.separator,
        options.labels,
        options.powers
    ]);
    let job = [("family", family.identity()), ("bounds", bounds)];
    json["ranks"] = json!(survey.map(|survey| survey.ranks));
    json["shard"] = json!(Stamp::new(
        command,
        (shard.index(), shard.of()),
        survey.is_none_or(Survey::is_finished),
        job.into_iter().chain(more)
    ));
    json
}
