//! The `check` job.

use super::answer::{Described, serialize_as_json};
use super::{Control, Family, Format, Reach, Result, Shard, Status, Verdict};
use crate::analysis::conditions::{self, Degree};
use crate::render::Document;
use crate::render::jobs::check::{check_document, check_json, obligations, proofs_document};
use serde::Serialize;

/// What [`Family::check_with`] is asked.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct CheckOptions {
    /// Write the proofs out; LaTeX and HTML always have them
    #[cfg_attr(feature = "cli", arg(long))]
    pub proof: bool,

    /// Give the explicit degree where this holds, such as "k = n^(1/3)"; may be repeated
    #[cfg_attr(feature = "cli", arg(long, value_name = "EQUATION"))]
    pub at: Vec<String>,

    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub reach: Reach,

    /// Do only share I of K of the exact matrices, as JSON for `shapeproof merge`
    #[cfg_attr(feature = "cli", arg(long, value_name = "I/K"))]
    pub shard: Option<Shard>,
}

/// How the sufficient conditions stand for a family.
pub struct Check {
    family: Family,
    options: CheckOptions,
    pub(super) result: conditions::Check,
    degree: Option<Degree>,
}

impl Family {
    /// Proves or refutes the sufficient conditions, for all parameters that the assumptions allow.
    pub fn check(&self) -> Result<Check> {
        self.check_with(&CheckOptions::default(), &Control::default())
    }

    /// As [`check`](Self::check), with options. If it is stopped, it reports what it finished.
    pub fn check_with(&self, options: &CheckOptions, control: &Control) -> Result<Check> {
        let (family, reach) = (self.inner(), options.reach.options(options.shard)?);
        let result = conditions::check(family, self.regime()?, &reach, control)?;
        let degree = match result.verdict() {
            Verdict::Proved => self
                .regime_at(&options.at)?
                .point()
                .and_then(|point| conditions::degree(family, point)),
            _ => None,
        };
        Ok(Check {
            family: self.clone(),
            options: options.clone(),
            result,
            degree,
        })
    }
}

impl Check {
    pub fn verdict(&self) -> Verdict {
        self.result.verdict()
    }

    /// The evidence for a `proved` or `refuted` verdict, as the text that [`Family::verify`] takes.
    pub fn certificate(&self) -> Option<String> {
        let certificate = self.result.certificate(self.family.inner())?;
        Some(serde_json::to_string(&certificate).ok()? + "\n")
    }

    /// The arithmetic obligations of the proofs, as SMT-LIB.
    pub fn smtlib(&self) -> String {
        obligations(self.family.inner(), &self.result)
    }
}

impl Described for Check {
    fn json(&self) -> impl Serialize {
        let mut json = check_json(self.family.inner(), &self.result, self.degree.as_ref());
        if let Some(shard) = self.options.shard {
            let job = (
                "check",
                &self.family,
                vec![("--at", self.options.at.clone().into())],
            );
            self.options
                .reach
                .stamp(&mut json, job, shard, self.result.survey.as_ref());
        }
        json
    }

    fn document(&self, format: Format) -> Result<Document> {
        let family = self.family.inner();
        let mut document = check_document(family, &self.result, self.degree.as_ref());
        if self.options.proof || matches!(format, Format::Latex | Format::Html) {
            document.append(proofs_document(family, &self.result));
        }
        Ok(document)
    }

    fn ending(&self) -> Status {
        self.verdict().into()
    }
}

serialize_as_json!(Check);
