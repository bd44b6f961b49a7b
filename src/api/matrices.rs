//! The `matrices` job.

use super::answer::{Described, Page};
use super::{Control, Error, Family, Result, Shard, Status, Verdict};
use crate::analysis::matrix::{self, MatricesError, Options, Selection, Survey};
use crate::analysis::run::Stamp;
use crate::kernel::matrix::Condition;
use crate::language::Text;
use crate::render::jobs::matrix::{matrices_document, matrices_json, survey_document, survey_json};
use crate::render::json::joined;
use crate::shape::Side;
use itertools::Itertools;
use serde::Serialize;
use serde_json::{Value as Json, json};

/// What [`Family::matrices`] is asked.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct MatricesOptions {
    /// Print H_U for this index U alone: a size, or a side as in a shape
    #[cfg_attr(feature = "cli", arg(long, value_name = "U"))]
    pub separator: Option<String>,

    /// Print H_U and H_τ for this middle shape
    #[cfg_attr(feature = "cli", arg(long, value_name = "SHAPE"))]
    pub tau: Option<String>,

    /// Print H_U and H^γ for this γ
    #[cfg_attr(feature = "cli", arg(long, value_name = "SHAPE"))]
    pub gamma: Option<String>,

    /// Take this left shape as a row, instead of all small ones; may be repeated
    #[cfg_attr(feature = "cli", arg(long, value_name = "SHAPE"))]
    pub row: Vec<String>,

    /// Decide conditions 1-3 on all small matrices, instead of printing any
    #[cfg_attr(feature = "cli", arg(long))]
    pub decide: bool,

    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub reach: Reach,

    /// Do only share I of K of --decide, as JSON for `shapeproof merge`
    #[cfg_attr(feature = "cli", arg(long, value_name = "I/K"))]
    pub shard: Option<Shard>,
}

/// How far the exact matrices reach.
#[derive(Clone, Debug, Default, Copy, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct Reach {
    /// The most vertices in a row of the exact matrices [default for deciding: 4]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub max_vertices: Option<usize>,

    /// The most vertices in their separators [default for deciding: 3]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub max_separator: Option<usize>,

    /// The largest total label of a row [default for deciding: up to 6, by the model's size]
    #[cfg_attr(feature = "cli", arg(long, value_name = "L"))]
    pub max_labels: Option<u32>,

    /// By how much the powers in a row's index may exceed 1, in total [default for deciding: 1]
    #[cfg_attr(feature = "cli", arg(long, value_name = "P"))]
    pub extra_powers: Option<u32>,
}

impl Reach {
    pub(super) fn options(&self, shard: Option<Shard>) -> Result<Options> {
        let wide = |bound: Option<u32>| bound.map(|bound| bound as usize);
        for (name, bound, most) in [
            ("--max-vertices", self.max_vertices, 8),
            ("--max-separator", self.max_separator, 8),
            ("--max-labels", wide(self.max_labels), 64),
            ("--extra-powers", wide(self.extra_powers), 16),
        ] {
            if let Some(bound) = bound.filter(|&bound| bound > most) {
                return Err(Error::new(format!(
                    "{name} is {bound}, and can be at most {most}"
                )));
            }
        }
        Ok(Options {
            vertices: self.max_vertices,
            separator: self.max_separator,
            labels: self.max_labels,
            powers: self.extra_powers,
            shard,
        })
    }

    /// The rows that are printed for a separator: by default few enough to read.
    fn printed(&self, separator: &Side) -> matrix::Reach {
        matrix::Reach {
            vertices: self.max_vertices.unwrap_or(separator.len() + 1),
            separator: separator.len(),
            labels: self.max_labels.unwrap_or(2),
            powers: self.extra_powers.unwrap_or(0),
        }
    }

    /// The keys that `merge` needs in the result of a shard of `command`, which may have `more` options.
    pub(super) fn stamp(
        &self,
        command: &str,
        family: &crate::family::Family,
        shard: Option<Shard>,
        survey: Option<&Survey>,
        more: Json,
    ) -> Json {
        let bounds = (
            self.max_vertices,
            self.max_separator,
            self.max_labels,
            self.extra_powers,
        );
        let job = json!({ "family": family.identity(), "bounds": bounds });
        let finished = survey.is_none_or(Survey::is_finished);
        let stamp = shard.map(|shard| Stamp::new(command, shard, finished, joined(job, more)));
        json!(stamp.map(|own| json!({ "ranks": survey.map(|own| own.ranks), "shard": own })))
    }
}

/// Some exact coefficient matrices, or how conditions 1-3 stand on all small ones.
pub struct Matrices {
    family: Family,
    found: Found,
}

enum Found {
    Printed(Vec<matrix::Matrices>),
    Decided(Box<Survey>, Reach, Option<Shard>),
}

impl Family {
    /// Gives exact coefficient matrices or, with `decide`, decides conditions 1-3 on them.
    pub fn matrices(&self, options: &MatricesOptions, control: &Control) -> Result<Matrices> {
        options.refuse_conflicts()?;
        let (regime, reach) = (self.assumed()?, options.reach.options(options.shard)?);
        self.inner().lambda()?;
        let found = if options.decide {
            let survey = matrix::survey(self.inner(), regime, &reach, control)?;
            Found::Decided(Box::new(survey), options.reach, options.shard)
        } else {
            Found::Printed(self.selected(options, control)?)
        };
        Ok(Matrices {
            family: self.clone(),
            found,
        })
    }

    fn selected(
        &self,
        options: &MatricesOptions,
        control: &Control,
    ) -> Result<Vec<matrix::Matrices>> {
        let (family, regime, scope) = (self.inner(), self.assumed()?, self.inner().scope());
        let named = |option, text: &String| scope.shape(&Text::new(option, text));
        let shape = |option, text: &String| named(option, text).map(|own| own.shape);
        let rows = options.row.iter().map(|row| shape("--row", row));
        let rows: Vec<_> = rows.try_collect()?;
        let condition = match (&options.tau, &options.gamma) {
            (Some(tau), _) => Condition::Middle(shape("--tau", tau)?),
            (_, Some(gamma)) => Condition::Gamma(shape("--gamma", gamma)?),
            _ => Condition::Semidefinite,
        };
        let side = |side| scope.side(&Text::new("--separator", side));
        let named = options.separator.as_ref().map(side).transpose()?;
        let implied = condition.shape().map(|shape| shape.left());
        let implied = implied.or(rows.first().map(|row| row.right()));
        let take = |separator: Side| {
            let selection = Selection {
                condition: condition.clone(),
                reach: options.reach.printed(&separator),
                rows: rows.clone(),
                separator,
            };
            matrix::matrices(family, regime, &selection)
        };
        let all = match named.or(implied.map(|index| index.side())) {
            Some(separator) => take(separator).map(|matrices| vec![matrices]),
            None => Side::multilinear(family.model(), options.reach.max_separator.unwrap_or(1))
                .take_while(|_| control.check().is_ok())
                .map(take)
                .filter(|matrices| !matches!(matrices, Err(MatricesError::NoRows)))
                .collect(),
        };
        control.check()?;
        all.map_err(|error| match error {
            MatricesError::Evaluation(error) => error.explain(family.symbols()).into(),
            MatricesError::TooManyRows => Error::new(error)
                .with_hint("lower --max-vertices or --max-labels, or choose rows with --row"),
            MatricesError::NoRows => {
                Error::new(error).with_hint("raise --max-vertices or --max-labels")
            }
            error => Error::new(error),
        })
    }
}

impl MatricesOptions {
    fn refuse_conflicts(&self) -> Result<()> {
        let chosen = [&self.separator, &self.tau, &self.gamma].into_iter();
        let conflict = if chosen.flatten().count() + usize::from(self.decide) > 1 {
            "give only one of --separator, --tau, --gamma and --decide"
        } else if !self.row.is_empty() && (self.decide || self.reach != Reach::default()) {
            "--row cannot be used with --decide, or with a bound on the rows"
        } else if self.shard.is_some() && !self.decide {
            "--shard needs --decide"
        } else {
            return Ok(());
        };
        Err(Error::new(conflict))
    }
}

impl Matrices {
    /// The verdict on conditions 1-3, if they were to be decided. It is never `proved`.
    pub fn verdict(&self) -> Option<Verdict> {
        match &self.found {
            Found::Printed(_) => None,
            Found::Decided(survey, ..) => Some(survey.verdict()),
        }
    }
}

impl Described for Matrices {
    fn json(&self) -> impl Serialize {
        let family = self.family.inner();
        match &self.found {
            Found::Printed(all) => matrices_json(family, all),
            Found::Decided(survey, reach, shard) => {
                let stamp = reach.stamp("matrices", family, *shard, Some(survey), json!({}));
                joined(survey_json(family, survey), stamp)
            }
        }
    }

    fn write_to(&self, page: Page) -> Result<()> {
        page.show(&match &self.found {
            Found::Printed(all) => matrices_document(self.family.inner(), all),
            Found::Decided(survey, ..) => survey_document(self.family.inner(), survey),
        })
    }

    fn ending(&self) -> Status {
        self.verdict().map_or(Status::Done, Status::from)
    }
}
